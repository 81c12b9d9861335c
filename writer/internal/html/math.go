package html

import (
	"errors"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/skim"
	"github.com/djot2pandoc/djot2pandoc/mathml"
)

// Formulas converts the formulas of one document to MathML.
type Formulas struct {
	Doc *ast.Document
	// Preamble holds the definitions that come before the document's own.
	Preamble     []string
	MaxExpansion int64
	// Failed is told of each formula that is shown as its TeX instead. It may be nil.
	Failed func(*ast.Math, *mathml.Error)

	// inOrder knows the macros up to the formula being written, and whole all of
	// them. Each is made when it is first needed.
	inOrder, whole *mathml.Converter
}

func (f *Formulas) newConverter(definitions ...[]string) *mathml.Converter {
	c := &mathml.Converter{MaxExpansion: f.MaxExpansion}
	for _, list := range definitions {
		for _, tex := range list {
			c.Define(tex)
		}
	}
	return c
}

func (f *Formulas) converter() *mathml.Converter {
	if f.inOrder == nil {
		f.inOrder = f.newConverter(f.Preamble)
	}
	return f.inOrder
}

// append tries a formula with an unknown command again with all the document's
// macros, since a title, the contents and the notes are not written in its order.
func (f *Formulas) append(dst []byte, math *ast.Math) ([]byte, *mathml.Error) {
	display := math.Type == ast.DisplayMath
	dst, err := f.converter().Append(dst, math.Text, display)
	failure, _ := errors.AsType[*mathml.Error](err)
	if failure == nil || failure.Unknown == "" {
		return dst, failure
	}
	if f.whole == nil {
		f.whole = f.newConverter(f.Preamble, TeXDefinitions(f.Doc))
	}
	dst, err = f.whole.Append(dst, math.Text, display)
	failure, _ = errors.AsType[*mathml.Error](err)
	return dst, failure
}

// TeXDefinitions returns the formulas and raw LaTeX of doc that define macros, as
// copies that do not keep its source in memory.
func TeXDefinitions(doc *ast.Document) (definitions []string) {
	skim.Each(doc, func(node ast.Node) {
		tex := ""
		switch node := node.(type) {
		case *ast.Math:
			tex = node.Text
		case *ast.RawBlock:
			tex = ifLaTeX(node.Format, node.Text)
		case *ast.RawInline:
			tex = ifLaTeX(node.Format, node.Text)
		}
		if tex != "" && mathml.HasDefinition(tex) {
			definitions = append(definitions, strings.Clone(tex))
		}
	})
	return definitions
}

func ifLaTeX(format, text string) string {
	if strings.EqualFold(format, "latex") || strings.EqualFold(format, "tex") {
		return text
	}
	return ""
}

// takeDefinitions reads the macros of raw content that is not written.
func (r *Renderer) takeDefinitions(format, text string) {
	if tex := ifLaTeX(format, text); r.config.Formulas != nil && mathml.HasDefinition(tex) {
		r.config.Formulas.converter().Define(tex)
	}
}

// bareFormula returns the formula that pandoc's Markdown reader has left as raw "tex" because it
// has no dollars around it, or nil. Raw "latex" is what an author meant for LaTeX alone.
func bareFormula(format, text string) *ast.Math {
	if format != "tex" {
		return nil
	}
	if strings.HasPrefix(text, `\ref{`) || strings.HasPrefix(text, `\eqref{`) {
		return &ast.Math{Type: ast.InlineMath, Text: text}
	}
	rest, begins := strings.CutPrefix(text, `\begin{`)
	name, _, _ := strings.Cut(rest, "}")
	if begins && slices.Contains(displayEnvironments, strings.TrimSuffix(name, "*")) {
		return &ast.Math{Type: ast.DisplayMath, Text: text}
	}
	return nil
}

var displayEnvironments = []string{"align", "alignat", "displaymath", "eqnarray", "equation", "flalign", "gather", "multline", "subequations"}

func (r *Renderer) math(math *ast.Math, a *attrs) {
	class, opening, closing := "math inline", `\(`, `\)`
	fits := 2 * phoneColumns // TeX is longer than what it shows
	if math.Type == ast.DisplayMath {
		class, opening, closing, fits = "math display", `\[`, `\]`, phoneColumns
	} else if math.Type != ast.InlineMath {
		r.failEnum("math type", math.Type)
	}
	r.hasMath = true
	start := len(r.buf)
	r.beginTag("span")
	r.mayScroll(r.config.Formulas != nil && len(math.Text) > fits, a)
	r.finishTag(class, "", a)
	content := len(r.buf)
	if r.config.Formulas == nil {
		r.Raw(opening)
		r.Text(math.Text)
		r.Raw(closing)
	} else {
		r.mathML(math)
	}
	if len(r.buf) == content && a.isEmpty() { // it only defines macros
		r.buf = r.buf[:start]
		return
	}
	r.Raw("</span>")
}

func (r *Renderer) mathML(math *ast.Math) {
	formulas := r.config.Formulas
	var failure *mathml.Error
	if r.buf, failure = formulas.append(r.buf, math); failure == nil {
		return
	}
	r.Raw("<code>")
	r.Text(math.Text)
	r.Raw("</code>")
	if formulas.Failed != nil && !r.IsCopy {
		formulas.Failed(math, failure)
	}
}

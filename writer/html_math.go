package writer

import (
	"cmp"
	"html/template"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/mathml"
	"github.com/djot2pandoc/djot2pandoc/writer/internal/html"
)

// HTMLMath is a way to show formulas.
type HTMLMath uint8

// The ways to show formulas. The last three leave the TeX to a script, which a
// page loads if it has a formula.
const (
	DefaultMath HTMLMath = iota // MathML on a page, and PlainTeX in a fragment
	MathML                      // which browsers show by themselves
	PlainTeX                    // between \( \) or \[ \]
	MathJax
	KaTeX
	// SafeMathJax is MathJax with its extension ui/safe, which keeps formulas
	// from making script links and most styles. It is for untrusted text.
	SafeMathJax
)

// CodeBadFormula is the code of the warning for a formula that cannot be made
// MathML. Its subject is the unknown command or environment, if that is the cause.
const CodeBadFormula = "bad-formula"

// WritesMathML reports whether the options ask for formulas as MathML.
func (o HTMLOptions) WritesMathML() bool {
	return o.Math == MathML || o.Math == DefaultMath && o.IsPage()
}

// TeXDefinitions returns the formulas and the raw LaTeX of doc that define macros,
// for [HTMLSite.TeXDefinitions].
func TeXDefinitions(doc *ast.Document) []string { return html.TeXDefinitions(doc) }

func newFormulas(doc *ast.Document, opts HTMLOptions) *html.Formulas {
	formulas := &html.Formulas{Doc: doc, MaxExpansion: opts.MaxExpansion}
	if opts.Site != nil {
		formulas.Preamble = opts.Site.TeXDefinitions
	}
	if opts.Report == nil {
		return formulas
	}
	formulas.Failed = func(math *ast.Math, failure *mathml.Error) {
		warning := diag.Diagnostic{
			Code: CodeBadFormula, Subject: failure.Unknown, Nodes: []ast.Node{math},
			Message: "a formula is shown as its TeX: " + failure.Message,
		}
		if failure.Unknown == `\ref` || failure.Unknown == `\eqref` {
			warning.Hint = "it needs cross-references, and a label on something that has a number"
		} else if strings.HasPrefix(failure.Unknown, `\`) {
			warning.Hint = `define it with \newcommand, in a formula or in raw LaTeX`
		}
		opts.Report(warning)
	}
	return formulas
}

const (
	mathJaxURL = "https://cdn.jsdelivr.net/npm/mathjax@4/tex-chtml.js"
	kaTeXURL   = "https://cdn.jsdelivr.net/npm/katex@0.19/dist/"
)

// kaTeXScript typesets each formula, without the \( \) or \[ \] around it.
const kaTeXScript = `<script>
document.addEventListener("DOMContentLoaded", () => {
  const macros = {};
  for (const formula of document.querySelectorAll("span.math.inline, span.math.display")) {
    const displayMode = formula.classList.contains("display");
    katex.render(formula.textContent.slice(2, -2), formula, {displayMode, macros, throwOnError: false});
  }
});
</script>`

func mathScripts(math HTMLMath, url string) template.HTML {
	escaped := template.HTMLEscapeString(url)
	switch math {
	case MathJax:
		return template.HTML(`<script defer src="` + cmp.Or(escaped, mathJaxURL) + `"></script>`)
	case SafeMathJax:
		return `<script>window.MathJax = {loader: {load: ["ui/safe"]}};</script>` + "\n" + mathScripts(MathJax, url)
	case KaTeX:
		folder := strings.TrimSuffix(cmp.Or(escaped, kaTeXURL), "/")
		return template.HTML(`<link rel="stylesheet" href="` + folder + `/katex.min.css">` + "\n" +
			`<script defer src="` + folder + `/katex.min.js"></script>` + "\n" + kaTeXScript)
	default:
		return ""
	}
}

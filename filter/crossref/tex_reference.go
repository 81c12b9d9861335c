package crossref

import (
	"regexp"
	"strings"
	"sync"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

var texReference = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\(eq)?ref\{([^{}\\]*)\}`) })

// texReferences returns the matches of texReference in a formula, or in raw "tex", as which
// readers of Markdown leave a bare \ref. Raw "latex" is meant for LaTeX alone.
func texReferences(inline ast.Inline) (tex string, matches [][]string) {
	if math, ok := inline.(*ast.Math); ok {
		tex = math.Text
	} else if raw, ok := inline.(*ast.RawInline); ok && raw.Format == "tex" {
		tex = raw.Text
	}
	if !strings.Contains(tex, "ref{") {
		return tex, nil
	}
	return tex, texReference().FindAllStringSubmatch(tex, -1)
}

func (f *finder) findTeXReferences(inline ast.Inline) {
	_, matches := texReferences(inline)
	for _, match := range matches {
		f.texLabels = append(f.texLabels, match[2])
	}
}

// texTarget returns what a label numbers, or nil if it is left to LaTeX.
func (r *rewriter) texTarget(label string) *target {
	if t := r.target(label); t != nil && t.number.last != "" && r.native != (latex{}) && r.err == nil {
		return t
	}
	return nil
}

// loneTeXReference returns the link for TeX that is one \ref or \eqref, or nil.
func (r *rewriter) loneTeXReference(inline ast.Inline) []ast.Inline {
	tex, matches := texReferences(inline)
	if matches == nil || matches[0][0] != strings.TrimSpace(tex) || r.texTarget(matches[0][2]) == nil {
		return nil
	}
	t := r.target(matches[0][2])
	text := r.numberText(t.number)
	if matches[0][1] != "" {
		text = inParentheses(text)
	}
	if r.kinds.of(t.id) == nil { // such a label is no identifier, which a heading might have too
		return text
	}
	return r.link(t, text)
}

// math numbers a formula, and puts numbers in the place of its \ref and \eqref.
func (r *rewriter) math(math *ast.Math) (replacement []ast.Inline) {
	if f := r.formulas[math]; f != nil {
		replacement = r.equation(math, f)
	} else if link := r.loneTeXReference(math); link != nil {
		return link
	}
	math.Text = texReference().ReplaceAllStringFunc(math.Text, func(command string) string {
		match := texReference().FindStringSubmatch(command)
		t := r.texTarget(match[2])
		if t == nil {
			return command
		}
		number := t.number.String()
		if r.charge(&ast.Str{Text: number}); t.ownNumber == "" || t.kind.form != equation { // a \tag is TeX already
			number = escapeLaTeX(number)
		}
		if match[1] != "" {
			number = "(" + number + ")"
		}
		return `\text{` + number + "}"
	})
	return replacement
}

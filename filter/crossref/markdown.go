package crossref

import (
	"strings"
	"unicode/utf8"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
)

// Readers of Markdown leave some labels, formulas and references as text.

// findTrailingLabel reads pandoc-crossref's "$$x$$ {#eq:a}". Pandoc's Markdown leaves
// that label as text, and CommonMark puts it on the space.
func (f *finder) findTrailingLabel(math *ast.Math, after []ast.Inline) {
	var gap ast.Inline
	if len(after) > 1 && isSpace(after[0]) {
		gap, after = after[0], after[1:]
	}
	if len(after) == 0 {
		return
	}
	attr, rest := &ast.Attr{}, []ast.Inline{}
	switch label := after[0].(type) {
	case *ast.Str:
		inner, opens := strings.CutPrefix(label.Text, "{#")
		if id, tail, closes := strings.Cut(inner, "}"); opens && closes {
			attr.ID, rest = id, append(rest, ast.Words(tail)...)
		}
	case *ast.Span:
		if len(label.Inlines) == 1 && isSpace(label.Inlines[0]) {
			attr = &label.Attr
		}
	}
	if k := f.kindOf(attr.ID); k != nil && k.form == equation {
		f.labels[math] = attr
		f.respelled[after[0]], f.respelled[gap] = rest, []ast.Inline{}
	}
}

func isSpace(inline ast.Inline) bool {
	_, ok := inline.(*ast.Space)
	return ok
}

// findRespelled is only for what pandoc has read. After our readers such text was escaped.
func (f *finder) findRespelled(inline ast.Inline) {
	if !f.opts.PandocReads || f.respelled[inline] != nil {
		return
	}
	if meant := respell(inline); meant != nil {
		f.respelled[inline] = meant
		f.inlines(&meant)
	}
}

// respell returns what pandoc's text or raw TeX stands for, or nil if only for itself.
func respell(inline ast.Inline) []ast.Inline {
	switch node := inline.(type) {
	case *ast.RawInline:
		if name, _ := cutEnvironment(node.Text); node.Format == "tex" && numbersItself(name) {
			return []ast.Inline{&ast.Math{Type: ast.DisplayMath, Text: node.Text}}
		}
	case *ast.Str:
		return unspacedCitations(node.Text)
	}
	return nil
}

// unspacedCitations finds those that follow a Chinese or Japanese letter, as our readers do.
func unspacedCitations(text string) (inlines []ast.Inline) {
	done := 0
	for at, r := range text {
		if r != '@' || at == 0 || text[at-1] < utf8.RuneSelf || djotchar.HidesCitation(text[:at], text[at+1:]) {
			continue
		}
		end := djotchar.SkipCitationKey(text, at+1, false)
		if key := text[at+1 : end]; prefixOf(key) != "" {
			cite := &ast.Cite{Citations: []ast.Citation{{ID: key, Mode: ast.AuthorInText}}, Inlines: []ast.Inline{&ast.Str{Text: text[at:end]}}}
			inlines, done = append(append(inlines, ast.Words(text[done:at])...), cite), end
		}
	}
	if inlines == nil {
		return nil
	}
	return append(inlines, ast.Words(text[done:])...)
}

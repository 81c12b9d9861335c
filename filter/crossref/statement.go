package crossref

import (
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// statement gives a theorem or the like its heading.
func (r *rewriter) statement(it *item) []ast.Block {
	div := it.node.(*ast.Div)
	if it.counted || it.original != nil {
		div.ID = r.takeLabel(it)
	}
	div.Unset(wrapperKey)
	div.AddClass(it.role.class)
	r.charge(&ast.Str{Text: it.role.class})
	title := takeTitle(div)
	if r.native == (latex{}) && it.counted && !r.inTable {
		return r.latexStatement(div, it, title)
	}

	if r.native == (typst{}) {
		div.Set("typst:width", "100%") // or a formula in it would not be centred
	}
	heading := r.say(strings.TrimSpace(r.words.title(it.role) + " " + it.number.String()))
	if len(title) > 0 {
		heading = slices.Concat(heading, ast.Words(" ("), title, ast.Words(")"))
	}
	heading = ast.MergeText(append(heading, &ast.Str{Text: "."}))
	var label ast.Inline = &ast.Strong{Inlines: heading}
	if it.kind == proof {
		label = &ast.Emph{Inlines: heading}
	}
	div.Blocks = startWith([]ast.Inline{label}, div.Blocks, newPara)
	if it.kind == proof {
		r.endProof(div)
	}
	return []ast.Block{div}
}

// takeTitle removes the title, which is an attribute or a first Div of that class
// with one paragraph.
func takeTitle(div *ast.Div) []ast.Inline {
	if len(div.Blocks) > 0 {
		inner, ok := div.Blocks[0].(*ast.Div)
		if ok && inner.HasClass("title") && inner.ID == "" && len(inner.Blocks) == 1 && textOf(inner.Blocks[0]) != nil {
			div.Blocks = div.Blocks[1:]
			return *textOf(inner.Blocks[0])
		}
	}
	key := titleKey(&div.Attr)
	title := div.Get(key)
	div.Unset(key)
	return ast.Words(title)
}

// titleKey also knows the key that Quarto and bookdown have.
func titleKey(attr *ast.Attr) string {
	if _, ok := attr.Lookup("title"); ok {
		return "title"
	}
	return "name"
}

// endProof adds the box. Pdflatex has no such character, so it is a formula
// wherever LaTeX may get it.
func (r *rewriter) endProof(div *ast.Div) {
	mark := []ast.Inline{&ast.Str{Text: "□"}}
	if r.mayBeLaTeX {
		mark = []ast.Inline{&ast.Math{Type: ast.InlineMath, Text: `\Box`}}
	}
	if r.native == (latex{}) {
		mark = append(rawInline(r.native, `\hfill{}`), mark...)
	}
	if text := textOf(div.Blocks[len(div.Blocks)-1]); text != nil {
		*text = slices.Concat(*text, []ast.Inline{&ast.Str{Text: "\u00a0"}}, mark)
	} else {
		div.Blocks = append(div.Blocks, newPara(mark))
	}
}

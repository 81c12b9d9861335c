package main

import (
	"testing"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
)

func TestCheck(t *testing.T) {
	link := func(url string) *ast.Link {
		return &ast.Link{Inlines: ast.Words("see here"), Target: ast.Target{URL: url}}
	}
	text := &ast.Para{Inlines: []ast.Inline{link("#"), link("#café"), link("#caf%C3%A9"), link("#cell"), link("other.html#gone")}}
	doc := &ast.Document{Blocks: []ast.Block{
		text,
		&ast.Header{Level: 1, Attr: ast.Attr{ID: "café"}},
		&ast.Table{Bodies: []ast.TableBody{{Rows: []ast.Row{{Cells: []ast.Cell{{Attr: ast.Attr{ID: "cell"}}}}}}}},
	}}
	if err := check(t.Context(), doc, filter.Env{}); err != nil {
		t.Fatal(err)
	}

	undefined := link("")
	undefined.SetUndefinedReference("spec")
	text.Inlines = append(text.Inlines, undefined, &ast.Note{Blocks: []ast.Block{&ast.Para{Inlines: []ast.Inline{link("#gone")}}}})
	const want = `link "see here": no reference [spec]` + "\n" + `link "see here": no target #gone`
	if err := check(t.Context(), doc, filter.Env{}); err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}

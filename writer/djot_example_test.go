package writer_test

import (
	"fmt"
	"log"
	"os"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

func ExampleWriteDjot() {
	doc := &ast.Document{
		Meta: ast.MetaMap{"title": ast.MetaInlines(ast.Words("Field notes"))},
		Blocks: []ast.Block{
			&ast.Header{Level: 1, Attr: ast.Attr{ID: "Birds"}, Inlines: ast.Words("Birds")},
			&ast.Para{Inlines: append(ast.Words("Swifts sleep on the wing—for months, it’s "),
				&ast.Emph{Inlines: ast.Words("said")},
				&ast.Str{Text: "."},
				&ast.Note{Blocks: []ast.Block{&ast.Para{Inlines: ast.Words("Not *all* of them.")}}},
			)},
		},
	}
	if _, err := writer.WriteDjot(os.Stdout, doc, writer.DjotOptions{Columns: 40}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// ---
	// title: Field notes
	// ---
	//
	// # Birds
	//
	// Swifts sleep on the wing---for months,
	// it's _said_.[^1]
	//
	// [^1]: Not \*all\* of them.
}

func ExampleWriteDjot_warnings() {
	doc := &ast.Document{Blocks: []ast.Block{
		&ast.LineBlock{Lines: [][]ast.Inline{ast.Words("Town Hall"), ast.Words("Market Square")}},
	}}
	warnings, err := writer.WriteDjot(os.Stdout, doc, writer.DjotOptions{})
	if err != nil {
		log.Fatal(err)
	}
	for _, warning := range warnings {
		fmt.Printf("%s, in a %T: %s\n", warning.Code, warning.Nodes[0], warning.Message)
	}
	// Output:
	// Town Hall\
	// Market Square
	// line-block, in a *ast.LineBlock: Djot has no line blocks; a paragraph with line breaks is written
}

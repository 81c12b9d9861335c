package ast_test

import (
	"fmt"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

func ExampleAll() {
	doc := &ast.Document{Blocks: []ast.Block{&ast.Para{Inlines: []ast.Inline{
		&ast.Link{Inlines: ast.Words("the manual"), Target: ast.Target{URL: "manual.html"}},
		&ast.Note{Blocks: []ast.Block{&ast.Para{Inlines: []ast.Inline{ast.NewAutolink("https://djot.net")}}}},
	}}}}
	for link := range ast.All[*ast.Link](doc) {
		fmt.Println(link.URL)
	}
	// Output:
	// manual.html
	// https://djot.net
}

func ExamplePlainText() {
	header := &ast.Header{Level: 1, Inlines: []ast.Inline{
		&ast.Quoted{Type: ast.DoubleQuote, Inlines: []ast.Inline{&ast.Emph{Inlines: ast.Words("Spring tides")}}},
		&ast.Note{Blocks: []ast.Block{&ast.Para{Inlines: ast.Words("Not only in spring.")}}},
	}}
	fmt.Println(ast.PlainText(header))
	// Output: “Spring tides”
}

func ExampleClone() {
	draft := &ast.Para{Inlines: ast.Words("first draft")}
	final := ast.Clone(draft)
	final.Inlines[0].(*ast.Str).Text = "final"
	fmt.Println(ast.PlainText(draft, final))
	// Output:
	// first draft
	// final draft
}

func ExampleVisitChildren() {
	list := &ast.BulletList{Items: [][]ast.Block{nil, {&ast.Plain{Inlines: ast.Words("Tides")}}}}
	fillEmpty := func(item *[]ast.Block) {
		if len(*item) == 0 {
			*item = []ast.Block{&ast.Plain{Inlines: ast.Words("To do")}}
		}
	}
	ast.VisitChildren(list, func(*[]ast.Inline) {}, fillEmpty)
	fmt.Println(ast.PlainText(list))
	// Output:
	// To do
	// Tides
}

func ExampleAttr() {
	div := &ast.Div{}
	div.AddClass("note")
	div.Set("lang", "fr")
	fmt.Println(div.HasClass("note"), div.Get("lang"))
	// Output: true fr
}

func ExampleSpan_AsMark() {
	span := ast.NewMark(ast.Words("read this"))
	span.AddClass("urgent")
	if text, rest, ok := span.AsMark(); ok {
		fmt.Println(ast.PlainText(text...), rest.Classes)
	}
	// Output: read this [urgent]
}

func ExampleMetaMap_Strings() {
	meta := ast.MetaMap{"author": ast.MetaInlines(ast.Words("The Harbour Office"))}
	fmt.Printf("%q %q\n", meta.Strings("author"), meta.Strings("keywords"))
	// Output: ["The Harbour Office"] []
}

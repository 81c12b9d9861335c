package markdown_test

import (
	"fmt"
	"log"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/reader"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown"
)

func Example() {
	source := reader.Source{Name: "notes.md", Text: "# Plan\n\nSee [the plan](#plan) and [the budget](#budget).\n"}
	doc, warnings, err := reader.Read(reader.Options{Format: markdown.GFM()}, source)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(ast.PlainText(doc))
	fmt.Println(warnings[0])
	// Output:
	// Plan
	// See the plan and the budget.
	// notes.md:3:27: warning: the link to "#budget" has no target
}

func ExampleCommonMark() {
	format, err := markdown.CommonMark().With("+fenced_divs")
	if err != nil {
		log.Fatal(err)
	}
	doc, _, err := reader.Read(reader.Options{Format: format}, reader.Source{Text: "::: warning\nMind the gap.\n:::\n"})
	if err != nil {
		log.Fatal(err)
	}
	for div := range ast.All[*ast.Div](doc) {
		fmt.Println(div.Classes, ast.PlainText(div))
	}
	// Output: [warning] Mind the gap.
}

package reader_test

import (
	"fmt"
	"log"
	"os"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/reader"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

func ExampleRead() {
	source := reader.Source{Name: "doc.dj", Text: "A _first_ [link][home].\n"}
	doc, warnings, err := reader.Read(reader.Options{}, source)
	if err != nil {
		log.Fatal(err)
	}
	for _, warning := range warnings {
		fmt.Println(warning)
	}
	if err := writer.HTML(os.Stdout, doc, writer.HTMLOptions{}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// doc.dj:1:11: warning: the reference [home] is not defined
	// <p>A <em>first</em> <a>link</a>.</p>
}

func ExampleRead_chapters() {
	doc, _, err := reader.Read(reader.Options{},
		reader.Source{Name: "one.dj", Text: "# Notes\n\nSee [the next notes](two.dj#Notes).\n"},
		reader.Source{Name: "two.dj", Text: "# Notes\n"})
	if err != nil {
		log.Fatal(err)
	}
	for link := range ast.All[*ast.Link](doc) {
		fmt.Println(link.URL)
	}
	// Output: #Notes-1
}

func ExampleFormat_With() {
	format, err := reader.Djot().With("+implicit_figures")
	if err != nil {
		log.Fatal(err)
	}
	doc, _, err := reader.Read(reader.Options{Format: format}, reader.Source{Text: "![A cat](cat.png)"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%T\n", doc.Blocks[0])
	// Output: *ast.Figure
}

package main

import (
	"log"
	"os"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/reader"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

func newTab(out writer.HTMLOutput, link *ast.Link) error {
	if strings.HasPrefix(link.URL, "https:") {
		link = ast.Clone(link)
		link.Set("target", "_blank")
	}
	out.Default(link)
	return nil
}

func details(out writer.HTMLOutput, div *ast.Div) error {
	if !div.HasClass("details") {
		out.Default(div)
		return nil
	}
	out.StartTag("details", div.Attr)
	out.Raw("<summary>More</summary>\n")
	out.Children()
	out.EndTag("details")
	return nil
}

func main() {
	source := reader.Source{Name: "example", Text: "::: details\nSee <https://djot.net>.\n:::\n"}
	doc, _, err := reader.Read(reader.Options{}, source)
	if err != nil {
		log.Fatal(err)
	}
	hooks := []writer.HTMLHook{writer.NewHTMLHook(newTab), writer.NewHTMLHook(details)}
	if err := writer.HTML(os.Stdout, doc, writer.HTMLOptions{Hooks: hooks}); err != nil {
		log.Fatal(err)
	}
}

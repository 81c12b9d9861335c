package main

import (
	"log"
	"os"

	"github.com/djot2pandoc/djot2pandoc/reader"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

func main() {
	source := reader.Source{Name: "README.md", Text: "- [x] Ship it :rocket:\n"}
	doc, _, err := reader.Read(reader.Options{Format: markdown.GFM()}, source)
	if err != nil {
		log.Fatal(err)
	}
	if err := writer.HTML(os.Stdout, doc, writer.HTMLOptions{}); err != nil {
		log.Fatal(err)
	}
}

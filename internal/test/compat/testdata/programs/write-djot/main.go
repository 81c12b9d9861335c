package main

import (
	"log"
	"os"

	"github.com/djot2pandoc/djot2pandoc/pandocjson"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

func main() {
	doc, _, err := pandocjson.Decode(os.Stdin, pandocjson.DecodeOptions{})
	if err != nil {
		log.Fatal(err)
	}
	warnings, err := writer.WriteDjot(os.Stdout, doc, writer.DjotOptions{Wrap: writer.WrapNone})
	if err != nil {
		log.Fatal(err)
	}
	for _, warning := range warnings {
		log.Println(warning)
	}
}

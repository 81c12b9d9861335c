// Command djot2pandoc converts Djot to Pandoc JSON or HTML.
package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/pflag"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
	"github.com/djot2pandoc/djot2pandoc/reader"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

func main() {
	from := pflag.StringP("from", "f", "djot", "input format")
	to := pflag.StringP("to", "t", "json", "json or html")
	pflag.Parse()
	if err := run(*from, *to, pflag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(from, to string, paths []string) error {
	var sources []reader.Source
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		sources = append(sources, reader.Source{Name: path, Text: string(text)})
	}
	if len(paths) == 0 {
		text, err := io.ReadAll(os.Stdin)
		if err != nil {
			return err
		}
		sources = append(sources, reader.Source{Name: "<stdin>", Text: string(text)})
	}
	doc, err := read(from, sources)
	if err != nil {
		return err
	}
	if to == "html" {
		return writer.HTML(os.Stdout, doc, writer.HTMLOptions{})
	}
	return writer.JSON(os.Stdout, doc, writer.JSONOptions{})
}

func read(from string, sources []reader.Source) (*ast.Document, error) {
	if from == "json" {
		doc, _, err := pandocjson.Decode(strings.NewReader(sources[0].Text), pandocjson.DecodeOptions{})
		return doc, err
	}
	for _, format := range []reader.Format{reader.DjotStrict(), reader.Djot(), markdown.CommonMark(), markdown.GFM(), markdown.Markdown()} {
		if changes, ok := strings.CutPrefix(from, format.Name()); ok {
			format, err := format.With(changes)
			if err != nil {
				return nil, err
			}
			doc, warnings, err := reader.Read(reader.Options{Format: format}, sources...)
			for _, warning := range warnings {
				fmt.Fprintln(os.Stderr, warning)
			}
			return doc, err
		}
	}
	return nil, fmt.Errorf("unknown input format %q", from)
}

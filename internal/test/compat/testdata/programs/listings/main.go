package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/reader"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

func numberListings(ctx context.Context, doc *ast.Document, env filter.Env) error {
	count := 0
	return filter.Walk{
		CodeBlock: func(c *filter.BlockCursor, _ *ast.CodeBlock) error {
			count++
			c.InsertBefore(&ast.Para{Inlines: ast.Words(fmt.Sprintf("Listing %d", count))})
			return nil
		},
	}.Apply(ctx, doc, env)
}

func main() {
	doc, _, err := reader.Read(reader.Options{}, reader.Source{Name: "a.dj", Text: "~~~\nmake\n~~~\n"})
	if err != nil {
		log.Fatal(err)
	}
	filters := filter.Chain{filter.Func(numberListings)}
	if err := filters.Apply(context.Background(), doc, filter.Env{Format: "html"}); err != nil {
		log.Fatal(err)
	}
	if err := writer.HTML(os.Stdout, doc, writer.HTMLOptions{}); err != nil {
		log.Fatal(err)
	}
}

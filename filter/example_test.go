package filter_test

import (
	"context"
	"fmt"
	"slices"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
)

// This is a whole program for pandoc --filter and filter-runner.
func ExampleMain() {
	filter.Main(filter.Walk{
		Div: func(c *filter.BlockCursor, div *ast.Div) error {
			if div.HasClass("draft") {
				c.Delete()
			}
			return nil
		},
	})
}

func ExampleWalk() {
	doc := &ast.Document{
		Meta:   ast.MetaMap{"version": ast.MetaString("2.1 beta")},
		Blocks: []ast.Block{&ast.Para{Inlines: ast.Words("This is version VERSION")}},
	}
	fillIn := filter.Walk{
		Str: func(c *filter.InlineCursor, word *ast.Str) error {
			if version, ok := c.Meta().Text("version"); ok && word.Text == "VERSION" {
				c.Replace(ast.Words(version)...)
			}
			return nil
		},
	}
	err := fillIn.Apply(context.Background(), doc, filter.Env{Format: "html"})
	fmt.Println(ast.PlainText(doc), err)
	// Output: This is version 2.1 beta <nil>
}

// A handler for whole lists can match runs of siblings.
func ExampleWalk_lists() {
	doc := &ast.Document{Blocks: []ast.Block{&ast.HorizontalRule{}, &ast.HorizontalRule{}, &ast.Para{}}}
	mergeRules := filter.Walk{
		Blocks: func(_ *filter.Cursor, list *[]ast.Block) error {
			*list = slices.CompactFunc(*list, func(a, b ast.Block) bool {
				_, aIsRule := a.(*ast.HorizontalRule)
				_, bIsRule := b.(*ast.HorizontalRule)
				return aIsRule && bIsRule
			})
			return nil
		},
	}
	err := mergeRules.Apply(context.Background(), doc, filter.Env{})
	fmt.Println(len(doc.Blocks), err)
	// Output: 2 <nil>
}

func ExampleEnclosing() {
	note := &ast.Note{Blocks: []ast.Block{&ast.Para{Inlines: ast.Words("Aside")}}}
	doc := &ast.Document{Blocks: []ast.Block{&ast.Para{Inlines: append(ast.Words("Text"), note)}}}
	report := filter.Walk{
		Str: func(c *filter.InlineCursor, word *ast.Str) error {
			_, inNote := filter.Enclosing[*ast.Note](c)
			fmt.Println(word.Text, inNote)
			return nil
		},
	}
	if err := report.Apply(context.Background(), doc, filter.Env{}); err != nil {
		fmt.Println(err)
	}
	// Output:
	// Text false
	// Aside true
}

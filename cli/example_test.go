package cli_test

import (
	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/cli"
	"github.com/djot2pandoc/djot2pandoc/filter"
)

// A program with this as its main function is filter-runner with one more filter.
func ExampleMain() {
	cli.Main(filter.Walk{
		Div: func(c *filter.BlockCursor, div *ast.Div) error {
			if div.HasClass("draft") {
				c.Delete()
			}
			return nil
		},
	})
}

// This filter sees the list of works that citeproc has made.
func ExampleAfterCiteproc() {
	cli.Main(cli.AfterCiteproc(filter.Walk{
		Div: func(_ *filter.BlockCursor, div *ast.Div) error {
			if div.HasClass("csl-entry") {
				div.AddClass("work")
			}
			return nil
		},
	}))
}

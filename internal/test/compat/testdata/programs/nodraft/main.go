package main

import (
	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
)

var noDraft = filter.Walk{
	Div: func(c *filter.BlockCursor, div *ast.Div) error {
		if div.HasClass("draft") {
			c.Delete()
		}
		return nil
	},
}

func main() { filter.Main(noDraft) }

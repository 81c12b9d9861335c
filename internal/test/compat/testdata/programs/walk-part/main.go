package main

import (
	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
)

var dropNotes = filter.Walk{Note: func(c *filter.InlineCursor, _ *ast.Note) error {
	c.Delete()
	return nil
}}

func main() {
	filter.Main(filter.Walk{Header: func(c *filter.BlockCursor, header *ast.Header) error {
		return dropNotes.ApplyToInlines(c.Context(), &header.Inlines, c.Env())
	}})
}

package site

import (
	"context"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/highlight"
)

// Colour highlights the code of a feed's entry, which can have no stylesheet.
func Colour(ctx context.Context, doc *ast.Document) error {
	colours := highlight.New(highlight.Options{Markup: highlight.InlineStyles, Style: "monokai"})
	return colours.Apply(ctx, doc, filter.Env{Format: "html"})
}

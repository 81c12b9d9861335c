package reader

import (
	"context"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/reader/internal/markup"
)

// Inlines reads a piece of Djot as the inside of a paragraph, so "1. a" is text.
// White space at its ends is kept. Errors are as for [Parse]; warnings are dropped.
//
// It is for markup that a filter builds. Text that may hold any character belongs
// in [ast.Words].
func Inlines(djot string) ([]ast.Inline, error) {
	const gaps = " \t\r\n"
	inlines, err := markup.ReadInlines(Options{}.internal(Source{Text: djot}), djot)
	if err != nil {
		return nil, err
	}
	rest := strings.TrimLeft(djot, gaps)
	before, after := djot[:len(djot)-len(rest)], rest[len(strings.TrimRight(rest, gaps)):]
	return slices.Concat(ast.Words(before), inlines, ast.Words(after)), nil
}

// Blocks is [Inlines] for paragraphs, lists and the like. There is no front
// matter. Headings get identifiers that are unique within the piece only; see
// [ast.Identifiers].
func Blocks(djot string) ([]ast.Block, error) {
	format, err := Djot().With("-yaml_metadata_block-toml_metadata_block")
	if err != nil {
		return nil, err
	}
	doc, _, err := Parse(context.Background(), Options{Format: format}, Source{Text: djot})
	if err != nil {
		return nil, err
	}
	return doc.Blocks, nil
}

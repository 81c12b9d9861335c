// Admonitions gives a title to each div of the class note, tip, important,
// warning or caution:
//
//	{title="Back up first"}
//	::: warning
//	This erases the disk.
//	:::
//
// The title is an inner div of the class "title", the shape that pandoc gives
// GitHub's alerts and that the default stylesheet styles. Without a title
// attribute it is the name of the class.
package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
)

func main() { filter.Main(filter.Walk{Div: addTitle}) }

var kinds = []string{"note", "tip", "important", "warning", "caution"}

func addTitle(_ *filter.BlockCursor, div *ast.Div) error {
	i := slices.IndexFunc(kinds, div.HasClass)
	if i < 0 || hasTitle(div) {
		return nil
	}
	text := cmp.Or(div.Get("title"), strings.ToUpper(kinds[i][:1])+kinds[i][1:])
	title := &ast.Div{
		Attr:   ast.Attr{Classes: []string{"title"}},
		Blocks: []ast.Block{&ast.Para{Inlines: ast.Words(text)}},
	}
	div.Blocks = append([]ast.Block{title}, div.Blocks...)
	div.Unset("title")
	return nil
}

func hasTitle(div *ast.Div) bool {
	if len(div.Blocks) == 0 {
		return false
	}
	first, ok := div.Blocks[0].(*ast.Div)
	return ok && first.HasClass("title")
}

// Data-line gives each block the attribute data-line with its line in the source, by
// which an editor can scroll a preview to the cursor.
package main

import (
	"strconv"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
)

func main() { filter.Main(dataLine) }

var dataLine = filter.Walk{Block: func(c *filter.BlockCursor, block ast.Block) error {
	switch block.(type) {
	case *ast.Plain, *ast.RawBlock: // they have no element of their own
	default:
		if at, known := c.Position(); known {
			c.Attr().Set("data-line", strconv.Itoa(at.Start.Line))
		}
	}
	return nil
}}

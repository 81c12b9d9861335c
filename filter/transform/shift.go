package transform

import (
	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
)

// ShiftHeadings adds by to the level of every heading, as pandoc's
// --shift-heading-level-by does. A heading that would fall below level 1
// becomes a paragraph, except that one which starts the document and lands on
// level 0 replaces the title in the metadata.
func ShiftHeadings(by int) filter.Filter {
	if by == 0 {
		return filter.Chain{}
	}
	promoteTitle := func(doc *ast.Document) {
		if len(doc.Blocks) == 0 {
			return
		}
		if header, ok := doc.Blocks[0].(*ast.Header); ok && by < 0 && header.Level == -by {
			setMeta(doc, "title", ast.MetaInlines(header.Inlines))
			doc.Blocks = doc.Blocks[1:]
		}
	}
	shift := func(c *filter.BlockCursor, header *ast.Header) error {
		if header.Level += by; header.Level < 1 {
			c.Replace(&ast.Para{Inlines: header.Inlines})
		}
		return nil
	}
	return filter.Chain{onTree(promoteTitle), filter.Walk{Header: shift}}
}

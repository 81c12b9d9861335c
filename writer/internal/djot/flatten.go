package djot

import (
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/skim"
)

// soleText returns the inlines of blocks that are one paragraph or nothing.
func soleText(blocks []ast.Block) (inlines []ast.Inline, ok bool) {
	if len(blocks) != 1 {
		return nil, len(blocks) == 0
	}
	switch block := blocks[0].(type) {
	case *ast.Plain:
		return block.Inlines, true
	case *ast.Para:
		return block.Inlines, true
	default:
		return nil, false
	}
}

func isBreakOrGap(inline ast.Inline) bool {
	_, isBreak := inline.(*ast.LineBreak)
	return isBreak || skim.IsGap(inline) || isEmptyWord(inline)
}

// appendSpaced appends more to text, with one space between them.
func appendSpaced(text []ast.Inline, more ...ast.Inline) []ast.Inline {
	if more = trim(more, isBreakOrGap); len(text) > 0 && len(more) > 0 {
		text = append(text, &ast.Space{})
	}
	return append(text, more...)
}

// appendAnchor keeps an identifier, for links, when its node is not written.
func appendAnchor(text []ast.Inline, id string) []ast.Inline {
	if id == "" {
		return text
	}
	return append(text, &ast.Span{Attr: ast.Attr{ID: id}})
}

// flatten appends blocks as running text, for a caption. It keeps all
// their text and identifiers.
func flatten(text []ast.Inline, blocks []ast.Block) []ast.Inline {
	for _, block := range blocks {
		text = flattenBlock(text, block)
	}
	return text
}

func flattenBlock(text []ast.Inline, block ast.Block) []ast.Inline {
	switch block := block.(type) {
	case *ast.CodeBlock:
		return appendSpaced(text, &ast.Code{Attr: block.Attr, Text: block.Text})
	case *ast.RawBlock:
		return appendSpaced(text, &ast.RawInline{Format: block.Format, Text: block.Text})
	case *ast.Header:
		return appendSpaced(text, append(appendAnchor(nil, block.ID), &ast.Strong{Inlines: trim(block.Inlines, isBreakOrGap)})...)
	case *ast.BulletList:
		for _, item := range block.Items {
			text = flatten(appendSpaced(text, &ast.Str{Text: "•"}), item)
		}
		return text
	case *ast.OrderedList:
		numbers, _ := numberingOf(block)
		numbers.skipsLetter = false
		for i, item := range block.Items {
			text = flatten(appendSpaced(text, &ast.Str{Text: strings.TrimSpace(numbers.marker(i))}), item)
		}
		return text
	case *ast.Figure:
		text = flatten(appendAnchor(text, block.ID), block.Blocks)
		return appendSpaced(flatten(text, block.Caption.Blocks), block.Caption.Short...)
	case *ast.Table:
		text = appendTableAnchors(appendAnchor(text, block.ID), block)
	case *ast.Div:
		text = appendAnchor(text, block.ID)
	default: // has only what is within it
	}
	ast.VisitChildren(block,
		func(inlines *[]ast.Inline) { text = appendSpaced(text, *inlines...) },
		func(blocks *[]ast.Block) { text = flatten(text, *blocks) })
	return text
}

func appendTableAnchors(text []ast.Inline, table *ast.Table) []ast.Inline {
	for _, group := range rowGroups(table) {
		text = appendAnchor(text, group.attr.ID)
		for _, row := range group.rows {
			text = appendAnchor(text, row.ID)
			for i := range row.Cells {
				text = appendAnchor(text, row.Cells[i].ID)
			}
		}
	}
	return text
}

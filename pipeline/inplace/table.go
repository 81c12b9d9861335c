package inplace

import (
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

// patchCaption edits, adds or deletes the caption of a pipe table or a list table.
func (e *editor) patchCaption(table *record.Item, old, now *ast.Table) {
	was, is := piecesOf(old.Caption.Blocks), piecesOf(now.Caption.Blocks)
	switch isPipe := table.Kind == record.Table; {
	case len(was) == 0 && len(is) == 1 && isParagraph(is[0]):
		text := e.spellInlines(childLists(is[0].node)[0], nil)
		if isPipe {
			e.insert(table.End, indent("\n^ "+indent(text, "  "), e.marginAt(table.Start, table.Parent)))
		} else if len(table.Children) > 0 {
			list := e.extent(table.Children[len(table.Children)-1]).Start
			e.insert(list, indent(text+"\n\n", e.marginAt(list, table)))
		}
	case isPipe && len(was) > 0 && len(is) == 0:
		at := record.Range{Start: table.End, End: e.extent(table).End}
		e.countDeletion(at, nil)
		e.replace(at, "")
	default:
		e.patchList(was, is, nil, now)
	}
}

// patchAlignment moves the colons in the separators of a pipe table.
func (e *editor) patchAlignment(table *record.Item, old, now *ast.Table) {
	for _, row := range table.Children {
		if row.Kind != record.Separator || len(old.ColSpecs) != len(now.ColSpecs) {
			continue
		}
		for i, cell := range row.Children[:min(len(row.Children), len(now.ColSpecs))] {
			align := now.ColSpecs[i].Align
			if align == old.ColSpecs[i].Align {
				continue
			}
			var left, right string
			if align == ast.AlignLeft || align == ast.AlignCenter {
				left = ":"
			}
			if align == ast.AlignRight || align == ast.AlignCenter {
				right = ":"
			}
			e.replace(cell.Range, left+strings.Repeat("-", max(1, cell.End-cell.Start-len(left+right)))+right)
		}
	}
}

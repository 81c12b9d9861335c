package djot

import (
	"cmp"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/skim"
	"github.com/djot2pandoc/djot2pandoc/internal/tablegrid"
)

// A table may have this many places for each of its cells, rows and columns,
// and freePlaces more. Filling a sparser one would not be linear.
const (
	placesPerPart = 64
	freePlaces    = 1 << 20
)

const lostGroupAttributes = "the head, the foot and an empty body of a table cannot have attributes; only identifiers are kept"

// rowGroup is a run of rows that no cell's span leaves.
type rowGroup struct {
	attr   ast.Attr
	rows   []ast.Row
	header bool
}

func rowGroups(table *ast.Table) []rowGroup {
	groups := make([]rowGroup, 0, 2+2*len(table.Bodies))
	groups = append(groups, rowGroup{table.Head.Attr, table.Head.Rows, true})
	for _, body := range table.Bodies {
		groups = append(groups, rowGroup{body.Attr, body.Head, true}, rowGroup{rows: body.Rows})
	}
	return append(groups, rowGroup{attr: table.Foot.Attr, rows: table.Foot.Rows})
}

func isTooSparse(table *ast.Table) bool {
	var rows, cells int64
	for _, group := range rowGroups(table) {
		for _, row := range group.rows {
			rows, cells = rows+1, cells+int64(len(row.Cells))
		}
	}
	columns := int64(len(tablegrid.Columns(table)))
	return rows*columns > freePlaces+placesPerPart*(rows+cells+columns)
}

// fitsPipeTable reports whether the cells and rows of a table would be read back
// from one. That has single header rows, each of which aligns those under it.
func fitsPipeTable(table *ast.Table) bool {
	if len(table.Head.Rows) > 1 || len(table.Foot.Rows) > 0 || !fitUnderOneHeader(table, table.Head.Rows, nil) {
		return false
	}
	above, isFirst := table.Head.Rows, true
	for _, body := range table.Bodies {
		if len(body.Head)+len(body.Rows) == 0 {
			continue
		}
		if len(body.Head) > 1 || len(body.Head) == 0 && !isFirst || len(body.Head) == 1 && len(table.Head.Rows) == 0 && isFirst {
			return false
		}
		if len(body.Head) == 1 {
			above = body.Head
		}
		if body.HasAttributes() || body.RowHeadColumns > 0 || !fitUnderOneHeader(table, above, body.Rows) {
			return false
		}
		isFirst = false
	}
	return true
}

func fitUnderOneHeader(table *ast.Table, header, rows []ast.Row) bool {
	var alignments []ast.Alignment
	for i, row := range slices.Concat(header, rows) {
		hasRowBelow := i >= len(header) && i-len(header)+1 < len(rows)
		if row.HasAttributes() {
			return false
		}
		for column := range row.Cells {
			cell := &row.Cells[column]
			align := cmp.Or(cell.Align, columnAlignment(table, column))
			if column == len(alignments) {
				alignments = append(alignments, align)
			}
			text, ok := cellText(cell)
			spans := cell.RowSpan > 1 && hasRowBelow || cell.ColSpan > 1 && (column+1 != len(table.ColSpecs) || column+1 < len(row.Cells))
			if !ok || spans || !isOneLine(text) || align != alignments[column] || cell.HasAttributes() {
				return false
			}
		}
	}
	return true
}

func columnAlignment(table *ast.Table, column int) ast.Alignment {
	if column < len(table.ColSpecs) {
		return table.ColSpecs[column].Align
	}
	return ast.AlignDefault
}

// cellText leaves out empty blocks and the line breaks at either end, which show nothing.
func cellText(cell *ast.Cell) (text []ast.Inline, ok bool) {
	blocks := cell.Blocks
	if slices.ContainsFunc(blocks, isVoid) {
		blocks = slices.DeleteFunc(slices.Clone(blocks), isVoid)
	}
	text, ok = soleText(blocks)
	return trim(text, func(inline ast.Inline) bool { return isBreakOrGap(inline) && !skim.IsGap(inline) }), ok
}

// isOneLine reports whether text has no line ending that a space cannot stand for.
func isOneLine(text []ast.Inline) bool {
	return !slices.ContainsFunc(text, func(inline ast.Inline) (breaks bool) {
		switch inline := inline.(type) {
		case *ast.Str, *ast.Space:
		case *ast.LineBreak:
			return true
		case *ast.Code:
			return strings.ContainsAny(inline.Text, "\r\n")
		case *ast.Math:
			return strings.ContainsAny(inline.Text, "\r\n")
		case *ast.RawInline:
			return strings.ContainsAny(inline.Text, "\r\n")
		default:
			ast.VisitChildren(inline, func(list *[]ast.Inline) { breaks = breaks || !isOneLine(*list) }, func(*[]ast.Block) {})
		}
		return breaks
	})
}

// grid is a table that fits a pipe table.
type grid struct {
	rows    []gridRow
	columns int
}

type gridRow struct {
	header bool
	cells  []gridCell // it may lack the last ones
}

type gridCell struct {
	text  []ast.Inline
	align ast.Alignment
}

func (r *renderer) gridOf(table *ast.Table) *grid {
	g := &grid{columns: max(len(table.ColSpecs), 1)}
	var anchors []ast.Inline
	for _, group := range rowGroups(table) {
		if len(group.attr.Classes)+len(group.attr.KeyValues) > 0 {
			r.warn(codeTableStructure, lostGroupAttributes)
		}
		anchors = appendAnchor(anchors, group.attr.ID)
		for _, row := range group.rows {
			cells := make([]gridCell, len(row.Cells))
			for i := range cells {
				cells[i].text, _ = cellText(&row.Cells[i])
				cells[i].align = cmp.Or(row.Cells[i].Align, columnAlignment(table, i))
			}
			g.rows, g.columns = append(g.rows, gridRow{group.header, cells}), max(g.columns, len(cells))
		}
	}
	if len(anchors) > 0 {
		if len(g.rows) == 0 {
			g.rows = []gridRow{{}}
		}
		first := &g.rows[0]
		if len(first.cells) == 0 {
			first.cells = []gridCell{{align: columnAlignment(table, 0)}}
		}
		first.cells[0].text = append(anchors, first.cells[0].text...)
	}
	return g
}

// alignments returns those of a header row and the rows under it.
func (g *grid) alignments(table *ast.Table, rows []gridRow) []ast.Alignment {
	alignments := make([]ast.Alignment, g.columns)
	for column := range alignments {
		alignments[column] = columnAlignment(table, column)
	}
	for _, row := range rows {
		for column, cell := range row.cells {
			alignments[column] = cell.align
		}
	}
	return alignments
}

package djot

import (
	"cmp"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// A table may have this many places for each of its cells, rows and columns,
// and freePlaces more. Filling a sparser one would not be linear.
const (
	placesPerPart = 64
	freePlaces    = 1 << 20
)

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
	var rows, cells, widest int64
	for _, group := range rowGroups(table) {
		for _, row := range group.rows {
			rows, cells, widest = rows+1, cells+int64(len(row.Cells)), max(widest, int64(len(row.Cells)))
		}
	}
	columns := max(int64(len(table.ColSpecs)), widest)
	return rows*columns > freePlaces+placesPerPart*(rows+cells+columns)
}

// grid is a table as Djot has it: rows of cells of one line, with no spans.
type grid struct {
	rows    []gridRow
	columns int
	// anchors holds the identifiers of parts that wait for a cell to be put in.
	anchors []ast.Inline
}

type gridRow struct {
	header bool
	cells  []gridCell // it may lack the last ones
}

type gridCell struct {
	text   []ast.Inline
	align  ast.Alignment
	filled bool
}

func (r *renderer) gridOf(table *ast.Table) *grid {
	g := &grid{columns: max(len(table.ColSpecs), 1)}
	r.warnOfGroups(table)
	for _, group := range rowGroups(table) {
		r.keepIdentifier(g, group.attr)
		// coveredUntil holds, for each column, the first row that no span covers.
		var coveredUntil []int
		for i, row := range group.rows {
			if i == 0 {
				coveredUntil = make([]int, len(table.ColSpecs))
			}
			r.keepIdentifier(g, row.Attr)
			cells := r.placeCells(g, row.Cells, i, coveredUntil)
			g.rows, g.columns = append(g.rows, gridRow{group.header, cells}), max(g.columns, len(cells))
		}
	}
	if len(g.anchors) > 0 {
		if len(g.rows) == 0 {
			g.rows = []gridRow{{}}
		}
		last := &g.rows[len(g.rows)-1]
		if len(last.cells) == 0 {
			last.cells = []gridCell{{}}
		}
		last.cells[0].text = append(g.anchors, last.cells[0].text...)
	}
	return g
}

func (r *renderer) placeCells(g *grid, cells []ast.Cell, row int, coveredUntil []int) []gridCell {
	placed := make([]gridCell, 0, max(len(cells), len(coveredUntil)))
	for i := range cells {
		cell := &cells[i]
		for len(placed) < len(coveredUntil) && coveredUntil[len(placed)] > row {
			placed = append(placed, gridCell{})
		}
		if cell.RowSpan > 1 || cell.ColSpan > 1 {
			r.warn(codeTableSpan, "a table cell cannot span rows or columns; the places that it covers are left empty")
		}
		first := len(placed)
		placed = append(placed, gridCell{r.cellText(g, cell), cell.Align, true})
		for column := first; column < len(coveredUntil) && column-first < max(cell.ColSpan, 1); column++ {
			if coveredUntil[column] = row + min(cell.RowSpan, largestDecimal); column > first {
				placed = append(placed, gridCell{})
			}
		}
	}
	return placed
}

func (r *renderer) cellText(g *grid, cell *ast.Cell) []ast.Inline {
	r.keepIdentifier(g, cell.Attr)
	text, ok := soleText(cell.Blocks)
	if !ok {
		r.warn(codeTableCell, "a table cell can only be one line; its blocks are joined")
		text = flatten(nil, cell.Blocks)
	}
	text = trim(text, func(inline ast.Inline) bool { return isBreakOrGap(inline) && !isGap(inline) })
	if len(g.anchors) > 0 {
		text, g.anchors = append(g.anchors, text...), nil
	}
	return text
}

// keepIdentifier keeps what links need of the attributes of a part of a table.
func (r *renderer) keepIdentifier(g *grid, attr ast.Attr) {
	if len(attr.Classes)+len(attr.KeyValues) > 0 {
		r.warn(codeTableStructure, "the rows and cells of a table cannot have attributes; only identifiers are kept")
	}
	g.anchors = appendAnchor(g.anchors, attr.ID)
}

func (r *renderer) warnOfGroups(table *ast.Table) {
	if len(table.Foot.Rows) > 0 {
		r.warn(codeTableStructure, "a table cannot have a foot; its rows are written as ordinary ones")
	}
	for i, body := range table.Bodies {
		if body.RowHeadColumns > 0 {
			r.warn(codeTableStructure, "a table cannot have row headers; they are written as ordinary cells")
		}
		if i > 0 && len(body.Head) == 0 && len(body.Rows) > 0 {
			r.warn(codeTableStructure, "only a header row can start a new body of a table; the bodies are joined")
		}
	}
}

// alignments returns those of a header row and the rows under it, which Djot
// aligns alike. The last cell of each column decides.
func (r *renderer) alignments(table *ast.Table, rows []gridRow, columns int) []ast.Alignment {
	alignments := make([]ast.Alignment, columns)
	for column := range alignments {
		var usual ast.Alignment
		if column < len(table.ColSpecs) {
			usual = table.ColSpecs[column].Align
		}
		alignments[column] = usual
		seen := false
		for _, row := range rows {
			if column >= len(row.cells) || !row.cells[column].filled {
				continue
			}
			align := cmp.Or(row.cells[column].align, usual)
			if seen && align != alignments[column] {
				r.warn(codeTableStructure, "the cells under a table's header cannot differ in alignment; the last one decides")
			}
			alignments[column], seen = align, true
		}
	}
	return alignments
}

package html

import (
	"math"
	"slices"
	"strconv"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/tablegrid"
)

// The largest spans that HTML allows.
const (
	maxColSpan = 1000
	maxRowSpan = 65534
)

// alignStyles holds the style attribute for each alignment.
var alignStyles = [...]string{
	ast.AlignLeft:   "text-align: left;",
	ast.AlignRight:  "text-align: right;",
	ast.AlignCenter: "text-align: center;",
}

// grid finds the column of each cell. A cell that spans rows is recorded at its
// first column alone, so the size of a span costs nothing.
type grid struct {
	columns []ast.ColSpec
	tall    []tallCell // nil until a cell spans rows
	row     int        // counted through the whole table
}

// tallCell covers the places before endRow and endColumn.
type tallCell struct{ endRow, endColumn int }

func (r *Renderer) table(table *ast.Table, a *attrs) {
	columns := tablegrid.Columns(table)
	total := r.totalWidth(columns)
	style := ""
	if total > 0 && total < 0.995 && !slices.ContainsFunc(columns, lacksWidth) {
		style = widthStyle(total)
	}
	r.beginTag("table")
	r.mayScroll(len(columns) > 1, a)
	r.finishTag("", style, a)
	r.Raw("\n")
	r.tableContent(table, columns)
	r.Raw("</table>\n")
}

func (r *Renderer) tableContent(table *ast.Table, columns []ast.ColSpec) {
	r.caption("caption", &table.Caption)
	if r.totalWidth(columns) > 0 {
		r.columnWidths(columns)
	}

	g := grid{columns: columns}
	grouped := r.config.FlatHeadings || needsRowGroups(table)
	group := func(name string, attr *ast.Attr, head, rows []ast.Row, rowHeads int) {
		tagged := grouped && (len(head)+len(rows) > 0 || attr.HasAttributes())
		if tagged {
			r.tagLine(name, &attrs{Attr: *attr})
		}
		r.rows(&g, head, math.MaxInt)
		r.rows(&g, rows, rowHeads)
		if tagged {
			r.endTagLine(name)
		}
	}
	group("thead", &table.Head.Attr, table.Head.Rows, nil, 0)
	for i := range table.Bodies {
		body := &table.Bodies[i]
		group("tbody", &body.Attr, body.Head, body.Rows, body.RowHeadColumns)
	}
	group("tfoot", &table.Foot.Attr, nil, table.Foot.Rows, 0)
}

// needsRowGroups reports whether the table has more than Djot's tables do,
// which are written as bare rows.
func needsRowGroups(table *ast.Table) bool {
	return len(table.Foot.Rows) > 0 || table.Foot.HasAttributes() || table.Head.HasAttributes() ||
		hasSpans(table.Head.Rows) ||
		slices.ContainsFunc(table.Bodies, func(body ast.TableBody) bool {
			return body.HasAttributes() || body.RowHeadColumns > 0 || hasSpans(body.Head) || hasSpans(body.Rows)
		})
}

func hasSpans(rows []ast.Row) bool {
	for i := range rows {
		for j := range rows[i].Cells {
			if cell := &rows[i].Cells[j]; cell.RowSpan > 1 || cell.ColSpan > 1 {
				return true
			}
		}
	}
	return false
}

func lacksWidth(column ast.ColSpec) bool { return !(column.Width > 0) || math.IsInf(column.Width, 1) }

// totalWidth also checks the columns' alignments.
func (r *Renderer) totalWidth(columns []ast.ColSpec) (total float64) {
	for _, column := range columns {
		r.alignStyle(column.Align)
		if !lacksWidth(column) {
			total += column.Width
		}
	}
	return total
}

func widthStyle(fraction float64) string {
	percent := math.Round(min(fraction, 1)*10_000) / 100
	return "width: " + strconv.FormatFloat(percent, 'f', -1, 64) + "%;"
}

func (r *Renderer) columnWidths(columns []ast.ColSpec) {
	r.Raw("<colgroup>\n")
	for _, column := range columns {
		r.beginTag("col")
		if !lacksWidth(column) {
			r.attribute("style", widthStyle(column.Width))
		}
		r.Raw(">\n")
	}
	r.Raw("</colgroup>\n")
}

func (r *Renderer) alignStyle(align ast.Alignment) string {
	if int(align) >= len(alignStyles) {
		r.failEnum("alignment", align)
		return ""
	}
	return alignStyles[align]
}

// rows writes a run of rows, beyond which no cell may span. Cells in the first
// headColumns columns are headers; math.MaxInt makes header rows.
func (r *Renderer) rows(g *grid, rows []ast.Row, headColumns int) {
	for i := range rows {
		r.tagLine("tr", &attrs{Attr: rows[i].Attr})
		column := 0
		// The limit keeps a short row under many tall cells cheap.
		skips := maxColSpan + len(rows[i].Cells)
		for j := range rows[i].Cells {
			for ; skips > 0 && column < len(g.tall) && g.tall[column].endRow > g.row; skips-- {
				column = g.tall[column].endColumn
			}
			cell := &rows[i].Cells[j]
			place := g.place(cell, column, len(rows)-i)
			place.isHeader = column < headColumns
			place.headsRow = place.isHeader && headColumns != math.MaxInt
			r.cell(cell, place)
			column += place.colSpan
		}
		r.Raw("</tr>\n")
		r.flushIfFull()
		g.row++
	}
}

// placement is what a cell's position in the table makes of it.
type placement struct {
	rowSpan, colSpan   int
	align              ast.Alignment
	isHeader, headsRow bool
}

// place cuts a cell's spans down to the table, and records them.
func (g *grid) place(cell *ast.Cell, column, rowsLeft int) placement {
	p := placement{
		rowSpan: max(1, min(cell.RowSpan, rowsLeft, maxRowSpan)),
		colSpan: max(1, min(cell.ColSpan, maxColSpan)),
		align:   cell.Align,
	}
	if column >= len(g.columns) {
		return p
	}
	p.colSpan = min(p.colSpan, len(g.columns)-column)
	if p.align == ast.AlignDefault {
		p.align = g.columns[column].Align
	}
	if p.rowSpan > 1 {
		if g.tall == nil {
			g.tall = make([]tallCell, len(g.columns))
		}
		g.tall[column] = tallCell{g.row + p.rowSpan, column + p.colSpan}
	}
	return p
}

func (r *Renderer) cell(cell *ast.Cell, p placement) {
	a := attrs{Attr: cell.Attr}
	name := "td"
	if p.isHeader {
		name = "th"
	}
	r.beginTag(name)
	if p.headsRow {
		r.defaultAttribute("scope", "row", &a)
	}
	if p.rowSpan > 1 {
		r.numberAttribute("rowspan", p.rowSpan)
	}
	if p.colSpan > 1 {
		r.numberAttribute("colspan", p.colSpan)
	}
	r.finishTag("", r.alignStyle(p.align), &a)
	r.compactBlocks(cell.Blocks)
	r.endTagLine(name)
}

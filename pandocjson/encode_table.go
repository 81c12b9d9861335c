package pandocjson

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/tablegrid"
)

func (e *encoder) table(table *ast.Table) {
	e.raw(`{"t":"Table","c":[`)
	e.attr(&table.Attr)
	e.raw(",")
	e.caption(&table.Caption)
	e.raw(",")
	columns := table.ColSpecs
	if len(columns) == 0 {
		columns = tablegrid.Columns(table)
	}
	writeList(e, columns, (*encoder).colSpec)
	e.raw(",")
	e.headOrFoot(&table.Head.Attr, table.Head.Rows)
	e.raw(",")
	writeList(e, table.Bodies, (*encoder).tableBody)
	e.raw(",")
	e.headOrFoot(&table.Foot.Attr, table.Foot.Rows)
	e.raw("]}")
}

func (e *encoder) colSpec(spec *ast.ColSpec) {
	e.raw("[")
	writeEnum(e, spec.Align, ast.AlignCenter)
	switch width := spec.Width; {
	case math.IsNaN(width) || math.IsInf(width, 0):
		e.raw(",")
		e.fail(fmt.Errorf("want a finite column width, found %v", width))
	case width != 0:
		e.raw(`,{"t":"ColWidth","c":`)
		e.float(width)
	case math.Signbit(width): // see explicitZeroWidth
		e.raw(`,{"t":"ColWidth","c":0.0`)
	default:
		e.raw(`,{"t":"ColWidthDefault"`)
	}
	e.raw("}]")
}

// float spells a number as pandoc does: 0.25, 1.0, 5.0e-2, 1.5e7.
func (e *encoder) float(number float64) {
	format := byte('e')
	if size := math.Abs(number); size >= 0.1 && size < 1e7 {
		format = 'f'
	}
	digits, exponent, hasExponent := strings.Cut(strconv.FormatFloat(number, format, -1, 64), "e")
	e.raw(digits)
	if !strings.Contains(digits, ".") {
		e.raw(".0")
	}
	if hasExponent {
		power, _ := strconv.Atoi(exponent)
		e.raw("e")
		e.int(power)
	}
}

func (e *encoder) headOrFoot(attr *ast.Attr, rows []ast.Row) {
	e.raw("[")
	e.attr(attr)
	e.raw(",")
	writeList(e, rows, (*encoder).row)
	e.raw("]")
}

func (e *encoder) tableBody(body *ast.TableBody) {
	e.raw("[")
	e.attr(&body.Attr)
	e.raw(",")
	e.int(body.RowHeadColumns)
	e.raw(",")
	writeList(e, body.Head, (*encoder).row)
	e.raw(",")
	writeList(e, body.Rows, (*encoder).row)
	e.raw("]")
}

func (e *encoder) row(row *ast.Row) {
	e.raw("[")
	e.attr(&row.Attr)
	e.raw(",")
	writeList(e, row.Cells, (*encoder).cell)
	e.raw("]")
}

func (e *encoder) cell(cell *ast.Cell) {
	e.raw("[")
	e.attr(&cell.Attr)
	e.raw(",")
	writeEnum(e, cell.Align, ast.AlignCenter)
	e.raw(",")
	e.int(cmp.Or(cell.RowSpan, 1))
	e.raw(",")
	e.int(cmp.Or(cell.ColSpan, 1))
	e.raw(",")
	e.blocks(cell.Blocks)
	e.raw("]")
}

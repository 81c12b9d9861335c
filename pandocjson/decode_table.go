package pandocjson

import (
	"math"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

func (d *decoder) table() *ast.Table {
	return &ast.Table{
		Attr:     d.attr(),
		Caption:  d.caption(),
		ColSpecs: readList(d, "a list of columns", &d.colSpecLists, (*decoder).colSpec),
		Head:     d.headOrFoot("a table head"),
		Bodies:   readList(d, "a list of table bodies", &d.bodyLists, (*decoder).tableBody),
		Foot:     ast.TableFoot(d.headOrFoot("a table foot")),
	}
}

func (d *decoder) colSpec() ast.ColSpec {
	d.begin("an alignment and a width")
	defer d.end()
	return ast.ColSpec{Align: d.alignment(), Width: d.colWidth()}
}

func (d *decoder) alignment() ast.Alignment { return readEnum(d, "an alignment", ast.AlignCenter) }

func (d *decoder) colWidth() (width float64) {
	const want = "a column width"
	e := d.beginElement(want)
	switch string(d.tag) {
	case "ColWidthDefault":
	case "ColWidth":
		if width = d.content(&e).float(); width == 0 {
			width = explicitZeroWidth()
		}
	default:
		d.failTag(&e, want)
	}
	d.endElement(&e)
	return width
}

// explicitZeroWidth is negative zero. It equals the zero that means the default
// width, yet lets the encoder write back the "ColWidth 0" that was read.
func explicitZeroWidth() float64 { return math.Copysign(0, -1) }

func (d *decoder) headOrFoot(want string) ast.TableHead {
	d.begin(want)
	defer d.end()
	return ast.TableHead{Attr: d.attr(), Rows: d.rows()}
}

func (d *decoder) tableBody() ast.TableBody {
	d.begin("a table body")
	defer d.end()
	return ast.TableBody{Attr: d.attr(), RowHeadColumns: d.int(), Head: d.rows(), Rows: d.rows()}
}

func (d *decoder) rows() []ast.Row {
	return readList(d, "a list of rows", &d.rowLists, (*decoder).row)
}

func (d *decoder) row() ast.Row {
	d.begin("a row")
	defer d.end()
	return ast.Row{Attr: d.attr(), Cells: readList(d, "a list of cells", &d.cellLists, (*decoder).cell)}
}

func (d *decoder) cell() ast.Cell {
	d.begin("a cell")
	defer d.end()
	return ast.Cell{Attr: d.attr(), Align: d.alignment(), RowSpan: d.int(), ColSpan: d.int(), Blocks: d.blocks()}
}

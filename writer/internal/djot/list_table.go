package djot

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/skim"
	"github.com/djot2pandoc/djot2pandoc/internal/tablegrid"
)

const (
	listTableClass = "list-table"
	listBodyClass  = "list-table-body"
	// widestSpan is the most columns that the reader lets a cell span.
	widestSpan = 1000
)

// listTable lowers a table to a div with a list of rows, each a list of cells.
type listTable struct {
	columns []ast.ColSpec
	// anchors keeps the identifiers of parts that are not written, for the first cell.
	anchors []ast.Inline
	losses  []loss
}

// placedRow is a row whose spans stay within the table and clear of each other.
type placedRow struct {
	ast.Row
	taken int // how many of its places a cell covers
}

func lowerListTable(table *ast.Table) block {
	t := &listTable{columns: tablegrid.Columns(table)}
	t.dropAttributes(table.Head.Attr)
	t.dropAttributes(table.Foot.Attr)
	head, foot := t.place(table.Head.Rows), t.place(table.Foot.Rows)
	var bodies []*ast.TableBody
	var bodyRows [][]placedRow
	for i := range table.Bodies {
		if body := &table.Bodies[i]; len(body.Head)+len(body.Rows) == 0 {
			t.dropAttributes(body.Attr)
		} else {
			bodies, bodyRows = append(bodies, body), append(bodyRows, append(t.place(body.Head), t.place(body.Rows)...))
		}
	}
	t.columns = append(slices.Clip(t.columns), make([]ast.ColSpec, max(0, 1-len(t.columns)))...)

	attr, caption := moveShortCaption(table.Attr, table.Caption)
	attr = t.freeKeys(attr, codeTableStructure, "header-rows", "footer-rows", "header-cols", "aligns")
	setCount(&attr, "header-rows", len(head), 1)
	setCount(&attr, "footer-rows", len(foot), 0)
	items := t.rows(head)
	for i, body := range bodies {
		if len(bodies) == 1 && len(body.Head) == 0 && !body.HasAttributes() {
			setCount(&attr, "header-cols", t.headColumns(body), 0)
			items = append(items, t.rows(bodyRows[i])...)
		} else {
			items = append(items, []block{t.body(body, bodyRows[i])})
		}
	}
	items = append(items, t.rows(foot)...)
	t.setColumns(&attr)

	text, captionLosses := captionText(table.Caption, caption)
	b := namedDiv(listTableClass, attr, append(lower([]ast.Block{&ast.Para{Inlines: text}}), listOf("* ", items)))
	b.node, b.losses = table, append(t.losses, captionLosses...)
	return b
}

func (t *listTable) body(body *ast.TableBody, rows []placedRow) block {
	attr := t.freeKeys(body.Attr, codeTableStructure, "header-rows", "header-cols")
	setCount(&attr, "header-rows", len(body.Head), 0)
	setCount(&attr, "header-cols", t.headColumns(body), 0)
	return namedDiv(listBodyClass, attr, []block{listOf("* ", t.rows(rows))})
}

func (t *listTable) headColumns(body *ast.TableBody) int {
	return min(max(body.RowHeadColumns, 0), len(t.columns), widestSpan)
}

func (t *listTable) setColumns(attr *ast.Attr) {
	if widths := spellWidths(t.columns, len(t.columns)); widths != "" {
		attr.Set(widthsKey, strings.ReplaceAll(widths, " ", ","))
		t.losses = append(t.losses, widthLoss(t.columns)...)
	}
	letters := make([]string, len(t.columns))
	for i, column := range t.columns {
		letters[i] = alignLetter(column.Align)
	}
	if aligns := strings.Join(letters, ","); strings.Trim(aligns, "d,") != "" {
		attr.Set("aligns", aligns)
	}
}

func alignLetter(align ast.Alignment) string {
	return [...]string{ast.AlignDefault: "d", ast.AlignLeft: "l", ast.AlignRight: "r", ast.AlignCenter: "c"}[align]
}

// place cuts short the spans in a run of rows, as pandoc does.
func (t *listTable) place(rows []ast.Row) []placedRow {
	placed := make([]placedRow, len(rows))
	var freeFrom []int // for each column, the first row that no cell covers
	for r, row := range rows {
		row.Cells = slices.Clone(row.Cells)
		isFree := func(column int) bool { return column >= len(freeFrom) || freeFrom[column] <= r }
		column := 0
		for i := range row.Cells {
			for !isFree(column) {
				column++
			}
			cell, first := &row.Cells[i], column
			cell.RowSpan = min(max(cell.RowSpan, 1), len(rows)-r)
			for column++; column-first < cell.ColSpan && column < len(t.columns) && isFree(column); column++ {
				if column-first == widestSpan {
					t.losses = append(t.losses, loss{codeTableSpan, "a table cell cannot span more than 1,000 columns; it is cut short"})
					break
				}
			}
			cell.ColSpan = column - first
			freeFrom = append(freeFrom, make([]int, max(0, column-len(freeFrom)))...)
			for c := first; c < column; c++ {
				freeFrom[c] = r + cell.RowSpan
			}
		}
		placed[r].Row = row
		for column := range freeFrom {
			if !isFree(column) {
				placed[r].taken++
			}
		}
	}
	t.columns = append(slices.Clip(t.columns), make([]ast.ColSpec, max(0, len(freeFrom)-len(t.columns)))...)
	return placed
}

// rows returns an item for each row, with the empty cells that fill it up.
func (t *listTable) rows(rows []placedRow) [][]block {
	items := make([][]block, len(rows))
	for i, row := range rows {
		cells := make([][]block, len(row.Cells)+len(t.columns)-row.taken)
		for j := range cells {
			if j < len(row.Cells) {
				cells[j] = t.cell(&row.Cells[j])
			} else {
				cells[j] = t.cell(&ast.Cell{})
			}
		}
		switch {
		case len(cells) > 0:
			if items[i] = []block{listOf("- ", cells)}; row.HasAttributes() {
				items[i][0].attr = &row.Attr
			}
		case row.HasAttributes():
			items[i] = withLeadingText(nil, &ast.Span{Attr: row.Attr})
		}
	}
	return items
}

func (t *listTable) cell(cell *ast.Cell) []block {
	blocks := lower(cell.Blocks)
	for i := range blocks {
		if blocks[i].kind == paragraph && blocks[i].isText() {
			blocks[i].kind = plain // the reader goes by their number, so the list can be tight
		}
	}
	if len(t.anchors) > 0 {
		blocks, t.anchors = withLeadingText(blocks, t.anchors...), nil
	}
	attr := t.freeKeys(cell.Attr, codeTableCell, "colspan", "rowspan", "align")
	setCount(&attr, "colspan", cmp.Or(cell.ColSpan, 1), 1)
	setCount(&attr, "rowspan", cmp.Or(cell.RowSpan, 1), 1)
	if cell.Align != ast.AlignDefault {
		attr.Set("align", alignLetter(cell.Align))
	}
	if attr.HasAttributes() || len(blocks) > 0 && blocks[0].isText() && startsWithEmptySpan(textOf(blocks[0].node)) {
		return withLeadingText(blocks, &ast.Span{Attr: attr})
	}
	return blocks
}

// withLeadingText puts text at the start of the first paragraph, or before blocks.
func withLeadingText(blocks []block, text ...ast.Inline) []block {
	if len(blocks) > 0 && blocks[0].isText() && !startsWithGap(textOf(blocks[0].node)) {
		first := &blocks[0]
		if _, ok := first.node.(*ast.LineBlock); ok {
			first.losses = []loss{{codeLineBlock, lostLineBlock}}
		}
		first.node = &ast.Plain{Inlines: slices.Concat(text, []ast.Inline{&ast.Space{}}, textOf(first.node))}
		return blocks
	}
	return append([]block{{kind: plain, node: &ast.Plain{Inlines: text}}}, blocks...)
}

func startsWithGap(text []ast.Inline) bool {
	first := trim(text, isEmptyWord)[0]
	word, isWord := first.(*ast.Str)
	return skim.IsGap(first) || isWord && oneOf(word.Text[0], " \t\r\n")
}

// startsWithEmptySpan reports whether the reader might take the start of text
// for the attributes of a cell.
func startsWithEmptySpan(text []ast.Inline) bool {
	switch first := trim(text, isEmptyWord)[0].(type) {
	case *ast.Span:
		return isEmpty(first.Inlines)
	case *ast.SmallCaps:
		return isEmpty(first.Inlines)
	case *ast.Underline:
		return isEmpty(first.Inlines)
	case *ast.Cite:
		return len(first.Citations) == 0 && isEmpty(first.Inlines)
	default:
		return false
	}
}

func (t *listTable) dropAttributes(attr ast.Attr) {
	if len(attr.Classes)+len(attr.KeyValues) > 0 {
		t.losses = append(t.losses, loss{codeTableStructure, lostGroupAttributes})
	}
	t.anchors = appendAnchor(t.anchors, attr.ID)
}

// freeKeys renames the keys that have a meaning of their own in a list table.
func (t *listTable) freeKeys(attr ast.Attr, code string, keys ...string) ast.Attr {
	attr.KeyValues = slices.Clone(attr.KeyValues)
	for i, pair := range attr.KeyValues {
		if slices.Contains(keys, pair.Key) {
			attr.KeyValues[i].Key = "data-" + pair.Key
			t.losses = append(t.losses, loss{code, "the attribute " + pair.Key + " would shape a list table; it is written as data-" + pair.Key})
		}
	}
	return attr
}

func setCount(attr *ast.Attr, key string, count, usual int) {
	if count != usual {
		attr.Set(key, strconv.Itoa(count))
	}
}

func listOf(bullet string, items [][]block) block {
	b := holding(list, items...)
	b.node, b.marker = &ast.BulletList{}, bullet
	return b
}

func namedDiv(class string, attr ast.Attr, content []block) block {
	b := holding(div, content)
	b.node, b.marker, b.attr, b.colons = &ast.Div{}, class, &attr, max(shortestFence, b.colons+1)
	return b
}

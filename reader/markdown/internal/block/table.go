package block

import (
	"strings"

	gold "github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown/internal/syntax"
)

// Table is a pipe table.
type Table struct {
	base
	Columns []ast.ColSpec
	// Rows start with the header, and may have any number of cells.
	Rows []Row
}

// Row is a line of a table.
type Row struct {
	Offset int
	Cells  []text.Index
}

// tableParser opens a table at the line of dashes, if the line before it is a
// whole paragraph with as many cells.
type tableParser struct {
	defaults
	*state
}

func (tableParser) Trigger() []byte             { return []byte{'|', '-', ':'} }
func (tableParser) CanAcceptIndentedLine() bool { return true }

func (p tableParser) Open(parent gold.Node, reader text.Reader, pc parser.Context) (gold.Node, parser.State) {
	paragraph := openParagraph(parent, pc)
	if paragraph == nil || len(paragraph.Source()) != 1 {
		return nil, parser.NoChildren
	}
	header, columns := p.row(paragraph.Source()[0].Start), p.columns(p.row(peekLine(reader).offset))
	if len(columns) == 0 || len(columns) != len(header.Cells) {
		return nil, parser.NoChildren
	}
	table := initialized(&Table{Columns: columns, Rows: []Row{header}})
	// goldmark sets the table's own flag from the line of dashes.
	replace(paragraph, initialized(&Gap{}))
	reader.AdvanceToEOL()
	return table, parser.NoChildren
}

func (p tableParser) Continue(node gold.Node, reader text.Reader, _ parser.Context) parser.State {
	row := p.row(peekLine(reader).offset)
	if row.Cells == nil {
		return parser.Close
	}
	table := node.(*Table)
	table.Rows = append(table.Rows, row)
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

// row splits the line from offset on. It has no cells unless it has a pipe.
func (p tableParser) row(offset int) Row {
	source, _, _ := strings.Cut(p.file.Text[offset:], "\n")
	source = strings.TrimRight(source, " \t")
	row := Row{Offset: offset}
	start := 0
	addCell := func(stop int) {
		start = syntax.Skip(source, start, " \t")
		row.Cells = append(row.Cells, text.NewIndex(offset+start, offset+stop))
	}
	for i := range len(source) {
		if source[i] == '|' && syntax.At(source, i-1) != '\\' {
			if i > 0 {
				addCell(i)
			}
			start = i + 1
		}
	}
	if start > 0 && start < len(source) {
		addCell(len(source))
	}
	return row
}

// columns reads a row such as |:--|--:|, and returns nil for any other.
func (p tableParser) columns(row Row) []ast.ColSpec {
	columns := make([]ast.ColSpec, len(row.Cells))
	for i, cell := range row.Cells {
		dashes, left := strings.CutPrefix(strings.TrimRight(p.file.Text[cell.Start:cell.Stop], " \t"), ":")
		dashes, right := strings.CutSuffix(dashes, ":")
		switch {
		case dashes == "" || strings.Trim(dashes, "-") != "":
			return nil
		case left && right:
			columns[i].Align = ast.AlignCenter
		case left:
			columns[i].Align = ast.AlignLeft
		case right:
			columns[i].Align = ast.AlignRight
		}
	}
	return columns
}

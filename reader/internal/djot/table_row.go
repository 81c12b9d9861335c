package djot

import (
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// rowText returns the rest of the line if it starts and ends with a pipe.
func (b *blockParser) rowText() (row string, ok bool) {
	row = strings.TrimRight(b.rest(), " \t")
	return row, len(row) >= 2 && row[0] == '|' && row[len(row)-1] == '|'
}

// parseSeparator reads a row such as |:--|--:|. Its first cell must start right
// after the pipe.
func parseSeparator(row string) (alignments []ast.Alignment, ok bool) {
	for i := 1; i < len(row); i = skipBlanks(row, i+1) {
		left := row[i] == ':'
		if left {
			i++
		}
		end := skipRun(row, i, '-')
		if end == i {
			return nil, false
		}
		right := at(row, end) == ':'
		if right {
			end++
		}
		if i = skipBlanks(row, end); at(row, i) != '|' {
			return nil, false
		}
		alignments = append(alignments, alignmentFor(left, right))
	}
	return alignments, true
}

func alignmentFor(left, right bool) ast.Alignment {
	switch {
	case left && right:
		return ast.AlignCenter
	case left:
		return ast.AlignLeft
	case right:
		return ast.AlignRight
	}
	return ast.AlignDefault
}

// splitCells appends the cells of a row to cells. A pipe that is escaped, or in
// verbatim text or attributes, is text; if that holds for the last one, the
// line is no row.
func (b *blockParser) splitCells(cells []extent, row string) (_ []extent, ok bool) {
	start, noAttributesBefore := 1, 0
	for i := 1; i < len(row); i++ {
		switch row[i] {
		case '\\':
			i++
		case '`':
			_, end := verbatimAt(row, i)
			i = end - 1
		case '{':
			if i >= noAttributesBefore {
				end, state := b.scanner.attributes.read(row, i)
				if noAttributesBefore = end; state == attributeDone {
					i = end - 1
				}
			}
		case '|':
			cell := extent{start, i}.trimmed(row)
			if row[cell.end] == ' ' && isEscaped(row, cell.end) {
				cell.end++ // a non-breaking space
			}
			cells, start = append(cells, cell), i+1
		}
	}
	return cells, start == len(row)
}

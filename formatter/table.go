package formatter

import (
	"strings"

	"github.com/djot2pandoc/djot2pandoc/internal/columns"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

// widestColumn is the most that a column is padded to. A wider cell juts out,
// rather than making every row as long.
const widestColumn = 120

func (f *printer) table(table *record.Item) {
	var widths []int
	for _, row := range table.Children {
		for i, cell := range row.Children {
			if i == len(widths) {
				widths = append(widths, 1)
			}
			if width := widthOf(cell.Of(f.text)); row.Kind == record.Row && width <= widestColumn {
				widths[i] = max(widths[i], width)
			}
		}
	}
	var separator *record.Item // which aligns the row above it and those below
	for i, row := range table.Children {
		if row.Kind == record.Separator {
			separator = row
			f.out.line(f.separator(row, widths), row.Start)
			continue
		}
		if i+1 < len(table.Children) && table.Children[i+1].Kind == record.Separator {
			separator = table.Children[i+1]
		}
		f.out.line(f.row(row, separator, widths), row.Start)
	}
}

func (f *printer) separator(row *record.Item, widths []int) string {
	var line strings.Builder
	for i, cell := range row.Children {
		rule := cell.Of(f.text)
		line.WriteString("|" + rule[:1] + strings.Repeat("-", widths[i]) + rule[len(rule)-1:])
	}
	return line.String() + "|"
}

func (f *printer) row(row, separator *record.Item, widths []int) string {
	var line strings.Builder
	for i, cell := range row.Children {
		text := cell.Of(f.text)
		padding, before := max(widths[i]-widthOf(text), 0), 0
		if separator != nil && i < len(separator.Children) {
			switch rule := separator.Children[i].Of(f.text); {
			case !strings.HasSuffix(rule, ":"):
			case strings.HasPrefix(rule, ":"):
				before = padding / 2
			default:
				before = padding
			}
		}
		gap := " "
		if endsInBackslash(text) { // with a space, it would be a non-breaking one
			gap = "\t"
		}
		line.WriteString("| " + spaces(before) + text + gap + spaces(padding-before))
	}
	return line.String() + "|"
}

func widthOf(text string) int { return columns.Width([]byte(text)) }

// endsInBackslash reports whether text ends in one that is not escaped.
func endsInBackslash(text string) bool { return (len(text)-len(strings.TrimRight(text, `\`)))%2 == 1 }

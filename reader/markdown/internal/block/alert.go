package block

import (
	"strings"

	gold "github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

// Alert is a block quote whose first line is a marker such as [!NOTE].
type Alert struct {
	base
	Title string
}

// alertParser continues an alert as the block quote parser within it does.
type alertParser struct{ parser.BlockParser }

func (alertParser) Open(_ gold.Node, reader text.Reader, _ parser.Context) (gold.Node, parser.State) {
	marker, ok := strings.CutPrefix(strings.TrimPrefix(peekLine(reader).text[1:], " "), "[!")
	if !ok {
		return nil, parser.NoChildren
	}
	name, rest, closed := strings.Cut(marker, "]")
	for _, title := range [...]string{"Note", "Tip", "Important", "Warning", "Caution"} {
		if closed && strings.EqualFold(name, title) && isBlank(rest) {
			reader.AdvanceToEOL()
			return initialized(&Alert{Title: title}), parser.HasChildren
		}
	}
	return nil, parser.NoChildren
}

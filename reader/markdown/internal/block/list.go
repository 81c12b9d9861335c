package block

import (
	"math"
	"strings"

	gold "github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

// goldmark's list parsers mishandle blank lines: one after an empty item ends
// the lists around it too, and one in code loses its spaces. These wrappers take
// care of blank lines, and leave the rest to goldmark.
type (
	listParser struct{ parser.BlockParser }
	itemParser struct{ parser.BlockParser }
)

// unreachable is the indentation that the content of a finished item needs.
const unreachable = math.MaxInt32

func (p listParser) Continue(list gold.Node, reader text.Reader, pc parser.Context) parser.State {
	item, l := list.LastChild().(*gold.ListItem), peekLine(reader)
	switch {
	case isBlank(l.text):
		if !item.HasChildren() {
			item.SetOffset(unreachable)
		}
	case l.indent < item.Offset():
		expandIndent(reader, l)
		return p.BlockParser.Continue(list, reader, pc)
	}
	return parser.Continue | parser.HasChildren
}

func (p itemParser) Continue(item gold.Node, reader text.Reader, pc parser.Context) parser.State {
	if state := continueIndented(reader, item.(*gold.ListItem).Offset()); state != parser.Close {
		return state
	}
	return p.BlockParser.Continue(item, reader, pc)
}

// expandIndent turns tabs before a possible marker into spaces, which is all
// that goldmark's parsers accept there. It reports whether there were any.
func expandIndent(reader text.Reader, l line) bool {
	rest, _ := reader.PeekLine()
	if l.indent >= codeIndent || !strings.Contains(string(rest[:l.skip]), "\t") {
		return false
	}
	reader.AdvanceAndSetPadding(l.skip, l.indent)
	return true
}

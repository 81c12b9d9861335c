package block

import (
	"bytes"

	gold "github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

// Checkbox is the first child of an item of a task list.
type Checkbox struct {
	base
	Checked bool
}

// checkboxParser reads a box right after a bullet. The rest of the line can only
// start a paragraph, which the paragraph parser within it takes care of.
type checkboxParser struct{ parser.BlockParser }

func (checkboxParser) Trigger() []byte { return []byte{'['} }

func (p checkboxParser) Open(parent gold.Node, reader text.Reader, pc parser.Context) (gold.Node, parser.State) {
	const boxLength = len("[x]")
	l := peekLine(reader)
	list, inList := parent.Parent().(*gold.List)
	if !inList || list.IsOrdered() || parent.HasChildren() || len(l.text) <= boxLength {
		return nil, parser.NoChildren
	}
	mark, rest := l.text[:boxLength], l.text[boxLength:]
	sinceBullet := reader.Source()[min(parent.Pos(), l.offset):l.offset]
	if mark != "[ ]" && mark != "[x]" && mark != "[X]" || !isBlank(rest[:1]) || bytes.ContainsRune(sinceBullet, '\n') {
		return nil, parser.NoChildren
	}
	reader.Advance(l.skip + boxLength)
	box := initialized(&Checkbox{Checked: mark != "[ ]"})
	if isBlank(rest) {
		return box, parser.NoChildren
	}
	parent.AppendChild(box)
	return p.BlockParser.Open(parent, reader, pc)
}

func (p checkboxParser) Continue(node gold.Node, reader text.Reader, pc parser.Context) parser.State {
	if !gold.IsParagraph(node) {
		return parser.Close
	}
	return p.BlockParser.Continue(node, reader, pc)
}

func (checkboxParser) Close(gold.Node, text.Reader, parser.Context) {}

package inline

import (
	"strings"

	gold "github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

// leaf is a goldmark block parser that takes its whole input as one paragraph,
// which is the way to run goldmark's inline phase alone.
type leaf struct {
	paragraph gold.Paragraph
	lines     []text.Segment
}

func (l *leaf) reset(content string) {
	l.lines = l.lines[:0]
	offset := 0
	for line := range strings.Lines(content) {
		l.lines = append(l.lines, text.NewSegment(offset, offset+len(line)))
		offset += len(line)
	}
	l.paragraph = gold.Paragraph{}
	l.paragraph.Init(&l.paragraph)
	l.paragraph.SetSource(l.lines)
}

func (l *leaf) Open(_ gold.Node, reader text.Reader, _ parser.Context) (gold.Node, parser.State) {
	end := len(reader.Source())
	reader.SetPosition(len(l.lines), text.NewSegment(end, end))
	return &l.paragraph, parser.NoChildren
}

func (*leaf) Trigger() []byte                                              { return nil }
func (*leaf) Continue(gold.Node, text.Reader, parser.Context) parser.State { return parser.Close }
func (*leaf) Close(gold.Node, text.Reader, parser.Context)                 {}
func (*leaf) CanInterruptParagraph() bool                                  { return false }
func (*leaf) CanAcceptIndentedLine() bool                                  { return true }

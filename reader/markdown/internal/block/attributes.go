package block

import (
	"strings"

	gold "github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"

	"github.com/djot2pandoc/djot2pandoc/reader/markdown/internal/syntax"
)

// AttributeLine is attributes that stand alone, for the block after them.
type AttributeLine struct {
	base
	Written syntax.Attributes
	end     int
}

type attributesParser struct {
	defaults
	*state
}

func (attributesParser) Trigger() []byte { return []byte{'{'} }

func (p attributesParser) Open(parent gold.Node, reader text.Reader, pc parser.Context) (gold.Node, parser.State) {
	if openParagraph(parent, pc) != nil {
		return nil, parser.NoChildren
	}
	written, end := p.attributeLines(peekLine(reader).offset)
	if written == nil || p.job.MayBeProse(0, written) && p.endsParagraph(end) {
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	return initialized(&AttributeLine{Written: written, end: end}), parser.NoChildren
}

func (attributesParser) Continue(node gold.Node, reader text.Reader, _ parser.Context) parser.State {
	if peekLine(reader).offset >= node.(*AttributeLine).end {
		return parser.Close
	}
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

// attributeLines reads attributes that start at offset and end a line, which
// may be a later one if no blank line comes between.
func (s *state) attributeLines(offset int) (written syntax.Attributes, end int) {
	rest := s.file.Text[offset:]
	written, length := syntax.ScanAttributes(rest)
	if !s.isBlankLine(offset + length) {
		return nil, 0
	}
	for part := range strings.Lines(rest[:length]) {
		if isBlank(part) {
			return nil, 0
		}
	}
	return written, offset + length
}

// endsParagraph reports whether a blank line, or none, follows the line of offset.
func (s *state) endsParagraph(offset int) bool {
	_, rest, _ := strings.Cut(s.file.Text[offset:], "\n")
	next, _, _ := strings.Cut(rest, "\n")
	return strings.Trim(next, " \t>") == ""
}

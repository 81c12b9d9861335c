package block

import (
	"strings"

	gold "github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"

	"github.com/djot2pandoc/djot2pandoc/reader/internal/markup"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown/internal/syntax"
)

// Div is a fenced div.
type Div struct {
	base
	Written syntax.Attributes

	colons, indent int
	openingEnd     int // the offset after the opening fence, which may wrap
	closed         bool
}

type divParser struct {
	defaults
	*state
}

const minColons = 3

func (divParser) Trigger() []byte { return []byte{':'} }

func (p divParser) Open(_ gold.Node, reader text.Reader, _ parser.Context) (gold.Node, parser.State) {
	l := peekLine(reader)
	div := &Div{colons: syntax.Run(l.text), indent: l.indent}
	if div.colons < minColons {
		return nil, parser.NoChildren
	}
	start := syntax.Skip(l.text, div.colons, " \t")
	if div.Written, div.openingEnd = p.attributeLines(l.offset + start); div.Written == nil {
		word := strings.TrimRight(l.text[start:], syntax.Whitespace)
		if _, attributes := syntax.ScanAttributes(word); word == "" || attributes > 0 || strings.ContainsAny(word, " \t") {
			p.warnInvalidFence(l.offset, word)
			return nil, parser.NoChildren
		}
		div.Written = syntax.Attributes{{Key: "class", Value: word}}
	}
	reader.AdvanceToEOL()
	return initialized(div), parser.HasChildren
}

func (p divParser) warnInvalidFence(offset int, afterColons string) {
	message := "this fence closes no div, so it is read as text"
	if afterColons != "" {
		message = "this line is read as text; to open a div, follow the colons with one word or {#id .class}, and nothing else"
	}
	p.job.Warn(p.place(offset), markup.CodeInvalidFence, "", message)
}

func (p divParser) Continue(node gold.Node, reader text.Reader, pc parser.Context) parser.State {
	div, l := node.(*Div), peekLine(reader)
	colons := syntax.Skip(l.text, 0, ":")
	switch {
	case l.offset < div.openingEnd:
		reader.AdvanceToEOL()
	case l.indent < codeIndent && colons >= div.colons && isBlank(l.text[colons:]) && p.closedBy(l.offset, colons, pc) == div:
		div.closed = true
		reader.AdvanceToEOL()
		return parser.Close
	case div.indent > 0:
		skipIndent(reader, min(l.indent, div.indent))
	}
	return parser.Continue | parser.HasChildren
}

// fence remembers which div the closing fence at an offset is for, since each
// open div asks.
type fence struct {
	offset int
	div    *Div
}

// closedBy returns the innermost div that a fence is long enough for.
func (p divParser) closedBy(offset, colons int, pc parser.Context) *Div {
	if p.fence.offset != offset {
		p.fence.offset = offset
		for _, open := range pc.OpenedBlocks() {
			if div, ok := open.Node.(*Div); ok && div.colons <= colons {
				p.fence.div = div
			}
		}
	}
	return p.fence.div
}

func (p divParser) Close(node gold.Node, _ text.Reader, _ parser.Context) {
	if div := node.(*Div); !div.closed {
		p.job.Warn(p.place(div.Pos()), markup.CodeUnclosedDiv, "", "this div has no closing fence of its own")
	}
}

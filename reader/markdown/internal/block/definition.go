package block

import (
	gold "github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

// Term is a term of a definition list. One or more Definitions follow it.
type Term struct{ base }

// Definition is a definition of the Term before it.
type Definition struct {
	base
	indent int
}

type definitionParser struct{ defaults }

func (definitionParser) Trigger() []byte { return []byte{':', '~'} }

func (definitionParser) Open(parent gold.Node, reader text.Reader, _ parser.Context) (gold.Node, parser.State) {
	l := peekLine(reader)
	if !isBlank(l.text[1:2]) {
		return nil, parser.NoChildren
	}
	switch previous := parent.LastChild().(type) {
	case *Definition:
	case *gold.Paragraph:
		term := initialized(&Term{})
		term.SetSource(previous.Source())
		term.SetPos(previous.Source()[0].Start)
		replace(previous, term)
	default:
		return nil, parser.NoChildren
	}
	// The spaces after the marker count as they do after a bullet.
	reader.Advance(l.skip + 1)
	content := peekLine(reader)
	spaces := content.indent
	if spaces > codeIndent || isBlank(content.text) {
		spaces = 1
	}
	skipIndent(reader, min(spaces, content.indent))
	return initialized(&Definition{indent: l.indent + 1 + spaces}), parser.HasChildren
}

func (definitionParser) Continue(node gold.Node, reader text.Reader, _ parser.Context) parser.State {
	return continueIndented(reader, node.(*Definition).indent)
}

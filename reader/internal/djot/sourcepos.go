package djot

import (
	"strconv"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/reader/internal/markup"
)

const positionKey = "data-pos"

// position returns "line:column-line:column" for the text from start up to end.
// As with pandoc's Djot reader the range includes its last character, and a
// line ending is column 0 of the next line. With several files, "name@" leads.
func (p *parser) position(start, end markup.Place) string {
	var text []byte
	if p.job.HasSeveralFiles() {
		text = append(append(text, strings.ToValidUTF8(start.File.Name, "\uFFFD")...), '@')
	}
	line, column := start.Position()
	text = append(appendPosition(text, line, column), '-')
	line, column = end.Position()
	return p.slabs.text.Copy(appendPosition(text, line, column-1))
}

func appendPosition(text []byte, line, column int) []byte {
	text = append(strconv.AppendInt(text, int64(line), 10), ':')
	return strconv.AppendInt(text, int64(column), 10)
}

// located returns node with its position, in a wrapper if it has no attributes.
func (b *builder) located(node ast.Inline, start, end int) ast.Inline {
	after := b.place(end - 1)
	after.Offset++
	position := b.position(b.place(start), after)
	if attributed, ok := node.(ast.Attributed); ok {
		attributed.Attributes().Set(positionKey, position)
		return node
	}
	return ast.NewInlineWrapper(ast.Attr{KeyValues: []ast.KeyValue{{Key: positionKey, Value: position}}}, node)
}

// locate records that a block runs from start to the last line with content.
func (b *blockParser) locate(attr *ast.Attr, start int) {
	if b.ext.sourcepos {
		attr.Set(positionKey, b.position(b.place(start), b.place(b.contentEnd)))
	}
}

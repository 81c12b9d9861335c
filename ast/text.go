package ast

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/internal/nilcheck"
)

const gaps = " \t\r\n"

// Words returns text as inlines: a Str for each word, and for each run of
// spaces and tabs a Space, or a SoftBreak if the run holds a line ending. The
// text is not read as markup.
func Words(text string) []Inline {
	var inlines []Inline
	for text != "" {
		rest := strings.TrimLeft(text, gaps)
		switch gap := text[:len(text)-len(rest)]; {
		case strings.ContainsAny(gap, "\r\n"):
			inlines = append(inlines, &SoftBreak{})
		case gap != "":
			inlines = append(inlines, &Space{})
		}
		end := strings.IndexAny(rest, gaps)
		if end < 0 {
			end = len(rest)
		}
		if end > 0 {
			inlines = append(inlines, &Str{rest[:end]})
		}
		text = rest[end:]
	}
	return inlines
}

// PlainText returns the text of nodes without formatting. Breaks within a
// paragraph become spaces, quoted text gets curly quotes, and blocks and
// metadata items are separated by newlines. Footnotes, raw content, citation
// affixes, short captions and a Document's metadata are left out.
func PlainText[N Node](nodes ...N) string {
	var t textCollector
	for _, node := range nodes {
		t.node(node)
	}
	return t.text.String()
}

type textCollector struct {
	text    strings.Builder
	newLine bool // the next text starts a line
}

func (t *textCollector) write(text string) {
	if text == "" {
		return
	}
	if t.newLine && t.text.Len() > 0 {
		t.text.WriteByte('\n')
	}
	t.text.WriteString(text)
	t.newLine = false
}

func (t *textCollector) inlines(list *[]Inline) {
	for _, inline := range *list {
		t.node(inline)
	}
}

func (t *textCollector) line(list *[]Inline) {
	t.newLine = true
	t.inlines(list)
	t.newLine = true
}

func (t *textCollector) blocks(list *[]Block) {
	for _, block := range *list {
		t.node(block)
	}
}

func (t *textCollector) node(node Node) {
	if nilcheck.IsNil(node) {
		return
	}
	switch node := node.(type) {
	case *Str:
		t.write(node.Text)
	case *Space, *SoftBreak, *LineBreak:
		t.write(" ")
	case *Code:
		t.write(node.Text)
	case *Math:
		t.write(node.Text)
	case *Quoted:
		opening, closing := node.Type.Marks()
		t.write(opening)
		t.inlines(&node.Inlines)
		t.write(closing)
	case *Cite:
		t.inlines(&node.Inlines)
	case *Note:
	case Inline:
		VisitChildren(node, t.inlines, t.blocks)
	case *CodeBlock:
		t.newLine = true
		t.write(node.Text)
		t.newLine = true
	case *Table, *Figure:
		VisitChildren(node, func(*[]Inline) {}, t.blocks)
	case Block:
		VisitChildren(node, t.line, t.blocks)
	case *Document:
		t.blocks(&node.Blocks)
	case MetaValue:
		t.meta(node)
	}
}

func (t *textCollector) meta(value MetaValue) {
	t.newLine = true
	switch value := value.(type) {
	case MetaString:
		t.write(string(value))
	case MetaBool:
		t.write(strconv.FormatBool(bool(value)))
	case MetaList:
		for _, item := range value {
			t.meta(item)
		}
	case MetaMap:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			t.meta(value[key])
		}
	default:
		VisitChildren(value, t.inlines, t.blocks)
	}
}

// Marks returns the curly quotation marks of English for q.
func (q QuoteType) Marks() (opening, closing string) {
	if q == SingleQuote {
		return "‘", "’"
	}
	return "“", "”"
}

package convert

import (
	"strings"

	gold "github.com/yuin/goldmark/v2/ast"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/reader/internal/markup"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown/internal/syntax"
)

// html converts a block of HTML, which takes in all lines up to a blank one.
func (c *Converter) html(n *gold.HTMLBlock) ast.Block {
	if c.job.WarnOfTextInHTML {
		source := syntax.Join(c.file, n.Value.Segments())
		if start := firstWordIn(source.Content); start >= 0 {
			c.job.Advise(source.Place(start).ToLineEnd(), markup.CodeRawHTML, "",
				"this text is within a block of HTML, which formats such as docx and PDF leave out",
				"put a blank line between the tags and the text, or let pandoc read the file, with filter-runner")
		}
	}
	return c.raw(n, "html", c.verbatim(n.Value))
}

// firstWordIn returns where the first letter or digit that html shows is, or -1.
func firstWordIn(html string) int {
	next := 0
	for i, r := range html {
		switch {
		case i < next:
		case r == '<':
			next = i + tagLength(html[i:])
		case r == '&' && syntax.At(html, i+1+syntax.Word(html[i+1:], "#")) == ';':
			next = i + 1 + syntax.Word(html[i+1:], "#")
		case syntax.IsAlphanumeric(r):
			return i
		}
	}
	return -1
}

// tagLength measures the tag that html starts with. A comment, script or style
// counts with its content.
func tagLength(html string) int {
	closer := ""
	if name := html[1 : 1+syntax.Word(html[1:], "")]; strings.EqualFold(name, "script") || strings.EqualFold(name, "style") {
		closer = "</" + name + ">"
	} else if strings.HasPrefix(html, "<!--") {
		closer = "-->"
	}
	if closer != "" {
		before, _, _ := strings.Cut(html, closer)
		return len(before) + len(closer)
	}
	inQuotes := false
	for i := range len(html) {
		if inQuotes = inQuotes != (html[i] == '"'); html[i] == '>' && !inQuotes {
			return i + 1
		}
	}
	return len(html)
}

package block

import (
	"strings"

	gold "github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"

	"github.com/djot2pandoc/djot2pandoc/reader/markdown/internal/syntax"
)

// outsideMath is a parser whose block cannot start between $$ and $$, where a line
// such as "+ b" or "=" goes on with the formula.
type outsideMath struct {
	parser.BlockParser
	state *state
}

func (p outsideMath) Open(parent gold.Node, reader text.Reader, pc parser.Context) (gold.Node, parser.State) {
	if paragraph := openParagraph(parent, pc); paragraph != nil && p.state.isInMath(paragraph, peekLine(reader).offset) {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, pc)
}

// displayMath is how far the search for $$ has come, so that it reads a line once.
type displayMath struct {
	paragraph *gold.Paragraph
	lines     int // of paragraph
	isOpen    bool
	ticks     int // the backticks of an open code span
	// The search ahead stopped at the offset stop, with or without a closing $$.
	stop     int
	isClosed bool
}

// isInMath reports whether paragraph has a $$ that the text from offset on closes.
func (s *state) isInMath(paragraph *gold.Paragraph, offset int) bool {
	m := &s.math
	if m.paragraph != paragraph {
		*m = displayMath{paragraph: paragraph, stop: m.stop, isClosed: m.isClosed}
	}
	for lines := paragraph.Source(); m.lines < len(lines); m.lines++ {
		m.read(s.file.Text[lines[m.lines].Start:lines[m.lines].Stop])
	}
	if m.isOpen && offset >= m.stop {
		m.searchAhead(s.file.Text, offset)
	}
	return m.isOpen && m.isClosed
}

func (m *displayMath) read(line string) {
	for i := 0; i < len(line); i++ {
		switch {
		case line[i] == '`' && !m.isOpen:
			run := syntax.Run(line[i:])
			if i += run - 1; m.ticks == 0 {
				m.ticks = run
			} else if m.ticks == run {
				m.ticks = 0
			}
		case m.ticks > 0:
		case line[i] == '\\':
			i++
		case strings.HasPrefix(line[i:], "$$"):
			m.isOpen, i = !m.isOpen, i+1
		}
	}
}

// searchAhead gives up at what no formula holds: a blank line, a heading or code.
func (m *displayMath) searchAhead(file string, offset int) {
	m.stop, m.isClosed = offset, false
	for line := range strings.Lines(file[offset:]) {
		m.stop += len(line)
		before, _, closes := strings.Cut(strings.TrimLeft(line, " \t>"), "$$")
		if before == "\n" || strings.HasPrefix(before, "#") || strings.HasPrefix(before, "~~~") || strings.Contains(before, "`") {
			return
		}
		if m.isClosed = closes; closes {
			return
		}
	}
}

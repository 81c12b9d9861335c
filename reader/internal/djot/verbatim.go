package djot

import "strings"

// Verbatim text that is never closed runs to the end of the passage, so each
// search for a closing run consumes what it has looked at.

func (s *scanner) verbatim(i int) int {
	kind, start := code, i
	if s.follows('$', start) {
		kind, start = inlineMath, start-1
		if s.follows('$', start) {
			kind, start = displayMath, start-1
		}
	}
	content, end := verbatimAt(s.text, i)
	if kind == code && strings.HasPrefix(s.text[end:], "{=") {
		length := strings.IndexAny(s.text[end+2:], " \t\n{}`")
		if length > 0 && s.text[end+2+length] == '}' {
			kind, end = rawInline, end+2+length+1
		}
	}
	return s.addDetailed(kind, start, end, content)
}

// verbatimAt finds the verbatim text whose opening backticks start at text[i].
func verbatimAt(text string, i int) (content extent, end int) {
	content.start = skipRun(text, i, '`')
	for end = content.start; end < len(text); {
		content.end = indexFrom(text, end, '`')
		if end = skipRun(text, content.end, '`'); end-content.end == content.start-i {
			return content, end
		}
	}
	return extent{content.start, len(text)}, len(text)
}

// verbatimText returns the content of a verbatim token, without the indentation
// of its later lines and the spaces that set off a backtick at either end.
func (b *builder) verbatimText(t *token) string {
	text := t.detail.of(b.text)
	if strings.IndexByte(text, '\n') >= 0 {
		b.scratch = b.scratch[:0]
		for i := 0; i < len(text); {
			end := min(indexFrom(text, i, '\n')+1, len(text))
			b.scratch = append(b.scratch, text[i:end]...)
			i = skipBlanks(text, end)
		}
		text = b.slabs.text.Copy(b.scratch)
	}
	if strings.HasPrefix(text, " `") {
		text = text[1:]
	}
	if strings.HasSuffix(text, "` ") {
		text = text[:len(text)-1]
	}
	return text
}

// rawFormat returns the name in the {=name} that ends a rawInline token.
func (b *builder) rawFormat(t *token) string {
	return b.text[skipRun(b.text, t.detail.end, '`')+len("{=") : t.end-1]
}

// noteRaw tells the job of raw content that links may point into.
func (p *parser) noteRaw(format, text string) {
	if strings.HasPrefix(format, "html") {
		p.job.RawHTML(text)
	}
}

package djot

import (
	"bytes"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
)

const (
	noBreakSpace = "\u00a0"
	// afterLinkText holds what makes a link or span of the brackets before it, and
	// the delimiters, which may gain a brace.
	afterLinkText = "([{" + pairedBytes
)

// escaper turns a draft into Djot. What lies behind a mark is final. What lies
// ahead may still gain a backslash or a brace, so the rules hold either way.
type escaper struct {
	*draft
	out []byte
	// bare counts the open delimiters of each kind that have no braces.
	bare [len(pairedBytes)]int
	// openBracket says that a [ of the text was left as it is.
	openBracket bool
	// afterKey is the first position after the latest citation key that is not
	// white space, or the end of the latest citation, or 0.
	afterKey int
}

func (d *draft) appendEscaped(out []byte) []byte {
	e := escaper{draft: d, out: out}
	copied := 0
	for i := range d.marks {
		m := &d.marks[i]
		e.out = append(e.out, d.text[copied:m.at]...)
		copied = m.at + e.resolve(i)
	}
	return append(e.out, d.text[copied:]...)
}

// resolve writes what marks[i] needs, and returns how many bytes of the draft
// that replaces.
func (e *escaper) resolve(i int) (replaced int) {
	m := &e.marks[i]
	switch m.kind {
	case openerMark:
		e.opener(m)
	case closerMark:
		if e.out = append(e.out, e.text[m.at]); m.braced {
			e.out = append(e.out, '}')
		} else {
			e.bare[strings.IndexByte(pairedBytes, e.text[m.at])]--
		}
		return 1
	case keyEndMark:
		if e.afterKey = skip(e.text, m.at, isSpace); !m.braced && e.extendsKey(i) {
			e.out = append(e.out, separator...)
		}
	case citationEndMark:
		e.endCitation(i)
	case textMark:
		if e.text[m.at] == noBreakSpace[0] {
			return e.nonBreakingSpace(m.at)
		}
		if m.forced || e.isSyntax(m) {
			e.out = append(e.out, '\\')
		}
	}
	return 0
}

func (e *escaper) before() byte { return at(e.out, len(e.out)-1) }

// isMark reports whether marks[i] is of a kind and at a position.
func (e *escaper) isMark(i int, kind markKind, position int) bool {
	return i < len(e.marks) && e.marks[i].kind == kind && e.marks[i].at == position
}

func (e *escaper) opener(m *mark) {
	c, before, closer := e.text[m.at], e.before(), &e.marks[m.closer]
	bare := &e.bare[strings.IndexByte(pairedBytes, c)]
	closer.braced = m.braced || e.mustBrace || isSpace(e.text[m.at+1]) || isSpace(e.text[closer.at-1]) ||
		*bare > 0 && !isSpace(before) || c == '\'' && !quoteOpensAfter(before) || c == '^' && before == '[' ||
		c == '^' && e.text[m.at+1] == '[' && at(e.text, closer.at+1) == '[' || djotchar.PairsByAccident(e.text, m.at, closer.at) ||
		before == '{' // which other parsers take for its brace, even if escaped
	if closer.braced {
		e.out = append(e.out, '{')
	} else {
		*bare++
	}
}

// nonBreakingSpace writes "\ ", except where its space would end a line or
// change what a delimiter means.
func (e *escaper) nonBreakingSpace(position int) (replaced int) {
	if after := at(e.text, position+len(noBreakSpace)); isSpace(after) || oneOf(after, pairedBytes) {
		if endsWithMarker(e.out) {
			e.out = append(e.out, separator...)
		}
		return 0
	}
	e.out = append(e.out, `\ `...)
	return len(noBreakSpace)
}

// isSyntax reports whether a character of the text needs a backslash.
func (e *escaper) isSyntax(m *mark) bool {
	before, after := e.before(), at(e.text, m.at+1)
	laterLine := before == '\n' && len(e.out) > 0
	switch c := e.text[m.at]; c {
	case '.':
		return after == '.' && at(e.text, m.at+2) == '.'
	case '-':
		return before == '-' || after == '-' || after == '@'
	case '\\':
		return !djotchar.IsAlphanumeric(after) || m.at == 0 && skip(e.text, 1, djotchar.IsLetter) == len(e.text)
	case '$':
		return looksLikeMath(e.text[m.at+1:])
	case '&':
		return looksLikeEntity(e.text[m.at+1:])
	case '_', '*', '^', '~':
		if isSpace(before) && isSpace(after) {
			return c == '^' && laterLine
		}
		use := e.pairUse(c)
		return e.mustBrace || use.count > 1 && use.closers > 0 || c == '^' && before == '[' && m.inBrackets || c == '~' && after == '~' ||
			c == '^' && after == '['
	case '[':
		escape := m.inBrackets || e.hasCitation && e.mayOpenCitation(m.at) || after == '^'
		e.openBracket = e.openBracket || !escape
		return escape
	case ']':
		return m.inBrackets || e.openBracket && oneOf(after, afterLinkText)
	case '}':
		return oneOf(before, "=+-"+pairedBytes)
	case '<':
		return startsAutolink(e.text[m.at+1:]) || looksLikeTag(e.text[m.at+1:])
	case '>':
		return laterLine && isSpace(after)
	case ':':
		return e.colonIsSyntax(m.at, laterLine)
	case '@':
		return !djotchar.HidesCitation(e.out, e.text[m.at+1:]) && (after == '*' || djotchar.CitationRuneSize(e.text, m.at+1) > 0)
	case '=':
		return e.endsFirstKey()
	case '|':
		return e.kind == inCell
	}
	return true
}

// mayOpenCitation reports whether a [ of the text follows a citation, or is not
// closed before a key can come.
func (e *escaper) mayOpenCitation(position int) bool {
	end := skip(e.text, position+1, func(c byte) bool { return !oneOf(c, "[]@`<{") })
	return position == e.afterKey && position > 0 || at(e.text, end) != ']' || oneOf(at(e.text, end+1), afterLinkText)
}

func (e *escaper) colonIsSyntax(position int, laterLine bool) bool {
	if end := skip(e.text, position+1, djotchar.IsSymbolByte); end > position+1 && at(e.text, end) == ':' {
		return true
	}
	if laterLine {
		return bytes.HasPrefix(e.text[position:], []byte(":::"))
	}
	return e.kind == inParagraph && e.text[0] == '[' && e.before() == ']' && isSpace(at(e.text, position+1)) &&
		bytes.LastIndexByte(e.out[:len(e.out)-1], ']') < 0
}

// endsFirstKey reports whether an = here could make {_a=b_} into attributes.
func (e *escaper) endsFirstKey() bool {
	i := len(e.out) - 1
	for i >= 0 && djotchar.IsKeyByte(e.out[i]) {
		i--
	}
	return at(e.out, i) == '{' && oneOf(at(e.out, i+1), "_-")
}

func startsAutolink(text []byte) bool {
	end := skip(text, 0, func(c byte) bool { return !isSpace(c) && c != '<' && c != '>' })
	return at(text, end) == '>' && bytes.ContainsAny(text[:end], ":@")
}

// extendsKey reports whether what follows the citation key that ends at marks[i]
// would be read as part of it. The reader leaves a last _ to close emphasis.
func (e *escaper) extendsKey(i int) bool {
	start := e.marks[i].at
	end := djotchar.SkipCitationKey(e.text, start, true)
	if end == start {
		return false
	}
	if e.isMark(i+1, textMark, start) && end == start+2 {
		i, start = i+1, start+1
	}
	return e.mustBrace || end != start+1 || e.text[start] != '_' || !e.isMark(i+1, closerMark, start)
}

// endCitation keeps the ] before marks[i] from being that of a link.
func (e *escaper) endCitation(i int) {
	position := e.marks[i].at
	e.afterKey = position
	rest := string(e.text[position:min(position+3, len(e.text))])
	switch {
	case at(rest, 0) == '(':
		e.out = append(e.out, '\\')
	case at(rest, 0) != '[' || e.isMark(i+1, textMark, position) || rest == "[-@":
	case oneOf(at(rest, 1), "@^") && !e.isMark(i+1, textMark, position+1) && !e.isMark(i+1, openerMark, position+1):
	default:
		e.out = append(e.out, "{%%}"...)
	}
}

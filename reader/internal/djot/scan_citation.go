package djot

import (
	"strings"

	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
	"github.com/djot2pandoc/djot2pandoc/reader/internal/markup"
)

// A key is a token as soon as it is seen, so that the underscores in it open no
// emphasis. Brackets become a citation when they close, if the keys in them fit
// pandoc's syntax. Brackets around ones that did not fit are not tried, so no
// token is looked at twice.

func (s *scanner) citationKey(i int) int {
	if !s.citations || djotchar.HidesCitation(s.text[:i], s.text[i+1:]) {
		return i + 1
	}
	key, end := s.keyAt(i + 1)
	if key.start == key.end {
		return i + 1
	}
	if s.follows('-', i) && !djotchar.HidesCitation(s.text[:i-1], s.text[i+1:]) {
		i--
	}
	if s.innermostBracket > 0 && strings.HasPrefix(s.text[end:], "{},") {
		// This is pandoc's empty locator, which citeproc must see as text.
		s.noAttributesBefore = max(s.noAttributesBefore, end+1)
	}
	s.lastKey = len(s.tokens)
	return s.addDetailed(citationKey, i, end, key)
}

// keyAt finds the key that starts at text[i]. It leaves a last _ or * to close
// emphasis that is open, so that _thanks, @someone_ reads as in plain Djot.
func (s *scanner) keyAt(i int) (key extent, end int) {
	switch at(s.text, i) {
	case '{':
		return s.bracedKeyAt(i)
	case '*':
		if s.latest[openerSort(strong)] == 0 && djotchar.CitationRuneSize(s.text, i+1) == 0 && at(s.text, i+1) != '}' {
			return extent{i, i + 1}, i + 1
		}
	}
	end = markup.BareKeyEnd(s.text, i, s.latest[openerSort(emphasis)] > 0)
	return extent{i, end}, end
}

// bracedKeyAt finds {key}, unless the braces are Djot's own.
func (s *scanner) bracedKeyAt(open int) (key extent, end int) {
	if wordRuneSize(s.text, open+1) == 0 {
		return extent{}, 0
	}
	if end = markup.BracedKeyEnd(s.text, open); end == 0 || at(s.text, skipBareWord(s.text, open+1)) == '=' {
		return extent{}, 0
	}
	return extent{open + 1, end - 1}, end
}

// closeCitation closes the bracket at a position in the stack with the ] at
// text[i], if they are [@key …] or the locator of a key before them.
func (s *scanner) closeCitation(position, i int) bool {
	open := s.stack[position-1].token
	if s.lastKey < 0 || s.lastKey < open-1 || open < s.citationFloor || !s.mayEndCitation(i) {
		return false
	}
	parts := citationParts(s.text, s.tokens, region{extent{s.tokens[open].end, i}, open + 1, len(s.tokens)})
	located := open > 0 && s.tokens[open-1].kind == citationKey &&
		strings.Trim(s.text[s.tokens[open-1].end:s.tokens[open].start], " \t\n") == ""
	for n, part := range parts {
		if part.key < 0 && (n > 0 || !located) {
			s.citationFloor = open
			return false
		}
	}
	if located {
		s.stack[position-1].token--
		s.closeOpener(position, locatedCitation, citationCloser, i, i+1)
	} else {
		s.closeOpener(position, citationGroup, citationCloser, i, i+1)
	}
	return true
}

// mayEndCitation reports whether the ] at text[i] is not that of a link or span.
func (s *scanner) mayEndCitation(i int) bool {
	switch rest := s.text[i+1:]; at(rest, 0) {
	case '(':
		return false
	case '{':
		_, opensMarkup := delimiterFor(at(rest, 1))
		return opensMarkup || at(rest, 1) == '%'
	case '[':
		return strings.HasPrefix(rest, "[@") || strings.HasPrefix(rest, "[-@") || strings.HasPrefix(rest, "[^")
	}
	return true
}

// citationPart is one citation within brackets.
type citationPart struct {
	region
	key int // index of its first key, or -1
}

// citationParts splits what is within brackets at the semicolons that are not
// inside other markup.
func citationParts(text string, tokens []token, within region) []citationPart {
	parts := []citationPart{{within, -1}}
	position := within.start
	for i := within.firstToken; ; i++ {
		textEnd := within.end
		if i < within.endToken {
			textEnd = tokens[i].start
		}
		for {
			semicolon := indexFrom(text[:textEnd], position, ';')
			if semicolon == textEnd {
				break
			}
			position = semicolon + 1
			last := &parts[len(parts)-1]
			last.end, last.endToken = semicolon, i
			parts = append(parts, citationPart{region{extent{position, within.end}, i, within.endToken}, -1})
		}
		if i >= within.endToken {
			return parts
		}
		if last, kind := &parts[len(parts)-1], tokens[i].kind; last.key < 0 && (kind == citationKey || kind == locatedCitation) {
			last.key = i
		}
		i = max(i, tokens[i].closer)
		position = tokens[i].end
	}
}

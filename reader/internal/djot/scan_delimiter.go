package djot

import (
	"strings"

	"github.com/djot2pandoc/djot2pandoc/internal/slab"
)

// A delimiter that can open is pushed on one stack, and linked to the previous
// opener of its own sort. One that can close looks only at the latest opener of
// its sort, and a match pops everything above it. Each opener is pushed and
// popped once, so pairing is linear.

// openerSort tells apart openers that different closers match: a token kind
// with a closer, plus bracedSort if the opener is marked with a brace.
type openerSort uint8

const (
	bracedSort  = openerSort(closer)
	bracketSort = openerSort(link)
)

// openers refers to an opener by its position in the stack plus one, so that
// zero is none.
type openers struct {
	stack  []opener
	latest [2 * bracedSort]int
	// innermostBracket is the latest [ that no ] has balanced.
	innermostBracket int
}

type opener struct {
	sort     openerSort
	token    int
	previous int // of the same sort
	// For a bracket: the innermostBracket before it, and the index of the
	// token ][ once a reference label has begun.
	outerBracket, labelToken int
}

func (o *openers) push(sort openerSort, token int) {
	o.stack = slab.Append(o.stack, opener{sort: sort, token: token, previous: o.latest[sort], outerBracket: o.innermostBracket})
	o.latest[sort] = len(o.stack)
}

// dropOpenersFrom leaves the first n openers.
func (o *openers) dropOpenersFrom(n int) {
	for len(o.stack) > n {
		top := &o.stack[len(o.stack)-1]
		o.latest[top.sort] = top.previous
		if o.innermostBracket == len(o.stack) {
			o.innermostBracket = top.outerBracket
		}
		o.stack = o.stack[:len(o.stack)-1]
	}
}

// delimiter describes a character that comes in pairs.
type delimiter struct {
	pair tokenKind
	// What it is without a partner: bare, after a brace, and before a brace.
	alone, opening, closing tokenKind
	needsBraces             bool
}

func delimiterFor(c byte) (d delimiter, ok bool) {
	switch c {
	case '_':
		return delimiter{pair: emphasis}, true
	case '*':
		return delimiter{pair: strong}, true
	case '^':
		return delimiter{pair: superscript}, true
	case '~':
		return delimiter{pair: subscript}, true
	case '=':
		return delimiter{pair: mark, needsBraces: true}, true
	case '+':
		return delimiter{pair: insertion, needsBraces: true}, true
	case '-':
		return delimiter{pair: deletion, needsBraces: true}, true
	case '\'':
		return delimiter{singleQuoted, rightSingleQuote, leftSingleQuote, rightSingleQuote, false}, true
	case '"':
		return delimiter{doubleQuoted, leftDoubleQuote, leftDoubleQuote, rightDoubleQuote, false}, true
	}
	return delimiter{}, false
}

func (s *scanner) bracedOpener(brace int) int {
	d, _ := delimiterFor(s.text[brace+1])
	s.push(openerSort(d.pair)+bracedSort, len(s.tokens))
	return s.add(d.opening, brace, brace+2)
}

func (s *scanner) delimiter(i int) int {
	d, _ := delimiterFor(s.text[i])
	sort := openerSort(d.pair)
	switch before := at(s.text, i-1); {
	case at(s.text, i+1) == '}':
		if s.closePair(sort+bracedSort, d.pair, i, i+2) {
			return i + 2
		}
		return s.add(d.closing, i, i+2)
	case d.needsBraces:
		return i + 1
	case !isSpace(before) && s.closePair(sort, d.pair, i, i+1):
		return i + 1
	case !isSpace(at(s.text, i+1)) && (d.pair != singleQuoted || isSpace(before) || strings.IndexByte(`"'-([`, before) >= 0):
		s.push(sort, len(s.tokens))
	case d.alone == literal:
		return i + 1
	}
	return s.add(d.alone, i, i+1)
}

// closePair closes the latest opener of a sort, unless nothing lies between.
func (s *scanner) closePair(sort openerSort, pair tokenKind, start, end int) bool {
	latest := s.latest[sort]
	if latest == 0 || s.tokens[s.stack[latest-1].token].end == start {
		return false
	}
	s.closeOpener(latest, pair, closer, start, end)
	return true
}

func (s *scanner) closeOpener(position int, pair, closerKind tokenKind, start, end int) {
	opening := &s.tokens[s.stack[position-1].token]
	opening.kind, opening.closer = pair, len(s.tokens)
	s.dropOpenersFrom(position - 1)
	s.add(closerKind, start, end)
}

package djot

import (
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
	"github.com/djot2pandoc/djot2pandoc/internal/metavalue"
	"github.com/djot2pandoc/djot2pandoc/internal/skim"
)

// draft is a passage as it will be written, but for escapes and the braces of
// delimiters. Its marks are the places that may need those.
type draft struct {
	kind  passageKind
	text  []byte
	marks []mark
	space byte // between words
	// isUnspaced says that the reader drops a line break between wide characters, so
	// that a space is sure to come back from one only after a Latin word.
	isUnspaced bool

	// label is the text of a heading as its identifier sees it.
	label     []byte
	headingID string
	// keepDashes says that the passage would look like a rule if they were typed.
	keepDashes bool
	// hasCurlyQuote says that a ‘ has been written, which a ' would not look right with.
	hasCurlyQuote bool

	nesting
	hasCitation bool
	// mustBrace says that markup holds a character that could pair up with a
	// bare delimiter.
	mustBrace bool
	pairs     [len(pairedBytes)]pairUse
	// Where the latest citation key and empty verbatim text end, or 0.
	keyEnd, emptyVerbatimEnd int
	emptyVerbatims           int
}

type passageKind uint8

const (
	inParagraph passageKind = iota
	inHeading
	inCell
	inMetadata
)

// nesting says what is around a place in the draft.
type nesting struct {
	inBrackets, inSingleQuotes, inAffix bool
	// beforeKey says that a bare @key here would be taken for that of the
	// citation around it.
	beforeKey bool
}

type mark struct {
	at   int
	kind markKind
	// For an opener, the index of its closer.
	closer             int
	braced             bool
	inBrackets, forced bool
}

type markKind uint8

const (
	textMark markKind = iota // a character of the text that may be syntax
	openerMark
	closerMark
	keyEndMark
	citationEndMark
)

// pairedBytes are the delimiters that pair up without braces. Quotes in the text
// are always escaped; the others only if they may find a partner.
const pairedBytes = `_*^~'"`

// pairUse counts a delimiter's uses in a passage, and those of them that can close.
type pairUse struct {
	count, closers int
	// inURLs counts destinations that hold it, where other parsers let it close
	// what was opened before the link.
	inURLs int
}

func (d *draft) pairUse(c byte) *pairUse { return &d.pairs[strings.IndexByte(pairedBytes, c)] }

// maybeSyntax holds the printable ASCII characters that get a mark.
var maybeSyntax = [256]bool{
	'\\': true, '`': true, '{': true, '}': true, '[': true, ']': true, '<': true, '>': true, ':': true, ';': true, '.': true,
	'@': true, '_': true, '*': true, '^': true, '~': true, '=': true, '-': true, '\'': true, '"': true, '|': true,
	'$': true, '&': true,
}

// passage returns inlines as Djot, which is valid until the next call.
func (r *renderer) passage(kind passageKind, inlines []ast.Inline) []byte {
	r.startDraft(kind, inlines)
	r.inlines(inlines)
	return r.finishDraft()
}

func (r *renderer) startDraft(kind passageKind, inlines []ast.Inline) {
	d := &r.draft
	*d = draft{kind: kind, text: d.text[:0], marks: d.marks[:0], label: d.label[:0], space: ' ', keepDashes: onlyDashes(inlines)}
	if kind == inParagraph {
		d.space, d.isUnspaced = r.wordSpace(), r.isUnspaced
	}
}

func onlyDashes(inlines []ast.Inline) bool {
	for _, inline := range inlines {
		if word, ok := inline.(*ast.Str); ok && strings.TrimLeft(word.Text, "–—-") != "" || !ok && !skim.IsGap(inline) {
			return false
		}
	}
	return true
}

func (r *renderer) finishDraft() []byte {
	d := &r.draft
	end := len(d.text)
	switch {
	case end == 0:
	case d.last() == '\n' && at(d.text, end-2) == '\\' && !d.isMarked(end-2):
		d.text = d.text[:end-1]
	case isSpace(d.last()):
		d.endGap()
	case d.emptyVerbatimEnd == end && d.kind != inCell:
		// Verbatim text can be empty only if it is never closed.
		d.text = append(d.text[:end-2], '`')
		d.emptyVerbatims--
	}
	if d.emptyVerbatims > 0 {
		r.warn(codeVerbatim, "inline code, math and raw text cannot be empty; a space is written")
	}
	if r.escaped = d.appendEscaped(r.escaped[:0]); d.kind == inMetadata && metavalue.IsTypedWord(r.metaKey, string(r.escaped)) {
		r.escaped = d.appendEscaped(append(r.escaped[:0], "{ }"...))
	}
	return r.escaped
}

// last returns the last byte, or a newline at the start.
func (d *draft) last() byte { return at(d.text, len(d.text)-1) }

// isMarked reports whether the latest mark is that of the text at a position.
func (d *draft) isMarked(position int) bool {
	return len(d.marks) > 0 && d.marks[len(d.marks)-1].at == position
}

func (d *draft) markup(text string) { d.text = append(d.text, text...) }

// show appends what is part of a heading's identifier, and needs no escape.
func (d *draft) show(text string) {
	d.text = append(d.text, text...)
	if d.kind == inHeading {
		d.label = append(d.label, text...)
	}
}

func (d *draft) mark(kind markKind) {
	d.marks = append(d.marks, mark{at: len(d.text), kind: kind, inBrackets: d.inBrackets})
}

// escapeLast escapes a c that ends the text, since it would join the markup
// that follows. No markup ends with c.
func (d *draft) escapeLast(c byte) {
	switch last := len(d.text) - 1; {
	case d.last() != c:
	case d.isMarked(last):
		d.marks[len(d.marks)-1].forced = true
	default:
		d.marks = append(d.marks, mark{at: last, forced: true})
	}
}

// gap appends a space, unless there is one.
func (d *draft) gap() {
	switch d.last() {
	case ' ', breakable:
		return
	case '\n':
		d.markup(separator + " ")
	default:
		d.text = append(d.text, d.spaceAfter(d.last()))
	}
	if d.kind == inHeading {
		d.label = append(d.label, ' ')
	}
}

func (d *draft) spaceAfter(last byte) byte {
	if d.isUnspaced && !djotchar.IsAlphanumeric(last) {
		return ' '
	}
	return d.space
}

// endGap keeps white space that the end of a line would swallow.
func (d *draft) endGap() {
	if d.last() == breakable {
		d.text[len(d.text)-1] = ' '
	}
	d.markup(separator)
}

func (r *renderer) softBreak() {
	d := &r.draft
	// A paragraph cannot start with one, since {} alone would be its attributes.
	if !r.KeepSoftBreaks || d.kind == inCell || d.kind == inParagraph && string(d.text) == separator+" " ||
		d.kind == inParagraph && len(d.text) == 0 {
		d.gap()
		return
	}
	if d.last() == '\n' {
		d.markup(separator)
	}
	d.show("\n")
}

func (r *renderer) lineBreak() {
	d := &r.draft
	if c := d.last(); c == ' ' || c == breakable {
		d.endGap()
	}
	d.markup(`\`)
	d.show("\n")
}

package djot

import (
	"strings"
	"unicode/utf8"
)

// text appends the text of a Str.
func (r *renderer) text(text string) {
	d, cleaned := &r.draft, false
	if i := d.markerInLaterLine(text); i >= 0 {
		d.show(text[:i])
		d.marks = append(d.marks, mark{at: len(d.text), forced: true})
		d.show(text[i : i+1])
		text = text[i+1:]
	}
	for {
		size := skip(text, 0, isOrdinary)
		if d.show(text[:size]); size == len(text) {
			return
		}
		if text, size = text[size:], 1; !cleaned && !maybeSyntax[text[0]] {
			text, cleaned = r.clean(text), true
		}
		switch c := text[0]; {
		case c >= utf8.RuneSelf:
			size = d.character(text)
		case c == '\n':
			r.softBreak()
		case isSpace(c):
			d.gap()
		case maybeSyntax[c]:
			d.punctuation(c)
			fallthrough
		default:
			d.show(text[:1])
		}
		text = text[size:]
	}
}

func isOrdinary(c byte) bool { return c-'!' <= '~'-'!' && !maybeSyntax[c] }

func (d *draft) punctuation(c byte) {
	switch c {
	case ';':
		if d.inAffix {
			d.marks = append(d.marks, mark{at: len(d.text), forced: true})
		}
		return
	case '_', '*', '^', '~':
		use := d.pairUse(c)
		if use.count++; !isSpace(d.last()) {
			use.closers++
		}
	}
	d.mark(textMark)
}

// character appends the first character of text as it is typed, and returns its
// size. Curly quotes stay, since straight ones would read as a Quoted.
func (d *draft) character(text string) int {
	c, size := utf8.DecodeRuneInString(text)
	var typed string
	switch before := d.last(); {
	case c == '\u00a0':
		d.mark(textMark)
	case c == '…':
		typed = "..."
	case c == '‘':
		d.hasCurlyQuote = true
	case c == '’' && !d.inSingleQuotes && !d.hasCurlyQuote && !quoteOpensAfter(before) && before != '{':
		typed = "'"
	case c == '–' && !oneOf(before, "-{") && !d.keepDashes:
		typed = "--"
	case c == '—' && !oneOf(before, "-{") && !d.keepDashes:
		typed = "---"
	}
	// A heading keeps the spelling that its identifier was made from.
	if typed == "" || strings.ContainsRune(d.headingID, c) && !strings.Contains(d.headingID, typed) {
		typed = text[:size]
	}
	d.show(typed)
	return size
}

func quoteOpensAfter(c byte) bool { return isSpace(c) || oneOf(c, `"'-([`) }

package djot

import (
	"strings"
	"unicode/utf8"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// ordinaryWords appends the words and gaps at the start of inlines that need no
// mark, which is most of any document, and returns how many those are.
func (r *renderer) ordinaryWords(inlines []ast.Inline) (count int) {
	text := r.draft.text
	for ; count < len(inlines); count++ {
		word, isWord := inlines[count].(*ast.Str)
		if !isWord {
			_, isSpace := inlines[count].(*ast.Space)
			if !isSpace && (r.KeepSoftBreaks || !isGap(inlines[count])) || at(text, len(text)-1) <= ' ' {
				break
			}
			text = append(text, r.draft.spaceAfter(text[len(text)-1]))
			continue
		}
		if r.KeepSoftBreaks && at(text, len(text)-1) == '\n' {
			break // it may look like a marker
		}
		end := skip(word.Text, 0, isOrdinary)
		endsSentence := end == len(word.Text)-1 && word.Text[end] == '.' && count+1 < len(inlines) && isGap(inlines[count+1])
		if end < len(word.Text) && !endsSentence {
			break
		}
		text = append(text, word.Text...)
	}
	r.draft.text = text
	return count
}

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

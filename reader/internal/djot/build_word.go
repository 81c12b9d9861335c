package djot

import (
	"unicode/utf8"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
	"github.com/djot2pandoc/djot2pandoc/internal/swar"
	"github.com/djot2pandoc/djot2pandoc/reader/internal/markup"
)

// word is the Str being built. Most are one slice of the source; one with an
// escape or smart punctuation in it is joined from several parts.
type word struct {
	extent        // in the passage
	only   string // the part, while there is just one
	joined []byte
	// Attributes take the word from the last dash, ellipsis or double quote on.
	// tail is that position in the word, and tailStart the one in the passage.
	tail, tailStart int
}

func (w *word) isEmpty() bool { return w.only == "" && len(w.joined) == 0 }

func (w *word) length() int { return len(w.only) + len(w.joined) }

func (w *word) add(part string, start, end int) {
	if part == "" {
		return
	}
	if w.end = end; w.isEmpty() {
		w.only, w.start, w.tail, w.tailStart = part, start, 0, start
		return
	}
	w.joined = append(append(w.joined, w.only...), part...)
	w.only = ""
}

// addText adds ordinary text. Its first and last words may be parts of longer
// ones, so those go through b.word. goesOn says that the token after the text
// may continue the last word, or give it attributes.
func (b *builder) addText(start, end int, goesOn bool) {
	text := b.text
	for i := start; i < end; {
		if i > start && !b.eachWord && !b.phrases {
			i = b.addPlainWords(i, end)
		}
		if i-start > bytesPerCheck && b.job.Failed() {
			return
		}
		wordStart := i
		isPhrase := b.phrases && (i > start || b.mayStartPhrase(i))
		if isPhrase {
			i = phraseEnd(text, i, end, goesOn)
		} else {
			i = nextSpace(text, i, end)
		}
		switch {
		case i == end:
			b.word.add(text[wordStart:end], wordStart, end)
			return
		case isPhrase && text[i] != '\t':
			b.emit(b.newStr(text[wordStart:i+1]), wordStart, i+1)
			i, b.attachable = skipBlanks(text[:end], i+1), false
			continue
		case wordStart == start && !b.word.isEmpty():
			b.word.add(text[start:i], start, i)
			b.endWord()
		case i > wordStart:
			b.emit(b.newStr(text[wordStart:i]), wordStart, i)
		}

		gapStart := i
		if i = skipBlanks(text[:end], i+1); text[gapStart] == '\n' {
			b.emit(b.slabs.softBreaks.New(), gapStart, gapStart+1)
		} else {
			b.emit(b.slabs.spaces.New(), gapStart, i)
		}
		b.attachable = false
	}
}

// addPlainWords adds words that have one space and another word after them, and
// returns where it stopped. This is most of any text, so it is kept tight.
func (b *builder) addPlainWords(i, end int) int {
	text, out := b.text, b.out
	for wordEnd := i; wordEnd+swar.Size < len(text); {
		found := swar.Below(swar.Load(text[wordEnd:]), ' '+1)
		if wordEnd += swar.First(found); wordEnd+1 >= end {
			break
		}
		if found == 0 {
			continue
		}
		if wordEnd == i || text[wordEnd] != ' ' || text[wordEnd+1] <= ' ' || cap(out)-len(out) < 2 {
			break
		}
		str := b.slabs.strs.New()
		str.Text = text[i:wordEnd]
		out = append(out, str, b.slabs.spaces.New())
		wordEnd++
		i = wordEnd
	}
	b.out = out
	return i
}

// nextSpace returns the first position from i on that holds white space, or
// end. Looking at eight bytes at once finds the end of most words in one step.
func nextSpace(text string, i, end int) int {
	for i < end {
		if len(text)-i >= swar.Size {
			found := swar.Below(swar.Load(text[i:]), ' '+1)
			if i += swar.First(found); found == 0 || i >= end {
				continue
			}
		}
		if isSpace(text[i]) {
			return i
		}
		i++
	}
	return end
}

// mayStartPhrase is false within a word, and where a convention may look: at the
// first word of any inline, the checkbox of a task, or the gap after the span that
// starts a cell of a list table.
func (b *builder) mayStartPhrase(i int) bool {
	return b.attachable && b.word.isEmpty() && len(b.out) > 1 || i == 0 && b.text[0] < utf8.RuneSelf
}

// phraseEnd is nextSpace, but passes lone spaces and newlines, except for the one
// before a last word that goes on.
func phraseEnd(text string, start, end int, goesOn bool) int {
	for i := start; i < end; i++ {
		// Steps overlap by a byte, so that any two gaps are seen together.
		for ; i < end && i+swar.Size <= len(text); i += swar.Size - 1 {
			word := swar.Load(text[i : i+swar.Size])
			gaps := swar.Below(word, ' '+1)
			if found := swar.Below(word, '\n') | gaps&(gaps>>8); found != 0 {
				i += swar.First(found)
				break
			}
		}
		if i < end && isSpace(text[i]) && (text[i] == '\t' || isSpace(at(text, i+1))) {
			return i
		}
	}
	for i := end - 1; goesOn && i >= start; i-- {
		if isSpace(text[i]) {
			return i
		}
	}
	return end
}

func (b *builder) newStr(text string) *ast.Str {
	str := b.slabs.strs.New()
	str.Text = text
	return str
}

// addReplacement adds the characters that an escape or smart punctuation means.
func (b *builder) addReplacement(t *token) {
	b.word.add(b.replacement(t), t.start, t.end)
	if b.recording() && t.kind <= nonBreakingSpace {
		b.recordInline(record.Escape, nil, t.start, t.end)
	}
	if t.kind == dashes || t.kind == ellipsis || t.kind == leftDoubleQuote || t.kind == rightDoubleQuote {
		b.word.tail, b.word.tailStart = b.word.length(), t.end
	}
}

func (b *builder) replacement(t *token) string {
	switch t.kind {
	case escape:
		return b.text[t.start+1 : t.end]
	case nonBreakingSpace:
		return "\u00a0"
	case ellipsis:
		return "…"
	case leftSingleQuote:
		return "‘"
	case rightSingleQuote:
		return "’"
	case leftDoubleQuote:
		return "“"
	case rightDoubleQuote:
		return "”"
	default:
		return markup.Dashes(t.end - t.start)
	}
}

func (b *builder) takeWord() string {
	text := b.word.only
	if text == "" {
		text = b.slabs.text.Copy(b.word.joined)
	}
	b.word.only, b.word.joined = "", b.word.joined[:0]
	return text
}

func (b *builder) endWord() {
	if !b.word.isEmpty() {
		b.emit(b.newStr(b.takeWord()), b.word.start, b.word.end)
	}
}

// endWordInSpan ends the word with a Span around it, to take attributes.
func (b *builder) endWordInSpan() {
	text, start := b.takeWord(), b.word.start
	if tail := b.word.tail; tail > 0 && tail < len(text) {
		b.emit(b.newStr(text[:tail]), start, b.word.tailStart)
		text, start = text[tail:], b.word.tailStart
	}
	span := b.slabs.spans.New()
	span.Inlines = b.slabs.inlines.Copy([]ast.Inline{b.newStr(text)})
	if b.recording() {
		if b.job.Record.Words {
			b.recordText(span.Inlines[0], start, b.word.end)
		}
		b.recordInline(record.Span, span, start, b.word.end)
	}
	b.emit(span, start, b.word.end)
	b.attachable = true
}

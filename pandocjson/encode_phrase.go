package pandocjson

import (
	"encoding/binary"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/swar"
)

// These are what a gap within a phrase becomes.
const (
	betweenWords = wordEnd + "," + spaceJSON + "," + wordStart
	betweenLines = wordEnd + "," + softBreakJSON + "," + wordStart
)

// phraseInlines is inlines for a list in which any Str may be a phrase.
func (e *encoder) phraseInlines(list []ast.Inline) {
	e.raw("[")
	for i := 0; i < len(list) && e.next(i); i++ {
		if text, ok := list[i].(*ast.Str); ok && text.Text != "" {
			e.phrase(text.Text)
		} else if _, ok := list[i].(*ast.Space); ok {
			e.raw(spaceJSON)
		} else {
			e.inline(list[i])
		}
	}
	e.raw("]")
}

func (e *encoder) phrase(text string) {
	if gap := gapJSON(text[0]); gap != "" {
		if e.raw(gap); len(text) == 1 {
			return
		}
		e.raw(",")
		text = text[1:]
	}
	if gap := gapJSON(text[len(text)-1]); gap != "" {
		e.words(text[:len(text)-1])
		e.raw(",")
		e.raw(gap)
	} else {
		e.words(text)
	}
}

func gapJSON(c byte) string {
	switch c {
	case ' ':
		return spaceJSON
	case '\n':
		return softBreakJSON
	}
	return ""
}

// words writes a phrase that starts and ends with a word.
func (e *encoder) words(text string) {
	e.raw(wordStart)
	for text = e.plainPhrase(text); text != "" && e.err == nil; text = e.plainPhrase(text) {
		if len(e.buf) >= flushSize {
			e.flush()
		}
		switch text[0] {
		case ' ':
			e.raw(betweenWords)
			text = text[1:]
		case '\n':
			e.raw(betweenLines)
			text = text[1:]
		default:
			end := 1
			for end < len(text) && text[end] > ' ' {
				end++
			}
			e.stringContent(text[:end])
			text = text[end:]
		}
	}
	e.raw(wordEnd)
}

// plainPhrase writes the start of a phrase that needs no escapes, for as long as
// the buffer has room, and returns the rest.
func (e *encoder) plainPhrase(text string) (rest string) {
	const step = swar.Size + len(betweenWords)
	buf, end := e.buf[:cap(e.buf)], len(e.buf)
	for text != "" && len(buf)-end >= step {
		room := (*[step]byte)(buf[end:])
		var word uint64
		if len(text) >= swar.Size {
			word = swar.Load(text)
		} else {
			word = swar.LoadShort(text)
		}
		binary.LittleEndian.PutUint64(room[:], word)
		marks := careMarks(word) | swar.Equal(word, ' ')
		n := min(swar.First(marks), len(text))
		if end, text = end+n, text[n:]; marks == 0 || text == "" {
			continue
		}
		if text[0] != ' ' {
			break
		}
		copy(room[n:][:len(betweenWords)], betweenWords)
		end, text = end+len(betweenWords), text[1:]
	}
	e.buf = e.buf[:end]
	return text
}

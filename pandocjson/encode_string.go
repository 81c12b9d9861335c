package pandocjson

import (
	"encoding/binary"
	"unicode/utf8"

	"github.com/djot2pandoc/djot2pandoc/internal/swar"
)

func (e *encoder) string(text string) {
	e.raw(`"`)
	e.stringContent(text)
	e.raw(`"`)
}

// stringContent escapes what pandoc escapes, in the same spelling.
func (e *encoder) stringContent(text string) {
	if isShortAndPlain(text) {
		e.raw(text)
		return
	}
	for text != "" && e.err == nil {
		piece, n := text[:min(len(text), bufferSize-flushSize)], 0
		for n+swar.Size <= len(piece) && !needsCare(swar.Load(piece[n:])) {
			n += swar.Size
		}
		n += plainPrefix(piece[n:])
		e.raw(text[:n])
		if text = text[n:]; text == "" {
			return
		}
		text = text[e.character(text):]
		if len(e.buf) >= flushSize {
			e.flush()
		}
	}
}

// isShortAndPlain picks out nearly all strings, with few branches to mispredict.
func isShortAndPlain(text string) bool {
	const short = 256
	if len(text) < swar.Size {
		return text == "" || !needsCare(swar.LoadShort(text))
	}
	last := len(text) - swar.Size
	marks := careMarks(swar.Load(text[last:]))
	for i := 0; i < min(last, short); i += swar.Size {
		marks |= careMarks(swar.Load(text[i : i+swar.Size]))
	}
	return marks == 0 && len(text) <= short
}

// careMarks marks those of eight bytes that are not plain ASCII.
func careMarks(word uint64) uint64 {
	const ones = swar.HighBits >> 7
	// Flipping a bit puts the quotation mark right after the control characters.
	return (((word ^ ones*2) - ones*'!') | ((word ^ ones*'\\') - ones) | word) & swar.HighBits
}

func needsCare(word uint64) bool { return careMarks(word) != 0 }

// character writes the first character of text and returns its length.
func (e *encoder) character(text string) int {
	const hex = "0123456789abcdef"
	switch c := text[0]; {
	case c == '"' || c == '\\':
		e.buf = append(e.buf, '\\', c)
	case c == '\n':
		e.raw(`\n`)
	case c == '\r':
		e.raw(`\r`)
	case c == '\t':
		e.raw(`\t`)
	case c < ' ':
		e.buf = append(e.buf, '\\', 'u', '0', '0', hex[c>>4], hex[c&15])
	default:
		r, size := utf8.DecodeRuneInString(text)
		e.buf = utf8.AppendRune(e.buf, r)
		return size
	}
	return 1
}

// plainBytes is plainPrefix, eight bytes at a time for as long as they are ASCII.
func plainBytes(text []byte) int {
	n := 0
	for ; n+swar.Size <= len(text); n += swar.Size {
		if marks := careMarks(binary.LittleEndian.Uint64(text[n:])); marks != 0 {
			if n += swar.First(marks); text[n] < utf8.RuneSelf {
				return n
			}
			break
		}
	}
	return n + plainPrefix(text[n:])
}

// plainPrefix returns the length of the start of text that is valid UTF-8 and
// needs no escape.
func plainPrefix[T string | []byte](text T) int {
	for i := 0; i < len(text); {
		switch c := text[i]; {
		case plainASCII[c] == 'y':
			i++
		case c < utf8.RuneSelf:
			return i
		default:
			_, size := utf8.DecodeRuneInString(string(text[i:min(len(text), i+utf8.UTFMax)]))
			if size == 1 {
				return i
			}
			i += size
		}
	}
	return len(text)
}

// plainASCII has a y for each byte that stands for itself in a JSON string:
// ASCII but for control characters, the quotation mark and the backslash.
const plainASCII = "" +
	"................................" +
	"yy.yyyyyyyyyyyyyyyyyyyyyyyyyyyyy" +
	"yyyyyyyyyyyyyyyyyyyyyyyyyyyy.yyy" +
	"yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy" +
	"................................" +
	"................................" +
	"................................" +
	"................................"

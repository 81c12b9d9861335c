// Package columns measures text as a terminal or an editor shows it.
package columns

import (
	"encoding/binary"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/djot2pandoc/djot2pandoc/internal/swar"
)

// Width returns how many columns text takes.
func Width(text []byte) (columns int) {
	for len(text) > 0 {
		taken, size := first(text)
		columns, text = columns+taken, text[size:]
	}
	return columns
}

// Fitting returns how many bytes at the start of text fit in the columns.
func Fitting(text []byte, columns int) (end int) {
	for end < len(text) {
		taken, size := swar.Size, swar.Size
		if columns < swar.Size || len(text)-end < swar.Size || binary.LittleEndian.Uint64(text[end:])&swar.HighBits != 0 {
			taken, size = first(text[end:])
		}
		if columns -= taken; columns < 0 {
			break
		}
		end += size
	}
	return end
}

// first measures the first character of text. An emoji counts as one, with all
// that is joined to it.
func first(text []byte) (columns, size int) {
	columns, size = runeWidth(text)
	for size < len(text) && text[size] >= 0xe0 && columns > 0 {
		switch next, length := utf8.DecodeRune(text[size:]); {
		case next == emojiStyle, next >= firstSkinTone && next <= lastSkinTone && size > 1:
			columns, size = 2, size+length
		case next == joiner && columns == 2:
			size += length
			if joined, length := utf8.DecodeRune(text[size:]); unicode.Is(unicode.So, joined) && length > 1 {
				size += length
			}
		default:
			return columns, size
		}
	}
	return columns, size
}

const (
	joiner                      = '\u200d'
	emojiStyle                  = '\ufe0f'
	firstSkinTone, lastSkinTone = '\U0001f3fb', '\U0001f3ff'
)

func runeWidth(text []byte) (columns, size int) {
	r, size := utf8.DecodeRune(text)
	if r < 0x300 {
		return 1, size
	}
	if unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) {
		return 0, size
	}
	if IsWide(r) {
		return 2, size
	}
	return 1, size
}

// IsWide reports whether r takes two columns, as Chinese characters do.
func IsWide(r rune) bool {
	kind := width.LookupRune(r).Kind()
	return kind == width.EastAsianWide || kind == width.EastAsianFullwidth
}

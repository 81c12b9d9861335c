package djot

import (
	"encoding/binary"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/djot2pandoc/djot2pandoc/internal/swar"
)

// displayWidth returns how many columns of a terminal text takes.
func displayWidth(text []byte) (columns int) {
	for len(text) > 0 {
		taken, size := runeWidth(text)
		columns, text = columns+taken, text[size:]
	}
	return columns
}

// fitting returns how many bytes at the start of text fit in the columns.
func fitting(text []byte, columns int) (end int) {
	for end < len(text) {
		taken, size := swar.Size, swar.Size
		if columns < swar.Size || len(text)-end < swar.Size || binary.LittleEndian.Uint64(text[end:])&swar.HighBits != 0 {
			taken, size = runeWidth(text[end:])
		}
		if columns -= taken; columns < 0 {
			break
		}
		end += size
	}
	return end
}

// runeWidth measures the first character of text.
func runeWidth(text []byte) (columns, size int) {
	r, size := utf8.DecodeRune(text)
	if r < 0x300 {
		return 1, size
	}
	if unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) {
		return 0, size
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2, size
	}
	return 1, size
}

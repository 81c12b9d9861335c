// Package djotchar says which characters make up Djot's names, citation keys, markers
// and margins. The reader and what writes Djot must agree on them, or text would not
// read back.
package djotchar

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsLetter reports whether c is an ASCII letter.
func IsLetter(c byte) bool { return (c|0x20)-'a' < 26 }

// IsAlphanumeric reports whether c is an ASCII letter or digit.
func IsAlphanumeric(c byte) bool { return IsLetter(c) || isDigit(c) }

func isDigit(c byte) bool { return c-'0' < 10 }

// IsWordByte reports whether c can be in any kind of name.
func IsWordByte(c byte) bool { return IsAlphanumeric(c) || c == '_' || c == '-' }

// IsKeyByte reports whether c can be in an attribute's key or unquoted value.
func IsKeyByte(c byte) bool { return keyBytes[c] == 'y' }

// keyBytes has a y for each letter and digit, and for "-", ":" and "_".
const keyBytes = "" +
	"................................" +
	".............y..yyyyyyyyyyy....." +
	".yyyyyyyyyyyyyyyyyyyyyyyyyy....y" +
	".yyyyyyyyyyyyyyyyyyyyyyyyyy....." +
	"................................" +
	"................................" +
	"................................" +
	"................................"

// IsSymbolByte reports whether c can be in the name of a symbol.
func IsSymbolByte(c byte) bool { return IsWordByte(c) || c == '+' }

// IsWordRune reports whether r is a letter or digit of any script, or one of
// the marks without which many scripts cannot spell a word.
func IsWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r) }

// CitationPunctuation can stand within a citation key, but not at its ends.
const CitationPunctuation = ":.#$%&-+?<>~/"

// CitationRuneSize returns the length of the character at text[i] if it can
// stand anywhere in a citation key, or 0.
func CitationRuneSize[T string | []byte](text T, i int) int {
	if r, size := runeAt(text, i); r == '_' || IsWordRune(r) {
		return size
	}
	return 0
}

// runeAt returns utf8.RuneError for any i beyond the text.
func runeAt[T string | []byte](text T, i int) (r rune, size int) {
	return utf8.DecodeRuneInString(string(text[min(i, len(text)):min(i+utf8.UTFMax, len(text))]))
}

// SkipCitationKey returns the end of a key without braces from text[i] on.
// Punctuation may come first only if the key has begun before i.
func SkipCitationKey[T string | []byte](text T, i int, begun bool) int {
	for ; i < len(text); begun = true {
		switch c, size := text[i], CitationRuneSize(text, i); {
		case size > 0:
			i += size
		case begun && strings.IndexByte(CitationPunctuation, c) >= 0 && CitationRuneSize(text, i+1) > 0,
			begun && (c == ':' || c == '/') && i+1 < len(text) && text[i+1] == '/':
			i++
		default:
			return i
		}
	}
	return i
}

// HidesCitation reports whether an @ between two texts would be within an e-mail
// address. No address has a key like fig:a, which needs no space in scripts without any.
func HidesCitation[T string | []byte](before, key T) bool {
	r, _ := utf8.DecodeLastRuneInString(string(before[max(len(before)-utf8.UTFMax, 0):]))
	if IsUnspaced(r) {
		end := 0
		for end < len(key) && IsWordByte(key[end]) {
			end++
		}
		return end == 0 || end == len(key) || key[end] != ':'
	}
	return IsWordRune(r) || r == '.'
}

// IsUnspaced reports whether r is a letter of a script, such as Chinese, that sets no
// space around a number or a name. Korean attaches its particles.
func IsUnspaced(r rune) bool {
	return r >= utf8.RuneSelf && IsWordRune(r) && (r == 'ー' ||
		unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

// MarginBefore returns what a new line must start with to lie in the same
// containers as the content that starts at text[i].
func MarginBefore(text string, i int) string {
	return strings.Map(func(r rune) rune {
		if r == '>' || r == '\t' {
			return r
		}
		return ' '
	}, text[strings.LastIndexByte(text[:i], '\n')+1:i])
}

package djotchar

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// The reader warns of what these tests find, so the writer spells it otherwise.

// FollowsTightMarker reports whether text, which comes right after a > or ##, starts
// as a quote or a heading would: with a letter, be it in emphasis, a link or quotes.
func FollowsTightMarker[T string | []byte](text T) bool {
	for i := 0; i < len(text); {
		r, size := runeAt(text, i)
		if !strings.ContainsRune("*_`![(\"'“‘„«¿¡", r) {
			return unicode.IsLetter(r)
		}
		i += size
	}
	return false
}

// PairsByAccident reports whether two delimiters without braces more likely belong
// to the words that they are in, as in a_b_c, 2*3*4 and "x^2 or y^2".
func PairsByAccident[T string | []byte](text T, opener, closer int) bool {
	if !joinsWords(text, opener) || !joinsWords(text, closer) {
		return false
	}
	mark := text[opener]
	if mark == '_' {
		return true
	}
	// The limit keeps the work linear where pairs are nested.
	const searched = 60
	content := string(text[opener+1 : min(closer, opener+searched)])
	before, first, last, after := text[opener-1], text[opener+1], text[closer-1], text[closer+1]
	next, _ := runeAt(text, closer+1)
	switch {
	case mark == '*' && !unicode.IsLetter(next), hasGap(content):
		return true
	case mark == '^' && strings.ContainsAny(content[1:], "+-*/=,"):
		// The second caret repeats the first in x^n+y^n and e^x+e^y, but not in a^n-k^b.
		return isDigit(after) || before == last && last != ')' || first == after && after != '('
	}
	return isDigit(before) && isDigit(first) && isDigit(last) && isDigit(after)
}

// joinsWords reports whether text[i] stands between two words, or two operands as
// in 10^-3, (a)*(b) and x_{i}.
func joinsWords[T string | []byte](text T, i int) bool {
	if i == 0 || i+1 == len(text) || !MayJoinWords(text[i-1], text[i+1]) {
		return false
	}
	if text[i-1] >= utf8.RuneSelf {
		if before, _ := utf8.DecodeLastRuneInString(string(text[max(0, i-utf8.UTFMax):i])); !IsInSpacedWord(before) {
			return false
		}
	}
	if IsAlphanumeric(text[i+1]) {
		return true
	}
	after, size := runeAt(text, i+1)
	if after < utf8.RuneSelf || after == '−' {
		after, _ = runeAt(text, i+1+size)
	}
	return IsInSpacedWord(after)
}

// MayJoinWords is a quick test of the bytes around a delimiter, which passes both
// of any that pair by accident.
func MayJoinWords(before, after byte) bool {
	return wordEdges[before]&endsWord != 0 && wordEdges[after]&startsWord != 0
}

const (
	startsWord = 1 << iota
	endsWord
)

var wordEdges = func() [256]uint8 {
	edges := [256]uint8{')': endsWord, '(': startsWord, '{': startsWord, '-': startsWord, '+': startsWord}
	for c := range edges {
		if c >= utf8.RuneSelf || IsAlphanumeric(byte(c)) {
			edges[c] = startsWord | endsWord
		}
	}
	return edges
}()

// IsInSpacedWord is [IsWordRune] without the scripts that put no spaces between
// words, where all markup lies between letters.
func IsInSpacedWord(r rune) bool {
	return IsWordRune(r) && !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan)
}

// hasGap reports whether text has white space that no backslash shows to be meant.
func hasGap(text string) bool {
	for i := 1; i < len(text); i++ {
		if text[i] <= ' ' && text[i-1] != '\\' {
			return true
		}
	}
	return false
}

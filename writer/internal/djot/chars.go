package djot

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// breakable stands for a space at which a line may end. No text holds a NUL.
const breakable = 0

// chars is text of the tree or of the output.
type chars interface{ string | []byte }

func isSpace(c byte) bool { return c <= ' ' && (c == ' ' || c == breakable || c == '\n' || c == '\t') }

func isPrintable(c byte) bool { return c-' ' <= '~'-' ' }

// oneOf is quicker than strings.IndexByte for the few bytes that it is given.
func oneOf(c byte, set string) bool {
	for i := range len(set) {
		if set[i] == c {
			return true
		}
	}
	return false
}

// at returns text[i], or a newline for any i outside the text.
func at[T chars](text T, i int) byte {
	if i < 0 || i >= len(text) {
		return '\n'
	}
	return text[i]
}

// skip returns the first position from i on whose byte does not match.
func skip[T chars](text T, i int, match func(byte) bool) int {
	for i < len(text) && match(text[i]) {
		i++
	}
	return i
}

// skipRun returns the first position from i on that does not hold c.
func skipRun[T chars](text T, i int, c byte) int {
	return skip(text, i, func(other byte) bool { return other == c })
}

// consistsOf reports whether text is not empty and all its bytes match.
func consistsOf[T chars](text T, match func(byte) bool) bool {
	return len(text) > 0 && skip(text, 0, match) == len(text)
}

// clean returns text with "\n" for each line ending, and with U+FFFD for each
// character that the output cannot hold.
func (r *renderer) clean(text string) string {
	if !r.inYAML && isClean(text) {
		return text
	}
	replaced := !utf8.ValidString(text)
	text = strings.Map(func(c rune) rune {
		switch {
		case c == '\r':
			return '\n'
		case c == 0 || r.inYAML && !fitsYAMLBlock(c):
			replaced = true
			return utf8.RuneError
		}
		return c
	}, strings.ReplaceAll(text, "\r\n", "\n"))
	if replaced {
		r.warn(codeCharacter, "a control character or a byte that is not UTF-8 is written as U+FFFD")
	}
	return text
}

func isClean(text string) bool {
	return !strings.ContainsAny(text, "\r\x00") && utf8.ValidString(text)
}

// cleanLine is clean for the value of an attribute.
func (r *renderer) cleanLine(text string) string {
	if text = r.clean(text); strings.IndexByte(text, '\n') < 0 {
		return text
	}
	r.warn(codeAttribute, "the value of an attribute cannot hold a line ending; a space is written")
	return strings.ReplaceAll(text, "\n", " ")
}

func fitsYAMLBlock(c rune) bool {
	return c == '\n' || c == '\t' || !unicode.IsControl(c) && !strings.ContainsRune("\u2028\u2029\ufeff\ufffe\uffff", c)
}

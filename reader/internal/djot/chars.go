package djot

import (
	"strings"
	"unicode/utf8"

	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
)

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

func isSpace(c byte) bool { return c <= ' ' && (c == ' ' || c == '\n' || c == '\t') }

func isDigit(c byte) bool { return c-'0' < 10 }

func isPunctuation(c byte) bool { return c > ' ' && c < 0x7f && !djotchar.IsAlphanumeric(c) }

// wordRuneSize returns the length of the letter or digit at text[i], or 0.
func wordRuneSize(text string, i int) int {
	if r, size := utf8.DecodeRuneInString(text[min(i, len(text)):]); djotchar.IsWordRune(r) {
		return size
	}
	return 0
}

// at returns text[i], or a newline for any i outside the text.
func at(text string, i int) byte {
	if uint(i) < uint(len(text)) {
		return text[i]
	}
	return '\n'
}

// skipBlanks returns the first position from i on that is not a space or tab.
func skipBlanks(text string, i int) int {
	for i < len(text) && isBlank(text[i]) {
		i++
	}
	return i
}

// skipRun returns the first position from i on that does not hold c.
func skipRun(text string, i int, c byte) int {
	for i < len(text) && text[i] == c {
		i++
	}
	return i
}

// indexFrom returns the first position from i on that holds c, or len(text).
func indexFrom(text string, i int, c byte) int {
	if found := strings.IndexByte(text[i:], c); found >= 0 {
		return i + found
	}
	return len(text)
}

// appendUnescaped appends text with its backslash escapes resolved, and with
// each line ending and the blanks around it replaced by lineJoint.
func appendUnescaped(out []byte, text, lineJoint string) []byte {
	for {
		line, rest, more := strings.Cut(text, "\n")
		if more {
			line = strings.TrimRight(line, " \t")
		}
		for {
			i := strings.IndexByte(line, '\\')
			if i < 0 {
				break
			}
			if isPunctuation(at(line, i+1)) {
				out, line = append(append(out, line[:i]...), line[i+1]), line[i+2:]
			} else {
				out, line = append(out, line[:i+1]...), line[i+1:]
			}
		}
		if out = append(out, line...); !more {
			return out
		}
		out, text = append(out, lineJoint...), rest[skipBlanks(rest, 0):]
	}
}

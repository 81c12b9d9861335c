package record

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// Characters yields the index of each character in text, which is what the word in a range
// reads as, and where the character is written. It goes by the source alone, since a filter
// in another program has no items.
func (f *File) Characters(word Range, text string) iter.Seq2[int, Range] {
	return func(yield func(int, Range) bool) {
		written := word.Of(f.Text)
		for i, r := range text {
			written = afterComments(written)
			start, size := word.End-len(written), writtenSize(r, written)
			if !yield(i, Range{start, start + size}) {
				return
			}
			written = written[size:]
		}
	}
}

// afterComments returns text without the comments and empty braces at its start.
func afterComments(text string) string {
	for strings.HasPrefix(text, "{") {
		inner := strings.TrimLeft(text[1:], " \t\n")
		if inner == "" || inner[0] != '%' && inner[0] != '}' || !strings.Contains(inner, "}") {
			break
		}
		_, text, _ = strings.Cut(inner, "}")
	}
	return text
}

// writtenSize returns how many bytes at the start of written stand for r.
func writtenSize(r rune, written string) int {
	first, size := utf8.DecodeRuneInString(written)
	switch {
	case first == '\\' && (r != '\\' || strings.HasPrefix(written, `\\`)):
		size = len(`\*`)
	case first == r:
	case r == '—', r == '…':
		size = len("---")
	case r == '–', first == '{', strings.HasPrefix(written[size:], "}"): // a dash, or a quote with a brace
		size = len("--")
	}
	return min(size, len(written))
}

package djot

import (
	"bytes"

	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
)

// The reader warns of text that looks like Markdown's syntax. A backslash tells
// it that the text is meant, so these tests find at least what it would.

// looksLikeMath is given the text after a dollar sign.
func looksLikeMath(text []byte) bool {
	end := bytes.IndexByte(text, '$')
	return end == 0 || end > 0 && at(text, end+1) != '`' && (!isSpace(text[0]) && !isSpace(text[end-1]) || at(text, end+1) == '$')
}

// looksLikeEntity is given the text after an ampersand.
func looksLikeEntity(text []byte) bool {
	end := skip(text, 0, func(c byte) bool { return c == '#' || djotchar.IsAlphanumeric(c) })
	return end > 0 && at(text, end) == ';'
}

// looksLikeTag is given the text after a less-than sign.
func looksLikeTag(text []byte) bool {
	if first := at(text, 0); !djotchar.IsLetter(first) && first != '/' {
		return first == '!' && at(text, 1) == '-'
	}
	return at(text, skip(text, 0, func(c byte) bool { return c != '<' && c != '>' })) == '>'
}

// markdownMarker returns the position of the character to escape if the first line
// of a paragraph starts a block only in Markdown, or -1.
func markdownMarker(line []byte) int {
	switch hashes := skipRun(line, 0, '#'); {
	case bytes.HasPrefix(line, []byte("Table: ")):
		return len("Table")
	case hashes > 1 && djotchar.FollowsTightMarker(line[hashes:]), at(line, 0) == '>' && djotchar.FollowsTightMarker(line[1:]):
		return 0
	case bytes.HasPrefix(line, []byte("[!")) && djotchar.IsLetter(at(line, 2)):
		return 1
	}
	return -1
}

// endsWithMarker reports whether a space after text could make a heading, a quote or
// a list item of its last word, so that a non-breaking one would seem a mistake.
func endsWithMarker(text []byte) bool {
	last, before := at(text, len(text)-1), at(text, len(text)-2)
	return oneOf(last, "#>-") && (isSpace(before) || before == '#')
}

// gapAfterInitial returns the second space that tells a list's only marker, such as
// "J. ", from the initial of a name.
func gapAfterInitial(marker string, items int) string {
	if items == 1 && marker[1:] == ". " && djotchar.IsLetter(marker[0]) && marker != "a. " && marker != "i. " {
		return " "
	}
	return ""
}

// markerInLaterLine returns the position of the character to escape if word comes
// after a soft break and would start a block in Markdown, or -1.
func (d *draft) markerInLaterLine(word string) int {
	end := len(d.text)
	if d.kind == inHeading || end == 0 || d.text[end-1] != '\n' || at(d.text, end-2) == '\\' && !d.isMarked(end-2) {
		return -1
	}
	switch at(word, 0) {
	case '*', '^', '>': // have their own rules, since they are syntax in Djot too
		return -1
	case ':':
		if word != ":" {
			return -1
		}
		return 0
	case '=', '|':
		return 0
	}
	return djotchar.MarkerPunctuation(word)
}

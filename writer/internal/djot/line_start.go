package djot

import (
	"bytes"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
)

// paragraph writes text that starts a block, so that it starts no other kind.
func (r *renderer) paragraph(text []byte) {
	first, rest := r.cutLine(text)
	r.startLine()
	i := markerPunctuation(first)
	if i < 0 {
		i = markdownMarker(first)
	}
	if i >= 0 {
		r.buf = append(append(r.buf, first[:i]...), '\\')
		first = first[i:]
	} else if isTableRow(first) || r.pending && isCheckbox(first) {
		r.write(`\`)
	} else if isRule(first) || isCodeFence(first) || isDefinition(first) || !r.started && (startsWithBOM(first) || opensMetadata(first)) {
		r.write(separator)
	}
	r.buf = append(r.buf, first...)
	r.endLine()
	r.fill(rest)
}

// looksLikeMarker reports whether a person or a laxer parser might take a line
// that starts with text for a new block.
func looksLikeMarker(text []byte) bool {
	if at(text, skip(text, 0, djotchar.IsLetter)) == breakable { // the usual case, a word
		return false
	}
	return markerPunctuation(text) >= 0 || oneOf(at(text, 0), "|>") || bytes.HasPrefix(text, []byte("```")) || bytes.HasPrefix(text, []byte("==="))
}

// markerPunctuation returns the position of the character to escape if text
// starts with the marker of a heading, quote, list item, caption or div, or -1.
// Inline markup never has these shapes.
func markerPunctuation(text []byte) int {
	switch c := at(text, 0); {
	case c == '#' && isSpace(at(text, skipRun(text, 0, '#'))),
		oneOf(c, ">-+*:^") && isSpace(at(text, 1)),
		bytes.HasPrefix(text, []byte(":::")):
		return 0
	}
	start := 0
	if at(text, 0) == '(' {
		start = 1
	}
	end := skip(text, start, djotchar.IsAlphanumeric)
	if after := at(text, end); (after == ')' || after == '.' && start == 0) && isSpace(at(text, end+1)) && isListNumber(text[start:end]) {
		return end * (1 - start)
	}
	return -1
}

func isListNumber(number []byte) bool {
	madeOf := func(set string) bool { return consistsOf(number, func(c byte) bool { return oneOf(c, set) }) }
	return len(number) == 1 || madeOf("0123456789") || madeOf(romanLetters) || madeOf("IVXLCDM")
}

func isTableRow(line []byte) bool {
	return at(line, 0) == '|' && len(line) > 1 && bytes.HasSuffix(bytes.TrimRight(line, " \t"), []byte{'|'})
}

func isCheckbox(line []byte) bool {
	return at(line, 0) == '[' && oneOf(at(line, 1), " xX") && at(line, 2) == ']' && isSpace(at(line, 3))
}

// isRule reports whether line is a thematic break, if only with a bullet before it.
func isRule(line []byte) bool {
	return len(line) > 1 && consistsOf(line, func(c byte) bool { return oneOf(c, "-* \t") })
}

func isCodeFence(line []byte) bool {
	return bytes.HasPrefix(line, []byte("```")) && !bytes.ContainsRune(bytes.TrimLeft(line, "`"), '`')
}

// isDefinition reports whether line starts like that of a reference or a note.
func isDefinition(line []byte) bool {
	if at(line, 0) != '[' {
		return false
	}
	end := bytes.IndexByte(line, ']')
	return end > 0 && at(line, end+1) == ':' && (isSpace(at(line, end+2)) || line[1] == '^')
}

// startsWithBOM reports whether a file that starts with line would lose its first character.
func startsWithBOM(line []byte) bool { return bytes.HasPrefix(line, []byte("\ufeff")) }

// opensMetadata reports whether line could be the first fence of front matter.
func opensMetadata(line []byte) bool {
	name, hasDashes := strings.CutPrefix(strings.TrimRight(string(line), " \t"), "---")
	return name == "+++" || hasDashes && slices.Contains([]string{"toml", "yaml", "yml", "json"}, strings.ToLower(strings.TrimSpace(name)))
}

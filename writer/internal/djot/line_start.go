package djot

import (
	"bytes"

	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
	"github.com/djot2pandoc/djot2pandoc/internal/metavalue"
)

// paragraph writes text that starts a block, so that it starts no other kind.
func (r *renderer) paragraph(text []byte) {
	first, rest := r.cutLine(text)
	r.startLine()
	i := djotchar.MarkerPunctuation(first)
	if i < 0 {
		i = markdownMarker(first)
	}
	if i >= 0 {
		r.buf = append(append(r.buf, first[:i]...), '\\')
		first = first[i:]
	} else if isTableRow(first) || r.pending && isCheckbox(first) {
		r.write(`\`)
	} else if isRule(first) || isCodeFence(first) || isDefinition(first) || !r.started && (startsWithBOM(first) || opensMetadata(string(first))) {
		r.write(separator)
	}
	r.buf = append(r.buf, first...)
	r.endLine()
	r.fill(rest)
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

// opensMetadata reports whether line could be the first fence of front matter. A
// bare --- is escaped as a rule.
func opensMetadata(line string) bool {
	_, isFence := metavalue.Fence(line)
	return isFence
}

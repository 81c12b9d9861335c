package markup

import (
	"sort"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/djot2pandoc/djot2pandoc/diag"
)

// YAML removes indentation, folds lines and replaces escapes, but keeps the other
// characters of a value in order. Pairing them with those of the input finds
// where any part of the value was written. That waits until a position is needed.
type scalar struct {
	line, column int // of the YAML node
	runs         []run
}

// run starts a stretch that is the same in a value and in its input.
type run struct{ inValue, inInput int }

const yamlSpace = " \t\r\n"

// value returns a File for the text of a node, which is a value of key.
func (f *File) value(key, text string, node *yaml.Node) *File {
	return &File{Name: f.Name, Text: text, key: key, input: f, order: f.order, scalar: &scalar{line: node.Line, column: node.Column}}
}

// inputOffset returns where a byte of a metadata value was written.
func (f *File) inputOffset(offset int) int {
	s := f.scalar
	if s.runs == nil {
		s.runs = pairRuns(f.Text, f.input.Text, f.input.placeOf(s.line, s.column).Offset)
	}
	r := s.runs[sort.Search(len(s.runs), func(i int) bool { return s.runs[i].inValue > offset })-1]
	return r.inInput + offset - r.inValue
}

func (f *File) placeOf(line, column int) Place {
	return f.At(f.lines().Offset(diag.Position{Line: line, Column: column}))
}

// pairRuns matches value with the YAML node that starts at input[start].
func pairRuns(value, input string, start int) []run {
	rest, quote := scalarContent(input[start:])
	runs := []run{{0, len(input) - len(rest)}}
	for i, r := range value {
		if strings.ContainsRune(yamlSpace, r) {
			continue
		}
		rest = strings.TrimLeft(rest, yamlSpace)
		for quote == '"' && len(rest) > 1 && rest[0] == '\\' && strings.IndexByte("nrt"+yamlSpace, rest[1]) >= 0 {
			rest = strings.TrimLeft(rest[2:], yamlSpace)
		}
		if at, last := len(input)-len(rest), runs[len(runs)-1]; at-i != last.inInput-last.inValue {
			runs = append(runs, run{i, at})
		}
		rest = rest[min(len(rest), writtenSize(rest, quote)):]
	}
	return runs
}

// scalarContent skips the anchor, the tag and the opening quote or block header
// of a node.
func scalarContent(node string) (rest string, quote byte) {
	for strings.HasPrefix(node, "&") || strings.HasPrefix(node, "!") {
		node = strings.TrimLeft(node[strings.IndexAny(node, yamlSpace):], yamlSpace)
	}
	switch {
	case strings.HasPrefix(node, "|"), strings.HasPrefix(node, ">"):
		_, node, _ = strings.Cut(node, "\n")
	case strings.HasPrefix(node, `"`), strings.HasPrefix(node, "'"):
		return node[1:], node[0]
	}
	return node, 0
}

// writtenSize returns how many bytes at the start of text make one character.
func writtenSize(text string, quote byte) int {
	switch {
	case len(text) < 2:
	case quote == '\'' && text[0] == '\'':
		return len("''")
	case quote == '"' && text[0] == '\\':
		switch text[1] {
		case 'x':
			return len(`\x00`)
		case 'u':
			return len(`\u0000`)
		case 'U':
			return len(`\U00000000`)
		}
		return len(`\"`)
	}
	_, size := utf8.DecodeRuneInString(text)
	return size
}

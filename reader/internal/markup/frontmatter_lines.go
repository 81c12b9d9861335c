package markup

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/djot2pandoc/djot2pandoc/internal/metavalue"
)

// outline is what tells metadata from prose, at a glance over the lines.
type outline struct {
	// first is the first line that is neither blank nor a comment, without its
	// indentation, and firstAt its offset.
	first   string
	firstAt int
	// The lines that are indented no more than the first are counted as keys of
	// YAML, assignments of TOML, or others. Items and brackets do not count.
	keys, assignments, others int
	// leadingKeys is how many keys come before any of the others.
	leadingKeys            int
	blanks                 int
	startsBlank, endsBlank bool
}

func outlineOf(text string) outline {
	var o outline
	offset, indent := 0, 0
	for whole := range strings.Lines(text) {
		line := strings.Trim(whole, " \t\n")
		lineIndent := len(whole) - len(strings.TrimLeft(whole, " \t"))
		if o.first == "" && line != "" && line[0] != '#' {
			o.first, o.firstAt, indent = line, offset+lineIndent, lineIndent
		}
		switch o.endsBlank = line == ""; {
		case line == "":
			o.blanks++
			o.startsBlank = o.startsBlank || offset == 0
		case line[0] == '#' || lineIndent > indent:
		case isAssignment(line):
			o.assignments++
		case keyWords(line) > 0:
			if o.keys++; o.others == 0 {
				o.leadingKeys++
			}
		case !strings.HasPrefix(line, "- ") && line != "]" && line != "}" && !isTableHeader(line):
			o.others++
		}
		offset += len(whole)
	}
	return o
}

func (o outline) mostlyEntries() bool { return o.keys+o.assignments > o.others }

func (o outline) opensWithKeys() bool { return o.leadingKeys > 1 && !o.startsBlank }

// isProse reports whether the lines have no more of metadata than a sentence
// such as "Note: this is new", or are spaced as on a slide.
func (o outline) isProse() bool {
	name, _ := cutName(o.first)
	initial, _ := utf8.DecodeRuneInString(name)
	isSentence := unicode.IsUpper(initial) && !metavalue.HoldsText(strings.ToLower(name))
	return o.keys+o.assignments < 2 && (isSentence || o.endsBlank && o.blanks > 1)
}

// mayBeYAML reports whether the lines are front matter if they can be decoded.
func (o outline) mayBeYAML() bool {
	isJSON := o.first == "{" || strings.HasPrefix(o.first, `{"`)
	return isJSON || !o.isProse() && (keyWords(o.first) > 0 || o.keys > 1 && o.mostlyEntries())
}

// cutName splits off the word or quoted string that line starts with.
func cutName(line string) (name, rest string) {
	rest = strings.TrimLeftFunc(line, func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || strings.ContainsRune("_-./", r)
	})
	if strings.HasPrefix(line, `"`) || strings.HasPrefix(line, "'") {
		_, rest, _ = strings.Cut(line[1:], line[:1])
	}
	return line[:len(line)-len(rest)], rest
}

// startsWithKey reports whether text starts with a name, a colon and white
// space, which is always taken for YAML.
func startsWithKey(text string) bool {
	line, _, _ := strings.Cut(text, "\n")
	name, rest := cutName(line)
	return name != "" && endsKey(rest)
}

func endsKey(rest string) bool {
	return rest == ":" || strings.HasPrefix(rest, ": ") || strings.HasPrefix(rest, ":\t")
}

// keyWords returns how many words the YAML key has that line starts with, or 0
// if it starts with none, or with more of a sentence than a key is likely to be.
func keyWords(line string) int {
	const most = 4
	if startsWithKey(line) {
		return 1
	}
	if first, _ := utf8.DecodeRuneInString(line); first != '$' && first != '_' && !unicode.IsLetter(first) && !unicode.IsDigit(first) {
		return 0
	}
	for i := 0; i < len(line) && strings.IndexByte(",;!?*`=", line[i]) < 0; i++ {
		if endsKey(line[i:]) {
			if words := len(strings.Fields(line[:i])); words <= most {
				return words
			}
			break
		}
	}
	return 0
}

// misspelledKey says what keeps line from starting with a YAML key, if it nearly does.
func misspelledKey(line string) string {
	name, rest := cutName(line)
	value, hasColon := strings.CutPrefix(rest, ":")
	next, _ := utf8.DecodeRuneInString(value)
	switch {
	case name == "" || keyWords(line) > 0:
	case strings.HasPrefix(rest, "："):
		return "the colon after " + name + " is a full-width one"
	case !hasColon:
	case next == '\u00a0' || next == '\u202f':
		return "the space after " + name + ": is a non-breaking one"
	case unicode.IsSpace(next):
		return "the space after " + name + ": is not a plain one"
	case next != '/' && next != '\\' && next != ':' && (name[0] < '0' || name[0] > '9'): // no URL, path or time
		return "no space follows " + name + ":"
	}
	return ""
}

// assigned returns the value in a line such as a.b = value.
func assigned(line string) string {
	name, rest := cutName(line)
	for strings.HasSuffix(name, ".") || strings.HasPrefix(rest, ".") {
		name, rest = cutName(rest)
	}
	value, ok := strings.CutPrefix(strings.TrimLeft(rest, " \t"), "=")
	if name == "" || !ok {
		return ""
	}
	return strings.TrimLeft(value, " \t")
}

// isAssignment reports whether line gives a key what starts like a TOML value.
func isAssignment(line string) bool {
	value := assigned(line)
	return assignsText(line) || value != "" && strings.IndexByte("[{+-0123456789", value[0]) >= 0 ||
		strings.HasPrefix(value, "true") || strings.HasPrefix(value, "false")
}

// assignsText reports whether line is like title = "…", which no equation is.
func assignsText(line string) bool {
	name, _ := cutName(line)
	value := assigned(line)
	return value != "" && (metavalue.HoldsText(name) || value[0] == '"' || value[0] == '\'' || strings.HasPrefix(value, "“"))
}

func isTableHeader(line string) bool {
	name, rest := cutName(strings.TrimLeft(line, "["))
	return strings.HasPrefix(line, "[") && name != "" && (rest == "]" || rest == "]]")
}

package bibliography

import (
	"cmp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
)

// bibtex reads entries one by one. One that is broken ends where the next line
// starts with @, so a file that is being edited still gives all its keys.
type bibtex struct {
	rest   string
	macros map[string]string
}

// longestValue keeps macros that are made of macros from growing without bound.
const longestValue = 4096

func parseBibTeX(text string) (works []Work) {
	b := bibtex{rest: text, macros: map[string]string{}}
	for {
		next := strings.IndexAny(b.rest, "@%")
		if next < 0 {
			return works
		}
		if b.rest = b.rest[next:]; b.take('%') {
			_, b.rest, _ = strings.Cut(b.rest, "\n")
			continue
		}
		b.take('@')
		kind := strings.ToLower(b.word("{(@"))
		switch {
		case kind == "comment" || kind == "preamble":
			b.value()
		case !b.take('{') && !b.take('('):
		case kind == "string":
			b.fields(b.macros)
		default:
			// @xdata only lends its fields to other entries.
			if work := b.entry(); work.Key != "" && kind != "xdata" {
				works = append(works, work)
			}
		}
	}
}

// entry ignores BibLaTeX's ids, since citeproc finds no work by such an alias.
func (b *bibtex) entry() Work {
	key, fields := b.word(",}"), map[string]string{}
	b.fields(fields)
	return Work{key, plain(fields["title"]), surnames(cmp.Or(fields["author"], fields["editor"])), yearIn(cmp.Or(fields["year"], fields["date"]))}
}

func (b *bibtex) fields(into map[string]string) {
	for {
		b.take(',')
		for b.take('%') {
			_, b.rest, _ = strings.Cut(b.rest, "\n")
		}
		name := strings.ToLower(b.word("=,})@"))
		if !b.take('=') {
			return
		}
		value := b.value()
		for b.take('#') {
			value = value[:min(len(value), longestValue)] + b.value()
		}
		into[name] = value[:min(len(value), longestValue)]
	}
}

// take passes white space, and then c if it is next.
func (b *bibtex) take(c byte) bool {
	b.rest = strings.TrimLeftFunc(b.rest, unicode.IsSpace)
	if b.rest == "" || b.rest[0] != c {
		return false
	}
	b.rest = b.rest[1:]
	return true
}

func (b *bibtex) word(enders string) (word string) {
	b.rest = strings.TrimLeftFunc(b.rest, unicode.IsSpace)
	end := strings.IndexFunc(b.rest, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(enders, r) })
	if end < 0 {
		end = len(b.rest)
	}
	word, b.rest = b.rest[:end], b.rest[end:]
	return word
}

func (b *bibtex) value() (value string) {
	closer := byte('}')
	if b.take('"') {
		closer = '"'
	} else if !b.take('{') {
		word := b.word(",})#@")
		return cmp.Or(b.macros[strings.ToLower(word)], word)
	}
	depth, i := 0, 0
	for ; i < len(b.rest) && (depth > 0 || b.rest[i] != closer) && !strings.HasPrefix(b.rest[i:], "\n@"); i++ {
		switch b.rest[i] {
		case '\\':
			i++
		case '{':
			depth++
		case '}':
			depth--
		}
	}
	value, b.rest = b.rest[:min(i, len(b.rest))], b.rest[min(i+1, len(b.rest)):]
	return value
}

func surnames(list string) string {
	var names []string
	name := ""
	for word := range strings.FieldsSeq(list + " and") {
		if word != "and" || strings.Count(name, "{") > strings.Count(name, "}") {
			name = strings.TrimSpace(name + " " + word)
			continue
		}
		if family, _, inverted := strings.Cut(name, ","); inverted {
			name = family
		} else if !strings.HasPrefix(name, "{") || !strings.HasSuffix(name, "}") {
			name = name[strings.LastIndexByte(name, ' ')+1:]
		}
		names, name = append(names, plain(name)), ""
	}
	return strings.Replace(shortList(names), " and others", " et al.", 1)
}

// plain drops TeX's braces and the commands that take an argument, and puts in
// the common accents and letters.
func plain(tex string) string {
	var text strings.Builder
	var accent rune
	for i := 0; i < len(tex); i++ {
		switch c := tex[i]; {
		case c == '{' || c == '}' || c == '$' || c == ' ' && accent != 0:
		case c == '~':
			text.WriteByte(' ')
		case c == '\\' && i+1 < len(tex):
			end := i + 2
			for djotchar.IsLetter(tex[i+1]) && end < len(tex) && djotchar.IsLetter(tex[end]) {
				end++
			}
			command := tex[i+1 : end]
			if n := strings.Index("`'^~=u.\"rHvck", command); n >= 0 && len(command) == 1 {
				accent = []rune("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328")[n]
			} else if command == "i" {
				end--
			} else if letter := specialLetter(command); letter != "" || !strings.HasPrefix(tex[end:], "{") || strings.HasPrefix(tex[end:], "{}") {
				text.WriteString(cmp.Or(letter, command))
			}
			i = end - 1
		default:
			if text.WriteByte(c); accent != 0 && djotchar.IsLetter(c) {
				text.WriteRune(accent)
			}
			accent = 0
		}
	}
	return norm.NFC.String(strings.Join(strings.Fields(strings.ToValidUTF8(text.String(), "")), " "))
}

func specialLetter(command string) string {
	_, rest, _ := strings.Cut(" ss=ß o=ø O=Ø l=ł L=Ł aa=å AA=Å ae=æ AE=Æ oe=œ OE=Œ ", " "+command+"=")
	letter, _, _ := strings.Cut(rest, " ")
	return letter
}

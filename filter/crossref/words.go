package crossref

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// words is what the filter writes in one language.
type words struct {
	named     map[string]name // by the keys of wordKeys
	separator string          // between a caption's number and its text
}

type name struct{ one, many string }

// wordKeys has the keys of the words, in the order of a [translation].
const wordKeys = "fig tbl eq lst sec thm lem cor def ex prop rem exr chapter appendix proof and lof lot separator"

// words returns English if it does not know the language.
func (s settings) words() (w words, known bool) {
	row, known := translation(s.lang)
	fields := strings.Split(row, "|")
	w.named = map[string]name{}
	for i, key := range strings.Fields(wordKeys) {
		one, many, _ := strings.Cut(fields[i], ",")
		if w.named[key] = (name{one, cmp.Or(many, one)}); s.ownWords[key] != nil {
			w.named[key] = *s.ownWords[key]
		}
	}
	w.separator = strings.TrimRight(w.named["separator"].one, " ")
	return w, known
}

// nameOf keeps the usual plural for a kind that was given only the usual singular.
func (w *words) nameOf(k *kind) name {
	usual := w.named[cmp.Or(k.like, k.key)]
	if k.name == nil || *k.name == (name{usual.one, usual.one}) {
		return usual
	}
	return *k.name
}

// title is the name as it starts a caption or a statement.
func (w *words) title(k *kind) string { return capitalized(w.nameOf(k).one) }

func capitalized(text string) string {
	if text == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToTitle(first)) + text[size:]
}

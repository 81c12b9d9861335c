package djot

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
)

const (
	titleKey = "title"
	// fewKeys is how many keys are compared one by one before a map pays off.
	fewKeys = 12
)

// appendAttributes appends {…} with space between the items.
func (r *renderer) appendAttributes(out []byte, attr ast.Attr, space byte) []byte {
	out = append(out, '{')
	start := len(out)
	if attr.ID != "" {
		out = append(r.appendIdentifier(out, attr.ID), space)
	}
	out = r.appendClasses(out, r.spellableClasses(attr.Classes), space)
	for _, pair := range r.spellableKeys(attr.KeyValues) {
		if len(out) == start && oneOf(pair.Key[0], "_-") {
			out = append(out, ' ') // or it would open emphasis or a deletion
		}
		out = append(r.appendPair(out, pair.Key, pair.Value), space)
	}
	return append(out[:max(start, len(out)-1)], '}')
}

func (r *renderer) appendIdentifier(out []byte, id string) []byte {
	for i := skip(id, 0, djotchar.IsKeyByte); i < len(id); i = skip(id, i, djotchar.IsKeyByte) {
		c, size := utf8.DecodeRuneInString(id[i:])
		if i += size; !djotchar.IsWordRune(c) {
			return r.appendPair(out, "id", id)
		}
	}
	return append(append(out, '#'), id...)
}

// appendClasses appends a space after each item. Other parsers take only ASCII
// after a dot, and let class="…" replace the classes before it.
func (r *renderer) appendClasses(out []byte, classes []string, space byte) []byte {
	if !slices.ContainsFunc(classes, func(class string) bool { return !consistsOf(class, djotchar.IsKeyByte) }) {
		for _, class := range classes {
			out = append(append(append(out, '.'), class...), space)
		}
		return out
	}
	// In a value with a space, other kinds of white space would split a class too.
	if !strings.ContainsFunc(strings.Join(classes, ""), unicode.IsSpace) {
		classes = []string{strings.Join(classes, " ")}
	}
	for _, class := range classes {
		out = append(r.appendPair(out, "class", class), space)
	}
	return out
}

func (r *renderer) appendPair(out []byte, key, value string) []byte {
	out = append(append(out, key...), '=', '"')
	inRow := r.draft.kind == inCell
	if value = r.cleanLine(value); !inRow && strings.IndexByte(value, '"') < 0 && strings.IndexByte(value, '\\') < 0 {
		return append(append(out, value...), '"')
	}
	for _, c := range []byte(value) {
		if c == '"' || c == '\\' || inRow && (c == '|' || c == '`') {
			out = append(out, '\\')
		}
		out = append(out, c)
	}
	return append(out, '"')
}

// spellableClasses splits classes at spaces and drops empty ones, as HTML would.
func (r *renderer) spellableClasses(classes []string) []string {
	isOdd := func(class string) bool {
		return !consistsOf(class, func(c byte) bool { return c != ' ' && c != '\n' && c != '\r' })
	}
	if !slices.ContainsFunc(classes, isOdd) {
		return classes
	}
	r.warn(codeAttribute, "a class cannot be empty or hold a space; each word of it is written as a class")
	return strings.Fields(strings.Join(classes, " "))
}

func isSpellableKey(key string) bool {
	return consistsOf(key, djotchar.IsKeyByte) && key != "id" && key != "class"
}

// spellableKeys renames the keys that Djot cannot spell, and repeated ones,
// whose earlier values it would drop.
func (r *renderer) spellableKeys(pairs []ast.KeyValue) []ast.KeyValue {
	fine := len(pairs) <= fewKeys
	for i := 0; fine && i < len(pairs); i++ {
		key := pairs[i].Key
		fine = isSpellableKey(key) && !slices.ContainsFunc(pairs[:i], func(other ast.KeyValue) bool { return other.Key == key })
	}
	if fine {
		return pairs
	}
	pairs = slices.Clone(pairs)
	uses := make(map[string]int, len(pairs))
	for i, pair := range pairs {
		stem := respellKey(pair.Key)
		key := stem
		for uses[key] > 0 {
			uses[stem]++
			key = stem + "-" + strconv.Itoa(uses[stem])
		}
		if uses[key], pairs[i].Key = 1, key; key != pair.Key {
			r.warn(codeAttribute, fmt.Sprintf("the attribute %s is repeated or has a name that Djot does not allow; it is written as %s", quoted(pair.Key), quoted(key)))
		}
	}
	return pairs
}

func respellKey(key string) string {
	if isSpellableKey(key) {
		return key
	}
	var spelled strings.Builder
	for _, c := range key {
		switch {
		case c >= utf8.RuneSelf:
			fmt.Fprintf(&spelled, "u%04x", c)
		case djotchar.IsKeyByte(byte(c)):
			spelled.WriteRune(c)
		default:
			spelled.WriteByte('-')
		}
	}
	if !isSpellableKey(spelled.String()) {
		return "data-" + key
	}
	return spelled.String()
}

// withTitle returns attr with the title of a link or image as its first key.
func withTitle(attr ast.Attr, title string) ast.Attr {
	if title == "" {
		if title = attr.Get(titleKey); title == "" {
			return attr
		}
		attr.Unset(titleKey)
	}
	attr.KeyValues = slices.Concat([]ast.KeyValue{{Key: titleKey, Value: title}}, attr.KeyValues)
	return attr
}

// lacksFirstKey reports whether rest is whole without its first key. The reader
// puts the key of a convention first, so only then is its syntax exact.
func lacksFirstKey(rest, whole ast.Attr) bool {
	return len(whole.KeyValues) > 0 && slices.Equal(rest.KeyValues, whole.KeyValues[1:])
}

// blockAttributes writes the line above a block, if it needs one.
func (r *renderer) blockAttributes(attr ast.Attr) {
	if !attr.HasAttributes() {
		return
	}
	r.draft.kind = inParagraph
	r.draft.text = r.appendAttributes(r.draft.text[:0], attr, r.wordSpace())
	if string(r.draft.text) != separator {
		outer := r.open("", " ")
		r.fill(r.draft.text)
		r.close(outer)
	}
}

// wordSpace returns the space that stands between words in text that is filled.
func (r *renderer) wordSpace() byte {
	if r.Columns > 0 {
		return breakable
	}
	return ' '
}

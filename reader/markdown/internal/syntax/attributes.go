package syntax

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/util"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// Attributes are attributes as written, with the keys "id" and "class" for
// #id and .class.
type Attributes []ast.KeyValue

// ScanAttributes reads one or more groups such as {#id .class key="value"} from
// the start of s. The length is 0 if there is none.
//
// Trying it at every brace is linear: a brace outside quotes ends a group, so
// at most two attempts, one in and one out of quotes, pass over any byte.
func ScanAttributes(s string) (attributes Attributes, length int) {
	for At(s, length) == '{' {
		more, end := scanGroup(attributes, s, length)
		if end == 0 {
			break
		}
		attributes, length = more, end
	}
	return attributes, length
}

func scanGroup(attributes Attributes, s string, start int) (_ Attributes, end int) {
	for i := Skip(s, start+1, Whitespace); ; {
		attribute, length := scanAttribute(s[i:])
		if length == 0 {
			return nil, 0
		}
		attributes = append(attributes, attribute)
		next := Skip(s, i+length, Whitespace)
		if At(s, next) == '}' {
			return attributes, next + 1
		}
		if next == i+length {
			return nil, 0
		}
		i = next
	}
}

func scanAttribute(s string) (_ ast.KeyValue, length int) {
	switch At(s, 0) {
	case '#':
		return shorthand("id", s[1:1+Word(s[1:], "-_:.")])
	case '.':
		return shorthand("class", s[1:1+Word(s[1:], "-_")])
	}
	equals := 0
	for util.IsAlphaNumeric(At(s, equals)) || strings.IndexByte("_:.-", At(s, equals)) >= 0 {
		equals++
	}
	if At(s, equals) != '=' || strings.IndexByte("=.-0123456789", s[0]) >= 0 {
		return ast.KeyValue{}, 0
	}
	value, length := scanValue(s[equals+1:])
	if length == 0 {
		return ast.KeyValue{}, 0
	}
	// Entities count in a value, and backslashes do not.
	return ast.KeyValue{Key: s[:equals], Value: Unescape(strings.ReplaceAll(value, `\`, `\\`))}, equals + 1 + length
}

func shorthand(key, name string) (_ ast.KeyValue, length int) {
	if name == "" {
		return ast.KeyValue{}, 0
	}
	return ast.KeyValue{Key: key, Value: name}, 1 + len(name)
}

func scanValue(s string) (value string, length int) {
	if At(s, 0) != '"' {
		length = max(0, strings.IndexAny(s, Whitespace+"\"'`=<>{}"))
		return s[:length], length
	}
	if value, _, closed := strings.Cut(s[1:], `"`); closed {
		return value, len(value) + 2
	}
	return "", 0
}

// CutAttributes splits off the attributes that s ends with, if any.
func CutAttributes(s string) (before string, attributes Attributes) {
	if !strings.HasSuffix(s, "}") {
		return s, nil
	}
	for i := 0; i < len(s); i++ {
		attributes, length := ScanAttributes(s[i:])
		if i+length == len(s) {
			return s[:i], attributes
		}
		i += max(0, length-1)
	}
	return s, nil
}

// ScanRawFormat reads {=format} from the start of s. The length is 0 if it is
// not there.
func ScanRawFormat(s string) (format string, length int) {
	equals := Skip(s, 1, Whitespace)
	if At(s, 0) != '{' || At(s, equals) != '=' {
		return "", 0
	}
	format = s[equals+1:][:Word(s[equals+1:], "")]
	if end := Skip(s, equals+1+len(format), Whitespace); format != "" && At(s, end) == '}' {
		return format, end + 1
	}
	return "", 0
}

// before joins a and attr as pandoc does: the first identifier counts, and the
// last of each class and key.
func (a Attributes) before(attr ast.Attr) ast.Attr {
	var joined ast.Attr
	for _, pair := range a {
		switch pair.Key {
		case "id":
			if joined.ID == "" {
				joined.ID = pair.Value
			}
		case "class":
			joined.Classes = slices.AppendSeq(joined.Classes, strings.FieldsSeq(pair.Value))
		default:
			joined.KeyValues = append(joined.KeyValues, pair)
		}
	}
	if joined.ID == "" {
		joined.ID = attr.ID
	}
	joined.Classes = lastOfEach(append(joined.Classes, attr.Classes...), func(class string) string { return class })
	joined.KeyValues = lastOfEach(append(joined.KeyValues, attr.KeyValues...), func(pair ast.KeyValue) string { return pair.Key })
	return joined
}

// lastOfEach removes, in place, the items whose key a later one has.
func lastOfEach[T any](list []T, key func(T) string) []T {
	if len(list) < 2 {
		return list
	}
	seen := map[string]bool{}
	kept := len(list)
	for _, item := range slices.Backward(list) {
		if !seen[key(item)] {
			seen[key(item)] = true
			kept--
			list[kept] = item
		}
	}
	return list[kept:]
}

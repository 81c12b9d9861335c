package ast

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// ownFields returns all of node but its children, as [Dump] writes it. Like the
// functions below, it puts a space in front of each field.
func ownFields(node Node) string {
	switch n := node.(type) {
	case *Str:
		return quotedField(n.Text)
	case *Quoted:
		return " " + n.Type.String()
	case *Code:
		return attrField(n.Attr) + quotedField(n.Text)
	case *Math:
		return " " + n.Type.String() + quotedField(n.Text)
	case *RawInline:
		return " " + bareOrQuoted(n.Format) + quotedField(n.Text)
	case *Link:
		return attrField(n.Attr) + targetFields(n.Target)
	case *Image:
		return attrField(n.Attr) + targetFields(n.Target)
	case *CodeBlock:
		return attrField(n.Attr) + quotedField(n.Text)
	case *RawBlock:
		return " " + bareOrQuoted(n.Format) + quotedField(n.Text)
	case *OrderedList:
		return " " + strconv.Itoa(n.First()) + field("", n.Style) + field("", n.Delimiter)
	case *Header:
		return " " + strconv.Itoa(n.Level) + attrField(n.Attr)
	case Attributed:
		return attrField(*n.Attributes())
	case MetaString:
		return quotedField(string(n))
	case MetaBool:
		return " " + strconv.FormatBool(bool(n))
	default:
		return ""
	}
}

// field leaves out a zero value.
func field[T comparable](label string, value T) string {
	var zero T
	if value == zero {
		return ""
	}
	return fmt.Sprintf(" %s%v", label, value)
}

func spanField(label string, span int) string {
	if span <= 1 {
		return ""
	}
	return field(label, span)
}

func quotedField(text string) string { return " " + strconv.Quote(text) }

func targetFields(target Target) string {
	fields := " URL=" + strconv.Quote(target.URL)
	if target.Title != "" {
		fields += " Title=" + strconv.Quote(target.Title)
	}
	return fields
}

func attrField(attr Attr) string {
	if !attr.HasAttributes() {
		return ""
	}
	var parts []string
	if attr.ID != "" {
		parts = append(parts, "#"+bareOrQuoted(attr.ID))
	}
	for _, class := range attr.Classes {
		parts = append(parts, "."+bareOrQuoted(class))
	}
	for _, pair := range attr.KeyValues {
		parts = append(parts, bareOrQuoted(pair.Key)+"="+strconv.Quote(pair.Value))
	}
	return " {" + strings.Join(parts, " ") + "}"
}

func bareOrQuoted(name string) string {
	isOdd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_:.", r)
	}
	if name == "" || strings.ContainsFunc(name, isOdd) {
		return strconv.Quote(name)
	}
	return name
}

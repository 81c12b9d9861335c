package reader_test

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// notation writes a document compactly, one top-level block to a line. A Str is
// its quoted text, a Space is _, and other nodes are Type(fields) without the
// fields that are zero.
func notation(doc *ast.Document) string {
	var out strings.Builder
	for _, key := range slices.Sorted(maps.Keys(doc.Meta)) {
		fmt.Fprintf(&out, "%s: %s\n", key, describe(reflect.ValueOf(doc.Meta[key])))
	}
	for _, block := range doc.Blocks {
		fmt.Fprintln(&out, describe(reflect.ValueOf(block)))
	}
	return out.String()
}

func describe(value reflect.Value) string {
	switch v := value.Interface().(type) {
	case *ast.Str:
		return describe(reflect.ValueOf(v.Text))
	case *ast.Space:
		return "_"
	case ast.Attr:
		return describeAttr(v)
	case ast.MetaString, ast.MetaBool:
		return fmt.Sprintf("%T(%#v)", v, v)[len("ast."):]
	case ast.MetaMap:
		return "{" + strings.ReplaceAll(strings.TrimSpace(notation(&ast.Document{Meta: v})), "\n", ", ") + "}"
	case string:
		return fmt.Sprintf("%q", v)
	}
	var parts []string
	switch value.Kind() {
	case reflect.Interface, reflect.Pointer:
		return describe(value.Elem())
	case reflect.Slice:
		for i := range value.Len() {
			parts = append(parts, describe(value.Index(i)))
		}
		return value.Type().Name() + "[" + strings.Join(parts, " ") + "]"
	case reflect.Struct:
		for i := range value.NumField() {
			if part := describeField(value.Type().Field(i).Name, value.Field(i)); part != "" {
				parts = append(parts, part)
			}
		}
		if len(parts) == 1 && parts[0][0] == '[' {
			return value.Type().Name() + parts[0]
		}
		return strings.TrimSuffix(value.Type().Name()+"("+strings.Join(parts, " ")+")", "()")
	}
	return fmt.Sprint(value.Interface())
}

func describeField(name string, field reflect.Value) string {
	switch {
	case name == "Type" || name == "Mode":
		return describe(field)
	case field.IsZero() || (name == "RowSpan" || name == "ColSpan") && field.Int() == 1:
		return ""
	case slices.Contains([]string{"Prefix", "Suffix", "Title", "NoteNum", "RowSpan", "ColSpan"}, name), name == "Head" && field.Kind() == reflect.Slice:
		return name + "=" + describe(field)
	}
	return describe(field)
}

func describeAttr(attr ast.Attr) string {
	var parts []string
	if attr.ID != "" {
		parts = append(parts, "#"+attr.ID)
	}
	for _, class := range attr.Classes {
		parts = append(parts, "."+class)
	}
	for _, pair := range attr.KeyValues {
		parts = append(parts, fmt.Sprintf("%s=%q", pair.Key, pair.Value))
	}
	return "{" + strings.Join(parts, " ") + "}"
}

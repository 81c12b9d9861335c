package defaults

import (
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-json/jsontext"
	"go.yaml.in/yaml/v4"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/metavalue"
)

// value is a YAML value as pandoc types it, with its aliases written out.
type value struct {
	kind   kind
	at     diag.Position
	text   string // of a scalar; a number or boolean is spelt as in JSON
	items  []*value
	fields []field
}

type field struct {
	key   string
	at    diag.Position
	value *value
}

type kind uint8

const (
	null kind = iota
	boolean
	number
	text
	list
	mapping
)

const (
	maxDepth = 100
	nodeCost = 128 // about what a value takes besides its text
)

// readYAML returns the mapping that source holds.
func (f *file) readYAML(source string) (*value, error) {
	decoder := yaml.NewDecoder(strings.NewReader(source))
	root := &value{kind: mapping}
	for first := true; ; first = false {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return root, nil
		} else if syntax, ok := errors.AsType[*yaml.LoadError](err); ok {
			return nil, failure(f.path, diag.Position{Line: syntax.Mark.Line, Column: syntax.Mark.Column}, "invalid YAML: %s", syntax.Message)
		} else if err != nil {
			return nil, failure(f.path, diag.Position{}, "invalid YAML: %v", err)
		}
		if len(document.Content) == 0 {
			continue
		}
		v, err := f.value(document.Content[0], 0)
		switch {
		case err != nil:
			return nil, err
		case v.kind == null:
		case !first:
			return nil, failure(f.path, v.at, "a defaults file is one YAML document, and a second starts here")
		case v.kind != mapping:
			return nil, failure(f.path, v.at, "a defaults file must be a YAML mapping, with lines such as to: docx")
		default:
			root = v
		}
	}
}

func position(node *yaml.Node) diag.Position {
	return diag.Position{Line: node.Line, Column: node.Column}
}

func (f *file) tooLarge(at diag.Position) error {
	return failure(f.path, at, "the defaults are larger than %d MiB, with their aliases and variables written out", maxSize>>20)
}

func (f *file) value(node *yaml.Node, depth int) (*value, error) {
	v := &value{at: position(node)}
	if f.expanded += len(node.Value) + nodeCost; f.expanded > maxSize {
		return nil, f.tooLarge(v.at)
	}
	if depth > maxDepth {
		return nil, failure(f.path, v.at, "the value is nested more than %d deep, or holds itself", maxDepth)
	}
	switch node.Kind {
	case yaml.AliasNode:
		return f.value(node.Alias, depth+1)
	case yaml.MappingNode:
		v.kind = mapping
		return v, f.readFields(v, node, depth)
	case yaml.SequenceNode:
		v.kind = list
		for _, child := range node.Content {
			item, err := f.value(child, depth+1)
			if err != nil {
				return nil, err
			}
			v.items = append(v.items, item)
		}
	default:
		if v.kind, v.text = scalar(node); strings.ContainsRune(v.text, 0) {
			return nil, failure(f.path, v.at, "a value cannot hold a NUL character")
		}
	}
	return v, nil
}

// readFields lets the later of two keys win, and any key over those from "<<".
func (f *file) readFields(v *value, node *yaml.Node, depth int) error {
	var own, merged []field
	for i := 0; i+1 < len(node.Content); i += 2 {
		key := node.Content[i]
		if key.Kind != yaml.ScalarNode {
			return failure(f.path, position(key), "a key must be plain text; put a value that starts with { or [ in quotes")
		}
		f.expanded += len(key.Value)
		child, err := f.value(node.Content[i+1], depth+1)
		if err != nil {
			return err
		}
		if key.ShortTag() != "!!merge" {
			own = append(own, field{key.Value, position(key), child})
			continue
		}
		for _, source := range append(child.items, child) {
			merged = append(merged, source.fields...)
		}
	}
	slices.Reverse(own)
	v.fields = append(own, merged...)
	slices.SortStableFunc(v.fields, func(a, b field) int { return strings.Compare(a.key, b.key) })
	v.fields = slices.CompactFunc(v.fields, func(a, b field) bool { return a.key == b.key })
	return nil
}

// scalar types a value as pandoc does.
func scalar(node *yaml.Node) (kind, string) {
	if node.Style != 0 {
		return text, node.Value
	}
	switch node.Value {
	case "", "~", "null", "Null", "NULL":
		return null, ""
	}
	if value, ok := metavalue.Bool(node.Value); ok {
		return boolean, strconv.FormatBool(value)
	}
	base := 10
	if strings.HasPrefix(node.Value, "0x") || strings.HasPrefix(node.Value, "0o") {
		base = 0
	}
	if n, err := strconv.ParseInt(node.Value, base, 64); err == nil {
		return number, strconv.FormatInt(n, 10)
	}
	// A whole number that is too long stays text, as a float would lose digits.
	isDecimal := strings.Trim(node.Value, "+-.0123456789eE") == "" && strings.ContainsAny(node.Value, ".eE") && node.Value[0] != '.'
	if n, err := strconv.ParseFloat(node.Value, 64); err == nil && isDecimal && !math.IsInf(n, 0) {
		return number, strconv.FormatFloat(n, 'f', -1, 64)
	}
	return text, node.Value
}

// get returns the value of a key, or null.
func (v *value) get(key string) *value {
	for _, field := range v.fields {
		if field.key == key {
			return field.value
		}
	}
	return &value{}
}

// meta returns the value as metadata, in which text is not markup.
func (v *value) meta() ast.MetaValue {
	switch v.kind {
	case boolean:
		return ast.MetaBool(v.text == "true")
	case mapping:
		return v.metaMap()
	case list:
		items := ast.MetaList{}
		for _, item := range v.items {
			items = append(items, item.meta())
		}
		return items
	}
	return ast.MetaString(v.text)
}

func (v *value) metaMap() ast.MetaMap {
	meta := ast.MetaMap{}
	for _, field := range v.fields {
		if !strings.HasSuffix(field.key, "_") { // as in pandoc, a key for other programs
			meta[field.key] = field.value.meta()
		}
	}
	return meta
}

func (v *value) appendJSON(out []byte) []byte {
	switch v.kind {
	case null:
		return append(out, "null"...)
	case text:
		return appendString(out, v.text)
	case list:
		out = append(out, '[')
		for i, item := range v.items {
			out = item.appendJSON(separate(out, i))
		}
		return append(out, ']')
	case mapping:
		out = append(out, '{')
		for i, field := range v.fields {
			out = field.value.appendJSON(append(appendString(separate(out, i), field.key), ':'))
		}
		return append(out, '}')
	}
	return append(out, v.text...)
}

func separate(out []byte, index int) []byte {
	if index > 0 {
		return append(out, ',')
	}
	return out
}

func appendString(out []byte, text string) []byte {
	out, _ = jsontext.AppendQuote(out, text) // bytes that are not UTF-8 become U+FFFD
	return out
}

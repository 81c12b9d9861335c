package markup

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	toml "github.com/pelletier/go-toml/v2/unstable"
	"go.yaml.in/yaml/v4"
)

// TOML becomes the nodes that YAML would give, so one set of rules reads both.
// The library's parser is used without its decoder, which loses places and the
// spelling of numbers, and is quadratic in the number of keys.
type tomlDecoder struct {
	file   *File
	start  int // of the TOML in the file
	tables map[tomlKey]*yaml.Node
	// closed holds the tables that a header or braces have defined, and the
	// arrays that are written as a value.
	closed map[*yaml.Node]bool
	err    *syntaxError
}

type tomlKey struct {
	table *yaml.Node
	name  string
}

// decodeTOML decodes a part of file.
func (j *Job) decodeTOML(file *File, start, end int) metadata {
	d := tomlDecoder{file: file, start: start, tables: map[tomlKey]*yaml.Node{}, closed: map[*yaml.Node]bool{}}
	root := d.node(yaml.MappingNode, 0)
	text := []byte(file.Text[start:end])
	var parser toml.Parser
	parser.Reset(text)
	for table := root; d.err == nil && !j.Failed() && parser.NextExpression(); {
		if expression := parser.Expression(); expression.Kind == toml.KeyValue {
			d.assign(table, expression)
		} else {
			table = d.header(root, expression)
		}
	}
	if err := parser.Error(); err != nil {
		offset := 0
		if syntax, ok := errors.AsType[*toml.ParserError](err); ok && syntax.Highlight != nil {
			offset = cap(text) - cap(syntax.Highlight)
		}
		d.failSyntax(min(start+offset, max(start, end-1)), err)
	}
	return metadata{file: file, root: root, err: d.err, isTOML: true}
}

func (d *tomlDecoder) failSyntax(offset int, err error) {
	d.err = &syntaxError{at: d.file.At(offset), message: "invalid TOML: " + err.Error()}
	line := d.file.At(strings.LastIndexByte(d.file.Text[:offset], '\n') + 1).ToLineEnd()
	switch text := d.file.Text[line.Offset:line.End]; {
	case strings.HasPrefix(d.file.Text[offset:], "\u00a0"):
		d.err.message = "invalid TOML: this space is a non-breaking one"
	case startsWithKey(text):
		d.err.hint = `write key = "value", or put YAML between lines of ---`
	case strings.Contains(err.Error(), "escape"):
		d.err.hint = "use single quotes around a value with backslashes"
	case assigned(text) != "" && strings.IndexByte(`"'[{`, assigned(text)[0]) < 0:
		d.err.message, d.err.hint = "invalid TOML: this is no value", "text must be in straight quotes"
	}
}

func (d *tomlDecoder) node(kind yaml.Kind, offset uint32) *yaml.Node {
	node := &yaml.Node{Kind: kind}
	node.Line, node.Column = d.file.At(d.start + int(offset)).Position()
	return node
}

func (d *tomlDecoder) failTwice(key *toml.Node) {
	if offset := d.start + int(key.Raw.Offset); d.err == nil {
		d.err = &syntaxError{at: d.file.At(offset).To(offset + int(key.Raw.Length)), message: fmt.Sprintf("invalid TOML: the key %q is set twice", key.Data)}
	}
}

// add puts a value in a table, and returns it.
func (d *tomlDecoder) add(table *yaml.Node, key *toml.Node, value *yaml.Node) *yaml.Node {
	name := d.node(yaml.ScalarNode, key.Raw.Offset)
	name.Value, name.Tag = string(key.Data), "!!str"
	if d.tables[tomlKey{table, name.Value}] != nil {
		d.failTwice(key)
	}
	table.Content = append(table.Content, name, value)
	d.tables[tomlKey{table, name.Value}] = value
	return value
}

// child returns the value of key in table, which is made if need be.
func (d *tomlDecoder) child(table *yaml.Node, key *toml.Node, kind yaml.Kind) *yaml.Node {
	if child := d.tables[tomlKey{table, string(key.Data)}]; child != nil {
		return child
	}
	return d.add(table, key, d.node(kind, key.Raw.Offset))
}

// descend follows all but the last part of the dotted key of an expression.
func (d *tomlDecoder) descend(table *yaml.Node, expression *toml.Node) (_ *yaml.Node, last *toml.Node) {
	for parts := expression.Key(); parts.Next(); {
		if last = parts.Node(); parts.IsLast() {
			break
		}
		switch table = d.child(table, last, yaml.MappingNode); {
		case table.Kind == yaml.SequenceNode && !d.closed[table]:
			table = table.Content[len(table.Content)-1]
		case table.Kind != yaml.MappingNode:
			d.failTwice(last)
		}
	}
	return table, last
}

// header returns the table that [a.b] or [[a.b]] starts.
func (d *tomlDecoder) header(root *yaml.Node, expression *toml.Node) *yaml.Node {
	parent, key := d.descend(root, expression)
	kind := yaml.MappingNode
	if expression.Kind == toml.ArrayTable {
		kind = yaml.SequenceNode
	}
	table := d.child(parent, key, kind)
	if table.Kind != kind || d.closed[table] {
		d.failTwice(key)
	}
	if kind == yaml.SequenceNode {
		table.Content = append(table.Content, d.node(yaml.MappingNode, key.Raw.Offset))
		table = table.Content[len(table.Content)-1]
	}
	d.closed[table] = true
	return table
}

func (d *tomlDecoder) assign(table *yaml.Node, expression *toml.Node) {
	table, key := d.descend(table, expression)
	d.add(table, key, d.value(expression.Value(), key))
}

func (d *tomlDecoder) value(value, key *toml.Node) *yaml.Node {
	if value.Kind != toml.Array && value.Kind != toml.InlineTable {
		return d.scalar(value)
	}
	node := d.node(yaml.MappingNode, key.Raw.Offset)
	node.Style = yaml.FlowStyle
	if d.closed[node] = true; value.Kind == toml.Array {
		node.Kind = yaml.SequenceNode
	}
	for items := value.Children(); items.Next(); {
		if value.Kind == toml.Array {
			node.Content = append(node.Content, d.value(items.Node(), key))
		} else {
			d.assign(node, items.Node())
		}
	}
	return node
}

// scalar makes a block scalar of lines in triple quotes. It is placed at the last
// of the quotes, from where it is spelled like a quoted scalar of YAML.
func (d *tomlDecoder) scalar(value *toml.Node) *yaml.Node {
	offset, style := value.Raw.Offset, yaml.DoubleQuotedStyle
	switch written := d.file.Text[d.start+int(offset):]; {
	case value.Kind == toml.Bool:
		style = 0
	case strings.HasPrefix(written, `"""`), strings.HasPrefix(written, "'''"):
		if offset += 2; bytes.ContainsRune(value.Data, '\n') {
			style = yaml.LiteralStyle
		}
	}
	node := d.node(yaml.ScalarNode, offset)
	node.Value, node.Style = string(value.Data), style
	return node
}

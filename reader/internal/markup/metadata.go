package markup

import (
	"errors"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/expansion"
)

// readMetadata reads the values of m as markup.
func (j *Job) readMetadata(m metadata) ast.MetaMap {
	if m.err != nil {
		d := m.err.at.diagnostic()
		d.Code, d.Hint = CodeFrontMatter, m.err.hint
		j.fail(d, errors.New(m.err.message))
	}
	if j.Failed() || m.root == nil {
		return nil
	}
	if j.Record != nil {
		recorded := j.Record.Files[m.file.order]
		recorded.FrontMatter, recorded.IsTOML = m.root, m.isTOML
	}
	r := metadataReader{Job: j, file: m.file}
	meta, _ := r.value(m.root, "").(ast.MetaMap)
	return meta
}

// field returns the value of a key at the top of m, or an empty node.
func (m metadata) field(key string) (value yaml.Node) {
	for i := 0; m.root != nil && i+1 < len(m.root.Content); i += 2 {
		if m.root.Content[i].Value == key {
			value = *m.root.Content[i+1]
		}
	}
	return value
}

// hasBibliography reports whether m names or holds works to cite.
func (m metadata) hasBibliography() bool {
	isSet := func(value yaml.Node) bool { return value.Value != "" || len(value.Content) > 0 }
	return isSet(m.field("bibliography")) || isSet(m.field("references"))
}

// metadataReader turns nodes into metadata.
type metadataReader struct {
	*Job
	file  *File
	depth int
	alias *yaml.Node // the outermost alias being followed
}

// aliasOverhead is the expansion charged for any node reached through an alias.
const aliasOverhead = 64

func (r *metadataReader) fail(node *yaml.Node, err error) {
	if !r.Failed() {
		r.Fail(r.file.placeOf(node.Line, node.Column), err)
	}
}

// charge counts expansion if an alias is being followed.
func (r *metadataReader) charge(bytes int) {
	if r.alias == nil {
		return
	}
	if r.expanded += int64(bytes); r.expanded > r.MaxExpansion {
		r.fail(r.alias, r.tooExpanded("YAML aliases"))
	}
}

// value reads node, which is the value of key or an item of that value.
func (r *metadataReader) value(node *yaml.Node, key string) ast.MetaValue {
	r.charge(len(node.Value) + aliasOverhead)
	if r.depth > r.MaxDepth {
		r.fail(node, r.tooDeep())
	}
	if r.Failed() {
		return ast.MetaString("")
	}
	r.depth++
	defer func() { r.depth-- }()

	switch node.Kind {
	case yaml.AliasNode:
		if r.alias == nil {
			r.alias = node
			defer func() { r.alias = nil }()
		}
		return r.value(node.Alias, key)
	case yaml.MappingNode:
		return r.mapping(node)
	case yaml.SequenceNode:
		var list ast.MetaList
		for _, item := range node.Content {
			list = append(list, r.value(item, key))
		}
		return list
	default:
		value := r.scalar(node, key)
		if r.alias != nil {
			r.charge(expansion.CopyCost(value, len(node.Value)) - len(node.Value))
		}
		return value
	}
}

func (r *metadataReader) mapping(node *yaml.Node) ast.MetaMap {
	meta := ast.MetaMap{}
	var merged ast.MetaList
	for i := 0; i+1 < len(node.Content) && !r.Failed(); i += 2 {
		key, value := node.Content[i], node.Content[i+1]
		r.charge(len(key.Value) + 1)
		switch {
		case key.Kind != yaml.ScalarNode:
			r.fail(key, errors.New("a metadata key must be plain text; put a value that starts with { or [ in quotes"))
		case key.ShortTag() == "!!merge":
			merged = append(merged, ast.MetaMap{"": r.value(value, "")}.List("")...)
		case strings.HasSuffix(key.Value, "_"): // as in pandoc, a key for other programs
		default:
			if meta[key.Value] != nil {
				r.Warn(r.file.value("", key.Value, key).At(0).To(len(key.Value)), CodeFrontMatter, key.Value,
					fmt.Sprintf("the key %q is set twice; this later value is used", key.Value))
			}
			meta[key.Value] = r.value(value, key.Value)
		}
	}
	for _, defaults := range merged {
		defaults, ok := defaults.(ast.MetaMap)
		if !ok {
			r.fail(node, errors.New("the value of << must be a mapping or a list of mappings"))
		}
		for key, value := range defaults {
			if meta[key] == nil {
				meta[key] = value
			}
		}
	}
	return meta
}

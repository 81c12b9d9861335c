package markup

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/metavalue"
)

// readYAML reads text, which starts at the top of file, as a YAML mapping.
func (j *Job) readYAML(file *File, text string) ast.MetaMap {
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(text), &root); err != nil {
		var syntax *yaml.LoadError
		if !errors.As(err, &syntax) {
			syntax = &yaml.LoadError{Message: err.Error()}
		}
		j.failAt(file.Name, max(1, syntax.Mark.Line), max(1, syntax.Mark.Column), yamlError(syntax))
		return nil
	}
	if len(root.Content) == 0 || root.Content[0].ShortTag() == "!!null" {
		return nil
	}
	r := metadataReader{Job: j, file: file}
	meta, ok := r.value(root.Content[0], "").(ast.MetaMap)
	if !ok {
		r.fail(root.Content[0], errors.New("metadata must be a YAML mapping, with lines such as title: A title"))
	}
	return meta
}

func yamlError(syntax *yaml.LoadError) error {
	message := "invalid YAML: " + syntax.Message
	if syntax.ContextMsg != "" && syntax.ContextMark.Line > 0 && syntax.ContextMark.Line != syntax.Mark.Line {
		message += fmt.Sprintf(" (%s from line %d)", syntax.ContextMsg, syntax.ContextMark.Line)
	}
	mentions := func(cause string) bool { return strings.Contains(syntax.Message, cause) }
	switch {
	case mentions("mapping values are not allowed"), mentions("cannot start any token"),
		mentions("unknown anchor"), mentions("did not find expected key"):
		message += `; put the value in quotes if it holds ": " or starts with punctuation`
	case mentions("unknown escape character"):
		message += "; use single quotes around a value with backslashes"
	}
	return errors.New(message)
}

// metadataReader turns YAML nodes into metadata. It works on nodes, not decoded
// values, to see each scalar as it was typed.
type metadataReader struct {
	*Job
	file  *File
	depth int
	alias *yaml.Node // the outermost alias being followed
}

// aliasOverhead is the expansion charged for any node reached through an alias.
const aliasOverhead = 64

func (r *metadataReader) fail(node *yaml.Node, err error) {
	r.failAt(r.file.Name, node.Line, node.Column, err)
}

// value reads node, which is the value of key or an item of that value.
func (r *metadataReader) value(node *yaml.Node, key string) ast.MetaValue {
	if r.alias != nil {
		if r.expanded += int64(len(node.Value) + aliasOverhead); r.expanded > r.MaxExpansion {
			r.fail(r.alias, r.tooExpanded("YAML aliases"))
		}
	}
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
		return r.scalar(node, key)
	}
}

func (r *metadataReader) mapping(node *yaml.Node) ast.MetaMap {
	meta := ast.MetaMap{}
	var merged ast.MetaList
	for i := 0; i+1 < len(node.Content); i += 2 {
		key, value := node.Content[i], node.Content[i+1]
		switch {
		case key.Kind != yaml.ScalarNode:
			r.fail(key, errors.New("a metadata key must be plain text; put a value that starts with { or [ in quotes"))
		case key.ShortTag() == "!!merge":
			merged = append(merged, ast.MetaMap{"": r.value(value, "")}.List("")...)
		case strings.HasSuffix(key.Value, "_"): // as in pandoc, a key for other programs
		default:
			if meta[key.Value] != nil {
				r.warnAt(r.file, key.Line, key.Column, CodeFrontMatter, key.Value,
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

func (r *metadataReader) scalar(node *yaml.Node, key string) ast.MetaValue {
	if node.Style == 0 {
		switch node.Value {
		case "", "~", "null", "Null", "NULL":
			return ast.MetaString("")
		case "true", "True", "TRUE", "yes", "Yes", "YES", "on", "On", "ON", "y", "Y":
			return ast.MetaBool(true)
		case "false", "False", "FALSE", "no", "No", "NO", "off", "Off", "OFF", "n", "N":
			return ast.MetaBool(false)
		}
	}
	if strings.ContainsRune(node.Value, 0) {
		r.fail(node, errors.New("a metadata value cannot hold a NUL character"))
	}
	text := strings.Trim(node.Value, " \t\r\n")
	if key == "header-includes" && len(text) > 1 && text[0] == '\\' && unicode.IsLetter(rune(text[1])) {
		r.Warn(Place{r.file.value(text, node.Line, node.Column), 0}, CodeFrontMatter, key,
			"this LaTeX is read as text and will be escaped; mark it as raw, as in '`\\usepackage{name}`{=latex}'")
	}
	switch {
	case metavalue.HoldsPath(key):
		return literal(text)
	case node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		return ast.MetaBlocks(r.parser.Blocks(r.file.value(withFinalNewline(node.Value), node.Line, node.Column)))
	case metavalue.IsOneWord(key, text):
		return literal(text)
	}
	return ast.MetaInlines(r.parser.Inlines(r.file.value(text, node.Line, node.Column)))
}

// literal returns text as inlines, pandoc's type for it, if those can hold it.
func literal(text string) ast.MetaValue {
	if words := ast.Words(text); ast.PlainText(words...) == text {
		return ast.MetaInlines(words)
	}
	return ast.MetaString(text)
}

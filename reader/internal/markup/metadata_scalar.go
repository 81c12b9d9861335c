package markup

import (
	"errors"
	"math"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
	"github.com/djot2pandoc/djot2pandoc/internal/metavalue"
)

// UsePandocValues has metadata values read as pandoc's Markdown readers do: they
// may hold HTML, and are blocks if they end with a line ending.
func (j *Job) UsePandocValues() { j.pandocValues = true }

func (r *metadataReader) scalar(node *yaml.Node, key string) ast.MetaValue {
	if node.Style == 0 {
		r.warnOfCutValue(node, key)
		if value := keyword(key, node.Value); value != nil {
			return value
		}
	}
	if strings.ContainsRune(node.Value, 0) {
		r.fail(node, errors.New("a metadata value cannot hold a NUL character"))
	}
	text := strings.Trim(node.Value, yamlSpace)
	if metavalue.HoldsPath(key) {
		return literal(text)
	}
	value := r.file.value(key, text, node)
	r.warnOfBareCode(value)
	isBlock, endsLine := node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0, strings.HasSuffix(node.Value, "\n")
	switch {
	case r.pandocValues && endsLine, !r.pandocValues && isBlock && (endsLine || text == "" || !metavalue.HoldsText(key)):
		return ast.MetaBlocks(r.blocks(value, node))
	case isBlock && strings.Contains(text, "\n"):
		return r.asInlines(r.blocks(value, node))
	case metavalue.IsTypedWord(key, text) && !r.holdsHTML(value):
		return literal(text)
	}
	return ast.MetaInlines(r.parser.Inlines(value))
}

// blocks reads value again from node, with its indentation.
func (r *metadataReader) blocks(value *File, node *yaml.Node) []ast.Block {
	whole := r.file.value(value.key, withFinalNewline(node.Value), node)
	whole.misread = value.misread
	return r.parser.Blocks(whole)
}

// keyword returns what text without quotes means as the value of key, or nil
// if it is text.
func keyword(key, text string) ast.MetaValue {
	if text == "true" || text == "false" || !metavalue.HoldsText(key) {
		if value, ok := metavalue.Bool(text); ok {
			return ast.MetaBool(value)
		}
		if text == "Null" || text == "NULL" {
			return ast.MetaString("")
		}
	}
	if text == "" || text == "~" || text == "null" {
		return ast.MetaString("")
	}
	return nil
}

// literal returns text as inlines, pandoc's type for it, if those can hold it.
func literal(text string) ast.MetaValue {
	if words := ast.Words(text); ast.PlainText(words...) == text {
		return ast.MetaInlines(words)
	}
	return ast.MetaString(text)
}

// asInlines returns the text of blocks if they are one paragraph or, as in
// pandoc, several. Any other structure is kept.
func (r *metadataReader) asInlines(blocks []ast.Block) ast.MetaValue {
	var inlines ast.MetaInlines
	for i, block := range blocks {
		para, ok := block.(*ast.Para)
		if !ok || i > 0 && !r.pandocValues {
			return ast.MetaBlocks(blocks)
		}
		if i > 0 {
			inlines = append(inlines, &ast.LineBreak{})
		}
		inlines = append(inlines, para.Inlines...)
	}
	return inlines
}

// isInclusion reports whether f is a metadata value that templates take for
// code in the output's language.
func (f *File) isInclusion() bool {
	return f.key == "header-includes" || f.key == "include-before" || f.key == "include-after"
}

// holdsHTML reports whether a single word is markup all the same.
func (r *metadataReader) holdsHTML(value *File) bool {
	return r.pandocValues && (strings.Contains(value.Text, "</") || strings.Contains(value.Text, "<br") || value.isInclusion())
}

func (r *metadataReader) warnOfBareCode(value *File) {
	text := value.Text
	if !value.isInclusion() || len(text) < 2 {
		return
	}
	at := value.At(0).To(len(text))
	switch {
	case text[0] == '\\' && djotchar.IsLetter(text[1]):
		r.Advise(at, CodeFrontMatter, value.key, "this LaTeX is read as text and will be escaped",
			"mark it as raw, as in '`\\usepackage{name}`{=latex}'")
	case text[0] == '<' && (djotchar.IsLetter(text[1]) || text[1] == '!') && !r.pandocValues && !startsWithAutolink(text):
		r.Advise(at, CodeFrontMatter, value.key, "this HTML is read as text and will be escaped",
			"mark it as raw, as in '`<style>…</style>`{=html}'")
	default:
		return
	}
	value.misread = math.MaxInt
}

func startsWithAutolink(text string) bool {
	end := strings.IndexAny(text, "> \n")
	return end > 0 && text[end] == '>' && strings.ContainsAny(text[:end], ":@")
}

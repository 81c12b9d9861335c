package writer_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

// attrOf makes attributes from words such as "#id", ".class" and "key=value".
func attrOf(words ...string) ast.Attr {
	var attr ast.Attr
	for _, word := range words {
		switch key, value, _ := strings.Cut(word, "="); {
		case strings.HasPrefix(word, "#"):
			attr.ID = word[1:]
		case strings.HasPrefix(word, "."):
			attr.Classes = append(attr.Classes, word[1:])
		default:
			attr.KeyValues = append(attr.KeyValues, ast.KeyValue{Key: key, Value: value})
		}
	}
	return attr
}

func strOf(text string) *ast.Str                 { return &ast.Str{Text: text} }
func paraOf(inlines ...ast.Inline) *ast.Para     { return &ast.Para{Inlines: inlines} }
func plainOf(inlines ...ast.Inline) *ast.Plain   { return &ast.Plain{Inlines: inlines} }
func blocksOf(blocks ...ast.Block) []ast.Block   { return blocks }
func textOf(text string) []ast.Block             { return blocksOf(plainOf(ast.Words(text)...)) }
func noteOf(inlines ...ast.Inline) *ast.Note     { return &ast.Note{Blocks: blocksOf(paraOf(inlines...))} }
func documentOf(list ...ast.Block) *ast.Document { return &ast.Document{Blocks: list} }

func headerOf(level int, text string, attr ...string) *ast.Header {
	return &ast.Header{Level: level, Attr: attrOf(attr...), Inlines: ast.Words(text)}
}

func renderHTML(t testing.TB, doc *ast.Document, opts writer.HTMLOptions) string {
	t.Helper()
	var out strings.Builder
	if err := writer.HTML(&out, doc, opts); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// checkHTML ignores the line endings, which the reference examples check.
func checkHTML(t *testing.T, doc *ast.Document, opts writer.HTMLOptions, want string) {
	t.Helper()
	oneLine := strings.NewReplacer("\n", "", "\t", "")
	if diff := cmp.Diff(oneLine.Replace(want), oneLine.Replace(renderHTML(t, doc, opts))); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func checkContains(t *testing.T, page string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(page, part) {
			t.Errorf("%q is missing from\n%s", part, page)
		}
	}
}

func checkLacks(t *testing.T, page string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(page, part) {
			t.Errorf("%q is in\n%s", part, page)
		}
	}
}

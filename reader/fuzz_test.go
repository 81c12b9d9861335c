package reader_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
	"github.com/djot2pandoc/djot2pandoc/reader"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

func FuzzRead(f *testing.F) {
	extensions := []string{"", "+sourcepos", "+fenced_divs+implicit_figures", "-citations-figure_captions-fence_attributes"}
	for i, example := range ownExamples(f) {
		f.Add(example.Input, uint8(0))
		f.Add(example.Input, uint8(1+i%3))
	}
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		format, err := reader.Djot().With(extensions[int(choice)%len(extensions)])
		if err != nil {
			t.Fatal(err)
		}
		opts := reader.Options{Format: format, MaxExpansion: 1 << 16}
		for _, name := range []string{"m.yaml", "m.toml"} {
			_, _, _ = reader.ParseMetadata(t.Context(), opts, reader.Source{Name: name, Text: text})
		}
		doc, warnings, err := reader.Parse(t.Context(), opts, splitSources(text)...)
		if err != nil {
			return
		}
		for _, warning := range warnings {
			if start, end := warning.Start, warning.End; start.Line < 1 || start.Column < 1 || end.Line > 0 && end.Line < start.Line {
				t.Errorf("no place in %v", warning)
			}
		}
		checkIsTree(t, doc)
		checkSurvivesJSON(t, doc)
	})
}

// checkIsTree checks that no node is reachable twice, and that no placeholder
// for a footnote is left.
func checkIsTree(t *testing.T, doc *ast.Document) {
	t.Helper()
	seen := map[ast.Node]bool{}
	for node := range ast.All[ast.Node](doc) {
		if raw, ok := node.(*ast.RawInline); seen[node] || ok && strings.Contains(raw.Format, "\x00") {
			t.Fatalf("%#v is shared or a placeholder", node)
		}
		seen[node] = true
	}
}

// checkSurvivesJSON checks that the HTML is the same directly and through JSON.
func checkSurvivesJSON(t *testing.T, doc *ast.Document) {
	t.Helper()
	var encoded, direct, indirect bytes.Buffer
	if err := pandocjson.Encode(&encoded, doc, pandocjson.EncodeOptions{}); err != nil {
		t.Fatal(err)
	}
	decoded, _, err := pandocjson.Decode(&encoded, pandocjson.DecodeOptions{})
	if err != nil {
		t.Fatal(err)
	}
	for page, doc := range map[*bytes.Buffer]*ast.Document{&direct: doc, &indirect: decoded} {
		if err := writer.HTML(page, doc, writer.HTMLOptions{}); err != nil {
			t.Fatal(err)
		}
	}
	if direct.String() != indirect.String() {
		t.Errorf("directly:\n%s\nthrough JSON:\n%s", &direct, &indirect)
	}
}

package markdown_test

import (
	"bytes"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

func FuzzRead(f *testing.F) {
	for _, example := range examples(f) {
		f.Add(example.Input)
	}
	formats := []reader.Format{format(f, "commonmark"), format(f, "gfm"), everything(f)}
	f.Fuzz(func(t *testing.T, text string) {
		for _, format := range formats {
			if doc, _, err := reader.Read(reader.Options{Format: format, MaxExpansion: 1 << 16}, reader.Source{Text: text}); err == nil {
				checkRoundTrip(t, doc)
			}
		}
	})
}

// checkRoundTrip checks that doc survives JSON and has no node in two places.
func checkRoundTrip(t *testing.T, doc *ast.Document) {
	t.Helper()
	encoded := encode(t, doc)
	decoded, _, err := pandocjson.Decode(bytes.NewReader(encoded), pandocjson.DecodeOptions{})
	if err != nil {
		t.Fatal(err)
	}
	if again := encode(t, decoded); !bytes.Equal(encoded, again) {
		t.Errorf("JSON changed from\n%s\nto\n%s", encoded, again)
	}
	seen := map[ast.Inline]bool{}
	for inline := range ast.All[ast.Inline](doc) {
		if seen[inline] {
			t.Errorf("%#v is in the tree twice", inline)
		}
		seen[inline] = true
	}
}

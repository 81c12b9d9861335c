package writer_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/net/html"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/test/asttest"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

// checkWellFormed checks that tags balance, and that none repeats an attribute.
func checkWellFormed(t *testing.T, page string) {
	t.Helper()
	var open []string
	for tokens := html.NewTokenizer(strings.NewReader(page)); tokens.Next() != html.ErrorToken; {
		written := strings.Count(string(tokens.Raw()), `"`) / 2
		switch token := tokens.Token(); token.Type {
		case html.StartTagToken:
			names := map[string]bool{}
			for _, attribute := range token.Attr {
				names[attribute.Key] = true
			}
			if len(names) != written {
				t.Fatalf("%v was written with %d attributes", token, written)
			}
			if !slices.Contains([]string{"br", "col", "hr", "img", "link", "meta"}, token.Data) {
				open = append(open, token.Data)
			}
		case html.EndTagToken:
			if len(open) == 0 || open[len(open)-1] != token.Data {
				t.Fatalf("%v within %v", token, open)
			}
			open = open[:len(open)-1]
		}
	}
	if len(open) > 0 {
		t.Fatalf("%v are left open", open)
	}
}

func withoutRawContent(doc *ast.Document) *ast.Document {
	for raw := range ast.All[*ast.RawInline](doc) {
		raw.Text = ""
	}
	for raw := range ast.All[*ast.RawBlock](doc) {
		raw.Text = ""
	}
	return doc
}

func jsonOf(t *testing.T, doc *ast.Document) string {
	t.Helper()
	var out bytes.Buffer
	if err := writer.JSON(&out, doc, writer.JSONOptions{}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestHTMLOfRandomTrees(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 300 {
		doc := withoutRawContent(asttest.Document(random))
		before := jsonOf(t, doc)
		opts := writer.HTMLOptions{Standalone: i%2 == 0}
		page := renderHTML(t, doc, opts)
		checkWellFormed(t, page)

		opts.Hooks = []writer.HTMLHook{passCopies()}
		if diff := cmp.Diff(page, renderHTML(t, doc, opts)); diff != "" {
			t.Fatalf("a hook that passes nodes on changed the output:\n%s", diff)
		}
		if jsonOf(t, doc) != before {
			t.Fatal("writing changed the tree")
		}
	}
}

func TestHTMLOfPandocsDocuments(t *testing.T) {
	for _, path := range testenv.Shared(t, "suites/pandoc/*.json") {
		doc, _, err := pandocjson.Decode(strings.NewReader(testenv.ReadFile(t, path)), pandocjson.DecodeOptions{})
		if err != nil {
			t.Fatal(err)
		}
		checkWellFormed(t, renderHTML(t, withoutRawContent(doc), writer.HTMLOptions{Standalone: true}))
	}
}

package markdown_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/test/shapes"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
	"github.com/djot2pandoc/djot2pandoc/reader"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown"
)

// examples returns the cases in testdata: a format, an input and its outline.
func examples(t testing.TB) []testenv.Example {
	t.Helper()
	paths, err := filepath.Glob("testdata/*.test")
	if err != nil {
		t.Fatal(err)
	}
	return testenv.Examples(t, paths...)
}

func TestExamples(t *testing.T) {
	for _, example := range examples(t) {
		if got := outlineOf(t, example.Info, example.Input); got != example.Want {
			t.Errorf("%s:\n%sgot:\n%swant:\n%s", example.Name, example.Input, got, example.Want)
		}
	}
}

func TestEveryExtensionHasAnExample(t *testing.T) {
	var formats string
	for _, example := range examples(t) {
		formats += example.Info + "+"
	}
	for name := range markdown.Markdown().Extensions() {
		if !strings.Contains(formats, name+"+") {
			t.Errorf("no example names %s", name)
		}
	}
}

func TestUnsupportedExtensionIsRefusedByName(t *testing.T) {
	if _, err := markdown.GFM().With("+grid_tables"); err == nil || !strings.Contains(err.Error(), `"grid_tables"`) {
		t.Errorf("got the error %v", err)
	}
}

func TestWarnings(t *testing.T) {
	tests := []struct{ format, text, want string }{
		{"markdown", "# A\n\n[a](#a) [b](#raw) <a id=\"raw\"> m[i][j] [^a](u)\n\n::: d\n:::\n", ""},
		{"commonmark", "[a]: b\n> [c]: d\n>   [A]: e\n", "3:5 duplicate-reference A"},
		{"commonmark", "> one\n> é [a][b\n> c]\n", "2:5 undefined-reference b c"},
		{"commonmark", "- one\n  two [a](#b)\n", "2:7 missing-target #b"},
		{"commonmark", "[a] [a]\n\n[a]: #b\n", "3:1 missing-target #b"},
		{"commonmark-raw_html", "a <b>c</b>\n", "1:3 raw-html "},
		{"gfm", "[^a]\n\n[^a]: b\n\n [^A]: c\n", "5:2 duplicate-footnote A"},
		{"gfm", "a\n\n[^Note]: b\n", "3:1 unused-footnote Note"},
		{"gfm", "a|b\n-|-\n\\||\\| [^c]\n", "3:7 undefined-footnote c"},
		{"gfm", "a|b\n-|-\nc|\nd|e| f\ng|h||\n", "3:1 short-row , 4:6 long-row "},
		{"gfm", "---\ntitle: See [a](#b)\n---\n", "2:12 missing-target #b"},
		{"markdown", "# A {#a}\n\nb [c]{#a}\n", "3:6 duplicate-identifier a"},
		{"markdown", "a\n\n> ::: b\n> c\n", "3:3 unclosed-div "},
		{"markdown", "::: a :::\nb\n:::\n", "1:1 invalid-fence , 3:1 invalid-fence "},
		{"markdown", "{.a} b\n\n{.c}\n", "1:1 unattached-attribute , 3:1 unattached-attribute "},
	}
	for _, test := range tests {
		_, warnings := read(t, test.format, reader.Source{Text: test.text})
		var got []string
		for _, w := range warnings {
			got = append(got, fmt.Sprintf("%d:%d %s %s", w.Start.Line, w.Start.Column, w.Code, w.Subject))
		}
		if strings.Join(got, ", ") != test.want {
			t.Errorf("%q: got %q, want %q", test.text, got, test.want)
		}
	}
}

func TestSeveralFiles(t *testing.T) {
	doc, warnings := read(t, "gfm",
		reader.Source{Name: "one.md", Text: "# Intro\n\n[^1] [^Shared] [own] [later] [a](two.md#intro) [b](two.md)\n\n[^1]: first\n\n[own]: /1\n"},
		reader.Source{Name: "two.md", Text: "---\nnote: |\n  [x]: y\n---\n# Intro\n\n[^1] [own] [c](#intro)\n\n[^1]: second\n[^shared]: both\n\n[own]: /2\n[later]: /3\n"},
	)
	want := `Header[1 ["intro" [] []] ["Intro"]]
Para[Note[Para["first"]] _ Note[Para["both"]] _ Link[{} ["own"] ["/1" ""]] _ Link[{} ["later"] ["/3" ""]] _ Link[{} ["a"] ["#intro-1" ""]] _ Link[{} ["b"] ["#intro-1" ""]]]
Header[1 ["intro-1" [] []] ["Intro"]]
Para[Note[Para["second"]] _ Link[{} ["own"] ["/2" ""]] _ Link[{} ["c"] ["#intro-1" ""]]]
`
	if diff := cmp.Diff(want, outline(t, encode(t, doc))); diff != "" || warnings != nil {
		t.Errorf("warnings: %v\n%s", warnings, diff)
	}
}

func TestMetadataIsMarkdown(t *testing.T) {
	doc, _ := read(t, "gfm", reader.Source{Text: "---\ntitle: 1. **A** [r]\nabstract: |\n  - b\n---\n[r]: /u\n"})
	want := ast.MetaMap{
		"title": ast.MetaInlines{
			&ast.Str{Text: "1."}, &ast.Space{}, &ast.Strong{Inlines: ast.Words("A")}, &ast.Space{},
			&ast.Link{Inlines: ast.Words("r"), Target: ast.Target{URL: "/u"}},
		},
		"abstract": ast.MetaBlocks{&ast.BulletList{Items: [][]ast.Block{{&ast.Plain{Inlines: ast.Words("b")}}}}},
	}
	if diff := cmp.Diff(string(encode(t, &ast.Document{Meta: want})), string(encode(t, doc))); diff != "" {
		t.Error(diff)
	}
}

func TestNestingLimit(t *testing.T) {
	for _, pattern := range []string{"«> »a", "«- »a", "«::: a\n»", "«[^№]: »a", "«![»a«](b)»", "«[»a«]{.b}»", "«*a »b« a*{.c}»", `«"a »b« a"»`} {
		s := shapes.Shape{Pattern: pattern}
		opts := reader.Options{Format: everything(t)}
		doc, _, err := reader.Read(opts, reader.Source{Text: s.Text(reader.DefaultMaxDepth)})
		if err != nil {
			t.Fatalf("%s at the limit: %v", pattern, err)
		}
		checkRoundTrip(t, doc)
		for _, depth := range []int{reader.DefaultMaxDepth + 1, 10_000} {
			_, _, err = reader.Read(opts, reader.Source{Text: s.Text(depth)})
			if limitOf(err) != reader.DepthLimit || !strings.Contains(err.Error(), "nesting limit of 512") {
				t.Errorf("%s at depth %d: got the error %v", pattern, depth, err)
			}
		}
	}
}

func TestExpansionLimit(t *testing.T) {
	for cause, pattern := range map[string]string{
		"references": "[a]: «b»\n\n«[a] »",
		"footnotes":  "[^a]: «b»\n\n«[^a] »",
		"table rows": "«|a»\n«|-»\n«b|\n»",
		"citations":  "«[@a b »«]»",
	} {
		s := shapes.Shape{Pattern: pattern}
		_, _, err := reader.Read(reader.Options{Format: format(t, "markdown+citations"), MaxExpansion: 10_000}, reader.Source{Text: s.Text(200)})
		if limitOf(err) != reader.ExpansionLimit || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got the error %v", cause, err)
		}
	}
}

func TestConcurrentReads(t *testing.T) {
	var text string
	for _, example := range examples(t) {
		text += example.Input + "\n"
	}
	opts := reader.Options{Format: everything(t)}
	var docs [4]*ast.Document
	var group sync.WaitGroup
	for i := range docs {
		group.Go(func() { docs[i], _, _ = reader.Read(opts, reader.Source{Text: text}) })
	}
	group.Wait()
	for _, doc := range docs[1:] {
		if diff := cmp.Diff(string(encode(t, docs[0])), string(encode(t, doc))); diff != "" {
			t.Error(diff)
		}
	}
}

func TestNoBreakSpaceAfterAMarker(t *testing.T) {
	_, warnings := read(t, "gfm", reader.Source{Text: "Text\n##\u00a0Title\n\n#\u00a0\n\n-\u00a0Bonjour."})
	if len(warnings) != 2 || warnings[0].Start.Line != 2 || warnings[0].Subject != "##" || warnings[1].Start.Line != 4 {
		t.Error(warnings)
	}
}

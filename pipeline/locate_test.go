package pipeline_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/external"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

func named(name, s string) pipeline.Input {
	return pipeline.Input{Name: name, Reader: strings.NewReader(s)}
}

func change(edit func(*ast.Document)) filter.Filter {
	return filter.Func(func(_ context.Context, doc *ast.Document, _ filter.Env) error {
		edit(doc)
		return nil
	})
}

func changeBlocks(edit func([]ast.Block) []ast.Block) filter.Filter {
	return change(func(doc *ast.Document) { doc.Blocks = edit(doc.Blocks) })
}

var throughJSON = filter.Func(func(_ context.Context, doc *ast.Document, _ filter.Env) error {
	var encoded bytes.Buffer
	if err := pandocjson.Encode(&encoded, doc, pandocjson.EncodeOptions{}); err != nil {
		return err
	}
	decoded, _, err := pandocjson.Decode(&encoded, pandocjson.DecodeOptions{})
	if err == nil {
		*doc = *decoded
	}
	return err
})

var warnOfX = filter.Walk{Str: func(c *filter.InlineCursor, word *ast.Str) error {
	if strings.EqualFold(word.Text, "x") {
		c.Warnf("")
	}
	return nil
}}

func para(words string) *ast.Para { return &ast.Para{Inlines: ast.Words(words)} }

// places returns where the warnings of a job are, and what they add to "".
func places(t *testing.T, p pipeline.Pipeline, inputs ...pipeline.Input) string {
	t.Helper()
	_, warnings := convert(t, p, pipeline.Job{Inputs: inputs})
	var found []string
	for _, warning := range warnings {
		found = append(found, strings.TrimSuffix(strings.TrimPrefix(warning.Error(), "a.dj:"), ": "))
	}
	return strings.Join(found, " | ")
}

func TestPlacesAfterFilters(t *testing.T) {
	const sections = "# A\n\nx\n\n# B\n\nx\n\n# C\n\nx\n"
	for _, test := range []struct {
		name, input string
		before      filter.Filter
		want        string
	}{
		{"untouched", "x é😀 x\r\n\r\n> - _x_\r\n\r\n| a | x |\r\n^ x\r\n", filter.Chain{}, "1:1 | 1:6 | 3:6 | 6:3 | 5:7"},
		{"notes", "a[^n] b[^n] c[^m]\n\n[^n]: x[^k]\n[^m]: a x\n[^k]: b c x", filter.Chain{}, "3:7 | 5:11 | 3:7 | 5:11 | 4:9"},
		{"metadata", "---\ntitle: a x\nauthor: [b, \"c x\"]\n---\nx", filter.Chain{}, "3:16 | 2:10 | 5:1"},
		{"list table", "::: list-table\n* - a\n  - []{.c} x\n* - x\n  - b\n:::", filter.Chain{}, "3:12 | 4:5"},
		{"citation", "a [see x @k]", filter.Chain{}, "1:8 | 1:3"},
		{"one deleted", sections, changeBlocks(func(b []ast.Block) []ast.Block { return slices.Delete(b, 1, 2) }), "7:1 | 11:1"},
		{"one inserted", "# A\n\n# B\n\nx\n", changeBlocks(func(b []ast.Block) []ast.Block { return slices.Insert(b, 1, ast.Block(para("x"))) }),
			`  (at "x", under the heading "A") | 5:1`},
		{"wrapped", sections, changeBlocks(func(b []ast.Block) []ast.Block {
			return []ast.Block{&ast.Div{Blocks: b[:2]}, &ast.Div{Blocks: b[2:]}}
		}), "3:1 | 7:1 | 11:1"},
		{"added to a quote", "a\n\n> b\n", changeBlocks(func(b []ast.Block) []ast.Block {
			quote := b[1].(*ast.BlockQuote)
			quote.Blocks = append(quote.Blocks, para("x"))
			return b
		}), "3:1"},
		{"moved to the metadata", "a\n\nb x\n", change(func(doc *ast.Document) {
			doc.Meta["abstract"], doc.Blocks = ast.MetaBlocks(doc.Blocks[1:]), doc.Blocks[:1]
		}), "3:3"},
		{"all in capitals", "a x\n\nb x x\n", filter.Walk{Str: func(_ *filter.InlineCursor, word *ast.Str) error {
			word.Text = strings.ToUpper(word.Text)
			return nil
		}}, "1:3 | 3:3 | 3:5"},
		{"edited at one end", "a\n\nb c x d e f\n\ng h i j x k\n", changeBlocks(func(b []ast.Block) []ast.Block {
			return []ast.Block{b[0], para("b c x d e F G"), para("l m h i j x k")}
		}), "3:5 | 5:9"},
		{"unwrapped", "a\n\n::: b\nc x\n\nd\n:::\n\ne\n", changeBlocks(func(b []ast.Block) []ast.Block {
			return []ast.Block{b[0], para("Title"), b[1].(*ast.Div).Blocks[0], b[2]}
		}), "4:3"},
		{"items reversed", "- x a\n- b c\n- d x\n", filter.Walk{BulletList: func(_ *filter.BlockCursor, list *ast.BulletList) error {
			slices.Reverse(list.Items)
			return nil
		}}, "3:5 | 1:3"},
		{"citations rewritten", "- x @a\n- @b x\n", filter.Walk{Cite: func(_ *filter.InlineCursor, cite *ast.Cite) error {
			cite.Inlines = ast.Words("Doe and Roe (2000)")
			return nil
		}}, "1:3 | 2:6"},
		{"headings shifted", "{#a}\n# x\n\n{#b}\n## x\n", filter.Walk{Header: func(_ *filter.BlockCursor, h *ast.Header) error {
			h.Level, h.ID = h.Level+1, map[string]string{"a": "b", "b": "c"}[h.ID]
			return nil
		}}, "2:3 | 5:4"},
	} {
		for _, between := range []filter.Filter{filter.Chain{}, throughJSON} {
			p := pipeline.Pipeline{Filters: []filter.Filter{test.before, between, warnOfX}}
			if got := places(t, p, named("a.dj", test.input)); got != test.want {
				t.Errorf("%s: got %s, want %s", test.name, got, test.want)
			}
		}
	}
}

// In-process a node keeps its place wherever it goes. After JSON only its
// surroundings can tell it from its equals; where they do not, it has none.
func TestPlacesOfEqualNodes(t *testing.T) {
	lines := strings.NewReplacer(":1", "", `  (at "x")`, "?")
	for _, test := range []struct {
		name, blocks         string
		order                []int
		inProcess, afterJSON string
	}{
		{"reversed", "x a x b", []int{3, 2, 1, 0}, "5 | 1", "? | ?"},
		{"reversed, with no unique one", "x y x y", []int{3, 2, 1, 0}, "5 | 1", "? | ?"},
		{"each moved on", "a x b x c d", []int{0, 2, 1, 4, 3, 5}, "3 | 7", "? | ?"},
		{"one moved to the front", "a x b x c", []int{3, 0, 1, 2, 4}, "7 | 3", "? | ?"},
		{"one of two in a row deleted", "a x x", []int{0, 2}, "5", "?"},
		{"moved with both neighbours", "a x b c x d", []int{3, 4, 5, 0, 1, 2}, "9 | 3", "9 | 3"},
		{"swapped, which JSON does not show", "x a x", []int{2, 1, 0}, "5 | 1", "1 | 5"},
	} {
		reorder := changeBlocks(func(blocks []ast.Block) (reordered []ast.Block) {
			for _, i := range test.order {
				reordered = append(reordered, blocks[i])
			}
			return reordered
		})
		placesAfter := func(f filter.Filter) string {
			p := pipeline.Pipeline{Filters: []filter.Filter{f, warnOfX}}
			return test.name + ": " + lines.Replace(places(t, p, named("a.dj", strings.ReplaceAll(test.blocks, " ", "\n\n"))))
		}
		equal(t, placesAfter(reorder), test.name+": "+test.inProcess)
		equal(t, placesAfter(filter.Chain{reorder, throughJSON}), test.name+": "+test.afterJSON)
	}
}

// One filter deletes a draft, and another includes text that is like it.
func TestIncludedNodesHaveNoPlace(t *testing.T) {
	const include = "::: include\n:::\n\n"
	for _, test := range []struct{ draft, included string }{
		{"::: draft\nThe tide rises twice a day in x Oslo.\n:::", "The tide rises twice a day in x Bergen."},
		{"{.draft}\nAn old [x](u) note.", "Other words with [x](u) in them."},
		{"::: draft\nx y\n:::", "# Part\n\nx y"},
		{"::: draft\n- x\n- y\n- z\n:::", "- x\n- y\n- z"},
		{"::: draft\nx y\n:::", "::: note\nx y\n:::"},
		{"Draft: the tide rises x a day.", "Here the tide rises x a day."},
	} {
		included, err := reader.Blocks(test.included)
		if err != nil {
			t.Fatal(err)
		}
		for _, apart := range []string{"\n\n", "\n\nMiddle.\n\n"} {
			edit := changeBlocks(func(b []ast.Block) []ast.Block {
				return slices.Concat(b[:1], b[2:len(b)-2], ast.CloneAll(included), b[len(b)-1:])
			})
			input := "Start.\n\n" + test.draft + apart + include + "End."
			for _, between := range []filter.Filter{filter.Chain{}, throughJSON} {
				got := places(t, pipeline.Pipeline{Filters: []filter.Filter{edit, between, warnOfX}}, named("a.dj", input))
				if atInclude := fmt.Sprint(strings.Count(input, "\n")-2, ":1"); got != atInclude && !strings.Contains(got, `(at "x"`) {
					t.Errorf("%q in %q is placed at %s", test.included, input, got)
				}
			}
		}
	}
}

// An edit may give a node the words that another had.
func TestPlacesAfterRenumbering(t *testing.T) {
	next := strings.NewReplacer("1", "2", "2", "3", "3", "4", "one", "two", "two", "three")
	renumber := filter.Walk{Str: func(_ *filter.InlineCursor, word *ast.Str) error {
		word.Text = next.Replace(word.Text)
		return nil
	}}
	dropFirst := changeBlocks(func(b []ast.Block) []ast.Block { return b[1:] })
	for _, test := range []struct {
		input  string
		before filter.Chain
		want   string
	}{
		{"# x 1\n\n# x 2\n\n# x 3", nil, "1:3 | 3:3 | 5:3"},
		{"x one\n\nx two", nil, "? | ?"},
		{"x 1\n\na\n\nx 2\n\nb\n\nx 3", nil, "? | ? | 9:1"},
		{"a\n\nx 1\n\nx 2\n\nx 3", filter.Chain{dropFirst}, "? | ? | ?"},
	} {
		p := pipeline.Pipeline{Filters: []filter.Filter{test.before, renumber, throughJSON, warnOfX}}
		equal(t, strings.ReplaceAll(places(t, p, named("a.dj", test.input)), `  (at "x")`, "?"), test.want)
	}
}

func TestPlacesOfEndnotes(t *testing.T) {
	toEnd := changeBlocks(func(b []ast.Block) []ast.Block {
		first := b[0].(*ast.Para)
		note := first.Inlines[9].(*ast.Note)
		first.Inlines = first.Inlines[:9]
		return append(b, note.Blocks...)
	})
	p := pipeline.Pipeline{Filters: []filter.Filter{toEnd, throughJSON, warnOfX}}
	equal(t, places(t, p, named("a.dj", "a b c d e[^n]\n\nx\n\n[^n]: b x")), `3:1 |   (at "x")`)
	equal(t, places(t, p, named("a.dj", "a b c d e[^n]\n\nx\n\n[^n]: x")), `  (at "x") |   (at "x")`)
	p.Filters = []filter.Filter{toEnd, warnOfX}
	equal(t, places(t, p, named("a.dj", "a b c d e[^n]\n\nx\n\n[^n]: x")), "3:1 | 5:7")
}

func TestPlacesOfSwappedInlines(t *testing.T) {
	swap := change(func(doc *ast.Document) {
		a, b := doc.Blocks[0].(*ast.Para).Inlines, doc.Blocks[1].(*ast.Para).Inlines
		a[2], b[2] = b[2], a[2]
	})
	p := pipeline.Pipeline{Filters: []filter.Filter{swap, warnOfX}}
	equal(t, places(t, p, named("a.dj", "a _x_\n\nb _x_")), "3:4 | 1:4")
}

func TestPlacesWhileAFilterEdits(t *testing.T) {
	for name, handler := range map[string]func(*filter.BlockCursor, *ast.CodeBlock){
		"changes first": func(c *filter.BlockCursor, code *ast.CodeBlock) { code.Text = "b"; c.Warnf("") },
		"deletes":       func(c *filter.BlockCursor, _ *ast.CodeBlock) { c.Delete(); c.Warnf("") },
		"repeats":       func(c *filter.BlockCursor, code *ast.CodeBlock) { c.InsertBefore(ast.Clone(code)); c.Warnf("") },
	} {
		walk := filter.Walk{CodeBlock: func(c *filter.BlockCursor, code *ast.CodeBlock) error {
			handler(c, code)
			return nil
		}}
		got := places(t, pipeline.Pipeline{Filters: []filter.Filter{walk}}, named("a.dj", "```\na\n```\n```\na\n```\n```\nb\n```\n"))
		equal(t, name+": "+got, name+": 1:1 | 4:1 | 7:1")
	}
}

func TestPlacesInSeveralFiles(t *testing.T) {
	p := pipeline.Pipeline{
		Filters:       []filter.Filter{warnOfX, throughJSON, warnOfX},
		MetadataFiles: []reader.Source{{Name: "m.yaml", Text: "\nsubtitle: a x\ntitle: x"}},
		Metadata:      ast.MetaMap{"title": ast.MetaInlines{&ast.Str{Text: "x"}}},
	}
	const once = `m.yaml:2:13 |  (at "x", in the metadata under "title") | 4:1 | b.dj:1:1`
	equal(t, places(t, p, named("a.dj", "---\ntitle: x\n---\nx"), named("b.dj", "x")), once+" | "+once)
}

func TestPlacesInMarkdown(t *testing.T) {
	p := pipeline.Pipeline{Filters: []filter.Filter{throughJSON, warnOfX}}
	const input = "---\ntitle: a x\n---\n# x\n\n> a\n> x\n\n- [ ] x\n- [ ] [b x](u)[^n]\n\n| a | x |\n|-|-|\n\n[^n]: x\n"
	equal(t, strings.ReplaceAll(places(t, p, named("a.md", input)), "a.md:", ""), "2:8 | 4:1 | 6:3 | 9:7 | 10:7 | 15:7 | 12:7")
}

func TestNodesOfAnotherDocumentHaveNoPlace(t *testing.T) {
	include := filter.Func(func(ctx context.Context, _ *ast.Document, env filter.Env) error {
		return warnOfX.Apply(ctx, &ast.Document{Blocks: []ast.Block{para("a x")}}, env)
	})
	equal(t, places(t, pipeline.Pipeline{Filters: []filter.Filter{include}}, named("a.dj", "a x")), `  (at "x")`)
}

func TestPlaceOfARemovedNode(t *testing.T) {
	remove := filter.Func(func(_ context.Context, doc *ast.Document, env filter.Env) error {
		removed := doc.Blocks[1:]
		doc.Blocks = doc.Blocks[:1]
		for _, block := range removed {
			env.Report(diag.Diagnostic{Nodes: []ast.Node{block}})
		}
		return nil
	})
	equal(t, places(t, pipeline.Pipeline{Filters: []filter.Filter{remove}}, named("a.dj", "a\n\nb\n\na")), "3:1 | 5:1")
}

func TestPlacesOfOtherStages(t *testing.T) {
	dropTarget := changeBlocks(func(b []ast.Block) []ast.Block { return b[1:] })
	equal(t, places(t, pipeline.Pipeline{Filters: []filter.Filter{dropTarget}}, named("a.dj", "# A\n\nSee [a](#A).")),
		`3:5: after filtering, the link to "#A" has no target`)

	citeproc := filter.Func(func(_ context.Context, doc *ast.Document, env filter.Env) error {
		doc.Blocks = nil
		env.Report(diag.Diagnostic{Message: "pandoc: Citeproc: citation b not found"})
		return nil
	})
	equal(t, places(t, pipeline.Pipeline{Filters: []filter.Filter{citeproc}}, named("a.dj", "`@b` [@a;\n@b] @b")),
		"2:1: pandoc: Citeproc: citation b not found")

	got := places(t, pipeline.Pipeline{Writer: pipeline.Djot{}}, named("a.md", "a\n\n1234. b\n\n![](u){a.b=c}\n\n`` `\\ ``"))
	if !strings.HasPrefix(got, "a.md:5:1: ") {
		t.Errorf("the Djot writer's warning is %q", got)
	}
}

func TestPlaceOfAnError(t *testing.T) {
	cause := errors.New("no")
	failing := filter.Named("f", filter.Walk{Link: func(*filter.InlineCursor, *ast.Link) error { return cause }})
	err := pipeline.Pipeline{Filters: []filter.Filter{failing}}.Run(t.Context(),
		pipeline.Job{Inputs: []pipeline.Input{named("a.dj", "a\n\nb [c](d) e")}, Output: io.Discard})
	d, _ := errors.AsType[*diag.Diagnostic](err)
	if !errors.Is(err, cause) || err.Error() != "a.dj:3:3: f: no" || d.End != (diag.Position{Line: 3, Column: 9}) {
		t.Errorf("got %#v", d)
	}
}

func TestPlacesFromAProgram(t *testing.T) {
	testenv.Slow(t)
	runner := external.NewRunner(external.Options{Stderr: io.Discard})
	shout := runner.Program(testenv.Build(t, "./filter/testdata/shout"))
	p := pipeline.Pipeline{Filters: []filter.Filter{changeBlocks(func(b []ast.Block) []ast.Block { return b[1:] }), shout}}
	equal(t, places(t, p, named("a.dj", "print\n\na print\n\n> print print")), "3:3: warned | 5:3: warned | 5:9: warned")

	p.Filters = []filter.Filter{shout}
	equal(t, places(t, p, named("a.dj", "print\n\nreverse\n\nprint")), "5:1: warned | 1:1: warned")
	equal(t, places(t, p, named("a.dj", strings.Repeat("a b c d e f g h i j k l m n o p q r s t u v w x y z\n\n", 9000)+"print")), "18001:1: warned")

	many := []pipeline.Input{named("a.dj", "a\n\nb names")}
	for i := range 500 {
		many = append(many, named(fmt.Sprintf("a \"long\" name %d.dj", i), ""))
	}
	equal(t, places(t, p, many...), `3:3: 501 files, the last a "long" name 499.dj`)

	err := p.Run(t.Context(), pipeline.Job{Inputs: []pipeline.Input{named("a.dj", "a\n\nb fail")}, Output: io.Discard})
	if got := fmt.Sprint(err); !strings.HasPrefix(got, "a.dj:3:3: ") || !strings.HasSuffix(got, ": told to fail") {
		t.Errorf("got %s", got)
	}
}

func BenchmarkWarningOfEveryWord(b *testing.B) {
	manual := testenv.ReadFile(b, testenv.Shared(b, "corpus/pandoc-manual.dj")[0])
	p := pipeline.Pipeline{Filters: []filter.Filter{filter.Walk{Str: func(c *filter.InlineCursor, _ *ast.Str) error {
		c.Warnf("word")
		return nil
	}}}}
	for b.Loop() {
		if err := p.Run(b.Context(), pipeline.Job{Inputs: text(manual), Output: io.Discard, Report: func(diag.Diagnostic) {}}); err != nil {
			b.Fatal(err)
		}
	}
}

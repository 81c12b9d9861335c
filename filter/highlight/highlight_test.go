package highlight_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/net/html"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/highlight"
	"github.com/djot2pandoc/djot2pandoc/filter/transform"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

func codeDocument(attr ast.Attr, language, text string) *ast.Document {
	return &ast.Document{Blocks: []ast.Block{ast.NewCodeBlock(attr, language, text)}}
}

// page returns a standalone page, with the warnings as comments in front.
func page(t *testing.T, doc *ast.Document, f filter.Filter) string {
	t.Helper()
	var out strings.Builder
	env := filter.Env{Format: "html"}.WithReporter(func(d diag.Diagnostic) { out.WriteString("<!-- " + d.Message + " -->") })
	if err := errors.Join(f.Apply(t.Context(), doc, env), writer.HTML(&out, doc, writer.HTMLOptions{Standalone: true})); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestMarkup(t *testing.T) {
	from := func(line string) ast.Attr {
		return ast.Attr{Classes: []string{"numberLines"}, KeyValues: []ast.KeyValue{{Key: "startFrom", Value: line}}}
	}
	const keyword, rule = `<span class="k">if</span>`, ".chroma .k {"
	for name, test := range map[string]struct {
		opts     highlight.Options
		attr     ast.Attr
		has, not []string
	}{
		"classes": {has: []string{`<pre class="chroma"><code class="language-go">`, keyword, rule}, not: []string{`class="ln"`, ".bg {"}},
		"attributes": {
			attr: ast.Attr{ID: "x", Classes: []string{"wide"}, KeyValues: []ast.KeyValue{{Key: "title", Value: `"`}}},
			has:  []string{`id="x"`, `class="highlight wide"`, `title="&quot;"`},
		},
		"inline styles":  {opts: highlight.Options{Markup: highlight.InlineStyles, Style: "Monokai"}, has: []string{`<span style="color:#66d9ef">if`}, not: []string{rule}},
		"spans":          {opts: highlight.Options{Markup: highlight.Spans}, attr: from("9"), has: []string{keyword, rule, `"ln"> 9<`, `"ln">10<`}, not: []string{"<pre", `"ln">11<`}},
		"numberLines":    {attr: from("9"), has: []string{`"ln"> 9<`, `"ln">10<`}, not: []string{`"ln">11<`, "startFrom"}},
		"all numbered":   {opts: highlight.Options{LineNumbers: true}, has: []string{`"ln">1<`}},
		"bad startFrom":  {attr: from("x"), has: []string{`"ln">1<`, `<!-- startFrom="x" is not a line number -->`}},
		"no stylesheet":  {opts: highlight.Options{OmitStylesheet: true}, has: []string{keyword}, not: []string{rule}},
		"a dark variant": {opts: highlight.Options{DarkStyle: "monokai"}, has: []string{"@media screen and (prefers-color-scheme: dark) {\n.chroma { color: #f8f8f2"}},
	} {
		got := page(t, codeDocument(test.attr, "go", "if a {\n}"), highlight.New(test.opts))
		for _, part := range test.has {
			if !strings.Contains(got, part) {
				t.Errorf("%s: the page lacks %s", name, part)
			}
		}
		for _, part := range test.not {
			if strings.Contains(got, part) {
				t.Errorf("%s: the page has %s", name, part)
			}
		}
	}
}

// codeText returns the text within the lines of code of a page.
func codeText(t *testing.T, page string) string {
	t.Helper()
	root, err := html.Parse(strings.NewReader(page))
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	for line := range root.Descendants() {
		if len(line.Attr) == 1 && line.Attr[0].Val == "cl" {
			for node := range line.Descendants() {
				if node.Type == html.TextNode {
					text.WriteString(node.Data)
				}
			}
		}
	}
	return text.String()
}

func TestTextIsKept(t *testing.T) {
	const text = "\n\t</code></pre><script>a && \"é\"</script>  \n\n  \\href 'open\n"
	for _, language := range []string{"go", "html", "python", "sh", "tex", "yml", "Makefile"} {
		for _, f := range []filter.Filter{
			highlight.New(highlight.Options{LineNumbers: true}),
			filter.Chain{highlight.New(highlight.Options{Markup: highlight.Spans}), transform.Safe(transform.SafeOptions{})},
		} {
			if got := codeText(t, page(t, codeDocument(ast.Attr{}, language, text), f)); got != text+"\n" {
				t.Errorf("%s: got %q", language, got)
			}
		}
	}
}

func TestTextThatTheLexerWouldChangeStaysPlain(t *testing.T) {
	got := page(t, codeDocument(ast.Attr{}, "go", "a\xffb"), highlight.New(highlight.Options{}))
	if !strings.HasPrefix(got, "<!-- a block of go is left plain") || strings.Contains(got, "chroma") {
		t.Error(got)
	}
}

func TestOtherBlocksAndFormatsAreLeftAlone(t *testing.T) {
	for _, test := range []struct {
		format string
		doc    *ast.Document
	}{
		{"html", codeDocument(ast.Attr{}, "no-such-language", "a")},
		{"html", codeDocument(ast.Attr{}, "", "a")},
		{"html", codeDocument(ast.Attr{Classes: []string{"go"}}, "", "a")},
		{"latex", codeDocument(ast.Attr{}, "go", "a")},
		{"json", codeDocument(ast.Attr{}, "go", "a")},
	} {
		want := ast.Clone(test.doc)
		err := highlight.New(highlight.Options{}).Apply(t.Context(), test.doc, filter.Env{Format: test.format})
		if diff := cmp.Diff(want, test.doc); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", test.format, err, diff)
		}
	}
}

func TestLanguageMayFollowNumberLines(t *testing.T) {
	got := page(t, codeDocument(ast.Attr{Classes: []string{"go"}}, "numberLines", "if"), highlight.New(highlight.Options{}))
	if !strings.Contains(got, `"language-go"><span class="line"><span class="ln">1<`) {
		t.Error(got)
	}
}

func TestOwnHeaderIncludesComeLast(t *testing.T) {
	doc := codeDocument(ast.Attr{}, "go", "if")
	doc.Meta = ast.MetaMap{"header-includes": ast.MetaInlines{&ast.RawInline{Format: "html", Text: "<!-- own -->"}}}
	if got := page(t, doc, highlight.New(highlight.Options{})); !strings.Contains(got, "</style>\n<!-- own -->") {
		t.Error(got)
	}
}

func TestEveryStyleWithABackgroundHasATextColour(t *testing.T) {
	for _, style := range highlight.Styles() {
		css, err := highlight.Stylesheet(highlight.Options{Style: style})
		if err != nil || strings.Contains(css, ".chroma { background-color") {
			t.Errorf("%s: %v\n%.400s", style, err, css)
		}
	}
}

func TestBadOptions(t *testing.T) {
	for want, opts := range map[string]highlight.Options{
		`unknown style "a"; the styles are `: {Style: "a"},
		`unknown style "b"`:                  {DarkStyle: "b"},
		"invalid Markup option 3":            {Markup: 3},
	} {
		if err := highlight.New(opts).Apply(t.Context(), &ast.Document{}, filter.Env{}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

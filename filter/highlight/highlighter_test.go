package highlight_test

import (
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/highlight"
	"github.com/djot2pandoc/djot2pandoc/filter/transform"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
)

const goBlock = "``` go\nif a < 1 { f(\"</pre>\") }\n```\n"

func TestHighlighter(t *testing.T) {
	const theme = `{"background-color": "#101010", "text-color": null, "text-styles": {"Keyword": {"text-color": "#123456", "bold": true}}}`
	for _, test := range []struct {
		name        string
		highlighter *highlight.Highlighter
		input       string
		want, lacks []string
	}{
		{"default", &highlight.Highlighter{}, "{#a onclick=x}\n" + goBlock, []string{
			`<pre id="a" class="chroma"><code class="language-go"><span class="k">if</span> `,
			`<span class="s">&#34;&lt;/pre&gt;&#34;</span>`, "light-dark(",
		}, []string{"onclick", " warning:"}},
		{"unknown language", &highlight.Highlighter{}, "``` nolang\na<\n```\n", []string{`<pre><code class="language-nolang">a&lt;`}, []string{"chroma"}},
		{"line numbers", &highlight.Highlighter{}, "{.numberLines startFrom=9}\n``` c\n/* a\nb */\n```\n", []string{
			`data-startFrom="9"`, "<span class=\"ln\"> 9</span><span class=\"cm\">/* a\n</span><span class=\"ln\">10</span>",
		}, nil},
		{"style", &highlight.Highlighter{Style: "monokai"}, "---\nhighlight-style: none\n---\n" + goBlock, []string{"#272822"}, []string{"light-dark("}},
		{"pandoc's style", &highlight.Highlighter{Style: "zenburn"}, goBlock, []string{"#282828"}, []string{" warning:"}},
		{"theme", &highlight.Highlighter{Theme: theme}, goBlock, []string{
			"color: #ffffff; background-color: #101010", ".chroma .k { color: #123456; font-weight: bold }",
		}, nil},
		{"style in metadata", &highlight.Highlighter{}, "---\nhighlight-style: monokai\n---\n" + goBlock, []string{"#272822"}, nil},
		{"none in metadata", &highlight.Highlighter{}, "---\nhighlight-style: none\n---\n" + goBlock, nil, []string{"chroma"}},
		{"bad style in metadata", &highlight.Highlighter{}, "---\nhighlight-style: x\n---\n" + goBlock, []string{
			`warning: code has the default colours: unknown style "x"`, "light-dark(",
		}, nil},
	} {
		p := pipeline.Pipeline{
			Writer: pipeline.HTML{Standalone: true}, Highlighter: test.highlighter,
			Transforms: pipeline.Transforms{Safe: &transform.SafeOptions{}},
		}
		for range 2 { // the second time from memory
			var out strings.Builder
			job := pipeline.Job{Inputs: []pipeline.Input{{Reader: strings.NewReader(test.input)}}, Output: &out}
			job.Report = func(d diag.Diagnostic) { out.WriteString(d.String()) }
			if err := p.Run(t.Context(), job); err != nil {
				t.Fatal(err)
			}
			for _, part := range test.want {
				if !strings.Contains(out.String(), part) {
					t.Errorf("%s: no %q in\n%s", test.name, part, out.String())
				}
			}
			for _, part := range test.lacks {
				if strings.Contains(out.String(), part) {
					t.Errorf("%s: %q in\n%s", test.name, part, out.String())
				}
			}
		}
	}
}

func TestHighlighterCheck(t *testing.T) {
	for want, h := range map[string]*highlight.Highlighter{
		"unknown style": {Style: "x"},
		"not JSON":      {Theme: "<"},
		"text-styles":   {Theme: "{}"},
		"faulty":        {Theme: `{"text-color": "}</style>", "text-styles": {}}`},
	} {
		if err := h.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestHighlighterGivesUpOnCraftedCode(t *testing.T) {
	testenv.Slow(t)
	var warnings []string
	env := filter.Env{}.WithReporter(func(d diag.Diagnostic) { warnings = append(warnings, d.Message) })
	colour, _ := new(highlight.Highlighter).Start(t.Context(), nil, env)
	for range 3 {
		if colour(ast.NewCodeBlock(ast.Attr{}, "java", strings.Repeat("a ", 30_000))) != "" {
			t.Error("the block is coloured")
		}
	}
	if len(warnings) == 0 || len(warnings) > 3 || !strings.Contains(warnings[0], "left plain") {
		t.Errorf("got %q", warnings)
	}
}

func BenchmarkHighlighter(b *testing.B) {
	code := ast.NewCodeBlock(ast.Attr{}, "go", testenv.ReadFile(b, "highlighter.go"))
	b.SetBytes(int64(len(code.Text)))
	for b.Loop() {
		colour, _ := new(highlight.Highlighter).Start(b.Context(), nil, filter.Env{})
		colour(code)
	}
}

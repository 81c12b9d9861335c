package crossref_test

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/crossref"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
)

// convert returns the output, and after it the warnings.
func convert(t *testing.T, p pipeline.Pipeline, opts crossref.Options, text string) string {
	t.Helper()
	var out, warnings strings.Builder
	p.Filters = []filter.Filter{crossref.New(opts)}
	err := p.Run(t.Context(), pipeline.Job{
		Inputs: []pipeline.Input{{Name: "a.dj", Reader: strings.NewReader(text)}}, Output: &out,
		Report: func(d diag.Diagnostic) { warnings.WriteString(d.String() + "; " + d.Hint + " [" + d.Code + "]\n") },
	})
	if err != nil {
		t.Fatal(err)
	}
	return out.String() + warnings.String()
}

// toHTML numbers the headings if the example's fence says "numbered".
func toHTML(t *testing.T, example testenv.Example) string {
	numbered := example.Info == "numbered"
	p := pipeline.Pipeline{Transforms: pipeline.Transforms{NumberSections: numbered}}
	return convert(t, p, crossref.Options{PlainHeadings: !numbered}, example.Input)
}

func TestHTML(t *testing.T) {
	for _, example := range testenv.Examples(t, "testdata/html.test") {
		t.Run(example.Name, func(t *testing.T) {
			if diff := cmp.Diff(example.Want, toHTML(t, example)); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestShiftedHeadings(t *testing.T) {
	p := pipeline.Pipeline{Transforms: pipeline.Transforms{ShiftHeadings: -1, NumberSections: true}}
	got := convert(t, p, crossref.Options{ShiftHeadings: -1}, "# Title\n\n## One\n\n{#sec:two}\n## Two\n\n@sec:two")
	if !strings.Contains(got, `number">2</span> Two`) || !strings.Contains(got, ">Section 2<") {
		t.Error(got)
	}
}

func TestListsDoNotTakeTheTitle(t *testing.T) {
	const text = "---\nlot: true\n---\n# Mine\n\n{#tbl:a}\n| a |\n"
	for shift, want := range map[int]string{0: "<title>Mine</title>", -1: `<h1 class="title">Mine</h1>`} {
		p := pipeline.Pipeline{Transforms: pipeline.Transforms{ShiftHeadings: shift}, Writer: pipeline.HTML{Standalone: true}}
		if got := convert(t, p, crossref.Options{ShiftHeadings: shift}, text); !strings.Contains(got, want) {
			t.Errorf("want %q in:\n%s", want, got)
		}
	}
}

func TestSubfiguresKeepTheirShareOfTheLine(t *testing.T) {
	const rows = "90% 100% 3cm 80% 80% 70% 70% "
	const text = `{#fig:a}
:::
![](b){#fig:b width="30%"} ![](c){width="50%"} ![](d){width="3cm"}

![](e){#fig:e width="40%"}

![](f){#fig:f width="40%"}

![](g){#fig:g width="70%"} ![](h){width="70%"}
:::
`
	for format, want := range map[string]string{"latex": rows, "typst": rows, "docx": rows, "html": rows, "json": rows,
		"odt": "30% 50% 3cm 40% 40% 70% 70% "} {
		doc := read(text)
		if err := crossref.New(crossref.Options{}).Apply(t.Context(), doc, filter.Env{Format: format}); err != nil {
			t.Fatal(err)
		}
		got := ""
		for image := range ast.All[*ast.Image](doc) {
			got += image.Get("width") + " "
		}
		if got != want {
			t.Errorf("%s: the widths are %q, want %q", format, got, want)
		}
	}
}

func TestTags(t *testing.T) {
	for formula, want := range map[string]string{
		`a \tag {T}`:                  `\[a\]</span><span class="equation-number">(T)<`,
		`a \tag*{[T]}`:                `\[a\]</span><span class="equation-number">[T]<`,
		`a \tagged{T} \label{eq:a}`:   `\[a \tagged{T}\]</span><span class="equation-number">(1)<`,
		`a \tag{T} \\ b \tag*{\{U\}}`: `\[\begin{gather*}a   \tag{T}\\ b  \tag*{\{U\}}`,
	} {
		if got := convert(t, pipeline.Pipeline{}, crossref.Options{}, "$$`"+formula+"`{#eq:a}"); !strings.Contains(got, want) {
			t.Errorf("want %q in:\n%s", want, got)
		}
	}
}

func TestEveryLanguageHasEveryWord(t *testing.T) {
	const text = "\n---\n{#fig:a}\n![](a)\n^ A\n\n[@fig:a; @fig:a]\n"
	english := convert(t, pipeline.Pipeline{}, crossref.Options{}, "---\nlang: en"+text)
	for lang := range strings.FieldsSeq(`cs da de es fr it ja ko nb "no" nl pl pt-BR ru sv tr uk zh zh-Hant`) {
		got := convert(t, pipeline.Pipeline{}, crossref.Options{}, "---\nlang: "+lang+text)
		if got == english || strings.Contains(got, "warning") || !strings.Contains(got, ": A</figcaption>") {
			t.Errorf("%s: %s", lang, got)
		}
	}
}

func TestTreesFromOtherFilters(t *testing.T) {
	table := ast.NewTable([]string{"a"})
	table.ID = "tbl:a"
	doc := &ast.Document{Blocks: []ast.Block{table, table}}
	if err := crossref.New(crossref.Options{}).Apply(t.Context(), doc, filter.Env{Format: "docx"}); err != nil {
		t.Fatal(err)
	}
	if got := strings.Fields(ast.PlainText(doc.Blocks...)); !cmp.Equal(got, strings.Fields("Table 1 a Table 2 a")) {
		t.Errorf("a table that is there twice reads %q", got)
	}

	doc.Blocks = []ast.Block{nil}
	if _, err := crossref.Scan(crossref.Options{}, "a", doc); err == nil {
		t.Error("Scan takes a nil block")
	}
	if crossref.New(crossref.Options{}).Apply(context.Background(), doc, filter.Env{}) == nil {
		t.Error("the filter takes a nil block")
	}
}

func TestEachFigureLettersItsOwnSubfigures(t *testing.T) {
	const pair = "{#fig:%s}\n:::\n![](a){#fig:%[1]s1} ![](b){#fig:%[1]s2}\n:::\n\n"
	text := fmt.Sprintf(pair, "x") + fmt.Sprintf(pair, "y") + "[-@fig:x2], [-@fig:y1]"
	const want = `<a href="#fig:x2">1b</a>, <a href="#fig:y1">2a</a>`
	if got := convert(t, pipeline.Pipeline{}, crossref.Options{}, text); !strings.Contains(got, want) {
		t.Errorf("want %q in:\n%s", want, got)
	}
}

func TestReferencesCountAsNoNotes(t *testing.T) {
	got := convert(t, pipeline.Pipeline{Writer: pipeline.Tree{}}, crossref.Options{}, "{#sec:a}\n# A\n\n@sec:a [@doe] @sec:a[^n] [@sec:a; @roe]\n\n[^n]: [@poe]")
	notes := regexp.MustCompile(`"(\w+)" NoteNum=(\d+)`).FindAllStringSubmatch(got, -1)
	var numbers []string
	for _, note := range notes {
		numbers = append(numbers, note[1]+note[2])
	}
	if diff := cmp.Diff([]string{"doe1", "poe2", "roe3"}, numbers); diff != "" {
		t.Errorf("(-want +got):\n%s\n%s", diff, got)
	}
}

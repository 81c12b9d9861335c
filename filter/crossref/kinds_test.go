package crossref_test

import (
	"fmt"
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/crossref"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

// reads returns the text of the HTML, and the warnings, on one line.
func reads(t *testing.T, p pipeline.Pipeline, opts crossref.Options, text string) string {
	t.Helper()
	return strings.Join(strings.Fields(html.UnescapeString(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(convert(t, p, opts, text), ""))), " ")
}

func labelled(ids string) (text string) {
	for id := range strings.FieldsSeq(ids) {
		text += "{#" + id + "}\n![](a.png)\n\n"
	}
	return text
}

func withKinds(rows string) string { return "---\ncrossref: {kinds: {" + rows + "}}\n---\n" }

func TestWhatReferencesRead(t *testing.T) {
	figures := labelled("fig:1 fig:2 fig:3 fig:4 fig:5 fig:6 fig:地图")
	for text, want := range map[string]string{
		figures + "[@fig:1; @fig:2; @fig:3; @fig:4]":                 "Figures 1–4",
		figures + "[@fig:1; @fig:2; @fig:4; @fig:5; @fig:6, left]":   "Figures 1, 2 and 4–6, left",
		figures + "[@fig:1; @fig:2, left; @fig:3]":                   "Figures 1, 2, left and 3",
		figures + "[@fig:3; @fig:2; @fig:1]":                         "Figures 3, 2 and 1",
		figures + "见@fig:1。如@fig:2和@fig:地图所示，a@fig:1 张三@example.com": "见Figure 1。如Figure 2和Figure 7所示，a@fig:1 张三@example.com",

		"{#fig:a}\n:::\n![](a){#fig:b} ![](a){#fig:c} ![](a){#fig:d}\n:::\n\n[@fig:b; @fig:c; @fig:d]":                             "Figures 1a–1c",
		"---\nchapters: true\n---\n# A\n\n" + labelled("fig:a fig:b") + "# B\n\n" + labelled("fig:c") + "[@fig:a; @fig:b; @fig:c]": "Figures 1.1, 1.2 and 2.1",

		withKinds("rem: {name: [Note, Notes], counter: lem}, lem: {counter: thm}") + labelled("thm:a rem:b lem:c rem:d") +
			"[@thm:a; @rem:b; @rem:d; @lem:c]": "Theorem 1, Notes 2 and 4 and Lemma 3",
		withKinds("sfig: {name: Figure, prefix: S, like: fig}") + labelled("fig:a sfig:a sfig:b") + "[@sfig:a; @sfig:b]": "Figure 1 Figure S1 Figure S2 Figures S1 and S2",
		withKinds("sfig: {prefix: S, like: fig}") + "{#sfig:a}\n:::\n![](a){#fig:b} ![](a){#sfig:c}\n:::\n\n@sfig:c":     "Figure S1b",
		withKinds("part: {name: Part, like: sec}") + "# A\n\n{#part:b}\n# B\n\n@part:b":                                  "Part 2",
		withKinds("conj: {name: Conjecture}") + "::: conjecture\nA\n:::\n\n{#thm:a}\n::: conjecture\nB\n:::":             "Conjecture. A Conjecture 1. B",
		withKinds("a: {counter: b}, b: {counter: a}") + labelled("a:a b:b") + "@b:b":                                     "B 2",
		withKinds("conj: {counter: nothing}"): "crossref.kinds.conj.counter in the metadata is ignored; name a kind that has a count of its own, such as thm [crossref-setting]",
		withKinds("conj: {nam: A}"):           "did you mean name? [crossref-setting]",
		withKinds("Conj: {name: A}"):          "such as conj [crossref-setting]",
		withKinds("fig: {like: tbl}"):         "sec or thm [crossref-setting]",

		labelled("prop:a rem:b exr:c") + "::: remark\nPlain.\n:::\n\n[@prop:a; @rem:b; @exr:c; @rem:2001]": "Plain. Proposition 1, Remark 1 and Exercise 1 [@rem:2001]",

		"$$`\\begin{align} a \\label{eq:a} \\\\ b \\\\ c \\label{eq:c} \\end{align}`{#eq:all} $$`d \\label{eq:d}` [@eq:all; @eq:c; @eq:d]": "Equations 1–3",
	} {
		if got := reads(t, pipeline.Pipeline{}, crossref.Options{}, text); !strings.HasSuffix(got, want) {
			t.Errorf("%s\nreads %q, want %q at the end", text, got, want)
		}
	}
}

func TestRowsOfAFormula(t *testing.T) {
	const text = "$$`\\begin{align} a &= b \\label{eq:a} \\\\ c \\nonumber \\\\ d &= e % \\label{eq:no}\n\\label{eq:d}\\end{align}` @eq:d"
	for format, want := range map[string]string{
		"":     `<span id="eq:d"></span><span id="eq:a" class="equation"><span class="math display">\[\begin{align*} a &amp;= b \tag{1}\\ c \\ d &amp;= e \tag{2} \end{align*}\]`,
		"html": `\[\begin{aligned} a &amp;= b &amp;\qquad\text{(1)}\\ c \\ d &amp;= e &amp;\qquad\text{(2)} \end{aligned}\]`,
	} {
		got := strings.Join(strings.Fields(convert(t, pipeline.Pipeline{}, crossref.Options{PandocFormat: format}, text)), " ")
		if !strings.Contains(got, want) || !strings.Contains(got, `<a href="#eq:d">Equation 2</a>`) {
			t.Errorf("want %q in:\n%s", want, got)
		}
	}
}

func TestWhatPandocLeavesAsText(t *testing.T) {
	const text = "\\begin{align}\na \\label{eq:a} \\\\\nb \\label{eq:b}\n\\end{align}\n\n见@eq:a和@eq:b所示，张三@example.com\n"
	json := output(t, text, testenv.Tool(t, testenv.Pandoc), "--to=json")
	got := reads(t, pipeline.Pipeline{Reader: pipeline.JSON{}}, crossref.Options{PandocReads: true}, json)
	if !strings.Contains(got, `b \tag{2}`) || !strings.HasSuffix(got, "见Equation 1和Equation 2所示，张三@example.com") {
		t.Error(got)
	}
}

func TestIfReferenced(t *testing.T) {
	markdown, err := pipeline.ReaderNamed("markdown")
	if err != nil {
		t.Fatal(err)
	}
	for _, reader := range []pipeline.Reader{pipeline.Markup{}, markdown} {
		for text, want := range map[string]string{
			"![](a){#fig:a}\n\n@Fig:a":                                 "Figure 1 Figure 1",
			"![](a){#fig:a}\n\n@fig:b":                                 "@fig:b",
			"![](a){#fig:a}\n\n`@fig:a`":                               "@fig:a",
			withKinds("map: {like: fig}") + "![](a){#map:a}\n\n@map:a": "Figure 1 Figure 1",
		} {
			if got := reads(t, pipeline.Pipeline{Reader: reader}, crossref.Options{IfReferenced: true}, text); got != want {
				t.Errorf("%s\nreads %q, want %q", text, got, want)
			}
		}
	}
	if crossref.MayRefer("me@example.com: @doe:1999", "#fig:a") || !crossref.MayRefer("@{map:a}", "{#map:a}") {
		t.Error("MayRefer is wrong")
	}
}

// filterSite returns the pages as HTML, and the warnings.
func filterSite(t *testing.T, opts crossref.Options, texts ...string) (pages string, warnings []diag.Diagnostic) {
	t.Helper()
	var outlines []*crossref.Outline
	var docs []*ast.Document
	for _, text := range texts {
		docs = append(docs, read(text))
		outline, err := crossref.Scan(opts, "page", docs[len(docs)-1])
		if err != nil {
			t.Fatal(err)
		}
		outlines = append(outlines, outline)
	}
	index := crossref.NewIndex(opts, outlines)
	env := filter.Env{Format: "html"}.WithReporter(func(d diag.Diagnostic) { warnings = append(warnings, d) })
	var out strings.Builder
	for i, doc := range docs {
		if err := index.Page(i, func(other int) string { return fmt.Sprint(other) }).Apply(t.Context(), doc, env); err != nil {
			t.Fatal(err)
		}
		if err := writer.HTML(&out, doc, writer.HTMLOptions{}); err != nil {
			t.Fatal(err)
		}
	}
	return out.String(), warnings
}

func TestOnePageDefinesKindsForASite(t *testing.T) {
	home := withKinds("conj: {name: Conjecture, counter: thm}, lem: {counter: thm}") + labelled("thm:a") + "[@lem:b; @conj:c]"
	got, warnings := filterSite(t, crossref.Options{IfReferenced: true}, home, labelled("lem:b"), labelled("conj:c"))
	for _, want := range []string{`<a href="1#lem:b">Lemma 2</a> and <a href="2#conj:c">Conjecture 3</a>`, "Lemma 2.", "Conjecture 3."} {
		if !strings.Contains(got, want) || warnings != nil {
			t.Errorf("want %q and no warning in:\n%s%v", want, got, warnings)
		}
	}
}

func TestSuggestionsAreBoundedForAWholeSite(t *testing.T) {
	texts := make([]string, 1000)
	for i := range texts {
		texts[i] = labelled(fmt.Sprint("fig:picture-", i)) + fmt.Sprint("@fig:pictrue-", i)
	}
	_, warnings := filterSite(t, crossref.Options{}, texts...)
	if len(warnings) != len(texts) || warnings[0].Hint != "the nearest is @fig:picture-0" || warnings[200].Hint != "" {
		t.Errorf("%d warnings, with the hints %q and %q", len(warnings), warnings[0].Hint, warnings[200].Hint)
	}
}

//go:build unix

package command_test

import (
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/command"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
)

const (
	works = "@book{doe, author={Jane Doe}, title={Tides}, year=2006}"
	paper = "---\ntitle: T\nbibliography: refs.bib\n---\nSee @fig:a [@doe], and [the entry](#ref-doe).\n\n{#fig:a}\n![A](a.png)\n^ Map\n"
)

func TestPagesResolveReferencesByThemselves(t *testing.T) {
	enter(t, tree{"src/a.dj": paper, "src/refs.bib": works, "a.lua": "function Pandoc(d) return pandoc.utils.citeproc(d) end",
		"src/a.md": "---\nbibliography: refs.bib\n---\n@fig:a [@doe]\n\n![Map](a.png){#fig:a}", "idle": sed("")})
	command := withPandoc(t)
	want := succeeds(t, command+"src/a.dj -s --crossref -C", "")
	contains(t, want, "(Doe 2006)", `href="#fig:a"`)
	for _, args := range []string{"", " -C", " --crossref", " -F ./idle"} {
		equal(t, succeeds(t, command+"src/a.dj -s"+args, ""), want)
	}
	for _, args := range []string{"src/a.md -s", "src/a.md -s -V a=b", "src/a.dj -s --embed-resources", "src/a.dj --self-contained"} {
		contains(t, run(t, command+args+" --wrap=none", "").Stdout, "(Doe 2006)", `href="#fig:a"`)
	}
	equal(t, strings.Count(run(t, command+"src/a.dj -s -L a.lua -M nocite=x", "").Stdout, `id="ref-doe"`), 1)

	for args, typed := range map[string][]string{
		"-s --crossref=false --citeproc=false": {"@fig:a", "@doe"}, "-s -C --citeproc=false": {"@doe"}, "-t html": {"@fig:a", "@doe"},
		"-t json": {"@fig:a", "@doe"}, "-s -t pandoc:html": {"@fig:a", "@doe"}, "--template default.html5": {"@fig:a", "@doe"},
	} {
		got := run(t, command+"src/a.dj --no-warn missing-target "+args, "")
		contains(t, got.Stdout, typed...)
		equal(t, got.Stderr, "")
	}
}

func TestAPageShowsTheNumbersOfHeadingsThatItCites(t *testing.T) {
	const headings = "# One\n\n{#sec:b}\n# Two\n\n{#sec:c .unnumbered}\n# Three\n\n"
	want := succeeds(t, "djot2pandoc -s -t html --toc -N", headings+"@sec:b")
	contains(t, want, `number">2</span> Two</h1>`, ">Section 2<")
	for _, args := range []string{"", " --crossref"} {
		equal(t, succeeds(t, "djot2pandoc -s -t html --toc"+args, headings+"@sec:b"), want)
	}
	for args, reference := range map[string]string{"-s": "@sec:c", "-s --number-sections=false": "@sec:b", "--crossref": "@sec:b"} {
		contains(t, succeeds(t, "djot2pandoc -t html "+args, headings+reference), "<h1>Two</h1>", `<a href="#sec:`)
	}
}

func TestTeXLabelsAndReferencesStartCrossReferences(t *testing.T) {
	const kinds = "---\ncrossref: {kinds: {seq: {like: eq, prefix: S}}}\n---\n"
	for reference, want := range map[string]string{
		"$`\\eqref{eq:a}`": `<a href="#eq:a">(1)</a>`, "`\\ref{eq:a}`{=tex}": `<a href="#eq:a">1</a>`,
		"$`\\eqref{bare}`": "<p>(2)</p>", "$`x_{\\ref{bare}}`": "<mtext>2</mtext>", "@seq:c": ">Equation S1<",
	} {
		const formulas = "$$`a \\label{eq:a}`\n\n$$`b \\label{bare}`\n\n$$`c \\label{seq:c}`\n\n"
		contains(t, succeeds(t, "djot2pandoc -s -t html", kinds+formulas+reference), want)
		enter(t, tree{"a.dj": kinds + formulas, "b.dj": reference})
		succeeds(t, "djot2pandoc -s --output-dir out a.dj b.dj", "")
		contains(t, testenv.ReadFile(t, "out/b.html"), strings.Replace(want, "#", "a.html#", 1))
	}
}

func TestWhatPandocReadsByItselfIsNotOverwritten(t *testing.T) {
	enter(t, tree{
		"a.md": "---\nbibliography: refs.bib\n---\n\n[@doe], also in a.tex", "refs.bib": works, "a.tex": "old", "a.bib": "old",
		"plain.md": "[@doe]", "m.yaml": "bibliography: refs.bib", "a.org": "#+bibliography: refs.bib\n[cite:@doe]",
		"lib/far.bib": works, "far.dj": "---\nbibliography: far.bib\n---\n[@doe]",
		"main.tex": `\input{ch/one}`, "ch/one.tex": `\include{pre.tex} \input{main}`, "pre.tex": "x",
		"doc/a.rst": ".. include:: b.rst\r\n", "doc/b.rst": "x", "b.org": `#+INCLUDE: "a.org"`, "a.typ": `#include "b.typ"`, "b.typ": "x",
		"t/page.latex": "$body$ ${ head() }", "t/head.latex": "$title:fonts.tex()/uppercase$", "t/fonts.tex": "x",
	})
	command := withPandoc(t)
	for _, args := range []string{
		"a.md -C -o refs.bib", "plain.md --metadata-file m.yaml -C -o refs.bib", "a.org -C -o refs.bib",
		"far.dj -C --resource-path lib -o lib/far.bib", "far.dj -H fonts.tex --resource-path t -o t/fonts.tex",
		"main.tex -o pre.tex", "doc/a.rst -o doc/b.rst", "b.org -o a.org", "a.typ -o b.typ",
		"far.dj --template t/page -o t/page.latex", "far.dj --template t/page.latex -o t/fonts.tex",
	} {
		fails(t, command+args, "", report.BadUsage, "refusing to overwrite the input")
	}
	succeeds(t, command+"a.md -C -o a.tex", "")
	contains(t, testenv.ReadFile(t, "a.tex"), "(Doe 2006)")
	succeeds(t, command+"a.md -C -M nocite=@doe -o a.bib", "")
	equal(t, testenv.ReadFile(t, "a.bib") == "old", false)
}

func TestOneWarningWhereCiteprocCannotRun(t *testing.T) {
	enter(t, tree{"a.dj": paper, "refs.bib": "@book{broken,,"})
	lines := map[string]string{
		"djot2pandoc -t html": "run filter-runner", "filter-runner --safe": "that needs --citeproc", "filter-runner": "install pandoc",
		strings.TrimSpace(withPandoc(t)): "check the bibliography",
	}
	t.Setenv("PATH", "")
	for command, hint := range lines {
		got := run(t, command+" a.dj -s --no-warn missing-target", "")
		contains(t, got.Stdout, "[@doe]", `href="#fig:a"`)
		contains(t, got.Stderr, "warning: the citations are not resolved", hint)
		equal(t, strings.Count(got.Stderr, "warning:"), 1)
	}
	succeeds(t, "filter-runner -s", "No bibliography: [@doe]")
}

func TestSiteRefusesOptionsThatCostItsNavigation(t *testing.T) {
	enter(t, tree{"a.dj": "a"})
	fails(t, "filter-runner -s --output-dir out a.dj -V a=b", "", report.BadUsage, "--variable needs pandoc's HTML", "-t pandoc:html")
	fails(t, "filter-runner -s --output-dir out a.dj -t html-smart", "", report.BadUsage, "-t html-smart needs pandoc's HTML")
}

func TestMetadataOfTheCommandLineIsAddedOnce(t *testing.T) {
	enter(t, tree{"a.md": "a", "edit": sed("s/before/after/"), "a.lua": ""})
	contains(t, succeeds(t, withPandoc(t)+"a.md -s -M title=before -F ./edit -L a.lua", ""), "<title>after</title>")
}

// compiledIn runs filter-runner with filters, and returns what it prints.
func compiledIn(t *testing.T, args string, filters ...filter.Filter) string {
	t.Helper()
	c := commandNamed("filter-runner")
	c.Filters = filters
	var out strings.Builder
	status := c.Run(t.Context(), strings.Fields(withPandoc(t) + args)[1:], command.Streams{In: strings.NewReader(""), Out: &out, Err: &out})
	equal(t, status, report.OK)
	return out.String()
}

func TestCompiledFilterAfterCiteproc(t *testing.T) {
	enter(t, tree{"a.dj": "---\nbibliography: refs.bib\n---\n[@doe]", "refs.bib": works})
	rename := command.Last{Chain: filter.Chain{filter.Walk{Str: func(_ *filter.InlineCursor, word *ast.Str) error {
		word.Text = strings.ReplaceAll(word.Text, "Doe", "Roe")
		return nil
	}}}}
	for _, args := range []string{"-C", "-s", "-C -t markdown"} {
		contains(t, compiledIn(t, "a.dj "+args, rename), "(Roe 2006)")
	}
	compiledIn(t, "a.dj -s --output-dir out", rename)
	contains(t, testenv.ReadFile(t, "out/a.html"), "(Roe 2006)")
}

func TestCompiledFilterHandsAPictureToLaTeX(t *testing.T) {
	enter(t, tree{"a.dj": "a"})
	draw := filter.Walk{Str: func(c *filter.InlineCursor, _ *ast.Str) error {
		c.Replace(&ast.Image{Target: ast.Target{URL: filter.DataURL("image/png", []byte("drawn"))}})
		return nil
	}}
	equal(t, compiledIn(t, "a.dj -o out/a.tex", draw), "")
	saved := readTree(t, "out/a-media")
	equal(t, len(saved), 1)
	for name, data := range saved {
		equal(t, data, "drawn")
		contains(t, testenv.ReadFile(t, "out/a.tex"), "{out/a-media/"+name+"}")
	}
}

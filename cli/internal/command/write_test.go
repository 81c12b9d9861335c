package command_test

import (
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
)

func TestOutputFormats(t *testing.T) {
	enter(t, nil)
	const html, djot = "<p>a</p>\n", "a\n"
	json := document("", "a")
	for line, want := range map[string]string{
		"djot2pandoc -o a.html": html, "djot2pandoc -o a.HTM": html, "djot2pandoc -o a.dj": djot, "filter-runner -o a.djot": djot,
		"filter-runner -o a.json": json, "djot2pandoc -o a.out": json, "filter-runner -o a": html, "djot2pandoc -t html -o a.docx": html,
	} {
		equal(t, succeeds(t, line, "a"), "")
		equal(t, testenv.ReadFile(t, line[strings.LastIndex(line, " ")+1:]), want)
	}
	equal(t, succeeds(t, "djot2pandoc -o -", "a"), json)
	equal(t, succeeds(t, "filter-runner -o /dev/stdout", "a"), html)
}

func TestTree(t *testing.T) {
	contains(t, succeeds(t, "djot2pandoc -t tree", "# A\n\n_b_"), "Header", "Emph")
}

func TestInputsAreNeverOverwritten(t *testing.T) {
	enter(t, tree{"a.dj": "a", "b.dj": "b", "d/x": "", "m.json": "{}", "page.html": "{{.Body}}", "refs.json": "[]"})
	for _, args := range []string{
		"a.dj b.dj -o b.dj", "a.dj -o d/../a.dj", "refs.json --log refs.json", "a.dj -D -o a.dj",
		"--metadata-file m.json -o m.json", "--template page.html -o page.html", "--bibliography refs.json --log refs.json",
		"--output-dir out . refs.json --log refs.json",
	} {
		fails(t, "djot2pandoc "+args, "", report.BadUsage, "refusing to overwrite the input")
	}
}

func TestFailureWhileWritingKeepsTheOldFile(t *testing.T) {
	enter(t, tree{"out.html": "old", "page.html": "{{.Body}}{{.Missing}}", "broken.html": "\n{{if}}", "pandoc.html": "$body$"})
	fails(t, "djot2pandoc --template page.html -o out.html", "a", report.Failed, "page.html:1:", "Missing")
	fails(t, "djot2pandoc --template broken.html -o out.html", "a", report.Failed, "broken.html:2:")
	fails(t, "djot2pandoc --template pandoc.html -o out.html", "a", report.Failed, "a template for pandoc")
	fails(t, "djot2pandoc -o out.html/a.html", "a", report.Failed, "out.html/a.html: error: cannot write: ")
	fails(t, "djot2pandoc -o .", "a", report.Failed, "it is a folder")
}

func TestPages(t *testing.T) {
	enter(t, tree{"notes.dj": "$`x`", "page.html": "\ufeff[{{.PageTitle}}]{{.Body}}"})
	contains(t, succeeds(t, "filter-runner -s -c a.css --css b.css --mathjax=m.js notes.dj", ""),
		"<title>notes</title>", `href="a.css"`, `href="b.css"`, `src="m.js"`)
	contains(t, succeeds(t, "filter-runner -s --katex notes.dj", ""), "katex")
	equal(t, succeeds(t, "filter-runner --template page.html -M title=<b>", "a"), "[&lt;b&gt;]<p>a</p>")
	equal(t, succeeds(t, "filter-runner -s --standalone=false", "a"), "<p>a</p>\n")
}

func TestTransforms(t *testing.T) {
	const doc = "# One\n\n## Two\n\na[^n]\n\n[^n]: b\n"
	for _, flags := range []string{"", " -s"} {
		html := succeeds(t, "filter-runner --table-of-contents --toc-depth 2 -N --shift-heading-level-by 1 --id-prefix p-"+flags, doc)
		contains(t, html, `id="p-TOC"`, `href="#p-One"`, `id="p-Two"`, `id="p-fn1"`, `<h3><span class="header-section-number">1.1</span>`)
		equal(t, strings.Count(html, `href="#p-One"`)+strings.Count(html, `href="#p-Two"`), 1)
	}
}

func TestSafeCoversEveryFormat(t *testing.T) {
	for _, format := range []string{"html", "json", "djot"} {
		const doc = `[text](javascript:a){onclick="b"}`
		contains(t, succeeds(t, "djot2pandoc -t "+format, doc), "javascript", "onclick")
		if safe := succeeds(t, "djot2pandoc --safe -t "+format, doc); strings.Contains(safe, "javascript") || strings.Contains(safe, "onclick") {
			t.Errorf("--safe wrote %s", safe)
		}
	}
}

func TestDjotOutput(t *testing.T) {
	for flags, want := range map[string]string{"--columns 5": "aa bb\ncc\n", "--wrap none --columns 5": "aa bb cc\n", "--wrap preserve": "aa\nbb cc\n"} {
		equal(t, succeeds(t, "djot2pandoc -t djot "+flags, "aa\nbb cc"), want)
	}
	enter(t, tree{"out.dj": "old"})
	const lineBlock = `{"pandoc-api-version":[1,23],"meta":{},"blocks":[{"t":"LineBlock","c":[[{"t":"Str","c":"a"}]]}]}`
	contains(t, run(t, "djot2pandoc -t djot", lineBlock).Stderr, "<stdin>: warning: ")
	fails(t, "djot2pandoc --fail-if-warnings -t djot", lineBlock, report.HadWarnings)
	fails(t, "djot2pandoc --fail-if-warnings -o out.dj", lineBlock, report.HadWarnings)
}

func TestContentsLeaveAHeadingItsIdentifier(t *testing.T) {
	for _, flags := range []string{"--toc", "--toc -s"} {
		contains(t, succeeds(t, "djot2pandoc -t html "+flags, "# TOC"), `id="TOC-1"`, `href="#TOC"`, `<section id="TOC">`)
	}
}

func TestSafePageConfinesMathJax(t *testing.T) {
	contains(t, succeeds(t, "djot2pandoc -t html -s --mathjax --safe", "$`x`"), "ui/safe")
	equal(t, strings.Contains(succeeds(t, "djot2pandoc -t html -s --mathjax", "$`x`"), "ui/safe"), false)
}

func TestPageFlagsWithoutHTML(t *testing.T) {
	for _, flag := range []string{"--template=t.html", "--css=a.css", "--mathjax", "--katex"} {
		name, _, _ := strings.Cut(flag, "=")
		equal(t, run(t, "djot2pandoc -s "+flag, "a"), result{report.OK, document("", "a"),
			"djot2pandoc: warning: " + name + " is ignored: the output is json; for a page, give -s -t html\n"})
	}
}

func TestTheLogReplacesOnlyALog(t *testing.T) {
	kept := tree{"a.dj": "---\nbibliography: refs.json\n---\n", "b.dj": "b", "refs.json": `[{"id":"k"}]`, "paper.docx": "PK"}
	enter(t, kept)
	for _, name := range []string{"b.dj", "refs.json", "paper.docx"} {
		fails(t, "djot2pandoc a.dj --log "+name, "", report.BadUsage, name+", which is not a log")
	}
	equal(t, readTree(t, "."), kept)

	logs := tree{"empty": "", "none.json": "[]\n", "ours.json": "[\n  {\"severity\":\"error\"}\n]\n", "tex.log": "This is TeX",
		"pandocs.json": `[{"type": "DuplicateIdentifier", "verbosity": "WARNING"}]`}
	enter(t, logs)
	for name := range logs {
		succeeds(t, "djot2pandoc --log "+name, "a")
		equal(t, testenv.ReadFile(t, name), "[]\n")
	}
}

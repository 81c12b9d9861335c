package command_test

import (
	"testing"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
)

func TestDefaultsWithoutPandoc(t *testing.T) {
	enter(t, tree{
		"a.dj": "# A", "b.dj": "# B", "c.dj": "# C", "meta.yaml": "subtitle: 'In *Markdown*'\ntitle: Lowest",
		"data/defaults/base.yaml": "to: json\ntoc: true\nself-contained: false\nsyntax-highlighting: none\ncite-method: citeproc",
		"d.yaml": "data-dir: data\ndefaults: base\ninput-files: [b.dj]\nto: html\ntoc: false\noutput-file: out/all.html\n" +
			"standalone: true\nmetadata: {title: 'As *text*'}\nmetadata-files: [meta.yaml]\nhtml-math-method: katex\nverbosity: ERROR",
	})
	t.Setenv("PATH", "")
	for _, command := range []string{"djot2pandoc", "filter-runner"} {
		succeeds(t, command+" a.dj -d d c.dj", "")
		contains(t, readTree(t, "out")["all.html"], "<title>As *text*</title>", "<em>Markdown</em>")
		equal(t, succeeds(t, command+" a.dj -d d c.dj -o - --standalone=false", ""), succeeds(t, command+" a.dj b.dj c.dj -t html", ""))
		fails(t, command+" -d d -o data/defaults/base.yaml", "", report.BadUsage, "refusing to overwrite")
	}
}

func TestDefaultsThatAreRefused(t *testing.T) {
	for text, message := range map[string]string{
		"toc: true\npdf-engine: typst": "d.yaml:2:1: error: pdf-engine needs pandoc",
		"variables: {a: b}":            "variables needs pandoc",
		"citeproc: true":               "citeproc needs pandoc",
		"filters: [a.py]":              "d.yaml:1:11: error: filters needs another program",
		"to: docx":                     "to: docx needs pandoc",
		"output-file: a.pdf":           "output-file: a.pdf needs pandoc",
		"from: rst":                    "from: rst needs pandoc",
		"\nto: hmtl":                   `d.yaml:2:1: error: unknown output format "hmtl"`,
	} {
		enter(t, tree{"d.yaml": text})
		fails(t, "djot2pandoc -d d", "", report.BadUsage, message)
	}
	enter(t, tree{"d.yaml": "tocdepth: 1"})
	fails(t, "filter-runner -d d", "", report.Failed, `d.yaml:1:1: error: unknown key "tocdepth"; did you mean "toc-depth"?`)
	enter(t, tree{"d.yaml": "verbosity: LOUD"})
	fails(t, "djot2pandoc -d d", "", report.Failed, "d.yaml:1:12: error: invalid value for verbosity: want ERROR, WARNING or INFO")
	fails(t, "filter-runner -d gone", "", report.Failed, "looked for gone, then gone.yaml")
}

func TestSuffixWinsOverDefaults(t *testing.T) {
	enter(t, tree{"d.yaml": "from: gfm\nto: html", "pages/a.dj": "*a*", "pages/b.md": "*b*"})
	equal(t, run(t, "djot2pandoc -d d pages/a.dj", ""), result{report.OK, "<p><strong>a</strong></p>\n",
		"d.yaml:1:1: warning: from: gfm does not apply to pages/a.dj, which is read as its suffix says\n"})
	equal(t, succeeds(t, "djot2pandoc -d d -f gfm pages/a.dj", ""), "<p><em>a</em></p>\n")
	succeeds(t, "djot2pandoc -d d --output-dir out pages", "")
	equal(t, readTree(t, "out"), tree{"a.html": "<p><strong>a</strong></p>\n", "b.html": "<p><em>b</em></p>\n"})
}

func TestOptionsOfPandocsWhenWeWrite(t *testing.T) {
	enter(t, tree{"a.dj": "a", "a.md": "a"})
	t.Setenv("PATH", "")
	succeeds(t, "filter-runner a.dj --pdf-engine-opt -quiet --reference-doc a.docx --no-highlight --ascii=false --tab-stop 2", "")
	for args, message := range map[string]string{
		"a.dj -- --pdf-engine typst": "--pdf-engine is ignored: what follows -- is for pandoc",
		"a.dj -t djot --ascii":       "--ascii is ignored: it is for pandoc's writers, such as -t pandoc:djot",
	} {
		contains(t, run(t, "filter-runner "+args, "").Stderr, message)
	}
	fails(t, "filter-runner a.dj -V a=b", "", report.Failed, "needs pandoc", "Pandoc has to write this HTML because of --variable.")
}

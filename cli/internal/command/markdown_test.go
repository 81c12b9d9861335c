//go:build unix

package command_test

import (
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/options"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
)

func TestWhoReads(t *testing.T) {
	const ours, pandocs = "ours", "pandoc's"
	for line, want := range map[string]string{
		"a.md": pandocs, "a.txt": pandocs, "a.mkd": pandocs, "meta.yaml a.md": pandocs, "a.md b.tex": pandocs,
		"-f markdown": pandocs, "-f Markdown-smart a.dj": pandocs, "-f markdown --output-dir out src": pandocs,
		"-f gfm a.md": ours, "-f commonmark+smart a.md -o a.docx": ours, "--output-dir out a.md": ours,
		"-f gfm+hard_line_breaks": pandocs, "-f gfm --tab-stop 2": pandocs, "-f commonmark --file-scope": pandocs,
		"-f gfm --strip-comments": pandocs, "-f gfm --strip-comments=false": ours, "--output-dir out a.md --strip-comments": pandocs,
		"-": ours, "a.dj b.txt": ours, "a.dj --tab-stop 2": ours, "notes": ours,
	} {
		opts, err := options.FilterRunner().Parse(strings.Fields(line))
		must(t, err)
		got := ours
		if opts.InputFormat().ByPandoc {
			got = pandocs
		}
		equal(t, line+": "+got, line+": "+want)
	}
}

func TestMarkdownIsPandocs(t *testing.T) {
	enter(t, tree{"a.md": "<div>*kept*</div>\n\n<!-- x --> H~2~O"})
	equal(t, succeeds(t, withPandoc(t)+"a.md -t plain", ""), "kept\n\nH₂O\n")
	equal(t, succeeds(t, withPandoc(t)+"-f gfm --strip-comments", "a <!-- secret -->b"), "<p>a b</p>\n")
}

func TestTabsInCommonMark(t *testing.T) {
	const text = "- a\n\n  ```\n  \té\tb\tc\n  ```\n"
	contains(t, succeeds(t, "filter-runner -f gfm -t json", text), `"  é   b   c"`)
	for _, line := range []string{"filter-runner -f gfm", "filter-runner -f commonmark -t djot", "djot2pandoc -f gfm -t html"} {
		contains(t, succeeds(t, line, text), "\té\tb\tc")
	}
}

func TestMarkdownWithoutPandoc(t *testing.T) {
	enter(t, tree{"a.md": "*a*", "b.txt": "*b*"})
	t.Setenv("PATH", "")
	for _, args := range []string{"a.md b.txt", "-f markdown-smart a.md b.txt"} {
		got := run(t, "filter-runner "+args, "")
		equal(t, got.Stdout, "<p><em>a</em></p>\n<p><em>b</em></p>\n")
		equal(t, strings.Count(got.Stderr, "warning: pandoc is not installed"), 1)
	}
	for _, args := range []string{"-f pandoc:markdown", "--strip-comments", "-f markdown+mark", "--pandoc ./gone"} {
		fails(t, "filter-runner a.md "+args, "", report.Failed, "this input format needs pandoc")
	}
}

func TestHabitsInInputThatWasTakenForDjot(t *testing.T) {
	const hint = "give -f markdown"
	contains(t, run(t, "filter-runner", "Title\n=====").Stderr, hint)
	equal(t, strings.Contains(run(t, "filter-runner -f djot", "Title\n=====").Stderr, hint), false)
}

func TestFrontMatterAndEncodingsInPandocsMarkdown(t *testing.T) {
	const toml = "+++\ntitle = 'H~2~O'\nv = '1.10'\ndraft = true\n[a]\nb = ['yes']\n+++\n"
	enter(t, tree{"a.md": toml + "Text", "b.md": "\xff\xfe\xe9\x00", "latin.md": "\n\xe9", "empty.md": "+++\n+++\n", "m.yaml": "title: Lowest",
		"same.md": "---\ntitle: H~2~O\nv: '1.10'\ndraft: true\na: {b: ['yes']}\n---\nText\n\né"})
	command := withPandoc(t)
	equal(t, succeeds(t, command+"a.md b.md empty.md --metadata-file m.yaml -t native -s", ""), succeeds(t, command+"same.md -t native -s", ""))
	equal(t, succeeds(t, command+"-f markdown -t plain", toml+"Text"), "Text\n")
	equal(t, succeeds(t, command+"a.md --front-matter", ""), toml+"<p>Text</p>\n")
	fails(t, command+"latin.md", "", report.Failed, "latin.md:2:1: error: ", "UTF-8")
}

func TestPicturesInPandocsMarkdown(t *testing.T) {
	enter(t, tree{"top.gif": dot, "one/dot.gif": dot, "two/dot.gif": dot + "2",
		"one/a.md": "% Title\n\n![](dot.gif) ![](top.gif)\n\n::: part\n", "one/open.md": "<!-- a", "two/shut.md": "b -->",
		"two/b.md": "A[^n] <img src=dot.gif>\n\n:::\n\n[^n]: ![](dot.gif)", "two/c.md": "+++\na = 1\n+++\n![](dot.gif)"})
	command := withPandoc(t)
	succeeds(t, command+"one/a.md two/b.md -t markdown-raw_attribute -o out/o.md", "")
	equal(t, testenv.ReadFile(t, "out/o.md"),
		"![](../one/dot.gif) ![](top.gif)\n\n::: part\nA[^1] <img src=../two/dot.gif>\n:::\n\n[^1]: ![](../two/dot.gif)\n")
	equal(t, succeeds(t, command+"one/open.md two/shut.md", ""), "<!-- a\n\nb -->\n")
	contains(t, succeeds(t, command+"-f markdown+rebase_relative_paths two/c.md", ""), `src="two/dot.gif"`)
}

func TestCrossReferencesInPandocsMarkdown(t *testing.T) {
	const text = "![Map](m.png){#fig:a}\n\n$$x$$ {#eq:a}\n\n| a |\n|---|\n| b |\n\n: Data {#tbl:a}\n\nSee @fig:a, @eq:a and @tbl:a."
	got := succeeds(t, withPandoc(t)+"-f markdown --crossref", text)
	contains(t, got, `href="#fig:a"`, `href="#eq:a"`, `href="#tbl:a"`)
	equal(t, strings.Contains(got, "{#"), false)
}

func TestTemplateInTheDataDirectory(t *testing.T) {
	enter(t, tree{"data/templates/default.html5": "mine: $body$"})
	equal(t, succeeds(t, withPandoc(t)+"--data-dir data -s -M title=T", "a"), "mine: <p>a</p>")
}

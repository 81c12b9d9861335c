package command_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
)

func TestMovedBookBuildsAsBefore(t *testing.T) {
	t.Setenv("PATH", filepath.Dir(testenv.Tool(t, testenv.Pandoc)))
	for command, more := range map[string][2]string{
		"djot2pandoc":   {},
		"filter-runner": {"\n\\newcommand{\\R}{x}\n\n(@a) First.\n", "\nAs (@a), with $\\R$.^[Inline.]\n\n(@) Second.\n"},
	} {
		enter(t, tree{
			"ch/1.md": "---\ntitle: Book\n---\n\n# One\n\n## Method\n\n$$a$$ {#eq:a}\n\n[site]: https://example.org\n\n[^far]: Far.\n" + more[0],
			"ch/2.md": "# Two\n\n## Method\n\nSee [One], [here](#method), [site], @eq:a and @lst:b.[^far]\n\n```go\nf()\n```\n\n: A *call* {#lst:b}\n" + more[1],
		})
		equal(t, run(t, command+" -t djot --wrap=none --fail-if-warnings --output-dir new ch/1.md ch/2.md", ""), result{})
		moved := readTree(t, "new")
		contains(t, moved["1.dj"], "title: Book", "{#method}\n## Method", "$$`a`{#eq:a}")
		contains(t, moved["2.dj"], "{#method-1}\n## Method", "[One](1.dj#one)", "@eq:a and @lst:b", "{#lst:b}\n::: listing\nA _call_\n\n``` go")
		equal(t, strings.Contains(moved["2.dj"], "title"), false)

		// Only pandoc-crossref knows the old caption, so both builds leave out the listing.
		const build = " --crossref --quiet -t html "
		was, is := succeeds(t, command+build+"ch/1.md ch/2.md", ""), succeeds(t, command+build+"new/1.dj new/2.dj", "")
		for _, part := range []string{`<a href="#method`, `<a href="https:`, `<a href="#eq:a"`, `<section id="method-1"`, "<p>Far.", "See ", "<ol start"} {
			equal(t, fromTo(is, part, ">"), fromTo(was, part, ">"))
		}
		contains(t, is, "Listing 1: A <em>call</em>", `<a href="#lst:b">Listing 1</a>`)
	}
}

// fromTo returns the first part of text that starts and ends so, or "".
func fromTo(text, start, end string) string {
	_, rest, found := strings.Cut(text, start)
	if between, _, _ := strings.Cut(rest, end); found {
		return start + between + end
	}
	return ""
}

func TestMovedChaptersKeepTheirOwnLabels(t *testing.T) {
	t.Setenv("PATH", filepath.Dir(testenv.Tool(t, testenv.Pandoc)))
	for _, command := range []string{"djot2pandoc", "filter-runner"} {
		enter(t, tree{
			"ch/1.md": "# Method\n\n[a][r][^1] ![p](p.png) [on](2.md#method)\n\n[r]: https://one.example\n\n[^1]: First.\n",
			"ch/2.md": "# Method\n\n[a][r][^1]\n\n[r]: https://two.example\n\n[^1]: Second.\n", "ch/p.png": "",
		})
		succeeds(t, command+" -t djot --quiet --wrap=none --output-dir new ch/1.md ch/2.md", "")
		moved := readTree(t, "new")
		contains(t, moved["1.dj"], "https://one.example", "First.", "(p.png)", "(2.dj#method-1)")
		contains(t, moved["2.dj"], "https://two.example", "Second.")

		succeeds(t, command+" -t djot --output-dir pages ch", "")
		contains(t, readTree(t, "pages")["2.dj"], "{#method}")
	}
}

func TestChaptersThatRunTogetherAreRefused(t *testing.T) {
	t.Setenv("PATH", filepath.Dir(testenv.Tool(t, testenv.Pandoc)))
	enter(t, tree{"1.md": "::: appendix\n\nA\n", "2.md": "B\n\n:::\n"})
	fails(t, "filter-runner -t djot --output-dir new 1.md 2.md", "", report.Failed, "runs on from one file into the next", "--file-scope")
}

func TestMoveWarnsOnce(t *testing.T) {
	enter(t, tree{"1.md": "A.^[Note.]\n", "2.md": "B\n"})
	equal(t, strings.Count(run(t, "djot2pandoc -t djot --output-dir new 1.md 2.md", "").Stderr, "inline note"), 1)
}

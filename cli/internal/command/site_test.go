package command_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
)

func TestSiteLayout(t *testing.T) {
	sources := tree{
		"src/a.dj": "a", "src/sub/b.md": "b", "src/sub/deep/c.d.djot": "c", "more/e.markdown": "e",
		"src/notes.txt": "n", "src/data.json": "{}", "src/.hidden.dj": "h", "src/.git/f.dj": "f",
	}
	const a, b, c, e = "<p>a</p>\n", "<p>b</p>\n", "<p>c</p>\n", "<p>e</p>\n"
	for args, want := range map[string]tree{
		"src":                        {"a.html": a, "sub/b.html": b, "sub/deep/c.d.html": c},
		"src/sub/ ./src/sub/b.md":    {"b.html": b, "deep/c.d.html": c},
		"src/sub/b.md":               {"b.html": b},
		"src/notes.txt src/sub/b.md": {"notes.html": "<p>n</p>\n", "sub/b.html": b},
		"src/sub/deep more":          {"src/sub/deep/c.d.html": c, "more/e.html": e},
		"more -t json":               {"e.json": document("", "e")},
		"more -t djot":               {"e.dj": "e\n"},
	} {
		t.Run(args, func(t *testing.T) {
			enter(t, sources)
			equal(t, succeeds(t, "djot2pandoc --output-dir out "+args, ""), "")
			equal(t, readTree(t, "out"), want)
		})
	}
}

func TestSiteSkipsItsOwnOutput(t *testing.T) {
	enter(t, tree{"a.md": "a"})
	for range 2 {
		succeeds(t, "djot2pandoc -t djot --output-dir out .", "")
	}
	succeeds(t, "djot2pandoc --output-dir . a.md", "")
	equal(t, readTree(t, "."), tree{"a.md": "a", "out/a.dj": "a\n", "a.html": "<p>a</p>\n"})
}

func TestSiteLinks(t *testing.T) {
	links := map[string]string{
		"../index.dj": "../index.html", "/index.dj": "/index.html", "./page.dj#top": "./page.html#top",
		"a%20b.md?q=x.dj#y.dj": "a%20b.html?q=x.dj#y.dj", "a%20b%2Emd": "a%20b.html", "é.dj": "é.html", "%C3%A9.dj": "%C3%A9.html",

		"index.dj": "index.dj", "../../index.dj": "../../index.dj", "a.png": "a.png", "?q": "?q",
		"https://example.org/../index.dj": "https://example.org/../index.dj", "//index.dj": "//index.dj",
	}
	var page strings.Builder
	for link := range links {
		fmt.Fprintf(&page, "[%s](%[1]s)\n", link)
	}
	enter(t, tree{"src/index.dj": "[a](sub/page.dj#x)", "src/sub/page.dj": page.String(), "src/sub/a b.md": "", "src/sub/é.dj": ""})
	succeeds(t, "djot2pandoc --no-warn missing-target --output-dir out src", "")
	for link, want := range links {
		contains(t, testenv.ReadFile(t, "out/sub/page.html"), `href="`+want+`">`+link+"<")
	}

	succeeds(t, "djot2pandoc --no-warn missing-target --no-warn missing-asset --output-dir out src -s --id-prefix p- -c a.css -c /b.css -c https://example.org/c.css", "")
	contains(t, testenv.ReadFile(t, "out/index.html"), `"a.css"`, `"sub/page.html#p-x"`)
	contains(t, testenv.ReadFile(t, "out/sub/page.html"), `"../a.css"`, `"/b.css"`, `"https://example.org/c.css"`)
}

func TestSiteWritesAllButTheBadPages(t *testing.T) {
	enter(t, tree{"src/bad.dj": "\x00", "src/good.dj": "a", "src/twin.dj": "", "src/twin.md": "", "src/Case.dj": "", "src/case.md": "",
		"out/bad.html": "old", "empty/x": ""})
	got := run(t, "djot2pandoc --output-dir out src missing.dj empty", "")
	equal(t, got.Status, report.Failed)
	contains(t, filepath.ToSlash(got.Stderr), "src/bad.dj:1:1: error: this is a binary file", "missing.dj: error: cannot read",
		"src/twin.dj: error: not converted: src/twin.md would have the same output, out/src/twin.html",
		"src/twin.md: error: not converted: src/twin.dj", "differs only in case", "empty: error: there is no document")
	equal(t, readTree(t, "out"), tree{"bad.html": "old", "src/good.html": "<p>a</p>\n"})
}

func TestSiteRefusals(t *testing.T) {
	enter(t, tree{"a.dj": "_a_", "bad.yaml": "a: ["})
	fails(t, "djot2pandoc -t djot --output-dir . .", "", report.Failed, "refusing to overwrite the input a.dj")
	fails(t, "djot2pandoc --output-dir a.dj .", "", report.Failed, "wants a folder")
	fails(t, "djot2pandoc -t json --output-dir out --log out/a.json .", "", report.BadUsage, "the output for a.dj")
	fails(t, "djot2pandoc --output-dir out --metadata-file bad.yaml .", "", report.Failed, "bad.yaml:")
}

func TestSiteMessagesAreInOrder(t *testing.T) {
	sources, want := tree{"clean.dj": "a"}, ""
	for i := range 40 {
		name := fmt.Sprintf("%02d.dj", i)
		sources[name] = brokenLink + strings.Repeat("\nsome words\n", i%3*300)
		want += name + ":2:3: warning: " + brokenLinkText + "\n"
	}
	enter(t, sources)
	equal(t, run(t, "djot2pandoc --output-dir out --log log.json .", ""), result{Stderr: want})
	equal(t, strings.Count(testenv.ReadFile(t, "log.json"), "missing-target"), 40)

	equal(t, run(t, "djot2pandoc --output-dir strict --fail-if-warnings .", "").Status, report.HadWarnings)
	equal(t, readTree(t, "strict"), tree{"clean.html": "<p>a</p>\n"})
}

func TestNoOutputReplacesWhatTheRunReads(t *testing.T) {
	sources := tree{
		"src/a.dj": "---\nbibliography: refs.json\n---\n![](src/x.png) ![](x.png) [](b.html)", "src/x.png": "1", "src/src/x.png": "2",
		"src/b.html": "mine", "src/src/b.dj": "b", "src/refs.json": "[]", "src/src/refs.dj": "r",
	}
	enter(t, sources)
	got := run(t, "djot2pandoc --copy-assets --output-dir . src", "")
	equal(t, got.Status, report.Failed)
	contains(t, filepath.ToSlash(got.Stderr), "src/x.png: error: refusing to overwrite the input src/x.png", "the input src/b.html")
	equal(t, run(t, "djot2pandoc -t json --output-dir . src", "").Status, report.Failed)
	for name, text := range sources {
		equal(t, testenv.ReadFile(t, name), text)
	}
	equal(t, testenv.ReadFile(t, "x.png"), "1")
	fails(t, "djot2pandoc src/a.dj -o src/refs.json", "", report.BadUsage, "refusing to overwrite the input")
}

package command_test

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
)

// warns checks that a command succeeds with exactly these lines.
func warns(t *testing.T, line string, want ...string) {
	t.Helper()
	got := run(t, line, "")
	got.Stderr = filepath.ToSlash(got.Stderr)
	equal(t, got, result{Stderr: strings.Join(want, "\n") + "\n"})
}

func TestSiteNumbersRunThroughThePages(t *testing.T) {
	enter(t, tree{
		"src/1.dj":      "---\nchapters: true\nlang: de\n---\n# One\n\n@fig:b @sec:app @fig:same\n\n{#fig:a}\n![](a.png)\n",
		"src/2 b/2.dj":  "# Two\n\n{#fig:b}\n![](b.png)\n^ B\n\n{#fig:same}\n![](c.png)\n\n[@fig:a; @fig:same]\n@fig:c\n",
		"src/3.dj":      "{#sec:app .appendix}\n# Three\n\n{#fig:same}\n![](c.png)\n\n@fig:same\n\n::: list-of-figures\n:::\n",
		"src/4-more.dj": "# Four\n",
	})
	warns(t, "djot2pandoc --crossref -N --id-prefix p- --output-dir out src",
		"src/1.dj:7:17: warning: the reference @fig:same leads to src/2 b/2.dj, but src/3.dj has that identifier too; give them different identifiers",
		"src/2 b/2.dj:11:1: warning: the reference @fig:c is not defined; the nearest is @fig:a")
	out := readTree(t, "out")
	contains(t, out["1.html"], `<a href="2%20b/2.html#p-fig:b">Abbildung 2.1</a> <a href="3.html#p-sec:app">Anhang A</a>`)
	contains(t, out["2 b/2.html"], `number">2</span> Two`, "Abbildung 2.1: B",
		`Abbildungen <a href="../1.html#p-fig:a">1.1</a> und <a href="#p-fig:same">2.2</a>`)
	contains(t, out["3.html"], `<a href="#p-fig:same">Abbildung A.1</a>`, `<a href="2%20b/2.html#p-fig:b">Abbildung 2.1: B</a>`)
	contains(t, out["4-more.html"], `number">B</span> Four`)
}

func TestSiteOfTypesetPagesKeepsCounting(t *testing.T) {
	t.Setenv("PATH", filepath.Dir(testenv.Tool(t, testenv.Pandoc)))
	enter(t, tree{"src/a.dj": "# A\n\n## B\n\n{#tbl:a}\n| a |\n", "src/b.dj": "## C\n\n{#tbl:b}\n| b |\n^ Second\n"})
	succeeds(t, "filter-runner --crossref -t latex --output-dir out src", "")
	succeeds(t, "filter-runner --crossref -t typst --output-dir out src", "")
	out := readTree(t, "out")
	contains(t, out["b.tex"], `\crossrefnumber{1.2}`, `\def\thetable{2}`)
	contains(t, out["b.typ"], `heading(numbering: (..) => "1.2")`, `numbering: (..) => "2"`)
}

func TestCrossrefFollowsPandocsOptionsForHeadings(t *testing.T) {
	t.Setenv("PATH", filepath.Dir(testenv.Tool(t, testenv.Pandoc)))
	const text = "# Part\n\n{#sec:a}\n## Chapter\n\n@sec:a\n"
	contains(t, succeeds(t, "filter-runner --crossref --number-offset=4,2", text), `data-number="5.1"`, ">Section 5.1<")
	contains(t, succeeds(t, "filter-runner --crossref -M chapters --top-level-division=part -t latex", text), `\hyperref[sec:a]{Chapter~1}`)

	enter(t, tree{"offset.yaml": "number-offset: [4, 2]\nnumber-sections: true\n", "parts.yaml": "top-level-division: part\n"})
	contains(t, succeeds(t, "filter-runner --crossref -d offset", text), `data-number="5.1"`, ">Section 5.1<")
	contains(t, succeeds(t, "filter-runner --crossref -M chapters -d parts -t latex", text), `\hyperref[sec:a]{Chapter~1}`)
}

func TestSiteListsAndTitlesHaveNumbers(t *testing.T) {
	enter(t, tree{"src/a.dj": "{#tbl:a}\n| a |\n", "src/b.dj": "---\nlot: true\n---\n# About @tbl:a\n", "src/c.dj": "---\nlot: true\ntitle: On @tbl:a\n---\nc\n"})
	succeeds(t, "djot2pandoc -s --crossref --output-dir out src", "")
	out := readTree(t, "out")
	contains(t, out["a.html"], `<a rel="next" href="b.html">About Table 1</a>`)
	contains(t, out["b.html"], "List of Tables", `href="c.html">On Table 1</a>`)
	equal(t, strings.Contains(out["a.html"]+out["c.html"], "List of Tables"), false)
}

func TestSiteStartsEachFolderWithItsIndex(t *testing.T) {
	enter(t, tree{"src/about.dj": "# About\n", "src/index.dj": "# Home\n", "src/b/a.dj": "# Leaf\n", "src/b/index.md": "# Part\n"})
	succeeds(t, "djot2pandoc --crossref -N --output-dir out src", "")
	out := readTree(t, "out")
	contains(t, out["index.html"]+out["about.html"]+out["b/index.html"]+out["b/a.html"],
		">1</span> Home", ">2</span> About", ">3</span> Part", ">4</span> Leaf")
}

func TestSiteNumbersWhatFiltersMake(t *testing.T) {
	enter(t, tree{"src/a.dj": "@tbl:new\n", "src/b.dj": "{#tbl:old}\n| x |\n", "rename": "#!/bin/sh\nsed s/tbl:old/tbl:new/\n"})
	succeeds(t, "filter-runner --crossref -F ./rename --output-dir out src", "")
	contains(t, readTree(t, "out")["a.html"], `<a href="b.html#tbl:new">Table 1</a>`)
}

func TestSiteChecksLinksBetweenPages(t *testing.T) {
	enter(t, tree{
		"src/a.dj": "[ok](b.dj#B) [ok](b.html#raw) [ok](b.dj#fn1) [ok](sub/#%C3%A9) [ok](b.dj#top) [ok](old.html) [ok](/api/x.html)\n" +
			"[](b.dj#gone) [](sub/#gone)\n[](c.dj) [](c.html) [](../README.md)\n",
		"src/b.dj": "# B\n\n`<i id=\"raw\">`{=html}[^1]\n\n[^1]: Note.\n", "src/sub/index.dj": "# é\n", "src/old.html": "", "README.md": "",
	})
	missingPages := []string{
		`src/a.dj:3:1: warning: the link to "c.dj" leads to no page`,
		`src/a.dj:3:10: warning: the link to "c.html" leads to no page`,
		`src/a.dj:3:21: warning: the link to "../README.md" leads to a document that is not among the pages`,
	}
	gone := []string{
		`src/a.dj:2:1: warning: the link to "b.dj#gone" has no target in src/b.dj`,
		`src/a.dj:2:15: warning: the link to "sub/#gone" has no target in src/sub/index.dj`,
	}
	warns(t, "djot2pandoc --output-dir out src", append(gone, missingPages...)...)

	strict := run(t, "djot2pandoc --fail-if-warnings --output-dir strict src", "")
	equal(t, strict.Status, report.HadWarnings)
	contains(t, filepath.ToSlash(strict.Stderr), gone...)
	equal(t, len(readTree(t, "strict")), 2)
}

func TestSiteChecksLinksAfterFilters(t *testing.T) {
	enter(t, tree{"src/a.dj": "[](b.dj#ne%77)\n[](b.dj#ol%64)\n", "src/b.dj": "{#old}\ntext\n", "rename": "#!/bin/sh\necho >>runs; sed s/old/new/\n"})
	warns(t, "filter-runner -F ./rename -s --output-dir out src", `src/a.dj:2:1: warning: the link to "b.dj#ol%64" has no target in src/b.dj`)
	equal(t, testenv.ReadFile(t, "runs"), "\n\n")
}

func TestLinkToTheWrongChapter(t *testing.T) {
	enter(t, tree{"a.dj": "# A\n\n[](b.dj#A)\n", "b.dj": "# B\n"})
	warns(t, "djot2pandoc --crossref a.dj b.dj -o book.json", `a.dj:3:1: warning: the link to "b.dj#A" has no target in that file; #A is in a.dj`)
}

func TestCopyAssets(t *testing.T) {
	assets := tree{
		"sub/a b.png": "1", "data.csv": "2", "sub/own.css": `@import "../base.css"; /* url(no.png) */`, "base.css": "a { background: url(img/x.png?v=1) }",
		"img/x.png": "3", "sub/film.mp4": "4", "big.png": "7", "notes.md.txt": "5",
	}
	sources := tree{"secret.txt": "s", "src/unused.png": "u", "src/index.dj": "[](notes.md.txt) [](img/) [](https://example.org/x.png) ![](img/x.png){srcset=\"big.png 2x\"}",
		"src/sub/page.dj": "---\ncss: own.css\n---\n![](a%20b.png) [](/data.csv#row=2) `<video src='film.mp4'>`{=html}\n![](gone.png) [](../../secret.txt)\n"}
	for name, text := range assets {
		sources["src/"+name] = text
	}
	enter(t, sources)
	const command = "djot2pandoc -s --copy-assets --output-dir out src"
	warnings := []string{
		`src/sub/page.dj:5:1: warning: cannot copy "gone.png": there is no such file`,
		`src/sub/page.dj:5:15: warning: cannot copy "../../secret.txt": it is outside the top of the site`,
	}
	warns(t, command, warnings...)
	out := readTree(t, "out")
	delete(out, "index.html")
	delete(out, "sub/page.html")
	delete(out, "site-search.js")
	delete(out, "site-search-index.js")
	equal(t, out, assets)

	past := time.Now().Add(-time.Hour).Truncate(time.Second)
	must(t, os.Chtimes("out/data.csv", past, past))
	testenv.WriteFile(t, ".", "src/img/x.png", "6")
	warns(t, command, warnings...)
	equal(t, testenv.ReadFile(t, "out/img/x.png"), "6")
	info, err := os.Stat("out/data.csv")
	must(t, err)
	equal(t, info.ModTime().Unix(), past.Unix())
}

func TestCopyAssetsStaysWithinTheTop(t *testing.T) {
	enter(t, tree{"secret.txt": "s", "src/.env": "e", "src/a.dj": "[](link.txt)\n[](%2e%2e/secret.txt)\n[](.env)\n"})
	if os.Symlink("../secret.txt", "src/link.txt") != nil {
		t.Skip("no symbolic links here")
	}
	warns(t, "djot2pandoc --safe --copy-assets --output-dir out src",
		`src/a.dj:1:1: warning: cannot copy "link.txt": it is a link to a file outside the top of the site`,
		`src/a.dj:2:1: warning: cannot copy "%2e%2e/secret.txt": it is outside the top of the site`,
		`src/a.dj:3:1: warning: cannot copy ".env": it is hidden, and hidden files are never published, since they often hold secrets`)
	equal(t, len(readTree(t, "out")), 1)
	fails(t, "djot2pandoc --copy-assets src/a.dj", "", report.BadUsage, "needs --output-dir")
}

func TestCopyAssetsOfTheLayout(t *testing.T) {
	enter(t, tree{"src/a.dj": "a", "src/sub/b.dj": "b", "src/logo.png": "l", "src/site.css": "c", "out/kept.css": "k",
		"t.html": `<img src="{{.Root}}logo.png"><script src="{{.Root}}gone.js"></script>`})
	const command = "djot2pandoc --template t.html -c site.css -c kept.css --copy-assets --output-dir out src"
	got := run(t, command, "")
	equal(t, strings.Count(got.Stderr, "\n"), 1)
	contains(t, got.Stderr, "t.html: warning: cannot copy", "gone.js")
	out := readTree(t, "out")
	equal(t, out["logo.png"]+out["site.css"], "lc")
	equal(t, run(t, command+" --fail-if-warnings", "").Status, report.HadWarnings)
}

func TestSiteInTemplates(t *testing.T) {
	enter(t, tree{
		"src/z.dj": "---\ntitle: Home & away\n---\n# Not this\n", "src/sub/a.dj": "# First\n", "src/sub/b c.dj": "text",
		"t.html": `{{.Path}}|{{.Root}}|{{with .Previous}}{{.URL}}{{end}}|{{with .Next}}{{.URL}}{{end}}|` +
			`{{range .Pages}}{{if .Current}}*{{end}}{{.Title}},{{end}}|{{index .InputFiles 0}}|{{.OutputFile}}`,
	})
	succeeds(t, "djot2pandoc --template t.html --output-dir out src/z.dj src", "")
	equal(t, filepath.ToSlash(readTree(t, "out")["sub/a.html"]),
		"sub/a.html|../|../z.html|b%20c.html|Home &amp; away,*First,b c,|src/sub/a.dj|out/sub/a.html")

	succeeds(t, "djot2pandoc -s -M title=Book --output-dir out src/z.dj src", "")
	contains(t, readTree(t, "out")["sub/a.html"], `<a rel="prev" href="../z.html">Home &amp; away</a>`, `<a rel="next" href="b%20c.html">b c</a>`)
	succeeds(t, "djot2pandoc -s -M page-navigation=false --output-dir out src", "")
	equal(t, strings.Contains(readTree(t, "out")["sub/a.html"], "<nav"), false)
}

func TestFrontMatterAboveTheFragment(t *testing.T) {
	const yaml, toml = "---\ntitle:   'A _b_'  # as typed\ntags: [x]\n---\n", "+++\ndraft = true\n+++\n"
	enter(t, tree{"src/a.dj": yaml + "\na", "src/b.md": toml + "b", "src/c.dj": "c"})
	succeeds(t, "djot2pandoc --front-matter -M title=Other --output-dir out src", "")
	equal(t, readTree(t, "out"), tree{"a.html": yaml + "<p>a</p>\n", "b.html": toml + "<p>b</p>\n", "c.html": "<p>c</p>\n"})
	equal(t, succeeds(t, "filter-runner --front-matter", yaml+"a"), yaml+"<p>a</p>\n")
	for _, args := range []string{"src/a.dj", "-t html -s src/a.dj", "-t html --safe src/a.dj", "-t html src/a.dj src/c.dj"} {
		fails(t, "djot2pandoc --front-matter "+args, "", report.BadUsage, "--front-matter")
	}
}

func TestSiteCitesOnceAndByItself(t *testing.T) {
	pandoc := testenv.Tool(t, testenv.Pandoc)
	enter(t, tree{
		"src/index.dj": "---\nbibliography: refs.bib\n---\n[@a] @tbl:t", "src/sub/b.md": "[@b] @tbl:t", "src/sub/c.dj": "{#tbl:t}\n| x |\n\n{#refs}\n:::\n:::",
		"src/refs.bib": "@book{a, author={Jane Doe}, title={A}, year=2001}\n@book{b, author={Jane Doe}, title={B}, year=2001}",
		"counted":      "#!/bin/sh\ncase \"$*\" in *citeproc*) echo >>runs;; esac\nexec " + pandoc + " \"$@\"\n", "later": "#!/bin/sh\nsed s/2001b/LATER/\n",
	})
	for i, args := range []string{"", " --citeproc --crossref -F ./later"} {
		succeeds(t, "filter-runner --pandoc ./counted -s --output-dir out src"+args, "")
		out := readTree(t, "out")
		contains(t, out["index.html"], `href="sub/c.html#ref-a"`, "2001a", `<a href="sub/c.html#tbl:t">Table 1</a>`)
		contains(t, out["sub/b.html"], `href="c.html#ref-b"`, []string{"2001b", "LATER"}[i], "Table 1")
		equal(t, strings.Count(out["sub/c.html"], `class="csl-entry"`), 2)
		equal(t, testenv.ReadFile(t, "runs"), strings.Repeat("\n", i+1))
	}
	warns(t, "djot2pandoc -s --output-dir out src", "src/index.dj: warning: the citations are not resolved; run filter-runner with the same arguments")
}

func TestPagesBringTheirPictures(t *testing.T) {
	enter(t, tree{"ch/a.dj": "", "ch/sub/b.dj": "![](img/a.png) ![](/kept.png) ![](v.mp4) ![](gone.png) [](private.pdf)",
		"img/a.png": "a", "ch/kept.png": "large", "ch/sub/v.mp4": "v", "ch/sub/private.pdf": "p", "out/kept.png": "small"})
	must(t, os.Chtimes("out/kept.png", time.Time{}, time.Now().Add(time.Hour)))
	warns(t, "djot2pandoc -s --output-dir out ch", `ch/sub/b.dj:1:42: warning: cannot copy "gone.png": there is no such file`)
	out := readTree(t, "out")
	contains(t, out["sub/b.html"], `src="../img/a.png"`, `src="../kept.png"`)
	equal(t, out["img/a.png"]+out["sub/v.mp4"]+out["kept.png"]+out["sub/private.pdf"], "avsmall")
	succeeds(t, "djot2pandoc -s --copy-assets=false --output-dir bare ch", "")
	equal(t, readTree(t, "bare")["img/a.png"], "")
}

func TestPandocsPagesBringThePicturesThatTheyDoNotEmbed(t *testing.T) {
	command := "filter-runner --pandoc " + testenv.Tool(t, testenv.Pandoc) + " -s -t pandoc:html ch --output-dir "
	enter(t, tree{"ch/a.dj": "---\ntitle: A\n---\n![](a.png)", "ch/a.png": "a"})
	succeeds(t, command+"linked", "")
	equal(t, readTree(t, "linked")["a.png"], "a")
	succeeds(t, command+"embedded --embed-resources", "")
	equal(t, readTree(t, "embedded")["a.png"], "")
}

func TestPagesBringTheirStylesheets(t *testing.T) {
	resources := tree{"style.css": `@import "css/more.css";`, "css/more.css": "a { src: url(../f.woff2), url(../secret.txt) }", "f.woff2": "f"}
	sources := tree{
		"ch/a.dj": "[](app.js) ![](kept.png)", "ch/app.js": "j", "ch/sub/b.dj": "b", "secret.txt": "s", "logo.png": "l",
		"m.yaml": "css: style.css", "t.html": `<link rel=stylesheet href="{{.Root}}own.css"><a href="{{.Root}}a.zip">`, "ch/own.css": "o", "ch/a.zip": "z",
		"head.html": `<script src="app.js"></script><link rel=icon href=logo.png>`,
	}
	maps.Copy(sources, resources)
	for args, want := range map[string]struct {
		link  string
		files tree
	}{
		"--css style.css":        {`href="../style.css"`, resources},
		"--css style.css --safe": {`href="../style.css"`, resources},
		"--metadata-file m.yaml": {`href="../style.css"`, resources},
		"--template t.html":      {`href="../own.css"`, tree{"own.css": "o"}},
		"-H head.html":           {`src="../app.js"></script><link rel=icon href=../logo.png>`, tree{"app.js": "j", "logo.png": "l"}},
	} {
		t.Run(args, func(t *testing.T) {
			enter(t, sources)
			testenv.WriteFile(t, ".", "out/kept.png", "k")
			succeeds(t, "djot2pandoc -s -M page-navigation=false --output-dir out ch "+args, "")
			out := readTree(t, "out")
			contains(t, out["sub/b.html"], want.link)
			maps.DeleteFunc(out, func(name, _ string) bool { return name == "kept.png" || strings.HasSuffix(name, ".html") })
			equal(t, out, want.files)
		})
	}
	enter(t, tree{"a.dj": "![](.assets/a.png)", ".assets/a.png": "a"})
	warns(t, "djot2pandoc -s --css stlye.css --css /elsewhere.css --output-dir out .",
		`a.dj:1:1: warning: cannot copy ".assets/a.png": it is hidden, and hidden files are never published, since they often hold secrets`,
		`djot2pandoc: warning: cannot copy "stlye.css": there is no such file`)
}

package site_test

import (
	"html/template"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/crossref"
	"github.com/djot2pandoc/djot2pandoc/filter/transform"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
	"github.com/djot2pandoc/djot2pandoc/reader"
	"github.com/djot2pandoc/djot2pandoc/site"
)

// withTemplate returns a builder whose pages can show the contents with {{template "tree" .Contents}}.
func withTemplate(text string) site.Builder {
	const tree = `{{define "tree"}}{{range .}}[{{if .Current}}*{{end}}{{.Title}}{{with .URL}}={{.}}{{end}}{{template "tree" .Children}}]{{end}}{{end}}`
	return site.Builder{Pipeline: pipeline.Pipeline{Writer: pipeline.HTML{Template: template.Must(template.New("t").Parse(tree + text))}}}
}

func names(out tree) string { return strings.Join(slices.Sorted(maps.Keys(out)), " ") }

func TestContentsFollowTheFolders(t *testing.T) {
	files := tree{"index.dj": "# Home\n\nText.", "a/README.md": "# A\n\nText.", "a/b.dj": "# B", "a/c/d.dj": "# D", "a/c/e.dj": "", "f/only.dj": "# F", "g/index.dj": "g", "g/README.md": "r"}
	out, messages := build(t, withTemplate(`{{.Home.Title}}={{.Home.URL}} {{template "tree" .Contents}}`), files, site.Options{Standalone: true})
	equal(t, messages, nil)
	equal(t, names(out), "a/b.html a/c/d.html a/c/e.html a/index.html f/only.html g/README.html g/index.html index.html")
	equal(t, out["a/b.html"], "Home=../index.html [Home=../index.html][A=index.html[*B=b.html][c[D=c/d.html][e=c/e.html]]][F=../f/only.html][g=../g/index.html[README=../g/README.html]]")
}

func TestSummary(t *testing.T) {
	const markdown = "# Summary\n\n[Intro](README.md)\n\n# Part\n\n- [Second](z.md)\n  - [Draft]()\n  - [Within](z.md#x)\n- Group\n  - [First](a/b.dj)\n- [Gone](gone.md)\n\n---\n\n[Out](https://example.org)\n"
	files := tree{"SUMMARY.md": markdown, "README.md": "r", "z.md": "# Z", "a/b.dj": "# B", "unlisted.md": "u"}
	layout := withTemplate(`{{with .Previous}}{{.Title}}{{end}}|{{with .Next}}{{.Title}}{{end}}|{{template "tree" .Contents}}`)
	const contents = "[Intro=index.html][Part[*Second=z.html[Draft][Within=z.html#x]][Group[First=a/b.html]][Gone]][Out=https://example.org]"
	for _, name := range []string{"SUMMARY.md", "SUMMARY.dj"} {
		out, messages := build(t, layout, files, site.Options{Standalone: true})
		equal(t, len(messages), 1)
		contains(t, messages[0], name+":1", `:3: warning: the link to "gone.md" leads to no page`)
		equal(t, names(out), "a/b.html index.html unlisted.html z.html")
		equal(t, out["z.html"], "Intro|First|"+contents)
		contains(t, out["a/b.html"], "Second||")
		equal(t, out["unlisted.html"], "||"+strings.Replace(contents, "*", "", 1))

		delete(files, name)
		files["SUMMARY.dj"] = strings.NewReplacer(")\n  - [D", ")\n\n  - [D", "Group\n", "Group\n\n").Replace(markdown)
	}
	out, _ := build(t, site.Builder{}, tree{"SUMMARY.md": "- [A](a.md)", "a.md": ""}, site.Options{Suffix: ".dj"})
	equal(t, out["SUMMARY.dj"], "- [A](a.dj)\n")
}

func TestLinksToAnIndex(t *testing.T) {
	files := tree{"a.dj": "[](part/) [](part) [](part/README.md#P) [](part/README.html) [](/part/)\n[](bare/)", "part/README.md": "{#P}\n# P\n\n[](..)", "bare/b.dj": ""}
	out, messages := build(t, withTemplate("{{.Body}}"), files, site.Options{Standalone: true})
	equal(t, messages, []string{`a.dj:2:1: warning: the link to "bare/" leads to a folder that has no index or README`})
	equal(t, hrefs(out["a.html"]), "part/index.html part/index.html part/index.html#P part/index.html part/index.html bare/")
	equal(t, hrefs(out["part/index.html"]), "../index.html")

	out, _ = build(t, site.Builder{}, files, site.Options{}) // fragments are for another program to lay out
	equal(t, names(out), "a.html bare/b.html part/README.html")
	equal(t, hrefs(out["a.html"]), "part/README.html part/README.html part/README.html#P part/README.html /part/README.html bare/")
}

// hrefs returns the links and pictures of a page.
func hrefs(html string) string {
	var urls []string
	for _, after := range strings.Split(strings.ReplaceAll(html, ` src="`, ` href="`), ` href="`)[1:] {
		urls = append(urls, after[:strings.IndexByte(after, '"')])
	}
	return strings.Join(urls, " ")
}

func TestAnIndexWithNoTextListsItsPages(t *testing.T) {
	files := tree{"book/a.dj": "# A", "book/part/index.dj": "", "book/part/b.dj": "# B", "book/part/deep/README.md": "# Deep", "book/part/deep/c.dj": "c"}
	out, messages := build(t, withTemplate("{{.Body}}"), files, site.Options{Dir: "book", Standalone: true})
	equal(t, messages, nil)
	equal(t, hrefs(out["index.html"]), "a.html part/index.html part/b.html part/deep/index.html part/deep/c.html")
	equal(t, hrefs(out["part/index.html"]), "b.html deep/index.html deep/c.html")
	equal(t, hrefs(out["part/deep/index.html"]), "c.html")
	contains(t, out["index.html"]+out["part/index.html"], ">book</h1>", ">part</h1>")
}

func TestAUsersIndexIsKept(t *testing.T) {
	opts := site.Options{Inputs: []string{"src"}, OutputDir: "out", Standalone: true}
	for _, source := range []string{"src/README.md", "src/a.md"} {
		files := tree{source: "text"}
		out, _ := build(t, withTemplate(""), files, opts)
		files["out/index.html"] = out["index.html"]
		again, _ := build(t, withTemplate(""), files, opts)
		equal(t, again, out)

		files["out/index.html"] = "mine"
		out, messages := build(t, withTemplate(""), files, opts)
		equal(t, names(out), strings.TrimSuffix(source[len("src/"):], "md")+"html")
		equal(t, len(messages) == 1, source == "src/README.md")
	}
}

func TestTheBooksTitleShowsOnce(t *testing.T) {
	files := tree{"index.dj": "# Preface", "a.dj": "# A", "b.dj": "---\ntitle: Own\nauthor: Guest\n---\n"}
	byFile, byValue := withTemplate("{{.Home.Title}}|{{.Title}}|{{.Authors}}|{{range .Pages}}{{.Title}},{{end}}"), site.Builder{}
	byValue.Pipeline = byFile.Pipeline
	byFile.Pipeline.MetadataFiles = []reader.Source{{Name: "m.yaml", Text: "title: The _Book_\nauthor: Me"}}
	byValue.Pipeline.Metadata = ast.MetaMap{"title": ast.MetaString("The Book"), "author": ast.MetaString("Me")}
	byBoth := byValue
	byBoth.Pipeline.MetadataFiles = []reader.Source{{Name: "m.yaml", Text: "title: Overridden"}}
	for _, b := range []site.Builder{byFile, byValue, byBoth} {
		out, _ := build(t, b, files, site.Options{Standalone: true})
		equal(t, strings.NewReplacer("<em>", "", "</em>", "").Replace(out["index.html"]), "The Book|The Book|[Me]|Preface,A,Own,")
		equal(t, out["a.html"], "The Book||[]|Preface,A,Own,")
		equal(t, out["b.html"], "The Book|Own|[Guest]|Preface,A,Own,")
	}
}

func TestLinksAndPicturesOfABook(t *testing.T) {
	files := tree{
		"ch/a.dj": "# A\n\n## Both\n\n[](#B)", "ch/sub/b.dj": "# B\n\n## Both\n\n[](#A) [](#Both) [](#é)\n[](#gone)\n![](img/a.png) ![](top.png) ![](own.png) ![](../../img/b.png)",
		"ch/sub/c.dj": "# é", "img/a.png": "a", "img/b.png": "b", "ch/top.png": "t", "ch/sub/own.png": "o", "own.png": "wrong",
	}
	b := site.Builder{CopyAssets: true, Pipeline: pipeline.Pipeline{Transforms: pipeline.Transforms{IDPrefix: "p-"}}}
	out, messages := build(t, b, files, site.Options{Inputs: []string{"ch"}})
	equal(t, messages, []string{`ch/sub/b.dj:6:1: warning: the link to "#gone" has no target`})
	equal(t, hrefs(out["a.html"]), "sub/b.html#p-B")
	equal(t, hrefs(out["sub/b.html"]), "../a.html#p-A #p-Both c.html#p-é #gone ../img/a.png ../top.png own.png ../img/b.png")
	equal(t, out["img/a.png"]+out["img/b.png"]+out["top.png"]+out["sub/own.png"], "abto")
}

func TestHeadingsAreNumberedThroughThePages(t *testing.T) {
	b := site.Builder{Pipeline: pipeline.Pipeline{Transforms: pipeline.Transforms{NumberSections: true}}}
	out, _ := build(t, b, tree{"a.dj": "{.unnumbered}\n# Preface\n\n# A\n\n## B", "b.dj": "## C\n\n# D"}, site.Options{})
	contains(t, out["a.html"]+out["b.html"], ">Preface", ">1</span> A", ">1.1</span> B", ">1.2</span> C", ">2</span> D")
}

func TestContentsShowTheNumbersOfChapters(t *testing.T) {
	files := tree{"a.dj": "{.unnumbered}\n# A", "b.dj": "# B\n\n## C", "c.dj": "# D\n\n# E", "d.dj": "{number=X}\n# F", "e.dj": "{#sec:g .appendix}\n# G"}
	numbers := func(numberSections bool, opts *crossref.Options) string {
		b := withTemplate(`{{range .Pages}}[{{.Number}}]{{end}}`)
		b.Pipeline.Transforms.NumberSections, b.Crossref = numberSections, opts
		out, _ := build(t, b, files, site.Options{})
		return out["a.html"]
	}
	byDefault := &crossref.Options{IfReferenced: true, PlainHeadings: true, NumberCitedHeadings: true}
	equal(t, numbers(false, byDefault), "[][][][][]")
	equal(t, numbers(true, nil), "[][1][][X][5]")
	files["a.dj"] += "\n\nSee @sec:g."
	equal(t, numbers(false, byDefault), "[][1][][X][A]")
}

func TestABadPageCausesNoFalseWarnings(t *testing.T) {
	files := tree{"a.dj": "@tbl:b [](b.dj#x)", "b.dj": "---\na: [\n---\n{#tbl:b}\n| x |\x00"}
	out, messages := build(t, site.Builder{Crossref: &crossref.Options{}}, files, site.Options{})
	equal(t, names(out), "a.html")
	equal(t, len(messages), 1)
}

func TestRefers(t *testing.T) {
	files := tree{"ch/a.dj": "---\nbibliography: r.bib\n---\n![](img/a.png) ![](gone.png) [](.env) [](later.zip)", "img/a.png": "", "ch/.env": "", "r.bib": ""}
	var told []string
	out, messages := build(t, site.Builder{Refers: func(path, file string) { told = append(told, path+"="+file) }}, files, site.Options{Inputs: []string{"ch"}})
	equal(t, names(out), "a.html")
	equal(t, told, []string{"=r.bib", "gone.png=ch/gone.png", "img/a.png=img/a.png", "later.zip=ch/later.zip"})
	equal(t, messages, []string{`ch/a.dj:4:16: warning: cannot copy "gone.png": there is no such file`})
}

func TestMacrosLastForTheBook(t *testing.T) {
	out, messages := build(t, withTemplate("{{.Body}}"), tree{"a.dj": "$`\\newcommand{\\half}{\\frac12}`", "b.dj": "$`\\half`"}, site.Options{})
	equal(t, messages, nil)
	contains(t, out["b.html"], "<mfrac>")
}

func TestReferencesReachOtherPages(t *testing.T) {
	files := tree{
		"a.dj": "[The oven][] [x][go] ![][plot] [x][own]\n[x][code]\n\n[own]: mine", "b.md": "[go] [x][Go] [plain] [x][own] [Last] [Mine]\n\n# Mine",
		"c/oven.dj": "{#hot}\n# The _oven_\n\n# go\n\n```\n[code]: no\n```", "c/z.md": "[go]: https://go.dev\n[plot]: p.png\n[own]: other\n\nLast\n===\n\n# Mine",
	}
	out, messages := build(t, site.Builder{}, files, site.Options{})
	equal(t, messages, []string{"a.dj:2:1: warning: the reference [code] is not defined"})
	equal(t, hrefs(out["a.html"]), "c/oven.html#hot https://go.dev c/p.png mine")
	equal(t, hrefs(out["b.html"]), "https://go.dev https://go.dev mine c/z.html#last #mine")
}

func TestSharedDefinitionsLeadWhereTheyDoInABook(t *testing.T) {
	files := tree{
		"a.dj": "[x][far] [x][near] ![][logo] [x][secret]\n\n# Near", "b.dj": "# Far", "img/logo.png": "", ".hidden": "[secret]: password",
		"c/links.dj": "# Near\n\n`<img src=img/logo.png>`{=html}\n\n[far]: #Far\n[near]: #Near\n[logo]: img/logo.png", "c/out.dj": "-> ../.hidden",
	}
	b := site.Builder{Pipeline: pipeline.Pipeline{Transforms: pipeline.Transforms{Safe: &transform.SafeOptions{}}}}
	out, _ := build(t, b, files, site.Options{})
	equal(t, hrefs(out["a.html"]), "b.html#Far c/links.html#Near img/logo.png")
	contains(t, out["c/links.html"], "&lt;img src=img/logo.png&gt;")
}

func TestAnyFileIsSoughtAtTheTop(t *testing.T) {
	files := tree{"src/c/a.dj": "[x](d.csv?q) [x](/d.csv) [x](b.dj) [x](out.js) `<video src=\"v.mp4\">`{=html}", "src/b.dj": "", "src/d.csv": "", "src/v.mp4": "", "out.js": ""}
	b := withTemplate("{{.Body}}")
	b.CopyAssets = true
	out, _ := build(t, b, files, site.Options{Inputs: []string{"src"}, Standalone: true})
	equal(t, hrefs(out["c/a.html"]), "../d.csv?q ../d.csv b.dj out.js ../v.mp4")
	equal(t, names(out), "b.html c/a.html d.csv index.html v.mp4")
}

func TestReferencesStartTheNumbering(t *testing.T) {
	b := site.Builder{Crossref: &crossref.Options{IfReferenced: true}}
	files := tree{"a.dj": "{#tbl:a}\n| a |\n^ Sums", "b.md": "Write to @me."}
	out, _ := build(t, b, files, site.Options{})
	equal(t, strings.Contains(out["a.html"], "Table 1"), false)
	files["b.md"] = "See @tbl:a."
	out, _ = build(t, b, files, site.Options{})
	contains(t, out["a.html"]+out["b.html"], "Table 1: Sums", `<a href="a.html#tbl:a">Table 1</a>`)
}

func TestTheBooksAbstractLinksIntoThePages(t *testing.T) {
	b := withTemplate("{{.Abstract}}")
	b.Pipeline.MetadataFiles = []reader.Source{{Name: "m.yaml", Text: "title: T\nabstract: See [it](#A)."}}
	out, messages := build(t, b, tree{"a.dj": "# A", "b.dj": ""}, site.Options{Standalone: true})
	equal(t, messages, nil)
	equal(t, hrefs(out["index.html"]), "a.html#A")
}

func TestNumbersInNamesGoByValue(t *testing.T) {
	var order []string
	for _, page := range site.Open(tree{"10-b.dj": "", "9-a.dj": "", "c2.dj": "", "c010.dj": "", "node_modules/x/README.md": ""}.fs(), site.Options{}).Pages {
		order = append(order, page.Path)
	}
	equal(t, order, []string{"9-a.dj", "10-b.dj", "c2.dj", "c010.dj"})
}

func TestAnUnlistedPageIsNotSearched(t *testing.T) {
	out, _ := build(t, site.Builder{}, tree{"SUMMARY.md": "- [A](a.md)", "a.md": "public", "b.md": "draft"}, site.Options{Standalone: true})
	contains(t, out["site-search-index.js"], "public")
	equal(t, strings.Contains(out["site-search-index.js"], "draft"), false)
}

// A filter has the pages read word by word, and not in phrases.
func TestPhrasesChangeNoPage(t *testing.T) {
	files := tree{"a.dj": works + "Some words and \"a quote\" [@a], then more\n[@b]. See @fig:a's parts, and @eq:a too.\n\n" +
		"{#fig:a}\n:::\n![one](a.png){#fig:b} ![two](b.png){#fig:c}\n![three](c.png)\n\nThe whole\nrow.\n:::\n\nSo $$`x`{#eq:a} it is.\n"}
	style, _ := filepath.Abs("testdata/note.csl")
	b := site.Builder{Crossref: &crossref.Options{}, Citeproc: citeproc(t), Pipeline: pipeline.Pipeline{Metadata: ast.MetaMap{"csl": ast.MetaString(style)}}}
	quick, _ := build(t, b, files, site.Options{})
	b.Pipeline.Filters = []filter.Filter{filter.Chain{}}
	plain, _ := build(t, b, files, site.Options{})
	equal(t, quick, plain)
	contains(t, quick["a.html"], "(b)", "doc-noteref")
}

func TestTheFirstPageSetsTheLanguage(t *testing.T) {
	files := tree{"a.dj": "---\nlang: ar\ndir: rtl\n---\n", "b.dj": "", "c.dj": "---\nlang: en\n---\n", "d.md": "---\ndir: auto\n---\n"}
	out, _ := build(t, withTemplate("{{.Lang}} {{.Dir}},"), files, site.Options{})
	equal(t, out["a.html"]+out["b.html"]+out["c.html"]+out["d.html"], "ar rtl,ar rtl,en ,ar auto,")
}

func TestAReadmeAnswersToIndex(t *testing.T) {
	b := withTemplate("{{.Body}}")
	out, messages := build(t, b, tree{"a.md": "[](d/index.md#r) [](index.md)", "d/README.md": "# R"}, site.Options{Standalone: true})
	equal(t, hrefs(out["a.html"]), "d/index.html#r index.md")
	equal(t, messages, []string{`a.md:1:18: warning: the link to "index.md" leads to no page`})
}

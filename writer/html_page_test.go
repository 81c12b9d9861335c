package writer_test

import (
	"html/template"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

func renderPage(t *testing.T, meta ast.MetaMap, opts writer.HTMLOptions, blocks ...ast.Block) string {
	t.Helper()
	opts.Standalone = true
	return renderHTML(t, &ast.Document{Meta: meta, Blocks: blocks}, opts)
}

func TestHTMLPageTitle(t *testing.T) {
	named := writer.HTMLOptions{FallbackTitle: "file"}
	title := ast.MetaInlines{&ast.Emph{Inlines: ast.Words("a <b>")}}
	numbered := &ast.Header{Inlines: []ast.Inline{&ast.Span{Attr: attrOf(".header-section-number"), Inlines: ast.Words("1")}, &ast.Space{}, strOf("h")}}

	checkContains(t, renderPage(t, ast.MetaMap{"title": title}, named, headerOf(1, "h")),
		"<title>a &lt;b&gt;</title>", `<h1 class="title"><em>a &lt;b&gt;</em></h1>`)
	checkContains(t, renderPage(t, ast.MetaMap{"title": title, "pagetitle": ast.MetaString("p")}, named), "<title>p</title>")
	checkContains(t, renderPage(t, nil, named), "<title>file</title>")
	checkContains(t, renderPage(t, nil, writer.HTMLOptions{}), "<title>Untitled</title>")
	page := renderPage(t, nil, named, paraOf(), headerOf(1, ""), numbered)
	checkContains(t, page, "<title>h</title>")
	checkLacks(t, page, "<header", "<nav", "<script")
}

func TestHTMLPageParts(t *testing.T) {
	type text = ast.MetaString
	raw := func(format, markup string) ast.MetaValue {
		return ast.MetaBlocks{paraOf(&ast.RawInline{Format: format, Text: markup})}
	}
	page := renderPage(t, ast.MetaMap{
		"title": ast.MetaBlocks{paraOf(strOf("T"), noteOf(strOf("first")))}, "subtitle": text("S"), "date": text("D"),
		"author": ast.MetaList{
			text("A"),
			ast.MetaMap{"name": text("B"), "affiliation": ast.MetaList{text("X"), ast.MetaMap{"name": text("Y")}}},
		},
		"abstract": ast.MetaBlocks{paraOf(strOf("short"))}, "abstract-title": text("Summary"),
		"lang": text("ar"), "dir": text("rtl"), "description": text("d"), "keywords": ast.MetaList{text("k"), text("l")},
		"header-includes": ast.MetaList{raw("html", "<meta name=x>"), raw("latex", `\usepackage{x}`)},
		"include-before":  text("before"), "include-after": text("after"),
		"toc-title": text("Contents"), "table-of-contents": ast.MetaBlocks{&ast.BulletList{}},
	}, writer.HTMLOptions{IDPrefix: "p-"}, paraOf(noteOf(strOf("second"))))

	checkContains(t, page, `<html lang="ar" dir="rtl">`, "<title>T</title>", `<h1 class="title">T<a id="p-fnref1"`,
		`<p class="subtitle">S</p>`, `<p class="date">D</p>`, `<p class="author">A</p>`, `<meta name="author" content="B">`,
		`<p class="author">B <span class="affiliation">X</span> <span class="affiliation">Y</span></p>`,
		"<div class=\"abstract-title\">Summary</div>\n<p>short</p>", `content="d"`, `content="k, l"`,
		"</style>\n<meta name=x>\n</head>\n<body>\nbefore\n", "</main>\nafter\n</body>",
		"<nav id=\"p-TOC\" role=\"doc-toc\">\n<h2 id=\"p-toc-title\">Contents</h2>\n<ul>", "<li id=\"p-fn2\">\n<p>second")
	checkLacks(t, renderPage(t, ast.MetaMap{"table-of-contents": ast.MetaBool(true), "date": ast.MetaBool(false)}, writer.HTMLOptions{}),
		"<nav", "<header")
}

func TestHTMLPagePartsYieldTheirIdentifiers(t *testing.T) {
	meta := ast.MetaMap{"title": ast.MetaString("T"), "toc-title": ast.MetaString("C"), "table-of-contents": ast.MetaBlocks{&ast.BulletList{}}}
	var blocks []ast.Block
	for _, id := range []string{"p-TOC", "p-TOC-1", "p-title-block-header", "p-toc-titles"} {
		blocks = append(blocks, &ast.Header{Level: 1, Attr: ast.Attr{ID: id}})
	}
	checkContains(t, renderPage(t, meta, writer.HTMLOptions{IDPrefix: "p-"}, blocks...),
		`<section id="p-TOC">`, `<nav id="p-TOC-2"`, `<header id="p-title-block-header-1"`, `<h2 id="p-toc-title">`)
}

func TestHTMLPageEscapesMetadata(t *testing.T) {
	const markup = `"'></title></style><x>`
	custom := template.Must(template.New("").Parse(`<a title="{{.Meta.title}}">{{.Meta.title}} {{.Meta.title.HTML}}</a>`))
	for _, value := range []ast.MetaValue{ast.MetaString(markup), ast.MetaInlines{strOf(markup)}, ast.MetaMap{"name": ast.MetaString(markup)}} {
		meta := ast.MetaMap{}
		for key := range strings.FieldsSeq(`title pagetitle subtitle author date abstract abstract-title lang dir description
			keywords css header-includes include-before include-after toc-title table-of-contents`) {
			meta[key] = value
		}
		checkLacks(t, renderPage(t, meta, writer.HTMLOptions{}), "<x>", `=""'`)
		checkLacks(t, renderPage(t, meta, writer.HTMLOptions{Template: custom}), "<x>", `=""'`)
	}
}

func TestHTMLPageStylesheets(t *testing.T) {
	meta := ast.MetaMap{"css": ast.MetaList{ast.MetaString("https://example.com/a.css"), ast.MetaString("javascript:b")}}
	page := renderPage(t, meta, writer.HTMLOptions{})
	checkContains(t, page, `href="https://example.com/a.css"`, `href="./javascript:b"`)
	checkLacks(t, page, "<style>")

	meta["document-css"] = ast.MetaBool(true)
	page = renderPage(t, meta, writer.HTMLOptions{CSS: []string{"file:///my style.css"}})
	checkContains(t, page, "<style>", `href="file:///my%20style.css"`)
	checkLacks(t, page, "a.css")
	checkLacks(t, renderPage(t, ast.MetaMap{"document-css": ast.MetaString("false")}, writer.HTMLOptions{}), "<style>")
}

func TestHTMLPageImageSizes(t *testing.T) {
	images := paraOf(
		&ast.Image{Attr: attrOf("width=90%", "height=2.5cm", "style=top: 0")},
		&ast.Image{Attr: attrOf("width=300", "height=1;x:1em")},
	)
	checkContains(t, renderPage(t, nil, writer.HTMLOptions{}, images),
		`src="" style="width: 90%; height: 2.5cm; top: 0">`, `src="" width="300" height="1;x:1em">`)
	checkContains(t, renderHTML(t, documentOf(images), writer.HTMLOptions{}), `width="90%" height="2.5cm"`)
}

func TestHTMLTemplate(t *testing.T) {
	doc := &ast.Document{Blocks: textOf("body"), Meta: ast.MetaMap{
		"draft": ast.MetaBool(false), "final": ast.MetaBool(true),
		"author": ast.MetaString("A & B"),
		"tags":   ast.MetaList{ast.MetaString("a"), ast.MetaString("b")},
		"site":   ast.MetaMap{"name": ast.MetaInlines{&ast.Emph{Inlines: ast.Words("n")}, noteOf()}},
	}}
	for text, want := range map[string]string{
		`{{.Body}}`: "body",
		`{{if .Meta.draft}}d{{end}}{{if .Meta.final}}f{{end}}{{if .Meta.missing}}m{{end}}`: "f",
		`{{range .Meta.tags.List}}({{.}}){{end}}{{range .Meta.final.List}}({{.}}){{end}}`:  "(a)(b)(true)",
		`{{.Meta.site.Map.name}} {{.Meta.site.Map.name.HTML}}`:                             "n <em>n</em>",
		`[{{.Meta.missing}}{{.Meta.missing.HTML}}{{range .Meta.missing.List}}x{{end}}]`:    "[]",
		`{{.Meta.tags}}; {{range .Authors}}{{.}}{{end}}`:                                   "a, b; A &amp; B",
		`{{.Meta.draft}}`:            "false",
		writer.DefaultHTMLTemplate(): renderHTML(t, doc, writer.HTMLOptions{Standalone: true}),
	} {
		checkHTML(t, doc, writer.HTMLOptions{Template: template.Must(template.New("").Parse(text))}, want)
	}

	var out strings.Builder
	err := writer.HTML(&out, doc, writer.HTMLOptions{Template: template.Must(template.New("mine").Parse("a\n{{.Nope}}"))})
	if err == nil || !strings.Contains(err.Error(), "mine:2") || out.Len() > 0 {
		t.Errorf("got %v and %q", err, out.String())
	}
}

func pageOf(t *testing.T, source string, opts writer.HTMLOptions) string {
	t.Helper()
	opts.Standalone = true
	return renderHTML(t, readDjot(t, source), opts)
}

func TestHTMLPageIncludes(t *testing.T) {
	opts := writer.HTMLOptions{HeaderIncludes: "<link h>\n", IncludeBefore: "<b>\n", IncludeAfter: "<a>"}
	checkContains(t, pageOf(t, "---\ninclude-before: own\n---\n", opts), "<link h>\n</head>\n<body>\nown\n<b>\n<main>", "</main>\n<a>\n</body>")
}

func TestHTMLPageShowsARepeatedTitleOnce(t *testing.T) {
	const source = "---\ntitle: A _b_\nauthor: C\n---\n\n## A b[^n]\n\ntext\n\n[^n]: note\n"
	page := pageOf(t, source, writer.HTMLOptions{})
	checkContains(t, page, "<h1>A b<a id=\"fnref1\"", "</h1>\n<p class=\"author\">", "<section id=\"A-b\">\n\n<p>text")
	checkLacks(t, page, "<h2", `<h1 class="title">`)
	checkContains(t, pageOf(t, source, writer.HTMLOptions{FlatHeadings: true}), `<h1 id="A-b">A b`)
	checkContains(t, pageOf(t, source, writer.HTMLOptions{Template: template.Must(template.New("").Parse("{{.Body}}"))}), "<h2>A b")
	checkContains(t, pageOf(t, "---\ntitle: A\n---\n\n# B\n\n# A\n", writer.HTMLOptions{}), `<h1 class="title">A</h1>`, "<h1>A</h1>")
}

func TestHTMLPageMedia(t *testing.T) {
	const source = "![a _b_](v.MP4#t=1){width=\"50%\"} ![](dir/s.ogg) [![c](v.webm)](u) ![d](p.png?v.mp4)"
	checkContains(t, pageOf(t, source, writer.HTMLOptions{}),
		`<video src="v.MP4#t=1" controls="" aria-label="a b" style="width: 50%;"><a href="v.MP4#t=1">a b</a></video>`,
		`<audio src="dir/s.ogg" controls=""><a href="dir/s.ogg">s.ogg</a></audio>`,
		`<a href="u"><video src="v.webm" aria-label="c">c</video></a>`, `<img alt="d"`)
	checkLacks(t, renderHTML(t, readDjot(t, source), writer.HTMLOptions{}), "<video", "<audio")
}

func TestHTMLLinksDoNotNest(t *testing.T) {
	const source = "[a[^n] <https://b.example> _c_](u)\n\n[^n]: [d](v)\n"
	want := `<a href="u">a https://b.example <em>c</em></a><a id="fnref1" href="#fn1" role="doc-noteref"><sup>1</sup></a>`
	checkContains(t, renderHTML(t, readDjot(t, source), writer.HTMLOptions{}), want, `<a href="v">d</a>`)
	checkContains(t, pageOf(t, "[[a](b){#c} [d](e)](f)", writer.HTMLOptions{}), `<a href="f"><span id="c">a</span> d</a>`)
}

func TestHTMLPageLabelsCheckboxes(t *testing.T) {
	checkContains(t, pageOf(t, "- [x] _a_ & b\n\n  more\n", writer.HTMLOptions{}), `checked="" aria-label="a &amp; b"/>`)
}

func TestHTMLFlatHeadings(t *testing.T) {
	checkHTML(t, readDjot(t, "{.c}\n# A\n\n## B\n\n| h |\n|---|\n| d |\n"), writer.HTMLOptions{FlatHeadings: true},
		`<h1 id="A" class="c">A</h1><h2 id="B">B</h2><table><thead><tr><th>h</th></tr></thead><tbody><tr><td>d</td></tr></tbody></table>`)
}

package transform_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/transform"
)

func safe() filter.Filter { return transform.Safe(transform.SafeOptions{}) }

func TestSafe(t *testing.T) {
	const guard = `<span class="mathjax_ignore">\</span>`
	for djot, want := range map[string]string{
		"`<b>`{=html}":                             "<p><code>&lt;b&gt;</code></p>",
		"```=html\n<hr>\n```":                      `<pre><code class="language-html">&lt;hr&gt;</code></pre>`,
		"[a]{onclick=x style=y name=z data-on=w}":  "<p><span>a</span></p>",
		"{onclick=x title=t}\na":                   `<p title="t">a</p>`,
		"[_a_](JavaScript:x){#i}":                  `<p><span id="i"><em>a</em></span></p>`,
		"<javascript:x>":                           `<p><span class="uri">javascript:x</span></p>`,
		"[a](u){href=\"javascript:x\" target=top}": `<p><a href="u">a</a></p>`,
		"![a](data:image/svg+xml,x)":               "<p><span>a</span></p>",
		"![a](p.png){width=\"1;x\" srcset=u}":      `<p><img alt="a" src="p.png"></p>`,
		"![a](page.html) ![](page.pdf)":            `<p><a href="page.html">a</a> <a href="page.pdf">page.pdf</a></p>`,
		"[![a](page.html)](u)":                     `<p><a href="u"><span>a</span></a></p>`,
		"$`\\href{u}{a}`":                          `<p><code>\href{u}{a}</code></p>`,
		"`a`{.mathjax_process}":                    "<p><code>a</code></p>",
		`\\(\\href u a\\)`:                         `<p>\(` + guard + `href u a\)</p>`,
		`a\\hr[ef]{wrapper=1}`:                     "<p>a" + guard + "href</p>",
	} {
		check(t, djot, want, oneLine(t, apply(t, read(t, djot), safe()).Blocks...))
	}
}

func TestSafeLeavesHarmlessDocumentsAlone(t *testing.T) {
	const djot = "---\ntitle: A _title_\nlang: en-GB\nversion: 2\nkeywords: [a, b]\n---\n" +
		"{#top .wide number=A lang=fr}\n# Heading\n\n" +
		"{title=t aria-label=l}\n{=a=} {+b+} {-c-} :smile: _d_{.e} [f][undefined] g[^n] h[^n] C:\\\\temp\n\n" +
		"<https://example.com> <desk@example.com> [a](tel:1) [b](../x:y?z) [c](#a:b) [d](//example.com) [e](a&b)\n\n" +
		"![a](https://example.com){width=50% height=2.5cm} ![b](x.SVG?v=1.a) ![c](data:image/png;base64,AA==) ![d](v1.2)\n\n" +
		"$`\\frac{a}{b} \\displaystyle \\\\ c`\n\n{.plain}\n```\ncode\n```\n\n- [x] done\n\n[^n]: A note.\n"
	doc := read(t, djot)
	want := toJSON(t, doc)
	check(t, "JSON", want, toJSON(t, apply(t, doc, safe())))
}

func TestSafeMetadata(t *testing.T) {
	raw := func() ast.MetaValue { return ast.MetaInlines{&ast.RawInline{Format: "html", Text: "<script>"}} }
	doc := apply(t, &ast.Document{Meta: ast.MetaMap{
		"css": ast.MetaString("a.css"), "header-includes": raw(), "mainfont": raw(), "lang": ast.MetaString(`en" x="`),
		"include-before": raw(), "own": ast.MetaList{ast.MetaMap{"deep": raw()}},
	}}, safe())
	check(t, "keys", []string{"include-before", "own"}, slices.Sorted(maps.Keys(doc.Meta)))
	check(t, "code", []*ast.Code{{Text: "<script>"}, {Text: "<script>"}}, slices.Collect(ast.All[*ast.Code](doc)))
}

func TestSafeOptions(t *testing.T) {
	doc := apply(t, read(t, "[a](GEO:1,2){data-x=1 data-y=2} [b](sms:1)"),
		transform.Safe(transform.SafeOptions{Schemes: []string{"geo"}, Keys: []string{"data-x"}}))
	check(t, "HTML", `<p><a href="GEO:1,2" data-x="1">a</a> <span>b</span></p>`, oneLine(t, doc.Blocks...))
}

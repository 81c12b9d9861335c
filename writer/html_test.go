package writer_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

func TestHTMLInlines(t *testing.T) {
	a := ast.Words("a")
	wrap := func(inline ast.Inline, attr ...string) ast.Inline {
		return ast.NewInlineWrapper(attrOf(attr...), inline)
	}
	undefinedLink, undefinedImage := &ast.Link{Inlines: a}, &ast.Image{Inlines: a}
	undefinedLink.SetUndefinedReference("x")
	undefinedImage.SetUndefinedReference("x")
	target := ast.Target{URL: "u?a&b", Title: "t"}

	for _, test := range []struct {
		inline ast.Inline
		want   string
	}{
		{strOf("<&>\"'\u00a0©\xc2"), "&lt;&amp;&gt;\"'&nbsp;©\xc2"},
		{&ast.Underline{Inlines: a}, `<u>a</u>`},
		{&ast.Strikeout{Inlines: a}, `<del>a</del>`},
		{wrap(&ast.SmallCaps{Inlines: a}, ".c"), `<span class="smallcaps c">a</span>`},
		{&ast.Cite{Citations: []ast.Citation{{ID: "k", Prefix: ast.Words("see")}}, Inlines: a}, `a`},
		{ast.NewMark(a), `<mark>a</mark>`},
		{ast.NewInserted(a), `<ins>a</ins>`},
		{ast.NewDeleted(a), `<del>a</del>`},
		{&ast.Span{Attr: attrOf(".deleted"), Inlines: a}, `<span class="deleted">a</span>`},
		{ast.NewSymbol("x"), `:x:`},
		{wrap(ast.NewSymbol("x"), ".c"), `<span class="c">:x:</span>`},
		{&ast.RawInline{Format: "html5", Text: "<b>"}, `<b>`},
		{&ast.RawInline{Format: "latex", Text: `\b`}, ``},
		{wrap(&ast.RawInline{Format: "html", Text: "<b>"}, ".c"), `<b>`},

		{wrap(&ast.Quoted{Type: ast.DoubleQuote, Inlines: a}, "#i"), `<span id="i">“a”</span>`},
		{wrap(&ast.Space{}, ".c"), `<span class="c"> </span>`},
		{wrap(&ast.LineBreak{}, ".c"), `<br class="c">`},
		{wrap(&ast.Math{Text: "a<b"}, ".c"), `<span class="math inline c">\(a&lt;b\)</span>`},
		{wrap(wrap(&ast.Emph{Inlines: a}, ".in", "k=1"), "#i", ".out", "k=2"), `<em id="i" class="in out" k="1">a</em>`},
		{wrap(&ast.Code{Attr: attrOf(".c"), Text: "a"}, "p=1"), `<code class="c" p="1">a</code>`},
		{wrap(&ast.Code{Attr: attrOf("#in"), Text: "a"}, "#out"), `<span id="out"><code id="in">a</code></span>`},
		{&ast.Span{Attr: attrOf("wrapper=1"), Inlines: ast.Words("a b")}, `<span wrapper="1">a b</span>`},

		{&ast.Span{Attr: attrOf(`#"`, `.<`, `k="&`)}, `<span id="&quot;" class="&lt;" k="&quot;&amp;"></span>`},
		{&ast.Span{Attr: attrOf("a><b c\n\"/'=v", "=empty")}, `<span a__b_c____="v"></span>`},
		{&ast.Span{Attr: attrOf("#i", ".a", "ID=j", "class=b", "k=1", "K=2")}, `<span id="i" class="a b" k="1"></span>`},

		{&ast.Link{Inlines: a}, `<a href="">a</a>`},
		{undefinedLink, `<a>a</a>`},
		{
			&ast.Link{Inlines: []ast.Inline{&ast.Link{Inlines: ast.Words("www.a"), Target: ast.Target{URL: "http://www.a"}}}, Target: ast.Target{URL: "b"}},
			`<a href="b">www.a</a>`,
		},
		{undefinedImage, `<img alt="a">`},
		{ast.NewEmailAutolink("a@b"), `<a href="mailto:a@b">a@b</a>`},
		{&ast.Link{Inlines: a, Target: target}, `<a href="u?a&amp;b" title="t">a</a>`},
		{&ast.Link{Attr: attrOf("href=x", "title=y"), Target: target}, `<a href="u?a&amp;b" title="y"></a>`},
		{&ast.Image{Attr: attrOf("src=x", "alt=y"), Inlines: a, Target: target}, `<img src="u?a&amp;b" title="t" alt="y">`},
		{
			&ast.Image{Inlines: []ast.Inline{&ast.Emph{Inlines: ast.Words(`"a b`)}, &ast.Code{Text: "<"}, noteOf(), &ast.Quoted{Inlines: a}}},
			`<img alt="&quot;a b&lt;‘a’" src="">`,
		},
	} {
		t.Run(test.want, func(t *testing.T) {
			checkHTML(t, documentOf(plainOf(test.inline)), writer.HTMLOptions{}, test.want)
		})
	}
}

func TestHTMLBlocks(t *testing.T) {
	wrap := func(block ast.Block, attr ...string) ast.Block { return ast.NewBlockWrapper(attrOf(attr...), block) }
	numbered := headerOf(1, " a", "number=1")
	numbered.Inlines = append([]ast.Inline{&ast.Span{Attr: attrOf(".header-section-number"), Inlines: ast.Words("1")}}, numbered.Inlines...)
	const box = `<input disabled="" type="checkbox"`

	for name, test := range map[string]struct {
		blocks []ast.Block
		want   string
	}{
		"sections": {
			blocksOf(headerOf(2, "a", "#a", ".c"), headerOf(3, "b"), &ast.Div{Blocks: blocksOf(headerOf(1, "c", "#c"))}, headerOf(1, "d")),
			`<section id="a" class="c"><h2>a</h2><section><h3>b</h3><div><h1 id="c">c</h1></div></section></section>
			<section><h1>d</h1></section>`,
		},
		"wrapped header": {blocksOf(wrap(headerOf(1, "a", "#a"), "k=v")), `<section id="a" k="v"><h1>a</h1></section>`},
		"levels that HTML lacks": {
			blocksOf(headerOf(0, "a"), headerOf(7, "b")),
			`<section><h1>a</h1><section><h6 aria-level="7">b</h6></section></section>`,
		},
		"numbered header": {
			blocksOf(numbered, headerOf(1, "b", "number=x")),
			`<section data-number="1"><h1><span class="header-section-number">1</span> a</h1></section><section number="x"><h1>b</h1></section>`,
		},
		"wrapped Plain": {blocksOf(wrap(plainOf(strOf("a")), ".c")), `<div class="c">a</div>`},
		"raw": {
			blocksOf(wrap(&ast.RawBlock{Format: "HTML", Text: "<b>"}, ".c"), &ast.RawBlock{Format: "latex", Text: "x"}), `<b>`,
		},
		"code": {
			blocksOf(ast.NewCodeBlock(attrOf(".c"), `"`, "<"), ast.NewCodeBlock(attrOf(".c"), "", "")),
			`<pre class="c"><code class="language-&quot;">&lt;</code></pre><pre class="c"><code></code></pre>`,
		},
		"ordered lists": {
			blocksOf(&ast.OrderedList{StartsAtZero: true, Style: ast.UpperRoman}, wrap(&ast.OrderedList{Start: 3, Style: ast.LowerAlpha}, "start=7", "type=1")),
			`<ol start="0" type="I"></ol><ol start="7" type="1"></ol>`,
		},
		"tasks": {
			blocksOf(wrap(&ast.BulletList{Items: [][]ast.Block{ast.NewTaskItem(true, textOf("a")), ast.NewTaskItem(false, nil)}}, ".c")),
			`<ul class="task-list c"><li>` + box + ` checked=""/>a</li><li>` + box + `/></li></ul>`,
		},
		"some tasks": {
			blocksOf(&ast.BulletList{Items: [][]ast.Block{textOf("☐ a"), textOf("b")}}),
			`<ul><li>` + box + `/>a</li><li>b</li></ul>`,
		},
		"definitions": {
			blocksOf(&ast.DefinitionList{Items: []ast.DefinitionItem{{}, {Term: ast.Words("t"), Definitions: [][]ast.Block{textOf("a"), textOf("b")}}}}),
			`<dl><dt></dt><dd></dd><dt>t</dt><dd>a</dd><dd>b</dd></dl>`,
		},
		"lines": {blocksOf(&ast.LineBlock{Lines: [][]ast.Inline{ast.Words("a"), nil, ast.Words("b")}}), `<div class="line-block">a<br><br>b</div>`},
		"figure": {
			blocksOf(&ast.Figure{Attr: attrOf("#f"), Caption: ast.Caption{Blocks: textOf("c")}, Blocks: textOf("a")}, &ast.Figure{}),
			`<figure id="f">a<figcaption>c</figcaption></figure><figure></figure>`,
		},
		"bibliography": {
			blocksOf(&ast.Div{Attr: attrOf(".csl-bib-body", "entry-spacing=0")}), `<div class="csl-bib-body" data-entry-spacing="0"></div>`,
		},
	} {
		t.Run(name, func(t *testing.T) { checkHTML(t, documentOf(test.blocks...), writer.HTMLOptions{}, test.want) })
	}
}

func TestHTMLWritesManyKeysOnce(t *testing.T) {
	span := &ast.Span{}
	for i := range 200 {
		span.KeyValues = append(span.KeyValues, ast.KeyValue{Key: fmt.Sprint([]string{"k", "K"}[i/100], i%100)})
	}
	page := renderHTML(t, documentOf(paraOf(span, ast.Clone(span))), writer.HTMLOptions{})
	if got := strings.Count(page, `=""`); got != 200 {
		t.Errorf("two tags have %d attributes, want 200", got)
	}
}

func TestHTMLRefusesBadTrees(t *testing.T) {
	emph, quote, note, shared := &ast.Emph{}, &ast.BlockQuote{}, &ast.Note{}, &ast.Note{}
	wrapper, cyclicMeta := ast.NewBlockWrapper(ast.Attr{}, nil), ast.MetaMap{}
	emph.Inlines = []ast.Inline{emph, emph}
	quote.Blocks = blocksOf(quote, quote)
	note.Blocks = blocksOf(paraOf(note, note))
	shared.Blocks = blocksOf(paraOf(ast.NewSharedNote("a", shared), ast.NewSharedNote("a", shared)))
	wrapper.Blocks[0] = wrapper
	cyclicMeta["a"] = ast.MetaList{cyclicMeta, cyclicMeta}
	cell := ast.TableHead{Rows: []ast.Row{{Cells: []ast.Cell{{Align: 9}}}}}

	for i, test := range []struct {
		doc  *ast.Document
		want string
	}{
		{nil, "document is nil"},
		{documentOf(nil), "nil node"},
		{documentOf(paraOf(nil)), "nil node"},
		{documentOf(struct{ *ast.Para }{paraOf(strOf("a"))}), "struct { *ast.Para }"},
		{documentOf((*ast.Header)(nil)), "nil *ast.Header"},
		{documentOf(paraOf((*ast.Str)(nil))), "nil *ast.Str"},
		{documentOf(paraOf(noteOf((*ast.Space)(nil)))), "nil *ast.Space"},
		{documentOf(ast.NewBlockWrapper(attrOf("#i"), (*ast.Div)(nil))), "nil *ast.Div"},
		{documentOf(paraOf(&ast.Image{Inlines: []ast.Inline{(*ast.Emph)(nil)}})), "nil *ast.Emph"},
		{documentOf(paraOf(emph)), "cyclic"},
		{documentOf(&ast.Header{Inlines: []ast.Inline{emph}}), "cyclic"},
		{documentOf(paraOf(&ast.Image{Inlines: []ast.Inline{emph}})), "cyclic"},
		{documentOf(quote), "cyclic"},
		{documentOf(wrapper), "cyclic"},
		{documentOf(paraOf(note)), "cyclic"},
		{documentOf(paraOf(ast.NewSharedNote("a", shared))), "cyclic"},
		{documentOf(paraOf(&ast.Math{Type: 2})), "invalid math type 2"},
		{documentOf(paraOf(&ast.Quoted{Type: 2})), "invalid quote type 2"},
		{documentOf(&ast.OrderedList{Style: 7}), "invalid number style 7"},
		{documentOf(&ast.OrderedList{Delimiter: 4}), "invalid number delimiter 4"},
		{documentOf(&ast.Table{ColSpecs: []ast.ColSpec{{Align: 4}}}), "invalid alignment 4"},
		{documentOf(&ast.Table{Head: cell}), "invalid alignment 9"},
	} {
		for _, standalone := range []bool{false, true} {
			err := writer.HTML(io.Discard, test.doc, writer.HTMLOptions{Standalone: standalone})
			if err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("case %d: got %v, want %q", i, err, test.want)
			}
		}
	}
	for _, meta := range []ast.MetaMap{cyclicMeta, {"title": nil}, {"title": ast.MetaInlines{emph}}} {
		if writer.HTML(io.Discard, &ast.Document{Meta: meta}, writer.HTMLOptions{Standalone: true}) == nil {
			t.Error("bad metadata gave no error")
		}
	}
}

func TestHTMLWritesDeepTrees(t *testing.T) {
	var block ast.Block = paraOf(strOf("a"))
	for range 10_000 {
		block = &ast.BlockQuote{Blocks: blocksOf(block)}
	}
	if got := strings.Count(renderHTML(t, documentOf(block), writer.HTMLOptions{}), "</blockquote>"); got != 10_000 {
		t.Errorf("got %d quotes", got)
	}
}

type fullDisk struct{ writes int }

var errDiskFull = errors.New("disk full")

func (d *fullDisk) Write([]byte) (int, error) {
	d.writes++
	return 0, errDiskFull
}

func TestHTMLStopsAtAWriteError(t *testing.T) {
	for _, standalone := range []bool{false, true} {
		var disk fullDisk
		err := writer.HTML(&disk, proseDocument(2000), writer.HTMLOptions{Standalone: standalone})
		if !errors.Is(err, errDiskFull) || disk.writes != 1 {
			t.Errorf("got %v after %d writes", err, disk.writes)
		}
	}
}

// proseDocument has n sections of the commonest nodes.
func proseDocument(n int) *ast.Document {
	doc := documentOf()
	for range n {
		text := append(ast.Words("Some words & more words, as most\nparagraphs have, and then "),
			&ast.Emph{Inlines: ast.Words("stress")}, &ast.Code{Text: "a < b"}, ast.NewMark(ast.Words("marked")),
			&ast.Link{Attr: attrOf("#i", ".c", "k=v"), Inlines: ast.Words("a link"), Target: ast.Target{URL: "a/b.html", Title: "t"}},
			&ast.Image{Inlines: []ast.Inline{&ast.Emph{Inlines: ast.Words("alt")}}})
		doc.Blocks = append(doc.Blocks, headerOf(2, "A heading", "#h"), ast.NewBlockWrapper(attrOf(".c"), paraOf(text...)),
			&ast.BulletList{Items: [][]ast.Block{textOf("one"), textOf("two")}},
			&ast.Table{ColSpecs: make([]ast.ColSpec, 2), Bodies: []ast.TableBody{{Rows: []ast.Row{rowOf(cellOf("a"), cellOf("b"))}}}})
	}
	return doc
}

func TestHTMLDoesNotAllocatePerNode(t *testing.T) {
	doc := proseDocument(1000)
	allocations := testing.AllocsPerRun(2, func() {
		if err := writer.HTML(io.Discard, doc, writer.HTMLOptions{}); err != nil {
			t.Error(err)
		}
	})
	if allocations > 50 {
		t.Errorf("%v allocations", allocations)
	}
}

func benchmarkHTML(b *testing.B, doc *ast.Document, opts writer.HTMLOptions) {
	b.SetBytes(int64(len(renderHTML(b, doc, opts))))
	b.ReportAllocs()
	for b.Loop() {
		if err := writer.HTML(io.Discard, doc, opts); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkHTMLFragment(b *testing.B) { benchmarkHTML(b, proseDocument(2000), writer.HTMLOptions{}) }

func BenchmarkHTMLPage(b *testing.B) {
	benchmarkHTML(b, proseDocument(40), writer.HTMLOptions{Standalone: true})
}

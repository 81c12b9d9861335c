package writer_test

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

// noteOutline shortens a page to its text, with [1] for a first reference, (1)
// for a later one and | before each endnote.
func noteOutline(page string) string {
	page = regexp.MustCompile(`<a id="[^>]*><sup>(\d+)</sup>`).ReplaceAllString(page, "[$1]")
	page = strings.NewReplacer("<sup>", "(", "</sup>", ")", "<li ", "|<", "↩\ufe0e", "", "\n", "").Replace(page)
	return regexp.MustCompile(`<[^>]*>`).ReplaceAllString(page, "")
}

func TestHTMLNoteNumbers(t *testing.T) {
	use := func(label, text string, more ...ast.Inline) ast.Inline {
		return ast.NewSharedNote(label, noteOf(append([]ast.Inline{strOf(text)}, more...)...))
	}
	cut := func(label string) ast.Inline { return ast.NewSharedNote(label, nil) }

	for name, test := range map[string]struct {
		text *ast.Para
		want string
	}{
		"equal but not shared": {paraOf(noteOf(strOf("a")), noteOf(strOf("a"))), "[1][2]|a|a"},
		"nested come last":     {paraOf(noteOf(strOf("a"), noteOf(strOf("c"))), noteOf(strOf("b"))), "[1][2]|a[3]|b|c"},
		"shared":               {paraOf(use("a", "x"), use("b", "x"), use("a", "x")), "[1][2](1)|x|x"},
		"copies differ":        {paraOf(use("a", "x"), use("a", "y"), use("a", "y"), use("a", "x")), "[1][2](2)(1)|x|y"},
		"differ in an inner note": {
			paraOf(use("a", "a", noteOf(strOf("x"))), use("a", "a", noteOf(strOf("y")))), "[1][2]|a[3]|a[4]|x|y",
		},
		"differ in an inner shared note": {
			paraOf(use("a", "a", use("b", "x")), use("a", "a", use("b", "y"))), "[1][2]|a[3]|a[4]|x|y",
		},
		"refers to itself":      {paraOf(use("a", "x", cut("a")), use("a", "y", cut("a"))), "[1][2]|x(1)|y(2)"},
		"cycle":                 {paraOf(use("a", "a", use("b", "b", cut("a"))), use("b", "b", use("a", "a", cut("b")))), "[1][2]|a(2)|b(1)"},
		"empty before full":     {paraOf(cut("a"), noteOf(strOf("n"), use("a", "x"))), "[1][2]|x|n(1)"},
		"empty without a label": {paraOf(cut("a"), strOf("x")), "x"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := noteOutline(renderHTML(t, documentOf(test.text), writer.HTMLOptions{})); got != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
		})
	}
}

func TestHTMLNoteIdentifiers(t *testing.T) {
	doc := documentOf(
		paraOf(
			&ast.Note{Blocks: blocksOf(ast.NewBlockWrapper(attrOf(".c"), paraOf(strOf("a"))))},
			ast.NewInlineWrapper(attrOf("#mine", "href=x"), &ast.Note{Blocks: textOf("b")}),
		),
		&ast.Div{Attr: attrOf("#p-fn1")}, &ast.Div{Attr: attrOf("#p-fn1-1")}, &ast.Div{Attr: attrOf("#fn2")},
	)
	checkHTML(t, doc, writer.HTMLOptions{IDPrefix: "p-"}, `
		<p><a id="p-fnref1" href="#p-fn1-2" role="doc-noteref"><sup>1</sup></a>
		<a href="#p-fn2" role="doc-noteref" id="mine"><sup>2</sup></a></p>
		<div id="p-fn1"></div><div id="p-fn1-1"></div><div id="fn2"></div>
		<section role="doc-endnotes"><hr><ol>
		<li id="p-fn1-2"><p class="c">a<a href="#p-fnref1" role="doc-backlink">↩︎</a></p></li>
		<li id="p-fn2">b<p><a href="#mine" role="doc-backlink">↩︎</a></p></li>
		</ol></section>`)
}

func sharedNoteDocument(uses, variants int) *ast.Document {
	text := paraOf()
	for i := range uses {
		text.Inlines = append(text.Inlines, ast.NewSharedNote("a", noteOf(strOf(strconv.Itoa(i%variants)))))
	}
	return documentOf(text)
}

func TestHTMLSharedNotesAcrossFlushes(t *testing.T) {
	page := renderHTML(t, sharedNoteDocument(20_000, 3000), writer.HTMLOptions{})
	if notes, uses := strings.Count(page, "<li "), strings.Count(page, "doc-noteref"); notes != 3000 || uses != 20_000 {
		t.Errorf("got %d notes with %d uses", notes, uses)
	}
}

func BenchmarkHTMLSharedNotes(b *testing.B) {
	for _, size := range [][2]int{{50_000, 1}, {500_000, 1}, {50_000, 50_000}, {500_000, 500_000}} {
		b.Run(fmt.Sprintf("%d uses of %d", size[0], size[1]), func(b *testing.B) {
			benchmarkHTML(b, sharedNoteDocument(size[0], size[1]), writer.HTMLOptions{})
		})
	}
}

func TestHTMLNoteIdentifiersAvoidEveryAttribute(t *testing.T) {
	taken := attrOf("#fn1")
	for _, block := range []ast.Block{
		&ast.Table{Head: ast.TableHead{Attr: taken}},
		&ast.Table{Head: ast.TableHead{Rows: []ast.Row{{Attr: taken}}}},
		&ast.Table{Bodies: []ast.TableBody{{Attr: taken}}},
		&ast.Table{Bodies: []ast.TableBody{{Rows: []ast.Row{{Cells: []ast.Cell{{Attr: taken}}}}}}},
		&ast.Table{Foot: ast.TableFoot{Attr: taken}},
		&ast.Div{Attr: attrOf("ID=fn1")},
	} {
		page := renderHTML(t, documentOf(paraOf(noteOf(strOf("a"))), block), writer.HTMLOptions{})
		checkContains(t, page, `href="#fn1-1"`, `<li id="fn1-1">`)
	}
}

func TestHTMLPageIdentifiersAvoidRows(t *testing.T) {
	doc := documentOf(&ast.Table{Head: ast.TableHead{Rows: []ast.Row{{Attr: attrOf("#TOC")}}}})
	doc.Meta = ast.MetaMap{"table-of-contents": ast.MetaBlocks(textOf("a"))}
	checkContains(t, renderHTML(t, doc, writer.HTMLOptions{Standalone: true}), `<nav id="TOC-1"`, `<tr id="TOC">`)
}

func TestHTMLTitleFromAFileNameIsUTF8(t *testing.T) {
	page := renderHTML(t, documentOf(), writer.HTMLOptions{Standalone: true, FallbackTitle: "caf\xe9"})
	checkContains(t, page, "<title>caf\uFFFD</title>")
}

func TestHTMLNotesYieldToIdentifiersInRawHTML(t *testing.T) {
	doc := documentOf(&ast.RawBlock{Format: "html", Text: `<p id="fn1">`}, paraOf(noteOf(strOf("a"))))
	checkContains(t, renderHTML(t, doc, writer.HTMLOptions{Standalone: true}), `href="#fn1-1"`, `<li id="fn1-1">`)
}

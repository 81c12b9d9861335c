package writer_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

func withHooks(hooks ...writer.HTMLHook) writer.HTMLOptions { return writer.HTMLOptions{Hooks: hooks} }

func TestHTMLHooksChain(t *testing.T) {
	around := func(name string) writer.HTMLHook {
		return writer.NewHTMLHook(func(out writer.HTMLOutput, emph *ast.Emph) error {
			out.StartTag(name, ast.Attr{})
			out.Default(emph)
			out.EndTag(name)
			return nil
		})
	}
	upper := writer.NewHTMLHook(func(out writer.HTMLOutput, word *ast.Str) error {
		out.Text(strings.ToUpper(word.Text))
		return nil
	})
	doc := documentOf(plainOf(ast.NewInlineWrapper(attrOf(".c"), &ast.Emph{Inlines: ast.Words(`a "`)})))
	checkHTML(t, doc, withHooks(around("b"), writer.HTMLHook{}, upper, around("i")), `<b><i><em class="c">A &quot;</em></i></b>`)
}

func TestHTMLHookReplacesTheMarkup(t *testing.T) {
	aside := writer.NewHTMLHook(func(out writer.HTMLOutput, _ *ast.BlockQuote) error {
		out.StartTag("aside", out.WrapperAttr())
		out.Children()
		out.Blocks(&ast.HorizontalRule{})
		out.Inlines(strOf("<"))
		out.Raw("</aside>")
		return nil
	})
	doc := documentOf(ast.NewBlockWrapper(attrOf("#q"), &ast.BlockQuote{Blocks: blocksOf(&ast.BlockQuote{Blocks: textOf("a")})}))
	checkHTML(t, doc, withHooks(aside), `<aside id="q"><aside>a<hr>&lt;</aside><hr>&lt;</aside>`)
}

// passCopies is a hook that should change nothing.
func passCopies() writer.HTMLHook {
	return writer.NewHTMLHook(func(out writer.HTMLOutput, node ast.Node) error {
		out.Default(ast.Clone(node))
		return nil
	})
}

func TestHTMLHookMayPassOnACopy(t *testing.T) {
	doc := proseDocument(2)
	doc.Blocks = append(doc.Blocks, ast.NewBlockWrapper(attrOf(".c"), headerOf(1, "a", "#a")), sharedNoteDocument(4, 2).Blocks[0])
	if got, want := renderHTML(t, doc, withHooks(passCopies())), renderHTML(t, doc, writer.HTMLOptions{}); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestHTMLHookErrors(t *testing.T) {
	refusal := errors.New("no")
	calls := 0
	refuse := writer.NewHTMLHook(func(writer.HTMLOutput, *ast.Str) error { calls++; return refusal })
	if err := writer.HTML(io.Discard, documentOf(textOf("a b")...), withHooks(refuse)); !errors.Is(err, refusal) || calls != 1 {
		t.Errorf("got %v after %d calls", err, calls)
	}

	for want, misuse := range map[string]func(writer.HTMLOutput){
		"nil node":    func(out writer.HTMLOutput) { out.Default(nil) },
		"neither":     func(out writer.HTMLOutput) { out.Default(ast.MetaBool(true)) },
		"cyclic":      func(out writer.HTMLOutput) { out.Inlines(strOf("a")) },
		"nested more": func(out writer.HTMLOutput) { out.Default(noteOf(strOf("a"))) },
	} {
		hook := writer.NewHTMLHook(func(out writer.HTMLOutput, _ *ast.Str) error { misuse(out); return nil })
		if err := writer.HTML(io.Discard, documentOf(textOf("a")...), withHooks(hook)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestHTMLHookOnTheDocument(t *testing.T) {
	article := writer.NewHTMLHook(func(out writer.HTMLOutput, doc *ast.Document) error {
		out.StartTag("article", attrOf("lang="+ast.PlainText(doc.Meta["lang"])))
		out.Default(doc)
		out.EndTag("article")
		return nil
	})
	main := writer.NewHTMLHook(func(out writer.HTMLOutput, _ *ast.Document) error {
		out.Raw("<main>")
		out.Children()
		out.Raw("</main>")
		return nil
	})
	nodes := 0
	count := writer.NewHTMLHook(func(out writer.HTMLOutput, node ast.Node) error { nodes++; out.Default(node); return nil })
	doc := &ast.Document{Meta: ast.MetaMap{"lang": ast.MetaInlines{strOf("en")}}, Blocks: blocksOf(headerOf(1, "a"))}
	checkHTML(t, doc, withHooks(count, article, main), `<article lang="en"><main><section><h1>a</h1></section></main></article>`)
	if nodes != 2 {
		t.Errorf("a hook on ast.Node saw %d nodes, want the heading and its word", nodes)
	}

	onMeta := writer.NewHTMLHook(func(writer.HTMLOutput, ast.MetaInlines) error { return nil })
	if err := writer.HTML(io.Discard, doc, withHooks(onMeta)); err == nil || !strings.Contains(err.Error(), "never run") {
		t.Errorf("a hook on metadata gives %v", err)
	}
}

func TestHTMLHookOnAHeaderLeavesOneIdentifier(t *testing.T) {
	for want, render := range map[string]func(writer.HTMLOutput, *ast.Header){
		`<section class="c"><h1 id="a&amp;" class="c">`:     func(out writer.HTMLOutput, h *ast.Header) { out.StartTag("h1", h.Attr) },
		`<section class="c"><h1 id='a&amp;'>`:               func(out writer.HTMLOutput, _ *ast.Header) { out.Raw(`<h1 id='a&amp;'>`) },
		`<section id="a&amp;" class="c"><a href="#a&amp;">`: func(out writer.HTMLOutput, h *ast.Header) { out.StartTag("a", attrOf("href=#"+h.ID)) },
		`<section id="a&amp;" class="c"><b> id="a&amp;"`:    func(out writer.HTMLOutput, _ *ast.Header) { out.Raw(`<b> id="a&amp;"`) },
	} {
		hook := writer.NewHTMLHook(func(out writer.HTMLOutput, header *ast.Header) error { render(out, header); return nil })
		checkHTML(t, documentOf(headerOf(1, "x", "#a&", ".c")), withHooks(hook), want+"</section>")
	}
}

func TestHTMLHookChildrenKeepTheirOwnTags(t *testing.T) {
	for source, name := range map[string]string{
		"- a\n- [x] b\n": "ul", "- [ ] a\n": "ul", "1. a\n2. b\n": "ol", ": a\n\n  b\n": "dl",
		"| a |\n|--:|\n| b |\n\n^ c\n": "table", "![a](b)\n^ c\n": "figure",
	} {
		doc := readDjot(t, source)
		doc.Blocks = doc.Blocks[:1]
		hook := writer.NewHTMLHook(func(out writer.HTMLOutput, block ast.Block) error {
			if block != doc.Blocks[0] {
				out.Default(block)
				return nil
			}
			out.Raw("<" + name + ">\n")
			out.Children()
			out.Raw("</" + name + ">\n")
			return nil
		})
		want := strings.Replace(renderHTML(t, doc, writer.HTMLOptions{}), ` class="task-list"`, "", 1)
		if got := renderHTML(t, doc, withHooks(hook)); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

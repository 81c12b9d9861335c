package ast_test

import (
	"testing"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

func ownAttr() ast.Attr {
	return ast.Attr{ID: "i", Classes: []string{"own"}, KeyValues: keyValues("k", "v")}
}

func addOwnAttr(attr *ast.Attr) {
	attr.ID = "i"
	attr.AddClass("own")
	attr.Set("k", "v")
}

// recognised returns the last result of a predicate.
func recognised(values ...any) bool { return values[len(values)-1] == true }

func TestPredicatesUndoConstructors(t *testing.T) {
	text, own := ast.Words("a b"), ownAttr()
	withOwn := func(span *ast.Span) *ast.Span {
		addOwnAttr(&span.Attr)
		return span
	}
	check(t, "block wrapper", results(para("a"), own, true), results(ast.NewBlockWrapper(own, para("a")).AsWrapper()))
	check(t, "inline wrapper", results(text[0], own, true), results(ast.NewInlineWrapper(own, text[0]).AsWrapper()))
	check(t, "mark", results(text, own, true), results(withOwn(ast.NewMark(text)).AsMark()))
	check(t, "inserted", results(text, own, true), results(withOwn(ast.NewInserted(text)).AsInserted()))
	check(t, "deleted", results(text, own, true), results(withOwn(ast.NewDeleted(text)).AsDeleted()))
	check(t, "symbol", results("+1", own, true), results(withOwn(ast.NewSymbol("+1")).AsSymbol()))
	for _, note := range []*ast.Note{nil, {Blocks: blocks("n")}} {
		check(t, "shared note", results("n", note, true), results(ast.NewSharedNote("n", note).AsSharedNote()))
	}
	for _, link := range []*ast.Link{ast.NewAutolink("a@b"), ast.NewEmailAutolink("a@b")} {
		addOwnAttr(&link.Attr)
		check(t, "autolink", results("a@b", own, true), results(link.AsAutolink()))
	}
	link, image := &ast.Link{Attr: own, Target: ast.Target{URL: "u"}}, &ast.Image{Attr: own}
	link.SetUndefinedReference("")
	image.SetUndefinedReference("r")
	check(t, "undefined link", results("", own, true), results(link.AsUndefinedReference()))
	check(t, "undefined image", results("r", own, true), results(image.AsUndefinedReference()))
	for _, language := range []string{"", "go"} {
		for _, attr := range []ast.Attr{{}, own} {
			check(t, "language", results(language, attr), results(ast.NewCodeBlock(attr, language, "x").Language()))
		}
	}
	check(t, "the attributes that were passed", ownAttr(), own)
}

func TestPredicatesWantTheExactShape(t *testing.T) {
	grown := func(span *ast.Span) *ast.Span {
		span.Inlines = append(span.Inlines, &ast.Space{})
		return span
	}
	div := ast.NewBlockWrapper(ast.Attr{}, para("a"))
	div.Blocks = append(div.Blocks, para("b"))
	symbol, note, autolink := ast.NewSymbol("a"), ast.NewSharedNote("n", nil), ast.NewAutolink("a:b")
	symbol.Set("alias", "b")
	note.ID = "i"
	autolink.URL = "a:c"
	defined := &ast.Link{Attr: ast.Attr{KeyValues: keyValues("reference", "r")}, Target: ast.Target{URL: "u"}}
	nilWithin := &ast.Span{Attr: ast.Attr{Classes: []string{"inserted"}}, Inlines: []ast.Inline{(*ast.Underline)(nil)}}

	for name, ok := range map[string]bool{
		"a wrapper of two blocks":    recognised(div.AsWrapper()),
		"a wrapper of two inlines":   recognised(grown(ast.NewInlineWrapper(ast.Attr{}, &ast.Str{})).AsWrapper()),
		"mark as the second class":   recognised((&ast.Span{Attr: ast.Attr{Classes: []string{"a", "mark"}}}).AsMark()),
		"more than an Underline":     recognised(grown(ast.NewInserted(nil)).AsInserted()),
		"a nil Underline":            recognised(nilWithin.AsInserted()),
		"inserted as deleted":        recognised(ast.NewInserted(nil).AsDeleted()),
		"a symbol of other text":     recognised(symbol.AsSymbol()),
		"a note with an identifier":  recognised(note.AsSharedNote()),
		"a note with no Note":        recognised(grown(ast.NewSharedNote("n", nil)).AsSharedNote()),
		"an autolink of other text":  recognised(autolink.AsAutolink()),
		"a reference that has a URL": recognised(defined.AsUndefinedReference()),
		"a box joined to a word":     recognised(ast.AsTaskItem(blocks("☐a"))),
		"an empty item":              recognised(ast.AsTaskItem(nil)),
	} {
		check(t, name, false, ok)
	}
}

func TestTaskItems(t *testing.T) {
	for want, item := range map[string][]ast.Block{
		"☒ ":       nil,
		"☒ a\nb":   {para("a"), para("b")},
		"☒ tight":  {&ast.Plain{Inlines: ast.Words("tight")}},
		"☒ \ncode": {&ast.CodeBlock{Text: "code"}},
	} {
		before := ast.CloneAll(item)
		task := ast.NewTaskItem(true, item)
		check(t, "text", want, ast.PlainText(task...))
		checked, rest, ok := ast.AsTaskItem(task)
		check(t, want, results(true, before, true), results(checked, append([]ast.Block(nil), rest...), ok))
		check(t, "the item that was passed", before, item)
	}
	check(t, "unchecked", results(false, blocks("a"), true), results(ast.AsTaskItem(blocks("☐ a"))))
}

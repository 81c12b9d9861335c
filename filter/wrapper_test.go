package filter_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
)

func TestACursorTakesANodeWithItsWrapper(t *testing.T) {
	const (
		wrapped = `Div {.draft wrapper="1"}|  Para "a"|`
		bare    = `Para "a"|`
	)
	tests := []struct {
		name              string
		edit              func(*filter.BlockCursor, *ast.Para)
		wrapped, withNone string
	}{
		{"read", func(c *filter.BlockCursor, _ *ast.Para) { c.Attr() }, wrapped, bare},
		{"delete by class", func(c *filter.BlockCursor, _ *ast.Para) {
			if c.Attr().HasClass("draft") && c.Attr().Get("wrapper") == "" {
				c.Delete()
			}
		}, "", bare},
		{"insert", func(c *filter.BlockCursor, _ *ast.Para) {
			c.InsertBefore(para("1"))
			c.InsertAfter(para("2"))
		}, `Para "1"|` + wrapped + `Para "2"|`, `Para "1"|` + bare + `Para "2"|`},
		{"insert and delete", func(c *filter.BlockCursor, _ *ast.Para) {
			c.InsertAfter(para("2"))
			c.Attr().ID = "x"
			c.Delete()
		}, `Para "2"|`, `Para "2"|`},
		{"replace", func(c *filter.BlockCursor, _ *ast.Para) { c.Replace(para("n")) }, `Div {.draft wrapper="1"}|  Para "n"|`, `Para "n"|`},
		{"replace by two", func(c *filter.BlockCursor, p *ast.Para) {
			c.Replace(p, para("n"))
			c.Attr().ID = "x"
		}, `Div {#x .draft}|  Para "a"|  Para "n"|`, `Div {#x}|  Para "a"|  Para "n"|`},
		{"add a class", func(c *filter.BlockCursor, _ *ast.Para) { c.Attr().AddClass("b") },
			`Div {.draft .b wrapper="1"}|  Para "a"|`, `Div {.b wrapper="1"}|  Para "a"|`},
		{"remove the class", func(c *filter.BlockCursor, _ *ast.Para) { c.Attr().RemoveClass("draft") }, bare, bare},
	}
	inBothOrders(t, func(t *testing.T, topDown bool) {
		for _, test := range tests {
			for block, want := range map[ast.Block]string{
				ast.NewBlockWrapper(ast.Attr{Classes: []string{"draft"}}, para("a")): test.wrapped,
				para("a"): test.withNone,
			} {
				doc := document(block)
				apply(t, filter.Walk{TopDown: topDown, Para: func(c *filter.BlockCursor, p *ast.Para) error {
					test.edit(c, p)
					return nil
				}}, doc)
				if diff := cmp.Diff(want, strings.ReplaceAll(ast.Dump(doc.Blocks...), "\n", "|")); diff != "" {
					t.Errorf("%s (-want +got):\n%s", test.name, diff)
				}
			}
		}
	})
}

func TestWrappersAndOtherHandlers(t *testing.T) {
	label := func(c *filter.BlockCursor, _ *ast.Para) error { c.InsertBefore(para("label")); return nil }
	inBothOrders(t, func(t *testing.T, topDown bool) {
		for name, test := range map[string]struct {
			walk filter.Walk
			want string
		}{
			"both insert": {filter.Walk{Para: label, Div: func(c *filter.BlockCursor, _ *ast.Div) error {
				c.InsertBefore(para("outer"))
				return nil
			}}, "outer label w(a b)"},
			"wrapper deleted": {filter.Walk{Para: label, Div: func(c *filter.BlockCursor, _ *ast.Div) error { c.Delete(); return nil }}, ""},
			"emptied as a list": {filter.Walk{Blocks: func(c *filter.Cursor, list *[]ast.Block) error {
				if _, ok := c.Parent().(*ast.Div); ok {
					*list = nil
				}
				return nil
			}}, ""},
			"inline": {filter.Walk{Emph: func(c *filter.InlineCursor, _ *ast.Emph) error {
				c.InsertAfter(ast.Words(c.Attr().ID)...)
				c.Delete()
				return nil
			}}, "w(a e)"},
		} {
			text := append(ast.Words("a "), ast.NewInlineWrapper(ast.Attr{ID: "e"}, &ast.Emph{Inlines: ast.Words("b")}))
			doc := document(ast.NewBlockWrapper(ast.Attr{ID: "w"}, &ast.Para{Inlines: text}))
			test.walk.TopDown = topDown
			apply(t, test.walk, doc)
			if got := outline(doc.Blocks); got != test.want || name == "inline" && strings.Contains(ast.Dump(doc), "Span") {
				t.Errorf("%s: got\n%s", name, ast.Dump(doc))
			}
		}
	})
}

func TestACursorGivesCodeNoLanguage(t *testing.T) {
	code := &ast.CodeBlock{}
	apply(t, filter.Walk{Block: func(c *filter.BlockCursor, _ ast.Block) error {
		c.Attr().AddClass("wide")
		c.Attr().Set("k", "v")
		code.ID = "x"
		return nil
	}}, document(code))
	if got := ast.Dump(code); got != "CodeBlock {#x .wide no-language=\"1\" k=\"v\"} \"\"\n" {
		t.Errorf("got %s", got)
	}
}

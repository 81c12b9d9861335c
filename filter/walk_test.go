package filter_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
)

func para(text string) *ast.Para { return &ast.Para{Inlines: ast.Words(text)} }

func div(id string, blocks ...ast.Block) *ast.Div {
	return &ast.Div{Attr: ast.Attr{ID: id}, Blocks: blocks}
}

func document(blocks ...ast.Block) *ast.Document { return &ast.Document{Blocks: blocks} }

// outline shows a Div as id(children) and another block as its text.
func outline(blocks []ast.Block) string {
	var parts []string
	for _, block := range blocks {
		if d, ok := block.(*ast.Div); ok {
			parts = append(parts, d.ID+"("+outline(d.Blocks)+")")
		} else {
			parts = append(parts, ast.PlainText(block))
		}
	}
	return strings.Join(parts, " ")
}

func apply(t testing.TB, f filter.Filter, doc *ast.Document) {
	t.Helper()
	if err := f.Apply(t.Context(), doc, filter.Env{}); err != nil {
		t.Fatal(err)
	}
}

func inBothOrders(t *testing.T, test func(t *testing.T, topDown bool)) {
	t.Run("bottom-up", func(t *testing.T) { test(t, false) })
	t.Run("top-down", func(t *testing.T) { test(t, true) })
}

func upper(_ *filter.InlineCursor, s *ast.Str) error {
	s.Text = strings.ToUpper(s.Text)
	return nil
}

// Every edit must give the same result in either order, with the original
// words in upper case and new ones untouched.
func TestEdits(t *testing.T) {
	tests := []struct {
		name string
		edit func(*filter.BlockCursor, *ast.Div)
		want string
	}{
		{"keep", func(*filter.BlockCursor, *ast.Div) {}, "a(X b(Y)) c() Z"},
		{"delete", func(c *filter.BlockCursor, _ *ast.Div) { c.Delete() }, "Z"},
		{"unwrap", func(c *filter.BlockCursor, d *ast.Div) { c.Replace(d.Blocks...) }, "X Y Z"},
		{"replace", func(c *filter.BlockCursor, _ *ast.Div) { c.Replace(para("n"), div("n")) }, "n n() n n() Z"},
		{"wrap", func(c *filter.BlockCursor, d *ast.Div) { c.Replace(div("w", d)) }, "w(a(X w(b(Y)))) w(c()) Z"},
		{"wrap in place", func(_ *filter.BlockCursor, d *ast.Div) {
			d.Blocks = []ast.Block{div("w", d.Blocks...)}
		}, "a(w(X b(w(Y)))) c(w()) Z"},
		{"move the children", func(c *filter.BlockCursor, d *ast.Div) {
			c.InsertAfter(div("m", d.Blocks...))
			d.Blocks = nil
		}, "a() m(X b() m(Y)) c() m() Z"},
		{"insert", func(c *filter.BlockCursor, _ *ast.Div) {
			c.InsertAfter(para("3"))
			c.InsertBefore(para("1"))
			c.InsertBefore(para("2"))
			c.InsertAfter(para("4"))
		}, "1 2 a(X 1 2 b(Y) 3 4) 3 4 1 2 c() 3 4 Z"},
		{"insert and delete", func(c *filter.BlockCursor, _ *ast.Div) {
			c.Replace(para("forgotten"))
			c.InsertBefore(para("n"))
			c.Delete()
		}, "n n Z"},
	}
	inBothOrders(t, func(t *testing.T, topDown bool) {
		for _, test := range tests {
			doc := document(div("a", para("x"), div("b", para("y"))), div("c"), para("z"))
			apply(t, filter.Walk{TopDown: topDown, Str: upper, Div: func(c *filter.BlockCursor, d *ast.Div) error {
				test.edit(c, d)
				return nil
			}}, doc)
			if got := outline(doc.Blocks); got != test.want {
				t.Errorf("%s: got %s, want %s", test.name, got, test.want)
			}
		}
	})
}

func TestOrder(t *testing.T) {
	inBothOrders(t, func(t *testing.T, topDown bool) {
		var calls []string
		log := func(call string) error { //nolint:unparam // it stands for a handler's body
			calls = append(calls, call)
			return nil
		}
		doc := document(para("body"))
		doc.Meta = ast.MetaMap{"title": ast.MetaInlines(ast.Words("title"))}
		apply(t, filter.Walk{
			TopDown:  topDown,
			Document: func(*filter.Cursor, *ast.Document) error { return log("Document") },
			Meta:     func(*filter.Cursor, ast.MetaMap) error { return log("Meta") },
			Blocks:   func(*filter.Cursor, *[]ast.Block) error { return log("Blocks") },
			Inlines:  func(*filter.Cursor, *[]ast.Inline) error { return log("Inlines") },
			Block:    func(*filter.BlockCursor, ast.Block) error { return log("Block") },
			Para:     func(*filter.BlockCursor, *ast.Para) error { return log("Para") },
			Str:      func(_ *filter.InlineCursor, s *ast.Str) error { return log(s.Text) },
		}, doc)
		want := "title Inlines Meta body Inlines Para Block Blocks Document"
		if topDown {
			want = "Document Meta Inlines title Blocks Para Block Inlines body"
		}
		if got := strings.Join(calls, " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	})
}

func TestGeneralHandlerSkipsReplacedNodes(t *testing.T) {
	var seen []ast.Block
	apply(t, filter.Walk{
		Div:   func(c *filter.BlockCursor, _ *ast.Div) error { c.Delete(); return nil },
		Block: func(_ *filter.BlockCursor, b ast.Block) error { seen = append(seen, b); return nil },
	}, document(div("a"), para("x")))
	if got := outline(seen); got != "x" {
		t.Errorf("Block saw %s", got)
	}
}

func TestListHandlerMayWrapItsList(t *testing.T) {
	inBothOrders(t, func(t *testing.T, topDown bool) {
		doc := document(div("a", para("x")))
		apply(t, filter.Walk{TopDown: topDown, Str: upper, Blocks: func(_ *filter.Cursor, list *[]ast.Block) error {
			*list = []ast.Block{div("w", *list...)}
			return nil
		}}, doc)
		if got := outline(doc.Blocks); got != "w(a(w(X)))" {
			t.Errorf("got %s", got)
		}
	})
}

func TestSkipChildren(t *testing.T) {
	inBothOrders(t, func(t *testing.T, topDown bool) {
		doc := document(div("keep", para("x")), div("unwrap", para("y")), para("z"))
		apply(t, filter.Walk{TopDown: topDown, Str: upper, Div: func(c *filter.BlockCursor, d *ast.Div) error {
			if d.ID == "unwrap" {
				c.Replace(d.Blocks...)
			}
			c.SkipChildren()
			return nil
		}}, doc)
		want := map[bool]string{true: "keep(x) y Z", false: "keep(X) Y Z"}[topDown]
		if got := outline(doc.Blocks); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	})
}

func TestCursorKnowsItsPlace(t *testing.T) {
	inBothOrders(t, func(t *testing.T, topDown bool) {
		doc := document(div("outer", div("inner", para("body"))))
		doc.Meta = ast.MetaMap{"list": ast.MetaList{ast.MetaInlines(ast.Words("meta"))}}
		var got []string
		walk := filter.Walk{TopDown: topDown, Str: func(c *filter.InlineCursor, s *ast.Str) error {
			place := fmt.Sprintf("%s for %s, parent %T:", s.Text, c.Format(), c.Parent())
			for ancestor := range c.Ancestors() {
				place += fmt.Sprintf(" %T", ancestor)
			}
			if d, ok := filter.Enclosing[*ast.Div](c); ok {
				place += " in " + d.ID
			}
			c.Warnf("%s %v %v", place, c.Meta().Strings("list"), c.Context() == t.Context())
			return nil
		}}
		if err := walk.Apply(t.Context(), doc, filter.Env{Format: "docx"}.WithReporter(func(d diag.Diagnostic) { got = append(got, d.Message) })); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff([]string{
			"meta for docx, parent ast.MetaMap: ast.MetaMap *ast.Document [meta] true",
			"body for docx, parent *ast.Para: *ast.Para *ast.Div *ast.Div *ast.Document in inner [meta] true",
		}, got); diff != "" {
			t.Error(diff)
		}
	})
}

func TestMetaHandlerMayAddToNothing(t *testing.T) {
	doc := document()
	apply(t, filter.Walk{
		Meta:     func(*filter.Cursor, ast.MetaMap) error { return nil },
		Document: func(_ *filter.Cursor, d *ast.Document) error { return d.Meta.Encode(struct{}{}) },
	}, doc)
	if doc.Meta != nil {
		t.Error("a handler that did nothing left a map")
	}
	apply(t, filter.Walk{Meta: func(_ *filter.Cursor, m ast.MetaMap) error { m["a"] = ast.MetaBool(true); return nil }}, doc)
	if value, _ := doc.Meta.Bool("a"); !value {
		t.Errorf("got %v", doc.Meta)
	}
}

func TestErrorLeavesAWholeTree(t *testing.T) {
	inBothOrders(t, func(t *testing.T, topDown bool) {
		stop := errors.New("stop")
		doc := document(para("1"), div("a", para("2"), para("bad"), para("3")), para("4"))
		err := filter.Walk{TopDown: topDown, Para: func(c *filter.BlockCursor, p *ast.Para) error {
			if c.Replace(para("n"), para("n")); ast.PlainText(p) == "bad" {
				return stop
			}
			return nil
		}}.Apply(t.Context(), doc, filter.Env{})
		if got := outline(doc.Blocks); !errors.Is(err, stop) || got != "n n a(n n bad 3) 4" {
			t.Errorf("got %s, %v", got, err)
		}
	})
}

func TestCancellationStopsTheWalk(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	calls := 0
	err := filter.Walk{Str: func(*filter.InlineCursor, *ast.Str) error {
		calls++
		cancel()
		return nil
	}}.Apply(ctx, document(para(strings.Repeat("a ", 10_000))), filter.Env{})
	if !errors.Is(err, context.Canceled) || calls == 10_000 {
		t.Errorf("got %v after %d calls", err, calls)
	}
}

func TestSharedNodesAreEditedOnce(t *testing.T) {
	inBothOrders(t, func(t *testing.T, topDown bool) {
		first := para("a b")
		doc := document(first, first, &ast.Plain{Inlines: first.Inlines})
		apply(t, filter.Walk{TopDown: topDown, Str: func(_ *filter.InlineCursor, s *ast.Str) error {
			s.Text += "!"
			return nil
		}}, doc)
		if got := outline(doc.Blocks); got != "a! b! a! b! a! b!" {
			t.Errorf("got %s", got)
		}
	})
}

// The words lie side by side, as a reader makes them.
func TestASharedWordIsFoundAnywhereInARun(t *testing.T) {
	const length = 200
	for shared := range length {
		words, p := make([]ast.Str, length), &ast.Para{}
		for i := range words {
			p.Inlines = append(p.Inlines, &words[i])
		}
		p.Inlines = append(p.Inlines, &words[shared])
		if apply(t, filter.Walk{}, document(p)); p.Inlines[length] == p.Inlines[shared] {
			t.Fatalf("word %d is still there twice", shared)
		}
	}
}

func TestSharedPartsAreEditedOnce(t *testing.T) {
	inBothOrders(t, func(t *testing.T, topDown bool) {
		table, meta := ast.NewTable([]string{"a"}), ast.MetaMap{"key": ast.MetaInlines(ast.Words("m"))}
		shallowCopy := *table
		doc := &ast.Document{Meta: ast.MetaMap{"x": meta, "y": meta}, Blocks: []ast.Block{table, &shallowCopy}}
		apply(t, filter.Walk{TopDown: topDown, Str: func(_ *filter.InlineCursor, s *ast.Str) error {
			s.Text += "!"
			return nil
		}}, doc)
		if got := ast.PlainText[ast.Node](doc.Meta, doc); got != "m!\nm!\na!\na!" {
			t.Errorf("got %q", got)
		}
	})
}

// A shallow copy of a table or a list has the cells or items of its original.
func TestShallowCopiesAreEditedApart(t *testing.T) {
	inBothOrders(t, func(t *testing.T, topDown bool) {
		table, list := ast.NewTable([]string{"cell"}), &ast.BulletList{Items: [][]ast.Block{{para("item")}}}
		doc, count := document(table, new(*table), list, new(*list)), 0
		apply(t, filter.Walk{TopDown: topDown, Str: func(_ *filter.InlineCursor, s *ast.Str) error {
			count++
			s.Text += fmt.Sprint(count)
			return nil
		}}, doc)
		if got := ast.PlainText(doc); got != "cell1\ncell2\nitem3\nitem4" {
			t.Errorf("got %q", got)
		}
	})
}

func TestAppendSparesANeighbour(t *testing.T) {
	words := ast.Words("a b")
	doc := document(&ast.Para{Inlines: words[:1]}, &ast.Para{Inlines: words[2:]}, &ast.Para{Inlines: words[1:2]})
	apply(t, filter.Walk{Para: func(_ *filter.BlockCursor, p *ast.Para) error {
		p.Inlines = append(p.Inlines, &ast.Str{Text: "."})
		return nil
	}}, doc)
	if got := outline(doc.Blocks); got != "a. b.  ." {
		t.Errorf("got %q", got)
	}
}

func TestBrokenTreesAreErrors(t *testing.T) {
	cycle := div("a")
	cycle.Blocks = []ast.Block{cycle, cycle}
	cyclicMeta := ast.MetaMap{}
	cyclicMeta["a"] = ast.MetaList{cyclicMeta}
	onDiv := func(edit func(*filter.BlockCursor, *ast.Div)) filter.Walk {
		return filter.Walk{TopDown: true, Div: func(c *filter.BlockCursor, d *ast.Div) error { edit(c, d); return nil }}
	}
	for name, test := range map[string]struct {
		filter filter.Filter
		doc    *ast.Document
		want   string
	}{
		"no document":     {filter.Walk{}, nil, "document is nil"},
		"no filter":       {filter.Chain{(*filter.Walk)(nil)}, document(), "filter is nil"},
		"no function":     {filter.Named("mine", filter.Func(nil)), document(), "mine: the filter is nil"},
		"nil":             {filter.Walk{}, document(div("a", nil)), "nil node is in a *ast.Div"},
		"typed nil":       {filter.Walk{}, document((*ast.Div)(nil)), "nil node"},
		"cycle":           {filter.Walk{}, document(cycle), "contains itself"},
		"cyclic metadata": {filter.Walk{}, &ast.Document{Meta: cyclicMeta}, "contains itself"},
		"foreign":         {filter.Walk{}, document(struct{ *ast.Para }{para("a")}), "a struct { *ast.Para } is in a *ast.Document"},
		"made foreign":    {onDiv(func(c *filter.BlockCursor, d *ast.Div) { c.Replace(struct{ *ast.Div }{d}) }), document(div("a")), "only the types of package ast"},
		"replaced by nil": {onDiv(func(c *filter.BlockCursor, _ *ast.Div) { c.Replace(nil) }), document(div("a")), "nil node"},
		"made nil":        {onDiv(func(_ *filter.BlockCursor, d *ast.Div) { d.Blocks = []ast.Block{nil} }), document(div("a")), "nil node"},
		"made cyclic":     {onDiv(func(_ *filter.BlockCursor, d *ast.Div) { d.Blocks = []ast.Block{d} }), document(div("a")), "contains itself"},
	} {
		if err := test.filter.Apply(t.Context(), test.doc, filter.Env{}); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", name, err, test.want)
		}
	}
}

// Quadratic work on this list would outlast the test's time limit.
func TestLongList(t *testing.T) {
	const length = 500_000
	inBothOrders(t, func(t *testing.T, topDown bool) {
		long := para(strings.Repeat("a ", length/2))
		apply(t, filter.Walk{
			TopDown: topDown,
			Space:   func(c *filter.InlineCursor, _ *ast.Space) error { c.Delete(); return nil },
			Str:     func(c *filter.InlineCursor, s *ast.Str) error { c.Replace(s, &ast.Str{Text: "b"}); return nil },
		}, document(long))
		if ast.PlainText(long) != strings.Repeat("ab", length/2) {
			t.Error("wrong result")
		}
	})
}

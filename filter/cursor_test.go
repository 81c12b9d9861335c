package filter_test

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
)

func TestAKeptCursorIsAnError(t *testing.T) {
	for method, use := range map[string]func(*filter.BlockCursor){
		"Delete":       func(c *filter.BlockCursor) { c.Delete() },
		"Replace":      func(c *filter.BlockCursor) { c.Replace(para("n")) },
		"InsertBefore": func(c *filter.BlockCursor) { c.InsertBefore(para("n")) },
		"InsertAfter":  func(c *filter.BlockCursor) { c.InsertAfter(para("n")) },
		"Attr":         func(c *filter.BlockCursor) { c.Attr().AddClass("n") },
		"SkipChildren": func(c *filter.BlockCursor) { c.SkipChildren() },
		"Parent":       func(c *filter.BlockCursor) { c.Parent() },
		"Ancestors":    func(c *filter.BlockCursor) { filter.Enclosing[*ast.Div](c) },
	} {
		var kept *filter.BlockCursor
		var warning string
		doc := document(para("a"), para("b"))
		err := filter.Walk{Para: func(c *filter.BlockCursor, _ *ast.Para) error {
			if kept != nil {
				use(kept)
			}
			kept = c
			return nil
		}}.Apply(t.Context(), doc, filter.Env{}.WithReporter(func(d diag.Diagnostic) { warning = d.Message }))
		want := method + " was called on a cursor whose handler has returned"
		if got := outline(doc.Blocks); fmt.Sprint(err) != want || got != "a b" || warning != "" {
			t.Errorf("%s: got %s, %v, %q", method, got, err, warning)
		}
		if use(kept); warning != want+"; it had no effect" {
			t.Errorf("%s after the walk: got the warning %q", method, warning)
		}
		use(&filter.BlockCursor{}) // as in a unit test of a handler
	}
}

// The collector would give the addresses of the deleted paragraphs to the new
// ones, which would then pass for originals that are yet to be handled.
func TestANewNodeIsNotTakenForADeletedOne(t *testing.T) {
	paras := func(n int) []ast.Block {
		blocks := make([]ast.Block, n)
		for i := range blocks {
			blocks[i] = &ast.Para{}
		}
		return blocks
	}
	doc := document(div("a", paras(20_000)...))
	handled := 0
	apply(t, filter.Walk{
		TopDown: true,
		Div: func(_ *filter.BlockCursor, d *ast.Div) error {
			clear(d.Blocks)
			runtime.GC()
			d.Blocks = paras(40_000)
			return nil
		},
		Para: func(*filter.BlockCursor, *ast.Para) error { handled++; return nil },
	}, doc)
	if handled > 0 {
		t.Errorf("the handler got %d new nodes", handled)
	}
}

func places(d diag.Diagnostic) string {
	var texts []string
	for _, node := range d.Nodes {
		texts = append(texts, strings.TrimPrefix(fmt.Sprintf("%T", node), "*ast."))
	}
	return d.Message + " at " + strings.Join(texts, "<")
}

type errorList []error

func (errorList) Error() string { return "list" }

func TestMessagesCarryTheirNodes(t *testing.T) {
	stop := errors.New("stop")
	failOnWords := func(err error) filter.Walk {
		return filter.Walk{Str: func(c *filter.InlineCursor, _ *ast.Str) error { c.Warnf("word"); return err }}
	}
	onDiv := func(f func(*filter.BlockCursor, *ast.Div) error) filter.Walk { return filter.Walk{Div: f} }
	var kept *filter.BlockCursor
	for name, test := range map[string]struct {
		filter filter.Filter
		want   string
	}{
		"handler":       {filter.Named("mine", failOnWords(stop)), "word at Str<Para<Div; mine: stop at Str<Para<Div"},
		"error, no ==":  {failOnWords(errorList{stop}), "word at Str<Para<Div; list at Str<Para<Div"},
		"its own place": {failOnWords(&diag.Diagnostic{File: "a.dj", Message: "own"}), "word at Str<Para<Div; a.dj: own at "},
		"list":          {filter.Walk{Inlines: func(*filter.Cursor, *[]ast.Inline) error { return stop }}, "stop at Para<Div"},
		"matched text":  {filter.ReplaceText(regexp.MustCompile("a"), func(*filter.InlineCursor, []string) error { return stop }), "stop at Str<Para<Div"},
		"metadata":      {filter.Walk{Meta: func(c *filter.Cursor, _ ast.MetaMap) error { c.Warnf("meta"); return nil }}, "meta at "},
		"a kept cursor": {filter.Walk{Block: func(c *filter.BlockCursor, _ ast.Block) error { kept, c = c, kept; warnAt(c); return nil }}, "late at "},
		"inner walk": {onDiv(func(c *filter.BlockCursor, d *ast.Div) error {
			return failOnWords(stop).ApplyToChildren(c.Context(), d, c.Env())
		}), "word at Str<Para<Div; stop at Str<Para<Div"},
		"other document": {onDiv(func(c *filter.BlockCursor, _ *ast.Div) error {
			return failOnWords(stop).Apply(c.Context(), document(&ast.Plain{Inlines: ast.Words("b")}), c.Env())
		}), "word at Str<Plain<Div; stop at Str<Plain<Div"},
		"swallowed": {filter.Chain{
			filter.Func(func(ctx context.Context, doc *ast.Document, env filter.Env) error {
				if err := failOnWords(stop).Apply(ctx, doc, env); !errors.Is(err, stop) {
					t.Errorf("got %#v", err)
				}
				return nil
			}),
			filter.Func(func(context.Context, *ast.Document, filter.Env) error { return stop }),
		}, "word at Str<Para<Div"},
	} {
		var got []string
		env := filter.Env{}.WithReporter(func(d diag.Diagnostic) { got = append(got, places(d)) })
		err := test.filter.Apply(t.Context(), document(div("d", para("a"))), env)
		if d, ok := errors.AsType[*diag.Diagnostic](err); ok {
			got = append(got, places(diag.Diagnostic{Message: err.Error(), Nodes: d.Nodes}))
		}
		if diff := cmp.Diff(test.want, strings.Join(got, "; ")); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func warnAt(c *filter.BlockCursor) {
	if c != nil {
		c.Warnf("late")
	}
}

func TestWalkingAPart(t *testing.T) {
	inBothOrders(t, func(t *testing.T, topDown bool) {
		var above []string
		inner := filter.Walk{
			TopDown: topDown,
			Meta:    func(*filter.Cursor, ast.MetaMap) error { return errors.New("the Meta handler ran") },
			Para: func(c *filter.BlockCursor, p *ast.Para) error {
				var lineage []string
				for ancestor := range c.Ancestors() {
					lineage = append(lineage, fmt.Sprintf("%T", ancestor))
				}
				above = append(above, fmt.Sprint(lineage, c.Meta().Strings("key")))
				if ast.PlainText(p) == "x" {
					c.Delete()
				} else {
					c.InsertAfter(para("n"))
				}
				return nil
			},
		}
		doc := document(div("list", para("x"), para("y")), div("node", para("x"), para("y")), para("x"))
		doc.Meta = ast.MetaMap{"key": ast.MetaString("value")}
		apply(t, filter.Walk{TopDown: topDown, Div: func(c *filter.BlockCursor, d *ast.Div) error {
			if d.ID == "list" {
				return inner.ApplyToBlocks(c.Context(), &d.Blocks, c.Env())
			}
			return inner.ApplyToChildren(c.Context(), d, c.Env())
		}}, doc)
		if got := outline(doc.Blocks); got != "list(y n) node(y n) x" {
			t.Errorf("got %s", got)
		}
		for _, got := range above {
			if got != "[*ast.Div *ast.Document] [value]" {
				t.Errorf("above the paragraph: %s", got)
			}
		}
	})
}

func TestWalkingABadPart(t *testing.T) {
	walk, ctx, env := filter.Walk{}, t.Context(), filter.Env{}
	for want, err := range map[string]error{
		"pointer to the list is nil": walk.ApplyToBlocks(ctx, nil, env),
		"a nil node is in":           walk.ApplyToInlines(ctx, &[]ast.Inline{nil}, env),
		"is a nil node":              walk.ApplyToChildren(ctx, nil, env),
		"cannot be edited in place":  walk.ApplyToChildren(ctx, ast.MetaInlines{}, env),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestFormatIs(t *testing.T) {
	for format, want := range map[string]string{
		"html5": "html", "revealjs": "html", "epub3": "html epub", "beamer": "latex", "pdf": "latex",
		"commonmark_x": "markdown", "markdown_strict": "markdown", "docx": "docx", "html": "html", "": "",
	} {
		var got []string
		for _, family := range []string{"html", "epub", "latex", "markdown", "docx", "doc"} {
			if (filter.Env{Format: format}).FormatIs("typst", family) {
				got = append(got, family)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q is %q, want %q", format, got, want)
		}
	}
}

func TestAReportedErrorFailsTheFilter(t *testing.T) {
	complain := filter.Walk{Para: func(c *filter.BlockCursor, para *ast.Para) error {
		c.Env().Report(diag.Diagnostic{Severity: diag.Error, Message: ast.PlainText(para)})
		return nil
	}}
	next := filter.Func(func(context.Context, *ast.Document, filter.Env) error { return errors.New("it went on") })
	for _, f := range []filter.Filter{complain, filter.Chain{complain, next}} {
		var reported []string
		env := filter.Env{}.WithReporter(func(d diag.Diagnostic) { reported = append(reported, d.String()) })
		err := f.Apply(t.Context(), document(para("a"), para("b")), env)
		if got := fmt.Sprint(reported, err); got != "[error: a] b" {
			t.Errorf("got %s", got)
		}
		if err := f.Apply(t.Context(), document(para("a")), filter.Env{}); fmt.Sprint(err) != "a" {
			t.Errorf("without a reporter: got %v", err)
		}
	}
}

package filter_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/filtertest"
)

func TestReplaceText(t *testing.T) {
	join := func(c *filter.InlineCursor, match []string) { c.Replace(ast.Words(strings.Join(match[1:], "+"))...) }
	for _, test := range []struct {
		pattern string
		handle  func(*filter.InlineCursor, []string)
		want    string
	}{
		{`(ne) (tw)(x)?`, join, `"one+tw+o"|SoftBreak|"thré "|Emph "one+tw+o"|" four"|`},
		{`two thr`, func(c *filter.InlineCursor, _ []string) { c.Delete() }, `"one é "|Emph "one two"|" four"|`},
		{`two|é`, func(c *filter.InlineCursor, _ []string) { c.Delete() }, `"one"|SoftBreak|"thr "|Emph "one "|" four"|`},
		{`wo th`, func(c *filter.InlineCursor, _ []string) { c.Attr().ID = "x" }, `"one t"|Span {#x}|  "wo"|  SoftBreak|  "th"|"ré "|Emph "one two"|" four"|`},
		{`o`, func(c *filter.InlineCursor, _ []string) { c.InsertAfter(ast.Words("o")...) }, `"oone twoo"|SoftBreak|"thré "|Emph "oone twoo"|" foour"|`},
		{`n`, func(*filter.InlineCursor, []string) {}, `"one two"|SoftBreak|"thré "|Emph "one two"|" four"|`},
		{`é one|x*`, join, `"one two"|SoftBreak|"thré "|Emph "one two"|" four"|`},
	} {
		inBothOrders(t, func(t *testing.T, topDown bool) {
			p := para("one two\nthré ")
			p.Inlines = append(append(p.Inlines, &ast.Emph{Inlines: ast.Words("one two")}), ast.Words(" four")...)
			walk := filter.ReplaceText(regexp.MustCompile(test.pattern), func(c *filter.InlineCursor, match []string) error {
				test.handle(c, match)
				return nil
			})
			walk.TopDown = topDown
			apply(t, walk, document(p))
			if diff := cmp.Diff(test.want, strings.ReplaceAll(ast.Dump(p.Inlines...), "\n", "|")); diff != "" {
				t.Errorf("%s (-want +got):\n%s", test.pattern, diff)
			}
		})
	}
}

func TestAWarningPointsAtItsMatch(t *testing.T) {
	warn := filter.ReplaceText(regexp.MustCompile(`RFC \d+`), func(c *filter.InlineCursor, match []string) error {
		c.Warnf("%s", match[0])
		return nil
	})
	const text = "See (RFC\n1) and RFC 2."
	filtertest.Djot(t, warn, text, text, "1:6: warning: RFC 1", "2:8: warning: RFC 2")
}

package formatter

import (
	"context"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
	"github.com/djot2pandoc/djot2pandoc/internal/skim"
)

// check returns an error unless result is the document that was read before. It
// changes that tree.
func check(ctx context.Context, opts Options, before *reading, result string) error {
	after, err := read(ctx, opts.Format, before.Name, result)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	refusal := &diag.Diagnostic{
		Severity: diag.Error, File: before.Name, Message: ErrChanged.Error(), Err: ErrChanged,
		Hint: "This is a fault in the formatter; please report it with the text.",
	}
	if err != nil {
		return refusal
	}
	same := func(a, b ast.Node) bool {
		evenGaps(a, opts.Wrap)
		evenGaps(b, opts.Wrap)
		return ast.Equal(a, b)
	}
	// The record also has what the tree does not: comments and unused definitions.
	was, is := outline(before.Root), outline(after.Root)
	for i, item := range was {
		if i == len(is) || !sameItem(before.Text, item, after.Text, is[i]) ||
			item.Parent != nil && item.Parent.Kind == record.Footnote && !same(item.Node, is[i].Node) {
			refusal.Start = before.Position(item.Start)
			return refusal
		}
	}
	if len(was) != len(is) || !same(before.record.Document, after.record.Document) {
		return refusal
	}
	return nil
}

// outline lists the blocks and comments.
func outline(root *record.Item) (items []*record.Item) {
	for item := range root.All() {
		if item.Kind.IsBlock() || item.Kind == record.Comment {
			items = append(items, item)
		}
	}
	return items
}

func sameItem(textA string, a *record.Item, textB string, b *record.Item) bool {
	if a.Kind != b.Kind || a.Value != b.Value {
		return false
	}
	if a.Kind != record.Reference && a.Kind != record.BlockAttributes {
		return true
	}
	return slices.EqualFunc(a.Lines, b.Lines, func(a, b record.Range) bool { return trimEnd(a.Of(textA)) == trimEnd(b.Of(textB)) })
}

// evenGaps makes one node of each run of spaces and soft breaks: a soft break if
// the run has one and lines are not wrapped, and otherwise a space.
func evenGaps(root ast.Node, wrap Wrap) {
	var inlines func(*[]ast.Inline)
	var blocks func(*[]ast.Block)
	inlines = func(list *[]ast.Inline) {
		even := (*list)[:0]
		for _, inline := range *list {
			_, isBreak := inline.(*ast.SoftBreak)
			if isBreak && wrap != WrapPreserve {
				inline = &ast.Space{}
			}
			switch last := len(even) - 1; {
			case !skim.IsGap(inline):
				ast.VisitChildren(inline, inlines, blocks)
				even = append(even, inline)
			case last < 0 || !skim.IsGap(even[last]):
				even = append(even, inline)
			case isBreak:
				even[last] = inline
			}
		}
		*list = even
	}
	blocks = func(list *[]ast.Block) {
		for _, block := range *list {
			ast.VisitChildren(block, inlines, blocks)
		}
	}
	ast.VisitChildren(root, inlines, blocks)
}

const blanks = " \t"

func trimEnd(text string) string { return strings.TrimRight(text, blanks) }

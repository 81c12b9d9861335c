package inplace

import (
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

// Comments and definitions are in no node, so reading the result does not show that one
// is lost. The editor counts instead how often it deletes and copies each.

func (e *editor) asidesIn(at record.Range) []*record.Item {
	return e.asides[firstFrom(e.asides, at.Start):firstFrom(e.asides, at.End)]
}

// countDeletion notes that the asides in a range are deleted, and what replaces the range.
func (e *editor) countDeletion(at record.Range, instead []piece) {
	for _, aside := range e.asidesIn(at) {
		e.copies[aside]--
		e.replacements[aside] = instead
	}
}

// copyRange returns the text of item, which lies at a range, with edits made.
func (e *editor) copyRange(item *record.Item, at record.Range, edits []record.Edit) string {
	for _, aside := range e.asidesIn(at) {
		e.copies[aside]++
	}
	return e.outdent(record.Apply(e.Text, at, edits), item)
}

// lostComment returns a comment that the edits delete though its node stays, or nil.
func (e *editor) lostComment() *record.Item {
	for _, comment := range e.asides {
		if comment.Kind != record.Comment || e.copies[comment] >= 0 {
			continue
		}
		holder := comment.Parent.Target
		if holder == nil {
			holder = enclosing(comment, func(it *record.Item) bool {
				return it.Node != nil && it.Kind != record.Word || it.Kind == record.Footnote
			})
		}
		if holder == nil || e.paired[holder] || e.survivors[holder] != nil {
			return comment
		}
		if text := ast.PlainText(holder.Node); text != "" && strings.Contains(plainText(e.replacements[comment]), text) {
			return comment // the node has become one of another kind
		}
	}
	return nil
}

func plainText(pieces []piece) string {
	nodes := make([]ast.Node, len(pieces))
	for i, p := range pieces {
		nodes[i] = p.node
	}
	return ast.PlainText(nodes...)
}

package filter

import (
	"context"
	"iter"
	"slices"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// Cursor tells a handler where it is. It is valid until the handler returns.
type Cursor struct {
	ctx       context.Context
	doc       *ast.Document
	env       Env
	ancestors []ast.Node // outermost first
	skip      bool
}

// Context returns the context that the walk was started with.
func (c *Cursor) Context() context.Context { return c.ctx }

// Format returns the output format, such as "html" or "docx".
func (c *Cursor) Format() string { return c.env.Format }

// Meta returns the document's metadata, for reading: it is nil if there is none.
func (c *Cursor) Meta() ast.MetaMap { return c.doc.Meta }

// Warnf reports a problem that does not stop the conversion.
func (c *Cursor) Warnf(format string, args ...any) { c.env.Warnf(format, args...) }

// Parent returns the node that holds the current node or list, or nil in the
// Document handler.
func (c *Cursor) Parent() ast.Node {
	if len(c.ancestors) == 0 {
		return nil
	}
	return c.ancestors[len(c.ancestors)-1]
}

// Ancestors yields the parent, its parent and so on up to the document. Within
// the metadata, the document's [ast.MetaMap] comes just before the document.
func (c *Cursor) Ancestors() iter.Seq[ast.Node] {
	return func(yield func(ast.Node) bool) {
		for _, ancestor := range slices.Backward(c.ancestors) {
			if !yield(ancestor) {
				return
			}
		}
	}
}

// SkipChildren keeps a top-down walk out of the current node or list, and out
// of whatever the handler puts in its place. A bottom-up walk has been there
// already, so there it does nothing.
func (c *Cursor) SkipChildren() { c.skip = true }

// Enclosing returns the nearest ancestor of type T. For example,
// Enclosing[*ast.Note](c) finds the footnote that a handler is in, and
// Enclosing[ast.MetaMap](c) tells whether it is in the metadata.
func Enclosing[T ast.Node](c interface{ Ancestors() iter.Seq[ast.Node] }) (ancestor T, ok bool) {
	for node := range c.Ancestors() {
		if ancestor, ok = node.(T); ok {
			break
		}
	}
	return ancestor, ok
}

// NodeCursor is a [Cursor] that can also edit the list that the current node is
// in. The edits take effect after the handler returns.
type NodeCursor[N ast.Node] struct {
	*Cursor
	edit edit[N]
}

// BlockCursor is the cursor of a handler for blocks.
type BlockCursor = NodeCursor[ast.Block]

// InlineCursor is the cursor of a handler for inlines.
type InlineCursor = NodeCursor[ast.Inline]

// edit is what the handlers of one node asked for.
type edit[N ast.Node] struct {
	requested, replaced    bool
	before, instead, after []N
}

// Replace puts any number of nodes in the place of the current one. They may
// include it or its children: Replace(div.Blocks...) unwraps a Div, even an
// empty one. The last call counts.
func (c *NodeCursor[N]) Replace(nodes ...N) {
	c.edit.requested, c.edit.replaced = true, true
	c.edit.instead = append(c.edit.instead[:0], nodes...)
}

// Delete removes the current node.
func (c *NodeCursor[N]) Delete() { c.Replace() }

// InsertBefore adds nodes before the current one, after those of earlier calls.
func (c *NodeCursor[N]) InsertBefore(nodes ...N) {
	c.edit.requested = true
	c.edit.before = append(c.edit.before, nodes...)
}

// InsertAfter adds nodes after the current one, after those of earlier calls.
func (c *NodeCursor[N]) InsertAfter(nodes ...N) {
	c.edit.requested = true
	c.edit.after = append(c.edit.after, nodes...)
}

// result returns the nodes that take the place of node.
func (e *edit[N]) result(node N) []N {
	switch {
	case !e.replaced:
		return slices.Concat(e.before, []N{node}, e.after)
	case e.before == nil && e.after == nil:
		return e.instead
	}
	return slices.Concat(e.before, e.instead, e.after)
}

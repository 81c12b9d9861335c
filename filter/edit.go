package filter

import (
	"slices"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// NodeCursor is a [Cursor] that can also edit the list that the current node is
// in. The edits take effect after the handler returns.
//
// A node without attributes of its own, such as a paragraph, gets them from a
// wrapper around it (see [ast.NewBlockWrapper]). The cursor takes the two as
// one: deleting the node deletes the wrapper, and insertions go outside it.
type NodeCursor[N ast.Node] struct{ *Cursor }

// BlockCursor is the cursor of a handler for blocks.
type BlockCursor = NodeCursor[ast.Block]

// InlineCursor is the cursor of a handler for inlines.
type InlineCursor = NodeCursor[ast.Inline]

// Replace puts any number of nodes in the place of the current one. They may
// include it or its children: Replace(div.Blocks...) unwraps a Div, even an
// empty one. The last call counts.
//
// The new nodes keep the attributes of a wrapper, which around several of them
// becomes an ordinary Div or Span.
func (c *NodeCursor[N]) Replace(nodes ...N) { c.edit("Replace").replace(slices.Clone(nodes)...) }

// Delete removes the current node.
func (c *NodeCursor[N]) Delete() { c.edit("Delete").replace() }

// InsertBefore adds nodes before the current one, after those of earlier calls.
func (c *NodeCursor[N]) InsertBefore(nodes ...N) {
	e := c.edit("InsertBefore")
	e.before = append(e.before, nodes...)
}

// InsertAfter adds nodes after the current one, after those of earlier calls.
func (c *NodeCursor[N]) InsertAfter(nodes ...N) {
	e := c.edit("InsertAfter")
	e.after = append(e.after, nodes...)
}

// Attr returns the attributes that the author gave the current node: its own,
// or else its wrapper's, or else none. They can be changed; a wrapper is then
// added or removed as need be. A class that is added to a code block never
// becomes its language.
func (c *NodeCursor[N]) Attr() *ast.Attr {
	if !c.allows("Attr") {
		return &ast.Attr{}
	}
	l := listerOf[N](c.walker)
	code, _ := c.walker.node.(*ast.CodeBlock)
	switch node, hasOwn := c.walker.node.(ast.Attributed); {
	case l.attr != nil:
	case code != nil && len(code.Classes) == 0:
		l.attr, l.codeAttr = new(code.CloneAttr()), code.Attr
	case hasOwn:
		return node.Attributes()
	default:
		l.attr = new(l.wrapperAttr(c.walker.node.(N)))
	}
	return l.attr
}

func (c *NodeCursor[N]) edit(method string) *edit[N] {
	if !c.allows(method) {
		return &edit[N]{}
	}
	l := listerOf[N](c.walker)
	if l.edit == nil {
		l.edit = &edit[N]{}
	}
	return l.edit
}

// edit is what is to take the place of a node. Nil keeps the node.
type edit[N ast.Node] struct {
	replaced               bool
	before, instead, after []N
}

func (e *edit[N]) replace(nodes ...N) { e.replaced, e.instead = true, nodes }

func (e *edit[N]) replaces() bool { return e != nil && e.replaced }

// appendTo appends the result of the edit, given what is there now.
func (e *edit[N]) appendTo(list []N, current ...N) []N {
	if e == nil {
		return append(list, current...)
	}
	if e.replaced {
		current = e.instead
	}
	return append(append(append(list, e.before...), current...), e.after...)
}

// around joins the edit of a wrapper's own handlers with the edit that came from
// within it. Deleting the wrapper deletes what was inserted for its content.
func (e *edit[N]) around(inner *edit[N]) *edit[N] {
	switch {
	case e == nil:
		return inner
	case inner == nil, e.replaced && len(e.instead) == 0:
		return e
	case inner.replaced:
		e.replace(inner.instead...)
	}
	e.before, e.after = append(e.before, inner.before...), append(inner.after, e.after...)
	return e
}

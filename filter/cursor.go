package filter

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
)

// Cursor tells a handler where it is. Each call of a handler has its own. Once
// the handler has returned, using the cursor to edit or to ask for ancestors
// ends the walk with an error, and its warnings have no place.
type Cursor struct{ walker *walker }

// run returns the walk, or an idle one for a cursor that no walk made.
func (c *Cursor) run() *walker {
	if c == nil || c.walker == nil {
		return &walker{finished: true}
	}
	return c.walker
}

func (c *Cursor) isCurrent() bool { return c != nil && c.walker != nil && c.walker.current == c }

// allows reports whether the cursor is current, and else makes that a fault.
func (c *Cursor) allows(method string) bool {
	if c.isCurrent() {
		return true
	}
	w, err := c.run(), fmt.Errorf("%s was called on a cursor whose handler has returned", method)
	if w.finished {
		w.env.Report(diag.Diagnostic{Message: err.Error() + "; it had no effect"})
	} else {
		w.fail(err)
	}
	return false
}

// Context returns the context that the walk was started with.
func (c *Cursor) Context() context.Context { return c.run().ctx }

// Env returns what the filter knows of the conversion, such as its files.
func (c *Cursor) Env() Env {
	env := c.run().env
	env.within = c
	return env
}

// Format returns the output format, such as "html" or "docx". See also
// [Env.FormatIs].
func (c *Cursor) Format() string { return c.run().env.Format }

// Meta returns the document's metadata, for reading: it is nil if there is none.
func (c *Cursor) Meta() ast.MetaMap {
	if doc := c.run().doc; doc != nil {
		return doc.Meta
	}
	return nil
}

// Warnf reports a problem at the current node that does not stop the conversion.
// For one with a code or a hint, use [Env.Report].
func (c *Cursor) Warnf(format string, args ...any) {
	c.Env().Report(diag.Diagnostic{Message: fmt.Sprintf(format, args...)})
}

// Parent returns the node that holds the current node or list, or nil in the
// Document handler.
func (c *Cursor) Parent() ast.Node {
	if !c.allows("Parent") || len(c.walker.ancestors) == 0 {
		return nil
	}
	return c.walker.ancestors[len(c.walker.ancestors)-1]
}

// Ancestors yields the parent, its parent and so on up to the document. Within
// the metadata, the document's [ast.MetaMap] comes just before the document.
func (c *Cursor) Ancestors() iter.Seq[ast.Node] {
	return func(yield func(ast.Node) bool) {
		if !c.allows("Ancestors") {
			return
		}
		for _, ancestor := range slices.Backward(c.walker.ancestors) {
			if !yield(ancestor) {
				return
			}
		}
	}
}

// SkipChildren keeps a top-down walk out of the current node or list, and out
// of whatever the handler puts in its place. A bottom-up walk has been there
// already, so there it does nothing.
func (c *Cursor) SkipChildren() {
	if c.allows("SkipChildren") {
		c.walker.skip = true
	}
}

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

// lineage returns the ancestors, outermost first, and then the current node.
func (c *Cursor) lineage() []ast.Node {
	if !c.isCurrent() {
		return nil
	}
	nodes := slices.Clone(c.walker.ancestors)
	if node, ok := c.walker.node.(ast.Node); ok {
		nodes = append(nodes, node)
	}
	return nodes
}

// place returns the blocks and inlines for the Nodes of a diagnostic.
func (c *Cursor) place() []ast.Node {
	if !c.isCurrent() {
		return nil
	}
	nodes := slices.DeleteFunc(c.lineage(), func(node ast.Node) bool {
		_, isBlock := node.(ast.Block)
		_, isInline := node.(ast.Inline)
		return !isBlock && !isInline
	})
	slices.Reverse(nodes)
	return append(nodes, c.walker.beyond...)
}

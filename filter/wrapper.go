package filter

import (
	"slices"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// wrapper is the Div or Span that the walk is in, if it has the shape of one.
type wrapper[N ast.Node] struct {
	own     *ast.Attr // the node's field
	content *[]N      // the node's field
	inner   ast.Node  // the content when the walk came
	attr    ast.Attr  // of inner: own, without the mark of a wrapper
	cleared bool      // a handler took all the attributes away
	outside edit[N]   // what was inserted next to inner
}

func blockWrapper(node ast.Block) *wrapper[ast.Block] {
	if div, ok := node.(*ast.Div); ok {
		if inner, attr, ok := div.AsWrapper(); ok {
			return &wrapper[ast.Block]{own: &div.Attr, content: &div.Blocks, inner: inner, attr: attr}
		}
	}
	return nil
}

func inlineWrapper(node ast.Inline) *wrapper[ast.Inline] {
	if span, ok := node.(*ast.Span); ok {
		if inner, attr, ok := span.AsWrapper(); ok {
			return &wrapper[ast.Inline]{own: &span.Attr, content: &span.Inlines, inner: inner, attr: attr}
		}
	}
	return nil
}

func wrapBlocks(attr ast.Attr, blocks []ast.Block) ast.Block {
	if len(blocks) == 1 {
		return ast.NewBlockWrapper(attr, blocks[0])
	}
	return &ast.Div{Attr: attr, Blocks: blocks}
}

func wrapInlines(attr ast.Attr, inlines []ast.Inline) ast.Inline {
	if _, isWord := inlines[0].(*ast.Str); len(inlines) == 1 && !isWord { // as the reader has word{.a}
		return ast.NewInlineWrapper(attr, inlines[0])
	}
	return &ast.Span{Attr: attr, Inlines: inlines}
}

func (w *wrapper[N]) holds(node ast.Node) bool { return w != nil && w.inner == node }

// takeInsertions moves the insertions of the content's edit out of the wrapper.
func (w *wrapper[N]) takeInsertions(e *edit[N]) {
	w.outside.before, w.outside.after = append(w.outside.before, e.before...), append(w.outside.after, e.after...)
	e.before, e.after = nil, nil
}

// finish returns the edit of the wrapper itself, once its content is walked.
func (w *wrapper[N]) finish() *edit[N] {
	switch content := *w.content; {
	case len(content) == 0 || w.cleared:
		w.outside.replace(content...)
	case len(content) > 1:
		*w.own = w.attr
	}
	if !w.outside.replaced && w.outside.before == nil && w.outside.after == nil {
		return nil
	}
	return &w.outside
}

func (l *lister[N]) wrapperAttr(node ast.Node) ast.Attr {
	if l.wrapper.holds(node) {
		return l.wrapper.attr.CloneAttr()
	}
	return ast.Attr{}
}

// storeAttr gives attr to what e makes of the current nodes, and returns the
// edit that does so.
func (l *lister[N]) storeAttr(attr ast.Attr, e *edit[N], current ...N) *edit[N] {
	if code, ok := any(current[0]).(*ast.CodeBlock); ok {
		storeChanges(code, l.codeAttr, attr)
		return e
	}
	if w := l.wrapper; w.holds(current[0]) {
		if attr.ID != w.attr.ID || !slices.Equal(attr.Classes, w.attr.Classes) || !slices.Equal(attr.KeyValues, w.attr.KeyValues) {
			w.attr, w.cleared, *w.own = attr, !attr.HasAttributes(), ast.NewBlockWrapper(attr, nil).Attr
		}
		return e
	}
	if e.replaces() {
		current = e.instead
	}
	if !attr.HasAttributes() || len(current) == 0 {
		return e
	}
	if e == nil {
		e = &edit[N]{}
	}
	e.replace(l.wrap(attr, slices.Clip(slices.Clone(current))))
	return e
}

// storeChanges does to code what was done to a copy of its attributes.
func storeChanges(code *ast.CodeBlock, before, after ast.Attr) {
	if after.ID != before.ID {
		code.ID = after.ID
	}
	if !slices.Equal(after.KeyValues, before.KeyValues) {
		code.KeyValues = after.KeyValues
	}
	for _, class := range after.Classes {
		code.AddClass(class)
	}
}

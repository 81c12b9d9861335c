package filter

import (
	"fmt"
	"slices"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/nilcheck"
)

// lister walks lists of one kind: blocks or inlines.
//
// A list is read once from start to end. From its first edit on, the results
// go to a new list, so any number of edits takes linear time and none can make
// the walk skip a sibling.
type lister[N ast.Node] struct {
	*walker
	handlerFor          func(N) (h handler[N], known bool)
	forWords, forSpaces handler[N] // what handlerFor gives for the commonest nodes
	anyType             func(*NodeCursor[N], N) error
	wholeList           func(*Cursor, *[]N) error
	wrapperOf           func(N) *wrapper[N]
	wrap                func(ast.Attr, []N) N

	wrapper *wrapper[N] // the innermost
	// What the running handler has asked for.
	edit *edit[N]
	attr *ast.Attr
	// codeAttr is what attr was copied from, for a code block without classes.
	codeAttr ast.Attr

	cursors []cursors[N] // made in bulk; those beyond the length are unused
}

type cursors[N ast.Node] struct {
	node  NodeCursor[N]
	plain Cursor
}

// newCursor never returns the same cursor twice, which is how one that was kept
// is told from the current one.
func (l *lister[N]) newCursor() *NodeCursor[N] {
	if len(l.cursors) == cap(l.cursors) {
		l.cursors = make([]cursors[N], 0, min(2*cap(l.cursors)+4, 256))
	}
	l.cursors = l.cursors[:len(l.cursors)+1]
	c := &l.cursors[len(l.cursors)-1]
	c.plain.walker, c.node.Cursor = l.walker, &c.plain
	return &c.node
}

func (l *lister[N]) list(list *[]N) {
	if l.wholeList == nil || l.inNew {
		l.elements(list)
		return
	}
	l.around(nil, func(c *Cursor) error {
		if err := l.wholeList(c, list); err != nil {
			return err
		}
		return l.check(*list)
	}, func() { l.elements(list) })
}

// check looks at the nodes that a handler gave, but not within them.
func (l *lister[N]) check(lists ...[]N) error {
	for _, list := range lists {
		for _, node := range list {
			if word, _ := any(node).(*ast.Str); word != nil {
				continue
			}
			if space, _ := any(node).(*ast.Space); space != nil {
				continue
			}
			if _, known := l.handlerFor(node); !known || nilcheck.IsNil(node) {
				return invalidNode(node)
			}
		}
	}
	return nil
}

func invalidNode(node ast.Node) error {
	return fmt.Errorf("a handler's result is not valid: %w", ast.Validate(node))
}

// elements walks the nodes of a list, and stores a new one if a handler edited it.
func (l *lister[N]) elements(list *[]N) {
	nodes := *list
	var edited []N
	kept := 0 // nodes[kept:] are not in edited yet
	wantsWords, wantsSpaces := l.wantsWords(), l.wantsSpaces()
	for i, node := range nodes {
		word, _ := any(node).(*ast.Str)
		space, _ := any(node).(*ast.Space)
		if word != nil && !wantsWords || space != nil && !wantsSpaces {
			continue
		}
		if l.steps++; l.steps%1024 == 0 && l.err == nil {
			l.err = l.ctx.Err()
		}
		if l.err != nil {
			break
		}
		var e *edit[N]
		switch {
		case word != nil && !l.TopDown:
			e = l.handle(l.forWords, l.anyType, node)
		case space != nil && !l.TopDown:
			e = l.handle(l.forSpaces, l.anyType, node)
		default:
			e = l.visit(node)
		}
		if e == nil {
			continue
		}
		if l.wrapper.holds(node) {
			l.wrapper.takeInsertions(e)
		}
		if edited == nil {
			edited = make([]N, 0, len(nodes)+len(e.before)+len(e.instead)+len(e.after))
		}
		edited, kept = e.appendTo(append(edited, nodes[kept:i]...), node), i+1
	}
	if edited == nil {
		return
	}
	if *list = slices.Clip(append(edited, nodes[kept:]...)); len(*list) == 0 {
		*list = nil
	}
}

// visit walks one node.
func (l *lister[N]) visit(node N) *edit[N] {
	byType, known := l.handlerFor(node)
	if !known || nilcheck.IsNil(node) {
		l.err = invalidNode(node)
		return nil
	}
	wanted := byType != nil || l.anyType != nil
	if l.TopDown {
		if wanted && l.census.unhandled.take(addressOf(node)) {
			return l.search(node, l.handle(byType, l.anyType, node))
		}
		return l.descend(node)
	}
	inner := l.descend(node)
	if !wanted || l.err != nil || inner.replaces() {
		return inner
	}
	return l.handle(byType, l.anyType, node).around(inner)
}

// descend walks the children of node. Only a wrapper is edited by that.
func (l *lister[N]) descend(node N) *edit[N] {
	if _, isWord := any(node).(*ast.Str); isWord || !l.searching && !l.census.leads.take(addressOf(node)/smallestWithFields) {
		return nil
	}
	outer, inner := l.wrapper, l.wrapperOf(node)
	l.wrapper = inner
	l.children(node)
	l.wrapper = outer
	if inner == nil {
		return nil
	}
	return inner.finish()
}

// search continues a top-down walk in what a handler made of node.
func (l *lister[N]) search(node N, e *edit[N]) *edit[N] {
	if l.err != nil || l.skip {
		return e
	}
	outer := l.searching
	l.searching = true
	var inner *edit[N]
	if e != nil {
		l.elements(&e.before)
		l.elements(&e.instead)
	}
	if !e.replaces() && l.err == nil {
		inner = l.descend(node)
	}
	if e != nil {
		l.elements(&e.after)
	}
	l.searching = outer
	return e.around(inner)
}

// handle runs the handlers, either of which may be nil, for nodes[0]. Their edit
// is of all the nodes.
func (l *lister[N]) handle(byType handler[N], anyType func(*NodeCursor[N], N) error, nodes ...N) *edit[N] {
	c := l.newCursor()
	l.current, l.node, l.skip = c.Cursor, any(nodes[0]), false
	var err error
	if byType != nil {
		err = byType.Call(c, nodes[0])
	}
	if anyType != nil && err == nil && l.err == nil && !l.edit.replaces() {
		err = anyType(c, nodes[0])
	}
	e, attr := l.edit, l.attr
	if e != nil && err == nil {
		err = l.check(e.before, e.instead, e.after)
	}
	if e == nil && attr == nil && err == nil {
		l.current = nil
		return nil
	}
	l.endHandler(err)
	l.edit, l.attr = nil, nil
	switch {
	case l.err != nil:
		return nil
	case attr != nil:
		return l.storeAttr(*attr, e, nodes...)
	}
	return e
}

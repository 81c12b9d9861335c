package filter

import (
	"slices"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/nilcheck"
)

// walker is one run of a Walk.
//
// A list is read once from start to end. From its first edit on, the results
// go to a new list, so any number of edits takes linear time and none can make
// the walk skip a sibling.
//
// Going bottom-up, whatever a handler makes is behind the walk. Going top-down,
// the walk searches it for nodes of the original document, which the census
// tells from new ones.
type walker struct {
	*Walk
	cursor  Cursor
	blocks  lister[ast.Block]
	inlines lister[ast.Inline]
	// The methods of the listers, bound once.
	visitBlocks  func(*[]ast.Block)
	visitInlines func(*[]ast.Inline)

	original *census
	handled  nodeSet // top-down: nodes whose handlers have run
	entered  nodeSet // top-down: nodes whose lists have been handled
	inNew    bool    // top-down: the current lists are not for the handlers

	steps uint
	err   error
}

// lister walks lists of one kind: blocks or inlines.
type lister[N ast.Node] struct {
	*walker
	nodeCursor NodeCursor[N]
	byType     func(*NodeCursor[N], N) error
	anyType    func(*NodeCursor[N], N) error
	wholeList  func(*Cursor, *[]N) error
}

func newWalker(walk *Walk, original *census, cursor Cursor) *walker {
	w := &walker{Walk: walk, cursor: cursor, original: original, handled: nodeSet{}, entered: nodeSet{}}
	w.blocks = lister[ast.Block]{w, BlockCursor{Cursor: &w.cursor}, walk.handleBlock, walk.Block, walk.Blocks}
	w.inlines = lister[ast.Inline]{w, InlineCursor{Cursor: &w.cursor}, walk.handleInline, walk.Inline, walk.Inlines}
	w.visitBlocks, w.visitInlines = w.blocks.list, w.inlines.list
	return w
}

func (w *walker) document(doc *ast.Document) error {
	w.around(func() error { return call(w.Document, &w.cursor, doc) }, func() {
		w.cursor.ancestors = append(w.cursor.ancestors, doc)
		w.around(func() error { return w.handleMeta(doc) }, func() { w.metadata(doc.Meta) })
		w.visitBlocks(&doc.Blocks)
		w.cursor.ancestors = nil
	})
	return w.err
}

// around runs a handler and the walk of what it is given, in the walk's order.
func (w *walker) around(handle func() error, descend func()) {
	if !w.TopDown {
		descend()
	}
	if w.err != nil {
		return
	}
	w.cursor.skip = false
	if w.err = handle(); w.err == nil && w.TopDown && !w.cursor.skip {
		descend()
	}
}

func (w *walker) handleMeta(doc *ast.Document) error {
	if w.Meta == nil || doc.Meta != nil {
		return call(w.Meta, &w.cursor, doc.Meta)
	}
	doc.Meta = ast.MetaMap{}
	err := w.Meta(&w.cursor, doc.Meta)
	if len(doc.Meta) == 0 {
		doc.Meta = nil
	}
	return err
}

func (w *walker) metadata(meta ast.MetaMap) {
	if tooDeep(meta, 0) {
		w.err = errTooDeep
		return
	}
	w.visitChildren(meta)
}

func (w *walker) children(node ast.Node) {
	if isWordOrSpace(node) {
		return
	}
	outer := w.inNew
	w.inNew = w.TopDown && !w.firstTime(node, w.entered)
	w.visitChildren(node)
	w.inNew = outer
}

func (w *walker) visitChildren(node ast.Node) {
	c := &w.cursor
	if len(c.ancestors) > maxDepth {
		w.err = errTooDeep
		return
	}
	c.ancestors = append(c.ancestors, node)
	ast.VisitChildren(node, w.visitInlines, w.visitBlocks)
	c.ancestors = c.ancestors[:len(c.ancestors)-1]
}

// firstTime adds a node of the original document to done, if it is not there.
func (w *walker) firstTime(node ast.Node, done nodeSet) bool {
	return w.original.seen.has(node) && done.add(node)
}

func (l *lister[N]) list(list *[]N) {
	if l.wholeList == nil || l.inNew {
		l.elements(list)
		return
	}
	l.around(func() error { return l.handleList(list) }, func() { l.elements(list) })
}

func (l *lister[N]) handleList(list *[]N) error {
	if err := l.wholeList(&l.cursor, list); err != nil {
		return err
	}
	return l.checkNodes(*list)
}

func (l *lister[N]) checkNodes(nodes []N) error {
	if slices.ContainsFunc(nodes, nilcheck.IsNil[N]) {
		return nilNodeError(l.cursor.Parent())
	}
	return nil
}

func (l *lister[N]) elements(list *[]N) {
	if edited, changed := l.rewrite(*list); changed {
		*list = edited
	}
}

// rewrite walks nodes, and returns a new list if a handler edited this one.
func (l *lister[N]) rewrite(nodes []N) (edited []N, changed bool) {
	kept := 0 // nodes[kept:] are not in edited yet
	for i := 0; i < len(nodes) && l.err == nil; i++ {
		result, replaced := l.node(nodes[i])
		if !replaced {
			continue
		}
		if !changed {
			edited, changed = make([]N, 0, len(nodes)-1+len(result)), true
		}
		edited = append(append(edited, nodes[kept:i]...), result...)
		kept = i + 1
	}
	if !changed {
		return nodes, false
	}
	if edited = append(edited, nodes[kept:]...); len(edited) == 0 {
		return nil, true
	}
	return slices.Clip(edited), true
}

// node walks one node, and returns what takes its place, if anything does.
func (l *lister[N]) node(node N) (result []N, replaced bool) {
	if l.steps++; l.steps%1024 == 0 {
		if l.err = l.cursor.ctx.Err(); l.err != nil {
			return nil, false
		}
	}
	if nilcheck.IsNil(node) {
		l.err = nilNodeError(l.cursor.Parent())
		return nil, false
	}
	if !l.TopDown || !l.firstTime(node, l.handled) {
		l.children(node)
		if l.TopDown || l.err != nil {
			return nil, false
		}
	}
	result, replaced, l.err = l.handle(node)
	switch {
	case !l.TopDown || l.err != nil || l.cursor.skip:
	case replaced:
		result, _ = l.rewrite(result)
	default:
		l.children(node)
	}
	return result, replaced
}

func (l *lister[N]) handle(node N) (result []N, replaced bool, err error) {
	c := &l.nodeCursor
	c.skip = false
	if err = l.byType(c, node); err == nil && l.anyType != nil && !c.edit.replaced {
		err = l.anyType(c, node)
	}
	if !c.edit.requested {
		return nil, false, err
	}
	result, c.edit = c.edit.result(node), edit[N]{}
	if err == nil {
		err = l.checkNodes(result)
	}
	return result, err == nil, err
}

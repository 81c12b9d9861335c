package filter

import (
	"context"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// walker is one run of a Walk.
//
// It enters only the nodes in which the census found work. Going bottom-up,
// whatever a handler makes is behind the walk. Going top-down, a handler may
// have rearranged all that it was given, so the walk searches the whole of that
// for nodes of the original document, which the census tells from new ones.
type walker struct {
	*Walk
	ctx    context.Context
	env    Env
	doc    *ast.Document // nil for a part of no known document
	census *census

	blocks  lister[ast.Block]
	inlines lister[ast.Inline]
	// The methods of the listers, bound once.
	visitBlocks  func(*[]ast.Block)
	visitInlines func(*[]ast.Inline)

	ancestors []ast.Node // outermost first
	beyond    []ast.Node // the place of the handler that walks this other document
	// The state of the handler that is running.
	current *Cursor
	node    any        // an ast.Node, which is slow to convert to; nil for a list and for the metadata
	match   *textMatch // in ReplaceText
	skip    bool

	searching bool // top-down: below a node or list that a handler was given
	inNew     bool // top-down: the current lists are not for the handlers

	steps        uint
	checkedDepth int
	err          error
	finished     bool
}

func newWalker(ctx context.Context, walk *Walk, root ast.Node, env Env) (*walker, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	census, err := takeCensus(walk, root)
	if err != nil {
		return nil, err
	}
	w := &walker{Walk: walk, ctx: ctx, env: env, census: census, checkedDepth: 256}
	w.blocks = lister[ast.Block]{
		walker: w, handlerFor: walk.blockHandler, anyType: walk.Block, wholeList: walk.Blocks, wrapperOf: blockWrapper, wrap: wrapBlocks,
	}
	w.inlines = lister[ast.Inline]{
		walker: w, handlerFor: walk.inlineHandler, anyType: walk.Inline, wholeList: walk.Inlines, wrapperOf: inlineWrapper, wrap: wrapInlines,
	}
	w.inlines.forWords, w.inlines.forSpaces = handlerOf(walk.Str), handlerOf(walk.Space)
	w.visitBlocks, w.visitInlines = w.blocks.list, w.inlines.list
	return w, nil
}

func listerOf[N ast.Node](w *walker) *lister[N] {
	if l, ok := any(&w.blocks).(*lister[N]); ok {
		return l
	}
	return any(&w.inlines).(*lister[N])
}

func (w *walker) document(doc *ast.Document) {
	var handleDocument, handleMeta func(*Cursor) error
	if w.Document != nil {
		handleDocument = func(c *Cursor) error { return withMetadata(doc, func() error { return w.Document(c, doc) }) }
	}
	if w.Meta != nil {
		handleMeta = func(c *Cursor) error { return withMetadata(doc, func() error { return w.Meta(c, doc.Meta) }) }
	}
	w.around(doc, handleDocument, func() {
		w.ancestors = append(w.ancestors, doc)
		w.around(nil, handleMeta, func() { w.metadata(doc.Meta) })
		w.visitBlocks(&doc.Blocks)
		w.ancestors = nil
	})
}

// around runs a handler, which may be nil, and the walk of what it is given, in
// the walk's order.
func (w *walker) around(node ast.Node, handle func(*Cursor) error, descend func()) {
	if !w.TopDown || handle == nil {
		descend()
	}
	if w.err != nil || handle == nil {
		return
	}
	c := w.blocks.newCursor().Cursor
	w.current, w.node, w.skip = c, node, false
	w.endHandler(handle(c))
	if w.err == nil && w.TopDown && !w.skip {
		outer := w.searching
		w.searching = true
		descend()
		w.searching = outer
	}
}

func (w *walker) endHandler(err error) {
	if err != nil {
		w.fail(err)
	}
	w.current = nil
}

// fail ends the walk because of the running handler. The first error counts.
func (w *walker) fail(err error) {
	if w.err == nil {
		w.err = w.current.placed(err)
	}
}

// withMetadata gives handle a map to add to, and leaves none if it stays empty.
func withMetadata(doc *ast.Document, handle func() error) error {
	if doc.Meta != nil {
		return handle()
	}
	doc.Meta = ast.MetaMap{}
	err := handle()
	if len(doc.Meta) == 0 {
		doc.Meta = nil
	}
	return err
}

func (w *walker) metadata(meta ast.MetaMap) {
	if w.searching {
		w.err = ast.Validate(meta)
	}
	if w.err == nil {
		w.visitChildren(meta)
	}
}

func (w *walker) children(node ast.Node) {
	outer := w.inNew
	w.inNew = w.TopDown && w.wantsLists() && !w.census.unentered.take(addressOf(node))
	w.visitChildren(node)
	w.inNew = outer
}

func (w *walker) visitChildren(node ast.Node) {
	if len(w.ancestors) > w.checkedDepth { // a handler may have made a cycle
		w.checkedDepth *= 2
		if w.err = ast.Validate(node); w.err != nil {
			return
		}
	}
	w.ancestors = append(w.ancestors, node)
	ast.VisitChildren(node, w.visitInlines, w.visitBlocks)
	w.ancestors = w.ancestors[:len(w.ancestors)-1]
}

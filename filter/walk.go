package filter

import (
	"context"
	"fmt"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// Walk is a [Filter] made of handlers, any of which may be nil. It goes through
// the metadata and then the blocks, in document order, and reaches notes,
// captions, cells, definitions and citation affixes.
//
// A handler keeps its node by doing nothing, changes it by setting its fields,
// and replaces it through the cursor. It must not change the lists of its
// ancestors. Handlers see each node that the document had when the walk began
// at most once, and never a node that a handler made, so wrapping a node in
// another of its type is safe. To process new nodes, [Chain] a second Walk.
//
// An error from a handler ends the walk. It is returned wrapped in a
// *diag.Diagnostic that has the handler's node, so test for it with [errors.Is].
// That handler's requests to its cursor are dropped; earlier changes stay, and
// the tree is whole.
type Walk struct {
	// TopDown runs a node's handlers before those of its children, which lets
	// them call [Cursor.SkipChildren]. By default children come first.
	TopDown bool

	// Document runs last, or first if TopDown is set. Its Meta is not nil.
	Document func(*Cursor, *ast.Document) error
	// Meta runs before any handler sees the document's blocks. The map is not nil.
	Meta func(*Cursor, ast.MetaMap) error

	// Blocks and Inlines get each list of siblings, even an empty one, and may
	// assign to it. They run after the handlers of its elements, or before them
	// if TopDown is set.
	Blocks  func(*Cursor, *[]ast.Block) error
	Inlines func(*Cursor, *[]ast.Inline) error

	// Block and Inline get a node of any type, after the handler for its type,
	// unless that replaced or deleted it.
	Block  func(*BlockCursor, ast.Block) error
	Inline func(*InlineCursor, ast.Inline) error

	Plain          func(*BlockCursor, *ast.Plain) error
	Para           func(*BlockCursor, *ast.Para) error
	LineBlock      func(*BlockCursor, *ast.LineBlock) error
	CodeBlock      func(*BlockCursor, *ast.CodeBlock) error
	RawBlock       func(*BlockCursor, *ast.RawBlock) error
	BlockQuote     func(*BlockCursor, *ast.BlockQuote) error
	OrderedList    func(*BlockCursor, *ast.OrderedList) error
	BulletList     func(*BlockCursor, *ast.BulletList) error
	DefinitionList func(*BlockCursor, *ast.DefinitionList) error
	Header         func(*BlockCursor, *ast.Header) error
	HorizontalRule func(*BlockCursor, *ast.HorizontalRule) error
	Table          func(*BlockCursor, *ast.Table) error
	Figure         func(*BlockCursor, *ast.Figure) error
	Div            func(*BlockCursor, *ast.Div) error

	Str         func(*InlineCursor, *ast.Str) error
	Space       func(*InlineCursor, *ast.Space) error
	SoftBreak   func(*InlineCursor, *ast.SoftBreak) error
	LineBreak   func(*InlineCursor, *ast.LineBreak) error
	Emph        func(*InlineCursor, *ast.Emph) error
	Underline   func(*InlineCursor, *ast.Underline) error
	Strong      func(*InlineCursor, *ast.Strong) error
	Strikeout   func(*InlineCursor, *ast.Strikeout) error
	Superscript func(*InlineCursor, *ast.Superscript) error
	Subscript   func(*InlineCursor, *ast.Subscript) error
	SmallCaps   func(*InlineCursor, *ast.SmallCaps) error
	Quoted      func(*InlineCursor, *ast.Quoted) error
	Cite        func(*InlineCursor, *ast.Cite) error
	Code        func(*InlineCursor, *ast.Code) error
	Math        func(*InlineCursor, *ast.Math) error
	RawInline   func(*InlineCursor, *ast.RawInline) error
	Link        func(*InlineCursor, *ast.Link) error
	Image       func(*InlineCursor, *ast.Image) error
	Note        func(*InlineCursor, *ast.Note) error
	Span        func(*InlineCursor, *ast.Span) error
}

// Apply walks doc. A node that is in the tree twice is first copied, so that no
// handler changes it twice; a tree that [ast.Validate] refuses is an error.
func (w Walk) Apply(ctx context.Context, doc *ast.Document, env Env) error {
	if doc == nil {
		return errNilDocument
	}
	return w.run(ctx, doc, env, func(run *walker) {
		run.doc, run.beyond = doc, env.within.place()
		run.document(doc)
	})
}

// ApplyToBlocks walks part of a document: a list, which it edits as if the walk
// of the whole had come to it. The Document and Meta handlers do not run.
//
// Within a handler, give it [Cursor.Env]. The inner handlers then get the
// metadata, and have the outer handler's node and its ancestors above them.
func (w Walk) ApplyToBlocks(ctx context.Context, blocks *[]ast.Block, env Env) error {
	if blocks == nil {
		return errNilList
	}
	holder := &ast.Div{Blocks: *blocks}
	return w.applyToPart(ctx, holder, env, func(run *walker) {
		*blocks = holder.Blocks
		run.visitBlocks(blocks)
	})
}

// ApplyToInlines is [Walk.ApplyToBlocks] for inlines.
func (w Walk) ApplyToInlines(ctx context.Context, inlines *[]ast.Inline, env Env) error {
	if inlines == nil {
		return errNilList
	}
	holder := &ast.Span{Inlines: *inlines}
	return w.applyToPart(ctx, holder, env, func(run *walker) {
		*inlines = holder.Inlines
		run.visitInlines(inlines)
	})
}

// ApplyToChildren is [Walk.ApplyToBlocks] for all that is within node. The
// handlers do not get node itself.
func (w Walk) ApplyToChildren(ctx context.Context, node ast.Node, env Env) error {
	switch node.(type) {
	case ast.MetaInlines, ast.MetaBlocks:
		return fmt.Errorf("a %T cannot be edited in place; walk the map that holds it, or its list", node)
	}
	if err := ast.Validate(node); err != nil {
		return err
	}
	return w.applyToPart(ctx, node, env, func(run *walker) {
		if last := len(run.ancestors) - 1; last >= 0 && isSameNode(run.ancestors[last], node) {
			run.ancestors = run.ancestors[:last]
		}
		run.visitChildren(node)
	})
}

func (w *Walk) applyToPart(ctx context.Context, root ast.Node, env Env, visit func(*walker)) error {
	return w.run(ctx, root, env, func(run *walker) {
		outer := env.within.run()
		run.doc, run.beyond, run.ancestors = outer.doc, outer.beyond, env.within.lineage()
		visit(run)
	})
}

func (w *Walk) run(ctx context.Context, root ast.Node, env Env, visit func(*walker)) error {
	return env.run(func(env Env) error {
		run, err := newWalker(ctx, w, root, env)
		if err != nil {
			return err
		}
		visit(run)
		run.finished = true
		return run.err
	})
}

func isSameNode(a, b ast.Node) bool {
	_, isMeta := a.(ast.MetaValue) // which == would panic on
	return !isMeta && a == b
}

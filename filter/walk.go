package filter

import (
	"context"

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
// An error from a handler ends the walk. That handler's requests to its cursor
// are dropped; earlier changes stay, and the tree is whole.
type Walk struct {
	// TopDown runs a node's handlers before those of its children, which lets
	// them call [Cursor.SkipChildren]. By default children come first.
	TopDown bool

	// Document runs last, or first if TopDown is set.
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
// handler changes it twice; a nil node or a cycle is an error.
func (w Walk) Apply(ctx context.Context, doc *ast.Document, env Env) error {
	if doc == nil {
		return errNilDocument
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	nodes, err := takeCensus(doc, w.TopDown)
	if err != nil {
		return err
	}
	return newWalker(&w, nodes, Cursor{ctx: ctx, doc: doc, env: env}).document(doc)
}

func (w *Walk) handleBlock(c *BlockCursor, node ast.Block) error {
	switch node := node.(type) {
	case *ast.Plain:
		return call(w.Plain, c, node)
	case *ast.Para:
		return call(w.Para, c, node)
	case *ast.LineBlock:
		return call(w.LineBlock, c, node)
	case *ast.CodeBlock:
		return call(w.CodeBlock, c, node)
	case *ast.RawBlock:
		return call(w.RawBlock, c, node)
	case *ast.BlockQuote:
		return call(w.BlockQuote, c, node)
	case *ast.OrderedList:
		return call(w.OrderedList, c, node)
	case *ast.BulletList:
		return call(w.BulletList, c, node)
	case *ast.DefinitionList:
		return call(w.DefinitionList, c, node)
	case *ast.Header:
		return call(w.Header, c, node)
	case *ast.HorizontalRule:
		return call(w.HorizontalRule, c, node)
	case *ast.Table:
		return call(w.Table, c, node)
	case *ast.Figure:
		return call(w.Figure, c, node)
	case *ast.Div:
		return call(w.Div, c, node)
	}
	return nil
}

func (w *Walk) handleInline(c *InlineCursor, node ast.Inline) error {
	switch node := node.(type) {
	case *ast.Str:
		return call(w.Str, c, node)
	case *ast.Space:
		return call(w.Space, c, node)
	case *ast.SoftBreak:
		return call(w.SoftBreak, c, node)
	case *ast.LineBreak:
		return call(w.LineBreak, c, node)
	case *ast.Emph:
		return call(w.Emph, c, node)
	case *ast.Underline:
		return call(w.Underline, c, node)
	case *ast.Strong:
		return call(w.Strong, c, node)
	case *ast.Strikeout:
		return call(w.Strikeout, c, node)
	case *ast.Superscript:
		return call(w.Superscript, c, node)
	case *ast.Subscript:
		return call(w.Subscript, c, node)
	case *ast.SmallCaps:
		return call(w.SmallCaps, c, node)
	case *ast.Quoted:
		return call(w.Quoted, c, node)
	case *ast.Cite:
		return call(w.Cite, c, node)
	case *ast.Code:
		return call(w.Code, c, node)
	case *ast.Math:
		return call(w.Math, c, node)
	case *ast.RawInline:
		return call(w.RawInline, c, node)
	case *ast.Link:
		return call(w.Link, c, node)
	case *ast.Image:
		return call(w.Image, c, node)
	case *ast.Note:
		return call(w.Note, c, node)
	case *ast.Span:
		return call(w.Span, c, node)
	}
	return nil
}

func call[C, N any](handler func(C, N) error, cursor C, node N) error {
	if handler == nil {
		return nil
	}
	return handler(cursor, node)
}

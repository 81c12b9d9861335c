package ast

import (
	"maps"
	"slices"

	"github.com/djot2pandoc/djot2pandoc/internal/nilcheck"
)

// Equal reports whether two trees have the same content. A tree equals its
// [Clone] and what Pandoc JSON makes of it, so a nil list equals an empty one
// and a cell span of 0 equals 1.
//
// What depends on a node's place does not count, which makes the copies of a
// footnote equal: the NoteNum and Hash of a [Citation], and whether a use of a
// shared note ([NewSharedNote]) holds its copy or, being within it, is empty.
func Equal(a, b Node) bool {
	if nilcheck.IsNil(a) || nilcheck.IsNil(b) {
		return nilcheck.IsNil(a) && nilcheck.IsNil(b)
	}
	switch a := a.(type) {
	case Inline:
		return equalInline(a, b)
	case Block:
		return equalBlock(a, b)
	case MetaValue:
		return equalMeta(a, b)
	case *Document:
		b, ok := b.(*Document)
		return ok && Equal(a.Meta, b.Meta) && EqualAll(a.Blocks, b.Blocks)
	}
	return false
}

// EqualAll is [Equal] for two lists.
func EqualAll[N Node](a, b []N) bool {
	return slices.EqualFunc(a, b, func(a, b N) bool { return Equal(a, b) })
}

// as is a type assertion to the type of its first argument.
func as[N Node](_ N, node Node) (N, bool) {
	same, ok := node.(N)
	return same, ok
}

func equalInline(a Inline, other Node) bool {
	switch a := a.(type) {
	case *Str:
		b, ok := as(a, other)
		return ok && *a == *b
	case *Space:
		_, ok := as(a, other)
		return ok
	case *SoftBreak:
		_, ok := as(a, other)
		return ok
	case *LineBreak:
		_, ok := as(a, other)
		return ok
	case *Emph:
		b, ok := as(a, other)
		return ok && EqualAll(a.Inlines, b.Inlines)
	case *Underline:
		b, ok := as(a, other)
		return ok && EqualAll(a.Inlines, b.Inlines)
	case *Strong:
		b, ok := as(a, other)
		return ok && EqualAll(a.Inlines, b.Inlines)
	case *Strikeout:
		b, ok := as(a, other)
		return ok && EqualAll(a.Inlines, b.Inlines)
	case *Superscript:
		b, ok := as(a, other)
		return ok && EqualAll(a.Inlines, b.Inlines)
	case *Subscript:
		b, ok := as(a, other)
		return ok && EqualAll(a.Inlines, b.Inlines)
	case *SmallCaps:
		b, ok := as(a, other)
		return ok && EqualAll(a.Inlines, b.Inlines)
	case *Quoted:
		b, ok := as(a, other)
		return ok && a.Type == b.Type && EqualAll(a.Inlines, b.Inlines)
	case *Cite:
		b, ok := as(a, other)
		return ok && slices.EqualFunc(a.Citations, b.Citations, equalCitation) && EqualAll(a.Inlines, b.Inlines)
	case *Code:
		b, ok := as(a, other)
		return ok && a.Text == b.Text && equalAttr(a.Attr, b.Attr)
	case *Math:
		b, ok := as(a, other)
		return ok && *a == *b
	case *RawInline:
		b, ok := as(a, other)
		return ok && *a == *b
	case *Link:
		b, ok := as(a, other)
		return ok && a.Target == b.Target && equalAttr(a.Attr, b.Attr) && EqualAll(a.Inlines, b.Inlines)
	case *Image:
		b, ok := as(a, other)
		return ok && a.Target == b.Target && equalAttr(a.Attr, b.Attr) && EqualAll(a.Inlines, b.Inlines)
	case *Note:
		b, ok := as(a, other)
		return ok && EqualAll(a.Blocks, b.Blocks)
	case *Span:
		b, ok := as(a, other)
		return ok && equalAttr(a.Attr, b.Attr) && (isCutCopy(a, b) || EqualAll(a.Inlines, b.Inlines))
	}
	return false
}

func equalBlock(a Block, other Node) bool {
	switch a := a.(type) {
	case *Plain:
		b, ok := as(a, other)
		return ok && EqualAll(a.Inlines, b.Inlines)
	case *Para:
		b, ok := as(a, other)
		return ok && EqualAll(a.Inlines, b.Inlines)
	case *LineBlock:
		b, ok := as(a, other)
		return ok && slices.EqualFunc(a.Lines, b.Lines, EqualAll)
	case *CodeBlock:
		b, ok := as(a, other)
		return ok && a.Text == b.Text && equalAttr(a.Attr, b.Attr)
	case *RawBlock:
		b, ok := as(a, other)
		return ok && *a == *b
	case *BlockQuote:
		b, ok := as(a, other)
		return ok && EqualAll(a.Blocks, b.Blocks)
	case *OrderedList:
		b, ok := as(a, other)
		return ok && a.First() == b.First() && a.Style == b.Style && a.Delimiter == b.Delimiter &&
			slices.EqualFunc(a.Items, b.Items, EqualAll)
	case *BulletList:
		b, ok := as(a, other)
		return ok && slices.EqualFunc(a.Items, b.Items, EqualAll)
	case *DefinitionList:
		b, ok := as(a, other)
		return ok && slices.EqualFunc(a.Items, b.Items, equalDefinitionItem)
	case *Header:
		b, ok := as(a, other)
		return ok && a.Level == b.Level && equalAttr(a.Attr, b.Attr) && EqualAll(a.Inlines, b.Inlines)
	case *HorizontalRule:
		_, ok := as(a, other)
		return ok
	case *Table:
		b, ok := as(a, other)
		return ok && equalTable(a, b)
	case *Figure:
		b, ok := as(a, other)
		return ok && equalAttr(a.Attr, b.Attr) && equalCaption(a.Caption, b.Caption) && EqualAll(a.Blocks, b.Blocks)
	case *Div:
		b, ok := as(a, other)
		return ok && equalAttr(a.Attr, b.Attr) && EqualAll(a.Blocks, b.Blocks)
	}
	return false
}

func equalMeta(a MetaValue, other Node) bool {
	switch a := a.(type) {
	case MetaMap:
		b, ok := as(a, other)
		return ok && maps.EqualFunc(a, b, func(a, b MetaValue) bool { return Equal(a, b) })
	case MetaList:
		b, ok := as(a, other)
		return ok && EqualAll(a, b)
	case MetaInlines:
		b, ok := as(a, other)
		return ok && EqualAll(a, b)
	case MetaBlocks:
		b, ok := as(a, other)
		return ok && EqualAll(a, b)
	case MetaString, MetaBool:
		return a == other
	}
	return false
}

func isCutCopy(a, b *Span) bool {
	_, noteA, sharedA := a.AsSharedNote()
	_, noteB, sharedB := b.AsSharedNote()
	return sharedA && sharedB && (noteA == nil || noteB == nil)
}

func equalAttr(a, b Attr) bool {
	return a.ID == b.ID && slices.Equal(a.Classes, b.Classes) && slices.Equal(a.KeyValues, b.KeyValues)
}

func equalCitation(a, b Citation) bool {
	return a.ID == b.ID && a.Mode == b.Mode && EqualAll(a.Prefix, b.Prefix) && EqualAll(a.Suffix, b.Suffix)
}

func equalDefinitionItem(a, b DefinitionItem) bool {
	return EqualAll(a.Term, b.Term) && slices.EqualFunc(a.Definitions, b.Definitions, EqualAll)
}

func equalCaption(a, b Caption) bool {
	return (a.Short == nil) == (b.Short == nil) && EqualAll(a.Short, b.Short) && EqualAll(a.Blocks, b.Blocks)
}

func equalTable(a, b *Table) bool {
	return equalAttr(a.Attr, b.Attr) && equalCaption(a.Caption, b.Caption) && slices.Equal(a.ColSpecs, b.ColSpecs) &&
		equalAttr(a.Head.Attr, b.Head.Attr) && equalRows(a.Head.Rows, b.Head.Rows) &&
		slices.EqualFunc(a.Bodies, b.Bodies, equalBody) &&
		equalAttr(a.Foot.Attr, b.Foot.Attr) && equalRows(a.Foot.Rows, b.Foot.Rows)
}

func equalBody(a, b TableBody) bool {
	return equalAttr(a.Attr, b.Attr) && a.RowHeadColumns == b.RowHeadColumns &&
		equalRows(a.Head, b.Head) && equalRows(a.Rows, b.Rows)
}

func equalRows(a, b []Row) bool {
	return slices.EqualFunc(a, b, func(a, b Row) bool {
		return equalAttr(a.Attr, b.Attr) && slices.EqualFunc(a.Cells, b.Cells, equalCell)
	})
}

func equalCell(a, b Cell) bool {
	return equalAttr(a.Attr, b.Attr) && a.Align == b.Align &&
		max(a.RowSpan, 1) == max(b.RowSpan, 1) && max(a.ColSpan, 1) == max(b.ColSpan, 1) && EqualAll(a.Blocks, b.Blocks)
}

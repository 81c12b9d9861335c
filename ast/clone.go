package ast

import (
	"slices"

	"github.com/djot2pandoc/djot2pandoc/internal/nilcheck"
)

// Clone returns a deep copy of node, which shares nothing with it that can be
// changed.
func Clone[N Node](node N) N {
	if nilcheck.IsNil(node) {
		return node
	}
	copied, _ := cloneNode(node).(N)
	return copied
}

// CloneAll returns a deep copy of a list of nodes.
func CloneAll[N Node](nodes []N) []N { return cloneEach(nodes, Clone[N]) }

func cloneEach[T any](list []T, clone func(T) T) []T {
	if list == nil {
		return nil
	}
	copies := make([]T, len(list))
	for i, item := range list {
		copies[i] = clone(item)
	}
	return copies
}

func cloneNode(node Node) Node {
	switch node := node.(type) {
	case Inline:
		return cloneInline(node)
	case Block:
		return cloneBlock(node)
	case MetaValue:
		return cloneMeta(node)
	case *Document:
		return &Document{Clone(node.Meta), CloneAll(node.Blocks)}
	}
	return nil
}

func cloneInline(node Inline) Inline {
	switch n := node.(type) {
	case *Str:
		return &Str{n.Text}
	case *Space:
		return &Space{}
	case *SoftBreak:
		return &SoftBreak{}
	case *LineBreak:
		return &LineBreak{}
	case *Emph:
		return &Emph{CloneAll(n.Inlines)}
	case *Underline:
		return &Underline{CloneAll(n.Inlines)}
	case *Strong:
		return &Strong{CloneAll(n.Inlines)}
	case *Strikeout:
		return &Strikeout{CloneAll(n.Inlines)}
	case *Superscript:
		return &Superscript{CloneAll(n.Inlines)}
	case *Subscript:
		return &Subscript{CloneAll(n.Inlines)}
	case *SmallCaps:
		return &SmallCaps{CloneAll(n.Inlines)}
	case *Quoted:
		return &Quoted{n.Type, CloneAll(n.Inlines)}
	case *Cite:
		return &Cite{cloneEach(n.Citations, cloneCitation), CloneAll(n.Inlines)}
	case *Code:
		return &Code{n.CloneAttr(), n.Text}
	case *Math:
		return &Math{n.Type, n.Text}
	case *RawInline:
		return &RawInline{n.Format, n.Text}
	case *Link:
		return &Link{n.CloneAttr(), CloneAll(n.Inlines), n.Target}
	case *Image:
		return &Image{n.CloneAttr(), CloneAll(n.Inlines), n.Target}
	case *Note:
		return &Note{CloneAll(n.Blocks)}
	case *Span:
		return &Span{n.CloneAttr(), CloneAll(n.Inlines)}
	}
	return node
}

func cloneBlock(node Block) Block {
	switch n := node.(type) {
	case *Plain:
		return &Plain{CloneAll(n.Inlines)}
	case *Para:
		return &Para{CloneAll(n.Inlines)}
	case *LineBlock:
		return &LineBlock{cloneEach(n.Lines, CloneAll[Inline])}
	case *CodeBlock:
		return &CodeBlock{n.CloneAttr(), n.Text}
	case *RawBlock:
		return &RawBlock{n.Format, n.Text}
	case *BlockQuote:
		return &BlockQuote{CloneAll(n.Blocks)}
	case *OrderedList:
		return &OrderedList{n.Start, n.StartsAtZero, n.Style, n.Delimiter, cloneEach(n.Items, CloneAll[Block])}
	case *BulletList:
		return &BulletList{cloneEach(n.Items, CloneAll[Block])}
	case *DefinitionList:
		return &DefinitionList{cloneEach(n.Items, cloneDefinitionItem)}
	case *Header:
		return &Header{n.Level, n.CloneAttr(), CloneAll(n.Inlines)}
	case *HorizontalRule:
		return &HorizontalRule{}
	case *Table:
		return cloneTable(n)
	case *Figure:
		return &Figure{n.CloneAttr(), cloneCaption(n.Caption), CloneAll(n.Blocks)}
	case *Div:
		return &Div{n.CloneAttr(), CloneAll(n.Blocks)}
	}
	return node
}

func cloneMeta(value MetaValue) MetaValue {
	switch value := value.(type) {
	case MetaMap:
		if value == nil {
			return value
		}
		copied := make(MetaMap, len(value))
		for key, item := range value {
			copied[key] = cloneMeta(item)
		}
		return copied
	case MetaList:
		return MetaList(CloneAll(value))
	case MetaInlines:
		return MetaInlines(CloneAll(value))
	case MetaBlocks:
		return MetaBlocks(CloneAll(value))
	}
	return value
}

// CloneAttr returns a copy of the attributes that shares no list with them.
func (a *Attr) CloneAttr() Attr {
	return Attr{a.ID, slices.Clone(a.Classes), slices.Clone(a.KeyValues)}
}

func cloneCitation(c Citation) Citation {
	c.Prefix, c.Suffix = CloneAll(c.Prefix), CloneAll(c.Suffix)
	return c
}

func cloneDefinitionItem(item DefinitionItem) DefinitionItem {
	return DefinitionItem{CloneAll(item.Term), cloneEach(item.Definitions, CloneAll[Block])}
}

func cloneCaption(c Caption) Caption { return Caption{CloneAll(c.Short), CloneAll(c.Blocks)} }

func cloneTable(t *Table) *Table {
	return &Table{
		Attr:     t.CloneAttr(),
		Caption:  cloneCaption(t.Caption),
		ColSpecs: slices.Clone(t.ColSpecs),
		Head:     TableHead{t.Head.CloneAttr(), cloneEach(t.Head.Rows, cloneRow)},
		Bodies:   cloneEach(t.Bodies, cloneBody),
		Foot:     TableFoot{t.Foot.CloneAttr(), cloneEach(t.Foot.Rows, cloneRow)},
	}
}

func cloneBody(b TableBody) TableBody {
	return TableBody{b.CloneAttr(), b.RowHeadColumns, cloneEach(b.Head, cloneRow), cloneEach(b.Rows, cloneRow)}
}

func cloneRow(r Row) Row { return Row{r.CloneAttr(), cloneEach(r.Cells, cloneCell)} }

func cloneCell(c Cell) Cell {
	c.Attr, c.Blocks = c.CloneAttr(), CloneAll(c.Blocks)
	return c
}

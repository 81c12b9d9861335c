package pandocjson

import (
	"github.com/djot2pandoc/djot2pandoc/ast"
)

func (e *encoder) blocks(list []ast.Block) {
	e.raw("[")
	written := 0
	for _, block := range list {
		if e.version != API122 && isNull(block) {
			continue
		}
		if !e.next(written) {
			break
		}
		e.block(block)
		written++
	}
	e.raw("]")
}

func (e *encoder) block(block ast.Block) {
	if e.tracer != nil && !e.traceInto(block) {
		return
	}
	switch n := block.(type) {
	case *ast.Plain:
		e.ofInlines(`{"t":"Plain","c":`, n.Inlines)
	case *ast.Para:
		e.ofInlines(`{"t":"Para","c":`, n.Inlines)
	case *ast.LineBlock:
		e.raw(`{"t":"LineBlock","c":`)
		writeList(e, n.Lines, func(e *encoder, line *[]ast.Inline) { e.inlines(*line) })
		e.raw("}")
	case *ast.CodeBlock:
		e.raw(`{"t":"CodeBlock","c":[`)
		e.attr(&n.Attr)
		e.lastString(n.Text)
	case *ast.RawBlock:
		e.rawBlock(n)
	case *ast.BlockQuote:
		e.ofBlocks(`{"t":"BlockQuote","c":`, n.Blocks)
	case *ast.OrderedList:
		e.orderedList(n)
	case *ast.BulletList:
		e.raw(`{"t":"BulletList","c":`)
		e.items(n.Items)
		e.raw("}")
	case *ast.DefinitionList:
		e.raw(`{"t":"DefinitionList","c":`)
		writeList(e, n.Items, (*encoder).definitionItem)
		e.raw("}")
	case *ast.Header:
		e.raw(`{"t":"Header","c":[`)
		e.int(n.Level)
		e.raw(",")
		e.attr(&n.Attr)
		e.lastInlines(n.Inlines)
	case *ast.HorizontalRule:
		e.raw(`{"t":"HorizontalRule"}`)
	case *ast.Table:
		e.table(n)
	case *ast.Figure:
		e.figure(n)
	case *ast.Div:
		e.raw(`{"t":"Div","c":[`)
		e.attr(&n.Attr)
		e.lastBlocks(n.Blocks)
	}
}

// ofBlocks writes a node that has no other field.
func (e *encoder) ofBlocks(opening string, list []ast.Block) {
	e.raw(opening)
	e.blocks(list)
	e.raw("}")
}

// lastBlocks ends a node of several fields.
func (e *encoder) lastBlocks(list []ast.Block) {
	e.raw(",")
	e.blocks(list)
	e.raw("]}")
}

func (e *encoder) rawBlock(raw *ast.RawBlock) {
	if isNull(raw) {
		e.raw(`{"t":"Null"}`)
		return
	}
	e.raw(`{"t":"RawBlock","c":[`)
	e.string(raw.Format)
	e.lastString(raw.Text)
}

func (e *encoder) items(items [][]ast.Block) {
	writeList(e, items, func(e *encoder, item *[]ast.Block) { e.blocks(*item) })
}

func (e *encoder) orderedList(list *ast.OrderedList) {
	e.raw(`{"t":"OrderedList","c":[[`)
	e.int(list.First())
	e.raw(",")
	writeEnum(e, list.Style, ast.UpperAlpha)
	e.raw(",")
	writeEnum(e, list.Delimiter, ast.TwoParens)
	e.raw("],")
	e.items(list.Items)
	e.raw("]}")
}

func (e *encoder) definitionItem(item *ast.DefinitionItem) {
	e.raw("[")
	e.inlines(item.Term)
	e.raw(",")
	e.items(item.Definitions)
	e.raw("]")
}

func (e *encoder) figure(figure *ast.Figure) {
	if e.version == API122 {
		e.block(lowerFigure(figure))
		return
	}
	e.raw(`{"t":"Figure","c":[`)
	e.attr(&figure.Attr)
	e.raw(",")
	e.caption(&figure.Caption)
	e.lastBlocks(figure.Blocks)
}

func (e *encoder) caption(caption *ast.Caption) {
	e.raw("[")
	if caption.Short == nil {
		e.raw("null")
	} else {
		e.inlines(caption.Short)
	}
	e.raw(",")
	e.blocks(caption.Blocks)
	e.raw("]")
}

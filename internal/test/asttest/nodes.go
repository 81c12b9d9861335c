package asttest

import (
	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/tablegrid"
)

// inlines gives half of the places to words and spaces.
func (g *generator) inlines() []ast.Inline {
	return children(g, 2*inlineKinds, g.inlineOf)
}

func (g *generator) inlineOf(kind int) ast.Inline {
	switch kind {
	case 1, inlineKinds, inlineKinds + 1, inlineKinds + 2, inlineKinds + 3:
		return &ast.Space{}
	case 2:
		return &ast.SoftBreak{}
	case 3:
		return &ast.LineBreak{}
	case 4:
		return &ast.Emph{Inlines: g.inlines()}
	case 5:
		return &ast.Underline{Inlines: g.inlines()}
	case 6:
		return &ast.Strong{Inlines: g.inlines()}
	case 7:
		return &ast.Strikeout{Inlines: g.inlines()}
	case 8:
		return &ast.Superscript{Inlines: g.inlines()}
	case 9:
		return &ast.Subscript{Inlines: g.inlines()}
	case 10:
		return &ast.SmallCaps{Inlines: g.inlines()}
	case 11:
		return &ast.Quoted{Type: upTo(g, ast.DoubleQuote), Inlines: g.inlines()}
	case 12:
		return &ast.Cite{Citations: some(g, g.citation), Inlines: g.inlines()}
	case 13:
		return &ast.Code{Attr: g.attr(), Text: g.text()}
	case 14:
		return &ast.Math{Type: upTo(g, ast.DisplayMath), Text: g.text()}
	case 15:
		return &ast.RawInline{Format: g.format(), Text: g.text()}
	case 16:
		return &ast.Link{Attr: g.attr(), Inlines: g.inlines(), Target: g.target()}
	case 17:
		return &ast.Image{Attr: g.attr(), Inlines: g.inlines(), Target: g.target()}
	case 18:
		return &ast.Note{Blocks: g.blocks()}
	case 19:
		return &ast.Span{Attr: g.attr(), Inlines: g.inlines()}
	}
	return &ast.Str{Text: g.text()}
}

func upTo[E ~uint8](g *generator, last E) E { return E(g.r.IntN(int(last) + 1)) }

func (g *generator) target() ast.Target {
	return ast.Target{URL: g.pick("https://example.com/?a=1&b=2", "#"+g.name(), g.text()), Title: g.text()}
}

func (g *generator) citation() ast.Citation {
	return ast.Citation{
		ID: g.name(), Prefix: g.inlines(), Suffix: g.inlines(),
		Mode: upTo(g, ast.SuppressAuthor), NoteNum: g.r.IntN(5), Hash: g.r.IntN(5),
	}
}

func (g *generator) blocks() []ast.Block { return children(g, blockKinds, g.blockOf) }

func (g *generator) blockOf(kind int) ast.Block {
	switch kind {
	case 0:
		return &ast.Plain{Inlines: g.inlines()}
	case 1:
		return &ast.Para{Inlines: g.inlines()}
	case 2:
		return &ast.LineBlock{Lines: some(g, g.inlines)}
	case 3:
		return &ast.CodeBlock{Attr: g.attr(), Text: g.text()}
	case 4:
		return &ast.RawBlock{Format: g.format(), Text: g.text()}
	case 5:
		return &ast.BlockQuote{Blocks: g.blocks()}
	case 6:
		list := &ast.OrderedList{
			Start: g.r.IntN(30), Style: upTo(g, ast.UpperAlpha), Delimiter: upTo(g, ast.TwoParens),
			Items: some(g, g.blocks),
		}
		list.StartsAtZero = list.Start != list.First()
		return list
	case 7:
		return &ast.BulletList{Items: some(g, g.blocks)}
	case 8:
		return &ast.DefinitionList{Items: some(g, func() ast.DefinitionItem {
			return ast.DefinitionItem{Term: g.inlines(), Definitions: some(g, g.blocks)}
		})}
	case 9:
		return &ast.Header{Level: 1 + g.r.IntN(7), Attr: g.attr(), Inlines: g.inlines()}
	case 10:
		return &ast.HorizontalRule{}
	case 11:
		return g.table()
	case 12:
		return &ast.Figure{Attr: g.attr(), Caption: g.caption(), Blocks: g.blocks()}
	}
	return &ast.Div{Attr: g.attr(), Blocks: g.blocks()}
}

func (g *generator) caption() ast.Caption {
	caption := ast.Caption{Blocks: g.blocks()}
	if g.r.IntN(2) == 0 {
		caption.Short = append([]ast.Inline{}, g.inlines()...)
	}
	return caption
}

func (g *generator) table() *ast.Table {
	table := &ast.Table{
		Attr:    g.attr(),
		Caption: g.caption(),
		ColSpecs: some(g, func() ast.ColSpec {
			widths := [...]float64{0, 0.05, 0.25, 1, g.r.Float64()}
			return ast.ColSpec{Align: upTo(g, ast.AlignCenter), Width: widths[g.r.IntN(len(widths))]}
		}),
		Head: ast.TableHead{Attr: g.attr(), Rows: g.rows()},
		Bodies: some(g, func() ast.TableBody {
			return ast.TableBody{Attr: g.attr(), RowHeadColumns: g.r.IntN(3), Head: g.rows(), Rows: g.rows()}
		}),
		Foot: ast.TableFoot{Attr: g.attr(), Rows: g.rows()},
	}
	table.ColSpecs = tablegrid.Columns(table) // as JSON has them
	return table
}

// rows keeps tables within other blocks small.
func (g *generator) rows() []ast.Row {
	if g.r.IntN(1+3*g.depth) > 0 {
		return nil
	}
	return some(g, func() ast.Row { return ast.Row{Attr: g.attr(), Cells: some(g, g.cell)} })
}

func (g *generator) cell() ast.Cell {
	return ast.Cell{
		Attr: g.attr(), Align: upTo(g, ast.AlignCenter),
		RowSpan: max(1, g.r.IntN(4)), ColSpan: max(1, g.r.IntN(4)), Blocks: g.blocks(),
	}
}

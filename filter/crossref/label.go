package crossref

import (
	"cmp"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/skim"
)

const wrapperKey = "wrapper"

// takeLabel moves the identifier from where it was written. Only its first use keeps
// it, since LaTeX would take the last and Typst none. Elsewhere the copies of a
// footnote keep it too, so that they stay the same note.
func (r *rewriter) takeLabel(it *item) (id string) {
	id, it.labelled.ID = it.labelled.ID, ""
	if it.original != nil && r.mayBeTypeset || it.original == nil && it.id == "" && r.kinds.of(id) != nil {
		return ""
	}
	return id
}

// captioned returns a figure, a table or a listing with its number.
func (r *rewriter) captioned(it *item) []ast.Block {
	block := it.node.(ast.Block)
	p := partsOf(block)
	attr := ast.Attr{ID: r.takeLabel(it)}
	it.labelled.Unset(captionKey)
	switch block.(type) {
	case *ast.Figure, *ast.Div:
		attr.Classes, attr.KeyValues = it.labelled.Classes, it.labelled.KeyValues
		attr.Unset(wrapperKey)
	}
	switch source := cmp.Or(p.absorbed, block).(type) {
	case *ast.Figure:
		addAttributes(&attr, source.Attr)
	case *ast.Table:
		source.Caption = ast.Caption{}
	}

	form := it.kind.form
	native := r.native != nil && form != listing && it.level == 0 && it.original == nil && !r.cannotFloat()
	movesID := r.movesIDs && form != listing && attr.ID != ""
	hasText := len(p.caption.Blocks) > 0
	if !native {
		label := r.captionLabel(it.numbered, it.level > 0, hasText)
		if r.hasWordCaptions && form != listing && it.level == 0 {
			label = slices.Insert(label, 0, wordField(form))
		}
		if movesID && it.level > 0 { // within a Div it would be no subfigure
			label, attr.ID = []ast.Inline{&ast.Span{Attr: ast.Attr{ID: attr.ID}, Inlines: label}}, ""
		}
		p.caption.Blocks = startWith(label, p.caption.Blocks, newPlain)
	} else if !hasText { // pandoc numbers only what has a caption
		p.caption.Blocks = []ast.Block{newPlain([]ast.Inline{&ast.Str{Text: "\u00a0"}})}
	}
	outerID := ""
	if movesID {
		outerID, attr.ID = attr.ID, ""
	}
	var below []ast.Block
	switch {
	case form == listing:
		attr.AddClass("listing")
		return []ast.Block{&ast.Div{Attr: attr, Blocks: append(asParagraphs(p.caption.Blocks), p.body...)}}
	case form == table && (!r.cannotFloat() || loneTable(p.body) != nil):
		if r.mayBeLaTeX && wouldNestTables(p.body) {
			p.body, below = nil, p.body
		}
		block = asTable(attr, p)
	default:
		block = r.asFigure(attr, p)
	}
	var blocks []ast.Block
	switch {
	case outerID != "":
		blocks = []ast.Block{&ast.Div{Attr: ast.Attr{ID: outerID}, Blocks: r.withoutOwnNumber(block)}}
	case !native:
		blocks = r.withoutOwnNumber(block)
	default:
		if t, ok := r.native.(typst); ok {
			t.keepNotesFromLists(ast.MetaBlocks(p.caption.Blocks))
		}
		before, after := r.native.numbered(r, it, hasText)
		blocks = r.between(r.native, before, []ast.Block{block}, after)
	}
	if it.level > 0 {
		r.rowOf[blocks[0]] = nil
	}
	return append(blocks, below...)
}

func (r *rewriter) captionLabel(n numbered, isSubfigure, textFollows bool) []ast.Inline {
	if isSubfigure {
		return ast.Words("(" + strings.TrimLeft(n.number.last, "0123456789") + ")")
	}
	label := r.words.title(n.role) + " " + n.number.String()
	if textFollows {
		label += r.words.separator
	}
	return r.say(strings.TrimLeft(label, " "))
}

func (r *rewriter) asFigure(attr ast.Attr, p parts) *ast.Figure {
	if len(p.body) == 1 {
		if para, ok := p.body[0].(*ast.Para); ok {
			p.body = []ast.Block{&ast.Plain{Inlines: para.Inlines}}
		}
	}
	if rows, found := r.inRows(p.body); found {
		attr.AddClass("subfigures")
		if p.body = rows; r.hasRows && !r.isHTML && len(rows) > 1 {
			p.body = []ast.Block{&ast.Div{Blocks: rows}} // or pandoc would make columns of them
		}
	}
	return &ast.Figure{Attr: attr, Caption: p.caption, Blocks: p.body}
}

// loneTable returns the table that is all of body, if it can take an identifier.
func loneTable(body []ast.Block) *ast.Table {
	if len(body) == 1 {
		if lone, ok := body[0].(*ast.Table); ok && lone.ID == "" {
			return lone
		}
	}
	return nil
}

// wouldNestTables reports whether asTable would put a table in a cell, which LaTeX
// cannot set.
func wouldNestTables(body []ast.Block) bool {
	return loneTable(body) == nil && skim.Contains[*ast.Table](body...)
}

// asTable makes one cell of what is no table, such as a picture of one.
func asTable(attr ast.Attr, p parts) *ast.Table {
	made := loneTable(p.body)
	if made == nil {
		made = ast.NewTable(nil, [][]ast.Block{p.body})
		made.ColSpecs[0].Width = 1
	}
	made.ID, made.Caption = attr.ID, p.caption
	addAttributes(&made.Attr, attr)
	return made
}

func addAttributes(to *ast.Attr, from ast.Attr) {
	for _, class := range from.Classes {
		to.AddClass(class)
	}
	for _, pair := range from.KeyValues {
		to.Set(pair.Key, pair.Value)
	}
}

func asParagraphs(blocks []ast.Block) []ast.Block {
	paragraphs := slices.Clone(blocks)
	for i, block := range paragraphs {
		if plain, ok := block.(*ast.Plain); ok {
			paragraphs[i] = newPara(plain.Inlines)
		}
	}
	return paragraphs
}

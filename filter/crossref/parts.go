package crossref

import (
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/skim"
)

// parts is a figure, table or listing, in whichever way it was written.
type parts struct {
	caption ast.Caption
	body    []ast.Block
	// absorbed is the Figure or Table that a Div is only there to label.
	absorbed ast.Block
}

const captionKey = "caption"

// labelOf returns the attributes that would name a block: its own, or those of a
// paragraph's lone image.
func labelOf(block ast.Block) *ast.Attr {
	if node, ok := block.(ast.Attributed); ok {
		return node.Attributes()
	}
	if image := loneImage(block); image != nil {
		return &image.Attr
	}
	return nil
}

func loneImage(block ast.Block) (image *ast.Image) {
	if text := textOf(block); text != nil && len(*text) == 1 {
		image, _ = (*text)[0].(*ast.Image)
	}
	return image
}

// imageRow returns the images of a paragraph that has several and nothing else, if
// one of them has an identifier for a figure.
func (f *finder) imageRow(block ast.Block) (row []*ast.Image) {
	text, labelled := textOf(block), false
	if _, isDiv := block.(*ast.Div); isDiv || text == nil {
		return nil
	}
	for _, inline := range *text {
		switch node := inline.(type) {
		case *ast.Space, *ast.SoftBreak:
		case *ast.Image:
			row, labelled = append(row, node), labelled || f.kinds.labels(node.ID, figure)
		default:
			return nil
		}
	}
	if len(row) < 2 || !labelled {
		return nil
	}
	return row
}

func partsOf(block ast.Block) parts {
	switch block := block.(type) {
	case *ast.Figure:
		return parts{caption: block.Caption, body: block.Blocks}
	case *ast.Table:
		return parts{caption: block.Caption, body: []ast.Block{block}}
	case *ast.Div:
		return partsOfDiv(block)
	}
	p := parts{caption: plainCaption(ast.Words(labelOf(block).Get(captionKey))), body: []ast.Block{block}}
	return p.orDescription()
}

// orDescription gives a lone image that has no caption its description for one, as
// pandoc's implicit figures have.
func (p parts) orDescription() parts {
	if len(p.body) == 1 && p.caption.Blocks == nil {
		if image := loneImage(p.body[0]); image != nil {
			p.caption = plainCaption(excerpt(image.Inlines))
		}
	}
	return p
}

// partsOfDiv takes the caption from an attribute, or else from a last or a first
// paragraph of text.
func partsOfDiv(div *ast.Div) parts {
	p := parts{caption: plainCaption(ast.Words(div.Get(captionKey))), body: div.Blocks}
	if last := len(p.body) - 1; last > 0 && p.caption.Blocks == nil {
		if text := captionText(p.body[last]); text != nil {
			p.caption, p.body = plainCaption(text), p.body[:last]
		} else if text := captionText(p.body[0]); text != nil {
			p.caption, p.body = plainCaption(text), p.body[1:]
		}
	}
	if len(p.body) != 1 {
		return p
	}
	switch inner := p.body[0].(type) {
	case *ast.Figure, *ast.Table:
		if labelOf(inner).ID == "" {
			own := partsOf(inner)
			if len(own.caption.Blocks) > 0 && len(p.caption.Blocks) > 0 {
				own.caption.Blocks = asParagraphs(slices.Concat(own.caption.Blocks, p.caption.Blocks))
			} else if len(p.caption.Blocks) > 0 {
				own.caption = p.caption
			}
			return parts{own.caption, own.body, inner}
		}
	}
	return p.orDescription()
}

// captionText returns the text of a paragraph that has no picture.
func captionText(block ast.Block) []ast.Inline {
	para, ok := unwrapped(block).(*ast.Para)
	if !ok || skim.Contains[*ast.Image](para) {
		return nil
	}
	return para.Inlines
}

func unwrapped(block ast.Block) ast.Block {
	if div, ok := block.(*ast.Div); ok {
		if inner, rest, ok := div.AsWrapper(); ok && rest.ID == "" {
			return inner
		}
	}
	return block
}

func plainCaption(text []ast.Inline) ast.Caption {
	if len(text) == 0 {
		return ast.Caption{}
	}
	return ast.Caption{Blocks: []ast.Block{&ast.Plain{Inlines: text}}}
}

func (p parts) shortCaption() []ast.Inline {
	if p.caption.Short != nil {
		return p.caption.Short
	}
	return ast.ToInlines(p.caption.Blocks[:min(1, len(p.caption.Blocks))]...)
}

// startWith returns blocks with label at the start of their first paragraph, or
// else in a new one.
func startWith(label []ast.Inline, blocks []ast.Block, paragraph func([]ast.Inline) ast.Block) []ast.Block {
	if len(blocks) > 0 {
		if text := textOf(blocks[0]); text != nil {
			*text = slices.Concat(label, []ast.Inline{&ast.Space{}}, *text)
			return blocks
		}
	}
	return append([]ast.Block{paragraph(label)}, blocks...)
}

func textOf(block ast.Block) *[]ast.Inline {
	switch block := unwrapped(block).(type) {
	case *ast.Para:
		return &block.Inlines
	case *ast.Plain:
		return &block.Inlines
	}
	return nil
}

func newPara(text []ast.Inline) ast.Block { return &ast.Para{Inlines: text} }

func newPlain(text []ast.Inline) ast.Block { return &ast.Plain{Inlines: text} }

// excerpt returns a copy of text that can stand in a link: it has no notes, links,
// pictures or attributes. It keeps none of the document's memory alive.
func excerpt(text []ast.Inline) []ast.Inline { return pruned(ast.CloneAll(text)) }

func pruned(text []ast.Inline) (kept []ast.Inline) {
	for _, inline := range text {
		switch node := inline.(type) {
		case *ast.Str:
			kept = append(kept, &ast.Str{Text: strings.Clone(node.Text)})
		case *ast.Code:
			kept = append(kept, &ast.Code{Text: strings.Clone(node.Text)})
		case *ast.Math:
			kept = append(kept, &ast.Math{Type: ast.InlineMath, Text: strings.Clone(node.Text)})
		case *ast.Space, *ast.SoftBreak, *ast.LineBreak:
			kept = append(kept, &ast.Space{})
		case *ast.Note, *ast.RawInline:
		case ast.Attributed:
			ast.VisitChildren(inline, func(list *[]ast.Inline) { kept = append(kept, pruned(*list)...) }, nil)
		default:
			if cite, ok := node.(*ast.Cite); ok {
				for i := range cite.Citations {
					cite.Citations[i].ID = strings.Clone(cite.Citations[i].ID)
				}
			}
			ast.VisitChildren(node, func(list *[]ast.Inline) { *list = pruned(*list) }, nil)
			kept = append(kept, node)
		}
	}
	return kept
}

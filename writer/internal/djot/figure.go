package djot

import (
	"slices"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// loneImage returns the image that is all of a figure's content, or nil.
func loneImage(figure *ast.Figure) *ast.Image {
	if inlines, ok := soleText(figure.Blocks); ok && len(inlines) == 1 {
		image, _ := inlines[0].(*ast.Image)
		return image
	}
	return nil
}

func (r *renderer) figure(figure *ast.Figure) {
	attr, caption := moveShortCaption(figure.Attr, figure.Caption)
	r.warnOfShortCaption(figure.Caption)
	image := *loneImage(figure)
	if attr.ID == "" {
		attr.ID, image.ID = image.ID, "" // as the reader would
	}
	r.blockAttributes(attr)
	r.paragraph(r.passage(inParagraph, []ast.Inline{&image}))
	if text := r.captionText(caption); isEmpty(text) {
		r.line("^ " + separator)
	} else {
		r.caption(text)
	}
}

func figureAsDiv(figure *ast.Figure) *ast.Div {
	attr, caption := moveShortCaption(figure.Attr, figure.Caption)
	attr.AddClass("figure")
	blocks := figure.Blocks
	if len(caption) > 0 {
		blocks = append(slices.Clip(blocks), &ast.Div{Attr: ast.Attr{Classes: []string{"caption"}}, Blocks: caption})
	}
	return &ast.Div{Attr: attr, Blocks: blocks}
}

// moveShortCaption keeps a short caption as an attribute or, if it has
// formatting, as the end of the caption.
func moveShortCaption(attr ast.Attr, caption ast.Caption) (ast.Attr, []ast.Block) {
	switch {
	case isEmpty(caption.Short):
	case isUnformatted(caption.Short):
		attr.KeyValues = append(slices.Clip(attr.KeyValues), ast.KeyValue{Key: "short-caption", Value: ast.PlainText(caption.Short...)})
	default:
		return attr, append(slices.Clip(caption.Blocks), &ast.Plain{Inlines: caption.Short})
	}
	return attr, caption.Blocks
}

func (r *renderer) warnOfShortCaption(caption ast.Caption) {
	if !isEmpty(caption.Short) {
		r.warn(codeCaption, "Djot has no short captions; it is kept as an attribute or, if it has formatting, after the caption")
	}
}

func (r *renderer) captionText(blocks []ast.Block) []ast.Inline {
	inlines, ok := soleText(blocks)
	if !ok {
		r.warn(codeCaption, "a caption can only be one paragraph; its blocks are joined")
		return flatten(nil, blocks)
	}
	return inlines
}

func hasCaption(table *ast.Table) bool {
	_, blocks := moveShortCaption(ast.Attr{}, table.Caption)
	inlines, ok := soleText(blocks)
	return !isEmpty(inlines) || !ok && !isEmpty(flatten(nil, blocks))
}

func (r *renderer) caption(text []ast.Inline) {
	outer := r.open("^ ", "  ")
	r.fill(r.passage(inParagraph, text))
	r.close(outer)
}

package pandocjson

import (
	"cmp"
	"slices"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// nullFormat marks the empty RawBlock that stands for the Null of API 1.22.
const nullFormat = "pandoc-null"

func isNull(block ast.Block) bool {
	raw, _ := block.(*ast.RawBlock)
	return raw != nil && *raw == ast.RawBlock{Format: nullFormat}
}

// lowerFigure returns the nearest that API 1.22 has to a figure. The result
// shares nodes with the figure, which is not changed.
func lowerFigure(figure *ast.Figure) ast.Block {
	image, caption := loneImage(figure.Blocks), captionLine(figure.Caption.Blocks)
	if image == nil || len(caption) == 0 {
		return figureDiv(figure)
	}
	lowered := &ast.Image{
		Attr:    image.CloneAttr(),
		Inlines: caption,
		Target:  ast.Target{URL: image.URL, Title: "fig:" + image.Title},
	}
	if alt := ast.PlainText(image.Inlines...); alt != "" && alt != ast.PlainText(caption...) {
		addKey(&lowered.Attr, "alt", alt)
	}
	addShortCaption(&lowered.Attr, figure)
	para := &ast.Para{Inlines: []ast.Inline{lowered}}
	if clash(&figure.Attr, &lowered.Attr) {
		return &ast.Div{Attr: figure.Attr, Blocks: []ast.Block{para}}
	}
	lowered.ID = cmp.Or(figure.ID, image.ID)
	lowered.Classes = append(lowered.Classes, figure.Classes...)
	lowered.KeyValues = append(lowered.KeyValues, figure.KeyValues...)
	return para
}

func figureDiv(figure *ast.Figure) *ast.Div {
	div := &ast.Div{Attr: figure.CloneAttr(), Blocks: slices.Clip(figure.Blocks)}
	div.AddClass("figure")
	addShortCaption(&div.Attr, figure)
	if caption := figure.Caption.Blocks; len(caption) > 0 {
		div.Blocks = append(div.Blocks, &ast.Div{Attr: ast.Attr{Classes: []string{"caption"}}, Blocks: caption})
	}
	return div
}

func addShortCaption(attr *ast.Attr, figure *ast.Figure) {
	if short := ast.PlainText(figure.Caption.Short...); short != "" {
		addKey(attr, "short-caption", short)
	}
}

func addKey(attr *ast.Attr, key, value string) {
	if _, taken := attr.Lookup(key); !taken {
		attr.Set(key, value)
	}
}

// clash reports whether one node cannot hold both sets of attributes.
func clash(a, b *ast.Attr) bool {
	keys := make(map[string]bool, len(a.KeyValues))
	for _, pair := range a.KeyValues {
		keys[pair.Key] = true
	}
	return a.ID != "" && b.ID != "" || slices.ContainsFunc(b.KeyValues, func(pair ast.KeyValue) bool { return keys[pair.Key] })
}

func loneImage(blocks []ast.Block) *ast.Image {
	if len(blocks) != 1 {
		return nil
	}
	text, _ := paragraphText(blocks[0])
	if len(text) != 1 {
		return nil
	}
	image, _ := text[0].(*ast.Image)
	return image
}

// captionLine joins paragraphs with line breaks. It returns nil for a caption
// that has any other block.
func captionLine(blocks []ast.Block) []ast.Inline {
	var line []ast.Inline
	for _, block := range blocks {
		text, ok := paragraphText(block)
		if !ok {
			return nil
		}
		if len(line) > 0 {
			line = append(line, &ast.LineBreak{})
		}
		line = append(line, text...)
	}
	return line
}

func paragraphText(block ast.Block) (text []ast.Inline, ok bool) {
	switch block := block.(type) {
	case *ast.Plain:
		return block.Inlines, true
	case *ast.Para:
		return block.Inlines, true
	}
	return nil, false
}

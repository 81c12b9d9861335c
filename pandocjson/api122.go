package pandocjson

import (
	"cmp"
	"slices"
	"strings"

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

// raiseFigures undoes lowerFigure for figures of one image. The other form is
// left, as it keeps its caption in sight and may be an author's own Div.
func raiseFigures(doc *ast.Document) {
	raiseAll := func(blocks *[]ast.Block) {
		for i, block := range *blocks {
			if figure := raiseFigure(block); figure != nil {
				(*blocks)[i] = figure
			}
		}
	}
	for node := range ast.All[ast.Node](doc) {
		ast.VisitChildren(node, func(*[]ast.Inline) {}, raiseAll)
	}
}

// raiseFigure takes block apart if it stands for a figure, and otherwise returns
// nil. Classes and other keys stay with the image, as their owner is not known.
func raiseFigure(block ast.Block) *ast.Figure {
	if _, ok := block.(*ast.Para); !ok {
		return nil
	}
	image := loneImage([]ast.Block{block})
	if image == nil || len(image.Inlines) == 0 || !strings.HasPrefix(image.Title, "fig:") {
		return nil
	}
	figure := &ast.Figure{
		Attr:    ast.Attr{ID: image.ID},
		Caption: ast.Caption{Short: ast.Words(takeKey(&image.Attr, "short-caption")), Blocks: []ast.Block{&ast.Plain{Inlines: image.Inlines}}},
		Blocks:  []ast.Block{&ast.Plain{Inlines: []ast.Inline{image}}},
	}
	image.ID, image.Title = "", strings.TrimPrefix(image.Title, "fig:")
	image.Inlines = ast.Words(cmp.Or(takeKey(&image.Attr, "alt"), ast.PlainText(image.Inlines...)))
	return figure
}

// takeKey removes key from attr and returns its value, unless that is empty.
func takeKey(attr *ast.Attr, key string) string {
	value := attr.Get(key)
	if value != "" {
		attr.Unset(key)
	}
	return value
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

package crossref

import (
	"slices"
	"strconv"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// Subfigures stand in rows, and each has an equal part of its row. A row is a
// paragraph of images, or else a run of figures, as far as their widths allow.

// rowStyle lays out a row in HTML, with or without a stylesheet.
const rowStyle = "display: grid; grid-auto-flow: column; grid-auto-columns: minmax(0, 1fr); gap: 1em;"

// subfigures returns a figure for each image of an [finder.imageRow].
func (r *rewriter) subfigures(row []*ast.Image) (figures []ast.Block) {
	for _, image := range row {
		it := r.byNode[image]
		it.node = newPlain([]ast.Inline{image})
		figures = append(figures, r.captioned(it)...)
	}
	for _, figure := range figures {
		r.rowOf[figure] = row[0]
	}
	return figures
}

// inRows returns the body of a figure with its subfigures in rows, if it has any.
func (r *rewriter) inRows(body []ast.Block) (blocks []ast.Block, found bool) {
	for len(body) > 0 {
		n := r.rowLength(body)
		if n > 0 {
			blocks, body, found = append(blocks, r.row(body[:n:n])...), body[n:], true
			continue
		}
		if div, ok := body[0].(*ast.Div); ok {
			var within bool
			div.Blocks, within = r.inRows(div.Blocks)
			found = found || within
		}
		blocks, body = append(blocks, body[0]), body[1:]
	}
	return blocks, found
}

// rowLength returns how many subfigures make the row that blocks start with.
func (r *rewriter) rowLength(blocks []ast.Block) (n int) {
	first, total := r.rowOf[blocks[0]], 0.0
	for _, block := range blocks {
		if row, isSubfigure := r.rowOf[block]; !isSubfigure || row != first {
			break
		}
		widest := 0.0
		for image := range ast.All[*ast.Image](block) {
			widest = max(widest, percentage(image))
		}
		if total += widest; n > 0 && total > 100 {
			break
		}
		n++
	}
	return n
}

// percentage returns an image's width, or 0 if it has another unit or none.
func percentage(image *ast.Image) float64 {
	number, isPercentage := strings.CutSuffix(image.Get("width"), "%")
	if width, err := strconv.ParseFloat(number, 64); isPercentage && err == nil {
		return width
	}
	return 0
}

func (r *rewriter) row(cells []ast.Block) (blocks []ast.Block) {
	if !r.hasRows {
		return cells
	}
	for image := range ast.All[*ast.Image](cells...) {
		if width := percentage(image); width > 0 { // of the line, and now of the cell
			image.Set("width", strconv.FormatFloat(min(width*float64(len(cells)), 100), 'g', 4, 64)+"%")
		}
	}
	if r.native != nil {
		before, between, after := r.native.row(len(cells))
		for _, cell := range cells {
			blocks, before = append(append(blocks, rawBlock(r.native, before)...), cell), between
		}
		return append(blocks, rawBlock(r.native, after)...)
	}
	var attr ast.Attr
	attr.Set("style", rowStyle)
	switch {
	case len(cells) == 1:
		return cells
	case r.isHTML:
		return []ast.Block{&ast.Div{Attr: attr, Blocks: cells}}
	}
	// In LaTeX and docx, pandoc sets the blocks of a Figure side by side.
	blocks = []ast.Block{&ast.Figure{Attr: attr, Blocks: cells}}
	if slices.Contains(r.typesetters, typesetter(typst{})) {
		return slices.Concat(rawBlock(typst{}, typstFigureAsRow), blocks, rawBlock(typst{}, "]"))
	}
	return blocks
}

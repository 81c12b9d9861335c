package migrate

import (
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/skim"
)

// Labels makes attributes of the labels that pandoc-crossref finds in Markdown's text,
// after a formula or in the caption of a listing. Both it and package crossref read the
// result.
func Labels(node ast.Node) {
	ast.VisitChildren(node, func(inlines *[]ast.Inline) {
		*inlines = labelFormulas(*inlines)
		for _, inline := range *inlines {
			Labels(inline)
		}
	}, func(blocks *[]ast.Block) {
		*blocks = labelListings(*blocks)
		for _, block := range *blocks {
			Labels(block)
		}
	})
}

// labelOf returns the identifier in {#prefix…}, or "". Pandoc reads that as a word, and
// our Markdown as attributes of the space before it.
func labelOf(inline ast.Inline, prefix string) (id, after string) {
	switch node := inline.(type) {
	case *ast.Str:
		if id, after, isClosed := strings.Cut(node.Text, "}"); isClosed && strings.HasPrefix(id, "{#"+prefix) {
			return id[len("{#"):], after
		}
	case *ast.Span:
		if strings.HasPrefix(node.ID, prefix) && len(node.Inlines) == 1 && skim.IsGap(node.Inlines[0]) {
			return node.ID, ""
		}
	}
	return "", ""
}

func labelFormulas(inlines []ast.Inline) []ast.Inline {
	labelled := inlines[:0]
	for _, inline := range inlines {
		id, after := labelOf(inline, "eq:")
		if before := trimEnd(labelled); id != "" && len(before) > 0 {
			if math, ok := before[len(before)-1].(*ast.Math); ok && math.Type == ast.DisplayMath {
				before[len(before)-1] = ast.NewInlineWrapper(ast.Attr{ID: id}, math)
				labelled = append(before, ast.Words(after)...)
				continue
			}
		}
		labelled = append(labelled, inline)
	}
	return labelled
}

func trimEnd(inlines []ast.Inline) []ast.Inline {
	for len(inlines) > 0 && skim.IsGap(inlines[len(inlines)-1]) {
		inlines = inlines[:len(inlines)-1]
	}
	return inlines
}

// labelListings joins each block of code with a caption above or below it.
func labelListings(blocks []ast.Block) []ast.Block {
	labelled := blocks[:0]
	for _, block := range blocks {
		if last := len(labelled) - 1; last >= 0 {
			joined := listing(labelled[last], block)
			if joined == nil {
				joined = listing(block, labelled[last])
			}
			if joined != nil {
				labelled[last] = joined
				continue
			}
		}
		labelled = append(labelled, block)
	}
	return labelled
}

// listing returns nil unless caption is ": Text {#lst:id}" or "Listing: Text {#lst:id}".
func listing(block, caption ast.Block) *ast.Div {
	code, isCode := block.(*ast.CodeBlock)
	para, isPara := caption.(*ast.Para)
	if !isCode || !isPara || len(para.Inlines) < 4 || !slices.Contains([]string{":", "Listing:"}, ast.PlainText(para.Inlines[0])) {
		return nil
	}
	last := len(para.Inlines) - 1
	id, after := labelOf(para.Inlines[last], "lst:")
	if id == "" || after != "" || !skim.IsGap(para.Inlines[1]) {
		return nil
	}
	text := &ast.Para{Inlines: trimEnd(para.Inlines[2:last])}
	return &ast.Div{Attr: ast.Attr{ID: id, Classes: []string{"listing"}}, Blocks: []ast.Block{text, code}}
}

package crossref

import "github.com/djot2pandoc/djot2pandoc/ast"

func (r *rewriter) heading(it *item) []ast.Block {
	header := it.node.(*ast.Header)
	blocks := []ast.Block{header}
	if it.isAside && r.mayBeTypeset {
		header.AddClass("unnumbered")
		header.AddClass("unlisted")
	}
	if !it.counted || !r.index.numbersHeadings() {
		return blocks
	}
	header.Set("number", it.number.String())
	if r.index.showsCitedHeadings() {
		r.shown.Blocks = append(r.shown.Blocks, header)
	}
	// Raw blocks would part the slides of JSON differently, so it has them only where needed.
	if r.native != nil || !it.isPlain {
		for _, t := range r.typesetters {
			before, after := t.heading(r, it)
			blocks = r.between(t, before, blocks, after)
		}
	}
	return blocks
}

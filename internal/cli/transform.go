package cli

import (
	"context"
	"slices"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/transform"
	"github.com/djot2pandoc/djot2pandoc/internal/cli/format"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
)

// transform applies the flags that change the tree. When pandoc writes the
// output, it is given all of them but --safe as its own.
func (j Job) transform(ctx context.Context, doc *ast.Document) error {
	var chain filter.Chain
	if j.To.Writer != format.Pandoc {
		chain = j.structureFilters()
	}
	if j.Safe {
		chain = append(chain, transform.Safe(transform.SafeOptions{}))
	}
	if err := chain.Apply(ctx, doc, filter.Env{Format: j.To.Name}); err != nil {
		return j.failure(err)
	}
	return nil
}

func (j Job) structureFilters() (chain filter.Chain) {
	if j.ShiftHeadingLevelBy != 0 {
		chain = append(chain, transform.ShiftHeadings(j.ShiftHeadingLevelBy))
	}
	if j.NumberSections {
		chain = append(chain, transform.NumberSections())
	}
	if j.TOC {
		chain = append(chain, transform.TableOfContents(transform.TableOfContentsOptions{Depth: j.TOCDepth}))
		if j.To.Writer != format.HTML || !j.Standalone {
			chain = append(chain, filter.Func(moveContentsToBody))
		}
	}
	if j.IDPrefix != "" {
		chain = append(chain, transform.PrefixIdentifiers(j.IDPrefix))
	}
	return chain
}

// moveContentsToBody shows the table of contents where no template would.
func moveContentsToBody(_ context.Context, doc *ast.Document, _ filter.Env) error {
	const key = "table-of-contents"
	if contents, ok := doc.Meta[key].(ast.MetaBlocks); ok {
		delete(doc.Meta, key)
		var taken ident.Set
		for node := range ast.All[ast.Attributed](doc) {
			taken.Add(node.Attributes().ID)
		}
		doc.Blocks = slices.Insert(doc.Blocks, 0, ast.Block(&ast.Div{Attr: ast.Attr{ID: taken.Peek("TOC")}, Blocks: contents}))
	}
	return nil
}

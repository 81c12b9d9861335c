package markup

import (
	"strconv"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/slab"
)

// survey describes a part of the tree: its placeholders and its depth in nodes.
type survey struct {
	placeholders []placeholder
	depth        int
}

type placeholder struct {
	slot  *ast.Inline
	use   int
	depth int
}

func findPlaceholders(root ast.Node) survey {
	var found survey
	depth := 1
	var inlines func(*[]ast.Inline)
	var blocks func(*[]ast.Block)
	inlines = func(list *[]ast.Inline) {
		found.depth = max(found.depth, depth)
		for i, inline := range *list {
			if _, ok := inline.(*ast.Str); ok {
				continue
			}
			if _, ok := inline.(*ast.Space); ok {
				continue
			}
			if raw, ok := inline.(*ast.RawInline); ok && raw.Format == placeholderFormat {
				use, _ := strconv.Atoi(raw.Text)
				found.placeholders = slab.Append(found.placeholders, placeholder{&(*list)[i], use, depth})
			}
			depth++
			ast.VisitChildren(inline, inlines, blocks)
			depth--
		}
	}
	blocks = func(list *[]ast.Block) {
		found.depth = max(found.depth, depth)
		depth++
		for _, block := range *list {
			ast.VisitChildren(block, inlines, blocks)
		}
		depth--
	}
	ast.VisitChildren(root, inlines, blocks)
	return found
}

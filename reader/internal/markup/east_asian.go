package markup

import (
	"slices"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/columns"
	"github.com/djot2pandoc/djot2pandoc/internal/metavalue"
)

// followsPandoc reports whether the format is one that others define, so that only
// what its name says may change the tree.
func (f Format) followsPandoc() bool { return f.name != "djot" && f.name != "markdown" }

func (j *Job) wantsJoinedLines(decoded []metadata) bool {
	if j.Has(EastAsianLineBreaks) || j.Refuses(EastAsianLineBreaks) || j.followsPandoc() {
		return j.Has(EastAsianLineBreaks)
	}
	return metavalue.IsUnspaced(j.Lang) ||
		slices.ContainsFunc(decoded, func(m metadata) bool { return metavalue.IsUnspaced(m.field("lang").Value) })
}

// joinEastAsianLines removes each soft break between two wide characters.
func joinEastAsianLines(node ast.Node, asPandoc bool) {
	ast.VisitChildren(node, func(list *[]ast.Inline) {
		inlines := *list
		var kept []ast.Inline
		for i, inline := range inlines {
			if _, isBreak := inline.(*ast.SoftBreak); !isBreak {
				joinEastAsianLines(inline, asPandoc)
			} else if columns.MeetWide(inlines[:i], inlines[i+1:], asPandoc) {
				continue
			}
			kept = append(kept, inline)
		}
		*list = kept
	}, func(list *[]ast.Block) {
		for _, block := range *list {
			joinEastAsianLines(block, asPandoc)
		}
	})
}

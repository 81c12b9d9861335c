package markup

import (
	"slices"
	"strings"
	"unicode/utf8"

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

// joinEastAsianLines removes each soft break between two wide characters. Unless it
// is to do just as pandoc does, it looks past notes, quotes, dashes and ellipses.
func joinEastAsianLines(node ast.Node, asPandoc bool) {
	ast.VisitChildren(node, func(list *[]ast.Inline) {
		inlines := *list
		var kept []ast.Inline
		for i, inline := range inlines {
			if _, isBreak := inline.(*ast.SoftBreak); !isBreak {
				joinEastAsianLines(inline, asPandoc)
			} else if columns.IsWide(edgeRune(inlines[:i], true, asPandoc)) && columns.IsWide(edgeRune(inlines[i+1:], false, asPandoc)) {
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

// edgeRune returns the first or the last character of inlines, or 0.
func edgeRune(inlines []ast.Inline, last, asPandoc bool) (edge rune) {
	each, decode := slices.All(inlines), utf8.DecodeRuneInString
	if last {
		each, decode = slices.Backward(inlines), utf8.DecodeLastRuneInString
	}
	for _, inline := range each {
		switch inline.(type) {
		case *ast.Note, *ast.RawInline:
		case *ast.Str, *ast.Code, *ast.Math, *ast.Space, *ast.SoftBreak, *ast.LineBreak:
			text := ast.PlainText(inline)
			if !asPandoc {
				text = strings.Trim(text, "“”‘’—…·")
			}
			if text != "" {
				edge, _ = decode(text)
			}
		default:
			if _, isQuoted := inline.(*ast.Quoted); !isQuoted || !asPandoc {
				ast.VisitChildren(inline, func(list *[]ast.Inline) { edge = edgeRune(*list, last, asPandoc) }, func(*[]ast.Block) {})
			}
		}
		if edge != 0 || asPandoc {
			break
		}
	}
	return edge
}

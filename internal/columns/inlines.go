package columns

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// MeetWide reports whether before ends, and after starts, with a wide character. Unless it
// is to do just as pandoc does, it looks past notes, quotes, dashes and ellipses.
func MeetWide(before, after []ast.Inline, asPandoc bool) bool {
	return IsWide(edgeRune(before, true, asPandoc)) && IsWide(edgeRune(after, false, asPandoc))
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

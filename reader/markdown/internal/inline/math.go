package inline

import (
	"strings"

	gold "github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/util"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown/internal/syntax"
)

// math reads $$display$$ or $inline$ math. So that prices stay text, inline math
// has no whitespace just inside the dollars and no digit just after them.
func (r *Reader) math(at int) gold.Node {
	s := r.source.Content
	if syntax.At(s, at+1) == '$' {
		end := r.mathEnd(at+2, "$$")
		if end < 0 {
			return nil
		}
		return r.finished(at, end+2, &ast.Math{Type: ast.DisplayMath, Text: s[at+2 : end]})
	}
	end := r.mathEnd(at+1, "$")
	if end < 0 || util.IsSpace(s[at+1]) || util.IsSpace(s[end-1]) || util.IsNumeric(syntax.At(s, end+1)) {
		return nil
	}
	formula := s[at+1 : end]
	if r.job.On.Has(syntax.TeXMathGFM) {
		formula = withoutBackticks(formula)
	}
	return r.finished(at, end+1, &ast.Math{Type: ast.InlineMath, Text: formula})
}

// withoutBackticks unwraps GitHub's $`formula`$.
func withoutBackticks(formula string) string {
	inside := strings.Trim(formula, "`")
	if ticks := syntax.Skip(formula, 0, "`"); len(inside)+2*ticks == len(formula) {
		return inside
	}
	return formula
}

// mathEnd returns the offset of the first closer outside braces, or -1. It jumps
// over groups, so no byte is passed by the searches of two dollars.
func (r *Reader) mathEnd(from int, closer string) int {
	s := r.source.Content
	for i := from; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
		case '{':
			if i = r.closingBrace(i); i == 0 {
				return -1
			}
		case '}':
			return -1
		case '$':
			if strings.HasPrefix(s[i:], closer) {
				return i
			}
		}
	}
	return -1
}

// closingBrace returns the offset of the brace that matches another, or 0.
func (r *Reader) closingBrace(opening int) int {
	if r.closingBraces == nil {
		r.closingBraces = map[int]int{}
		var open []int
		for s, i := r.source.Content, 0; i < len(s); i++ {
			switch last := len(open) - 1; {
			case s[i] == '\\':
				i++
			case s[i] == '{':
				open = append(open, i)
			case s[i] == '}' && last >= 0:
				r.closingBraces[open[last]], open = i, open[:last]
			}
		}
	}
	return r.closingBraces[opening]
}

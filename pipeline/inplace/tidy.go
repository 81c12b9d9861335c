package inplace

import (
	"cmp"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/textstyle"
)

// tidy takes from a tree the differences that Djot has no way to write, and that
// no reader of the document could see: how text is cut into nodes, runs of spaces,
// empty paragraphs and lists, and whether a footnote is used twice.
func tidy(doc *ast.Document) {
	for key, value := range doc.Meta {
		doc.Meta[key] = withoutStrings(value)
	}
	var t tidier
	t.lines = func(list *[]ast.Inline) { t.tidyInlines(list, true) }
	t.inlines = func(list *[]ast.Inline) { t.tidyInlines(list, false) }
	t.blocks = t.tidyBlocks
	ast.VisitChildren(doc, t.lines, t.blocks)
}

type tidier struct {
	lines, inlines func(*[]ast.Inline)
	blocks         func(*[]ast.Block)
}

func withoutStrings(value ast.MetaValue) ast.MetaValue {
	switch value := value.(type) {
	case ast.MetaString:
		return ast.MetaInlines(ast.Words(string(value)))
	case ast.MetaList:
		for i, item := range value {
			value[i] = withoutStrings(item)
		}
	case ast.MetaMap:
		for key, item := range value {
			value[key] = withoutStrings(item)
		}
	}
	return value
}

func (t *tidier) tidyBlocks(list *[]ast.Block) {
	for _, block := range *list {
		ast.VisitChildren(block, t.lines, t.blocks)
		if numbered, ok := block.(*ast.OrderedList); ok {
			numbered.Start, numbered.StartsAtZero = numbered.First(), false
			numbered.Style, numbered.Delimiter = cmp.Or(numbered.Style, ast.Decimal), cmp.Or(numbered.Delimiter, ast.Period)
		}
	}
	if slices.ContainsFunc(*list, isEmpty) {
		*list = slices.DeleteFunc(slices.Clone(*list), isEmpty)
	}
}

func isEmpty(block ast.Block) bool {
	switch block := block.(type) {
	case *ast.Para:
		return len(block.Inlines) == 0
	case *ast.Plain:
		return len(block.Inlines) == 0
	case *ast.BulletList:
		return len(block.Items) == 0
	case *ast.OrderedList:
		return len(block.Items) == 0
	case *ast.DefinitionList:
		return len(block.Items) == 0
	}
	return false
}

// tidyInlines also takes the gaps off the ends of a whole line.
func (t *tidier) tidyInlines(list *[]ast.Inline, wholeLine bool) {
	untidy := false
	var previous ast.Inline
	for i, inline := range *list {
		switch inline := inline.(type) {
		case *ast.Str:
			_, afterWord := previous.(*ast.Str)
			untidy = untidy || afterWord || inline.Text == "" || strings.ContainsFunc(inline.Text, func(r rune) bool { return r <= ' ' })
		case *ast.Space, *ast.SoftBreak, *ast.LineBreak:
			untidy = untidy || isGap(previous) || isLineBreak(previous) || wholeLine && (i == 0 || i == len(*list)-1)
		case *ast.Span:
			*inline = *textstyle.Without(inline)
			if _, note, ok := inline.AsSharedNote(); ok && note != nil {
				(*list)[i] = note
			}
			ast.VisitChildren(inline, t.inlines, t.blocks)
		default:
			ast.VisitChildren(inline, t.inlines, t.blocks)
		}
		previous = inline
	}
	if untidy {
		*list = evenGaps(inWords(*list), wholeLine)
	}
}

// inWords makes one Str of each word.
func inWords(inlines []ast.Inline) (words []ast.Inline) {
	for _, inline := range ast.MergeText(slices.Clone(inlines)) {
		if word, ok := inline.(*ast.Str); ok && (word.Text == "" || strings.ContainsAny(word.Text, " \t\r\n")) {
			words = append(words, ast.Words(word.Text)...)
		} else {
			words = append(words, inline)
		}
	}
	return words
}

// evenGaps leaves one node of each run of gaps and line breaks: the strongest.
func evenGaps(inlines []ast.Inline, wholeLine bool) (even []ast.Inline) {
	for _, inline := range inlines {
		var last ast.Inline
		if len(even) > 0 {
			last = even[len(even)-1]
		}
		_, isSpace := inline.(*ast.Space)
		_, afterSpace := last.(*ast.Space)
		switch {
		case isGap(last) && isLineBreak(inline), afterSpace && isGap(inline) && !isSpace:
			even[len(even)-1] = inline
		case !isGap(inline) || !isGap(last) && !isLineBreak(last) && (last != nil || !wholeLine):
			even = append(even, inline)
		}
	}
	if last := len(even) - 1; wholeLine && last >= 0 && isGap(even[last]) {
		return even[:last]
	}
	return even
}

func isGap(node ast.Node) bool {
	switch node.(type) {
	case *ast.Space, *ast.SoftBreak:
		return true
	}
	return false
}

func isLineBreak(node ast.Node) bool {
	_, ok := node.(*ast.LineBreak)
	return ok
}

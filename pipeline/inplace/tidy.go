package inplace

import (
	"cmp"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/skim"
	"github.com/djot2pandoc/djot2pandoc/internal/textstyle"
)

// tidy takes from a tree the differences that Djot has no way to write, and that
// no reader of the document could see: how text is cut into nodes, runs of spaces,
// empty paragraphs and lists, and the spans around a footnote that is used twice.
func tidy(doc *ast.Document) {
	for key, value := range doc.Meta {
		doc.Meta[key] = withoutStrings(value)
	}
	var t tidier
	ast.VisitChildren(doc, t.line, t.blocks)
}

type tidier struct{ inNote bool }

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

func (t tidier) blocks(list *[]ast.Block) {
	for _, block := range *list {
		ast.VisitChildren(block, t.line, t.blocks)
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

// line tidies the text of a block, which neither starts nor ends with a gap.
func (t tidier) line(list *[]ast.Inline) {
	t.inlines(list)
	if line := *list; len(line) > 0 && skim.IsGap(line[0]) {
		*list = line[1:]
	}
	if line := *list; len(line) > 0 && skim.IsGap(line[len(line)-1]) {
		*list = line[:len(line)-1]
	}
}

func (t tidier) inlines(list *[]ast.Inline) {
	untidy := false // most lists are not, and need no copy
	var previous ast.Inline
	for i, inline := range *list {
		switch inline := inline.(type) {
		case *ast.Str:
			_, afterWord := previous.(*ast.Str)
			untidy = untidy || afterWord || inline.Text == "" || strings.ContainsFunc(inline.Text, func(r rune) bool { return r <= ' ' })
		case *ast.Space, *ast.SoftBreak, *ast.LineBreak:
			untidy = untidy || skim.IsGap(previous) || isLineBreak(previous)
		case *ast.Span:
			*inline = *textstyle.Without(inline)
			if _, note, ok := inline.AsSharedNote(); ok && note != nil {
				(*list)[i] = note
			} else if ok && !t.inNote { // the filter deleted the note; within one, it refers to itself
				(*list)[i], untidy = &ast.Str{}, true
			}
			ast.VisitChildren(inline, t.inlines, t.blocks)
		case *ast.Note:
			tidier{inNote: true}.blocks(&inline.Blocks)
		default:
			ast.VisitChildren(inline, t.inlines, t.blocks)
		}
		previous = inline
	}
	if untidy {
		*list = withoutGapsAtBreaks(ast.MergeText(*list))
	}
}

func withoutGapsAtBreaks(inlines []ast.Inline) (kept []ast.Inline) {
	for i, inline := range inlines {
		atBreak := i > 0 && isLineBreak(inlines[i-1]) || i+1 < len(inlines) && isLineBreak(inlines[i+1])
		if !skim.IsGap(inline) || !atBreak {
			kept = append(kept, inline)
		}
	}
	return kept
}

func isLineBreak(node ast.Node) bool {
	_, ok := node.(*ast.LineBreak)
	return ok
}

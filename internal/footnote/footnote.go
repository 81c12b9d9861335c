// Package footnote counts footnotes as a citation style with notes does.
package footnote

import "github.com/djot2pandoc/djot2pandoc/ast"

// NumberCitations sets NoteNum as pandoc's Markdown reader does: each note takes a
// number, and so does each citation outside of notes.
func NumberCitations(doc *ast.Document) {
	var number int
	var numbered bool // within a note or a citation
	var inlines func(*[]ast.Inline)
	var blocks func(*[]ast.Block)
	inlines = func(list *[]ast.Inline) {
		for _, inline := range *list {
			outer := numbered
			cite, isCite := inline.(*ast.Cite)
			if _, isNote := inline.(*ast.Note); (isCite || isNote) && !numbered {
				number++
				numbered = true
			}
			if isCite {
				for i := range cite.Citations {
					cite.Citations[i].NoteNum = number
				}
			}
			ast.VisitChildren(inline, inlines, blocks)
			numbered = outer
		}
	}
	blocks = func(list *[]ast.Block) {
		for _, block := range *list {
			ast.VisitChildren(block, inlines, blocks)
		}
	}
	blocks(&doc.Blocks)
}

package site

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter/crossref"
	"github.com/djot2pandoc/djot2pandoc/internal/skim"
)

// Citeproc sees nothing of a page but excerpts: each citation with the space, quotation
// and punctuation around it, which a style may move, and each footnote that has a
// citation. That keeps its input small, and the same after most edits.

// citations is what a page cites.
type citations struct {
	// excerpts has a paragraph for each, which starts with an empty span for the text before
	// it. They are replaced by citeproc's.
	excerpts []ast.Block
	// notes is the number of footnotes that the page would have in a note style.
	notes int
	// keys has the works that are cited or in "nocite", where "*" is all.
	keys    map[string]bool
	nocite  []ast.Inline
	hasList bool // a div "refs"
}

// citationsIn returns nil if citeproc has no part in doc.
func citationsIn(doc *ast.Document) *citations {
	c := &citations{keys: map[string]bool{}}
	addKeys := func(cite *ast.Cite) {
		for _, citation := range cite.Citations {
			c.keys[citation.ID] = true
		}
	}
	if nocite := doc.Meta["nocite"]; nocite != nil {
		for cite := range ast.All[*ast.Cite](nocite) {
			c.nocite = append(c.nocite, ast.Clone(cite))
			addKeys(cite)
		}
	}
	replaceExcerpts(doc, &c.notes, func(excerpt []ast.Inline) []ast.Inline {
		sent := ast.CloneAll(excerpt)
		for cite := range ast.All[*ast.Cite](sent...) {
			for i := range cite.Citations {
				cite.Citations[i].NoteNum = c.notes
			}
			addKeys(cite)
		}
		c.excerpts = append(c.excerpts, &ast.Para{Inlines: slices.Insert(sent, 0, ast.Inline(&ast.Span{}))})
		return excerpt
	})
	if c.hasList = listIn(doc.Blocks) != nil; len(c.keys) == 0 && !c.hasList {
		return nil
	}
	return c
}

// mayCite reports whether citeproc may have a part in doc once it is numbered.
func mayCite(doc *ast.Document) bool {
	for cite := range ast.All[*ast.Cite](doc) {
		if slices.ContainsFunc(cite.Citations, func(c ast.Citation) bool { return !crossref.IsReference(c.ID) }) {
			return true
		}
	}
	return listIn(doc.Blocks) != nil
}

// listIn returns the div that is to hold the list of works, or nil.
func listIn(blocks []ast.Block) *ast.Div {
	for div := range ast.All[*ast.Div](blocks...) {
		if div.ID == "refs" {
			return div
		}
	}
	return nil
}

// putBack puts the excerpts in their places.
func (c *citations) putBack(doc *ast.Document) {
	rest := c.excerpts
	replaceExcerpts(doc, new(int), func(excerpt []ast.Inline) []ast.Inline {
		if len(rest) == 0 {
			return excerpt
		}
		if para, ok := rest[0].(*ast.Para); ok && len(para.Inlines) > 0 {
			excerpt = ast.CloneAll(para.Inlines[1:])
		}
		rest = rest[1:]
		return excerpt
	})
}

// replaceExcerpts replaces each excerpt of doc, in the order of the text. It counts the
// footnotes and the citations outside them in notes as it goes.
func replaceExcerpts(doc *ast.Document, notes *int, replace func(excerpt []ast.Inline) []ast.Inline) {
	var inlines func(*[]ast.Inline)
	var blocks func(*[]ast.Block)
	inlines = func(list *[]ast.Inline) {
		var done []ast.Inline
		all, from := *list, 0 // all[from:] is not in done
		for i, inline := range all {
			start, end := i, i+1
			switch inline.(type) {
			case *ast.Str, *ast.Space, *ast.SoftBreak:
				continue
			case *ast.Note:
				if *notes++; !skim.Contains[*ast.Cite](inline) {
					continue
				}
			case *ast.Cite:
				*notes++
				start, end = surroundings(all, from, i)
			default:
				ast.VisitChildren(inline, inlines, blocks)
				continue
			}
			done = append(append(done, all[from:start]...), replace(all[start:end])...)
			from = end
		}
		if from > 0 {
			*list = append(done, all[from:]...)
		}
	}
	blocks = func(list *[]ast.Block) {
		for _, block := range *list {
			ast.VisitChildren(block, inlines, blocks)
		}
	}
	nocite, has := doc.Meta["nocite"]
	delete(doc.Meta, "nocite")
	if ast.VisitChildren(doc, inlines, blocks); has {
		doc.Meta["nocite"] = nocite
	}
}

// surroundings returns the excerpt for the citation at list[i], which starts no earlier
// than from.
func surroundings(list []ast.Inline, from, i int) (start, end int) {
	start, end = i, i+1
	if start > from && skim.IsGap(list[start-1]) {
		start--
	}
	if start > from {
		if quoted, ok := list[start-1].(*ast.Quoted); ok && !skim.Contains[*ast.Cite](quoted) {
			start--
		}
	}
	if end < len(list) {
		if word, ok := list[end].(*ast.Str); ok {
			if first, _ := utf8.DecodeRuneInString(word.Text); unicode.IsPunct(first) {
				end++
			}
		}
	}
	return start, end
}

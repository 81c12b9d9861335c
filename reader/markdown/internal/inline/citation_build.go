package inline

import (
	"slices"
	"strings"

	gold "github.com/yuin/goldmark/v2/ast"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/expansion"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown/internal/syntax"
)

// cite builds a Cite. As in pandoc, its content is the text as it was typed.
func (r *Reader) cite(n *citeNode, depth int) *ast.Cite {
	r.job.FoundCitation()
	cite := &ast.Cite{}
	if n.key != "" {
		cite.Citations = []ast.Citation{r.citation(n, ast.AuthorInText)}
	}
	if n.hasBrackets() {
		r.citationDepth++
		r.addCitations(cite, n, depth+1)
		r.citationDepth--
	}
	if r.job.Failed() {
		return cite
	}
	typed := r.source.Content[n.Pos():n.end]
	if n.key != "" {
		if typed = "@" + n.key; n.hasBrackets() {
			typed += " " + r.source.Content[n.keyEnd:n.end]
		}
	}
	cite.Inlines = r.asTyped(typed)
	if r.citationDepth > 0 {
		r.job.Expand(r.source.Place(n.Pos()), expansion.CopyCost(ast.MetaInlines(cite.Inlines), len(typed)), "citations within citations")
	}
	return cite
}

func (r *Reader) citation(key *citeNode, mode ast.CitationMode) ast.Citation {
	if r.source.Content[key.Pos()] == '-' {
		mode = ast.SuppressAuthor
	}
	return ast.Citation{ID: key.key, Mode: mode}
}

// addCitations builds the parts within the brackets of n.
func (r *Reader) addCitations(cite *ast.Cite, n *citeNode, depth int) {
	for first := true; (first || n.HasChildren()) && !r.job.Failed(); first = false {
		before, key := r.cutAffix(n, true)
		if key == nil { // the locator of the key before the brackets
			if first && n.key != "" {
				cite.Citations[0].Suffix = trimEnd(r.inlines(before, depth))
			}
			continue
		}
		citation := r.citation(key, ast.NormalCitation)
		citation.Prefix = trimEnd(r.inlines(before, depth))
		if len(citation.Prefix) > 0 && gapRank(citation.Prefix[0]) > 0 {
			citation.Prefix = citation.Prefix[1:]
		}
		outer := r.begin()
		if key.hasBrackets() { // they are no locator here
			if key.bracket > key.keyEnd {
				r.addSpace()
			}
			r.addText("[")
			r.addChildren(key, depth+1)
			r.addText("]")
		}
		after, _ := r.cutAffix(n, false)
		r.addChildren(after, depth)
		if citation.Suffix = trimEnd(r.end(outer)); len(citation.Suffix) > 0 && gapRank(citation.Suffix[0]) > 0 {
			citation.Suffix[0] = &ast.Space{}
		}
		cite.Citations = append(cite.Citations, citation)
	}
}

// cutAffix takes the children of n up to the next semicolon or, if asked, key.
func (r *Reader) cutAffix(n *citeNode, toKey bool) (affix gold.Node, key *citeNode) {
	affix = newCiteNode(n.Pos(), n.end)
	for n.HasChildren() {
		switch child := n.FirstChild().(type) {
		case *citeNode:
			if toKey && child.key != "" {
				n.RemoveChild(child)
				return affix, child
			}
		case *gold.Text:
			index := child.Value.Index()
			if at := r.semicolon(index.Start, index.Stop); at < index.Stop {
				affix.AppendChild(newText(index.Start, at))
				child.Value = newText(at+1, index.Stop).Value
				return affix, nil
			}
		}
		affix.AppendChild(n.FirstChild())
	}
	return affix, nil
}

func trimEnd(inlines []ast.Inline) []ast.Inline {
	if last := len(inlines) - 1; last >= 0 && gapRank(inlines[last]) > 0 {
		inlines = slices.Clip(inlines[:last])
	}
	if len(inlines) == 0 {
		return nil
	}
	return inlines
}

// asTyped returns the words of text, with no mark interpreted.
func (r *Reader) asTyped(text string) []ast.Inline {
	outer := r.begin()
	for {
		end := strings.IndexAny(text, syntax.Whitespace)
		if end < 0 {
			r.addText(text)
			return r.end(outer)
		}
		if r.addText(text[:end]); text[end] == '\n' {
			r.add(&ast.SoftBreak{})
		} else {
			r.addSpace()
		}
		text = text[end+1:]
	}
}

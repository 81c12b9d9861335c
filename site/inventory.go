package site

import (
	"slices"
	"strconv"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
	"github.com/djot2pandoc/djot2pandoc/internal/skim"
	"github.com/djot2pandoc/djot2pandoc/internal/weburl"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
)

// inventory is what links start from in a page, and what they can reach there.
type inventory struct {
	// ids keeps none of the page's memory alive.
	ids   map[string]bool
	links []*ast.Link
	// embeds holds the images and the raw HTML.
	embeds []ast.Node
	meta   ast.MetaMap
}

// layoutIDs returns the identifiers that every page gets besides its own.
func layoutIDs(p pipeline.Pipeline, html *pipeline.HTML) (ids []string) {
	if p.Transforms.TOC {
		ids = append(ids, "TOC")
	}
	if isStandalone(html) {
		ids = append(ids, "title-block-header")
	}
	if html != nil && html.Template != nil {
		for _, part := range html.Template.Templates() {
			if part.Tree != nil {
				ids = slices.AppendSeq(ids, ident.InRawHTML(part.Tree.Root.String()))
			}
		}
	}
	return ids
}

func (b *build) takeInventory(doc *ast.Document) inventory {
	found := inventory{ids: map[string]bool{}, meta: doc.Meta}
	add := func(id string) {
		if id != "" {
			found.ids[strings.Clone(id)] = true
		}
	}
	for _, id := range b.layoutIDs {
		add(id)
	}
	notes := 0
	skim.Each(doc, func(node ast.Node) {
		switch node := node.(type) {
		case *ast.Link:
			add(node.ID)
			found.links = append(found.links, node)
		case *ast.Image:
			add(node.ID)
			found.embeds = append(found.embeds, node)
		case *ast.RawInline, *ast.RawBlock:
			if html := weburl.RawHTML(node); html != nil {
				for id := range ident.InRawHTML(*html) {
					add(id)
				}
			}
			found.embeds = append(found.embeds, node)
		case *ast.Note:
			notes++
			add("fn" + strconv.Itoa(notes))
			add("fnref" + strconv.Itoa(notes))
		case *ast.Table: // its rows and cells are no nodes
			for attr, owner := range ast.Attrs(node) {
				if owner != node {
					break
				}
				add(attr.ID)
			}
		case ast.Attributed:
			add(node.Attributes().ID)
		}
	})
	return found
}

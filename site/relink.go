package site

import (
	"slices"
	"strconv"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
	"github.com/djot2pandoc/djot2pandoc/internal/pictures"
	"github.com/djot2pandoc/djot2pandoc/internal/skim"
	"github.com/djot2pandoc/djot2pandoc/internal/weburl"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// inventory is what links start from in a page, and what they can reach there.
type inventory struct {
	// ids keeps none of the page's memory alive.
	ids   *ident.Set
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
	found := inventory{ids: &ident.Set{}, meta: doc.Meta}
	add := func(id string) {
		if id != "" {
			found.ids.Add(strings.Clone(id))
		}
	}
	for _, id := range b.layoutIDs {
		found.ids.Add(id)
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
			found.ids.Add("fn" + strconv.Itoa(notes))
			found.ids.Add("fnref" + strconv.Itoa(notes))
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

// noteTargets keeps what the other pages may link to, and what they must not overwrite.
func (b *build) noteTargets(c *conversion, found inventory) {
	c.ids = found.ids
	for _, name := range pictures.NamedIn(found.meta) {
		if file, ok := b.site.Picture(c.Path, name); ok { // which is sought alike
			b.keep(b.site.file(file))
		}
	}
	if b.assets != nil {
		for url := range b.assets.references(found) {
			b.assets.lookUp(c.Path, url)
		}
	}
}

// keep says that no output may replace a file of the site's file system.
func (b *build) keep(name string) {
	if file, onDisk := b.site.diskPath(name); onDisk {
		b.reads.Add(file)
	}
}

// has is true of a page that failed, which has its own message.
func (b *build) has(page *Page, id string) bool {
	ids, prefix := b.pages[page.position].ids, b.Pipeline.Transforms.IDPrefix
	return ids == nil || ids.Has(id) || prefix != "" && ids.Has(strings.TrimPrefix(id, prefix))
}

// pointAtOutputs makes the links to sources lead to their outputs, and warns of those
// that lead nowhere. The pipeline checks the #links within the page.
func (b *build) pointAtOutputs(c *conversion, found inventory, env filter.Env) {
	if b.assets != nil {
		b.assets.find(c, found, env)
	}
	for _, link := range found.links {
		t := b.site.Resolve(c.Path, link.URL, b.has)
		if t.Fault != "" && (t.Page != nil || b.assets == nil) { // or else it was told as an asset's
			env.Report(missingTarget(link.URL, t.Fault, link))
		}
		if t.bySource {
			link.URL = t.outputURL(b.Pipeline.Transforms.IDPrefix)
		}
	}
}

func missingTarget(url, message string, nodes ...ast.Node) diag.Diagnostic {
	return diag.Diagnostic{Code: reader.CodeMissingTarget, Subject: url, Nodes: nodes, Message: message}
}

package site

import (
	"cmp"
	"context"
	"path"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/crossref"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

// summary is what the other pages need to know of one. It keeps no tree alive.
type summary struct {
	isSurveyed bool
	// stated is the title in the metadata, and heading the first heading.
	stated, heading caption
	outline         *crossref.Outline
	ids             *ident.Set // nil for a page that did not get so far
	assets          []*asset
	layoutURLs      []string // of the files that the template refers to

	// These are settled once all pages are surveyed.
	title string
	place writer.HTMLSite
}

// contents is what is settled for the whole site.
type contents struct {
	numbers *crossref.Index // nil if nothing is numbered
}

// caption is a text that may become the title of a page.
type caption struct {
	text string
	// citing is the caption if it has a citation, which may be a cross-reference.
	citing []ast.Inline
}

func captionOf(inlines []ast.Inline) caption {
	t := caption{text: oneLine(ast.PlainText(inlines...))}
	for range ast.All[*ast.Cite](inlines...) {
		t.citing = ast.CloneAll(inlines)
		break
	}
	return t
}

// oneLine returns a copy, which does not keep the page's text alive.
func oneLine(text string) string { return strings.Clone(strings.Join(strings.Fields(text), " ")) }

func (b *build) survey(c *conversion, doc *ast.Document) (err error) {
	if b.Crossref != nil {
		if c.outline, err = crossref.Scan(*b.Crossref, c.Name, doc); err != nil {
			return err
		}
	}
	for _, key := range []string{"pagetitle", "title"} {
		if inlines, _ := doc.Meta.Inlines(key); c.stated.text == "" {
			c.stated = captionOf(inlines)
		}
	}
	for _, block := range doc.Blocks {
		if header, ok := block.(*ast.Header); ok && c.heading.text == "" {
			c.heading = captionOf(header.Inlines)
		}
	}
	c.isSurveyed = true
	return nil
}

// settleContents numbers the pages that could be read, and lists them. A title that
// several share gives way to their headings.
func (b *build) settleContents(ctx context.Context) {
	outlines, uses := make([]*crossref.Outline, len(b.pages)), map[string]int{}
	for i, c := range b.pages {
		outlines[i], c.outline = c.outline, nil
		uses[c.stated.text]++
	}
	if b.Crossref != nil {
		b.numbers = crossref.NewIndex(*b.Crossref, outlines)
	}
	var listed []writer.HTMLSitePage
	for _, c := range b.pages {
		if !c.isSurveyed {
			continue
		}
		chosen := c.stated
		if chosen.text == "" || uses[chosen.text] > 1 {
			chosen = c.heading
		}
		if chosen.citing != nil && b.numbers != nil {
			doc := &ast.Document{Blocks: []ast.Block{&ast.Plain{Inlines: chosen.citing}}}
			if b.numbering(c).Apply(ctx, doc, filter.Env{Format: "html"}) == nil {
				chosen.text = oneLine(ast.PlainText(doc.Blocks...))
			}
		}
		c.title, c.place.Current = cmp.Or(chosen.text, withoutSuffix(path.Base(c.Path))), len(listed)
		listed = append(listed, writer.HTMLSitePage{Path: c.Output, Title: c.title})
	}
	for _, c := range b.pages {
		c.place.Pages = listed
	}
}

// numbering returns the filter that numbers a page. Its links name sources, like an
// author's, and are relinked with those.
func (b *build) numbering(c *conversion) filter.Filter {
	return b.numbers.Page(c.position, func(other int) string { return ident.RelativeURL(c.Path, b.pages[other].Path) })
}

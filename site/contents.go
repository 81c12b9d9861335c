package site

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/internal/skim"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

// caption is a text that may become the title of a page.
type caption struct {
	text string
	// citing is the caption if it has a citation, which may be a cross-reference.
	citing []ast.Inline
}

func captionOf(inlines []ast.Inline) caption {
	t := caption{text: oneLine(ast.PlainText(inlines...))}
	if skim.Contains[*ast.Cite](inlines...) {
		t.citing = ast.CloneAll(inlines)
	}
	return t
}

// oneLine returns a copy, which does not keep the page's text alive.
func oneLine(text string) string { return strings.Clone(strings.Join(strings.Fields(text), " ")) }

func (c *conversion) noteCaptions(doc *ast.Document) {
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
}

// settleTitles gives each page its stated title, else its first heading, else its name or
// that of its folder. A title that several state gives way to their headings.
func (b *build) settleTitles(ctx context.Context) {
	uses := map[string]int{}
	for _, c := range b.pages {
		uses[c.stated.text]++
	}
	for _, c := range b.pages {
		chosen := c.stated
		if chosen.text == "" || uses[chosen.text] > 1 || chosen.text == b.title && c.heading.text != "" {
			chosen = c.heading
		}
		if chosen.citing != nil && b.numbers != nil {
			doc := &ast.Document{Blocks: []ast.Block{&ast.Plain{Inlines: chosen.citing}}}
			if b.crossReferences(c).Apply(ctx, doc, filter.Env{Format: "html"}) == nil {
				chosen.text = oneLine(ast.PlainText(doc.Blocks...))
			}
		}
		name := withoutSuffix(path.Base(c.Path))
		if b.site.isIndex(c.Page) {
			name = path.Base(path.Dir(b.site.file(c.Path)))
		}
		if c.Page == b.site.indexes["."] {
			name = strings.TrimPrefix(name, ".") // the root has no name
			b.title = cmp.Or(b.title, c.stated.text, chosen.text, name, "Contents")
			name = b.title
		}
		c.title = cmp.Or(chosen.text, name)
	}
}

// settleContents tells each page that could be read of its place among the others.
func (b *build) settleContents() {
	var whole writer.HTMLSite
	listed := map[*Page]*writer.HTMLSitePage{}
	for _, c := range b.pages {
		if c.isSurveyed {
			listed[c.Page] = &writer.HTMLSitePage{Path: c.Output, Title: c.title, Number: b.pageNumber(c), Unlisted: true}
			whole.Pages = append(whole.Pages, listed[c.Page])
		}
	}
	var convert func(entries []*entry, parent *writer.HTMLSitePage) []*writer.HTMLSitePage
	convert = func(entries []*entry, parent *writer.HTMLSitePage) (converted []*writer.HTMLSitePage) {
		for _, e := range entries {
			own := listed[e.page]
			if own == nil && e.page != nil && len(e.children) == 0 {
				continue
			} else if own == nil {
				own = &writer.HTMLSitePage{URL: e.url}
			}
			if own.Title = cmp.Or(e.title, own.Title); e.page != nil {
				c := b.pages[e.page.position]
				own.Title = cmp.Or(own.Title, c.title)
				c.title = own.Title
			}
			own.Parent, own.Unlisted, own.Children = parent, false, convert(e.children, own)
			converted = append(converted, own)
		}
		return converted
	}
	if whole.Title, whole.Home = b.title, indexFile; b.site.summary != nil {
		whole.Contents = convert(b.site.summary.entries, nil)
	} else {
		whole.Contents = convert(b.site.entriesOfFolders(), nil)
	}
	whole.Title = cmp.Or(whole.Title, path.Base(b.site.top))
	for _, c := range b.pages {
		if c.isSurveyed {
			c.place = whole
			c.place.TeXDefinitions = slices.Clip(whole.TeXDefinitions)
			c.place.AddToSearch = c.addToSearch
			whole.Current++
			whole.TeXDefinitions = append(whole.TeXDefinitions, c.macros...)
		}
	}
}

package site

import (
	"cmp"
	"context"
	"io"
	"maps"
	"slices"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// readShared reads the metadata files, reports their faults once, and takes the site's
// title from them or the pipeline. Their #links have their targets in the pages.
func (b *build) readShared(ctx context.Context) error {
	p := pipeline.Pipeline{MetadataFiles: b.Pipeline.MetadataFiles, MaxExpansion: b.Pipeline.MaxExpansion, Writer: pipeline.Tree{}}
	if markup, ok := b.Pipeline.Reader.(pipeline.Markup); ok {
		p.Reader = markup
	}
	p.Filters = []filter.Filter{filter.Func(func(_ context.Context, doc *ast.Document, _ filter.Env) error {
		b.shared, doc.Meta = doc.Meta, nil
		return nil
	})}
	err := p.Run(ctx, pipeline.Job{Inputs: []pipeline.Input{{Reader: io.MultiReader()}}, Output: io.Discard, Report: b.report})
	for _, meta := range []ast.MetaMap{b.shared, b.Pipeline.Metadata} {
		if title := meta["title"]; title != nil {
			b.title, b.hasBookTitle = oneLine(ast.PlainText(title)), true
		}
	}
	if b.site.summary != nil {
		b.title = cmp.Or(b.title, b.site.summary.title)
	}
	return err
}

// isSharedFault reports whether readShared has told of d.
func (b *build) isSharedFault(d diag.Diagnostic) bool {
	return d.Code != reader.CodeMissingTarget && len(d.Nodes) == 0 &&
		slices.ContainsFunc(b.Pipeline.MetadataFiles, func(file reader.Source) bool { return file.Name == d.File })
}

// bookTitleKeys returns the keys of the title block, if that is the book's and so not for this
// page. Only the home page shows it.
func (b *build) bookTitleKeys(c *conversion) []string {
	if !b.site.opts.Standalone || !b.hasBookTitle || c.Page == b.site.indexes["."] {
		return nil
	}
	return []string{"title", "subtitle", "author", "date", "abstract"}
}

// pageMetadata returns the pipeline's, but for what would override the page's own title.
func (b *build) pageMetadata(c *conversion) ast.MetaMap {
	meta := maps.Clone(b.Pipeline.Metadata)
	for _, key := range b.bookTitleKeys(c) {
		delete(meta, key)
	}
	return meta
}

// dropBookTitle removes what the metadata files have added of it.
func (b *build) dropBookTitle(c *conversion, meta ast.MetaMap) {
	for _, key := range b.bookTitleKeys(c) {
		if own, book := meta[key], b.shared[key]; own != nil && book != nil && ast.PlainText(own) == ast.PlainText(book) {
			delete(meta, key)
		}
	}
}

// noteBookSettings keeps what the first page says for the whole of a book.
func (b *build) noteBookSettings(c *conversion, meta ast.MetaMap) {
	if c == b.pages[0] && b.html != nil {
		b.settings = ast.Clone(fieldsOf(meta, "lang", "dir", "reference-section-title"))
	}
}

// addBookSettings gives them to a page, unless it is in another language.
func (b *build) addBookSettings(doc *ast.Document) {
	if own := doc.Meta["lang"]; len(b.settings) == 0 || own != nil && b.settings["lang"] != nil && ast.PlainText(own) != ast.PlainText(b.settings["lang"]) {
		return
	}
	meta := ast.Clone(b.settings)
	maps.Copy(meta, doc.Meta)
	doc.Meta = meta
}

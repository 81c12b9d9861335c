package site

import (
	"cmp"
	"context"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/crossref"
	"github.com/djot2pandoc/djot2pandoc/internal/metavalue"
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

// booksKeys returns the keys of the title block, if that is the book's and so not for this
// page. Only the home page shows it.
func (b *build) booksKeys(c *conversion) []string {
	if !b.site.opts.Standalone || !b.hasBookTitle || c.Page == b.site.indexes["."] {
		return nil
	}
	return []string{"title", "subtitle", "author", "date", "abstract"}
}

// pageMetadata returns the pipeline's, but for what would override the page's own title.
func (b *build) pageMetadata(c *conversion) ast.MetaMap {
	meta := maps.Clone(b.Pipeline.Metadata)
	for _, key := range b.booksKeys(c) {
		delete(meta, key)
	}
	return meta
}

// dropBooksTitle removes what the metadata files have added of it.
func (b *build) dropBooksTitle(c *conversion, meta ast.MetaMap) {
	for _, key := range b.booksKeys(c) {
		if own, book := meta[key], b.shared[key]; own != nil && book != nil && ast.PlainText(own) == ast.PlainText(book) {
			delete(meta, key)
		}
	}
}

// skimSources takes a quick look at the text of all pages. As in one document, Markdown is
// read with citations if any page calls for them. Numbering and citeproc are dropped if it is
// certain that nothing calls for them.
func (b *build) skimSources(ctx context.Context) {
	if b.Crossref == nil && b.Citeproc == nil {
		return
	}
	isCertain, hasWorks := !b.hasFilters(), metavalue.HasBibliography(b.shared) || metavalue.HasBibliography(b.Pipeline.Metadata)
	var texts []string
	for _, file := range b.Pipeline.MetadataFiles {
		texts = append(texts, file.Text) // as JSON too, a citation has its text
	}
	for _, c := range b.pages {
		if c.err != nil || c.Page == b.site.madeHome {
			continue
		}
		text := b.site.textOf(c.Page)
		texts, c.citesNothing = append(texts, linesWithKeys(text)), text != "" && !strings.Contains(text, "@")
		isCertain = isCertain && (text != "" || IsDocument(c.Path) && b.site.exists(c.Path))
		hasWorks = hasWorks || frontMatterHasBibliography(ctx, text)
	}
	refers := b.Crossref != nil && crossref.MayRefer(texts...)
	if isCertain && b.Crossref != nil && b.Crossref.IfReferenced && !refers {
		b.Crossref = nil
	}
	if isCertain && !hasWorks && !b.Pipeline.Citations {
		b.Citeproc = nil
	}
	b.Pipeline.Citations = b.Pipeline.Citations || refers || hasWorks && b.Citeproc != nil
}

func frontMatterHasBibliography(ctx context.Context, text string) bool {
	if !metavalue.MayHaveBibliography(text) {
		return false
	}
	head := reader.FrontMatter(reader.Options{}, reader.Source{Text: text})
	doc, _, err := reader.Parse(ctx, reader.Options{}, reader.Source{Text: head})
	return err == nil && metavalue.HasBibliography(doc.Meta)
}

// linesWithKeys returns the lines that may have text such as @fig:map or #fig:map.
func linesWithKeys(text string) string {
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if strings.Contains(line, ":") && (strings.Contains(line, "@") || strings.Contains(line, "#")) {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

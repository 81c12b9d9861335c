package site

import (
	"context"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/filter/crossref"
	"github.com/djot2pandoc/djot2pandoc/internal/metavalue"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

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
		texts = append(texts, linesWithKeys(text))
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

// linesWithKeys returns the lines that may have text such as @fig:map, #fig:map or \ref{a}.
func linesWithKeys(text string) string {
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if strings.Contains(line, ":") && strings.ContainsAny(line, `@#\`) || strings.Contains(line, "ref{") {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

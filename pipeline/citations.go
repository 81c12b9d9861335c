package pipeline

import (
	"context"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/crossref"
	"github.com/djot2pandoc/djot2pandoc/internal/metavalue"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// IfCited returns a filter that applies citeproc only to a document that names a
// bibliography, and has citations that nothing has resolved.
func IfCited(citeproc filter.Filter) filter.Filter { return ifCited{citeproc} }

type ifCited struct{ citeproc filter.Filter }

func (c ifCited) Apply(ctx context.Context, doc *ast.Document, env filter.Env) error {
	if doc == nil || !metavalue.HasBibliography(doc.Meta) || !hasOpenCitations(doc) {
		return nil
	}
	return filter.Chain{c.citeproc}.Apply(ctx, doc, env)
}

func hasOpenCitations(doc *ast.Document) bool {
	for div := range ast.All[*ast.Div](doc) {
		if div.HasClass("csl-bib-body") {
			return false // citeproc has run, and has left "nocite" as it was
		}
	}
	for cite := range ast.All[*ast.Cite](doc) {
		text := ast.PlainText(cite)
		isAsTyped := text == "" || strings.Contains(text, "@")
		if isAsTyped && slices.ContainsFunc(cite.Citations, func(c ast.Citation) bool { return !crossref.IsReference(c.ID) }) {
			return true
		}
	}
	return false
}

// mayNameBibliography reports, before markup is parsed, whether its metadata could.
func (r *run) mayNameBibliography() bool {
	return metavalue.HasBibliography(r.Metadata) ||
		slices.ContainsFunc(r.MetadataFiles, func(file reader.Source) bool { return metavalue.MayHaveBibliography(file.Text) }) ||
		slices.ContainsFunc(r.sources, func(source reader.Source) bool {
			return metavalue.MayHaveBibliography(reader.FrontMatter(r.options, source))
		})
}

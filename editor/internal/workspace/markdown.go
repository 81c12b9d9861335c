package workspace

import (
	"maps"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
	"github.com/djot2pandoc/djot2pandoc/internal/weburl"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// Markdown is read for its links and their targets, since Djot pages live among it. Its
// record has no items, only the places of nodes.

func isMarkdown(path string) bool { return pipeline.FormatOf(path) == "markdown" }

func markdownFormat() reader.Format {
	named, _ := pipeline.ReaderNamed("markdown+citations") // which exists
	return named.(pipeline.Markup).Format
}

// indexMarkdown makes up an item for each link, cross-reference and identifier.
func (f *File) indexMarkdown() {
	if f.doc.record.Document == nil {
		return
	}
	places := maps.Collect(f.doc.record.Places())
	for node := range ast.All[ast.Node](f.doc.record.Document) {
		within := places[node].Range
		if within.Empty() { // of a block, only the start is known
			within.End = len(f.Text)
		}
		define := func(id string) {
			f.define(id, &record.Item{Kind: record.Raw, Range: f.restOfLine(within.Start), Parent: f.Root})
		}
		switch node := node.(type) {
		case *ast.Link:
			f.addMarkdownURL(record.Link, within, node.URL)
		case *ast.Image:
			f.addMarkdownURL(record.Image, within, node.URL)
			f.addEmbeddedURLs(weburl.InSourceSet(node.Get("srcset")), within)
		case *ast.Math:
			if strings.Contains(node.Text, `\label{`) {
				f.addLabels(within)
			}
		case *ast.Cite:
			f.addMarkdownKeys(node, within)
		}
		if html := weburl.RawHTML(node); html != nil {
			f.addEmbeddedURLs(weburl.InHTML(*html), within)
			for id := range ident.InRawHTML(*html) {
				define(id)
			}
		} else if element, ok := node.(ast.Attributed); ok && element.Attributes().ID != "" {
			define(element.Attributes().ID)
		}
	}
}

// addMarkdownURL seeks the URL after the link's text, or else in a definition.
func (f *File) addMarkdownURL(kind record.Kind, link record.Range, url string) {
	if url == "" || ident.IsRemote(url) {
		return
	}
	at := f.findURL(url, record.Range{Start: link.Start + strings.LastIndex(link.Of(f.Text), "](") + 1, End: link.End})
	for rest := f.Root.Range; at.Empty(); {
		found := f.findURL(url, rest)
		if rest.Start = found.End; found.Empty() {
			break
		} else if strings.HasSuffix(strings.TrimRight(f.Text[:found.Start], " \t\n<"), "]:") {
			at = found
		}
	}
	f.addURL(&record.Item{Kind: kind, Range: link, Parent: f.Root}, at, url)
}

func (f *File) addMarkdownKeys(cite *ast.Cite, within record.Range) {
	for _, citation := range cite.Citations {
		i := strings.Index(within.Of(f.Text), citation.ID)
		if i < 0 {
			continue
		}
		name := record.Range{Start: within.Start + i, End: within.Start + i + len(citation.ID)}
		within.Start = name.End
		f.addMentions(&record.Item{Kind: record.CitationKey, Range: name, Name: name, Value: citation.ID, Parent: f.Root})
	}
}

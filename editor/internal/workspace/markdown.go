package workspace

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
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
	f.addMarkdownDefinitions()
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

// addMarkdownURL seeks the URL after the link's text. If it is in a definition instead,
// the mention has no place, and serves only to check the link.
func (f *File) addMarkdownURL(kind record.Kind, link record.Range, url string) {
	if url != "" && !ident.IsRemote(url) {
		at := f.findURL(url, record.Range{Start: link.Start + max(strings.LastIndex(link.Of(f.Text), "]("), 0), End: link.End})
		f.addURL(&record.Item{Kind: kind, Range: link, Parent: f.Root}, at, url)
	}
}

// markdownDefinition matches [label]: URL. The URL is in one of its two groups.
var markdownDefinition = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^[ \t>]*\[[^^\]\n][^\]\n]*\]:\s*(?:<([^>\n]*)>|(\S+))`)
})

func (f *File) addMarkdownDefinitions() {
	code := f.markdownCode(&f.doc.record)
	for _, match := range markdownDefinition().FindAllStringSubmatchIndex(f.Text, -1) {
		at := record.Range{Start: max(match[2], match[4]), End: max(match[3], match[5])}
		if !slices.ContainsFunc(code, func(block record.Range) bool { return block.Start <= at.Start && at.Start < block.End }) {
			f.addURL(&record.Item{Kind: record.Reference, Range: at, Parent: f.Root}, at, at.Of(f.Text))
		}
	}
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

// markdownCode returns the lines of the blocks of code, without any fences, given a reading
// of the file as Markdown.
func (f *File) markdownCode(seen *record.Record) (blocks []record.Range) {
	lineStart := func(line int) int { return f.Offset(diag.Position{Line: line, Column: 1}) }
	for node, at := range seen.Places() {
		var code string
		switch node := node.(type) {
		case *ast.CodeBlock:
			code = node.Text + "\n"
		case *ast.RawBlock: // only <pre> and its like run on past a blank line
			if strings.Contains(node.Text, "\n\n") {
				code = strings.TrimSuffix(node.Text, "\n") + "\n"
			}
		}
		if code == "" {
			continue
		}
		line := f.Position(at.Start).Line
		if rest := f.Text[at.Start:]; strings.HasPrefix(rest, "```") || strings.HasPrefix(rest, "~~~") {
			line++
		}
		blocks = append(blocks, record.Range{Start: lineStart(line), End: lineStart(line + strings.Count(code, "\n"))})
	}
	return blocks
}

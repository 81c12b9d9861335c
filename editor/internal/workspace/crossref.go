package workspace

import (
	"context"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/crossref"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

// numbering is what the filter crossref knows of a document, or of all pages of a site.
type numbering struct {
	*crossref.Index
	documents []*document
	// targets has what each identifier of a numbered kind is on, by page.
	targets map[string][]place
	// readings has those that the filter has run on, with its warnings as their faults.
	readings map[*document]*document
}

// numberingOf returns that of a file's site, or else of its document.
func (w *Workspace) numberingOf(ctx context.Context, f *File) *numbering {
	if n := w.numberings[f.doc]; n != nil {
		return n
	}
	n, pages := &numbering{targets: map[string][]place{}, readings: map[*document]*document{}}, []*File{f}
	if site := w.siteOf(f.Name); site != nil {
		pages = append(w.filesAt(ctx, site.documentPaths()), f)
	}
	var outlines []*crossref.Outline
	for _, page := range pages {
		if w.numberings[page.doc] != n {
			w.numberings[page.doc] = n
			n.documents, outlines = append(n.documents, page.doc), append(outlines, w.outlineOf(ctx, page.doc))
		}
	}
	n.Index = crossref.NewIndex(crossref.Options{}, outlines)
	for _, doc := range n.documents {
		for id, at := range doc.identifiers {
			if n.Identifier(id) == id {
				n.targets[id] = append(n.targets[id], at)
			}
		}
	}
	return n
}

// outlineOf scans a document again only if its metadata has changed. It is nil for one
// that cannot be read.
func (w *Workspace) outlineOf(ctx context.Context, doc *document) *crossref.Outline {
	if meta, _ := w.metadataOf(ctx, doc); doc.record.Document != nil && (doc.outline == nil || !ast.Equal(meta, doc.outlineMeta)) {
		name := relativePath(doc.dir, doc.files[0].Name)
		doc.outline, _ = crossref.Scan(crossref.Options{}, name, &ast.Document{Meta: meta, Blocks: doc.record.Document.Blocks}) // the reader's trees are valid
		doc.outlineMeta = meta
	}
	return doc.outline
}

// referenceIn returns the identifier that a key refers to, or "" if it cites a work. As
// in a plain build, a key of the bibliography is cited if nothing is cross-referenced.
func (w *Workspace) referenceIn(ctx context.Context, f *File, key string) string {
	if !strings.Contains(key, ":") {
		return ""
	}
	n := w.numberingOf(ctx, f)
	id := n.Identifier(key)
	if id != "" && !n.IsReferenced() {
		if _, isWork := w.libraryOf(ctx, f.doc).find(key); isWork {
			return ""
		}
	}
	return id
}

// crossTarget returns what has an identifier in the document, or else on another page.
func (w *Workspace) crossTarget(ctx context.Context, f *File, id string) place {
	if found, ok := f.doc.identifiers[id]; ok {
		return found
	}
	if found := w.numberingOf(ctx, f).targets[id]; len(found) > 0 {
		return found[0]
	}
	return place{}
}

// crossrefProblems returns what --crossref would warn of in a file that may use it.
func (w *Workspace) crossrefProblems(ctx context.Context, f *File) (problems []Problem) {
	if !f.mayUseCrossref() || f.doc.record.Document == nil {
		return nil
	}
	numbered, byKey := w.numbered(ctx, f), map[string]diag.Diagnostic{}
	for _, d := range numbered.faults {
		if d.Code == crossref.CodeUndefined || d.Code == crossref.CodeAmbiguous {
			byKey[d.Subject] = d
		} else if at, ok := numbered.file(f.Name).placeOfFault(d); ok {
			problems = append(problems, problemOf(d, at))
		}
	}
	for _, m := range f.mentions {
		if d, ok := byKey[m.value]; ok && m.kind == citationKey && w.referenceIn(ctx, f, m.value) != "" {
			problems = append(problems, problemOf(d, m.item.Range))
		}
	}
	return problems
}

func (f *File) mayUseCrossref() bool {
	_, hasSettings := f.frontMatterKey("crossref")
	return hasSettings || slices.ContainsFunc(f.mentions, func(m mention) bool {
		return m.kind == citationKey && strings.Contains(m.value, ":") || m.item.Kind == record.Identifier && crossref.IsReference(m.value)
	})
}

// numbered runs the filter on a reading of its own, since that changes the tree.
func (w *Workspace) numbered(ctx context.Context, f *File) *document {
	n := w.numberingOf(ctx, f)
	if reading := n.readings[f.doc]; reading != nil {
		return reading
	}
	reading := readDocument(ctx, f.doc.project, f.doc.sources)
	n.readings[f.doc], reading.faults = reading, nil
	env := filter.Env{Format: "html"}.WithReporter(func(d diag.Diagnostic) { reading.faults = append(reading.faults, d) })
	page := n.Page(slices.Index(n.documents, f.doc), func(int) string { return "" })
	// It fails only when the context ends.
	_ = page.Apply(ctx, &ast.Document{Meta: ast.Clone(f.doc.outlineMeta), Blocks: reading.record.Document.Blocks}, env)
	return reading
}

// addLabels defines the identifier of each \label in a formula.
func (f *File) addLabels(formula record.Range) {
	const command = `\label{`
	for {
		before, after, found := strings.Cut(formula.Of(f.Text), command)
		id, _, closed := strings.Cut(after, "}")
		if !found || !closed {
			return
		}
		formula.Start += len(before) + len(command)
		f.define(id, &record.Item{Kind: record.Raw, Range: record.Range{Start: formula.Start - len(command), End: formula.Start + len(id) + 1}, Parent: f.Root})
	}
}

// placeOfFault finds a setting by its key, and any other fault by its first node
// that was written in the file.
func (f *File) placeOfFault(d diag.Diagnostic) (record.Range, bool) {
	if d.Code == crossref.CodeSetting {
		return f.frontMatterKey(d.Subject)
	}
	for item := range f.Root.All() {
		if item.Node != nil && slices.Contains(d.Nodes, item.Node) {
			return f.restOfLine(item.Start), true
		}
	}
	return record.Range{}, false
}

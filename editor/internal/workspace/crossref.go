package workspace

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/crossref"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

// crossTarget returns what @key reaches in the document, or on another page of its
// site. The key may start with a capital.
func (w *Workspace) crossTarget(ctx context.Context, f *File, key string) place {
	id := withFirst(unicode.ToLower, key)
	if found, ok := f.doc.identifiers[id]; ok {
		return found
	}
	if found := w.targetsInSite(ctx, f)[id]; len(found) > 0 {
		return found[0]
	}
	return place{}
}

// targetsInSite returns what cross-references can reach on each page of the
// file's site, if it has one.
func (w *Workspace) targetsInSite(ctx context.Context, f *File) map[string][]place {
	site := w.siteOf(f.Name)
	if site == nil {
		return nil
	}
	if site.crossTargets == nil {
		site.crossTargets = map[string][]place{}
		for _, page := range w.filesAt(ctx, site.documentPaths()) {
			for id, item := range page.identifiers {
				if crossref.IsReference(id) {
					site.crossTargets[id] = append(site.crossTargets[id], place{page, item})
				}
			}
		}
	}
	return site.crossTargets
}

// crossrefProblems returns what --crossref would warn of in a file that uses it.
func (w *Workspace) crossrefProblems(ctx context.Context, f *File) (problems []Problem) {
	if !f.usesCrossref() {
		return nil
	}
	byID := map[string]diag.Diagnostic{}
	for _, d := range w.crossrefFaults(ctx, f.doc) {
		if d.Code == crossref.CodeUndefined {
			byID[withFirst(unicode.ToLower, d.Subject)] = d
		} else if at, ok := f.placeOfFault(d); ok {
			problems = append(problems, problemOf(d, at))
		}
	}
	for _, m := range f.mentions {
		if m.kind != crossReference {
			continue
		}
		id := withFirst(unicode.ToLower, m.value)
		d, ok := byID[id]
		if !ok {
			continue
		}
		_, own := f.doc.identifiers[id]
		switch others := w.targetsInSite(ctx, f)[id]; {
		case own || len(others) == 0:
			problems = append(problems, problemOf(d, m.item.Range))
		case len(others) > 1:
			problems = append(problems, Problem{Range: m.item.Range, Code: crossref.CodeAmbiguous, Message: fmt.Sprintf("both %s and %s have the identifier %q",
				relativePath(f.doc.dir, others[0].file.Name), relativePath(f.doc.dir, others[1].file.Name), id)})
		}
	}
	return problems
}

func (f *File) usesCrossref() bool {
	_, hasSettings := f.frontMatterKey("crossref")
	return hasSettings || slices.ContainsFunc(f.mentions, func(m mention) bool {
		return m.kind == crossReference || m.item.Kind == record.Identifier && crossref.IsReference(m.value)
	})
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

// frontMatterKey returns where a key of YAML or TOML is written, at any depth.
func (f *File) frontMatterKey(key string) (record.Range, bool) {
	front, _ := f.frontMatter()
	match := regexp.MustCompile(`[\s\[{,.](` + regexp.QuoteMeta(strings.ToValidUTF8(key, "")) + `)\s*[:=.\]]`).FindStringSubmatchIndex(front.Of(f.Text))
	if match == nil {
		return record.Range{}, false
	}
	return record.Range{Start: front.Start + match[2], End: front.Start + match[3]}, true
}

// crossrefFaults runs the filter once. That uses up the blocks of the tree, of which
// only identifiers are read later.
func (w *Workspace) crossrefFaults(ctx context.Context, doc *document) []diag.Diagnostic {
	if doc.crossrefFaults != nil || doc.record.Document == nil {
		return doc.crossrefFaults
	}
	doc.crossrefFaults = []diag.Diagnostic{}
	meta, _ := w.metadataOf(ctx, doc)
	env := filter.Env{Format: "html"}.WithReporter(func(d diag.Diagnostic) { doc.crossrefFaults = append(doc.crossrefFaults, d) })
	// The reader's trees are valid, so it fails only when the context ends.
	_ = crossref.New(crossref.Options{}).Apply(ctx, &ast.Document{Meta: ast.Clone(meta), Blocks: doc.record.Document.Blocks}, env)
	return doc.crossrefFaults
}

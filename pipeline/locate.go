package pipeline

import (
	"cmp"
	"context"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/place"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// remember notes which node is which, before filters move them.
func (r *run) remember() {
	if r.snapshot == nil && len(r.sources) > 0 && r.size <= place.LargestSource {
		r.snapshot = place.Take(r.doc)
	}
}

// locate gives a diagnostic that has only nodes the place that they came from.
// The first that needs it has the sources read again.
func (r *run) locate(d *diag.Diagnostic) {
	key, aboutCitation := missingCitation(d.Message)
	if d.Start.Line > 0 || len(d.Nodes) == 0 && !aboutCitation {
		return
	}
	if d.File = cmp.Or(d.File, r.name()); r.doc == nil {
		return
	}
	if r.startFinder(); len(d.Nodes) > 0 {
		r.finder.Locate(r.doc, d)
	} else if r.finder.Source != nil {
		r.finder.Source.LocateCitation(key, d)
	}
}

// place is the [place.Locator] of filters.
func (r *run) place(node ast.Node, use func(record.Place)) {
	r.reporting.Lock()
	defer r.reporting.Unlock()
	if r.doc == nil {
		return
	}
	r.startFinder()
	if at := r.finder.Place(r.doc, node); at.File != nil {
		use(at)
	}
}

func (r *run) startFinder() {
	if r.finder == nil {
		r.finder = &place.Finder{Source: r.readAgain()}
	}
}

// missingCitation returns the key in pandoc's warning that citeproc lacks it.
func missingCitation(message string) (key string, ok bool) {
	if _, key, ok = strings.Cut(message, "Citeproc: citation "); !ok {
		return "", false
	}
	return strings.CutSuffix(key, " not found")
}

// readAgain returns the document as the filters got it, or nil if it was not read
// from markup.
func (r *run) readAgain() *place.Source {
	if len(r.sources) == 0 {
		return nil
	}
	records := []*record.Record{{Words: r.size <= place.LargestSource}}
	opts := r.options
	opts.Record = records[0]
	doc, _, err := reader.Read(opts, r.sources...)
	if err != nil {
		return nil
	}
	fromFiles := r.readMetadataFiles(context.Background(), true)
	r.mergeMetadata(fromFiles.fields, doc)
	records = append(records, fromFiles.records...)
	return place.NewSource(doc, r.snapshot, records...)
}

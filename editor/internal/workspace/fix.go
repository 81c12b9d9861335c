package workspace

import (
	"context"
	"slices"

	"github.com/djot2pandoc/djot2pandoc/internal/record"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// AllFixes returns the edits of the file's fixes, in order. It leaves out a fix that
// would change what another has changed, or what its author may have meant as code.
func (f *File) AllFixes(ctx context.Context) (edits []record.Edit) {
	taken := make([]bool, len(f.Text)+1)
	take := func(r record.Range) {
		for i := r.Start; i < r.End; i++ {
			taken[i] = true
		}
	}
	var seen record.Record
	// A fault in the front matter does not stop a reading that makes a record.
	_, _, _ = reader.Parse(ctx, reader.Options{Format: markdownFormat(), Record: &seen}, reader.Source{Text: f.Text})
	for _, block := range f.markdownCode(&seen) {
		take(block)
	}
	for _, fix := range f.Fixes {
		if slices.ContainsFunc(fix.Edits, func(e record.Edit) bool { return slices.Contains(taken[e.Start:max(e.End, e.Start+1)], true) }) {
			continue
		}
		for _, edit := range fix.Edits {
			take(edit.Range)
		}
		edits = append(edits, fix.Edits...)
	}
	slices.SortStableFunc(edits, func(a, b record.Edit) int { return (a.Start + a.End) - (b.Start + b.End) })
	return edits
}

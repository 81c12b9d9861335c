package pipeline

import "github.com/djot2pandoc/djot2pandoc/filter"

// conditional is a filter that needs citations, and can tell from the text whether it
// has work, as that of package crossref can.
type conditional interface {
	filter.Filter
	Concerns(sources ...string) bool
}

// askConditionalFilters turns citations on for those that have work. If no filter has
// any, it drops them, since a run with no filter is faster.
func (r *run) askConditionalFilters() {
	texts := make([]string, len(r.sources))
	for i, source := range r.sources {
		texts[i] = source.Text
	}
	hasWork := false
	for _, f := range r.Filters {
		switch f := f.(type) {
		case ifCited:
			hasWork = hasWork || r.mayNameBibliography()
		case conditional:
			if f.Concerns(texts...) {
				r.Citations, hasWork = true, true
			}
		default:
			hasWork = true
		}
	}
	if !hasWork {
		r.Filters = nil
	}
}

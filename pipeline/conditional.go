package pipeline

import "github.com/djot2pandoc/djot2pandoc/filter"

// conditional is a filter that needs citations, and can tell from the text whether it
// has work, as that of package crossref can.
type conditional interface {
	filter.Filter
	Concerns(sources ...string) bool
}

// askConditionalFilters turns citations on for those that have work. If there is no
// other filter, it drops one that has none, since a run with no filter is faster.
func (r *run) askConditionalFilters() {
	for _, f := range r.Filters {
		asked, ok := f.(conditional)
		if !ok {
			continue
		}
		texts := make([]string, len(r.sources))
		for i, source := range r.sources {
			texts[i] = source.Text
		}
		if asked.Concerns(texts...) {
			r.Citations = true
		} else if len(r.Filters) == 1 {
			r.Filters = nil
		}
	}
}

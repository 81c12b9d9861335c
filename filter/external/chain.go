package external

import (
	"context"
	"strings"
	"time"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
)

// Stage reports on a filter that has just run.
type Stage struct {
	// Name is the filter's String, or "#" and its number in the chain.
	Name     string
	Duration time.Duration

	tree *tree
}

// JSON returns the document as the filter left it, in API version 1.23. Call it
// before the observer returns, and do not change the result.
func (s Stage) JSON() ([]byte, error) {
	if s.tree == nil {
		return nil, errNilDocument
	}
	return s.tree.json(pandocjson.API123)
}

// A chain is filters that one runner plans together. A JSON filter, a Lua filter or
// citeproc alone is a chain of one.
type chain struct {
	runner *Runner
	links  []link
}

// A link is a filter in a chain. A Go filter has a Name only within [Runner.Chain],
// and only then a time limit and an observer.
type link struct {
	pandoc.Filter
	inGo filter.Filter
}

func (r *Runner) chainOf(kind pandoc.FilterKind, name string) filter.Filter {
	return &chain{r, []link{{Filter: pandoc.Filter{Kind: kind, Name: name}}}}
}

func (c *chain) String() string {
	names := make([]string, len(c.links))
	for i, l := range c.links {
		names[i] = l.Name
	}
	return strings.Join(names, ", ")
}

func (c *chain) Apply(ctx context.Context, doc *ast.Document, env filter.Env) error {
	return c.runner.do(ctx, Conversion{Document: doc, Filters: []filter.Filter{c}}, false, env)
}

// flatten opens the chains among filters, but for those of other runners.
func (r *Runner) flatten(filters []filter.Filter) (links []link) {
	for _, f := range filters {
		if inner, ok := f.(filter.Chain); ok {
			links = append(links, r.flatten(inner)...)
		} else if inner, ok := f.(*chain); ok && inner.runner == r {
			links = append(links, inner.links...)
		} else {
			links = append(links, link{inGo: f})
		}
	}
	return links
}

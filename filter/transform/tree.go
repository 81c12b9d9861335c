package transform

import (
	"context"
	"slices"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
)

// Join is like [filter.Chain], but checks the tree only once for each unbroken
// row of this package's filters, where each would check it for itself.
func Join(filters ...filter.Filter) filter.Filter {
	var chain filter.Chain
	for _, f := range filters {
		if next, ok := f.(changes); ok && len(chain) > 0 {
			if row, ok := chain[len(chain)-1].(changes); ok {
				chain[len(chain)-1] = slices.Concat(row, next)
				continue
			}
		}
		chain = append(chain, f)
	}
	return chain
}

// changes is a filter of steps that rely on a sound tree, and leave one. A node
// may be in that tree twice.
type changes []func(*ast.Document, filter.Env) error

func (c changes) Apply(ctx context.Context, doc *ast.Document, env filter.Env) error {
	if len(c) == 0 {
		return nil
	}
	if err := ast.Validate(doc); err != nil {
		return err
	}
	for _, change := range c {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := change(doc, env); err != nil {
			return err
		}
	}
	return nil
}

func onTree(change func(*ast.Document)) changes {
	return changes{func(doc *ast.Document, _ filter.Env) error {
		change(doc)
		return nil
	}}
}

// ownHeaders returns what find does, from a tree in which none of those headings
// stands twice, so that a change to one shows in one place.
func ownHeaders(doc *ast.Document, find func() []*ast.Header) []*ast.Header {
	headers := find()
	seen := make(map[*ast.Header]bool, len(headers))
	for _, header := range headers {
		if seen[header] {
			*doc = *ast.Clone(doc)
			return find()
		}
		seen[header] = true
	}
	return headers
}

// rewrite puts what replace returns in the place of each node, or drops the node
// for nil. It never writes to the list, which another node may share.
func rewrite[N interface {
	comparable
	ast.Node
}](list *[]N, replace func(N) N) {
	var none N
	var edited []N
	kept := 0 // (*list)[kept:] are not in edited yet
	for i, node := range *list {
		if other := replace(node); other != node {
			if edited, kept = append(edited, (*list)[kept:i]...), i+1; other != none {
				edited = append(edited, other)
			}
		}
	}
	if kept > 0 {
		*list = append(edited, (*list)[kept:]...)
	}
}

func setMeta(doc *ast.Document, key string, value ast.MetaValue) {
	if doc.Meta == nil {
		doc.Meta = ast.MetaMap{}
	}
	doc.Meta[key] = value
}

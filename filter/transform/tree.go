package transform

import (
	"context"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
)

// onTree makes a filter of a change that relies on a sound tree. The empty walk
// refuses nil nodes and cycles, and copies a node that is there twice.
func onTree(change func(doc *ast.Document)) filter.Filter {
	return filter.Func(func(ctx context.Context, doc *ast.Document, env filter.Env) error {
		if err := (filter.Walk{}).Apply(ctx, doc, env); err != nil {
			return err
		}
		change(doc)
		return nil
	})
}

func setMeta(doc *ast.Document, key string, value ast.MetaValue) {
	if doc.Meta == nil {
		doc.Meta = ast.MetaMap{}
	}
	doc.Meta[key] = value
}

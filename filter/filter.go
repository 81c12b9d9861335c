// Package filter rewrites documents.
//
// A [Filter] changes a document in place. Most are a [Walk]: a set of typed
// handlers, each of which gets a node and a cursor with which to replace it.
// [Func] makes a filter of a function, and [Chain] runs several in turn.
//
// The same value runs in-process, through its Apply method, and as a program
// for pandoc --filter or filter-runner, through [Main]. Package external turns
// other people's programs and Lua scripts into filters.
package filter

import (
	"context"
	"errors"
	"fmt"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/nilcheck"
)

// Filter changes a document in place. After an error the document may be
// partly changed.
type Filter interface {
	Apply(ctx context.Context, doc *ast.Document, env Env) error
}

var (
	errNilDocument = errors.New("the document is nil")
	errNilList     = errors.New("the pointer to the list is nil")
	errNilFilter   = errors.New("the filter is nil")
)

// Func is a function as a [Filter]. It suits a filter that keeps state for one
// document or makes several passes.
type Func func(ctx context.Context, doc *ast.Document, env Env) error

// Apply calls f.
func (f Func) Apply(ctx context.Context, doc *ast.Document, env Env) error {
	switch {
	case f == nil:
		return errNilFilter
	case doc == nil:
		return errNilDocument
	}
	return env.run(func(env Env) error { return f(ctx, doc, env) })
}

// Chain is a [Filter] that applies filters in order.
type Chain []Filter

// Apply stops at the first error, or when ctx ends.
func (c Chain) Apply(ctx context.Context, doc *ast.Document, env Env) error {
	for _, f := range c {
		if err := ctx.Err(); err != nil {
			return err
		}
		if nilcheck.IsNil(f) {
			return errNilFilter
		}
		if err := Func(f.Apply).Apply(ctx, doc, env); err != nil {
			return err
		}
	}
	return nil
}

// Named gives f a name, which starts its errors and which its String method
// returns for reports of progress.
func Named(name string, f Filter) Filter { return named{name, f} }

type named struct {
	name   string
	filter Filter
}

func (n named) String() string { return n.name }

func (n named) Apply(ctx context.Context, doc *ast.Document, env Env) error {
	if err := (Chain{n.filter}).Apply(ctx, doc, env); err != nil {
		return fmt.Errorf("%s: %w", n.name, err)
	}
	return nil
}

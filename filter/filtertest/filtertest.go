// Package filtertest tests a filter in one call:
//
//	func TestNoDraft(t *testing.T) {
//		filtertest.Djot(t, noDraft, "Ready.\n\n::: draft\nNot yet.\n:::", "Ready.")
//	}
//
// The filter runs as it would under filter-runner, so its messages have their
// places. The package defines the flag -update for [Golden]; a test that wants
// that flag too gets it from [flag.Lookup].
package filtertest

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
	"github.com/djot2pandoc/djot2pandoc/pipeline/inplace"
)

// Djot runs f on the Djot input, and fails the test unless the result is the
// document that want spells. Both are written as Djot to be compared, so the
// spelling does not matter. It also fails if the result has something that Djot
// cannot spell, such as a citation's rendered text, since that would go unchecked.
//
// The filter's warnings and its error must be messages, in order. Each is any
// part of a line such as "3:1: warning: no title" or "3:1: error: no such
// file". After an expected error, want is ignored.
func Djot(t testing.TB, f filter.Filter, input, want string, messages ...string) {
	t.Helper()
	wanted := convert(t, filter.Chain{}, snippet(want), pipeline.Djot{})
	if wanted.failed {
		t.Errorf("cannot read the wanted Djot: %s", strings.Join(wanted.messages, "\n"))
		return
	}
	convert(t, f, snippet(input), pipeline.Djot{}).check(t, wanted.output, messages)
}

// HTML is [Djot] for a result in HTML. Only white space at the ends is ignored.
func HTML(t testing.TB, f filter.Filter, input, want string, messages ...string) {
	t.Helper()
	convert(t, f, snippet(input), pipeline.HTML{}).check(t, want, messages)
}

// ForFormat returns f, told that the output format is format. Otherwise a filter
// under test is told the format of the comparison.
func ForFormat(format string, f filter.Filter) filter.Filter {
	return filter.Func(func(ctx context.Context, doc *ast.Document, env filter.Env) error {
		env.Format = format
		return filter.Chain{f}.Apply(ctx, doc, env)
	})
}

func snippet(text string) pipeline.Input { return pipeline.Input{Reader: strings.NewReader(text)} }

type result struct {
	output   string
	messages []string
	failed   bool
}

// convert only logs the warnings that are not the filter's.
func convert(t testing.TB, f filter.Filter, input pipeline.Input, writer pipeline.Writer) result {
	t.Helper()
	var r result
	var output strings.Builder
	var filtered *ast.Document
	filtering := false
	watched := filter.Func(func(ctx context.Context, doc *ast.Document, env filter.Env) error {
		filtering, filtered = true, doc
		defer func() { filtering = false }()
		return filter.Chain{f}.Apply(ctx, doc, env)
	})
	err := pipeline.Pipeline{Filters: []filter.Filter{watched}, Writer: writer}.Run(t.Context(), pipeline.Job{
		Inputs: []pipeline.Input{input},
		Output: &output,
		Report: func(d diag.Diagnostic) {
			if filtering {
				r.messages = append(r.messages, message(d, input))
			} else {
				t.Log(d)
			}
		},
	})
	if err != nil {
		d, ok := errors.AsType[*diag.Diagnostic](err)
		if !ok {
			d = &diag.Diagnostic{Severity: diag.Error, Message: err.Error()}
		}
		r.messages, r.failed = append(r.messages, message(*d, input)), true
	}
	if _, isDjot := writer.(pipeline.Djot); isDjot && err == nil {
		checkVisible(t, input, filtered)
	}
	r.output = output.String()
	return r
}

// checkVisible fails unless doc can be written as Djot that reads back as doc, which is
// what editing an empty file into it asks.
func checkVisible(t testing.TB, input pipeline.Input, doc *ast.Document) {
	t.Helper()
	_, err := inplace.Source(t.Context(), "", "", filter.Func(func(_ context.Context, empty *ast.Document, _ filter.Env) error {
		*empty = *doc
		return nil
	}), inplace.Options{})
	if d, ok := errors.AsType[*diag.Diagnostic](err); ok {
		t.Errorf("%s cannot be checked as Djot, which has no spelling for its %s; compare it as HTML, or with a .golden.tree file",
			strings.TrimSuffix("the result for "+input.Name, " for "), d.Subject)
	}
}

// message leaves out the name of the input, which differs between systems.
func message(d diag.Diagnostic, input pipeline.Input) string {
	if d.File == input.Name || d.File == "<stdin>" {
		d.File = ""
	}
	return d.String()
}

func (r result) check(t testing.TB, want string, messages []string) {
	t.Helper()
	if !slices.EqualFunc(r.messages, messages, strings.Contains) {
		t.Errorf("the filter's messages (-want +got):\n%s", cmp.Diff(messages, r.messages))
	}
	if diff := diffText(want, r.output); diff != "" && !r.failed {
		t.Errorf("the result (-want +got):\n%s", diff)
	}
}

func diffText(want, got string) string {
	lines := func(text string) []string {
		return strings.Split(strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n")), "\n")
	}
	return cmp.Diff(lines(want), lines(got))
}

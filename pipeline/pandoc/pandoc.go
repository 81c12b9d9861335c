// Package pandoc makes pandoc the reader or the writer of a [pipeline.Pipeline].
//
// The writer takes over the filters of its [external.Runner], so that pandoc runs
// once for all Lua filters, citeproc and the output. If the reader has the same
// runner, that run reads too.
package pandoc

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"slices"
	"strconv"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/external"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
	"github.com/djot2pandoc/djot2pandoc/pipeline/internal/handover"
)

// Writer is pandoc as a [pipeline.Writer]. If a Lua filter ends pandoc early, the
// pipeline's error has [external.ErrStopped].
type Writer struct {
	// Runner is nil for one with the default options.
	Runner *external.Runner
	// To is pandoc's format, such as "docx", "gfm+smart" or "pdf".
	To string
	// Args are further arguments for pandoc, such as "--pdf-engine=typst", under the
	// rules for the runner's PandocArgs.
	Args []string
}

// Format implements [pipeline.Writer]. For a PDF it is what the engine reads.
func (w Writer) Format() string { return pandoc.FormatForFilters(w.To, w.Args) }

// Write implements [pipeline.Writer].
func (w Writer) Write(ctx context.Context, out io.Writer, doc *ast.Document, env filter.Env) error {
	return w.run(ctx, external.Conversion{Document: doc, Format: w.To, Args: w.Args, Output: out}, env)
}

// Offer is for package pipeline, which calls it in place of Write. The writer takes
// the filters from the runner's first on.
func (w Writer) Offer(p pipeline.Pipeline, job pipeline.Job) handover.Offer {
	reader, isPandoc := p.Reader.(Reader)
	offer := handover.Offer{
		Reads:         isPandoc && reader.Runner == w.Runner,
		Leaves:        len(p.Filters),
		LinksPictures: pandoc.LinksPictures(w.To, w.Args, job.OutputFile),
	}
	if i := slices.IndexFunc(p.Filters, w.Runner.Made); i >= 0 {
		offer.Leaves = i
	}
	offer.Convert = func(ctx context.Context, doc *ast.Document, rest handover.Rest, env filter.Env) error {
		c := external.Conversion{
			Document: doc, Filters: rest.Filters, Finish: rest.Finish, Format: w.To, Args: w.args(p.Transforms),
			Output: rest.Output, Inspect: rest.Inspect, Approve: rest.Approve,
		}
		if offer.Reads {
			source, err := reader.source(job.Inputs)
			if err != nil {
				return err
			}
			c.Source = &source
		}
		return w.run(ctx, c, env)
	}
	return offer
}

func (w Writer) run(ctx context.Context, c external.Conversion, env filter.Env) error {
	err := orDefault(w.Runner).Run(ctx, c, env)
	if _, ok := errors.AsType[*external.Error](err); ok {
		return filterFailure(err)
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok && failed.Path == env.OutputFile {
		return files.Cannot("write", failed.Path, err)
	}
	return err
}

func (w Writer) args(t pipeline.Transforms) (args []string) {
	add := func(arg string, on bool) {
		if on {
			args = append(args, arg)
		}
	}
	add("--shift-heading-level-by="+strconv.Itoa(t.ShiftHeadings), t.ShiftHeadings != 0)
	add("--number-sections", t.NumberSections)
	add("--toc", t.TOC)
	add("--toc-depth="+strconv.Itoa(t.TOCDepth), t.TOCDepth != 0)
	add("--id-prefix="+t.IDPrefix, t.IDPrefix != "")
	return append(args, w.Args...)
}

// filterFailure gives a filter's error the code that it has if a pipeline runs it.
func filterFailure(err error) error {
	inner, ok := errors.AsType[*diag.Diagnostic](err)
	if !ok {
		return &diag.Diagnostic{Severity: diag.Error, Code: filter.CodeFilter, Message: err.Error(), Err: err}
	}
	if inner.Code == "" {
		inner.Code = filter.CodeFilter
	}
	return err
}

func orDefault(runner *external.Runner) *external.Runner {
	if runner == nil {
		return external.NewRunner(external.Options{})
	}
	return runner
}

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
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc/flags"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
)

// Writer is pandoc as a [pipeline.Converter]. If a Lua filter ends pandoc early, the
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
func (w Writer) Format() string { return w.output("").Writer() }

// LinksPictures implements [pipeline.Converter].
func (w Writer) LinksPictures(outputFile string) bool { return w.output(outputFile).LinksPictures() }

func (w Writer) output(file string) pandoc.Output {
	settings, _, _ := flags.Pandoc().Parse(w.Args) // the runner reports a mistake
	return pandoc.Output{Format: w.To, File: file, Settings: settings}
}

// Write implements [pipeline.Writer].
func (w Writer) Write(ctx context.Context, out io.Writer, doc *ast.Document, env filter.Env) error {
	return w.run(ctx, external.Conversion{Document: doc, Format: w.To, Args: w.Args, Output: out}, env)
}

// Convert implements [pipeline.Converter].
func (w Writer) Convert(ctx context.Context, c pipeline.Conversion, env filter.Env) (err error) {
	conversion := external.Conversion{
		Document: c.Document, Filters: c.Filters, Format: w.To, Args: w.args(c.Transforms),
		Output: c.Output, Inspect: c.Inspect, Approve: c.Approve,
	}
	switch reader, isPandoc := c.Reader.(Reader); {
	case c.Document != nil:
	case isPandoc && reader.Runner == w.Runner && !slices.ContainsFunc(c.Inputs, isNamedStream):
		conversion.Source = new(external.Source)
		*conversion.Source, err = reader.source(c.Inputs)
	default:
		conversion.Document, err = c.Reader.Read(ctx, c.Inputs, env)
	}
	if err != nil {
		return err
	}
	return w.run(ctx, conversion, env)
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

package external

import (
	"context"
	"errors"
	"io"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
)

// Convert has pandoc write doc to w in a format such as "latex", "gfm+smart" or
// "docx", as Lua's pandoc.write does. It writes nothing unless pandoc succeeds.
//
// An error is not an *[Error], as no filter failed. It wraps [ErrNoPandoc],
// pandoc's *[os/exec.ExitError] or the context's error, if one was the cause.
func (r *Runner) Convert(ctx context.Context, w io.Writer, doc *ast.Document, format string) error {
	return r.Run(ctx, Conversion{Document: doc, Format: format, Output: w}, filter.Env{})
}

// ConvertFile is [Runner.Convert] to a file, which is untouched unless pandoc
// succeeds. If format is "", pandoc chooses it by the file's suffix.
func (r *Runner) ConvertFile(ctx context.Context, path string, doc *ast.Document, format string) error {
	return r.Run(ctx, Conversion{Document: doc, Format: format}, filter.Env{OutputFile: path})
}

// Conversion is a document for pandoc to filter and write.
type Conversion struct {
	// Document is changed by the filters. If Source is set, pandoc reads that in its
	// place, and it may be nil.
	Document *ast.Document
	Source   *Source
	// Filters are of any kind. Go filters have a time limit and an observer only within a
	// [Runner.Chain].
	Filters []filter.Filter
	// Format is pandoc's. If it is "", pandoc chooses it by the output's suffix.
	Format string
	// Args come before [Options.PandocArgs].
	Args []string
	// Output takes the result, after what Lua filters print in the last run. If it
	// is nil, the environment's OutputFile is replaced, and its folder is made.
	Output io.Writer

	// Inspect, if set, is shown the document as the last filter left it.
	Inspect func(*ast.Document)
	// Approve, if set, is asked once pandoc has succeeded. After an error from it
	// there is no output.
	Approve func() error
}

// Run gives the result that pandoc would with the same filters and arguments. The
// filters from the first Lua filter or citeproc on go to the run that writes,
// unless Go filters come between them.
//
// Pandoc's warnings go to env. Filters are told env.Format, or if that is "" the
// conversion's. A filter that fails gives an *[Error]; other errors are as for
// [Runner.Convert].
func (r *Runner) Run(ctx context.Context, c Conversion, env filter.Env) error {
	if c.Output == nil && env.OutputFile == "" {
		return errors.New("the conversion has no output")
	}
	return r.do(ctx, c, true, env)
}

package external

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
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
	Filters  []filter.Filter
	// Finish, if set, is applied to the result of the filters as no stage of theirs:
	// it has no time limit and no observer, and its error is returned as it is.
	Finish filter.Filter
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
	j := r.newJob(c.Document, env)
	j.conversion, j.env.Format = &c, cmp.Or(env.Format, c.Format)
	switch {
	case c.Output == nil && j.env.OutputFile == "":
		return errors.New("the conversion has no output")
	case c.Document == nil && c.Source == nil:
		return errNilDocument
	}
	j.doc, j.unread = cmp.Or(c.Document, &ast.Document{}), c.Source
	filters := r.flatten(c.Filters)
	// A filter that pandoc does not run must still see the metadata that it adds.
	if (len(filters) > 0 || c.Finish != nil) && j.addsMetadata() {
		if first, _ := j.row(ctx, filters); len(first) == 0 {
			if err := j.filterInPandoc(ctx, nil); err != nil {
				return err
			}
		}
	}
	left, err := j.filter(ctx, filters)
	if err == nil && c.Finish != nil {
		if err = j.settle(ctx); err == nil {
			err, j.encoded = c.Finish.Apply(ctx, j.doc, j.env), nil
		}
	}
	if err == nil {
		err = j.start(ctx, left, true)
	}
	if _, blamed := errors.AsType[*Error](err); !blamed && errors.Is(err, ErrNoPandoc) {
		return fmt.Errorf("this output format %w", err)
	}
	return err
}

// options returns the arguments that pandoc gets from a runner in this job.
func (j *job) options(from *Runner) []pandoc.Arg {
	if j.conversion == nil {
		return pandoc.Split(from.opts.PandocArgs)
	}
	return pandoc.Split(slices.Concat(j.conversion.Args, from.opts.PandocArgs))
}

func (j *job) addsMetadata() bool { return slices.ContainsFunc(j.options(j.runner), setsMetadata) }

func (j *job) hasOption(name string) bool {
	return slices.ContainsFunc(j.options(j.runner), func(arg pandoc.Arg) bool { return arg.Name == name })
}

// tellsWhatItWrites reports whether filters are to be told the format that pandoc
// would tell them. For a PDF that is the one that the engine reads.
func (j *job) tellsWhatItWrites() bool {
	format := j.conversion.Format
	return format == "" || format == "pdf" || formatName(format) == formatName(j.env.Format)
}

func isPDF(path string) bool { return strings.EqualFold(filepath.Ext(path), ".pdf") }

// isBinary reports whether the job's result is not text.
func (j *job) isBinary() bool {
	format := formatName(j.env.Format)
	if j.conversion != nil {
		format = formatName(cmp.Or(j.conversion.Format, strings.TrimPrefix(filepath.Ext(j.env.OutputFile), ".")))
	}
	return j.conversion != nil && isPDF(j.env.OutputFile) ||
		slices.Contains([]string{"docx", "odt", "pptx", "epub", "epub2", "epub3", "chunkedhtml", "pdf"}, format)
}

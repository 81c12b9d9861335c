package command

import (
	"context"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/options"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/crossref"
	"github.com/djot2pandoc/djot2pandoc/internal/migrate"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
	"github.com/djot2pandoc/djot2pandoc/site"
)

// readBook reads the chapters that are to be moved to Djot as one document. The result is
// nil if the inputs are separate pages.
func (r *run) readBook(ctx context.Context) (book migrate.Book, err error) {
	if !r.MovesBook || len(r.Inputs) < 2 || r.Settings.On("file-scope") {
		return nil, nil
	}
	job := pipeline.Job{Output: io.Discard, Report: r.messages.Warn}
	for i, path := range r.Inputs {
		if i > 0 {
			name := filepath.Join(filepath.Dir(path), "boundary.md")
			job.Inputs = append(job.Inputs, pipeline.Input{Name: name, Reader: strings.NewReader("\n\n" + migrate.Boundary + "\n\n")})
		}
		job.Inputs = append(job.Inputs, pipeline.Input{Name: path})
	}
	var whole ast.Document
	job.Relink = filter.Func(func(_ context.Context, doc *ast.Document, _ filter.Env) error {
		whole, *doc = *doc, ast.Document{} // nothing is left to write
		return nil
	})
	opts, p := *r.Options, r.pipeline
	opts.Filters, opts.Output, opts.OutputDir, p.Filters = nil, options.Stream, "", nil
	if err := r.convert(ctx, p, job, &opts, r.messages, nil); err != nil {
		return nil, err
	}
	if book, err = migrate.Cut(&whole, r.Inputs); err != nil {
		return nil, report.Filef("", "cannot tell the chapters apart: %v", err).
			WithHint("Close it, or give --file-scope to read each file alone.")
	}
	return book, nil
}

// asChapter has a page converted as the chapter that it is in book. The warnings of
// reading have been given for the whole.
func asChapter(task *site.Task, book migrate.Book) {
	name, isRead, warn := task.Page.Name, false, task.Job.Report
	chapter := filter.Func(func(_ context.Context, doc *ast.Document, _ filter.Env) error {
		doc.Blocks, isRead = book.Chapter(name, doc.Blocks), true
		return nil
	})
	task.Pipeline.Filters = slices.Concat([]filter.Filter{chapter}, task.Pipeline.Filters)
	task.Job.Report = func(d diag.Diagnostic) {
		if isRead {
			warn(d)
		}
	}
}

// crossrefLabels is the filter for Markdown that is written as Djot.
type crossrefLabels struct{}

func (crossrefLabels) Apply(_ context.Context, doc *ast.Document, _ filter.Env) error {
	migrate.Labels(doc)
	return nil
}

// Concerns has a pipeline read references such as @fig:a, which would else be escaped.
func (crossrefLabels) Concerns(sources ...string) bool {
	return crossref.MayRefer(sources...) ||
		slices.ContainsFunc(sources, func(text string) bool { return strings.Contains(text, "{#eq:") || strings.Contains(text, "{#lst:") })
}

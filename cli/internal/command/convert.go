package command

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/format"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/options"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/crossref"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
)

const stdinName = "<stdin>"

// slowToWrite is the size of input from which Ctrl-C is likely enough to come
// during writing that a handler, to remove the draft, is worth its start-up.
const slowToWrite = 2 << 20

// convertInputs makes one document of all the inputs.
func (r *run) convertInputs(ctx context.Context) error {
	hasWork := r.RunsPrograms() || len(r.command.Filters) > 0
	size := r.inputSize()
	if r.process.expectInput(size); hasWork {
		r.process.expectWork()
	}
	if stdin, ok := r.streams.In.(*os.File); ok && slices.Contains(r.Inputs, options.Stream) && isTerminal(stdin) && !r.Quiet {
		fmt.Fprintf(r.messages, "%s: reading a document from the terminal; to see the options, run %[1]s --help\n", r.command.Name)
	}
	job := r.job()
	job.Progress = func(stage pipeline.Stage) {
		if stage != pipeline.Filtering && !r.InputFormat().ByPandoc {
			return
		}
		r.messages.Flush()
		// Not before the input is read, since a handler cannot end a wait for it.
		if r.RunsPrograms() || job.Output == nil && (size >= slowToWrite || size == files.UnknownSize) {
			r.process.catchSignals()
		}
	}
	var numbering filter.Filter
	if r.Crossref || r.AutoCrossref {
		numbering = crossref.New(r.crossrefOptions())
	}
	return r.convert(ctx, r.pipeline, job, r.Options, r.messages, numbering)
}

// inputSize returns the bytes of all inputs, or [files.UnknownSize].
func (r *run) inputSize() (size int64) {
	for _, path := range r.Inputs {
		info, ok := r.statInput(path)
		if !ok || !info.Mode().IsRegular() {
			return files.UnknownSize
		}
		size += info.Size()
	}
	return size
}

// job returns the job for the inputs and the output of the command line.
func (r *run) job() pipeline.Job {
	job := pipeline.Job{Inputs: pipeline.Files(r.Inputs...), OutputFile: r.Output, Report: r.messages.Warn}
	if i := slices.Index(r.Inputs, options.Stream); i >= 0 {
		job.Inputs[i] = pipeline.Input{Reader: r.streams.In}
	}
	if r.Output == options.Stream {
		job.Output, job.OutputFile = r.streams.Out, ""
	}
	if r.FailIfWarnings {
		job.Approve = func() error { return checkWarnings(r.Options, r.messages) }
	}
	return job
}

// convert runs numbering, unless it is nil, after the filters but before citeproc.
func (r *run) convert(ctx context.Context, p pipeline.Pipeline, job pipeline.Job, opts *options.Options, messages *report.Report, numbering filter.Filter) (err error) {
	if in, stated := opts.StatedInput(); stated && !in.ByPandoc {
		p.Reader = in.Reader()
	}
	if opts.To.Writer == format.Djot && pandoc.Is(opts.InputFormat().Name(), pandoc.Markdown) {
		p.Filters = append(slices.Clip(p.Filters), crossrefLabels{})
	}
	start, tell := time.Now(), job.Progress
	job.Progress = func(stage pipeline.Stage) {
		if stage == pipeline.Filtering {
			r.warnOfSuffixes(opts, messages)
			messages.Timing(opts.StageName("read"), time.Since(start))
		}
		if start = time.Now(); tell != nil {
			tell(stage)
		}
	}
	if job.Relink != nil { // the wait for the other pages is no part of writing
		job.Relink = filter.Chain{job.Relink, filter.Func(func(context.Context, *ast.Document, filter.Env) error {
			start = time.Now()
			return nil
		})}
	}
	last := r.last
	if opts.AutoCiteproc && opts.OutputDir == "" { // a site runs it once for all pages
		last = slices.Concat([]filter.Filter{r.citeproc()}, last)
	}
	if opts.RunsPrograms() {
		err = r.command.Programs.Run(ctx, p, job, Conversion{
			Options: opts, Messages: messages, Stdout: r.streams.Out, Inputs: &r.inputs, BeforeCiteproc: numbering, Last: last,
		})
	} else {
		if numbering != nil {
			p.Filters = append(p.Filters, numbering)
		}
		p.Filters = append(p.Filters, last...)
		err = p.Run(ctx, job)
	}
	if err == nil {
		messages.Timing(opts.StageName("write "+opts.To.Name), time.Since(start))
	}
	return r.explain(err)
}

// warnOfSuffixes tells of a file such as page.html, which pandoc would have read
// as what it is.
func (r *run) warnOfSuffixes(opts *options.Options, messages *report.Report) {
	if _, stated := opts.StatedInput(); stated {
		return
	}
	for _, path := range opts.Inputs {
		if name := format.PandocInputOf(path); name != "" {
			messages.Warn(diag.Diagnostic{File: path, Code: report.CodeInputFormat, Subject: name,
				Message: "reading this as " + opts.InputFormat().Name() + "; if it is " + name + ", run: " + r.throughPandoc(path)})
		}
	}
}

// checkWarnings returns the failure that --fail-if-warnings asks for, if any.
func checkWarnings(opts *options.Options, messages *report.Report) error {
	if !opts.FailIfWarnings || messages.Warnings() == 0 {
		return nil
	}
	var name string
	if len(opts.Inputs) == 1 {
		name = inputName(opts.Inputs[0])
	}
	failure := report.Filef(name, "nothing was written, because of warnings and --fail-if-warnings")
	failure.Status = report.HadWarnings
	return failure
}

func inputName(path string) string {
	if path == options.Stream {
		return stdinName
	}
	return path
}

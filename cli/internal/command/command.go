// Package command is what djot2pandoc and filter-runner share: it turns a command
// line into a pipeline, runs that, and reports. The stages that start other
// programs are in package programs, which only the second links.
package command

import (
	"context"
	"io"
	"os"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/options"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
	"github.com/djot2pandoc/djot2pandoc/reader"
	"github.com/djot2pandoc/djot2pandoc/site"
)

// Command is a program.
type Command struct {
	options.Command
	// Filters are compiled in, and run before those of the command line, unless they are
	// [Last].
	Filters []filter.Filter
	// Programs is nil in a command that starts none.
	Programs Programs
	// Highlighter returns what colours code in a style, or by the text of a theme file.
	// It is nil in a command that colours none.
	Highlighter func(style, theme string) (pipeline.Highlighter, error)
	// Site, if set, may change how a site is about to be built.
	Site func(*site.Site, *site.Builder)
	// Reported, if set, is given the report at the end, with its log.
	Reported func(*report.Report)
}

// Last is a compiled-in filter that runs after all others, and after citeproc.
type Last struct{ filter.Chain }

// Programs is the part of a command that starts other programs.
type Programs interface {
	// Run adds to p the command line's filters, and pandoc as its reader or writer,
	// and has it do the job.
	Run(ctx context.Context, p pipeline.Pipeline, job pipeline.Job, with Conversion) error
	// Citeproc returns citeproc as a filter of its own.
	Citeproc(with Conversion) filter.Filter
	// HasPandoc reports whether there is a pandoc on PATH.
	HasPandoc() bool
	// Edit returns the text of a Djot file with the changes that the filters of p and
	// of the command line make.
	Edit(ctx context.Context, p pipeline.Pipeline, file reader.Source, with Conversion) (string, error)
	// ReadMetadata has pandoc read a metadata file.
	ReadMetadata(ctx context.Context, path string, with Conversion) (ast.MetaMap, error)
	// Ask has pandoc answer an [options.PandocQuery].
	Ask(ctx context.Context, opts *options.Options, stdout, stderr io.Writer) error
}

// Conversion is what [Programs] need besides the pipeline and the job.
type Conversion struct {
	Options  *options.Options
	Messages *report.Report
	Stdout   io.Writer
	// Inputs may not be written.
	Inputs *files.Set
	// BeforeCiteproc, if set, runs there, or else after the last filter.
	BeforeCiteproc filter.Filter
	// Last run after all other filters.
	Last []filter.Filter
}

// Streams are a command's standard input, output and error.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// Main runs the command as the whole of this process, and does not return.
func (c Command) Main() {
	ctx, process := startProcess()
	streams := Streams{os.Stdin, os.Stdout, os.Stderr}
	if len(c.Filters) > 0 {
		os.Stdout = os.Stderr // so that a filter's stray fmt.Println does not land in the document
	}
	process.exit(c.run(ctx, os.Args[1:], streams, process))
}

// Run runs the command with the arguments that follow its name. It leaves
// signals and the garbage collector alone; to interrupt it, cancel ctx.
func (c Command) Run(ctx context.Context, args []string, streams Streams) report.Status {
	return c.run(ctx, args, streams, nil)
}

// run is one command line at work.
type run struct {
	*options.Options
	command  Command
	streams  Streams
	process  *process
	messages *report.Report

	inputs   files.Set         // everything that is read, and so must not be written
	pipeline pipeline.Pipeline // but for the programs
	last     []filter.Filter
}

func (c Command) run(ctx context.Context, args []string, streams Streams, process *process) report.Status {
	opts, err := c.Parse(args)
	if err != nil {
		messages := report.New(streams.Err, report.Options{Program: c.Name})
		messages.Fail(err)
		messages.Flush()
		return messages.Status()
	}
	if opts.CanDoWithoutPandoc() && !c.Programs.HasPandoc() {
		opts.DoWithoutPandoc()
	}
	r := &run{Options: opts, command: c, streams: streams, process: process}
	r.messages = report.New(streams.Err, report.Options{Program: c.Name, Quiet: opts.Quiet, Verbose: opts.Verbose, Log: opts.Log != "" || c.Reported != nil, NoWarn: opts.NoWarn})
	finish(ctx, r.messages, r.work(ctx))
	if r.messages.Flush(); c.Reported != nil {
		c.Reported(r.messages)
	}
	return r.messages.Status()
}

func (r *run) work(ctx context.Context) error {
	if r.InPlace {
		return r.editInPlace(ctx)
	}
	if r.Query == options.NoQuery && r.OutputDir != "" {
		return r.buildSite(ctx)
	}
	if err := r.guardFiles(r.Inputs); err != nil {
		return err
	}
	return r.logged(ctx, func() error {
		if r.Query != options.NoQuery {
			return r.query(ctx)
		}
		if err := r.prepare(ctx); err != nil {
			return err
		}
		return r.convertInputs(ctx)
	})
}

// finish reports how some work ended. An interruption fails without a message.
func finish(ctx context.Context, messages *report.Report, err error) {
	switch {
	case err == nil:
	case ctx.Err() != nil:
		messages.FailSilently()
	default:
		messages.Fail(err)
	}
}

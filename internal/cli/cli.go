// Package cli is the commands djot2pandoc and filter-runner, but for starting
// other programs: that is in package programs, which only the second links.
package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/cli/format"
	"github.com/djot2pandoc/djot2pandoc/internal/cli/options"
	"github.com/djot2pandoc/djot2pandoc/internal/cli/report"
	"github.com/djot2pandoc/djot2pandoc/internal/version"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

// Command is a program.
type Command struct {
	options.Command
	// NewPrograms is needed if the command runs programs.
	NewPrograms func(Job) Programs
}

// Programs does the parts of one [Job] that need other programs.
type Programs interface {
	// Filter runs the filters.
	Filter(ctx context.Context, doc *ast.Document) error
	// Convert has pandoc write doc to w.
	Convert(ctx context.Context, w io.Writer, doc *ast.Document) error
	// ConvertFile has pandoc replace the output file, if it succeeds.
	ConvertFile(ctx context.Context, doc *ast.Document) error
}

// Streams are a command's standard input, output and error.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// Main runs the command as the whole of this process, and does not return.
func (c Command) Main() {
	process := startProcess()
	process.exit(c.run(context.Background(), os.Args[1:], Streams{os.Stdin, os.Stdout, os.Stderr}, process))
}

// Run runs the command with the arguments that follow its name. It leaves
// signals and the garbage collector alone; to interrupt it, cancel ctx.
func (c Command) Run(ctx context.Context, args []string, streams Streams) report.Status {
	return c.run(ctx, args, streams, nil)
}

func (c Command) run(ctx context.Context, args []string, streams Streams, process *process) report.Status {
	opts, err := c.Parse(args)
	if err != nil {
		messages := report.New(streams.Err, report.Options{Program: c.Name})
		messages.Fail(err)
		messages.Flush()
		return messages.Status()
	}
	messages := report.New(streams.Err, report.Options{Program: c.Name, Quiet: opts.Quiet, Verbose: opts.Verbose, Log: opts.Log != ""})
	r := &run{command: c, streams: streams, process: process}
	job := Job{Options: opts, Report: messages, run: r}
	switch {
	case opts.Query != options.NoQuery:
		job.finish(ctx, job.query(ctx))
	case opts.OutputDir != "":
		job.finish(ctx, job.buildSite(ctx))
	default:
		job.finish(ctx, job.convertInputs(ctx))
	}
	if r.mayLog {
		err := job.output(context.WithoutCancel(ctx), opts.Log, messages.WriteLog)
		job.finish(ctx, err)
	}
	messages.Flush()
	return messages.Status()
}

// finish reports how a job ended. An interruption fails without a message, and
// a reader that has seen enough of the output is no failure at all.
func (j Job) finish(ctx context.Context, err error) {
	switch {
	case err == nil || errors.Is(err, errClosedPipe):
	case ctx.Err() != nil || j.run.process.interrupted():
		j.Report.FailSilently()
	default:
		j.Report.Fail(err)
	}
}

func (j Job) query(ctx context.Context) error {
	if err := j.guardFiles(j.Inputs); err != nil {
		return err
	}
	return j.output(ctx, j.Output, func(w io.Writer) error {
		_, err := io.WriteString(w, j.run.command.answer(j.Options))
		return err
	})
}

// answer returns what a query prints.
func (c Command) answer(opts *options.Options) string {
	var lines []string
	switch opts.Query {
	case options.Version:
		lines = []string{c.Name + " " + version.String()}
	case options.InputFormats:
		lines = format.InputNames()
	case options.OutputFormats:
		lines = c.OutputNames()
	case options.Extensions:
		lines = opts.From.Extensions()
	case options.DefaultTemplate:
		return writer.DefaultHTMLTemplate()
	default:
		return c.Help()
	}
	return strings.Join(append(lines, ""), "\n")
}

package cli

import (
	"context"
	"html/template"
	"time"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/cli/format"
	"github.com/djot2pandoc/djot2pandoc/internal/cli/options"
	"github.com/djot2pandoc/djot2pandoc/internal/cli/report"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// run is what the jobs of one command line share. They only read it.
type run struct {
	command Command
	streams Streams
	process *process

	inputs        files.Set // everything that is read, and so must not be written
	mayLog        bool      // the log has been asked for and overwrites nothing
	metadataFiles []reader.Source
	template      *template.Template
}

// Job is the making of one output.
type Job struct {
	*options.Options
	Report *report.Report
	// InputFormat is known once the inputs are read.
	InputFormat format.Input

	run *run
	// relink, in a site, points a page's links at the other pages.
	relink func(*ast.Document)
}

// convertInputs makes one document of all the inputs.
func (j Job) convertInputs(ctx context.Context) error {
	if err := j.guardFiles(j.Inputs); err != nil {
		return err
	}
	if err := j.prepare(); err != nil {
		return err
	}
	return j.convert(ctx)
}

// prepare does what a site needs only once.
func (j Job) prepare() (err error) {
	if j.To.IsBinary() && j.Output == options.Stream && j.OutputDir == "" && isTerminal(j.run.streams.Out) {
		return report.Usagef("%s is not text, and would garble the terminal", j.To.Name).
			WithHint("Name a file: -o out%s", j.To.Suffix())
	}
	j.warnIfIgnored(j.UnusedPandocArg(), "what follows -- is for pandoc, and "+j.To.Name+" is written without it")
	j.warnIfIgnored(j.UnusedPageFlag(), "the output is "+j.To.Name+"; for a page, give -s -t html")
	for _, path := range j.MetadataFiles {
		text, err := readSmallFile(path)
		if err != nil {
			return err
		}
		j.run.metadataFiles = append(j.run.metadataFiles, reader.Source{Name: path, Text: text})
	}
	if j.Template != "" && j.To.Writer == format.HTML {
		j.run.template, err = readTemplate(j.Template)
	}
	return err
}

// warnIfIgnored tells of an argument that has no effect, if there is one.
func (j Job) warnIfIgnored(arg, reason string) {
	if arg != "" {
		j.Report.Warn(report.Message{Code: report.CodeUnusedArgument, Subject: arg, Text: arg + " is ignored: " + reason})
		j.Report.Flush()
	}
}

func (j Job) convert(ctx context.Context) error {
	start := time.Now()
	in, err := j.read()
	if err != nil {
		return err
	}
	j.InputFormat = in.format
	if err := j.addMetadata(in); err != nil {
		return err
	}
	j.timing("read", start)

	var programs Programs
	if j.RunsPrograms() {
		j.run.process.expectWork()
		ctx = j.run.process.catchSignals(ctx)
		programs = j.run.command.NewPrograms(j)
	}
	if err := j.filter(ctx, in, programs); err != nil {
		return err
	}

	start = time.Now()
	if j.relink != nil {
		j.relink(in.doc)
	}
	if err := j.transform(ctx, in.doc); err != nil {
		return err
	}
	if err := j.write(ctx, in, programs); err != nil {
		return err
	}
	j.timing("write "+j.To.Name, start)
	return nil
}

// filter runs the filters, and then reports the #links that still have no target.
func (j Job) filter(ctx context.Context, in *input, programs Programs) error {
	if len(j.Filters) > 0 {
		if err := programs.Filter(ctx, in.doc); err != nil {
			return err
		}
	}
	if len(j.Filters) > 0 || len(in.heldBack) > 0 {
		j.checkLinks(in)
	}
	return nil
}

func (j Job) timing(stage string, start time.Time) { j.Timing(stage, time.Since(start)) }

// Timing reports how long a stage took, under --verbose.
func (j Job) Timing(stage string, took time.Duration) {
	if j.OutputDir != "" {
		stage = j.Inputs[0] + ": " + stage
	}
	j.Report.Timing(stage, took)
}

// name is the input to name in a message about the document as a whole, or ""
// if there are several.
func (j Job) name() string {
	if len(j.Inputs) > 1 {
		return ""
	}
	return inputName(j.Inputs[0])
}

// failure returns the error for a fault with the document as a whole.
func (j Job) failure(err error) *report.Error { return report.Filef(j.name(), "%v", err) }

// checkWarnings is the last chance for --fail-if-warnings to keep the output
// from being written.
func (j Job) checkWarnings() error {
	if !j.FailIfWarnings || j.Report.Warnings() == 0 {
		return nil
	}
	return j.WarningsError()
}

// WarningsError returns the failure that --fail-if-warnings asks for.
func (j Job) WarningsError() error {
	failure := report.Filef(j.name(), "nothing was written, because of warnings and --fail-if-warnings")
	failure.Status = report.HadWarnings
	return failure
}

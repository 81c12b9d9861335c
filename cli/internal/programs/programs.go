// Package programs is the part of filter-runner that starts other programs:
// filters, and pandoc for the formats that only it reads or writes.
package programs

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os/exec"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/command"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/format"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/options"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/external"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
	stage "github.com/djot2pandoc/djot2pandoc/pipeline/pandoc"
)

// Programs implements [command.Programs].
type Programs struct{}

// Ask implements [command.Programs].
func (Programs) Ask(ctx context.Context, opts *options.Options, stdout, stderr io.Writer) error {
	runner := external.NewRunner(external.Options{Pandoc: opts.Pandoc, Stderr: stderr})
	return explain(runner.Print(ctx, stdout, opts.QueryArgs...), opts)
}

// HasPandoc implements [command.Programs].
func (Programs) HasPandoc() bool { return external.NewRunner(external.Options{}).HasPandoc() }

// Citeproc implements [command.Programs].
func (Programs) Citeproc(with command.Conversion) filter.Filter {
	return external.NewRunner(runnerOptions(with)).Citeproc()
}

// ReadMetadata implements [command.Programs].
func (Programs) ReadMetadata(ctx context.Context, path string, with command.Conversion) (ast.MetaMap, error) {
	opts := with.Options
	runner := external.NewRunner(external.Options{
		Pandoc: opts.Pandoc, Timeout: opts.Timeout, Stderr: with.Messages.Stderr(), Settings: pandoc.Settings{pandoc.Set("metadata-file", path)},
	})
	empty := external.Source{Format: "native", Text: strings.NewReader("[]")}
	doc, err := runner.Read(ctx, empty, filter.Env{}.WithReporter(with.Messages.Warn))
	if err != nil {
		return nil, explain(err, opts)
	}
	return doc.Meta, nil
}

// Run implements [command.Programs].
func (Programs) Run(ctx context.Context, p pipeline.Pipeline, job pipeline.Job, with command.Conversion) error {
	opts := with.Options
	c := &conversion{Conversion: with}
	// What Lua filters print must not land in our document or log.
	var printed bytes.Buffer
	prints := with.Stdout
	if job.Output != nil || opts.Log == options.Stream {
		prints = &printed
	}
	c.addTo(&p, prints)
	err := p.Run(ctx, job)
	if errors.Is(err, external.ErrStopped) && opts.Log != options.Stream {
		_, err = printed.WriteTo(with.Stdout)
		return err
	}
	_, _ = printed.WriteTo(with.Messages) // it cannot fail
	if errors.Is(err, external.ErrStopped) {
		return nil
	}
	return explain(err, opts)
}

// conversion is one job with programs.
type conversion struct {
	command.Conversion
	runner *external.Runner
	stages int // that have been dumped
}

func (c *conversion) addTo(p *pipeline.Pipeline, prints io.Writer) {
	opts := c.Options
	in := opts.InputFormat()
	writes := opts.To.Writer == format.Pandoc
	settings := runnerOptions(c.Conversion)
	settings.Stdout = prints
	if !writes {
		settings.MediaDir = opts.ExtractMedia
	}
	if opts.Verbose || opts.DumpDir != "" {
		settings.Observe = c.observe
	}
	c.runner = external.NewRunner(settings)

	if in.ByPandoc {
		p.Reader = stage.Reader{Runner: c.runner, From: in.Spec}
	}
	if writes {
		p.Writer = writer{stage.Writer{Runner: c.runner, To: opts.To.Spec}, opts.PandocOutput()}
	}
	if filters := c.filters(); len(filters) > 0 {
		p.Filters = append(p.Filters, c.runner.Chain(filters...))
	}
	p.Filters = append(p.Filters, c.Last...)
}

func runnerOptions(with command.Conversion) external.Options {
	opts := with.Options
	return external.Options{
		Pandoc: opts.Pandoc, APIVersion: opts.PandocAPI, DataDir: opts.DataDir, Timeout: opts.Timeout,
		Settings: opts.ForPandoc(), ResourcePath: resourcePath(opts), ReaderExtensions: readerExtensions(opts.InputFormat()),
		Stderr: with.Messages.Stderr(),
	}
}

// writer is pandoc with the command's settings, which its runner has.
type writer struct {
	stage.Writer
	output pandoc.Output
}

func (w writer) Format() string            { return w.output.Writer() }
func (w writer) LinksPictures(string) bool { return w.output.LinksPictures() }

func (w writer) Convert(ctx context.Context, c pipeline.Conversion, env filter.Env) error {
	c.Transforms = pipeline.Transforms{} // they are among the settings
	return w.Writer.Convert(ctx, c, env)
}

// readerExtensions leaves Djot's to package external: pandoc has other names.
func readerExtensions(in format.Input) (names []string) {
	if !strings.HasPrefix(in.Name(), "djot") {
		for _, extension := range in.Extensions() {
			if name, on := strings.CutPrefix(extension, "+"); on {
				names = append(names, name)
			}
		}
	}
	return names
}

// filters returns those of the command line, and the command's own among them.
func (c *conversion) filters() (filters []filter.Filter) {
	if c.Options.DumpDir != "" && len(c.Options.Filters) > 0 {
		filters = append(filters, filter.Named(inputStage, filter.Chain{}))
	}
	numbering := c.BeforeCiteproc
	for _, f := range c.Options.Filters {
		switch f.Kind {
		case pandoc.JSONFilter:
			filters = append(filters, c.runner.Program(f.Name))
		case pandoc.LuaFilter:
			filters = append(filters, c.runner.Lua(f.Name))
		case pandoc.Citeproc:
			if numbering != nil {
				filters, numbering = append(filters, filter.Named(numberingStage, numbering)), nil
			}
			if !c.Options.CitesForSite() {
				filters = append(filters, c.runner.Citeproc())
			}
		}
	}
	if numbering != nil {
		filters = append(filters, filter.Named(numberingStage, numbering))
	}
	return filters
}

// explain keeps the exit statuses that the command shares with pandoc.
func explain(err error, opts *options.Options) error {
	if _, explained := errors.AsType[*report.Error](err); err == nil || explained {
		return err
	}
	failure, ok := errors.AsType[*diag.Diagnostic](err)
	if !ok {
		failure = &diag.Diagnostic{Severity: diag.Error, Message: err.Error(), Err: err}
	}
	if errors.Is(err, external.ErrNoPandoc) && opts.Pandoc == "" {
		failure.Hint = cmp.Or(opts.WhyPandoc, "--pandoc PROGRAM names one that is not on PATH.")
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && report.Status(exit.ExitCode()) == report.FilterFailed {
		failure.Code = filter.CodeFilter
	}
	return failure
}

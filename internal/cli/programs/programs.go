// Package programs is the part of filter-runner that starts other programs:
// filters, and pandoc for the formats that only it writes.
package programs

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os/exec"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/external"
	"github.com/djot2pandoc/djot2pandoc/internal/cli"
	"github.com/djot2pandoc/djot2pandoc/internal/cli/format"
	"github.com/djot2pandoc/djot2pandoc/internal/cli/options"
	"github.com/djot2pandoc/djot2pandoc/internal/cli/report"
)

// FilterRunner returns the command filter-runner.
func FilterRunner() cli.Command {
	return cli.Command{Command: options.FilterRunner(), NewPrograms: newPrograms}
}

type programs struct {
	job cli.Job
	// JSON filters have the user's standard error. That of pandoc is read, so
	// that its warnings count like the command's own.
	direct, viaPandoc *external.Runner
	pandocStderr      *pandocMessages
	stages            int
}

func newPrograms(job cli.Job) cli.Programs {
	p := &programs{job: job, pandocStderr: &pandocMessages{report: job.Report}}
	opts := external.Options{
		Pandoc: job.Pandoc, APIVersion: job.PandocAPI, DataDir: job.DataDir, Timeout: job.Timeout,
		ResourcePath: resourcePath(job.Options), PandocArgs: pandocArgs(job.Options),
		Standalone: job.Standalone, ReaderExtensions: readerExtensions(job),
		Stderr: job.Report.Stderr(), Observe: p.observe,
	}
	if job.To.Writer != format.Pandoc { // or else pandoc extracts all media
		opts.MediaDir = job.ExtractMedia
	}
	if job.Inputs[0] != options.Stream {
		opts.InputFiles = job.Inputs
	}
	if job.Output != options.Stream {
		opts.OutputFile = job.Output
	}
	p.pandocStderr.file = p.page()
	p.direct = external.NewRunner(opts)
	opts.Stderr = p.pandocStderr
	p.viaPandoc = external.NewRunner(opts)
	return p
}

// readerExtensions leaves Djot's to package external: pandoc has other names.
func readerExtensions(job cli.Job) (names []string) {
	if !strings.HasPrefix(job.InputFormat.Name(), "djot") {
		for _, extension := range job.InputFormat.Extensions() {
			if name, on := strings.CutPrefix(extension, "+"); on {
				names = append(names, name)
			}
		}
	}
	return names
}

// page returns the input to name in a message, which only a site needs.
func (p *programs) page() string {
	if p.job.OutputDir == "" {
		return ""
	}
	return p.job.Inputs[0]
}

func (p *programs) Filter(ctx context.Context, doc *ast.Document) error {
	defer p.pandocStderr.flush()
	filters := make([]filter.Filter, len(p.job.Filters))
	for i, f := range p.job.Filters {
		switch f.Kind {
		case options.Program:
			filters[i] = p.direct.Program(f.Name)
		case options.Lua:
			filters[i] = p.viaPandoc.Lua(f.Name)
		case options.Citeproc:
			filters[i] = p.viaPandoc.Citeproc()
		}
	}
	if err := p.dumpInput(doc); err != nil {
		return err
	}
	err := p.direct.Chain(filters...).Apply(ctx, doc, filter.Env{Format: target(p.job.Options)})
	if _, failed := errors.AsType[*external.Error](err); failed {
		return p.failure(err, report.FilterFailed)
	}
	if err == nil {
		p.warnOfLostImages(doc)
	}
	return err
}

func (p *programs) observe(stage external.Stage) error {
	p.pandocStderr.flush()
	p.job.Timing(stage.Name, stage.Duration)
	p.stages++
	return p.dumpStage(stage)
}

func (p *programs) Convert(ctx context.Context, w io.Writer, doc *ast.Document) error {
	return p.converted(p.viaPandoc.Convert(ctx, w, doc, p.job.To.Spec))
}

func (p *programs) ConvertFile(ctx context.Context, doc *ast.Document) error {
	return p.converted(p.viaPandoc.ConvertFile(ctx, p.job.Output, doc, p.job.To.Spec))
}

// converted keeps the exit statuses that the command shares with pandoc.
func (p *programs) converted(err error) error {
	p.pandocStderr.flush()
	if err == nil {
		return nil
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok && failed.Path == p.job.Output {
		return report.Cannot("write", p.job.Output, err)
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		switch status := report.Status(exit.ExitCode()); status {
		case report.HadWarnings:
			return p.job.WarningsError()
		case report.FilterFailed:
			return p.failure(err, status)
		}
	}
	return p.failure(err, report.Failed)
}

func (p *programs) failure(err error, status report.Status) error {
	failure := report.Filef(p.page(), "%v", err)
	if failure.Status = status; errors.Is(err, external.ErrNoPandoc) && p.job.Pandoc == "" {
		failure.Hint = "--pandoc PROGRAM names one that is not on PATH."
	}
	return failure
}

package cli

import (
	"context"
	"io"
	"path/filepath"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/cli/report"
	"github.com/djot2pandoc/djot2pandoc/internal/cli/site"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
)

// buildSite converts each input to a file of its own.
func (j Job) buildSite(ctx context.Context) error {
	j.run.process.expectWork()
	plan, planErr := site.NewPlan(j.Inputs, j.OutputDir, j.To.Suffix())
	if err := j.guardFiles(plan.Inputs()); err != nil {
		return err
	}
	if planErr != nil {
		return planErr
	}
	if err := j.guardLog(plan); err != nil {
		return err
	}
	if err := j.prepare(); err != nil {
		return err
	}
	if err := j.checkMetadataFiles(); err != nil {
		return err
	}
	if err := j.checkWarnings(); err != nil {
		return err
	}
	ctx = j.run.process.catchSignals(ctx)
	var terminal io.Writer
	if isTerminal(j.run.streams.Err) && !j.Quiet {
		terminal = j.run.streams.Err
	}
	plan.Build(ctx, j.Report, terminal, func(page *site.Page, messages *report.Report) {
		job := j.pageJob(plan, page, messages)
		job.finish(ctx, job.convertPage(ctx, page))
	})
	return ctx.Err()
}

func (j Job) guardLog(plan *site.Plan) error {
	if j.Log == "" {
		return nil
	}
	for _, page := range plan.Pages {
		if filepath.Base(page.Output) == filepath.Base(j.Log) && files.SameOutput(page.Output, j.Log) {
			j.run.mayLog = false
			return report.Usagef("--log names %s, which is the output for %s", j.Log, page.Input)
		}
	}
	return nil
}

// pageJob returns the job as if its command line named only that page.
func (j Job) pageJob(plan *site.Plan, page *site.Page, messages *report.Report) Job {
	opts := *j.Options
	opts.Inputs, opts.Output = []string{page.Input}, page.Output
	opts.MathURL = page.FromTop(j.MathURL)
	opts.CSS = make([]string, len(j.CSS))
	for i, url := range j.CSS {
		opts.CSS[i] = page.FromTop(url)
	}
	if j.DumpDir != "" {
		opts.DumpDir = filepath.Join(j.DumpDir, filepath.FromSlash(page.Path))
	}
	return Job{Options: &opts, Report: messages, run: j.run,
		relink: func(doc *ast.Document) { plan.Relink(doc, page, j.IDPrefix) }}
}

func (j Job) convertPage(ctx context.Context, page *site.Page) error {
	if page.Err != nil {
		return page.Err
	}
	if name, found := j.run.inputs.Find(page.Output); found {
		return report.Filef(page.Input, "not converted: its output %s would overwrite the input %s", page.Output, name)
	}
	return j.convert(ctx)
}

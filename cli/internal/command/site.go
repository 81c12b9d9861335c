package command

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"sync"
	"time"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/format"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/options"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/migrate"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
	"github.com/djot2pandoc/djot2pandoc/site"
)

// buildSite converts each input to a file of its own.
func (r *run) buildSite(ctx context.Context) error {
	r.process.expectWork()
	s := site.OpenDisk(site.Options{
		Inputs: r.Inputs, OutputDir: r.OutputDir, Suffix: r.To.Suffix(), ResourcePath: r.ResourcePath,
		Standalone: r.To.Writer == format.HTML && r.Standalone,
	})
	var documents []string
	for _, page := range s.Pages {
		if r.Log != "" && filepath.Base(page.Output) == filepath.Base(r.Log) && files.SameOutput(r.outputOf(page), r.Log) {
			return report.Usagef("--log names %s, which is the output for %s", r.Log, page.Name)
		}
		documents = append(documents, page.Name)
	}
	if err := r.guardFiles(documents); err != nil {
		return err
	}
	return r.logged(ctx, func() error { return r.buildPages(ctx, s) })
}

// linksResources reports whether the outputs are complete web pages, ours or pandoc's, that
// load their pictures and styles from files.
func (r *run) linksResources() bool {
	return r.Standalone && r.To.Suffix() == ".html" && !r.PandocOutput().FetchesPictures()
}

func (r *run) outputOf(page *site.Page) string {
	return filepath.Join(r.OutputDir, filepath.FromSlash(page.Output))
}

// siteRun tells of a site's pages in order, each with what its programs printed.
type siteRun struct {
	*run
	status statusLine
	book   migrate.Book // nil unless one is being moved to Djot

	mutex sync.Mutex
	parts map[*site.Page]*report.Report
}

func (r *run) buildPages(ctx context.Context, s *site.Site) error {
	if err := r.prepare(ctx); err != nil {
		return err
	}
	book, err := r.readBook(ctx)
	if err != nil {
		return err
	}
	if err := checkWarnings(r.Options, r.messages); err != nil {
		return err
	}
	r.process.catchSignals()

	pages := &siteRun{run: r, book: book, status: statusLine{shown: time.Now()}, parts: map[*site.Page]*report.Report{}}
	if isTerminal(r.streams.Err) && !r.Quiet {
		pages.status.terminal = r.streams.Err
	}
	builder := site.Builder{
		Pipeline: r.pipeline, CopyAssets: r.CopyAssets, Keep: r.SupportFiles(),
		Run: pages.convertPage, RunAddsFilters: r.pageOptions(&site.Page{}).RunsPrograms() || book != nil || len(r.last) > 0,
		Done: pages.done, Report: pages.report,
		Progress: func(stage pipeline.Stage, done int) { pages.progress(stage, done, len(s.Pages)) },
	}
	if r.Crossref || r.AutoCrossref {
		builder.Crossref = new(r.crossrefOptions())
	}
	if r.CitesForSite() {
		builder.Citeproc = r.citeproc()
	}
	if r.Standalone {
		builder.Stylesheets = r.CSS
	}
	if r.command.Site != nil {
		r.command.Site(s, &builder)
	}
	builder.CopyResources = r.linksResources() && builder.Write == nil && !r.Settings.Given("copy-assets")
	_ = builder.Build(ctx, s) // each error has been reported
	pages.status.show("")
	if r.FailIfWarnings && r.messages.Warnings() > 0 && r.messages.Status() == report.OK {
		return &report.Error{Diagnostic: diag.Diagnostic{Message: "the site lacks files, and --fail-if-warnings is given"}, Status: report.HadWarnings}
	}
	return ctx.Err()
}

func (s *siteRun) convertPage(ctx context.Context, task site.Task) error {
	opts, messages := s.pageOptions(task.Page), s.messages.Part()
	s.mutex.Lock()
	s.parts[task.Page] = messages
	s.mutex.Unlock()

	task.Job.Report = func(d diag.Diagnostic) {
		if task.Wants(d) {
			d.File = cmp.Or(d.File, task.Page.Name)
			messages.Warn(d)
		}
	}
	if s.book != nil {
		asChapter(&task, s.book)
	}
	if opts.FailIfWarnings {
		task.Job.Approve = func() error { return checkWarnings(opts, messages) }
	}
	if len(s.last) == 0 && (!opts.RunsPrograms() || !s.Crossref && (!s.CitesForSite() || !opts.HasFilter(pandoc.Citeproc))) {
		task.Numbering = nil // it need not stand among the filters
	}
	return s.convert(ctx, task.Pipeline, task.Job, opts, messages, task.Numbering)
}

// pageOptions returns the options as if the command line named only that page.
func (r *run) pageOptions(page *site.Page) *options.Options {
	opts := *r.Options
	opts.Inputs, opts.Output = []string{page.Name}, r.outputOf(page)
	opts.MathURL = page.FromTop(r.MathURL)
	opts.CSS = make([]string, len(r.CSS))
	for i, url := range r.CSS {
		opts.CSS[i] = page.FromTop(url)
	}
	if r.CitesForSite() && len(r.Filters) == 1 && r.HasFilter(pandoc.Citeproc) {
		opts.Filters = nil
	}
	if r.DumpDir != "" {
		opts.DumpDir = filepath.Join(r.DumpDir, filepath.FromSlash(page.Path))
	}
	return &opts
}

func (s *siteRun) done(page *site.Page, _ string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if part := s.parts[page]; part != nil {
		s.status.show("")
		s.messages.Merge(part)
		delete(s.parts, page)
	}
}

func (s *siteRun) report(d diag.Diagnostic) {
	if s.status.show(""); d.Severity == diag.Warning {
		s.messages.Warn(d)
		return
	}
	failure, ok := errors.AsType[*report.Error](d.Err)
	if !ok {
		failure = &report.Error{Diagnostic: d, Status: report.Failed}
	}
	failure.File = cmp.Or(failure.File, d.File)
	s.messages.Fail(failure)
}

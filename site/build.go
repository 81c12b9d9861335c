package site

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"sync"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/crossref"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
)

// Builder is a way to build sites. The zero value writes HTML fragments. All of its
// functions are optional, and only Run is called from several goroutines at once.
type Builder struct {
	// Pipeline converts each page. Relative URLs of stylesheets and scripts in an
	// [pipeline.HTML] writer count from the top.
	Pipeline pipeline.Pipeline
	// Crossref, if set, has the pages numbered as one document after their filters.
	Crossref *crossref.Options
	// CopyAssets publishes the pictures and other files that the pages refer to.
	CopyAssets bool
	// Stylesheets are copied too. Their URLs count from the top. The default is those
	// of an [pipeline.HTML] writer.
	Stylesheets []string
	// Keep names further files on the disk that no output may replace.
	Keep []string

	// Write takes each output by its path. It is needed unless the site is from
	// [OpenDisk], whose OutputDir is written by default.
	Write func(path string, content []byte) error
	// Report gets the warnings and errors, in the order of the pages.
	Report func(diag.Diagnostic)
	// Done is told of each page in order, just before its diagnostics are reported.
	Done func(page *Page, title string)
	// Progress is told how many pages are through [pipeline.Reading], and then through
	// [pipeline.Writing].
	Progress func(stage pipeline.Stage, pages int)
	// Run does a task in place of task.Pipeline.Run(ctx, task.Job), for a caller that
	// adapts them to the page. It may be called again for a page, and then only what the
	// later call reports should count.
	Run func(ctx context.Context, task Task) error
	// RunAddsFilters says that Run does more than the Pipeline shows, which should not
	// be done twice.
	RunAddsFilters bool
}

// Task is the conversion of a page. Its Relink and its Numbering wait for the other
// pages, so nothing that those need may be held while filters run.
type Task struct {
	Page     *Page
	Pipeline pipeline.Pipeline
	Job      pipeline.Job
	// Numbering runs after the last filter, unless it is put among them.
	Numbering filter.Filter
}

// Build converts the pages of s on all cores. A page that fails does not stop the others.
// The error is that of ctx, or else the first that was reported.
func (b Builder) Build(ctx context.Context, s *Site) error {
	x := &build{Builder: b, site: s}
	if err := x.start(); err != nil {
		x.fail(err)
		return err
	}
	x.pass(ctx, surveyed)
	x.settleContents(ctx)
	x.pass(ctx, filtered)
	x.pass(ctx, written)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if x.assets != nil {
		x.assets.copyAll(ctx)
	}
	return cmp.Or(ctx.Err(), x.failure)
}

// build is the state of [Builder.Build].
type build struct {
	Builder
	schedule
	contents

	site  *Site
	pages []*conversion
	// html is the pipeline's writer, if that is for HTML.
	html      *pipeline.HTML
	layoutIDs []string
	realTop   string  // with no symbolic link in it
	assets    *assets // nil unless they are copied
	// reads has the files on the disk that no output may replace.
	reads files.Set

	writing sync.Mutex
	failure error
}

// conversion is the work on one page.
type conversion struct {
	*Page
	course
	summary

	err         error
	diagnostics []diag.Diagnostic
}

func (b *build) start() error {
	_, onDisk := b.site.fsys.(disk)
	dir := b.site.opts.OutputDir
	if b.Write == nil {
		if !onDisk || dir == "" {
			return errors.New("the site has nowhere to go: want Builder.Write, or OpenDisk with an OutputDir")
		}
		if info, err := os.Stat(dir); err == nil && !info.IsDir() {
			return fault(dir, "a site wants a folder, and this is a file")
		}
	}
	if b.Pipeline.Writer == nil && b.Run == nil {
		b.Pipeline.Writer, _ = pipeline.WriterNamed(pipeline.FormatOf(b.site.opts.Suffix)) // or else each page tells why not
	}
	switch html := b.Pipeline.Writer.(type) {
	case pipeline.HTML:
		b.html = &html
	case *pipeline.HTML:
		b.html = html
	}
	b.layoutIDs = layoutIDs(b.Pipeline, b.html)
	if b.Stylesheets == nil && isStandalone(b.html) {
		b.Stylesheets = b.html.CSS
	}
	b.realTop = b.site.top
	if real, err := followLinks(b.site.fsys, b.site.top); err == nil {
		b.realTop = real
	}
	if b.CopyAssets {
		b.assets = &assets{build: b, byPath: map[string]*asset{}}
	}
	for _, name := range b.Keep {
		b.reads.Add(name)
	}
	for _, page := range b.site.Pages {
		c := &conversion{Page: page, err: page.Err}
		if b.pages = append(b.pages, c); c.err == nil {
			c.err = b.checkSource(page.Name, page.Path)
		}
		if onDisk {
			b.reads.Add(page.Name)
		}
	}
	return nil
}

func (b *build) isUntrusted() bool { return b.Pipeline.Transforms.Safe != nil }

// checkSource refuses a stranger's page that would publish a file from elsewhere.
func (b *build) checkSource(name, fromTop string) error {
	if !b.isUntrusted() {
		return nil
	}
	file, err := followLinks(b.site.fsys, path.Join(b.realTop, fromTop))
	if below := relative(b.realTop, path.Clean(file)); err == nil && below != fromTop && (isOutside(below) || hasHiddenPart(below)) {
		return fault(name, "not read: it is a link to a file that is hidden or outside the top of the site, and the pages are not trusted")
	}
	return nil
}

func isStandalone(html *pipeline.HTML) bool {
	return html != nil && (html.Standalone || html.Template != nil)
}

// convert takes a page from its source to its output, and pauses on the way.
func (b *build) convert(ctx context.Context, c *conversion) error {
	task := Task{Page: c.Page, Pipeline: b.Pipeline}
	task.Job = pipeline.Job{Inputs: pipeline.Files(c.Name), OutputFile: b.outputFile(c.Output)}
	if _, onDisk := b.site.fsys.(disk); !onDisk {
		file, err := b.site.fsys.Open(b.site.file(c.Path))
		if err != nil {
			return files.Cannot("read", c.Name, err)
		}
		defer file.Close()
		task.Job.Inputs[0].Reader = file
		task.Job.Progress = func(stage pipeline.Stage) {
			if stage == pipeline.Filtering {
				file.Close() // before the page pauses
			}
		}
	}
	var output bytes.Buffer
	if b.Write != nil {
		task.Job.Output = &output
	}
	c.diagnostics = nil
	task.Job.Report = func(d diag.Diagnostic) {
		d.File, d.Nodes = cmp.Or(d.File, c.Name), nil
		c.diagnostics = append(c.diagnostics, d)
	}
	if b.html != nil {
		task.Pipeline.Writer = b.pageWriter(c)
	}

	// The filters go by ctx: the time that they wait is not theirs.
	isNumbered := false
	task.Numbering = filter.Func(func(_ context.Context, doc *ast.Document, env filter.Env) error {
		isNumbered, env.Format = true, cmp.Or(b.Pipeline.Target, env.Format)
		return b.number(ctx, c, doc, env)
	})
	task.Job.Relink = filter.Func(func(_ context.Context, doc *ast.Document, env filter.Env) error {
		if !isNumbered {
			if err := task.Numbering.Apply(ctx, doc, env); err != nil {
				return err
			}
		}
		return b.relink(ctx, c, doc, env)
	})
	err := b.run(ctx, task)
	if err == nil && b.assets != nil {
		err = b.assets.noteLayout(c, &output)
	}
	if err == nil && b.Write != nil {
		err = b.write(c.Output, &output)
	}
	return err
}

func (b *build) run(ctx context.Context, task Task) error {
	if b.Run != nil {
		return b.Run(ctx, task)
	}
	return task.Pipeline.Run(ctx, task.Job)
}

// pageWriter returns the pipeline's writer as the page needs it.
func (b *build) pageWriter(c *conversion) pipeline.HTML {
	html := *b.html
	html.MathURL, html.CSS = c.FromTop(html.MathURL), make([]string, len(b.html.CSS))
	for i, url := range b.html.CSS {
		html.CSS[i] = c.FromTop(url)
	}
	html.Site = &c.place
	return html
}

// number is the first step that pages take together. It comes after their filters, and
// before citeproc.
func (b *build) number(ctx context.Context, c *conversion, doc *ast.Document, env filter.Env) error {
	if b.isBefore(surveyed) {
		if err := b.survey(c, doc); err != nil {
			return err
		}
		if !b.holds(c) {
			b.noteTargets(c, b.takeInventory(doc))
			return errPutAside
		}
	}
	if err := b.pause(ctx, c, surveyed); err != nil || b.numbers == nil {
		return err
	}
	return b.numbering(c).Apply(ctx, doc, env)
}

// relink is the last step that pages take together, after all their filters.
func (b *build) relink(ctx context.Context, c *conversion, doc *ast.Document, env filter.Env) error {
	found := b.takeInventory(doc)
	if b.isBefore(filtered) {
		b.noteTargets(c, found)
	}
	if err := b.pause(ctx, c, filtered); err != nil {
		return err
	}
	b.pointAtOutputs(c, found, env)
	if b.Write != nil {
		return nil
	}
	return b.reads.Guard(b.outputFile(c.Output))
}

func (b *build) outputFile(output string) string {
	return filepath.Join(b.site.opts.OutputDir, filepath.FromSlash(output))
}

// write writes an output that no pipeline does.
func (b *build) write(fromTop string, content io.Reader) (err error) {
	b.writing.Lock()
	defer b.writing.Unlock()
	output := b.outputFile(fromTop)
	if b.Write != nil {
		var data []byte
		if data, err = io.ReadAll(content); err == nil {
			err = b.Write(fromTop, data)
		}
	} else if err = b.reads.Guard(output); err != nil {
		return err
	} else if err = os.MkdirAll(filepath.Dir(output), 0o777); err == nil {
		err = files.WriteFrom(output, content)
	}
	if err != nil {
		return files.Cannot("write", output, err)
	}
	return nil
}

// tell reports on a page that is finished.
func (b *build) tell(ctx context.Context, c *conversion) {
	if b.Done != nil {
		b.Done(c.Page, c.title)
	}
	for _, d := range c.diagnostics {
		b.report(d)
	}
	if c.diagnostics = nil; c.err != nil && ctx.Err() == nil {
		b.failIn(c.Name, c.err)
	}
}

func (b *build) report(d diag.Diagnostic) {
	if b.Report != nil {
		b.Report(d)
	}
}

func (b *build) fail(err error) { b.failIn("", err) }

// failIn reports err, which is about file unless it names another.
func (b *build) failIn(file string, err error) {
	d := diag.Diagnostic{Message: err.Error()}
	if placed, ok := errors.AsType[*diag.Diagnostic](err); ok {
		d = *placed
	}
	d.Severity, d.File, d.Err = diag.Error, cmp.Or(d.File, file), err
	b.failure = cmp.Or(b.failure, error(&d))
	b.report(d)
}

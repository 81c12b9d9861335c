package site

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path"
	"sync"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/crossref"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

// Builder is a way to build sites. The zero value writes HTML fragments. All of its
// functions are optional, and only Run is called from several goroutines at once.
type Builder struct {
	// Pipeline converts each page. Relative URLs of stylesheets and scripts in an
	// [pipeline.HTML] writer count from the top.
	Pipeline pipeline.Pipeline
	// Crossref, if set, has the pages numbered as one document after their filters.
	Crossref *crossref.Options
	// Citeproc, if set, then runs once, on a document that has the citations of all pages.
	// It is for a filter such as that of filter/external's Runner.Citeproc. Unless
	// Pipeline.Citations is set, it is skipped where no bibliography is named. Cache may be
	// set with it.
	Citeproc filter.Filter
	Cache    *Cache
	// CopyAssets publishes all files that the pages refer to.
	CopyAssets bool
	// CopyResources publishes only those that they load: pictures, sound, video, stylesheets,
	// fonts and scripts. It replaces no newer file but its own copies.
	CopyResources bool
	// Stylesheets are copied too. Their URLs count from the top. The default is those
	// of an [pipeline.HTML] writer.
	Stylesheets []string
	// Keep names further files on the disk that no output may replace.
	Keep []string

	// Write takes each output by its path. It is needed unless the site is from
	// [OpenDisk], whose OutputDir is written by default.
	Write func(path string, content []byte) error
	// Refers is told at the end of each file that the site would publish under a path,
	// whether it exists or not, and with no path of those that it only reads, such as a
	// bibliography. If it is set, a missing resource always gets a warning.
	Refers func(path, file string)
	// Wrote is given each output that is no copy. If it is set, a file in the OutputDir that
	// has that content already is left alone.
	Wrote func(path string, content []byte)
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
	// Numbering does the work of Crossref and Citeproc. It runs after the last filter,
	// unless it is put among them.
	Numbering filter.Filter
	// Wants reports whether a warning is news. Those about the metadata files are reported
	// once for all pages.
	Wants func(diag.Diagnostic) bool
}

// Build converts the pages of s on all cores. A page that fails does not stop the others.
// The error is that of ctx, or else the first that was reported.
func (b Builder) Build(ctx context.Context, s *Site) error {
	if s == nil || s.fsys == nil {
		return errors.New("there is no site to build: want one from Open or OpenDisk")
	}
	return (&build{Builder: b, site: s}).run(ctx)
}

// build is the state of [Builder.Build].
type build struct {
	Builder
	schedule

	site    *Site
	pages   []*conversion
	realTop string // with no symbolic link in it
	// html is the pipeline's writer, if that is for HTML.
	html      *pipeline.HTML
	layoutIDs []string
	assets    *assets // nil unless they are copied or told of
	// shared is what the metadata files give every page.
	shared       ast.MetaMap
	hasBookTitle bool // from those or the pipeline

	// These are settled between the passes.
	title      string
	settings   ast.MetaMap     // that the first page gives the others
	numbers    *crossref.Index // nil without Crossref
	lacksPages bool            // some could not be read
	owners     map[string]*Page

	// reads has the files on the disk that no output may replace.
	reads   files.Set
	writing sync.Mutex
	failure error
}

func (b *build) run(ctx context.Context) error {
	if err := b.start(ctx); err != nil {
		b.fail(err)
		return cmp.Or(ctx.Err(), b.failure)
	}
	b.pass(ctx, surveyed)
	b.settleNumbers(ctx)
	b.settleTitles(ctx)
	b.settleContents()
	b.pass(ctx, numbered)
	b.runCiteproc(ctx)
	b.pass(ctx, filtered)
	b.settleOwners()
	b.pass(ctx, written)
	if err := b.writeSearch(ctx); err != nil {
		b.fail(err)
	}
	if b.assets != nil && ctx.Err() == nil {
		b.assets.copyAll(ctx)
	}
	return cmp.Or(ctx.Err(), b.failure)
}

func (b *build) start(ctx context.Context) error {
	if err := b.checkOutput(); err != nil {
		return err
	}
	b.settleWriter()
	b.realTop = b.site.top
	if top, err := followLinks(b.site.fsys, b.site.top); err == nil {
		b.realTop = top
	}
	if sum := b.site.summary; sum != nil {
		if err := b.checkSource(sum.file); err != nil {
			return err
		}
		b.keep(b.site.file(sum.file.Path))
	}
	for _, warning := range b.site.warnings {
		b.report(warning)
	}
	if b.CopyAssets || b.CopyResources || b.Refers != nil {
		b.assets = &assets{build: b, byPath: map[string]*asset{}}
	}
	for _, name := range b.Keep {
		b.reads.Add(name)
	}
	for _, page := range b.site.Pages {
		c := &conversion{Page: page, err: page.Err}
		if b.pages = append(b.pages, c); c.err == nil {
			c.err = b.checkSource(page)
		}
		b.keep(b.site.file(page.Path))
	}
	if home := b.site.madeHome; home != nil {
		b.pages = append(b.pages, &conversion{Page: home})
	}
	if err := b.readShared(ctx); err != nil {
		return err
	}
	b.skimSources(ctx)
	return nil
}

func (b *build) checkOutput() error {
	if b.Write != nil {
		return nil
	}
	dir := b.site.opts.OutputDir
	if !b.site.isOnDisk() || dir == "" {
		return errors.New("the site has nowhere to go: want Builder.Write, or OpenDisk with an OutputDir")
	}
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return files.Fault(dir, "a site wants a folder, and this is a file")
	}
	return nil
}

func (b *build) settleWriter() {
	if b.Pipeline.Writer == nil && b.Run == nil {
		b.Pipeline.Writer, _ = pipeline.WriterNamed(pipeline.FormatOf(b.site.opts.Suffix)) // or else each page tells why not
	}
	switch html := b.Pipeline.Writer.(type) {
	case pipeline.HTML:
		b.html = &html
	case *pipeline.HTML:
		b.html = new(*cmp.Or(html, &pipeline.HTML{}))
	}
	if b.html != nil && b.site.opts.Standalone {
		b.html.Standalone = true
	}
	if b.Stylesheets == nil && isStandalone(b.html) {
		b.Stylesheets = b.html.CSS
	}
	b.layoutIDs = layoutIDs(b.Pipeline, b.html)
}

func (b *build) hasFilters() bool { return len(b.Pipeline.Filters) > 0 || b.RunAddsFilters }

func (b *build) isUntrusted() bool { return b.Pipeline.Transforms.Safe != nil }

// checkSource refuses a stranger's page that would publish a file from elsewhere.
func (b *build) checkSource(page *Page) error {
	if !b.isUntrusted() {
		return nil
	}
	file, err := followLinks(b.site.fsys, path.Join(b.realTop, page.Path))
	if below := relative(b.realTop, path.Clean(file)); err == nil && below != page.Path && (isOutside(below) || files.IsHidden(below)) {
		return files.Fault(page.Name, "not read: it is a link to a file that is hidden or outside the top of the site, and the pages are not trusted")
	}
	return nil
}

func isStandalone(html *pipeline.HTML) bool {
	return html != nil && writer.HTMLOptions(*html).IsPage()
}

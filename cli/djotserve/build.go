package djotserve

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/command"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/format"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/options"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/editor/preview"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/metavalue"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
	"github.com/djot2pandoc/djot2pandoc/site"
)

// builder runs one command line again and again.
type builder struct {
	command command.Command
	args    []string
	streams command.Streams
	preview *preview.Preview
	cache   site.Cache
}

// build reads the command line anew, since a defaults file may have changed.
func (b *builder) build(ctx context.Context) preview.Result {
	c, args, result := b.command, b.args, preview.Result{Files: map[string][]byte{}, Assets: map[string]string{}}
	messages := &transcript{terminal: b.streams.Err}
	c.Reported = messages.takeLog
	streams := command.Streams{In: strings.NewReader(""), Out: b.streams.Out, Err: messages}
	var output bytes.Buffer
	opts, err := c.Parse(args)
	if err != nil {
		return preview.Result{Messages: messages.shown(c.Run(ctx, args, streams), false), Failed: true}
	}

	b.preview.Watch(b.project(opts))
	isSite := opts.OutputDir != "" || !namesOutput(opts) && hasFolder(opts.Inputs)
	if isSite {
		c.Site = func(s *site.Site, builder *site.Builder) { b.collectSite(s, builder, opts, &result) }
	} else {
		c.Filters = slices.Insert(slices.Clone(c.Filters), 0, b.watchNamedFiles(opts))
		if opts.To.Writer == format.HTML {
			c.Programs = cachedPrograms{c.Programs, &b.cache}
		}
	}
	if !namesOutput(opts) {
		args, streams.Out = b.previewArgs(opts), &output
	}
	status := c.Run(ctx, args, streams)
	if status == report.OK && makesPages(opts) && !isSite {
		page := preview.Page{URL: "/index.html", Title: strings.Join(opts.Inputs, " "), Folders: searchPath(opts, opts.Inputs)}
		if result.Files[page.URL] = output.Bytes(); namesOutput(opts) {
			page.Folders = slices.Insert(page.Folders, 0, filepath.Dir(opts.Output))
			result.Files[page.URL], _ = os.ReadFile(opts.Output) // it was just written
		}
		result.Pages = []preview.Page{page}
	}
	result.Messages, result.Failed = messages.shown(status, opts.Quiet), status != report.OK
	return result
}

// cachedPrograms spares a single page a run of citeproc while its citations stay the same.
type cachedPrograms struct {
	command.Programs
	cache *site.Cache
}

func (p cachedPrograms) Citeproc(with command.Conversion) filter.Filter {
	folders := append(searchPath(with.Options, with.Options.Inputs), files.Top(with.Options.Inputs))
	return p.cache.Citeproc(p.Programs.Citeproc(with), folders)
}

func (p cachedPrograms) Run(ctx context.Context, line pipeline.Pipeline, job pipeline.Job, with command.Conversion) error {
	if opts := *with.Options; len(opts.Filters) == 1 && opts.HasFilter(pandoc.Citeproc) {
		with.Last = slices.Concat([]filter.Filter{p.Citeproc(with)}, with.Last)
		opts.Filters, with.Options = nil, &opts
	}
	return p.Programs.Run(ctx, line, job, with)
}

// collectSite has a site's pages put into result. They are written only if the command
// line names a folder for them.
func (b *builder) collectSite(s *site.Site, builder *site.Builder, opts *options.Options, result *preview.Result) {
	builder.Cache = &b.cache
	if opts.OutputDir == "" {
		builder.Write = func(path string, content []byte) error {
			result.Files["/"+path] = content
			return nil
		}
	} else if makesPages(opts) {
		builder.Wrote = func(path string, content []byte) { result.Files["/"+path] = content }
	}
	builder.Refers = func(path, file string) {
		if b.preview.WatchFile(file); path != "" {
			result.Assets["/"+path] = file
		}
	}
	done := builder.Done
	builder.Done = func(page *site.Page, title string) {
		done(page, title)
		folder := filepath.Join(s.Top, filepath.Dir(page.Output))
		result.Pages = append(result.Pages, preview.Page{URL: "/" + page.Output, Title: title, Source: page.Name, Folders: []string{folder}})
	}
}

func (b *builder) project(opts *options.Options) preview.Project {
	// The files that citeproc reads are all named.
	others := *opts
	others.Filters = slices.DeleteFunc(slices.Clone(opts.Filters), func(f pandoc.Filter) bool { return f.Kind == pandoc.Citeproc })
	p := preview.Project{
		Inputs: opts.Inputs, Top: files.Absolute(files.Top(opts.Inputs)), Sources: opts.SupportFiles(),
		ReadsAnything: len(b.command.Filters) > 0 || others.RunsPrograms(),
		Outputs:       []string{opts.Output, opts.OutputDir, opts.Log, opts.DumpDir},
	}
	if !opts.CopyAssets { // or else what is there is a copy, maybe of a file that is gone
		p.Kept = opts.OutputDir
	}
	return p
}

// previewArgs asks for whole pages, and for a site if there is a folder.
func (b *builder) previewArgs(opts *options.Options) []string {
	args := []string{"--standalone"}
	if hasFolder(opts.Inputs) {
		args = append(args, "--output-dir", b.preview.Scratch())
	}
	return append(args, b.args...)
}

func hasFolder(inputs []string) bool { return slices.ContainsFunc(inputs, files.IsFolder) }

// searchPath returns the folders from which a path in the inputs may be meant.
func searchPath(opts *options.Options, inputs []string) []string {
	var folders []string
	for _, input := range inputs {
		folders = append(folders, filepath.Dir(input))
	}
	if folders = slices.Compact(folders); len(folders) > 1 { // the pipeline has then placed the pictures
		return slices.Concat([]string{"."}, folders, opts.ResourcePath)
	}
	return slices.Concat(folders, []string{"."}, opts.ResourcePath)
}

// watchNamedFiles returns a filter that changes nothing, and has the files that a
// document names watched.
func (b *builder) watchNamedFiles(opts *options.Options) filter.Filter {
	return filter.Named("watch", filter.Func(func(_ context.Context, doc *ast.Document, env filter.Env) error {
		urls := metavalue.Files(doc.Meta)
		for image := range ast.All[*ast.Image](doc) {
			urls = append(urls, image.URL)
		}
		folders := searchPath(opts, env.InputFiles)
		for _, url := range urls {
			b.preview.WatchURL(url, folders)
		}
		return nil
	}))
}

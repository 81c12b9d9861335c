package djotserve

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/command"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/options"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/editor/preview"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/site"
)

// builder runs one command line again and again.
type builder struct {
	command command.Command
	args    []string
	streams command.Streams
	preview *preview.Preview
}

// build reads the command line anew, since a defaults file may have changed.
func (b *builder) build(ctx context.Context) preview.Result {
	c, args := b.command, b.args
	var pages []preview.Page
	opts, err := c.Parse(args)
	if err == nil {
		if !namesOutput(opts) {
			args = b.previewArgs(opts)
		}
		b.preview.Watch(b.project(opts)) // first, or a page could appear unseen
		pages = b.pages(opts)
		c.Filters = slices.Insert(slices.Clone(c.Filters), 0, b.watchNamedFiles(opts))
	}

	var output bytes.Buffer
	messages := &transcript{terminal: b.streams.Err}
	streams := command.Streams{In: strings.NewReader(""), Out: b.streams.Out, Err: messages}
	captured := err == nil && !namesOutput(opts) && !hasFolder(opts.Inputs)
	if captured {
		streams.Out = &output
	}
	status := c.Run(ctx, args, streams)
	if captured && status == report.OK {
		if err := files.WriteFrom(b.scratchPage(), &output); err != nil {
			fmt.Fprintf(messages, "%s: error: %v\n", c.Name, err)
			status = report.Failed
		}
	}
	return preview.Result{Pages: pages, Messages: messages.String(), Failed: status != report.OK}
}

func (b *builder) project(opts *options.Options) preview.Project {
	// The files that citeproc reads are all named.
	others := *opts
	others.Filters = slices.DeleteFunc(slices.Clone(opts.Filters), func(f options.Filter) bool { return f.Kind == options.Citeproc })
	return preview.Project{
		Inputs: opts.Inputs, Top: site.OpenDisk(site.Options{Inputs: opts.Inputs}).Top, Sources: opts.SupportFiles(),
		ReadsAnything: len(b.command.Filters) > 0 || others.RunsPrograms(),
		OutputDir:     opts.OutputDir, Outputs: []string{opts.Output, opts.Log, opts.DumpDir},
	}
}

// previewArgs asks for whole pages, and for a site if there is a folder.
func (b *builder) previewArgs(opts *options.Options) []string {
	args := []string{"--standalone"}
	if hasFolder(opts.Inputs) {
		args = append(args, "--output-dir", b.preview.Scratch())
	}
	return append(args, b.args...)
}

func (b *builder) scratchPage() string { return filepath.Join(b.preview.Scratch(), "index.html") }

func hasFolder(inputs []string) bool { return slices.ContainsFunc(inputs, files.IsFolder) }

// pages says where they will be.
func (b *builder) pages(opts *options.Options) (pages []preview.Page) {
	add := func(url, file string, folders ...string) {
		pages = append(pages, preview.Page{URL: url, File: file, Folders: folders})
	}
	switch {
	case opts.OutputDir != "" || !namesOutput(opts) && hasFolder(opts.Inputs):
		dir := cmp.Or(opts.OutputDir, b.preview.Scratch())
		for _, page := range site.OpenDisk(site.Options{Inputs: opts.Inputs, OutputDir: dir, Suffix: opts.To.Suffix()}).Pages {
			if output := filepath.Join(dir, filepath.FromSlash(page.Output)); page.Output != "" { // the build reports the others
				add("/"+page.Output, output, filepath.Dir(output), filepath.Dir(page.Name))
			}
		}
	case namesOutput(opts):
		add("/index.html", opts.Output, append([]string{filepath.Dir(opts.Output)}, searchPath(opts, opts.Inputs)...)...)
	default:
		add("/index.html", b.scratchPage(), searchPath(opts, opts.Inputs)...)
	}
	return pages
}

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
		var urls []string
		for _, key := range []string{"bibliography", "csl", "citation-abbreviations", "css", "cover-image"} {
			urls = append(urls, doc.Meta.Strings(key)...)
		}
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

// transcript keeps the start of what it shows on the terminal.
type transcript struct {
	terminal io.Writer

	mutex sync.Mutex
	text  []byte
}

const longestTranscript = 256 << 10

func (t *transcript) Write(data []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.text = append(t.text, data[:min(len(data), longestTranscript-len(t.text))]...)
	return t.terminal.Write(data)
}

func (t *transcript) String() string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if len(t.text) == longestTranscript {
		return string(t.text) + "\n… and more, on the terminal\n"
	}
	return string(t.text)
}

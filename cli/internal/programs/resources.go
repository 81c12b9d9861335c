package programs

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/format"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/options"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
	"github.com/djot2pandoc/djot2pandoc/internal/pictures"
	"github.com/djot2pandoc/djot2pandoc/internal/skim"
	"github.com/djot2pandoc/djot2pandoc/internal/weburl"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
)

// resourcePath adds the folders of the inputs to pandoc's default, so that a
// document finds its images and bibliography wherever the command is run. A
// page of a site looks in its own folder first.
func resourcePath(opts *options.Options) []string {
	// Pandoc's readers do not say which chapter a path is from, so all would get the first's file.
	if opts.ResourcePath != nil || opts.InputFormat().ByPandoc && !pandoc.Is(opts.InputFormat().Name(), pandoc.Markdown) && pictures.AreScattered(opts.Inputs) {
		return opts.ResourcePath
	}
	dirs := []string{"."}
	for _, input := range opts.Inputs {
		if dir := filepath.Dir(input); !slices.Contains(dirs, dir) && !format.IsURL(input) {
			dirs = append(dirs, dir)
		}
	}
	if len(dirs) == 1 {
		return nil
	}
	if opts.OutputDir != "" {
		slices.Reverse(dirs)
	}
	return dirs
}

// watchResources tells of what goes wrong with the default resource path when the inputs
// lie in several folders.
func (c *conversion) watchResources(p *pipeline.Pipeline, job *pipeline.Job) {
	opts := c.Options
	if opts.ResourcePath != nil || !pictures.AreScattered(opts.Inputs) || opts.To.Writer != format.Pandoc {
		return
	}
	switch in := opts.InputFormat(); {
	case (!in.ByPandoc || pandoc.Is(in.Name(), pandoc.Markdown)) && opts.PandocOutput().FetchesPictures():
		found := !in.JSON && !slices.Contains(in.Extensions(), "+rebase_relative_paths")
		p.Filters = slices.Concat([]filter.Filter{strays{opts.Inputs, found, opts.To.Suffix()}}, p.Filters)
	}
}

// strays is a filter that warns of each file that pandoc may take from the folder of
// another input than the one that names it.
type strays struct {
	inputs []string
	// ownAreFound says that a picture beside its own file has its whole path by now.
	ownAreFound bool
	suffix      string // of the output
}

func (s strays) Apply(_ context.Context, doc *ast.Document, env filter.Env) error {
	check := func(url string, isPicture bool, nodes ...ast.Node) {
		file, _ := ident.SplitURL(url)
		if file = ident.Unescape(file); !ident.IsRelative(url) || files.IsRegular(file) {
			return
		}
		if found := pictures.Beside(s.inputs, file); len(found) > 0 && isPicture && s.ownAreFound || pictures.Differ(found) {
			env.Report(diag.Diagnostic{Code: pictures.CodeAmbiguous, Subject: url, Nodes: nodes,
				Message: fmt.Sprintf("for %s pandoc takes %s, which may be another chapter's", url, found[0]),
				Hint:    "write the path from the working directory"})
		}
	}
	if s.suffix == ".html" { // for an EPUB pandoc seeks them in the working directory alone
		for _, url := range doc.Meta.Strings("css") {
			check(url, false)
		}
	}
	skim.Each(doc, func(node ast.Node) {
		if image, ok := node.(*ast.Image); ok {
			check(image.URL, true, node)
		} else if html := weburl.RawHTML(node); html != nil && (s.suffix == ".html" || s.suffix == ".epub") {
			weburl.ReplaceInHTML(*html, func(attribute, url string) string {
				if attribute != "href" || strings.HasSuffix(url, ".css") {
					check(url, weburl.IsPicture(url), node)
				}
				return url
			})
		}
	})
	return nil
}

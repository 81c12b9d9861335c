package workspace

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/format"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/site"
)

// siteLayout has absolute paths, as does all of a project.
type siteLayout struct {
	// top is where a link that starts with a slash counts from.
	top, outputDir string
	// listed is the files and folders of input-files, and pages what they stand for.
	listed, pages []string
	// sources has each page's file under its own path and under [published].
	sources map[string]string
	// crossTargets is made on demand.
	crossTargets map[string][]place
}

// published returns the path by which a link names the output of a page.
func published(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) + ".html" }

func newSiteLayout(inputs []string, outputDir string) *siteLayout {
	plan := site.OpenDisk(site.Options{Inputs: inputs, OutputDir: outputDir})
	layout := &siteLayout{top: plan.Top, outputDir: outputDir, listed: inputs, sources: map[string]string{}}
	for _, page := range plan.Pages {
		if page.Path != "" {
			layout.pages = append(layout.pages, page.Name)
			layout.sources[page.Name], layout.sources[published(page.Name)] = page.Name, page.Name
		}
	}
	return layout
}

// siteOf returns the nearest site that has f as a page, or nil. The file may be read
// as a chapter of a book all the same.
func (w *Workspace) siteOf(f *File) *siteLayout {
	for _, p := range w.projectsAround(filepath.Dir(f.Name)) {
		if p.site != nil && p.site.sources[f.Name] != "" {
			return p.site
		}
	}
	return nil
}

// source returns the page that path names, maybe by its output or its folder, or
// else path. The site may be nil.
func (s *siteLayout) source(path string) string {
	if s == nil {
		return path
	}
	return cmp.Or(s.sources[path], s.sources[filepath.Join(path, "index.html")], path)
}

// topAfter is [site.Site.Top] for inputs that are not there yet.
func (s *siteLayout) topAfter(moves moves) (top string) {
	for _, input := range s.listed {
		folder := moves.of(input)
		if s.sources[input] != "" {
			folder = filepath.Dir(folder)
		} else if !files.IsFolder(input) {
			continue
		}
		top = files.CommonFolder(top, folder)
	}
	return cmp.Or(top, moves.of(s.top))
}

// isPageAfter reports whether input, a listed file or folder, will stand for path.
func (s *siteLayout) isPageAfter(moves moves, input, path string) bool {
	input, to := moves.of(input), moves.of(path)
	isOutput := files.Holds(moves.of(s.outputDir), to) && !files.Holds(moves.of(s.outputDir), input)
	return input == to || files.Holds(input, to) && format.IsDocument(to) && !isOutput && !strings.Contains("/"+relativePath(input, to), "/.")
}

// faultAfter says what moves would do to the site that no edit mends.
func (s *siteLayout) faultAfter(moves moves) error {
	name := func(path string) string { return relativePath(filepath.Dir(s.top), path) }
	outputs := map[string]string{} // in small letters, as a plan compares them
	// What is moved may become a page. Two pages that collide already are no fault of that.
	for _, path := range slices.Concat(s.pages, slices.Sorted(maps.Keys(moves))) {
		to := moves.of(path)
		output := strings.ToLower(published(to))
		switch other := outputs[output]; {
		case to == path && other == "":
			outputs[output] = path
		case !slices.ContainsFunc(s.listed, func(input string) bool { return s.isPageAfter(moves, input, path) }):
			if s.sources[path] == path {
				return fmt.Errorf("%s would not be a page of the site", name(to))
			}
		case files.IsFolder(path):
		case other != "" && other != path && (to != path || moves.of(other) != other):
			return fmt.Errorf("%s and %s would have the same output", name(moves.of(other)), name(to))
		default:
			outputs[output] = path
		}
	}
	for _, input := range s.listed {
		if s.sources[input] == "" && slices.ContainsFunc(s.pages, func(page string) bool { return files.Holds(input, page) }) &&
			!slices.ContainsFunc(s.pages, func(page string) bool { return s.isPageAfter(moves, input, page) }) {
			return fmt.Errorf("the folder %s, which input-files lists, would have no page", name(input))
		}
	}
	if top := s.topAfter(moves); top != moves.of(s.top) {
		return fmt.Errorf("the top of the site would become %s, which changes the addresses of its pages", top)
	}
	return nil
}

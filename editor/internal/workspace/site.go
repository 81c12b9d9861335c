package workspace

import (
	"path/filepath"
	"slices"

	"github.com/djot2pandoc/djot2pandoc/site"
)

// layout is what package site makes of a project's files. Its methods go between that
// package's paths, from the top, and absolute ones.
type layout struct {
	*site.Site
	top string
	// isSite says that each page has an output of its own, unlike a book's chapters.
	isSite bool
	// library is that of the pages that name no works. It is made on demand.
	library *library
}

// openLayout takes an absolute path for dir and for each input. The other options count
// from dir.
func (w *Workspace) openLayout(dir string, inputs []string, opts site.Options) *layout {
	fsys := volume{w, filepath.VolumeName(dir) + string(filepath.Separator)}
	opts.Dir = relativePath(fsys.root, dir)
	for _, input := range inputs {
		opts.Inputs = append(opts.Inputs, relativePath(dir, input))
	}
	opened := site.Open(fsys, opts)
	return &layout{Site: opened, top: fsys.path(opened.Top)}
}

func (l *layout) absolute(fromTop string) string { return filepath.Join(l.top, fromTop) }

func (l *layout) fromTop(path string) string { return relativePath(l.top, path) }

func (l *layout) pageAt(path string) *site.Page { return l.Page(l.fromTop(path)) }

func (l *layout) pagePaths() (paths []string) {
	for _, page := range l.Pages {
		if page.Path != "" {
			paths = append(paths, l.absolute(page.Path))
		}
	}
	return paths
}

// documentPaths returns the pages that are Djot or Markdown.
func (l *layout) documentPaths() []string {
	return slices.DeleteFunc(l.pagePaths(), func(path string) bool { return !site.IsDocument(path) })
}

// layoutOf returns the nearest site that has a file as a page, even if the file is read
// as a chapter of a book; or else its book; or else the file alone. It is nil for a
// buffer that was never saved.
func (w *Workspace) layoutOf(path string) *layout {
	found, known := w.layouts[path]
	if known || !filepath.IsAbs(path) {
		return found
	}
	for _, p := range w.projectsAround(filepath.Dir(path)) {
		if p.layout != nil && p.layout.pageAt(path) != nil && (found == nil || p.layout.isSite && !found.isSite) {
			found = p.layout
		}
	}
	if found == nil {
		found = w.openLayout(filepath.Dir(path), []string{path}, site.Options{})
	}
	w.layouts[path] = found
	return found
}

// siteOf is layoutOf if that is a site, and otherwise nil.
func (w *Workspace) siteOf(path string) *layout {
	if l := w.layoutOf(path); l != nil && l.isSite {
		return l
	}
	return nil
}

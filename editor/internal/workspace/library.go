package workspace

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/editor/internal/bibliography"
	"github.com/djot2pandoc/djot2pandoc/internal/charset"
)

// library is the works that a document may cite.
type library struct {
	collections []collection
	// unreadable has the fault of each bibliography, by its path as written.
	unreadable map[string]error
}

// collection is the works of one bibliography, or of the metadata.
type collection struct {
	works map[string]bibliography.Work
	// paths are the files in which they may be written.
	paths []string
}

type citedWork struct {
	bibliography.Work
	paths []string
}

// bibliographyFile is what was made of a bibliography or a file of metadata.
type bibliographyFile struct {
	text  string
	works map[string]bibliography.Work
	meta  ast.MetaMap
	err   error
}

func (l library) find(key string) (citedWork, bool) {
	for _, s := range l.collections {
		if work, ok := s.works[key]; ok {
			return citedWork{work, s.paths}, true
		}
	}
	return citedWork{}, false
}

func (l library) keys() []string {
	keys := []string{}
	for _, s := range l.collections {
		keys = slices.AppendSeq(keys, maps.Keys(s.works))
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// isWhole reports whether a key that the library lacks is a fault.
func (l library) isWhole() bool { return len(l.collections) > 0 && len(l.unreadable) == 0 }

func byKey(works []bibliography.Work) map[string]bibliography.Work {
	keyed := make(map[string]bibliography.Work, len(works))
	for _, work := range works {
		keyed[work.Key] = work
	}
	return keyed
}

// libraryOf gives a site's page that names no works those of the first page that does.
func (w *Workspace) libraryOf(ctx context.Context, doc *document) library {
	l := w.ownLibrary(ctx, doc)
	if site := w.siteOf(doc.inputs[0]); site != nil && l.isEmpty() {
		if site.library == nil {
			for _, page := range w.filesAt(ctx, site.documentPaths()) {
				if l = w.ownLibrary(ctx, page.doc); !l.isEmpty() {
					break
				}
			}
			site.library = &l
		}
		return *site.library
	}
	return l
}

func (l library) isEmpty() bool { return len(l.collections)+len(l.unreadable) == 0 }

func (w *Workspace) ownLibrary(ctx context.Context, doc *document) library {
	l := library{unreadable: map[string]error{}}
	meta, origins := w.metadataOf(ctx, doc)
	if works := bibliography.FromMetadata(meta); len(works) > 0 {
		l.collections = append(l.collections, collection{byKey(works), origins})
	}
	names := doc.defaults.All("bibliography")
	if len(names) == 0 {
		names = meta.Strings("bibliography")
	}
	for _, name := range names {
		if strings.Contains(name, "://") || !filepath.IsAbs(doc.path(name)) {
			l.unreadable[name] = bibliography.ErrFormat
			continue
		}
		path := w.resourcePath(doc, name)
		file := w.readCached("works:", path, func(file *bibliographyFile, text string) {
			works, err := bibliography.Parse(ctx, path, text)
			file.works, file.err = byKey(works), err
		})
		if l.collections = append(l.collections, collection{file.works, []string{path}}); file.err != nil {
			l.unreadable[name] = file.err
		}
	}
	return l
}

// resourcePath seeks a file as a site's build does, and then in each folder from which a
// conversion may be run, and beside each input.
func (w *Workspace) resourcePath(doc *document, name string) string {
	if site := w.siteOf(doc.inputs[0]); site != nil && !filepath.IsAbs(name) {
		if path, found := site.Picture(site.fromTop(doc.inputs[0]), name); found {
			return site.absolute(path)
		}
	}
	first := doc.path(name)
	folders := slices.Concat([]string{"."}, doc.defaults.All("resource-path"), []string{w.rootOf(doc.inputs[0])})
	for _, input := range doc.inputs {
		folders = append(folders, filepath.Dir(input))
	}
	for _, folder := range folders {
		if path := doc.path(filepath.Join(folder, name)); !filepath.IsAbs(name) && w.exists(path) {
			return path
		}
	}
	return first
}

// readCached calls parse only if the file has changed since it was read for that
// purpose.
func (w *Workspace) readCached(purpose, path string, parse func(file *bibliographyFile, text string)) *bibliographyFile {
	saved, err := w.read(path)
	if err != nil {
		return &bibliographyFile{err: err}
	}
	file := w.bibliographies[purpose+path]
	if file == nil || file.text != saved {
		file = &bibliographyFile{text: saved}
		w.bibliographies[purpose+path] = file
		var text string
		if text, file.err = charset.Decode(path, saved); file.err == nil {
			parse(file, text)
		}
	}
	return file
}

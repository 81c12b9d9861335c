package workspace

import (
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/editor/internal/bibliography"
	"github.com/djot2pandoc/djot2pandoc/internal/charset"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// library is the works that a document may cite.
type library struct {
	shelves []shelf
	// unreadable has the fault of each bibliography, by its path as written.
	unreadable map[string]error
}

// shelf is the works of one bibliography, or of the metadata.
type shelf struct {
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
	for _, s := range l.shelves {
		if work, ok := s.works[key]; ok {
			return citedWork{work, s.paths}, true
		}
	}
	return citedWork{}, false
}

// isWhole reports whether a key that the library lacks is a fault.
func (l library) isWhole() bool { return len(l.shelves) > 0 && len(l.unreadable) == 0 }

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

func (l library) isEmpty() bool { return len(l.shelves)+len(l.unreadable) == 0 }

func (w *Workspace) ownLibrary(ctx context.Context, doc *document) library {
	l := library{unreadable: map[string]error{}}
	meta, origins := w.metadataOf(ctx, doc)
	if works := bibliography.FromMetadata(meta); len(works) > 0 {
		l.shelves = append(l.shelves, shelf{byKey(works), origins})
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
		if l.shelves = append(l.shelves, shelf{file.works, []string{path}}); file.err != nil {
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

// metadataOf returns the metadata that a conversion would have, and the files that
// it comes from.
func (w *Workspace) metadataOf(ctx context.Context, doc *document) (meta ast.MetaMap, origins []string) {
	meta = ast.MetaMap{}
	for _, name := range doc.defaults.All("metadata-file") {
		path := doc.path(name)
		file := w.readCached("metadata:", path, func(file *bibliographyFile, text string) {
			file.meta, _, file.err = reader.ParseMetadata(ctx, reader.Options{Format: doc.format}, reader.Source{Name: path, Text: text})
		})
		maps.Copy(meta, file.meta)
		origins = append(origins, path)
	}
	if doc.failed() {
		for _, file := range doc.files {
			maps.Copy(meta, salvageFrontMatter(ctx, file))
		}
	}
	if doc.record.Document != nil {
		maps.Copy(meta, doc.record.Document.Meta)
	}
	for _, setting := range doc.defaults.Settings {
		maps.Copy(meta, setting.Metadata)
	}
	return meta, slices.Concat(doc.inputs, origins, doc.defaults.Files)
}

func (f *File) frontMatter() (record.Range, bool) {
	if children := f.Root.Children; len(children) > 0 && children[0].Kind == record.FrontMatter {
		return children[0].Range, true
	}
	return record.Range{}, false
}

// salvageFrontMatter reads each key of broken YAML by itself.
func salvageFrontMatter(ctx context.Context, f *File) ast.MetaMap {
	meta := ast.MetaMap{}
	whole, _ := f.frontMatter()
	var fields []string
	for line := range strings.Lines(whole.Of(f.Text)) {
		if len(fields) > 0 && strings.IndexByte(" \t\n-", line[0]) >= 0 && !strings.HasPrefix(line, "---") {
			fields[len(fields)-1] += line
		} else {
			fields = append(fields, line)
		}
	}
	for _, field := range fields {
		read, _, _ := reader.ParseMetadata(ctx, reader.Options{}, reader.Source{Text: field})
		maps.Copy(meta, read)
	}
	return meta
}

// isFault tells a bibliography that is missing or broken from one that only pandoc
// can read.
func isFault(err error) bool { return !errors.Is(err, bibliography.ErrFormat) }

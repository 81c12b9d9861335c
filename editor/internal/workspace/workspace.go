// Package workspace answers an editor's questions about Djot files, from the
// parser's record. It knows nothing of the protocol: places are paths and byte
// ranges in [record.File.Text].
//
// A document is read whole again when any of its files has changed, be it in the
// editor or on the disk. The rest is looked up when asked for.
package workspace

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"github.com/djot2pandoc/djot2pandoc/internal/charset"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
	"github.com/djot2pandoc/djot2pandoc/reader"
	"github.com/djot2pandoc/djot2pandoc/site"
)

// Workspace is the files that an editor has open, and those around them. It is
// not safe for concurrent use.
type Workspace struct {
	// Roots are the folders in which links to a file are sought.
	Roots []string
	// Format applies where no defaults file gives one.
	Format reader.Format

	open map[string]string
	// moves is set in a trial.
	moves moves
	// What was read from the disk, and made of it, since the last Forget.
	disk           map[string]diskFile
	documents      map[string]*document // by the path of a defaults file, or of the only file
	bibliographies map[string]*bibliographyFile

	// What was looked up since the last Refresh, so that a question about a
	// thousand links does not search the disk for each.
	texts      map[string]string
	files      map[string]*File
	projects   map[string][]project // by a folder that they are around
	layouts    map[string]*layout   // by a file in them
	numberings map[*document]*numbering
}

// New returns a workspace with no open files.
func New() *Workspace {
	w := &Workspace{open: map[string]string{}}
	w.Forget()
	return w
}

// Forget drops all that can be read again.
func (w *Workspace) Forget() {
	w.disk, w.documents, w.bibliographies = map[string]diskFile{}, map[string]*document{}, map[string]*bibliographyFile{}
	w.Refresh()
}

// Refresh makes later answers heed what has changed on the disk.
func (w *Workspace) Refresh() {
	w.texts, w.files, w.numberings = map[string]string{}, map[string]*File{}, map[*document]*numbering{}
	w.projects, w.layouts = map[string][]project{}, map[string]*layout{}
}

// Set gives an open file its text. A path that is not absolute names a buffer
// that was never saved.
func (w *Workspace) Set(path, text string) {
	w.open[path] = text
	w.Refresh()
}

// Close leaves a file to the disk.
func (w *Workspace) Close(path string) {
	delete(w.open, path)
	w.Forget()
}

// OpenText returns the text that Set gave.
func (w *Workspace) OpenText(path string) (text string, ok bool) {
	text, ok = w.open[path]
	return text, ok
}

// OpenPaths returns the open files, sorted.
func (w *Workspace) OpenPaths() []string { return slices.Sorted(maps.Keys(w.open)) }

// File returns a Djot or Markdown file as a part of its document.
func (w *Workspace) File(ctx context.Context, path string) (*File, error) {
	if file := w.files[path]; file != nil {
		return file, nil
	}
	if _, err := w.read(path); err != nil {
		return nil, err
	}
	p := w.projectOf(path)
	var sources []reader.Source
	for _, input := range p.inputs {
		if text, err := w.read(input); err == nil {
			sources = append(sources, reader.Source{Name: input, Text: text})
		}
	}
	doc := w.documents[p.key()]
	if doc == nil || doc.from != p.from || !slices.Equal(doc.sources, sources) {
		doc = readDocument(ctx, p, sources)
		w.documents[p.key()] = doc
	}
	doc.project = p
	if file := doc.file(path); file != nil {
		w.files[path] = file
		return file, nil
	}
	return nil, fs.ErrNotExist
}

// filesAt leaves out those that cannot be read.
func (w *Workspace) filesAt(ctx context.Context, paths []string) (found []*File) {
	for _, path := range paths {
		if file, err := w.File(ctx, path); err == nil {
			found = append(found, file)
		}
	}
	return found
}

// plainFile returns a file that is not Djot, so that places in it can be given.
func plainFile(path, saved string) *File {
	text, _ := charset.Decode(path, saved)
	return &File{File: &record.File{Name: path, Saved: saved, Text: text, Root: &record.Item{Range: record.Range{End: len(text)}}}}
}

// rootOf returns the innermost root that holds path, or "".
func (w *Workspace) rootOf(path string) (root string) {
	for _, candidate := range w.Roots {
		if files.Holds(candidate, path) && len(candidate) > len(root) {
			root = candidate
		}
	}
	return root
}

// documentsAround returns the open files, and the documents in the root of path or, if it
// has none, in its folder.
func (w *Workspace) documentsAround(path string) []string {
	paths := w.OpenPaths()
	if root := w.rootOf(path); filepath.IsAbs(path) {
		paths = append(paths, w.documentsIn(cmp.Or(root, filepath.Dir(path)), root != "")...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// documentsIn passes over folders that are hidden or cannot be read.
func (w *Workspace) documentsIn(folder string, deep bool) (paths []string) {
	for _, entry := range w.list(folder) {
		switch path := filepath.Join(folder, entry.Name()); {
		case files.IsSkipped(entry.Name()):
		case entry.IsDir() && deep:
			paths = append(paths, w.documentsIn(path, deep)...)
		case !entry.IsDir() && site.IsDocument(path):
			paths = append(paths, path)
		}
	}
	return paths
}

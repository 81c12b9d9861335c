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
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/internal/charset"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// Workspace is the files that an editor has open, and those around them. It is
// not safe for concurrent use.
type Workspace struct {
	// Roots are the folders in which links to a file are sought.
	Roots []string
	// Format applies where no defaults file gives one.
	Format reader.Format

	open map[string]string
	// What was read from the disk, and made of it, since the last Forget.
	disk           map[string]diskFile
	documents      map[string]*document // by the path of a defaults file, or of the only file
	bibliographies map[string]*bibliographyFile

	// What was looked up since the last Refresh, so that a question about a
	// thousand links does not search the disk for each.
	texts    map[string]string
	files    map[string]*File
	projects map[string][]project // by a folder that they are around
}

type diskFile struct {
	info fs.FileInfo
	text string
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
	w.texts, w.files, w.projects = map[string]string{}, map[string]*File{}, map[string][]project{}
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

// read returns a file's text as the editor has it, or else as it is saved.
func (w *Workspace) read(path string) (string, error) {
	if text, ok := w.open[path]; ok {
		return text, nil
	}
	if text, ok := w.texts[path]; ok {
		return text, nil
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return "", files.Cause(err)
	case !info.Mode().IsRegular():
		return "", errors.New("it is not a regular file")
	case info.Size() > reader.DefaultMaxSize:
		return "", errors.New("it is too large")
	}
	known, ok := w.disk[path]
	if !ok || known.info.Size() != info.Size() || !known.info.ModTime().Equal(info.ModTime()) || !os.SameFile(known.info, info) {
		data, err := os.ReadFile(path)
		if err != nil {
			return "", files.Cause(err)
		}
		known = diskFile{info, string(data)}
	}
	w.disk[path], w.texts[path] = known, known.text
	return known.text, nil
}

func (w *Workspace) exists(path string) bool {
	_, open := w.open[path]
	_, err := os.Stat(path)
	return open || err == nil
}

// File returns a Djot file as a part of its document.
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

func isDjot(path string) bool { return pipeline.FormatOf(path) == "djot" }

// rootOf returns the innermost root that holds path, or "".
func (w *Workspace) rootOf(path string) (root string) {
	for _, candidate := range w.Roots {
		if files.Holds(candidate, path) && len(candidate) > len(root) {
			root = candidate
		}
	}
	return root
}

// djotFilesAround returns the open files, and those in the root of path or, if it
// has none, in its folder.
func (w *Workspace) djotFilesAround(path string) []string {
	paths := w.OpenPaths()
	if root := w.rootOf(path); filepath.IsAbs(path) {
		paths = append(paths, djotFilesIn(cmp.Or(root, filepath.Dir(path)), root != "")...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// djotFilesIn passes over folders that are hidden or cannot be read.
func djotFilesIn(folder string, deep bool) (paths []string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		switch path := filepath.Join(folder, entry.Name()); {
		case isHidden(entry.Name()):
		case entry.IsDir() && deep:
			paths = append(paths, djotFilesIn(path, deep)...)
		case !entry.IsDir() && isDjot(path):
			paths = append(paths, path)
		}
	}
	return paths
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") || name == "node_modules" }

package workspace

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// A workspace sees the disk with the open files laid over it and, if it is a trial, with
// some files moved. Only the functions here ask the operating system.

type diskFile struct {
	info fs.FileInfo
	text string
}

// read returns a file's text as the editor has it, or else as it is saved.
func (w *Workspace) read(path string) (string, error) {
	if text, ok := w.open[path]; ok {
		return text, nil
	}
	if text, ok := w.texts[path]; ok {
		return text, nil
	}
	info, err := w.stat(path)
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
		data, err := os.ReadFile(w.moves.origin(path))
		if err != nil {
			return "", files.Cause(err)
		}
		known = diskFile{info, string(data)}
	}
	w.disk[path], w.texts[path] = known, known.text
	return known.text, nil
}

func (w *Workspace) stat(path string) (fs.FileInfo, error) {
	if text, open := w.open[path]; open {
		return entry{name: filepath.Base(path), size: len(text)}, nil
	}
	info, err := os.Stat(w.moves.origin(path))
	if err != nil && slices.ContainsFunc(w.addedPaths(), func(added string) bool { return added != path && files.Holds(path, added) }) {
		return entry{name: filepath.Base(path), mode: fs.ModeDir}, nil
	}
	return info, err
}

// addedPaths returns those that may not be on the disk.
func (w *Workspace) addedPaths() []string {
	return slices.AppendSeq(w.OpenPaths(), maps.Values(w.moves))
}

func (w *Workspace) exists(path string) bool {
	_, err := w.stat(path)
	return err == nil
}

func (w *Workspace) isFolder(path string) bool {
	info, err := w.stat(path)
	return err == nil && info.IsDir()
}

// list returns the entries of a folder by name, and none if it cannot be read.
func (w *Workspace) list(folder string) []fs.DirEntry {
	entries, _ := os.ReadDir(w.moves.origin(folder))
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return w.moves.origin(filepath.Join(folder, e.Name())) == "" })
	for _, added := range w.addedPaths() {
		name, _, _ := strings.Cut(relativePath(folder, added), "/")
		i, found := slices.BinarySearchFunc(entries, name, func(e fs.DirEntry, name string) int { return strings.Compare(e.Name(), name) })
		if found || added == folder || !files.Holds(folder, added) {
			continue
		}
		if info, err := w.stat(filepath.Join(folder, name)); err == nil {
			entries = slices.Insert(entries, i, fs.FileInfoToDirEntry(entry{name: name, mode: info.Mode()}))
		}
	}
	return entries
}

// volume is all that as an [fs.FS], for package site.
type volume struct {
	w    *Workspace
	root string
}

func (v volume) path(name string) string { return filepath.Join(v.root, name) }

func (v volume) Stat(name string) (fs.FileInfo, error)      { return v.w.stat(v.path(name)) }
func (v volume) ReadDir(name string) ([]fs.DirEntry, error) { return v.w.list(v.path(name)), nil }

func (v volume) Open(name string) (fs.File, error) {
	text, err := v.w.read(v.path(name))
	return textFile{strings.NewReader(text), entry{name: filepath.Base(name), size: len(text)}}, err
}

type textFile struct {
	*strings.Reader
	info entry
}

func (f textFile) Stat() (fs.FileInfo, error) { return f.info, nil }
func (textFile) Close() error                 { return nil }

// entry describes a file or folder that is not on the disk as such.
type entry struct {
	name string
	mode fs.FileMode
	size int
}

func (e entry) Name() string      { return e.name }
func (e entry) Mode() fs.FileMode { return e.mode }
func (e entry) IsDir() bool       { return e.mode.IsDir() }
func (e entry) Size() int64       { return int64(e.size) }
func (entry) ModTime() time.Time  { return time.Time{} }
func (entry) Sys() any            { return nil }

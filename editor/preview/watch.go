package preview

import (
	"context"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/site"
)

const (
	// settleTime lets an editor finish saving, which may take several steps.
	settleTime = 20 * time.Millisecond
	// mostFolders bounds the search of a tree that may be a whole home folder.
	mostFolders = 2000
)

// watcher tells which files have changed. It watches folders, not files, since
// editors save by renaming a new file over the old.
type watcher struct {
	notify   *fsnotify.Watcher
	terminal io.Writer
	scratch  string // a folder of the server's own
	marks    int    // how many have been set there
	// contents has a hash of each file that has changed, as it was then.
	contents map[string]uint32

	// All paths are absolute.
	mutex   sync.Mutex
	folders map[string]fs.FileInfo // that are watched
	files   map[string]role
	sites   []string // folders whose documents are read
	anyIn   string   // a folder in which any file may be read, or ""
	outputs []string // files and folders that the command line has written
	warned  bool
}

// role is what a file is to a build.
type role uint8

const (
	unrelated role = iota
	rewritten      // with the bytes that it had at its last change
	mayBeRead      // or written, by a filter or pandoc
	source         // a file that the command line names, or that no program can have written
)

// changes has the role of each file that has changed.
type changes map[string]role

func newWatcher(terminal io.Writer, scratch string) (*watcher, error) {
	notify, err := fsnotify.NewBufferedWatcher(4096)
	return &watcher{notify: notify, terminal: terminal, scratch: scratch, contents: map[string]uint32{}, files: map[string]role{}, folders: map[string]fs.FileInfo{}}, err
}

func (w *watcher) close() { w.notify.Close() }

// addProject is called before each build, so that no change during it is missed.
func (w *watcher) addProject(p Project) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.dropMovedFolders()
	for _, path := range slices.Concat(p.Inputs, p.Sources) {
		w.add(path, source)
	}
	w.sites, w.anyIn, w.outputs = nil, "", []string{w.scratch}
	for _, path := range p.Outputs {
		if path != "" && !files.Holds(files.Absolute(path), p.Top) {
			w.outputs = append(w.outputs, files.Absolute(path))
		}
	}
	for _, input := range p.Inputs {
		if files.IsFolder(input) {
			w.sites = append(w.sites, namesOf(input)...)
			w.watchTree(files.Absolute(input), -1)
		}
	}
	if p.ReadsAnything {
		w.anyIn = p.root()
		w.watchTree(p.Top, mostFolders)
		w.watchTree(p.root(), mostFolders)
	}
}

// dropMovedFolders ends the watch of each folder that is no longer at its path. It would
// go on naming its files by that, and hinder a watch under the new one.
func (w *watcher) dropMovedFolders() {
	for folder, was := range w.folders {
		if is, err := os.Stat(folder); err != nil || !os.SameFile(was, is) {
			_ = w.notify.Remove(folder) // the watch of a deleted folder has ended by itself
			delete(w.folders, folder)
		}
	}
}

// namesOf returns a file's absolute path, and that without symbolic links if it differs.
func namesOf(path string) []string {
	path = files.Absolute(path)
	if target, err := filepath.EvalSymlinks(path); err == nil && target != path {
		return []string{path, target}
	}
	return []string{path}
}

// addFile watches a file that a document or a browser asks for.
func (w *watcher) addFile(path string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.add(path, mayBeRead)
}

// add watches a file, which need not exist yet.
func (w *watcher) add(path string, r role) {
	work := files.Absolute(".")
	for _, path := range namesOf(path) {
		w.files[path] = max(w.files[path], r)
		// A folder on the way may be missing, or be replaced, as by git checkout.
		for found := false; (!found || files.Holds(work, filepath.Dir(path))) && path != filepath.Dir(path); {
			path = filepath.Dir(path)
			w.files[path] = mayBeRead
			if found = files.IsFolder(path); found {
				w.watchFolder(path)
			}
		}
	}
}

func (w *watcher) watchTree(top string, most int) {
	_ = filepath.WalkDir(top+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error { // which returns no error
		switch path = filepath.Clean(path); {
		case err != nil:
		case entry.Type() == fs.ModeSymlink && site.IsDocument(path) && !files.IsHidden(entry.Name()):
			w.add(path, source)
		case !entry.IsDir():
		case most == 0:
			return fs.SkipAll
		case path != top && (files.IsSkipped(entry.Name()) || w.isOutput(path)):
			return fs.SkipDir
		default:
			w.watchFolder(path)
			most--
		}
		return nil
	})
}

func (w *watcher) watchFolder(folder string) {
	if info, err := os.Stat(folder); err == nil && w.folders[folder] == nil {
		w.folders[folder] = info
	}
	if err := w.notify.Add(folder); err != nil && !w.warned {
		w.warned = true
		fmt.Fprintf(w.terminal, "djot-serve: warning: changes in %q, and perhaps elsewhere, will not be seen: %v\n", folder, err)
	}
}

func (w *watcher) isOutput(path string) bool {
	return slices.ContainsFunc(w.outputs, func(output string) bool { return files.Holds(output, path) })
}

// products are the suffixes of what another conversion may be writing in the
// project. Two servers would otherwise start each other's builds for ever.
const products = ".pdf .docx .odt .pptx .epub"

func (w *watcher) roleIn(event fsnotify.Event) role {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	path := event.Name
	inSite := slices.ContainsFunc(w.sites, func(folder string) bool { return files.Shows(folder, path) })
	switch {
	case event.Op == fsnotify.Chmod || event.Op == fsnotify.Write && files.IsFolder(path):
		return unrelated
	case w.files[path] != unrelated && (w.isOutput(path) || files.IsFolder(path)):
		return mayBeRead
	case w.isOutput(path):
		return unrelated
	case inSite && site.IsDocument(path), w.files[path] != unrelated && w.anyIn == "":
		return source
	case w.files[path] != unrelated:
		return w.files[path]
	case strings.HasSuffix(path, "~") || slices.Contains(strings.Fields(products), filepath.Ext(path)):
		return unrelated
	case inSite && (files.IsFolder(path) || event.Has(fsnotify.Remove|fsnotify.Rename)), w.anyIn != "" && files.Shows(w.anyIn, path):
		return mayBeRead
	}
	return unrelated
}

// batch collects changes.
type batch struct {
	changes changes
	created map[string]bool // by the first event
}

// receive adds the next event to b, and returns its file. Lost events count as a
// change to a source.
func (w *watcher) receive(ctx context.Context, b batch) (path string, ok bool) {
	select {
	case <-ctx.Done():
		return "", false
	case <-w.notify.Errors:
		b.changes[""] = source
		return "", false
	case event := <-w.notify.Events:
		if r := w.roleIn(event); r != unrelated {
			if b.changes[event.Name] == unrelated {
				b.created[event.Name] = event.Has(fsnotify.Create)
			}
			b.changes[event.Name] = r
		}
		return event.Name, true
	}
}

// take returns the changes since it was last called; if told to wait, once there
// is an event that may matter. It makes a file of its own, the mark, and reads
// the events up to that one's, so none is left however late they come.
func (w *watcher) take(ctx context.Context, wait bool) changes {
	b := batch{changes{}, map[string]bool{}}
	for wait && len(b.changes) == 0 && ctx.Err() == nil {
		w.receive(ctx, b)
	}
	time.Sleep(settleTime)
	w.marks++
	mark := filepath.Join(w.scratch, fmt.Sprint(".mark", w.marks))
	defer os.Remove(mark)
	more := os.MkdirAll(w.scratch, 0o700) == nil && w.notify.Add(w.scratch) == nil && os.WriteFile(mark, nil, 0o600) == nil
	for more {
		path, ok := w.receive(ctx, b)
		more = ok && path != mark
	}
	// Pandoc makes temporary files in the working directory for a PDF, as editors do.
	maps.DeleteFunc(b.changes, func(path string, r role) bool {
		_, err := os.Lstat(path)
		return r != source && b.created[path] && err != nil
	})
	for path := range b.changes {
		if w.hasSameBytes(path) {
			b.changes[path] = rewritten
		}
	}
	return b.changes
}

// hasSameBytes compares a file with what it was at the last call.
func (w *watcher) hasSameBytes(path string) bool {
	old, known := w.contents[path]
	delete(w.contents, path)
	if !files.IsRegular(path) {
		return false
	}
	data, err := os.ReadFile(path)
	if err == nil {
		w.contents[path] = crc32.ChecksumIEEE(data)
	}
	return known && err == nil && w.contents[path] == old
}

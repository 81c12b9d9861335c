package workspace

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
	"github.com/djot2pandoc/djot2pandoc/site"
)

// moves has the new paths of files and folders, by their old ones.
type moves map[string]string

// of returns where path will be.
func (m moves) of(path string) string {
	for from, to := range m {
		if files.Holds(from, path) {
			return filepath.Join(to, relativePath(from, path))
		}
	}
	return path
}

// origin is the reverse of [moves.of]. It is "" for a place that is left empty.
func (m moves) origin(path string) string {
	for from, to := range m {
		if files.Holds(to, path) {
			return filepath.Join(from, relativePath(to, path))
		}
	}
	if m.of(path) != path {
		return ""
	}
	return path
}

// move takes name as if it were written in place of the path m.
func (w *Workspace) move(ctx context.Context, f *File, m mention, name string) (Change, error) {
	from := w.linkedPath(f.Name, m.item.Kind, m.url)
	base := baseOf(f, m, from)
	to := filepath.Join(base, name)
	switch {
	case isRooted(name) != isRooted(m.value):
		return Change{}, fmt.Errorf("the new path must count from the same folder as %s", m.value)
	case base == "":
		return Change{}, fmt.Errorf("%s is made from %s; rename that", m.value, relativePath(filepath.Dir(f.Name), from))
	case w.exists(to):
		return Change{}, fmt.Errorf("the file %s exists already", name)
	case files.Holds(from, to):
		return Change{}, fmt.Errorf("%s cannot be moved into itself", m.value)
	case site.IsDocument(from) && pipeline.FormatOf(to) != pipeline.FormatOf(from):
		return Change{}, fmt.Errorf("the new path must end in %s, which gives the file its format", filepath.Ext(from))
	}
	change, err := w.Relink(ctx, moves{from: to})
	if err != nil {
		return Change{}, err
	}
	change.From, change.To = from, to
	return change, nil
}

// baseOf returns the folder from which m names path, or "" if it names that by its output.
func baseOf(f *File, m mention, path string) string {
	if own := filepath.Dir(f.Name); !isRooted(m.value) && filepath.Join(own, m.value) == path {
		return own
	}
	if base, ok := strings.CutSuffix(path, filepath.Clean("/"+m.value)); ok {
		return base
	}
	return ""
}

// Relink returns the edits that keep links, pictures and input-files whole when files
// or folders are moved. The keys of newPaths are the old paths. An error says what
// the edits, which come even so, do not mend.
func (w *Workspace) Relink(ctx context.Context, newPaths map[string]string) (change Change, err error) {
	moves := moves(newPaths)
	var list []*File
	var folders []string
	for _, from := range slices.Sorted(maps.Keys(moves)) {
		folders = append(folders, from, filepath.Dir(moves[from]))
		// A file in its new place may also capture a link that leads elsewhere now.
		for _, file := range slices.Concat(w.filesThatMayLink(ctx, from), w.filesThatMayLink(ctx, moves[from])) {
			list, folders = withFiles(list, file.doc.files...), append(folders, filepath.Dir(file.Name))
		}
		if broken := w.projectOf(from).broken; broken != nil {
			err = fmt.Errorf("input-files cannot be changed: %w", broken)
		}
	}
	moved := w.trial(Change{}, moves)
	for _, p := range w.projectsAroundAll(folders) {
		if err = cmp.Or(err, w.relist(&change, p, moves)); p.isSite() {
			err = cmp.Or(err, moved.checkSite(p))
			list = withFiles(list, w.filesAt(ctx, p.layout.documentPaths())...)
		}
	}
	for _, f := range list {
		for _, m := range f.mentions {
			if m.kind == filePath {
				err = cmp.Or(err, w.relink(&change, f, m, moved))
			}
		}
	}
	if err != nil {
		return change, err
	}
	return change, w.check(ctx, change, moves, list)
}

// projectsAroundAll has each project once, and none that is broken.
func (w *Workspace) projectsAroundAll(folders []string) (found []project) {
	for _, folder := range folders {
		for _, p := range w.projectsAround(folder) {
			if p.broken == nil && !slices.ContainsFunc(found, func(other project) bool { return other.defaults == p.defaults }) {
				found = append(found, p)
			}
		}
	}
	return found
}

// checkSite returns the harm that the moves of a trial do to a site, if no edit can mend it.
func (w *Workspace) checkSite(p project) error {
	before, after := p.layout, w.layoutFor(p.dir, p.defaults)
	for _, path := range before.pagePaths() {
		if after.pageAt(w.moves.of(path)) == nil {
			return fmt.Errorf("%s would not be a page of the site", relativePath(p.dir, w.moves.of(path)))
		}
	}
	faults := func(l *layout) (found []error) {
		for _, page := range l.Pages {
			if page.Err != nil {
				found = append(found, page.Err)
			}
		}
		return found
	}
	if found := faults(after); len(found) > len(faults(before)) {
		return fmt.Errorf("the site would not build: %w", found[len(found)-1])
	}
	if after.top != w.moves.of(before.top) {
		return fmt.Errorf("the top of the site would become %s, which changes the addresses of its pages", after.top)
	}
	return nil
}

// relink edits a path that would lead elsewhere once the files are moved.
func (w *Workspace) relink(change *Change, f *File, m mention, moved *Workspace) error {
	path := w.linkedPath(f.Name, m.item.Kind, m.url)
	from, to := moved.moves.of(f.Name), moved.moves.of(path)
	base := baseOf(f, m, path)
	// A picture that counts from its file goes on doing so, though it would be found anyway.
	isOwn := base == filepath.Dir(f.Name) && !isRooted(m.value)
	if !w.exists(path) || moved.linkedPath(from, m.item.Kind, m.url) == to && (!isOwn || filepath.Join(filepath.Dir(from), m.value) == to) {
		return nil
	}
	l := moved.layoutOf(from)
	folders := []string{filepath.Dir(from)}
	if isRooted(m.value) {
		folders = []string{l.top}
	} else if base != "" && !isOwn {
		folders = slices.Insert(folders, 0, moved.moves.of(base))
	}
	for _, link := range spellings(l, m, folders, to) {
		if moved.linkedPath(from, m.item.Kind, link) == to && !m.name.Empty() {
			change.add(f, m.name, link)
			break
		}
	}
	if old := w.siteOf(f.Name); old != nil && l.isSite && files.Holds(old.top, path) && !files.Holds(l.top, to) {
		return fmt.Errorf("%s, to which %s refers, would be outside the site", m.value, filepath.Base(f.Name))
	}
	return nil
}

// spellings returns URLs that may lead from one of the folders to a file. The first keep
// the manner of m: from the top, to a page's output, or to its folder.
func spellings(l *layout, m mention, folders []string, to string) (links []string) {
	targets := []string{to}
	if page := l.pageAt(to); page != nil && l.isSite && !site.IsDocument(m.value) {
		if targets = []string{l.absolute(page.Output)}; filepath.Ext(m.value) != ".html" {
			targets = slices.Insert(targets, 0, filepath.Dir(targets[0]))
		}
	}
	for _, folder := range folders {
		for _, target := range targets {
			link := relativePath(folder, target)
			if isRooted(m.value) {
				link = strings.TrimSuffix("/"+link, ".")
			} else if ident.IsRemote(link) { // by a colon in its name
				link = "./" + link
			}
			if strings.HasSuffix(m.value, "/") && !strings.HasSuffix(link, ".html") && link != "/" {
				link += "/"
			}
			links = append(links, escapeURL(link))
		}
	}
	return links
}

package workspace

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/editor/internal/bibliography"
	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

// Definition returns where the name at an offset is defined.
func (w *Workspace) Definition(ctx context.Context, f *File, offset int) (Location, bool) {
	m, ok := f.mentionAt(offset)
	if !ok {
		return Location{}, false
	}
	return w.locate(ctx, f, w.resolve(ctx, f, m))
}

func (w *Workspace) locate(ctx context.Context, f *File, t target) (Location, bool) {
	switch {
	case t.item != nil && t.item.Kind != record.CodeBlock && t.item.Kind != record.Raw && !t.item.Name.Empty():
		return Location{t.file, t.item.Name}, true
	case t.item != nil:
		return Location{t.file, t.item.Range}, true
	case t.kind == filePath:
		return Location{File: plainFile(t.path, "")}, w.exists(t.path) && !w.isFolder(t.path)
	case t.kind == citation:
		if work, ok := w.libraryOf(ctx, f.doc).find(t.name); ok {
			return w.locateWork(work), true
		}
	}
	return Location{}, false
}

// locateWork tries each file that the work may have come from.
func (w *Workspace) locateWork(work citedWork) Location {
	for _, path := range work.paths {
		text, _ := w.read(path)
		file := plainFile(path, text)
		if start := bibliography.Find(file.Text, work.Key); start > 0 {
			return Location{file, record.Range{Start: start, End: start + len(work.Key)}}
		}
	}
	return Location{File: plainFile(work.paths[0], "")}
}

// use is a mention with its file and its meaning.
type use struct {
	file *File
	mention
	target target
}

// References returns each use of the name at an offset, after its definition if
// that is asked for.
func (w *Workspace) References(ctx context.Context, f *File, offset int, withDefinition bool) (locations []Location) {
	m, ok := f.mentionAt(offset)
	if !ok {
		return nil
	}
	t := w.resolve(ctx, f, m)
	if at, ok := w.locate(ctx, f, t); ok && withDefinition {
		locations = append(locations, at)
	}
	for _, u := range w.usesIn(ctx, w.filesThatMayUse(ctx, f, t)) {
		if !u.target.element().is(t.element()) || u.target.item == nil && u.item.Kind != m.item.Kind && u.kind == label {
			continue
		}
		if u.name.Empty() {
			u.name = u.item.Range
		}
		locations = append(locations, Location{u.file, u.name})
	}
	return locations
}

// filesThatMayUse returns the files of the documents at both ends, and any that
// may link to the target.
func (w *Workspace) filesThatMayUse(ctx context.Context, f *File, t target) []*File {
	found := slices.Clone(f.doc.files)
	if t.file != nil {
		found = withFiles(found, t.file.doc.files...)
	}
	if t.path == "" || t.item != nil && t.item.Kind == record.Footnote {
		return found
	}
	if site := w.siteOf(t.path); t.item != nil && site != nil {
		found = withFiles(found, w.filesAt(ctx, site.documentPaths())...)
	}
	return withFiles(found, w.filesThatMayLink(ctx, t.path)...)
}

// filesThatMayLink returns the documents at or under a path, and those around it
// that have the words of its name in them. The other characters may be escaped, and
// a link in a site may leave out the suffix and "index".
func (w *Workspace) filesThatMayLink(ctx context.Context, to string) []*File {
	stem := strings.TrimSuffix(strings.TrimSuffix(filepath.Base(to), filepath.Ext(to)), "index")
	words := strings.FieldsFunc(stem, func(r rune) bool { return r > 'z' || !djotchar.IsAlphanumeric(byte(r)) })
	return w.filesAt(ctx, slices.DeleteFunc(w.documentsAround(to), func(path string) bool {
		text, _ := w.read(path)
		return !files.Holds(to, path) && slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
	}))
}

func withFiles(list []*File, more ...*File) []*File {
	for _, file := range more {
		if !slices.ContainsFunc(list, func(f *File) bool { return f.Name == file.Name }) {
			list = append(list, file)
		}
	}
	return list
}

func (w *Workspace) usesIn(ctx context.Context, list []*File) (uses []use) {
	for _, file := range list {
		for _, m := range file.mentions {
			if m.kind != definition {
				uses = append(uses, use{file, m, w.resolve(ctx, file, m)})
			}
		}
	}
	return uses
}

// Hover returns what the name at an offset stands for, as plain text, and the
// range that it is about.
func (w *Workspace) Hover(ctx context.Context, f *File, offset int) (text string, at record.Range) {
	m, ok := f.mentionAt(offset)
	if !ok {
		return "", at
	}
	if at = m.name; at.Empty() || offset < at.Start || offset > at.End {
		at = m.item.Range
	}
	switch t := w.resolve(ctx, f, m); {
	case m.item.Kind == record.Heading:
		if header, ok := m.item.Node.(*ast.Header); ok {
			text = "#" + header.ID
		}
	case t.item != nil:
		if text = t.file.excerpt(owner(t.item)); t.path != f.Name {
			text += "\n\n" + relativePath(filepath.Dir(f.Name), t.path)
		}
	case t.kind == filePath && w.exists(t.path):
		text = relativePath(filepath.Dir(f.Name), t.path)
		if linked, _ := w.follow(ctx, f, m.url); linked != nil && len(linked.headings) > 0 {
			text = linked.excerpt(linked.headings[0]) + "\n\n" + text
		}
	case t.kind == citation:
		if work, ok := w.libraryOf(ctx, f.doc).find(t.name); ok {
			text = work.String()
		}
	}
	return text, at
}

// excerpt returns the first lines of an element as they are written, and its
// caption.
func (f *File) excerpt(item *record.Item) string {
	const mostLines, mostBytes = 12, 2000
	text := item.Of(f.Text)
	if item.Kind == record.Footnote {
		text = strings.TrimSpace(f.Text[item.Marker.End:item.End])
	}
	lines := strings.SplitN(text[:min(len(text), mostBytes)], "\n", mostLines+1)
	if len(lines) > mostLines || len(text) > mostBytes {
		lines = append(lines[:min(len(lines), mostLines)], "…")
	}
	if caption := captionOf(item); caption != nil {
		lines = append(lines, caption.Of(f.Text))
	}
	return strings.ToValidUTF8(strings.Join(lines, "\n"), "")
}

// captionOf returns the Caption of a table or figure, or nil.
func captionOf(item *record.Item) *record.Item {
	if item.Kind == record.Image {
		item = item.Parent
	}
	siblings := item.Parent.Children
	i, _ := slices.BinarySearchFunc(siblings, item.End, func(sibling *record.Item, end int) int { return sibling.Start - end })
	for i < len(siblings) && siblings[i].Kind == record.BlockAttributes {
		i++
	}
	if i < len(siblings) && siblings[i].Kind == record.Caption && siblings[i].Target == item {
		return siblings[i]
	}
	return nil
}

// relativePath returns path as a link from a folder would have it, unescaped.
func relativePath(from, path string) string {
	if relative, err := filepath.Rel(from, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// Change is the edits of a rename, and any file to be moved after them.
type Change struct {
	Files    []FileEdits
	From, To string
}

// FileEdits has edits that are in order and do not overlap.
type FileEdits struct {
	File  *File
	Edits []record.Edit
}

func (c *Change) add(f *File, at record.Range, text string) {
	i := slices.IndexFunc(c.Files, func(e FileEdits) bool { return e.File.Name == f.Name })
	if i < 0 {
		i, c.Files = len(c.Files), append(c.Files, FileEdits{File: f})
	}
	edits := &c.Files[i].Edits
	n, _ := slices.BinarySearchFunc(*edits, at.Start, func(e record.Edit, start int) int { return e.Start - start })
	if (n == 0 || (*edits)[n-1].End <= at.Start) && (n == len(*edits) || at.End <= (*edits)[n].Start) {
		*edits = slices.Insert(*edits, n, record.Edit{Range: at, Text: text})
	}
}

// Renamable returns the name at an offset and where it is, if it can be renamed.
func (w *Workspace) Renamable(ctx context.Context, f *File, offset int) (at record.Range, name string, err error) {
	m, t, err := w.renamable(ctx, f, offset)
	switch {
	case err != nil:
		return at, "", err
	case m.name.Empty():
		m.name = m.item.Range
	}
	switch {
	case t.item == nil || m.kind == fragment:
		return m.name, m.value, nil
	case t.item.Kind == record.Heading && m.kind != citationKey:
		heading, _ := t.file.mentionAt(t.item.Start)
		return m.name, heading.name.Of(t.file.Text), nil
	case t.item.Kind == record.Heading:
		return m.name, t.name, nil
	}
	return m.name, t.item.Value, nil
}

func (w *Workspace) renamable(ctx context.Context, f *File, offset int) (m mention, t target, err error) {
	m, ok := f.mentionAt(offset)
	if !ok {
		return m, t, errors.New("there is no name here")
	}
	switch t = w.resolve(ctx, f, m); {
	case t.kind == citation:
		err = errors.New("a citation key belongs to the bibliography")
	case t.kind == filePath && !w.exists(t.path):
		err = fmt.Errorf("the file %s does not exist", m.value)
	case t.kind == filePath:
	case t.item == nil:
		err = fmt.Errorf("%q is not defined", m.value)
	case isMarkdown(t.path):
		err = fmt.Errorf("%q is defined in Markdown", m.value)
	case t.item.Kind == record.Raw || t.item.Kind == record.CodeBlock:
		err = fmt.Errorf("%q is defined in raw HTML or in a formula", m.value)
	}
	return m, t, err
}

// Rename gives the name at an offset another, wherever it is used. On a heading or
// its label that is the heading's text, and on a path the file is moved.
func (w *Workspace) Rename(ctx context.Context, f *File, offset int, name string) (Change, error) {
	m, t, err := w.renamable(ctx, f, offset)
	if name = strings.TrimSpace(name); err != nil {
		return Change{}, err
	} else if name == "" || strings.ContainsAny(name, "\r\n") {
		return Change{}, errors.New("a name must be one line that is not empty")
	}
	if t.kind == filePath {
		return w.move(ctx, f, m, name)
	}
	name = withoutSign(name, m, t)

	var change Change
	newLabel, newID := name, name
	switch {
	case t.item.Kind == record.Identifier:
		change.add(t.file, t.item.Range, identifierAttribute(name))
	case t.item.Kind != record.Heading:
		change.add(t.file, t.item.Name, name)
	case m.kind == fragment || m.kind == citationKey:
		newLabel = ""
		change.add(t.file, record.Range{Start: t.item.Start, End: t.item.Start}, "{"+identifierAttribute(name)+"}\n"+djotchar.MarginBefore(t.file.Text, t.item.Start))
	default:
		newLabel, newID = readHeading(ctx, t.file, name)
		heading, _ := t.file.mentionAt(t.item.Start)
		change.add(t.file, heading.name, name)
	}
	for _, other := range w.numberingOf(ctx, t.file).targets[newID] {
		if other.file.doc != t.file.doc {
			return Change{}, fmt.Errorf("%q is taken in %s", newID, relativePath(filepath.Dir(f.Name), other.file.Name))
		}
	}
	list := w.filesThatMayUse(ctx, f, t)
	for _, u := range w.usesIn(ctx, list) {
		if u.target.is(t) {
			change.renameUse(u, newLabel, newID)
		}
	}
	if w.check(ctx, change, nil, list) != nil {
		return Change{}, fmt.Errorf("%q is taken, or cannot be written in all the places where the name is used", name)
	}
	return change, nil
}

// withoutSign takes #a, @fig:a and ^a for the names that they are written for.
func withoutSign(name string, m mention, t target) string {
	switch {
	case t.item.Kind == record.Footnote:
		return cmp.Or(strings.TrimPrefix(name, "^"), name)
	case t.item.Kind == record.Identifier || m.kind == fragment || m.kind == citationKey:
		return cmp.Or(strings.TrimLeft(name, "#@"), name)
	}
	return name
}

func (c *Change) renameUse(u use, newLabel, newID string) {
	switch {
	case u.kind == fragment && u.name.Empty(): // its place is not known
	case u.kind == fragment:
		c.add(u.file, u.name, escapeURL(newID))
	case u.kind == citationKey:
		if startsWithCapital(u.value) && !startsWithCapital(u.target.item.Value) {
			newID = withFirst(unicode.ToUpper, newID)
		}
		// Words that have no spaces between them may have run into the key.
		if u.name.End -= len(u.value) - len(u.target.name); u.name.End == u.item.End {
			newID = writtenKey(newID)
		}
		c.add(u.file, u.name, newID)
	case newLabel == "":
	case u.name.Empty() && u.target.item.Kind == record.Heading && len(u.item.Children) == 0:
		c.add(u.file, record.Range{Start: u.item.Marker.End, End: u.item.Closer.Start}, newLabel)
	default:
		c.add(u.file, u.name, newLabel)
	}
}

func identifierAttribute(id string) string {
	if strings.ContainsFunc(id, func(r rune) bool { return !djotchar.IsWordRune(r) && !strings.ContainsRune("_-:", r) }) {
		return `id="` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(id) + `"`
	}
	return "#" + id
}

// readHeading returns the label and the identifier of a heading with that text.
func readHeading(ctx context.Context, f *File, text string) (label, id string) {
	for _, heading := range readDocument(ctx, f.doc.project, []reader.Source{{Text: "# " + text}}).files[0].headings {
		if header, ok := heading.Node.(*ast.Header); ok {
			return heading.Value, header.ID
		}
	}
	return "", ""
}

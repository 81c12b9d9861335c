package workspace

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

// trial returns a copy of the workspace in which the files are edited and then moved.
func (w *Workspace) trial(change Change, moves moves) *Workspace {
	t := New()
	t.Roots, t.Format, t.disk, t.moves = w.Roots, w.Format, w.disk, moves
	for path, text := range w.open {
		t.open[moves.of(path)] = text
	}
	for _, edited := range change.Files {
		t.open[moves.of(edited.File.Name)] = record.Apply(edited.File.Text, record.Range{End: len(edited.File.Text)}, edited.Edits)
	}
	return t
}

// check reads the files of list again in a trial. Every link and other use of a name
// must reach what it did, and the reader must warn of no more than it did.
func (w *Workspace) check(ctx context.Context, change Change, moves moves, list []*File) error {
	trial, edits := w.trial(change, moves), map[string][]record.Edit{}
	for _, edited := range change.Files {
		edits[edited.File.Name] = edited.Edits
	}
	reachesTheSame := func(was, is target) bool {
		switch {
		case was.kind == filePath:
			return !w.exists(was.path) || is.path == moves.of(was.path)
		case was.item == nil:
			return true
		}
		return is.item != nil && is.path == moves.of(was.path) && is.item.Kind == was.item.Kind && is.item.End == moved(was.item.End, edits[was.path])
	}
	for _, old := range list {
		name := filepath.Base(old.Name)
		edited, err := trial.File(ctx, moves.of(old.Name))
		if err != nil {
			return fmt.Errorf("%s could not be read: %w", name, err)
		}
		before, after := w.usesIn(ctx, []*File{old}), trial.usesIn(ctx, []*File{edited})
		for i, u := range before {
			if i >= len(after) || !reachesTheSame(u.target.element(), after[i].target.element()) {
				return fmt.Errorf("%q in %s, line %d, would no longer lead where it does", u.value, name, old.Position(u.item.Start).Line)
			}
		}
		if len(after) > len(before) || len(edited.doc.faults) > len(old.doc.faults) {
			return fmt.Errorf("%s would be read differently", name)
		}
	}
	return nil
}

// moved returns where the end of something is after edits.
func moved(end int, edits []record.Edit) int {
	shift := 0
	for _, edit := range edits {
		if edit.Start >= end {
			break
		}
		shift += len(edit.Text) - (edit.End - edit.Start)
	}
	return end + shift
}

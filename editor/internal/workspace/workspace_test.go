package workspace

import (
	"path/filepath"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/internal/record"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
)

// Package lsp tests the answers. This asks at every place in the reader's examples,
// which have all the odd syntax, and checks that each range lies in its file.
func TestEveryPlaceInTheExamples(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(testenv.Root(), "testdata", "djot", "*.test"))
	if err != nil {
		t.Fatal(err)
	}
	ctx := t.Context()
	for _, example := range testenv.Examples(t, paths...) {
		inFile := func(f *File, r record.Range) {
			if r.Start < 0 || r.End < r.Start || r.End > len(f.Text) {
				t.Errorf("%s: %v is not in the file", example.Name, r)
			}
		}
		w := New()
		w.Set("untitled", example.Input)
		f, err := w.File(ctx, "untitled")
		if err != nil {
			t.Fatal(err)
		}
		for _, problem := range w.Problems(ctx, f) {
			inFile(f, problem.Range)
		}
		for _, fold := range f.Folds() {
			inFile(f, fold)
		}
		for offset := range f.Text {
			start, _ := w.Complete(ctx, f, offset)
			inFile(f, record.Range{Start: start, End: offset})
			_, at := w.Hover(ctx, f, offset)
			inFile(f, at)
			for _, use := range w.References(ctx, f, offset, true) {
				inFile(use.File, use.Range)
			}
		}
		for _, m := range f.mentions {
			change, _ := w.Rename(ctx, f, m.name.Start, "fig:new")
			for _, edited := range change.Files {
				for _, edit := range edited.Edits {
					inFile(edited.File, edit.Range)
				}
			}
		}
	}
}

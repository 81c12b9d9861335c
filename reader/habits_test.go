package reader_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

func readHabits(t testing.TB, text string) (*ast.Document, []diag.Diagnostic, *record.File) {
	t.Helper()
	var seen record.Record
	doc, warnings, err := reader.Parse(t.Context(), reader.Options{Record: &seen}, reader.Source{Text: text})
	if err != nil {
		t.Fatal(err)
	}
	return doc, slices.DeleteFunc(warnings, func(d diag.Diagnostic) bool { return d.Code != reader.CodeMarkdownHabit }), seen.Files[0]
}

// withFixes applies all of a file's fixes at once.
func withFixes(file *record.File) string {
	var edits []record.Edit
	for _, fix := range file.Fixes {
		edits = append(edits, fix.Edits...)
	}
	slices.SortStableFunc(edits, func(a, b record.Edit) int { return a.Start - b.Start })
	var fixed strings.Builder
	position := 0
	for _, edit := range edits {
		fixed.WriteString(file.Text[position:edit.Start] + edit.Text)
		position = edit.End
	}
	return fixed.String() + file.Text[position:]
}

func describeHabits(t *testing.T, text string) string {
	_, warnings, file := readHabits(t, text)
	var out strings.Builder
	for _, w := range warnings {
		fmt.Fprintf(&out, "%d:%d-%d:%d %s; %s\n", w.Start.Line, w.Start.Column, w.End.Line, w.End.Column, w.Message, w.Hint)
	}
	if len(file.Fixes) == 0 {
		return out.String()
	}
	fixed := withFixes(file)
	doc, left, _ := readHabits(t, fixed)
	if len(left) > 0 {
		t.Errorf("after the fixes:\n%s\n%v", fixed, left)
	}
	return out.String() + "=>\n" + fixed + "=>\n" + notation(doc)
}

func TestHabits(t *testing.T) {
	for _, example := range testenv.Examples(t, "../testdata/habits.test") {
		t.Run(example.Name, func(t *testing.T) {
			if diff := cmp.Diff(example.Want, describeHabits(t, example.Input)); diff != "" {
				t.Errorf("%s\n(-want +got):\n%s", example.Input, diff)
			}
		})
	}
}

// The real documents have three habits, all of them paragraphs that start with
// an initial.
func TestHabitsInRealDocuments(t *testing.T) {
	var found []string
	for _, pattern := range []string{"corpus/*.dj", "documents/*/*.dj*", "documents/*/*/*.dj*", "documents/*/*/*/*.dj*"} {
		for _, path := range testenv.Shared(t, pattern) {
			_, warnings, _ := readHabits(t, testenv.ReadFile(t, path))
			for _, warning := range warnings {
				found = append(found, warning.Subject)
			}
		}
	}
	if diff := cmp.Diff([]string{"M.", "R.", "J."}, found); diff != "" {
		t.Error(diff)
	}
}

// Each fix must lie in the file, and its edits must be in order.
func FuzzHabits(f *testing.F) {
	for _, example := range testenv.Examples(f, "../testdata/habits.test") {
		f.Add(example.Input)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var seen record.Record
		if _, _, err := reader.Parse(t.Context(), reader.Options{Record: &seen, MaxExpansion: 1 << 16}, reader.Source{Text: text}); err != nil {
			return
		}
		file := seen.Files[0]
		for _, fix := range file.Fixes {
			position := 0
			for _, edit := range fix.Edits {
				if fix.Empty() || edit.Start < position || edit.End < edit.Start || edit.End > len(file.Text) {
					t.Fatalf("%+v", fix)
				}
				position = edit.End
			}
		}
	})
}

// The time for each byte must not grow with the size.
func BenchmarkHabits(b *testing.B) {
	for _, unit := range []string{
		"$a ", "$$a ", "$a$ ", "<b>", "</b>", "<br>", "<a ", "<!--", "&a", "&amp;", "a^[b ", "a^[b c]", "~~a ", `\begin{a}`, `\ab{`, `\(a`, `\[a\]`, "[a] ",
		"a\n- ", "a\n2. ", "a\n```b\nc``` ", "a\n~~~b\n", "a\n===\n", "J. a\n\nb\n\n",
	} {
		for _, size := range []int{1 << 16, 1 << 20} {
			source := reader.Source{Text: strings.Repeat(unit, size/len(unit))}
			b.Run(fmt.Sprintf("%q/%d", unit, size), func(b *testing.B) {
				b.SetBytes(int64(size))
				for b.Loop() {
					if _, _, err := reader.Read(reader.Options{}, source); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

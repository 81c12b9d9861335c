package preview

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
)

func TestWhichChangesCount(t *testing.T) {
	doc := []string{"doc.dj"}
	for name, c := range map[string]struct {
		Project
		want changes
	}{
		"document":   {Project{Inputs: doc}, changes{"doc.dj": source, "fig.svg": source}},
		"stylesheet": {Project{Inputs: doc, Sources: []string{"style.css"}}, changes{"doc.dj": source, "fig.svg": source, "style.css": source}},
		"folder":     {Project{Inputs: []string{"pages"}}, changes{"pages/a.dj": source, "fig.svg": source}},
		"filter": {
			Project{Inputs: doc, ReadsAnything: true, Outputs: []string{"pages/a.dj"}},
			changes{"doc.dj": source, "fig.svg": mayBeRead, "style.css": mayBeRead},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			names := []string{"doc.dj", "doc.dj~", ".doc.dj.swp", "fig.svg", "style.css", "other.pdf", "pages/a.dj"}
			for _, name := range names {
				testenv.WriteFile(t, ".", name, "")
			}
			w, err := newWatcher(t.Output(), t.TempDir())
			if err != nil {
				t.Fatal(err)
			}
			defer w.close()
			c.Top = files.Absolute(".")
			w.addProject(c.Project)
			w.addFile("fig.svg")
			for _, name := range append(names, "temporary/file", "4913") {
				testenv.WriteFile(t, ".", name, "new")
			}
			for _, name := range []string{"temporary", "4913"} {
				if err := os.RemoveAll(name); err != nil {
					t.Fatal(err)
				}
			}
			got := changes{}
			for path, role := range w.take(t.Context(), true) {
				name, _ := filepath.Rel(files.Absolute("."), path)
				got[filepath.ToSlash(name)] = role
			}
			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
			if late := w.take(t.Context(), false); len(late) > 0 {
				t.Errorf("left for later: %v", late)
			}
			for _, role := range []role{c.want["fig.svg"], rewritten} {
				testenv.WriteFile(t, ".", "fig.svg", "newer")
				if got := w.take(t.Context(), true)[files.Absolute("fig.svg")]; got != role {
					t.Errorf("the picture has role %d, not %d", got, role)
				}
			}
		})
	}
}

func TestBuildsEndButMissNoEdit(t *testing.T) {
	var terminal strings.Builder
	s := schedule{terminal: &terminal}
	// Each build writes a picture, and meanwhile comes its own change.
	expect := func(what string, builds int, meanwhile func(build int) changes) {
		t.Helper()
		for n := 1; n <= builds; n++ {
			changed := changes{"fig.svg": mayBeRead}
			if maps.Copy(changed, meanwhile(n)); s.afterBuild(changed) != (n < builds) {
				t.Fatalf("%s: wrong after build %d of %d", what, n, builds)
			}
		}
	}
	until := func(last int, changed changes) func(int) changes {
		return func(build int) changes {
			if build > last {
				return nil
			}
			return changed
		}
	}
	document, included := changes{"doc.dj": source}, changes{"part.txt": mayBeRead}
	expect("at the start", 2, until(0, nil))
	s.betweenBuilds(document)
	expect("after a save", 1, until(0, nil))
	s.betweenBuilds(document)
	expect("typing in the document", 51, until(50, document))
	s.betweenBuilds(included)
	expect("typing in a file that a filter reads", 6, until(5, included))
	s.betweenBuilds(included)
	expect("a file that each build writes alike", 2, until(50, changes{"part.txt": rewritten}))
	s.betweenBuilds(document)
	expect("a new file each time", mostRepeats+1, func(build int) changes { return changes{fmt.Sprint("tmp", build): mayBeRead} })
	if strings.Count(terminal.String(), "warning") != 1 {
		t.Errorf("the terminal has %q", &terminal)
	}
}

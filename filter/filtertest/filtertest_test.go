package filtertest_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/filtertest"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
)

// recorder stands in for a test, and keeps its failures.
type recorder struct {
	testing.TB
	failures []string
}

func (*recorder) Helper()                  {}
func (*recorder) Log(...any)               {}
func (*recorder) Context() context.Context { return context.Background() }
func (r *recorder) Error(args ...any)      { r.failures = append(r.failures, fmt.Sprint(args...)) }

func (r *recorder) Errorf(format string, args ...any) { r.Error(fmt.Sprintf(format, args...)) }

var sample = filter.Walk{Str: func(c *filter.InlineCursor, word *ast.Str) error {
	switch word.Text {
	case "FORMAT":
		word.Text = c.Format()
	case "TODO":
		c.Warnf("work is left")
	case "STOP":
		return errors.New("stopped")
	}
	return nil
}}

func Example() {
	t := &recorder{} // in a test, its *testing.T
	filtertest.Djot(t, sample, "{_FORMAT_}", "_djot_")
	filtertest.HTML(t, sample, "For FORMAT. TODO", "<p>For FORMAT. TODO</p>", "1:13: warning: work is left")
	filtertest.Djot(t, filtertest.ForFormat("docx", sample), "FORMAT", "docx")
	filtertest.Djot(t, sample, "Go\n\n> STOP", "", "3:3: error: stopped")
	filtertest.Golden(t, sample, "testdata")
	fmt.Println(t.failures)
	// Output: []
}

func wantFailure(t *testing.T, want string, test func(testing.TB)) {
	t.Helper()
	var r recorder
	if test(&r); len(r.failures) != 1 || !strings.Contains(r.failures[0], want) {
		t.Errorf("got %q, want one failure with %q", r.failures, want)
	}
}

func TestMismatchesFail(t *testing.T) {
	for want, test := range map[string]func(testing.TB){
		`"djot"`:             func(t testing.TB) { filtertest.Djot(t, sample, "FORMAT", "html") },
		`"<p>html</p>"`:      func(t testing.TB) { filtertest.HTML(t, sample, "FORMAT", "html") },
		"title: a":           func(t testing.TB) { filtertest.Djot(t, sample, "---\ntitle: a\n---\nb", "b") },
		"work is left":       func(t testing.TB) { filtertest.Djot(t, sample, "TODO", "TODO") },
		"never said":         func(t testing.TB) { filtertest.Djot(t, sample, "a", "a", "never said") },
		"error: stopped":     func(t testing.TB) { filtertest.Djot(t, sample, "STOP", "") },
		"the filter is nil":  func(t testing.TB) { filtertest.HTML(t, nil, "a", "") },
		"cannot read the wa": func(t testing.TB) { filtertest.Djot(t, sample, "a", "---\na: [\n---\n") },
		"no-such-folder":     func(t testing.TB) { filtertest.Golden(t, sample, "no-such-folder") },
		"has no input":       func(t testing.TB) { filtertest.Golden(t, sample, ".") },
	} {
		wantFailure(t, want, test)
	}
}

func TestWhatDjotCannotShowFails(t *testing.T) {
	rubbish := filter.Walk{Cite: func(_ *filter.InlineCursor, cite *ast.Cite) error {
		cite.Inlines = ast.Words("rubbish")
		return nil
	}}
	strike := filter.Walk{Emph: func(c *filter.InlineCursor, emph *ast.Emph) error {
		c.Replace(&ast.Strikeout{Inlines: emph.Inlines})
		return nil
	}}
	dir := t.TempDir()
	testenv.WriteFile(t, dir, "a.dj", "[@a]")
	testenv.WriteFile(t, dir, "a.golden.dj", "[@a]")
	wantFailure(t, "no spelling for its Cite", func(t testing.TB) { filtertest.Djot(t, rubbish, "[@a]", "[@a]") })
	wantFailure(t, "a.dj cannot be checked", func(t testing.TB) { filtertest.Golden(t, rubbish, dir) })
	wantFailure(t, "no spelling for its Strikeout", func(t testing.TB) { filtertest.Djot(t, strike, "_a_", "{-a-}") })
	filtertest.Djot(t, sample, "[see @a] b[^n] c[^n]\n\n[^n]: FORMAT", "[see @a] b[^n] c[^n]\n\n[^n]: djot")
}

func TestUpdate(t *testing.T) {
	dir := t.TempDir()
	golden := func(t testing.TB) { filtertest.Golden(t, sample, dir) }
	setUpdate := func(value string) {
		if err := flag.Set("update", value); err != nil {
			t.Fatal(err)
		}
	}
	defer setUpdate(flag.Lookup("update").Value.String())
	update := func(want string) {
		t.Helper()
		setUpdate("true")
		golden(t)
		setUpdate("false")
		golden(t)
		var got strings.Builder
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries[1:] {
			got.WriteString(entry.Name() + " " + testenv.ReadFile(t, filepath.Join(dir, entry.Name())))
		}
		if got.String() != want {
			t.Errorf("got\n%s", got.String())
		}
	}

	setUpdate("false")
	testenv.WriteFile(t, dir, "a.dj", "FORMAT")
	wantFailure(t, "a.golden.dj is missing", golden)
	update("a.golden.dj djot\n")

	testenv.WriteFile(t, dir, "a.golden.html", "")
	wantFailure(t, "<p>html</p>", golden)
	testenv.WriteFile(t, dir, "a.dj", "TODO")
	update("a.golden.dj TODO\na.golden.html <p>TODO</p>\na.golden.txt 1:1: warning: work is left\n")

	testenv.WriteFile(t, dir, "a.golden.txt", "")
	wantFailure(t, "work is left", golden)
	testenv.WriteFile(t, dir, "a.dj", "STOP")
	update("a.golden.txt 1:1: error: stopped\n")

	testenv.WriteFile(t, dir, "a.dj", "b")
	testenv.WriteFile(t, dir, "a.golden.dj", "b\r\n")
	wantFailure(t, "a.golden.txt is there", golden)
}

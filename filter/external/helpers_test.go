package external_test

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/external"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
)

func words(text string) *ast.Document {
	return &ast.Document{Blocks: []ast.Block{&ast.Para{Inlines: ast.Words(text)}}}
}

func apply(t testing.TB, f filter.Filter, doc *ast.Document) *ast.Document {
	t.Helper()
	if err := f.Apply(t.Context(), doc, filter.Env{Format: "latex+smart", InputFiles: []string{"testdata/paper.md"}}); err != nil {
		t.Fatal(err)
	}
	return doc
}

func wantError(t *testing.T, err error, name string, cause external.Cause, part string) {
	t.Helper()
	got, ok := errors.AsType[*external.Error](err)
	if !ok || got.Filter != name || got.Cause != cause ||
		!strings.HasPrefix(err.Error(), "filter "+name+": ") || !strings.Contains(err.Error(), part) {
		t.Errorf("got %#v (%v)\nwant filter %s, cause %d and %q", got, err, name, cause, part)
	}
}

// forbidTemporaryFiles fails the test if it leaves any.
func forbidTemporaryFiles(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	t.Cleanup(func() {
		if left, err := os.ReadDir(dir); len(left) > 0 || err != nil {
			t.Errorf("left behind: %v, %v", left, err)
		}
	})
}

func unsetPandocVersion(t *testing.T) {
	t.Setenv("PANDOC_VERSION", "") // restores it after the test
	os.Unsetenv("PANDOC_VERSION")
}

func withEachPandoc(t *testing.T, test func(t *testing.T, pandoc string)) {
	t.Run("3", func(t *testing.T) { test(t, testenv.Tool(t, testenv.Pandoc)) })
	t.Run("2", func(t *testing.T) { test(t, testenv.Tool(t, testenv.OldPandoc)) })
}

func runPandoc(t *testing.T, pandoc string, args ...string) []byte {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.Command(pandoc, args...)
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, &stderr)
	}
	return stdout
}

func decode(t *testing.T, data []byte) *ast.Document {
	t.Helper()
	doc, _, err := pandocjson.Decode(bytes.NewReader(data), pandocjson.DecodeOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

// Package testenv finds what tests need from outside the repository: the
// shared suites and other people's programs. A test whose need is not met is
// skipped, or fails if the variable CI is set.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// root is found before any test can change the working directory.
var root = findRoot()

func findRoot() string {
	dir, _ := os.Getwd()
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil || dir == filepath.Dir(dir) {
			return dir
		}
		dir = filepath.Dir(dir)
	}
}

// Root returns the top folder of the repository.
func Root() string { return root }

// Missing ends a test that lacks something from outside.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("%s is missing", what)
	}
	t.Skipf("%s is missing", what)
}

// Slow skips a test that takes more than a second or two, unless CI is set.
func Slow(t testing.TB) {
	t.Helper()
	if os.Getenv("CI") == "" {
		t.Skip("slow; set CI to run it")
	}
}

// Shared returns the files that match a pattern, such as "suites/djot/*.test",
// in the folder "shared" beside the repository.
func Shared(t testing.TB, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(Root(), "..", "shared", pattern))
	if err != nil || len(paths) == 0 {
		Missing(t, "../shared/"+pattern)
	}
	return paths
}

// Program returns the path of a program on PATH.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(t, name)
	}
	return path
}

// Tool returns a path within the folder of programs that .ci/install makes,
// which the variable DJOT2PANDOC_TOOLS names. The tests compare with exact
// versions, so they do not take these programs from PATH.
func Tool(t testing.TB, path string) string {
	t.Helper()
	tools := os.Getenv("DJOT2PANDOC_TOOLS")
	if _, err := os.Stat(filepath.Join(tools, path)); tools == "" || err != nil {
		Missing(t, "$DJOT2PANDOC_TOOLS/"+path)
	}
	return filepath.Join(tools, path)
}

// The paths for Tool.
const (
	Pandoc         = "pandoc/bin/pandoc"           // 3.12.1, API 1.23
	OldPandoc      = "old-pandoc/pandoc"           // 2.17, API 1.22
	CrossrefPandoc = "filters/bin/pandoc"          // the one that Crossref is built for
	Crossref       = "filters/bin/pandoc-crossref" // pandoc-crossref
	Python         = "filters/bin/python"          // with panflute and pandocfilters
	NodeModules    = "node/node_modules"           // with the npm packages of .ci/install
	MdBook         = "mdbook/bin/mdbook"
	Typst          = "typst/bin/typst"
	Hugo           = "hugo/bin/hugo"
	Neovim         = "nvim/bin/nvim"
)

// ChromiumArgs returns the flags for a headless Chromium that has a new profile
// and keeps off the network.
func ChromiumArgs(t testing.TB) []string {
	t.Helper()
	profile, err := os.MkdirTemp("", "chromium-")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(profile) }) // not t.TempDir: its last processes may still be writing
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + profile,
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium has none for root
	}
	return args
}

// ReadFile returns the text of a file.
func ReadFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// WriteFile writes a file and the folders above it, and returns its path.
func WriteFile(t testing.TB, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

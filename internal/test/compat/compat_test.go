// Package compat checks that what a release's manual showed still works.
//
// In testdata, RELEASE.txt lists the flags, formats, extensions and warning codes
// that a release added. The folder programs has the Go programs of the released
// manuals, unchanged. Beside one, output.txt is what it printed in its release,
// given input.json.
package compat

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
)

func TestPrograms(t *testing.T) {
	testenv.Slow(t)
	const programs = "./testdata/programs/"
	bin := t.TempDir()
	for _, args := range [][]string{{"build", "-o", bin, programs + "..."}, {"test", programs + "..."}} {
		if output, err := exec.Command("go", args...).CombinedOutput(); err != nil {
			t.Fatalf("go %s: %v\n%s", args[0], err, output)
		}
	}
	for _, recorded := range glob(t, programs+"*/output.txt") {
		name := filepath.Base(filepath.Dir(recorded))
		program := exec.Command(filepath.Join(bin, name))
		program.Stdin = strings.NewReader(testenv.ReadFile(t, programs+"input.json"))
		output, err := program.CombinedOutput()
		if diff := cmp.Diff(testenv.ReadFile(t, recorded), string(output)); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func glob(t *testing.T, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("there is no %s: %v", pattern, err)
	}
	return paths
}

func TestCommands(t *testing.T) {
	testenv.Slow(t)
	built, dir := map[string]string{}, t.TempDir()
	// A defaults file is read even before --help.
	if err := os.WriteFile(filepath.Join(dir, "x.yaml"), []byte("toc: true\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	words := func(name string, args ...string) []string {
		if built[name] == "" {
			built[name] = testenv.Build(t, "./cmd/"+name)
		}
		command := exec.Command(built[name], args...)
		command.Dir = dir
		output, err := command.CombinedOutput()
		if err != nil {
			t.Errorf("%s %s: %v\n%s", name, args, err, output)
		}
		return strings.Fields(string(output))
	}
	page := func(name string) string { return testenv.ReadFile(t, filepath.Join(testenv.Root(), "docs", name)) }
	codes, manual := declaredCodes(t), page("commands.md")+page("editors.md")
	for _, recorded := range glob(t, "testdata/*.txt") {
		for line := range strings.Lines(testenv.ReadFile(t, recorded)) {
			var want, have []string
			switch item := strings.Fields(line); item[0] {
			case "flag":
				words(item[1], append(item[2:], "--help")...)
			case "extensions":
				want, have = item[2:], words("djot2pandoc", "--list-extensions="+item[1])
			case "formats":
				want, have = item[3:], words(item[1], "--list-"+item[2]+"-formats")
			case "code":
				if want, have = item[1:], codes; !strings.Contains(manual, "`"+item[1]+"`") {
					t.Errorf("the manual lacks the code %s", item[1])
				}
			}
			for _, name := range want {
				if !slices.Contains(have, name) {
					t.Errorf("%s is gone, of: %.40s", name, line)
				}
			}
		}
	}
}

// declaredCodes returns the value of each constant whose name starts with "code".
// The tests of each stage provoke its warnings.
func declaredCodes(t *testing.T) (codes []string) {
	t.Helper()
	constant := regexp.MustCompile(`\b[cC]ode[A-Z]\w* += "([a-z-]+)"`)
	err := fs.WalkDir(os.DirFS(testenv.Root()), ".", func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") {
			for _, match := range constant.FindAllStringSubmatch(testenv.ReadFile(t, filepath.Join(testenv.Root(), path)), -1) {
				codes = append(codes, match[1])
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return codes
}

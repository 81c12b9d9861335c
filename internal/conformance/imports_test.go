package conformance

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/internal/testenv"
)

const module = "github.com/djot2pandoc/djot2pandoc/"

func dependencies(t *testing.T, pkg string) []string {
	t.Helper()
	list := exec.Command("go", "list", "-deps", "./"+pkg)
	list.Dir = testenv.Root()
	output, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Fields(string(output))
}

// The table in docs/architecture.md.
func TestImportsOfPublicPackages(t *testing.T) {
	for pkg, allowed := range map[string][]string{
		"ast":              nil,
		"pandocjson":       {"ast"},
		"reader":           {"ast"},
		"reader/markdown":  {"ast", "reader"},
		"writer":           {"ast", "pandocjson"},
		"filter":           {"ast", "pandocjson"},
		"filter/external":  {"ast", "pandocjson", "filter"},
		"filter/transform": {"ast", "pandocjson", "filter"},
		"filter/highlight": {"ast", "pandocjson", "filter"},
	} {
		for _, dependency := range dependencies(t, pkg) {
			name, ours := strings.CutPrefix(dependency, module)
			isPublic := !strings.Contains(name, "internal/")
			if ours && name != pkg && (isPublic && !slices.Contains(allowed, name) || strings.HasPrefix(name, "internal/cli")) {
				t.Errorf("%s imports %s", pkg, name)
			}
		}
	}
}

func TestWhatIsNotLinked(t *testing.T) {
	for pkg, unwanted := range map[string][]string{
		"reader":            {"github.com/yuin/goldmark"},
		"filter":            {"os/exec"},
		"cmd/djot2pandoc":   {"os/exec", "net/http", "github.com/alecthomas/chroma"},
		"cmd/filter-runner": {"net/http", "github.com/alecthomas/chroma"},
	} {
		for _, dependency := range dependencies(t, pkg) {
			if slices.ContainsFunc(unwanted, func(prefix string) bool { return strings.HasPrefix(dependency, prefix) }) {
				t.Errorf("%s links %s", pkg, dependency)
			}
		}
	}
}

package conformance

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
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

// floors is the drawing in docs/architecture.md, from the bottom up. Only on the
// lowest may one folder import another.
var floors = [][]string{{"ast", "diag", "internal"}, {"pandocjson", "mathml"}, {"reader", "filter", "writer"}, {"pipeline", "formatter"}, {"root", "site"}, {"editor"}, {"cli"}, {"cmd"}}

func floorOf(pkg string) (folder string, floor int) {
	if pkg+"/" == module {
		pkg = "root"
	}
	if folder, _, _ = strings.Cut(pkg, "/"); folder == "tools" || folder == "examples" || strings.HasPrefix(pkg, "internal/test/") || pkg == "filter/filtertest" {
		return pkg, len(floors)
	}
	return folder, slices.IndexFunc(floors, func(folders []string) bool { return slices.Contains(folders, folder) })
}

func TestImportsPointDown(t *testing.T) {
	list := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")
	list.Dir = testenv.Root()
	output, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(output)) {
		names := strings.Fields(line)
		pkg := strings.TrimPrefix(names[0], module)
		folder, floor := floorOf(pkg)
		if floor < 0 {
			t.Errorf("%s is on no floor", pkg)
		}
		for _, name := range names[1:] {
			name, ours := strings.CutPrefix(name, module)
			if !ours || floor == len(floors) {
				continue
			}
			if its, itsFloor := floorOf(name); its != folder && itsFloor >= max(floor, 1) {
				t.Errorf("%s imports %s", pkg, name)
			}
		}
	}
}

func TestWhatIsNotLinked(t *testing.T) {
	for pkg, unwanted := range map[string][]string{
		"reader":            {"github.com/yuin/goldmark"},
		"filter":            {"os/exec"},
		"pipeline":          {"os/exec"},
		"cmd/djot2pandoc":   {"os/exec", "github.com/goccy/go-json/internal/encoder", "net/http", "github.com/alecthomas/chroma", "github.com/fsnotify", "github.com/sourcegraph", module + "editor/lsp", module + "formatter"},
		"cmd/filter-runner": {"net/http", "github.com/fsnotify", "github.com/sourcegraph", module + "editor/lsp", module + "formatter"},
	} {
		for _, dependency := range dependencies(t, pkg) {
			if slices.ContainsFunc(unwanted, func(prefix string) bool { return strings.HasPrefix(dependency, prefix) }) {
				t.Errorf("%s links %s", pkg, dependency)
			}
		}
	}
}

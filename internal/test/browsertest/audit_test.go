package browsertest

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
)

// The pages of the plain command are valid and accessible, fit the screen and
// load nothing: on a desktop and a phone, in the dark and on paper.
func TestPagesPassTheAudit(t *testing.T) {
	testenv.Slow(t)
	chromium, modules := testenv.Program(t, "chromium"), testenv.Tool(t, testenv.NodeModules)
	runner, dir := testenv.Build(t, "./cmd/filter-runner"), t.TempDir()

	audit := exec.Command(testenv.Program(t, "node"), "testdata/audit.js", chromium)
	audit.Env = append(os.Environ(), "NODE_PATH="+modules)
	want := ""
	for name, source := range map[string]string{
		"paper.html":    filepath.Join(testenv.Root(), "examples/paper/paper.dj"),
		"features.html": "testdata/features.dj",
	} {
		page := filepath.Join(dir, name)
		output(t, exec.Command(runner, "--pandoc", testenv.Tool(t, testenv.Pandoc), "--fail-if-warnings", "-s", source, "-o", page))
		audit.Args, want = append(audit.Args, page), want+name+": checked\n"
	}
	if diff := cmp.Diff(want, output(t, audit)); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

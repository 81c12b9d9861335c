package djotformat

import (
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
)

const untidy, tidy = "#  A\ntext\n\n\n-   b \n", "# A\ntext\n\n- b\n"

type outcome struct {
	Status         report.Status
	Stdout, Stderr string
}

func runLine(line string) outcome {
	var stdout, stderr strings.Builder
	status := run(strings.Fields(line), strings.NewReader(untidy), &stdout, &stderr)
	return outcome{status, strings.ReplaceAll(stdout.String(), `\`, "/"), stderr.String()}
}

// project makes a folder of files, and goes there.
func project(t *testing.T) map[string]string {
	t.Chdir(t.TempDir())
	texts := map[string]string{
		"a.dj": untidy, "tidy.dj": tidy, "sub/b.DJOT": untidy, "notes.md": untidy, "Makefile": untidy, ".git/c.dj": untidy,
	}
	for name, text := range texts {
		testenv.WriteFile(t, ".", name, text)
	}
	return texts
}

func checkFiles(t *testing.T, want map[string]string) {
	t.Helper()
	for name, text := range want {
		if got := testenv.ReadFile(t, name); got != text {
			t.Errorf("%s holds %q, not %q", name, got, text)
		}
	}
}

func TestWithoutWriting(t *testing.T) {
	texts := project(t)
	const changes = "diff a.dj.orig a.dj\n--- a.dj.orig\n+++ a.dj\n@@ -1,5 +1,4 @@\n-#  A\n+# A\n text\n \n-\n--   b \n+- b\n"
	for line, want := range map[string]outcome{
		"":                {Stdout: tidy},
		"a.dj - Makefile": {Stdout: tidy + tidy + tidy},
		"-l .":            {Stdout: "a.dj\nsub/b.DJOT\n"},
		"-d a.dj tidy.dj": {Stdout: changes},
		"--check tidy.dj": {},
		"--check .":       {Status: 1, Stdout: "a.dj\nsub/b.DJOT\n"},
		"--check":         {Status: 1, Stdout: "<stdin>\n"},
		"--check -d a.dj": {Status: 1, Stdout: changes},
		"-l no.dj a.dj":   {1, "a.dj\n", "no.dj: error: cannot read: no such file or directory\n"},
	} {
		if diff := cmp.Diff(want, runLine(line)); diff != "" {
			t.Errorf("%q (-want +got):\n%s", line, diff)
		}
	}
	checkFiles(t, texts)
}

func TestMistakesChangeNothing(t *testing.T) {
	texts := project(t)
	texts["yaml.dj"], texts["zip.dj"] = "---\ntitle: [\n---\n#  A\n", "PK\x03\x04\x14\x00  \n"
	testenv.WriteFile(t, ".", "yaml.dj", texts["yaml.dj"])
	testenv.WriteFile(t, ".", "zip.dj", texts["zip.dj"])
	for line, want := range map[string]outcome{
		"-w":                       {2, "", "not standard input"},
		"-w --check a.dj":          {2, "", "does not go with --write"},
		"-w --wrap=words a.dj":     {2, "", `not "words"`},
		"-w --columns=60 a.dj":     {2, "", "without --wrap auto"},
		"--wrap=auto --columns=0":  {2, "", "a positive number"},
		"-w -f markdown notes.md":  {2, "", "djot or djot_strict"},
		"-w -f djot+citation a.dj": {2, "", `did you mean "citations"`},
		"-w --nonsense a.dj":       {2, "", "unknown flag"},
		"notes.md":                 {1, "", "notes.md: error: this is not a .dj"},
		"-w Makefile":              {1, "", "-f djot"},
		"-w yaml.dj":               {1, "", "yaml.dj:"},
		"-w zip.dj":                {1, "", "binary file"},
		"-w -f djot " + os.DevNull: {1, "", "not a regular file"},
	} {
		if got := runLine(line); got.Status != want.Status || got.Stdout != "" || !strings.Contains(got.Stderr, want.Stderr) {
			t.Errorf("%q: got %+v, want %+v", line, got, want)
		}
	}
	checkFiles(t, texts)
}

func TestWrite(t *testing.T) {
	texts, longAgo := project(t), time.Unix(1e9, 0)
	if err := os.Chtimes("tidy.dj", longAgo, longAgo); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(outcome{Stdout: "a.dj\nsub/b.DJOT\nMakefile\n"}, runLine("-wl -f djot . Makefile")); diff != "" {
		t.Error(diff)
	}
	texts["a.dj"], texts["sub/b.DJOT"], texts["Makefile"] = tidy, tidy, tidy
	checkFiles(t, texts)
	if info, err := os.Stat("tidy.dj"); err != nil || !info.ModTime().Equal(longAgo) {
		t.Errorf("a tidy file was written: %v", err)
	}
}

func TestWriteKeepsModesAndLinks(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need privileges")
	}
	texts := project(t)
	for _, err := range []error{
		os.Chmod("a.dj", 0o640), os.Symlink("../a.dj", "sub/link.dj"), os.Symlink("../notes.md", "sub/notes.dj"), os.Symlink("..", "sub/up"),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	if got := runLine("-w sub"); got != (outcome{}) {
		t.Errorf("got %+v", got)
	}
	texts["a.dj"], texts["sub/b.DJOT"] = tidy, tidy
	checkFiles(t, texts)
	if info, err := os.Stat("a.dj"); err != nil || info.Mode() != 0o640 {
		t.Errorf("the mode is lost: %v, %v", info, err)
	}
	if _, err := os.Readlink("sub/link.dj"); err != nil {
		t.Error(err)
	}
}

package command_test

import (
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/command"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/options"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/programs"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
)

// commandVariable makes the test binary the command that it names.
const commandVariable = "DJOT2PANDOC_TEST_COMMAND"

func TestMain(m *testing.M) {
	if name := os.Getenv(commandVariable); name != "" {
		commandNamed(name).Main()
	}
	m.Run()
}

func commandNamed(name string) command.Command {
	if name == "filter-runner" {
		return command.Command{Command: options.FilterRunner(), Programs: programs.Programs{}, Highlighter: programs.Highlighters()}
	}
	return command.Command{Command: options.Converter()}
}

// tree is the content of each file in a folder.
type tree map[string]string

// enter makes a working directory with the given files. Those that start with
// "#!" are executable.
func enter(t *testing.T, files tree) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		path := testenv.WriteFile(t, ".", name, text)
		if strings.HasPrefix(text, "#!") {
			testenv.Program(t, "sh")
			must(t, os.Chmod(path, 0o755))
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readTree(t *testing.T, dir string) tree {
	t.Helper()
	files := tree{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			files[name] = testenv.ReadFile(t, dir+"/"+name)
		}
		return err
	}))
	return files
}

type result struct {
	Status         report.Status
	Stdout, Stderr string
}

// run runs a command line in this process. It is split at spaces.
func run(t *testing.T, line, stdin string) result {
	t.Helper()
	args := strings.Split(line, " ")
	var stdout, stderr strings.Builder
	status := commandNamed(args[0]).Run(t.Context(), args[1:], command.Streams{In: strings.NewReader(stdin), Out: &stdout, Err: &stderr})
	return result{status, stdout.String(), stderr.String()}
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%s", part, text)
		}
	}
}

// succeeds returns the output of a command that must have nothing to say.
func succeeds(t *testing.T, line, stdin string) string {
	t.Helper()
	got := run(t, line, stdin)
	if got.Status != report.OK || got.Stderr != "" {
		t.Errorf("%s: status %d, messages:\n%s", line, got.Status, got.Stderr)
	}
	return got.Stdout
}

// fails checks that a command ends with a status and a message, writes nothing,
// and leaves the working directory as it was.
func fails(t *testing.T, line, stdin string, status report.Status, message ...string) {
	t.Helper()
	before := readTree(t, ".")
	got := run(t, line, stdin)
	if got.Status != status || got.Stdout != "" {
		t.Errorf("%s: want status %d and no output, got %+v", line, status, got)
	}
	contains(t, got.Stderr, message...)
	equal(t, readTree(t, "."), before)
}

// document returns Pandoc JSON with the given members of "meta" and a paragraph
// for each word.
func document(meta string, words ...string) string {
	var blocks []string
	for _, word := range words {
		blocks = append(blocks, `{"t":"Para","c":[{"t":"Str","c":"`+word+`"}]}`)
	}
	return `{"pandoc-api-version":[1,23,1,2],"meta":{` + meta + `},"blocks":[` + strings.Join(blocks, ",") + "]}\n"
}

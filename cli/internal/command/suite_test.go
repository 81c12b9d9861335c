//go:build unix

package command_test

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/goccy/go-json"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc/flags"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
)

// TestPandocsCommands gives the arguments and input of pandoc's own command tests to
// pandoc and to filter-runner. It takes every eighth, or all if PANDOC_COMMANDS is "all".
func TestPandocsCommands(t *testing.T) {
	testenv.Slow(t)
	program := testenv.Tool(t, testenv.Pandoc)
	cases := strings.Split(strings.TrimSpace(testenv.ReadFile(t, testenv.Shared(t, "suites/pandoc-commands.jsonl")[0])), "\n")
	enter(t, nil)
	compared, remote := 0, 0
	for i, line := range cases {
		var test struct{ Arguments, Input string }
		must(t, json.Unmarshal([]byte(line), &test))
		args := strings.Fields(test.Arguments)
		switch {
		case i%8 != 0 && os.Getenv("PANDOC_COMMANDS") != "all":
			continue
		case mayFetch(args, test.Input):
			remote++
			continue
		}
		cmd := exec.Command(program, args...)
		cmd.Stdin = strings.NewReader(test.Input)
		want, err := cmd.Output()

		ours := regexp.MustCompile(`(-t |-w |--to[ =])(html5?)( |$)`).ReplaceAllString(strings.Join(args, " "), "${1}pandoc:$2$3")
		got := run(t, "filter-runner --pandoc "+program+" "+ours, test.Input)
		if compared++; got.Stdout != string(want) || (got.Status == report.OK) != (err == nil) {
			t.Errorf("line %d, %s: status %d, %s\n got %q\nwant %q", i+1, ours, got.Status, got.Stderr, got.Stdout, want)
		}
	}
	t.Logf("compared %d cases, and skipped %d that may fetch a URL", compared, remote)
}

func mayFetch(args []string, input string) bool {
	settings, _, _ := flags.Pandoc().Parse(args)
	fetches := settings.On("citeproc") || pandoc.Output{Format: settings.Text("to"), Settings: settings}.FetchesPictures() ||
		strings.Contains(input, "<iframe") || strings.Contains(input, "include::")
	return fetches && strings.Contains(input+strings.Join(args, " "), "://")
}

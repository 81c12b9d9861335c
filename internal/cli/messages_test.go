package cli_test

import (
	"testing"

	"github.com/djot2pandoc/djot2pandoc/internal/cli/report"
	"github.com/djot2pandoc/djot2pandoc/internal/testenv"
)

const (
	brokenLink     = "\né [a](#gone)\n"
	brokenLinkText = `the link to "#gone" has no target`
)

func TestWarnings(t *testing.T) {
	enter(t, tree{"doc.dj": brokenLink, "out.html": "old"})
	html := succeeds(t, "filter-runner --quiet doc.dj", "")
	equal(t, run(t, "filter-runner doc.dj", ""), result{report.OK, html, "doc.dj:2:3: warning: " + brokenLinkText + "\n"})
	equal(t, run(t, "filter-runner", brokenLink), result{report.OK, html, "<stdin>:2:3: warning: " + brokenLinkText + "\n"})

	fails(t, "djot2pandoc --fail-if-warnings doc.dj", "", report.HadWarnings, brokenLinkText, "nothing was written")
	fails(t, "djot2pandoc --fail-if-warnings --quiet doc.dj -o out.html", "", report.HadWarnings, "nothing was written")
	succeeds(t, "djot2pandoc --fail-if-warnings", "a")
}

func TestLog(t *testing.T) {
	const warning = `{"severity":"warning","file":"doc.dj","line":2,"column":3,"code":"missing-target","subject":"#gone",` +
		`"message":"the link to \"#gone\" has no target"}`
	const failure = `{"severity":"error","file":"d","line":0,"column":0,"code":"","subject":"","message":"cannot read: it is a folder"}`
	enter(t, tree{"doc.dj": brokenLink, "d/x": ""})
	for args, want := range map[string]string{
		"-": "[]\n", "--quiet doc.dj": "[\n  " + warning + "\n]\n", "d": "[\n  " + failure + "\n]\n",
	} {
		run(t, "djot2pandoc --log log.json "+args, "a")
		equal(t, testenv.ReadFile(t, "log.json"), want)
	}
	contains(t, run(t, "djot2pandoc --log - -o out.json --fail-if-warnings doc.dj", "").Stdout, warning+",\n", `"error"`)

	got := run(t, "djot2pandoc --log missing/log.json", "a")
	equal(t, got.Status, report.Failed)
	contains(t, got.Stderr, "missing/log.json: error: cannot write")
}

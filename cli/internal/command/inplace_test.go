package command_test

import (
	"os"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
)

const (
	beforeEdit = "* An old  [link][x]. {% why %}\n\n[x]: /old\n"
	afterEdit  = "* An older  [link][x]. {% why %}\n\n[x]: /older\n"
)

func filesToEdit() tree {
	return tree{
		"age.sh": "#!/bin/sh\nexec sed 's/old\"/older\"/g'\n", "fail.sh": "#!/bin/sh\nexit 1\n",
		"d/a.dj": beforeEdit, "d/same.dj": "Nothing  here.", "d/b.md": "old\n", "d/.hidden/c.dj": beforeEdit, "md/a.md": "old\n",
		"age.lua": "function Link(l) l.target = l.target .. 'er' return l end\nfunction Str(s) if s.text == 'old' then return pandoc.Str 'older' end end\n",
	}
}

func TestInPlace(t *testing.T) {
	for _, flag := range []string{"-F ./age.sh", "-L age.lua"} {
		t.Run(flag, func(t *testing.T) {
			want := filesToEdit()
			if enter(t, want); flag[1] == 'L' {
				testenv.Program(t, "pandoc")
			}
			const changes = "diff d/a.dj.orig d/a.dj\n--- d/a.dj.orig\n+++ d/a.dj\n@@ -1,3 +1,3 @@\n" +
				"-* An old  [link][x]. {% why %}\n+* An older  [link][x]. {% why %}\n \n-[x]: /old\n+[x]: /older\n"
			equal(t, run(t, "filter-runner --diff d/a.dj d/same.dj "+flag, ""), result{Status: report.Failed, Stdout: changes})
			equal(t, succeeds(t, "filter-runner --diff d/same.dj "+flag, ""), "")
			equal(t, readTree(t, "."), want)

			equal(t, succeeds(t, "filter-runner --in-place -M k=v d d/a.dj "+flag, ""), "")
			want["d/a.dj"] = afterEdit
			equal(t, readTree(t, "."), want)
		})
	}
}

func TestInPlaceGoesOnAfterAFailure(t *testing.T) {
	enter(t, filesToEdit())
	must(t, os.WriteFile("d/0.dj", []byte("---\ntitle: [\n---\n"), 0o666))
	got := run(t, "filter-runner --in-place -F ./age.sh d", "")
	equal(t, got.Status, report.Failed)
	contains(t, got.Stderr, "0.dj:")
	equal(t, testenv.ReadFile(t, "d/a.dj"), afterEdit)
}

func TestInPlaceMistakes(t *testing.T) {
	enter(t, filesToEdit())
	for line, want := range map[string]result{
		"-F ./age.sh d/a.dj d/b.md":  {Status: report.BadUsage, Stderr: "d/b.md is markdown"},
		"-F ./age.sh -f gfm d/a.dj":  {Status: report.BadUsage, Stderr: "d/a.dj is gfm"},
		"-F ./age.sh d/a.dj -o x.dj": {Status: report.BadUsage, Stderr: "--output does not work with --in-place"},
		"--citeproc d/a.dj":          {Status: report.BadUsage, Stderr: "--citeproc does not work"},
		"-F ./age.sh":                {Status: report.BadUsage, Stderr: "not standard input"},
		"d/a.dj":                     {Status: report.BadUsage, Stderr: "there is no filter"},
		"-F ./age.sh md":             {Status: report.Failed, Stderr: "md: error: there is no .dj"},
		"-F ./age.sh age.lua":        {Status: report.Failed, Stderr: "this is not a .dj"},
		"-F ./fail.sh d/a.dj":        {Status: report.FilterFailed, Stderr: "fail.sh"},
	} {
		fails(t, "filter-runner --in-place "+line, "", want.Status, want.Stderr)
	}
}

package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/options"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
)

func TestEveryFlagIsDescribed(t *testing.T) {
	testenv.Slow(t)
	t.Chdir(testenv.Root())
	all, err := manuals()
	if folders, _ := os.ReadDir("cmd"); err != nil || len(all) != len(folders) {
		t.Fatalf("%d manuals for %d commands: %v", len(all), len(folders), err)
	}
	for _, m := range all {
		page := strings.ReplaceAll(manPage(m, nil, "1.0.0", "2026-01-05"), `\-`, "-")
		texts := map[string]string{
			"man": page, "bash": bashCompletion(m), "zsh": zshCompletion(m),
			"fish": strings.ReplaceAll(fishCompletion(m), "-l ", "--"),
		}
		for kind, text := range texts {
			for _, flag := range m.flags() {
				if name := flag.Spellings[len(flag.Spellings)-1]; !strings.Contains(text, name) {
					t.Errorf("%s: %s lacks %s", m.name, kind, name)
				}
			}
		}
	}
}

func TestBashCompletion(t *testing.T) {
	bash, dir := testenv.Program(t, "bash"), t.TempDir()
	script := bashCompletion(manualOf(options.FilterRunner()))
	for words, want := range map[string]string{
		"--toc":               "--toc --toc-depth",
		"-f dj":               "djot djot_strict",
		"--to = doc":          "docx docbook docbook4 docbook5",
		"--wrap =":            "auto none preserve",
		"--list-extensions g": "",
		"-o -":                "",
	} {
		complete := exec.Command(bash, "-c", script+"COMP_WORDS=(filter-runner "+words+")\n"+
			`COMP_CWORD=$((${#COMP_WORDS[@]}-1)); _filter_runner; echo "${COMPREPLY[@]}"`)
		complete.Dir = dir
		if got, err := complete.Output(); err != nil || strings.TrimSpace(string(got)) != want {
			t.Errorf("%s: got %q, %v; want %q", words, got, err, want)
		}
	}
}

func TestParseHelp(t *testing.T) {
	m, err := parseHelp("dye", "dye is a filter.\n\nUsage:\n  dye [FILE]\n\nOptions:\n      --style NAME   the style: a, b or c\n  -h, --help[=true|false]   print this help")
	if err != nil {
		t.Fatal(err)
	}
	got := []string{m.summary, m.synopsis, m.verbatim, choices(m.flags()[0])}
	for _, flag := range m.flags() {
		got = append(got, flag.Usage(), flag.Help)
	}
	want := []string{"a filter", "[FILE]", "Usage:\n  dye [FILE]", "a b c", "--style=NAME", "The style: a, b or c", "-h, --help", "Print this help"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if _, err := parseHelp("dye", "dye is a filter.\nOptions:\n  --style NAME   the\n      style"); err == nil {
		t.Error("a list of another shape was accepted")
	}
}

func TestRoff(t *testing.T) {
	if got, want := roff(".a --b\n.c \\ 'd"), "\\&.a \\-\\-b\n\\&.c \\e \\(aqd"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

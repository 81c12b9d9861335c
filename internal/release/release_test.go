package main

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/internal/cli/options"
	"github.com/djot2pandoc/djot2pandoc/internal/testenv"
)

func mustRun(t *testing.T, dir string, env []string, program string, args ...string) string {
	t.Helper()
	stdout, err := output(dir, env, program, args...)
	if err != nil {
		t.Fatal(err)
	}
	return stdout
}

func TestEveryFlagIsDescribed(t *testing.T) {
	for _, m := range []manual{manualOf(options.Converter()), manualOf(options.FilterRunner())} {
		page := strings.ReplaceAll(release{}.manPage(m), `\-`, "-")
		texts := map[string]string{
			"man": page, "bash": bashCompletion(m), "zsh": zshCompletion(m),
			"fish": strings.ReplaceAll(fishCompletion(m), "-l ", "--"),
		}
		for kind, text := range texts {
			for _, flag := range m.flags() {
				if !strings.Contains(text, "--"+flag.Name) {
					t.Errorf("%s: %s lacks --%s", m.name, kind, flag.Name)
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
		got := mustRun(t, dir, nil, bash, "-c", script+"COMP_WORDS=(filter-runner "+words+")\n"+
			`COMP_CWORD=$((${#COMP_WORDS[@]}-1)); _filter_runner; echo "${COMPREPLY[@]}"`)
		if got != want {
			t.Errorf("%s: got %q, want %q", words, got, want)
		}
	}
}

func TestParseHelp(t *testing.T) {
	m, err := parseHelp("dye", "dye is a filter.\n\nUsage:\n  dye\n\nOptions:\n      --style NAME   the style\n  -h, --help[=true|false]   print this help")
	if err != nil {
		t.Fatal(err)
	}
	got := []string{m.summary, m.verbatim}
	for _, flag := range m.flags() {
		got = append(got, flag.Usage(), flag.Help)
	}
	want := []string{"a filter", "Usage:\n  dye", "--style=NAME", "The style", "-h, --help", "Print this help"}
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

func TestZip(t *testing.T) {
	archive, err := packZip("top", []file{textFile("docs/a.md", "text")}, time.Date(2026, 1, 5, 0, 0, 0, 0, time.UTC))
	if err != nil {
		t.Fatal(err)
	}
	unpacked, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		t.Fatal(err)
	}
	if data, err := fs.ReadFile(unpacked, "top/docs/a.md"); err != nil || string(data) != "text" {
		t.Errorf("got %q, %v", data, err)
	}
}

func TestBadArguments(t *testing.T) {
	for _, args := range [][]string{{"--version", "one"}, {"extra"}, {"--nothing"}} {
		if err := run(args, io.Discard); err == nil {
			t.Errorf("%q was accepted", args)
		}
	}
}

package markdown_test

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/goccy/go-json"
	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
	"github.com/djot2pandoc/djot2pandoc/reader"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

// pandocFormat is pandoc's name for a format.
func pandocFormat(spec string) string {
	spec = strings.NewReplacer("+toml_metadata_block", "", "+citations", "").Replace(spec)
	return strings.Replace(spec, "markdown", "commonmark_x-subscript-superscript-fancy_lists", 1)
}

func runPandoc(t testing.TB, input []byte, args ...string) []byte {
	t.Helper()
	command := exec.Command(testenv.Tool(t, testenv.Pandoc), args...)
	command.Stdin = bytes.NewReader(input)
	output, err := command.Output()
	if err != nil {
		t.Fatalf("pandoc %v: %v", args, err)
	}
	return output
}

// pandocOutlines reads each input, in the format that its Info names, in one run
// of pandoc. Tabs are kept, as with --preserve-tabs.
func pandocOutlines(t *testing.T, cases []testenv.Example) []string {
	t.Helper()
	var pairs [][2]string
	for _, c := range cases {
		pairs = append(pairs, [2]string{c.Input, pandocFormat(c.Info)})
	}
	input, err := json.Marshal(pairs)
	if err != nil {
		t.Fatal(err)
	}
	var outlines []string
	for document := range bytes.Lines(runPandoc(t, input, "lua", "testdata/read.lua")) {
		outlines = append(outlines, outline(t, document))
	}
	if len(outlines) != len(cases) {
		t.Fatalf("pandoc gave %d documents for %d", len(outlines), len(cases))
	}
	return outlines
}

// compareWithPandoc wants pandoc's blocks for each case, and other blocks for
// those for which differs gives a reason.
func compareWithPandoc(t *testing.T, cases []testenv.Example, differs func(testenv.Example) string) {
	t.Helper()
	for i, want := range pandocOutlines(t, cases) {
		c := cases[i]
		diff := cmp.Diff(want, outlineOf(t, c.Info, c.Input))
		if reason := differs(c); reason == "" && diff != "" {
			t.Errorf("%s as %s:\n%.500s\n(-pandoc +ours)\n%s", c.Name, c.Info, c.Input, diff)
		} else if reason != "" && diff == "" {
			t.Errorf("%s as %s no longer differs: %s", c.Name, c.Info, reason)
		}
	}
}

func underEachFormat(cases []testenv.Example) []testenv.Example {
	var all []testenv.Example
	for _, c := range cases {
		for _, spec := range []string{c.Info, "commonmark", "gfm", "markdown", everyExtension} {
			if c.Info = spec; spec != "" {
				all = append(all, c)
			}
		}
	}
	return all
}

func suite(t *testing.T, path, spec string) []testenv.Example {
	t.Helper()
	var cases []testenv.Example
	var fence string
	var text strings.Builder
	// Only the examples have fences this long, so blank out all other lines.
	for line := range strings.Lines(testenv.ReadFile(t, testenv.Shared(t, path)[0])) {
		if strings.HasPrefix(line, strings.Repeat("`", 32)) {
			fence = strings.TrimLeft(line, "`")
		} else if !strings.Contains(fence, "example") {
			line = "\n"
		}
		text.WriteString(strings.ReplaceAll(line, "→", "\t"))
	}
	for _, c := range testenv.Examples(t, testenv.WriteFile(t, t.TempDir(), filepath.Base(path), text.String())) {
		c.Info = spec
		cases = append(cases, c)
	}
	return cases
}

func TestSuitesAgainstPandoc(t *testing.T) {
	cases := suite(t, "suites/commonmark/spec.txt", "")
	for name, extension := range map[string]string{
		"attributes": "attributes", "bracketed_spans": "bracketed_spans", "footnotes": "footnotes",
		"pipe_tables": "pipe_tables", "strikethrough": "strikeout", "task_lists": "task_lists",
	} {
		cases = append(cases, suite(t, "suites/commonmark/"+name+".md", "commonmark+"+extension)...)
	}
	cases = append(cases, suite(t, "spec/fenced_divs.md", "commonmark+fenced_divs")...)
	if len(cases) != 652+72 {
		t.Errorf("found %d examples", len(cases))
	}
	compareWithPandoc(t, underEachFormat(cases), func(testenv.Example) string { return "" })
}

func TestExamplesAgainstPandoc(t *testing.T) {
	var same, different []testenv.Example
	for _, example := range examples(t) {
		if strings.HasPrefix(example.Name, "differences.test") {
			different = append(different, example)
		} else {
			same = append(same, example)
		}
	}
	compareWithPandoc(t, underEachFormat(same), func(testenv.Example) string { return "" })
	compareWithPandoc(t, different, func(testenv.Example) string { return "see the line above the example" })
}

func TestMetadataAgainstPandoc(t *testing.T) {
	const text = `---
header-includes: <style>p{color:red}</style>
include-after: <script>a *b* c; d -- "e"</script>
title: >-
  a *b*
  c
folded: >
  a b
lines: |-
  a
  b
paragraphs: |-
  a

  b
quoted: "a b\n"
tag: <b>x</b>
---
`
	doc, warnings := read(t, "markdown", reader.Source{Text: text})
	want := runPandoc(t, []byte(text), "-f", pandocFormat("markdown"), "-t", "json")
	if diff := cmp.Diff(string(want), string(encode(t, doc))); diff != "" || warnings != nil {
		t.Errorf("warnings: %v\n(-pandoc +ours)\n%s", warnings, diff)
	}
}

// manualAs returns pandoc's manual in one of pandoc's output formats.
func manualAs(t testing.TB, format string) string {
	t.Helper()
	return string(runPandoc(t, nil, "-f", "djot", "-t", format, testenv.Shared(t, "corpus/pandoc-manual.dj")[0]))
}

func TestManualAgainstPandoc(t *testing.T) {
	testenv.Slow(t)
	compareWithPandoc(t, []testenv.Example{
		{Name: "manual", Info: "gfm", Input: manualAs(t, "gfm")},
		{Name: "manual", Info: "markdown", Input: manualAs(t, "commonmark_x")},
	}, func(testenv.Example) string { return "" })
}

func TestFencedDivsAsHTML(t *testing.T) {
	for _, example := range suite(t, "spec/fenced_divs.md", "commonmark+fenced_divs") {
		doc, _ := read(t, example.Info, reader.Source{Text: example.Input})
		var html strings.Builder
		if err := writer.HTML(&html, doc, writer.HTMLOptions{}); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(example.Want, html.String()); diff != "" {
			t.Errorf("%s:\n%s", example.Name, diff)
		}
	}
}

func BenchmarkManual(b *testing.B) {
	source := reader.Source{Text: manualAs(b, "gfm")}
	b.SetBytes(int64(len(source.Text)))
	b.ReportAllocs()
	for b.Loop() {
		read(b, "gfm", source)
	}
}

package reader_test

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
	"github.com/djot2pandoc/djot2pandoc/reader"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

// ownExamples returns the examples in testdata/djot, whose README has the format.
func ownExamples(t testing.TB) []testenv.Example {
	paths, err := filepath.Glob("../testdata/djot/*.test")
	if err != nil {
		t.Fatal(err)
	}
	return testenv.Examples(t, paths...)
}

func TestExamples(t *testing.T) {
	for _, example := range ownExamples(t) {
		t.Run(example.Name, func(t *testing.T) {
			if diff := cmp.Diff(example.Want, runExample(t, example)); diff != "" {
				t.Errorf("%s\n(-want +got):\n%s", example.Input, diff)
			}
		})
	}
}

func runExample(t *testing.T, example testenv.Example) string {
	options := strings.Fields(example.Info)
	var opts reader.Options
	for _, option := range options {
		var err error
		switch {
		case option == "djot_strict":
			opts.Format = reader.DjotStrict()
		case option != "html":
			if opts.Format, err = opts.Format.With(option); err != nil {
				t.Fatal(err)
			}
		}
	}
	doc, warnings, err := reader.Read(opts, splitSources(example.Input)...)
	if failure, ok := errors.AsType[*diag.Diagnostic](err); ok {
		return "error: " + strings.TrimSuffix(failure.Error()+"; "+failure.Hint, "; ") + "\n"
	}
	var out strings.Builder
	out.WriteString(notation(doc))
	if slices.Contains(options, "html") {
		if err := writer.HTML(&out, doc, writer.HTMLOptions{}); err != nil {
			t.Fatal(err)
		}
	}
	for _, warning := range warnings {
		if warning.Hint != "" {
			warning.Message += "; " + warning.Hint
		}
		out.WriteString(warning.String() + " [" + warning.Code + "]\n")
	}
	return out.String()
}

// splitSources starts a new source at each line "==> name".
func splitSources(input string) []reader.Source {
	if !strings.HasPrefix(input, "==> ") {
		return []reader.Source{{Text: input}}
	}
	var sources []reader.Source
	for _, part := range strings.Split(input, "==> ")[1:] {
		name, text, _ := strings.Cut(part, "\n")
		sources = append(sources, reader.Source{Name: name, Text: text})
	}
	return sources
}

package filtertest

import (
	"errors"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
)

func init() {
	if flag.Lookup("update") == nil {
		flag.Bool("update", false, "write the golden files of filtertest.Golden")
	}
}

// Golden runs f on each file NAME.dj that is directly in dir, and compares the
// result with each of these that is there:
//
//	NAME.golden.dj     as Djot
//	NAME.golden.html   as HTML
//	NAME.golden.json   as Pandoc JSON
//	NAME.golden.tree   as by ast.Dump
//
// As with [Djot], a golden file of Djot fails if it cannot show the result.
//
// The filter's warnings and its error must be the lines of NAME.golden.txt, if
// there are any. "go test -update" writes the files, and NAME.golden.dj for an
// input that has none; to get another format, make an empty file for it first.
func Golden(t testing.TB, f filter.Filter, dir string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Error(err)
		return
	}
	found := false
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), ".dj"); ok && !entry.IsDir() && !strings.HasSuffix(name, ".golden") {
			found = true
			checkGolden(t, f, filepath.Join(dir, name))
		}
	}
	if !found {
		t.Errorf("%s has no input, which would be a file NAME.dj", dir)
	}
}

type format struct {
	suffix string
	writer pipeline.Writer
}

func checkGolden(t testing.TB, f filter.Filter, stem string) {
	t.Helper()
	golden := stem + ".golden."
	all := []format{{"dj", pipeline.Djot{}}, {"html", pipeline.HTML{}}, {"json", pipeline.JSON{}}, {"tree", pipeline.Tree{}}}
	formats := slices.DeleteFunc(slices.Clone(all), func(f format) bool {
		_, err := os.Stat(golden + f.suffix)
		return err != nil
	})
	if len(formats) == 0 {
		formats = all[:1]
	}
	var messages []string
	for _, format := range formats {
		r := convert(t, f, pipeline.Input{Name: stem + ".dj"}, format.writer)
		if r.failed {
			compare(t, golden+format.suffix, nil)
		} else {
			compare(t, golden+format.suffix, &r.output)
		}
		earlier := messages
		messages = append(messages, slices.DeleteFunc(r.messages, func(m string) bool { return slices.Contains(earlier, m) })...)
	}
	if len(messages) == 0 {
		compare(t, golden+"txt", nil)
	} else {
		compare(t, golden+"txt", new(strings.Join(messages, "\n")+"\n"))
	}
}

// compare checks or updates a golden file, which must not be there if got is nil.
func compare(t testing.TB, path string, got *string) {
	t.Helper()
	want, err := os.ReadFile(path)
	missing, update := errors.Is(err, fs.ErrNotExist), flag.Lookup("update").Value.String() == "true"
	switch {
	case missing && got == nil:
		return
	case update && got == nil:
		err = os.Remove(path)
	case update:
		err = os.WriteFile(path, []byte(*got), 0o666)
	case missing:
		t.Errorf("%s is missing; -update would write this in it:\n%s", path, *got)
		return
	case err != nil:
	case got == nil:
		t.Errorf("%s is there, but the filter gave nothing to compare with it; -update would remove it", path)
	default:
		if diff := diffText(string(want), *got); diff != "" {
			t.Errorf("%s (-want +got); -update would accept this:\n%s", path, diff)
		}
	}
	if err != nil {
		t.Error(err)
	}
}

//go:build unix

package external_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/external"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
)

const emptyDocument = `{"pandoc-api-version":[1,23,1],"meta":{},"blocks":[]}`

func executable(t testing.TB, dir, name, text string) string {
	t.Helper()
	path := testenv.WriteFile(t, dir, name, text)
	if err := os.Chmod(path, 0o755); err != nil {
		t.Fatal(err)
	}
	return path
}

func script(t testing.TB, body string) string {
	t.Helper()
	return executable(t, t.TempDir(), "filter", "#!/bin/sh\n"+body+"\n")
}

// largeDocument is far more than a pipe holds.
func largeDocument() *ast.Document { return words(strings.Repeat("word ", 20_000) + "end") }

func TestFailures(t *testing.T) {
	for _, test := range []struct {
		name, script string
		cause        external.Cause
		message      string
	}{
		{"exit status", "cat; exit 3", external.Exited, "exit status 3"},
		{"exit without reading", "exit 4", external.Exited, "exit status 4"},
		{"signal", "kill -KILL $$", external.Signaled, "signal: killed"},
		{"no output", "cat >/dev/null; echo", external.NoOutput, "wrote nothing"},
		{"print before", "echo 'debug: hi'; cat", external.StrayOutput, `"debug: hi" before the JSON`},
		{"print on the same line", "printf 'hi'; cat", external.StrayOutput, `"hi" before the JSON`},
		{"printed dictionary", `echo '{"t": "Str"}'; cat`, external.StrayOutput, `"{\"t\": \"Str\"}" before the JSON`},
		{"print after", "cat; echo done", external.StrayOutput, `"done" after the JSON`},
		{"twice", `json=$(cat); echo "$json"; echo "$json"`, external.StrayOutput, "more than once"},
		{"twice on one line", `json=$(cat); printf %s "$json" "$json"`, external.StrayOutput, "more than once"},
		{"text", "echo '<p>hi</p>'", external.StrayOutput, `"<p>hi</p>", which is not Pandoc JSON`},
		{"wrong node", "sed s/Para/Paragraph/", external.BadJSON, "blocks[0]"},
		{"cut short", "head -c 100", external.BadJSON, "not a valid document"},
		{"other version", `sed 's/\[1,23[0-9,]*\]/[1,22]/'`, external.WrongAPIVersion, "1.22"},
		{"unknown version", `sed 's/\[1,23[0-9,]*\]/[1,17,5]/'`, external.WrongAPIVersion, "17"},
		{"endless", "yes", external.EndlessOutput, "after 4000000 bytes"},
		{"endless despite errors", "trap '' PIPE; yes; sleep 60", external.EndlessOutput, "endless"},
	} {
		t.Run(test.name, func(t *testing.T) {
			runner := external.NewRunner(external.Options{MaxOutput: 4e6, Stderr: io.Discard})
			bad, good := script(t, test.script), script(t, "cat")
			doc := largeDocument()
			err := runner.Chain(runner.Program(good), runner.Program(bad), runner.Program(good)).Apply(t.Context(), doc, filter.Env{})
			wantError(t, err, bad, test.cause, test.message)
			if ast.PlainText(doc) != ast.PlainText(largeDocument()) {
				t.Error("the document changed")
			}
		})
	}
}

func TestFiltersThatCannotStart(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("PATH", t.TempDir())
	runner := external.NewRunner(external.Options{DataDir: "data"})
	for _, name := range []string{"a.py", "a.txt", "a.lua"} {
		testenv.WriteFile(t, ".", name, "")
	}
	executable(t, ".", "orphan", "#!/no/such/python\n")
	for _, test := range []struct {
		filter  filter.Filter
		cause   external.Cause
		message string
	}{
		{runner.Program("gone"), external.NotFound, "./gone, then data/filters/gone, then a program on PATH"},
		{runner.Lua("gone.lua"), external.NotFound, "./gone.lua, then data/filters/gone.lua"},
		{runner.Program("a.py"), external.NoInterpreter, "python or python3"},
		{runner.Program("a.txt"), external.NoInterpreter, "must be executable"},
		{runner.Program("a.lua"), external.NoInterpreter, "--lua-filter"},
		{runner.Program("orphan"), external.NoInterpreter, "#!/no/such/python"},
		{runner.Lua("a.lua"), external.NoPandoc, `needs pandoc, but there is no "pandoc" on PATH`},
		{runner.Citeproc(), external.NoPandoc, "needs pandoc"},
		{external.NewRunner(external.Options{Pandoc: script(t, "echo pandoc 2.9.2")}).Citeproc(), external.NoPandoc, "is version 2.9.2"},
		{external.NewRunner(external.Options{Pandoc: script(t, "echo hello")}).Citeproc(), external.NoPandoc, `says "hello"`},
	} {
		wantError(t, test.filter.Apply(t.Context(), words("a"), filter.Env{}), fmt.Sprint(test.filter), test.cause, test.message)
	}
	if err := runner.Convert(t.Context(), io.Discard, words("a"), "latex"); !errors.Is(err, external.ErrNoPandoc) {
		t.Errorf("Convert: got %v", err)
	}
}

func TestLookupOrder(t *testing.T) {
	t.Chdir(t.TempDir())
	bin, data := t.TempDir(), t.TempDir()
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	t.Setenv("XDG_DATA_HOME", data)
	runner := external.NewRunner(external.Options{})
	for i, dir := range []string{bin, filepath.Join(data, "pandoc", "filters"), "."} {
		const name = "my $filter; x" // a shell would take this apart
		executable(t, dir, name, fmt.Sprintf("#!/bin/sh\nsed s/WHERE/%d/", i))
		if got := ast.PlainText(apply(t, runner.Program(name), words("WHERE"))); got != fmt.Sprint(i) {
			t.Errorf("ran filter %s, want the one in %s", got, dir)
		}
	}
}

func TestRelativeFoldersOnPath(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("PATH", "venv/bin:"+os.Getenv("PATH"))
	executable(t, "venv/bin", "edit", "#!/bin/sh\nsed s/one/two/")
	executable(t, "venv/bin", "python", "#!/bin/sh\nsed s/two/three/")
	testenv.WriteFile(t, ".", "a.py", "")
	runner := external.NewRunner(external.Options{})
	if got := ast.PlainText(apply(t, runner.Chain(runner.Program("edit"), runner.Program("a.py")), words("one"))); got != "three" {
		t.Errorf("got %s", got)
	}
}

func TestInterpreters(t *testing.T) {
	bin := t.TempDir()
	t.Chdir(t.TempDir())
	t.Setenv("PATH", bin)
	for _, test := range [][2]string{
		{"a.py", "python3"}, {"a.py", "python"}, {"a.js", "node"}, {"a.rb", "ruby"},
		{"a.pl", "perl"}, {"a.php", "php"}, {"a.hs", "runhaskell"}, {"a.R", "Rscript"},
	} {
		file, interpreter := test[0], test[1]
		executable(t, bin, interpreter, "#!/bin/sh\necho "+interpreter+` "$@" >&2; echo '`+emptyDocument+"'")
		testenv.WriteFile(t, ".", file, "text")
		var stderr strings.Builder
		runner := external.NewRunner(external.Options{Stderr: &stderr})
		apply(t, runner.Program(file), largeDocument())
		apply(t, runner.Program(executable(t, ".", file, "no #! line")), words("a"))
		if want := strings.Repeat(interpreter+" ./"+file+" latex\n", 2); stderr.String() != want {
			t.Errorf("got %q, want %q", &stderr, want)
		}
	}
}

func TestVersionsThatFiltersAreGiven(t *testing.T) {
	const report = `echo "$PANDOC_VERSION" >&2; tee "$0.json"; head -c 27 "$0.json" >&2`
	oldPandoc := script(t, "echo pandoc 2.19.2")
	plain, crossref := script(t, report), executable(t, t.TempDir(), "pandoc-crossref", "#!/bin/sh\n"+report)
	executable(t, filepath.Dir(crossref), "pandoc", "#!/bin/sh\necho pandoc 3.8")
	for _, test := range []struct {
		opts                            external.Options
		filter, inherited, version, api string
	}{
		{external.Options{}, plain, "", "3.12.1", "1,23"},
		{external.Options{}, plain, "3.1", "3.1", "1,23"},
		{external.Options{}, crossref, "", "3.8", "1,23"},
		{external.Options{APIVersion: new(pandocjson.API122)}, plain, "", "2.17.1.1", "1,22"},
		{external.Options{Pandoc: oldPandoc}, plain, "3.1", "2.19.2", "1,22"},
		{external.Options{Pandoc: oldPandoc, APIVersion: new(pandocjson.API123)}, plain, "", "2.19.2", "1,23"},
	} {
		t.Setenv("PANDOC_VERSION", test.inherited)
		var stderr strings.Builder
		test.opts.Stderr = &stderr
		apply(t, external.NewRunner(test.opts).Program(test.filter), words("a"))
		if want := test.version + "\n" + `{"pandoc-api-version":[` + test.api; stderr.String() != want {
			t.Errorf("got %q, want %q", &stderr, want)
		}
	}
}

func TestEnvironmentIsPandocs(t *testing.T) {
	unsetPandocVersion(t)
	spy := script(t, `echo "{\"args\":\"$*\",\"dir\":\"$PWD\",\"version\":\"$PANDOC_VERSION\",\"options\":$PANDOC_READER_OPTIONS}" >"$0.json"; cat`)
	type report struct {
		Args, Dir, Version string
		Options            map[string]json.RawMessage
	}
	read := func() (r report) {
		if err := json.Unmarshal([]byte(testenv.ReadFile(t, spy+".json")), &r); err != nil {
			t.Fatal(err)
		}
		r.Options["abbreviations"] = r.Options["abbreviations"][:1] // a list in both
		return r
	}
	withEachPandoc(t, func(t *testing.T, pandoc string) {
		input := runPandoc(t, pandoc, "-t", "json")
		runPandoc(t, pandoc, "-s", "-t", "latex+smart", "-F", spy, testenv.WriteFile(t, t.TempDir(), "a.json", string(input)))
		want := read()
		opts := external.Options{PandocArgs: []string{"-s"}}
		if strings.Contains(string(input), "[1,22") {
			opts.APIVersion = new(pandocjson.API122)
		}
		apply(t, external.NewRunner(opts).Program(spy), words("a"))
		if diff := cmp.Diff(want, read()); diff != "" {
			t.Error(diff)
		}
	})
}

func TestChainOfEveryKind(t *testing.T) {
	var stages []string
	runner := external.NewRunner(external.Options{Observe: func(stage external.Stage) error {
		data, err := stage.JSON()
		stages = append(stages, filepath.Base(stage.Name)+": "+ast.PlainText(decode(t, data)))
		return err
	}})
	exclaim := filter.Walk{Str: func(_ *filter.InlineCursor, s *ast.Str) error { s.Text += "!"; return nil }}
	broken := filter.Func(func(context.Context, *ast.Document, filter.Env) error { return errors.New("broken") })
	err := runner.Chain(
		runner.Program(script(t, "cat")), exclaim,
		filter.Chain{runner.Program(script(t, "sed s/one/two/")), filter.Named("again", exclaim)},
		runner.Program(script(t, "cat")), filter.Named("last", broken),
	).Apply(t.Context(), words("one"), filter.Env{})
	if diff := cmp.Diff([]string{"filter: one", "#2: one!", "filter: two!", "again: two!!", "filter: two!!"}, stages); diff != "" {
		t.Error(diff)
	}
	wantError(t, err, "last", external.Failed, "filter last: broken")
}

func TestChangeAtTheEndOfALargeDocument(t *testing.T) {
	doc := apply(t, external.NewRunner(external.Options{}).Program(script(t, "sed s/end/END/")), largeDocument())
	if ast.PlainText(doc) != strings.Repeat("word ", 20_000)+"END" {
		t.Error("wrong text")
	}
}

func BenchmarkThreeCats(b *testing.B) {
	runner := external.NewRunner(external.Options{})
	cat := runner.Program(script(b, "exec cat"))
	doc := words(strings.Repeat("word ", 100_000))
	for b.Loop() {
		apply(b, runner.Chain(cat, cat, cat), doc)
	}
}

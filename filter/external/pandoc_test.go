package external_test

import (
	"archive/zip"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/external"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
)

// wantSameAsPandoc runs a filter on testdata/paper.md, here and under pandoc,
// with the format latex.
func wantSameAsPandoc(t *testing.T, pandoc string, f filter.Filter, args ...string) {
	t.Helper()
	result := filepath.Join(t.TempDir(), "result.json")
	save := testenv.WriteFile(t, t.TempDir(), "save.lua",
		"function Pandoc(doc) local f = io.open([["+result+"]], 'w') f:write(pandoc.write(doc, 'json')) f:close() end")
	runPandoc(t, pandoc, append(args, "-L", save, "-t", "latex", "--resource-path=testdata", "testdata/paper.md")...)
	want := decode(t, []byte(testenv.ReadFile(t, result)))

	doc := decode(t, runPandoc(t, pandoc, "-t", "json", "testdata/paper.md"))
	everyField := cmp.Exporter(func(reflect.Type) bool { return true })
	if cmp.Equal(want, doc, everyField) {
		t.Fatalf("%v changes nothing", args)
	}
	if diff := cmp.Diff(want, apply(t, f, doc), everyField); diff != "" {
		t.Errorf("%v: %s", args, diff)
	}
}

func TestFilterLibraries(t *testing.T) {
	pandoc := testenv.Tool(t, testenv.Pandoc)
	testenv.Program(t, "node")
	t.Setenv("PATH", filepath.Dir(testenv.Tool(t, testenv.Python))+string(filepath.ListSeparator)+os.Getenv("PATH"))
	t.Setenv("NODE_PATH", testenv.Tool(t, testenv.NodeModules))
	unsetPandocVersion(t)
	for _, path := range []string{"testdata/caps.py", "testdata/demote.py", "testdata/strong.js"} {
		wantSameAsPandoc(t, pandoc, external.NewRunner(external.Options{}).Program(path), "-F", path)
	}
}

func TestCrossref(t *testing.T) {
	crossref := testenv.Tool(t, testenv.Crossref)
	runner := external.NewRunner(external.Options{Stderr: io.Discard})
	wantSameAsPandoc(t, testenv.Tool(t, testenv.CrossrefPandoc), runner.Program(crossref), "-F", crossref)
}

func TestLuaAndCiteproc(t *testing.T) {
	withEachPandoc(t, func(t *testing.T, pandoc string) {
		forbidTemporaryFiles(t)
		var stderr strings.Builder
		runner := external.NewRunner(external.Options{
			Pandoc: pandoc, Stderr: &stderr, ResourcePath: []string{"testdata"},
		})
		scripts := []string{"testdata/globals.lua", "testdata/list.lua"}
		if pandoc == testenv.Tool(t, testenv.Pandoc) { // 2.17 ignores a lone table
			scripts = append(scripts, "testdata/table.lua")
		}
		for _, path := range scripts {
			wantSameAsPandoc(t, pandoc, runner.Lua(path), "-L", path)
		}
		if got := strings.TrimSpace(stderr.String()); got != "printed" {
			t.Errorf("standard error has %q", got)
		}
		wantSameAsPandoc(t, pandoc, runner.Citeproc(), "--citeproc")
	})
}

func TestCiteprocGetsItsArguments(t *testing.T) {
	runner := external.NewRunner(external.Options{
		Pandoc:     testenv.Tool(t, testenv.Pandoc),
		PandocArgs: []string{"--shift-heading-level-by=1", "--bibliography", "works.bib", "--resource-path=testdata", "-Mreference-section-title=Works"},
	})
	cite := &ast.Cite{Citations: []ast.Citation{{ID: "unicode"}}}
	doc := apply(t, runner.Citeproc(), &ast.Document{Blocks: []ast.Block{&ast.Para{Inlines: []ast.Inline{cite}}}})
	if got := ast.PlainText(doc); !strings.HasPrefix(got, "(The Unicode Consortium 2006)\nWorks\n") || doc.Blocks[1].(*ast.Header).Level != 1 {
		t.Errorf("got %s", got)
	}
}

func TestLuaModulesAndErrors(t *testing.T) {
	withEachPandoc(t, func(t *testing.T, pandoc string) {
		data := filepath.Join(t.TempDir(), `dätä 'a' ]]`)
		testenv.WriteFile(t, data, "filters/greeting.lua", "return 'hello'")
		testenv.WriteFile(t, data, "filters/greet.lua", "function Str() return pandoc.Str((require 'greeting')) end")
		testenv.WriteFile(t, data, "filters/broken.lua", "function Str()\nerror('no luck') end")
		testenv.WriteFile(t, data, "filters/quit.lua", "os.exit(0)")
		forbidTemporaryFiles(t)
		var stderr strings.Builder
		runner := external.NewRunner(external.Options{Pandoc: pandoc, DataDir: data, Stderr: &stderr})
		doc := words("a")
		err := runner.Chain(runner.Lua("greet.lua"), runner.Lua("broken.lua"), runner.Citeproc()).Apply(t.Context(), doc, filter.Env{})
		wantError(t, err, "broken.lua", external.Exited, "exit status 83")
		if got := ast.PlainText(apply(t, runner.Lua("greet.lua"), doc)); got != "hello" || !strings.Contains(stderr.String(), "broken.lua:2: no luck") {
			t.Errorf("got %s and the messages %s", got, &stderr)
		}
		wantError(t, runner.Lua("quit.lua").Apply(t.Context(), doc, filter.Env{}), "quit.lua", external.NoOutput, "without writing")
	})
}

func drawings(names ...string) *ast.Document {
	doc := &ast.Document{}
	for _, name := range names {
		doc.Blocks = append(doc.Blocks, &ast.CodeBlock{Text: name})
	}
	return doc
}

func images(t *testing.T, doc *ast.Document) []*ast.Image {
	t.Helper()
	found := slices.Collect(ast.All[*ast.Image](doc))
	if len(found) != len(doc.Blocks) {
		t.Fatalf("got %d images for %d drawings", len(found), len(doc.Blocks))
	}
	return found
}

func TestMediaBagReachesLaterFiltersAndDocx(t *testing.T) {
	withEachPandoc(t, func(t *testing.T, pandoc string) {
		dir := t.TempDir()
		look := testenv.WriteFile(t, dir, "look.lua", "function Image(i) i.title = pandoc.mediabag.lookup(i.src) return i end")
		runner := external.NewRunner(external.Options{Pandoc: pandoc, Stderr: io.Discard})
		doc := apply(t, runner.Chain(runner.Lua("testdata/draw.lua"), runner.Lua(look)), drawings("a.svg", "../b.svg"))
		for _, image := range images(t, doc) {
			if image.Title != "image/svg+xml" || !strings.HasPrefix(image.URL, "data:image/svg+xml;base64,PHN2Zy") {
				t.Errorf("got %+v", image.Target)
			}
		}

		docx := testenv.WriteFile(t, dir, "a.docx", "old")
		if err := runner.ConvertFile(t.Context(), docx, doc, ""); err != nil {
			t.Fatal(err)
		}
		archive, err := zip.OpenReader(docx)
		if err != nil {
			t.Fatal(err)
		}
		defer archive.Close()
		if pictures, _ := fs.Glob(archive, "word/media/*.svg"); len(pictures) == 0 {
			t.Error("the docx has no picture")
		}
	})
}

func TestMediaDir(t *testing.T) {
	withEachPandoc(t, func(t *testing.T, pandoc string) {
		dir := filepath.Join(t.TempDir(), "media")
		runner := external.NewRunner(external.Options{Pandoc: pandoc, MediaDir: dir})
		found := images(t, apply(t, runner.Lua("testdata/draw.lua"), drawings("in/a.svg", "../b.svg")))
		for _, image := range found {
			if !strings.HasPrefix(image.URL, filepath.ToSlash(dir)+"/") || !strings.HasPrefix(testenv.ReadFile(t, image.URL), "<svg") {
				t.Errorf("got %s", image.URL)
			}
		}
		if !strings.HasSuffix(found[0].URL, "/media/in/a.svg") {
			t.Errorf("%s lost its name", found[0].URL)
		}
	})
}

func TestConvert(t *testing.T) {
	withEachPandoc(t, func(t *testing.T, pandoc string) {
		output := testenv.WriteFile(t, t.TempDir(), "a.tex", "old")
		forbidTemporaryFiles(t)
		doc := &ast.Document{Blocks: []ast.Block{&ast.Header{Level: 1, Inlines: ast.Words("Title")}}}
		runner := external.NewRunner(external.Options{Pandoc: pandoc, PandocArgs: []string{"--top-level-division", "chapter"}, Stderr: io.Discard})

		err := runner.ConvertFile(t.Context(), output, doc, "no-such-format")
		_, blamesAFilter := errors.AsType[*external.Error](err)
		if _, hasStatus := errors.AsType[*exec.ExitError](err); !hasStatus || blamesAFilter || testenv.ReadFile(t, output) != "old" {
			t.Errorf("got %v", err)
		}

		var written strings.Builder
		if err := errors.Join(runner.Convert(t.Context(), &written, doc, "latex"), runner.ConvertFile(t.Context(), output, doc, "")); err != nil {
			t.Fatal(err)
		}
		if got := testenv.ReadFile(t, output); strings.TrimSpace(got) != `\chapter{Title}` || got != written.String() {
			t.Errorf("got %q in the file and %q in the writer", got, &written)
		}
	})
}

func TestNothingIsPrintedByDefault(t *testing.T) {
	runner := external.NewRunner(external.Options{Pandoc: testenv.Tool(t, testenv.Pandoc)})
	stderr, err := os.Create(filepath.Join(t.TempDir(), "stderr"))
	if err != nil {
		t.Fatal(err)
	}
	defer func(saved *os.File) { os.Stderr = saved }(os.Stderr)
	os.Stderr = stderr
	cite := &ast.Cite{Citations: []ast.Citation{{ID: "gone"}}}
	doc := apply(t, runner.Citeproc(), &ast.Document{Blocks: []ast.Block{&ast.Para{Inlines: []ast.Inline{cite}}}})
	doc.Meta = ast.MetaMap{"bibliography": ast.MetaString("gone.bib")}
	wantError(t, runner.Citeproc().Apply(t.Context(), doc, filter.Env{}), "citeproc", external.Exited, "gone.bib")
	if got := testenv.ReadFile(t, stderr.Name()); stderr.Close() != nil || got != "" {
		t.Errorf("standard error has %q", got)
	}
}

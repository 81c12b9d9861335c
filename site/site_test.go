package site_test

import (
	"context"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/crossref"
	"github.com/djot2pandoc/djot2pandoc/filter/transform"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
	"github.com/djot2pandoc/djot2pandoc/site"
)

// tree is the content of each file. One that starts with "-> " is a symbolic link.
type tree map[string]string

func (files tree) fs() fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
		if target, ok := strings.CutPrefix(text, "-> "); ok {
			fsys[name] = &fstest.MapFile{Data: []byte(target), Mode: fs.ModeSymlink}
		}
	}
	return fsys
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%s", part, text)
		}
	}
}

// build returns the outputs and the messages.
func build(t *testing.T, b site.Builder, files tree, opts site.Options) (out tree, messages []string) {
	t.Helper()
	out = tree{}
	b.Write = func(path string, content []byte) error {
		out[path] = string(content)
		return nil
	}
	failed := false
	b.Report = func(d diag.Diagnostic) {
		messages, failed = append(messages, d.String()), failed || d.Severity == diag.Error
	}
	err := b.Build(t.Context(), site.Open(files.fs(), opts))
	equal(t, err != nil, failed)
	return out, messages
}

func TestOpen(t *testing.T) {
	files := tree{"p/src/z.dj": "", "p/src/index.md": "", "p/src/a/b.dj": "", "p/src/.c.dj": "", "p/src/out/d.dj": "", "p/src/e.txt": "", "q/f.dj": ""}
	for inputs, want := range map[string]string{
		"src":               "p/src: src/index.md>index.html src/a/b.dj>a/b.html src/z.dj>z.html",
		"./src/z.dj src/a/": "p/src: ./src/z.dj>z.html src/a/b.dj>a/b.html",
		"src/a /q":          ".: src/a/b.dj>p/src/a/b.html /q/f.dj>q/f.html",
		"../q/f.dj ../q":    "q: ../q/f.dj>f.html",
		"gone.dj":           "p: gone.dj>",
	} {
		s := site.Open(files.fs(), site.Options{Dir: "p", Inputs: strings.Fields(inputs), OutputDir: "src/out"})
		got := s.Top + ":"
		for _, page := range s.Pages {
			got += " " + page.Name + ">" + page.Output
			equal(t, page.Err != nil, page.Output == "")
		}
		equal(t, got, want)
	}
}

func TestResolve(t *testing.T) {
	files := tree{"src/index.dj": "", "src/sub/a.dj": "", "src/sub/index.md": "", "src/sub/100%.dj": "", "other.md": "", "out/kept.html": ""}
	s := site.Open(files.fs(), site.Options{Inputs: []string{"src"}, OutputDir: "out"})
	has := func(page *site.Page, id string) bool { return page.Path == "index.dj" && id == "é" }
	for url, want := range map[string]string{
		"../index.dj#%C3%A9":     "index.dj",
		"/index.html?q#é":        "index.dj",
		"../#:~:text=hi":         "index.dj",
		"../index.dj#é:~:text=a": "index.dj",
		".":                      "sub/index.md",
		"100%.dj":                "sub/100%.dj",
		"b.png":                  "sub/b.png",
		"../kept.html":           "kept.html",
		"https://example.org/":   "",
		"../index.dj#x":          "index.dj has no target in src/index.dj",
		"b.html":                 "sub/b.html leads to no page",
		"../../other.md":         "../other.md leads to a document that is not among the pages",
	} {
		got := s.Resolve("sub/a.dj", url, has)
		equal(t, got.Path+strings.TrimPrefix(got.Fault, fmt.Sprintf("the link to %q", url)), want)
	}
}

func TestPicture(t *testing.T) {
	files := tree{"src/index.dj": "", "src/ch/a.dj": "", "src/ch/own.png": "", "src/own.png": "", "src/top.png": "", "top.png": "", "img/a b.png": ""}
	s := site.Open(files.fs(), site.Options{Inputs: []string{"src"}})
	for url, want := range map[string]string{
		"own.png": "ch/own.png true", "/own.png": "own.png true", "top.png?v=1": "top.png true", "img/a%20b.png": "../img/a b.png true",
		"gone.png": "ch/gone.png false", "//example.org/own.png": " false",
	} {
		path, found := s.Picture("ch/a.dj", url)
		equal(t, fmt.Sprint(path, " ", found), want)
	}
}

// Past a few megabytes, pages are read a second time rather than held.
func TestLargeSiteGivesTheSamePages(t *testing.T) {
	files, want := tree{}, []string{}
	for i := range 12 {
		files[fmt.Sprintf("%02d.dj", i)] = fmt.Sprintf("{#tbl:%d}\n| a |\n\n@tbl:%d [](%02[2]d.dj#tbl:%[2]d) [](00.dj#x)\n\n```\n", i, 11-i) + strings.Repeat("x", 500_000) + "\n```\n"
		want = append(want, fmt.Sprintf(`%02d.dj:4:%d: warning: the link to "00.dj#x" has no target in 00.dj`, i, 22+2*len(fmt.Sprint(11-i))))
	}
	out, messages := build(t, site.Builder{Crossref: &crossref.Options{}}, files, site.Options{})
	equal(t, messages, want)
	for i := range 12 {
		contains(t, out[fmt.Sprintf("%02d.html", i)][:300], fmt.Sprintf(`<a href="%02d.html#tbl:%[1]d">Table %d</a>`, 11-i, 12-i))
	}
}

func TestFiltersRunOnce(t *testing.T) {
	var runs atomic.Int32
	count := filter.Func(func(context.Context, *ast.Document, filter.Env) error {
		runs.Add(1)
		return nil
	})
	b := site.Builder{Pipeline: pipeline.Pipeline{Filters: []filter.Filter{count}}, Crossref: &crossref.Options{}}
	large := "```\n" + strings.Repeat("x", 3<<20) + "\n```\n"
	out, _ := build(t, b, tree{"a.dj": large, "b.dj": large}, site.Options{})
	equal(t, len(out), 2)
	equal(t, runs.Load(), 2)
}

func TestBuildStopsWhenCanceled(t *testing.T) {
	files := tree{}
	for i := range 200 {
		files[fmt.Sprint(i, ".dj")] = "a"
	}
	ctx, cancel := context.WithCancel(t.Context())
	var runs atomic.Int32
	stop := filter.Func(func(context.Context, *ast.Document, filter.Env) error {
		if runs.Add(1) == 10 {
			cancel()
		}
		return nil
	})
	b := site.Builder{Pipeline: pipeline.Pipeline{Filters: []filter.Filter{stop}}}
	b.Write = func(path string, _ []byte) error {
		t.Errorf("%s was written", path)
		return nil
	}
	b.Report = func(d diag.Diagnostic) { t.Error(d) }
	if err := b.Build(ctx, site.Open(files.fs(), site.Options{})); !errors.Is(err, context.Canceled) || int(runs.Load()) > 10+runtime.GOMAXPROCS(0) {
		t.Errorf("got %v after %d pages", err, runs.Load())
	}
}

func TestAssetsFollowLinksWithinTheTop(t *testing.T) {
	files := tree{"src/a.dj": "![](in.png)\n![](out.png)\n[](s.css)\n", "src/s.css": "url(round.txt)", "src/img/real.png": "1", "secret.png": "2",
		"src/in.png": "-> ../src/folder/real.png", "src/folder": "-> img", "src/out.png": "-> folder/../../secret.png", "src/round.txt": "-> round.txt"}
	out, messages := build(t, site.Builder{CopyAssets: true}, files, site.Options{Inputs: []string{"src"}})
	delete(out, "a.html")
	equal(t, out, tree{"in.png": "1", "s.css": "url(round.txt)"})
	equal(t, messages, []string{
		`src/a.dj:2:1: warning: cannot copy "out.png": it is a link to a file outside the top of the site`,
		`src/s.css: warning: cannot copy "round.txt": too many levels of symbolic links`,
	})
}

func TestCopiesFollowRenamesAndDeletions(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"a.dj": "![](a.png) ![](b.png) ![](own.png)", "a.png": "a", "b.png": "b", "own.png": "source"} {
		testenv.WriteFile(t, "src", name, text)
		equal(t, os.Chtimes("src/"+name, time.Time{}, time.Unix(1e9, 0)), nil)
	}
	testenv.WriteFile(t, "out", "own.png", "retouched")
	var missing []string
	b := site.Builder{CopyResources: true, Report: func(d diag.Diagnostic) { missing = append(missing, d.Subject) }}
	opts := site.Options{Inputs: []string{"src"}, OutputDir: "out"}
	equal(t, b.Build(t.Context(), site.OpenDisk(opts)), nil)
	equal(t, os.Rename("src/b.png", "src/a.png"), nil)
	equal(t, b.Build(t.Context(), site.OpenDisk(opts)), nil)
	equal(t, missing, []string{"b.png"})
	for name, want := range map[string]string{"out/a.png": "b", "out/own.png": "retouched"} {
		got, _ := os.ReadFile(name)
		equal(t, string(got), want)
	}
}

func TestHiddenFilesAreNeverCopied(t *testing.T) {
	files := tree{".site/a.dj": "[](.env) [](.git/config) [](keys.txt) [](.b.txt) [](s.css)", ".site/s.css": "@import '.c.css';",
		".site/.env": "", ".site/.git/config": "", ".site/keys.txt": "-> .env", ".site/.b.txt": "-> s.css", ".site/.c.css": ""}
	out, messages := build(t, site.Builder{CopyAssets: true}, files, site.Options{Dir: ".site"})
	equal(t, slices.Sorted(maps.Keys(out)), []string{"a.html", "s.css"})
	equal(t, strings.Count(strings.Join(messages, ""), "often hold secrets"), 5)
}

func TestUntrustedPagesPublishNothingThatRuns(t *testing.T) {
	files := tree{"secret.txt": "s", "src/.env": "e", "src/out.md": "-> ../secret.txt", "src/hidden.dj": "-> .env", "src/same.dj": "-> a.dj"}
	for _, name := range []string{"p.png", "d.pdf", "x.html", "x.HTM", "x.js", "x.svg", "x.xml", "x.php", "x"} {
		files["src/a.dj"] += "[](" + name + ")\n"
		files["src/"+name] = ""
	}
	layout := template.Must(template.New("t").Parse("{{.Body}}"))
	safe := pipeline.Pipeline{Transforms: pipeline.Transforms{Safe: &transform.SafeOptions{}}, Writer: pipeline.HTML{Template: layout}}
	out, messages := build(t, site.Builder{Pipeline: safe, CopyAssets: true}, files, site.Options{Dir: "src"})
	delete(out, "index.html")
	equal(t, slices.Sorted(maps.Keys(out)), []string{"a.html", "d.pdf", "p.png", "same.html"})
	contains(t, strings.Join(messages, "\n"), `cannot copy "x.svg": a file of this kind may run scripts`, "out.md: error: not read", "hidden.dj: error: not read")
}

// With no filter, pages are read in a quicker form.
func TestAnIdleFilterChangesNothing(t *testing.T) {
	files := tree{
		"index.dj": "# The first\n# page\n\nSome words\nand more, [far off](#Far-off) and [no\nwhere](b.dj#x).[^n]\n\n[^n]: A note of words.",
		"b.dj":     "---\ntitle: Two words\n---\n## Far off\n\nWords ![in a picture](gone.png) and $`\\nosuch` here.",
	}
	b := site.Builder{CopyAssets: true, Pipeline: pipeline.Pipeline{Transforms: pipeline.Transforms{NumberSections: true, TOC: true}}}
	out, messages := build(t, b, files, site.Options{Standalone: true})
	b.Pipeline.Filters = []filter.Filter{filter.Chain{}}
	want, wantMessages := build(t, b, files, site.Options{Standalone: true})
	equal(t, out, want)
	equal(t, messages, wantMessages)
	equal(t, len(messages), 3)
}

package djotserve

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/command"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
)

// running is the command at work.
type running struct {
	*testing.T
	address string
	stop    func()
}

// start runs the command in the folder "project" of a new tree of files. One whose text
// starts with "->" is a symbolic link.
func start(t *testing.T, files map[string]string, args ...string) running {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := testenv.WriteFile(t, filepath.Join(dir, "project"), name, text)
		if target, ok := strings.CutPrefix(text, "->"); ok {
			if err := errors.Join(os.Remove(path), os.Symlink(target, path)); err != nil {
				t.Skip(err)
			}
		} else if strings.HasPrefix(text, "#!") {
			testenv.Program(t, "sh")
			must(t, os.Chmod(path, 0o755))
		}
	}
	t.Chdir(filepath.Join(dir, "project"))
	ctx, cancel := context.WithCancel(t.Context())
	stdout, out := io.Pipe()
	ended := make(chan report.Status)
	go func() {
		status := run(ctx, append([]string{"--port=0"}, args...), nil, command.Streams{Out: out, Err: t.Output()})
		out.Close()
		ended <- status
	}()
	stop := sync.OnceFunc(func() {
		cancel()
		if status := <-ended; status != report.OK {
			t.Errorf("the status is %d", status)
		}
	})
	t.Cleanup(stop)
	greeting, err := bufio.NewReader(stdout).ReadString('\n')
	must(t, err)
	return running{t, strings.TrimSuffix(strings.Fields(greeting)[1], "/"), stop}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// save replaces a file as editors do.
func save(t *testing.T, name, text string) {
	t.Helper()
	must(t, os.Rename(testenv.WriteFile(t, ".", filepath.Join(filepath.Dir(name), ".new"), text), name))
}

func get(t *testing.T, url, host string) (int, string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	must(t, err)
	request.Host = host
	response, err := http.DefaultClient.Do(request)
	must(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must(t, err)
	return response.StatusCode, string(body)
}

// await looks until it sees want.
func (r running) await(want string, look func() string) {
	r.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		if got := look(); strings.Contains(got, want) {
			return
		} else if time.Now().After(deadline) {
			r.Fatalf("no %q in %.300q", want, got)
		}
	}
}

func (r running) awaitPage(path, want string) {
	r.Helper()
	r.await(want, func() string {
		_, body := get(r.T, r.address+path, "")
		return body
	})
}

func (r running) awaitFile(name, want string) {
	r.Helper()
	r.await(want, func() string { return testenv.ReadFile(r, name) })
}

func TestWhatIsServed(t *testing.T) {
	r := start(t, map[string]string{
		"docs/doc.dj": "![](a.png) ![](../img/b.png#x) ![](img/b.png) ![](img/c.png) ![](../../secret) [x](.env) ![](out.png) [](data.csv) [](../up.csv)",
		"docs/a.png":  "a", "img/b.png": "b", "docs/img/b.png": "own b", "img/c.png": "c", "docs/font.woff": "font",
		"theme/a.css": "@import 'b.css';", "theme/b.css": "url(d.png) url(../../secret)", "theme/d.png": "d",
		"../secret": "secret", "unused": "secret", "docs/.env": "secret", "docs/.git/config": "secret",
		"docs/sub/private.key": "secret", "docs/sub/notes.html": "secret", "private.js": "secret", "docs/data.csv": "data", "docs/up.csv": "secret", "docs/js/app.mjs": "app",
		"docs/out.png": "->../../secret", "docs/env": "->.env", "docs/up": "->../..", "docs/key.png": "->sub/private.key",
	}, "docs/doc.dj", "--css=theme/a.css")
	if _, body := get(t, r.address+"/data.csv", ""); body != "data" {
		t.Errorf("before its page is asked for, a linked file gives %q", body)
	}
	r.awaitPage("/", `src="/img/b.png?djot-serve-up=1#x"`)
	r.awaitPage("/theme/a.css", "@import")
	r.awaitPage("/theme/b.css", "url(")
	for path, want := range map[string]string{
		"/a.png": "a", "/img/b.png?djot-serve-up=1": "b", "/img/b.png": "own b", "/img/c.png": "c", "/font.woff": "font", "/theme/d.png": "d", "/js/app.mjs": "app",
	} {
		if status, body := get(t, r.address+path, "localhost:1"); status != http.StatusOK || body != want {
			t.Errorf("%s: got %d %q", path, status, body)
		}
	}
	for _, path := range []string{
		"/secret", "/secret?djot-serve-up=1", "/secret?djot-serve-up=2", "/../../secret", "/%2e%2e/unused", "/unused", "/.env", "/.git/config", "/.git/", "/out.png", "/env", "/up/secret", "/img/",
		"/sub/private.key", "/sub/notes.html", "/doc.dj", "/key.png", "/private.js", "/up.csv", "/up.csv?djot-serve-up=1",
	} {
		if status, body := get(t, r.address+path, ""); status != http.StatusNotFound || strings.Contains(body, "secret") {
			t.Errorf("%s: got %d %q", path, status, body)
		}
	}
	save(t, "docs/doc.dj", "No link.")
	r.awaitPage("/data.csv", "no such file")
	for _, host := range []string{"example.com", "localhost.example.com:8000"} {
		if status, _ := get(t, r.address+"/a.png", host); status != http.StatusForbidden {
			t.Errorf("%s: got %d", host, status)
		}
	}
}

func TestSiteFollowsItsFolder(t *testing.T) {
	r := start(t, map[string]string{"pages/a b.dj": "one", "meta.yaml": "lang: en"}, "pages", "--metadata-file", "meta.yaml")
	r.awaitPage("/a%20b.html", "<p>one</p>")
	save(t, "meta.yaml", "lang: de")
	r.awaitPage("/a%20b.html", `lang="de"`)
	save(t, "pages/guide/index.md", "two")
	r.awaitPage("/guide", "<p>two</p>")
	save(t, "pages/guide/index.md", "three")
	r.awaitPage("/guide/", "<p>three</p>")
	must(t, os.RemoveAll("pages/guide"))
	r.awaitPage("/guide/", "This page is gone")
}

func TestCopiedAssetsFollowTheirSources(t *testing.T) {
	r := start(t, map[string]string{"pages/a.dj": "[](data.csv) [](later.csv)", "pages/data.csv": "one"}, "pages", "--output-dir=out", "--copy-assets")
	r.awaitPage("/a.html", "data.csv")
	r.awaitPage("/data.csv", "one")
	save(t, "pages/data.csv", "second")
	r.awaitPage("/data.csv", "second")
	r.awaitPage("/later.csv", "no such file")
	save(t, "pages/later.csv", "three")
	r.await("three", func() string {
		copied, _ := os.ReadFile("out/later.csv")
		return string(copied)
	})
}

func TestNothingStaleIsServed(t *testing.T) {
	const settings = "\noutput-dir: site\nstandalone: true\ncopy-assets: true\n"
	r := start(t, map[string]string{"site.yaml": "input-files: [a.dj, b.dj]" + settings, "a.dj": "# First\n\n![](p.png)", "b.dj": "# Second", "p.png": "picture"}, "-d", "site.yaml")
	r.awaitPage("/p.png", "picture")
	must(t, os.Rename("b.dj", "c.dj"))
	save(t, "site.yaml", "input-files: [a.dj, c.dj]"+settings)
	for _, want := range []string{"This page is gone", `<a href="/c.html">Second</a>`, "reload.js"} {
		r.awaitPage("/b.html", want)
	}
	must(t, os.Remove("p.png"))
	r.awaitPage("/p.png", "no such file")
}

// state returns the first event that a page is sent.
func (r running) state(page string) string {
	response, err := http.Get(r.address + "/.djot-serve/events?page=" + page)
	must(r.T, err)
	defer response.Body.Close()
	line, err := bufio.NewReader(response.Body).ReadString('\n')
	must(r.T, err)
	return line
}

func TestBrokenChapterLeavesTheLastGoodSite(t *testing.T) {
	const figure = "\n\n![](p.png)\n^ A picture."
	for _, args := range []string{"pages --crossref", "pages --crossref -s --output-dir site"} {
		t.Run(args, func(t *testing.T) {
			r := start(t, map[string]string{"pages/a.dj": "{#fig:a}" + figure[1:], "pages/b.dj": "@fig:a <br>\n\n{#fig:b}" + figure[1:], "pages/p.png": ""}, strings.Fields(args)...)
			_, good := get(t, r.address+"/b.html", "")
			save(t, "pages/a.dj", "---\ntitle: [\n---\n")
			r.await(`"failed":true`, func() string { return r.state("/b.html") })
			if state := r.state("/b.html"); !strings.Contains(state, `"count":1,`) || !strings.Contains(state, "a.dj:3:1: error") {
				t.Errorf("the messages are %s", state)
			}
			if _, now := get(t, r.address+"/b.html", ""); now != good || !strings.Contains(good, "Figure") {
				t.Errorf("the page was\n%s\nand is\n%s", good, now)
			}
		})
	}
}

func TestPandocRunsOnlyForNewCitations(t *testing.T) {
	const cited = "---\nbibliography: refs.bib\n---\n"
	r := start(t, map[string]string{
		"pages/a.dj": cited + "One [@a].", "pages/b.dj": "Other [@a].", "refs.bib": "@book{a, author={Ann}, year=2001} @book{b, author={Bo}, year=2002}",
		"counted": "#!/bin/sh\necho >>runs\nexec " + testenv.Tool(t, testenv.Pandoc) + ` "$@"`,
	}, "pages", "--pandoc", "./counted")
	r.awaitPage("/b.html", "Ann 2001")
	before := testenv.ReadFile(t, "runs")
	save(t, "pages/a.dj", cited+"# New\n\nTwo words [@a].")
	if r.awaitPage("/a.html", "Two words"); testenv.ReadFile(t, "runs") != before {
		t.Error("pandoc has run again")
	}
	save(t, "pages/a.dj", cited+"Two words [@b].")
	r.awaitPage("/a.html", "Bo 2002")
	save(t, "refs.bib", "@book{a, author={Ann}, year=1999} @book{b, author={Bo}, year=2002}")
	r.awaitPage("/b.html", "Ann 1999")
}

func TestSinglePageRunsPandocOnlyForNewCitations(t *testing.T) {
	const cited = "---\nbibliography: refs.bib\n---\n"
	for _, args := range []string{"", "--citeproc"} {
		t.Run(args, func(t *testing.T) {
			r := start(t, map[string]string{
				"doc/a.dj": cited + "One [@a].", "doc/refs.bib": "@book{a, author={Ann}, year=2001}",
				"counted": "#!/bin/sh\necho >>runs\nexec " + testenv.Tool(t, testenv.Pandoc) + ` "$@"`,
			}, strings.Fields("doc/a.dj --pandoc ./counted "+args)...)
			before := testenv.ReadFile(t, "runs")
			save(t, "doc/a.dj", cited+"# New\n\nTwo words [@a].")
			r.awaitPage("/", "Two words")
			if r.awaitPage("/", "Ann 2001"); testenv.ReadFile(t, "runs") != before {
				t.Error("pandoc has run again")
			}
			save(t, "doc/refs.bib", "@book{a, author={Ann}, year=1999}")
			r.awaitPage("/", "Ann 1999")
			save(t, "doc/a.dj", cited+"[@a]\n\n[@gone]")
			r.await("a.dj:6:", func() string { return r.state("/") })
		})
	}
}

func TestCopyOfADeletedPictureIsNotServed(t *testing.T) {
	r := start(t, map[string]string{"pages/a.dj": "![](p.png) ![](kept.png)", "pages/p.png": "picture", "site/kept.png": "kept"}, "pages", "-s", "--output-dir=site")
	r.awaitPage("/kept.png", "kept")
	r.awaitFile("site/p.png", "picture")
	must(t, os.Remove("pages/p.png"))
	r.awaitPage("/p.png", "no such file")
	r.await(`"count":1,`, func() string { return r.state("/a.html") })
}

func TestStyleWithoutItsSuffixIsWatched(t *testing.T) {
	style := func(text string) string {
		return `<style xmlns="http://purl.org/net/xbiblio/csl" class="in-text" version="1.0"><info/>` +
			`<citation><layout><text value="` + text + `"/></layout></citation></style>`
	}
	for _, c := range []struct{ input, url string }{{"pages/a.dj", "/"}, {"pages", "/a.html"}} {
		t.Run(c.input, func(t *testing.T) {
			r := start(t, map[string]string{
				"pages/a.dj":      "---\nreferences: [{id: a, title: A}]\ncsl: house\n---\n[@a]",
				"pages/house.csl": style("former"),
			}, c.input, "--pandoc", testenv.Tool(t, testenv.Pandoc))
			r.awaitPage(c.url, "former")
			save(t, "pages/house.csl", style("latter"))
			r.awaitPage(c.url, "latter")
		})
	}
}

// A preview needs no flags for the finished page.
func TestPaper(t *testing.T) {
	r := start(t, map[string]string{"unused": ""}, filepath.Join(testenv.Root(), "examples", "paper", "paper.dj"), "--pandoc", testenv.Tool(t, testenv.Pandoc))
	_, page := get(t, r.address, "")
	for _, want := range []string{"<math", ">Figure 1</a>", `class="csl-entry"`} {
		if !strings.Contains(page, want) {
			t.Errorf("the page has no %s", want)
		}
	}
	if state := r.state("/"); !strings.Contains(state, `"count":0,`) {
		t.Errorf("the messages are %s", state)
	}
	start(t, map[string]string{"code.dj": "```go\nfunc f()\n```"}, "code.dj").awaitPage("/", ">func</span>")
}

func TestRenamedFolderIsStillWatched(t *testing.T) {
	r := start(t, map[string]string{"pages/old/sub/deep/a.dj": "one"}, "pages")
	for _, step := range [][2]string{{"old", "new"}, {"new", "old"}} {
		must(t, os.Rename("pages/"+step[0], "pages/"+step[1]))
		page := "/" + step[1] + "/sub/deep/a"
		r.awaitPage(page+".html", "<p>one")
		for _, text := range []string{"two", "one"} {
			save(t, "pages"+page+".dj", text)
			r.awaitPage(page+".html", "<p>"+text)
		}
	}
}

func TestLinkedPageIsWatched(t *testing.T) {
	r := start(t, map[string]string{"pages/a.dj": "", "../elsewhere/b.dj": "one"}, "pages")
	if err := os.Symlink("../../elsewhere/b.dj", "pages/b.dj"); err != nil {
		t.Skip(err)
	}
	r.awaitPage("/b.html", "<p>one")
	for _, text := range []string{"two", "three"} {
		save(t, "../elsewhere/b.dj", text)
		r.awaitPage("/b.html", "<p>"+text)
	}
}

func TestFolderAboveIsReplaced(t *testing.T) {
	r := start(t, map[string]string{"a/b/doc.dj": "one", "new/b/doc.dj": "two"}, "a/b/doc.dj")
	must(t, os.Rename("a", "old"))
	must(t, os.Rename("new", "a"))
	r.awaitPage("/", "<p>two</p>")
	save(t, "a/b/doc.dj", "three")
	r.awaitPage("/", "<p>three</p>")
}

func TestFileIsRebuiltForWhatAFilterReads(t *testing.T) {
	r := start(t, map[string]string{
		"doc.dj": "WORD", "parts/word": "one",
		"f.sh": "#!/bin/sh\necho run >>runs\nexec sed s/WORD/$(cat parts/word)/\n",
	}, "doc.dj", "-F", "./f.sh", "-o", "out.json")
	r.awaitFile("out.json", "one")
	save(t, "parts/word", "two")
	r.awaitFile("out.json", "two")
}

func TestRefusals(t *testing.T) {
	t.Chdir(t.TempDir())
	testenv.WriteFile(t, ".", "doc.dj", "")
	for args, want := range map[string]string{
		"": "standard input cannot be watched", "doc.dj -t docx": "add -o out.docx", "gone.dj": "gone.dj: error: cannot read", "doc.dj --prot=1": "--port",
	} {
		var stderr strings.Builder
		status := run(t.Context(), strings.Fields(args), nil, command.Streams{Out: io.Discard, Err: &stderr})
		if status == report.OK || !strings.Contains(stderr.String(), want) {
			t.Errorf("%s: got %d, %q", args, status, &stderr)
		}
	}
}

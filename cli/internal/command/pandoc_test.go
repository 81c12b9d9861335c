//go:build unix

package command_test

import (
	"archive/zip"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
)

const dot = "GIF89a\x01\x00\x01\x00\x80\x00\x00\x00\x00\x00\xff\xff\xff,\x00\x00\x00\x00\x01\x00\x01\x00\x00\x02\x02D\x01\x00;"

// withPandoc returns the start of a command line for the newer pandoc.
func withPandoc(t *testing.T) string {
	return "filter-runner --pandoc " + testenv.Tool(t, testenv.Pandoc) + " "
}

func TestPandocRunsOnce(t *testing.T) {
	enter(t, tree{"a.dj": "a", "a.md": "a", "a.lua": "", "json": sed(""), "d.yaml": "metadata: {a: b}\nbibliography: a.bib", "a.bib": "",
		"pandoc": "#!/bin/sh\ncase $1 in --version|--print*) ;; *) echo run >&2; esac\nexec " + testenv.Tool(t, testenv.Pandoc) + ` "$@"`})
	for args, runs := range map[string]int{
		"a.dj -F ./json -L a.lua -C -F ./json -L a.lua -o a.docx": 1,
		"a.md -d d -F ./json -C -o a.docx":                        1,
		"a.dj -L a.lua -C -L a.lua":                               1,
		"a.dj -L a.lua -F ./json -C":                              2,
		"a.dj -L a.lua --safe -t latex":                           2,
	} {
		equal(t, args+": "+run(t, "filter-runner --pandoc ./pandoc "+args, "").Stderr, args+": "+strings.Repeat("run\n", runs))
	}
}

func TestPandocIsAskedItsVersionOnce(t *testing.T) {
	for _, tool := range []string{testenv.Pandoc, testenv.OldPandoc} {
		enter(t, tree{"a.dj": "a", "a.lua": "function Str() io.stderr:write('once\\n') return pandoc.Str('b') end",
			"pandoc": "#!/bin/sh\ncase $1 in --version) echo ask;; *) echo run; esac >>calls\nexec " + testenv.Tool(t, tool) + ` "$@"`})
		for format, text := range map[string]string{"plain": "b\n", "html": "<p>b</p>\n"} {
			equal(t, run(t, "filter-runner --pandoc ./pandoc a.dj -L a.lua -C -t "+format, ""), result{report.OK, text, "once\n"})
			equal(t, testenv.ReadFile(t, "calls"), "ask\nrun\n")
			must(t, os.Remove("calls"))
		}
	}
	enter(t, tree{"mute": "#!/bin/sh", "a.lua": ""})
	for args, status := range map[string]report.Status{"-t latex": report.Failed, "-o a.tex": report.Failed, "-L a.lua": report.FilterFailed} {
		fails(t, "filter-runner --pandoc ./mute "+args, "a", status, "needs pandoc, but ./mute --version says")
	}
}

func TestVerboseShowsThePlan(t *testing.T) {
	enter(t, tree{"a.lua": "", "json": sed("")})
	contains(t, run(t, withPandoc(t)+"--verbose -F ./json -L a.lua -V a=b -t latex", "a").Stderr,
		"plan: filter ./json\nplan: pandoc --from=json --lua-filter=a.lua --variable=a=b --verbose --to=latex\n")
}

func TestOptionsThatNameAPipe(t *testing.T) {
	enter(t, tree{"a.dj": "a", "b.dj": "b", "a.md": "a", "a.lua": ""})
	for _, tool := range []string{testenv.Pandoc, testenv.OldPandoc} {
		for args, text := range map[string]string{
			"a.dj -H /dev/stdin":                 "MARK",
			"a.dj -L a.lua --safe -B /dev/stdin": "MARK",
			"a.dj -L /dev/stdin":                 "function Str() return pandoc.Str('MARK') end",
			"a.md -s --metadata-file /dev/stdin": "title: MARK",
		} {
			command := process(t, "filter-runner -t latex --pandoc "+testenv.Tool(t, tool)+" "+args)
			command.Stdin = strings.NewReader(text)
			output, _ := command.CombinedOutput()
			contains(t, args+": "+string(output), "MARK")
		}
	}
	fails(t, "filter-runner a.dj b.dj --output-dir out -t latex -H /dev/stdin", "", report.BadUsage, "/dev/stdin can be read only once")
}

func TestTemporaryFilesOfAFilterStay(t *testing.T) {
	enter(t, tree{"a.lua": "", "draws": "#!/bin/sh\necho drawn >\"$TMPDIR/picture\"; cat"})
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	succeeds(t, withPandoc(t)+"-L a.lua -F ./draws -t latex", "a")
	equal(t, readTree(t, dir), tree{"picture": "drawn\n"})
}

func TestPandocsWarningsHaveTheirPlace(t *testing.T) {
	enter(t, tree{"a.dj": "Text.\n\nSee ![a](gône%20too.png).\n\n$`\\nosuch\n{a}`", "a.lua": ""})
	for _, tool := range []string{testenv.Pandoc, testenv.OldPandoc} {
		got := run(t, "filter-runner --pandoc "+testenv.Tool(t, tool)+" a.dj -L a.lua -o a.docx", "")
		contains(t, got.Stderr, "a.dj:3:5: warning: pandoc: Could not fetch resource", "a.dj:5:1: warning: pandoc: Could not convert TeX math")
	}
}

func TestFailureInOneRunNamesItsFilter(t *testing.T) {
	testenv.Slow(t)
	enter(t, tree{"a.dj": "[@a]", "out.tex": "old", "out.html": "old", "fine.lua": "", "wary.lua": "if false then os.exit(1) end",
		"raises.lua": "function Cite() error('no') end", "exits.lua": "require 'quit'", "quit.lua": "os.exit(1)",
		"loops.lua": "while true do end", "json": "#!/bin/sh\necho junk"})
	for _, tool := range []string{testenv.Pandoc, testenv.OldPandoc} {
		command := "filter-runner --pandoc " + testenv.Tool(t, tool) + " a.dj "
		for _, output := range []string{" -o out.tex", " -o out.html"} {
			for args, name := range map[string]string{
				"-L raises.lua": "raises.lua", "-L exits.lua": "exits.lua", "-F ./json": "./json", "-C --bibliography gone.bib": "citeproc",
			} {
				fails(t, command+"-L wary.lua "+args+" -L fine.lua"+output, "", report.FilterFailed, "error: filter "+name+": ")
			}
		}
	}
	command := withPandoc(t) + "a.dj -L wary.lua "
	fails(t, command+"-L loops.lua -L fine.lua --timeout 3 -o out.tex", "", report.FilterFailed, "filter loops.lua: timed out after 3s")
	fails(t, command+"--template gone -o out.tex", "", report.Failed, "error: pandoc: failed")
	fails(t, command+"-C --fail-if-warnings -o out.tex", "", report.HadWarnings, "a.dj:1:2: warning: pandoc: Citeproc: citation a not found")
	succeeds(t, command+"-C --fail-if-warnings --no-warn pandoc -o out.tex", "")
}

func TestLaTeXCitationsInMarkdown(t *testing.T) {
	command := withPandoc(t) + "-f gfm -t latex "
	equal(t, run(t, command+"--natbib", "@doe").Stdout, "\\citet{doe}\n")
	equal(t, run(t, command+"--biblatex", "[@doe]").Stdout, "\\autocite{doe}\n")
}

func TestOldOutputUnderALuaFilter(t *testing.T) {
	for _, script := range []string{"", "assert(PANDOC_STATE.output_file == 'out.tex')"} {
		enter(t, tree{"a.lua": script, "real.tex": "old"})
		must(t, os.Symlink("real.tex", "out.tex"))
		must(t, os.Link("real.tex", "other.tex"))
		must(t, os.Chmod("real.tex", 0o600))
		fails(t, withPandoc(t)+"-L a.lua -C --fail-if-warnings -o out.tex", "@gone", report.HadWarnings)
		succeeds(t, withPandoc(t)+"-L a.lua -o out.tex", "new")
		equal(t, readTree(t, "."), tree{"a.lua": script, "real.tex": "new\n", "other.tex": "old"})
		info, err := os.Stat("out.tex")
		must(t, err)
		equal(t, info.Mode().Perm(), 0o600)
	}
}

func TestOutputAppearsOnlyOncePandocHasEnded(t *testing.T) {
	enter(t, tree{"out.tex": "old", "pandoc": "#!/bin/sh\n" + testenv.Tool(t, testenv.Pandoc) + ` "$@" && cat out.tex`})
	equal(t, succeeds(t, "filter-runner --pandoc ./pandoc -o out.tex", "new"), "old")
	equal(t, testenv.ReadFile(t, "out.tex"), "new\n")
}

func TestWhatLuaFiltersPrintWhenWeWrite(t *testing.T) {
	enter(t, tree{"says.lua": "print('said')", "counts.lua": "print('1 word') os.exit(0)", "out.html": "old"})
	command := withPandoc(t)
	equal(t, run(t, command+"-L says.lua", "a"), result{report.OK, "<p>a</p>\n", "said\n"})
	equal(t, succeeds(t, command+"-L counts.lua", "a"), "1 word\n")
	equal(t, succeeds(t, command+"-L says.lua -L counts.lua -o out.html", "a"), "said\n1 word\n")
	equal(t, testenv.ReadFile(t, "out.html"), "old")
}

func TestWhatLuaFiltersAreToldWhenWeWrite(t *testing.T) {
	enter(t, tree{"a.dj": "\xff\xfea\x00", "b.dj": "b", "one/own.lua": "return 1", "two/own.lua": "return 2",
		"one/f.lua": "print((require 'own'))", "two/f.lua": "print((require 'own'))",
		"tell.lua": "print(FORMAT .. ' ' .. table.concat(PANDOC_STATE.input_files, ' ') .. ' ' .. PANDOC_STATE.output_file)"})
	for _, tool := range []string{testenv.Pandoc, testenv.OldPandoc} {
		command := "filter-runner --pandoc " + testenv.Tool(t, tool) + " "
		equal(t, succeeds(t, command+"-L tell.lua a.dj b.dj -o out.html", ""), "html a.dj b.dj out.html\n")
		equal(t, testenv.ReadFile(t, "out.html"), "<p>a</p>\n<p>b</p>\n")
		equal(t, succeeds(t, command+"-L tell.lua b.dj -t tree -o out", ""), "tree b.dj out\n")
		equal(t, succeeds(t, command+"-L tell.lua /dev/null -o out.dj", ""), "djot /dev/null out.dj\n")
		equal(t, succeeds(t, command+"-L one/f.lua -L two/f.lua b.dj -o out.html", ""), "1\n2\n")
	}
}

func TestLinksAreCheckedAfterPandocsFilters(t *testing.T) {
	enter(t, tree{"rename.lua": "function Header(h) h.identifier = 'after' return h end"})
	got := run(t, withPandoc(t)+"-L rename.lua -t latex", "# before\n\n[gained](#after) [lost](#before)")
	equal(t, got.Stderr, "<stdin>:3:18: warning: after filtering, the link to \"#before\" has no target\n")
}

func TestPandocAsReader(t *testing.T) {
	enter(t, tree{"a.dj": "# Title\n\nA ![dot](dot.gif).", "dot.gif": dot, "secret": "hidden", "meta.yaml": "title: 'So *low*'\ndate: Low",
		"page.rst": "Some *text*.\n\n.. include:: secret\n"})
	command := withPandoc(t)
	succeeds(t, command+"a.dj -o a.docx", "")
	contains(t, succeeds(t, command+"a.docx", ""), "<h1", `src="data:image/gif;base64,`)
	succeeds(t, command+"a.docx -o back.dj --extract-media .", "")
	for name, content := range readTree(t, "media") {
		equal(t, content, dot)
		contains(t, testenv.ReadFile(t, "back.dj"), "# Title", "](media/"+name+")")
	}

	equal(t, succeeds(t, command+"page.rst -t djot --metadata-file meta.yaml -M date=High", ""), "---\ntitle: So _low_\ndate: High\n---\n\nSome _text_.\n\nhidden\n")
	equal(t, strings.Contains(run(t, command+"page.rst --safe", "").Stdout, "hidden"), false)
	equal(t, succeeds(t, command+"-f pandoc:markdown", "H~2~O"), "<p>H<sub>2</sub>O</p>\n")
	fails(t, command+"page.rst --max-size 10", "", report.Failed, "page.rst: error: the input is larger")
	fails(t, command+"gone.rst -o a.tex", "", report.Failed, "gone.rst: error: cannot read")
	fails(t, command+"-f docx page.rst", "", report.Failed, "error: pandoc: failed")
	fails(t, "filter-runner --pandoc ./gone page.rst", "", report.Failed, "this input format needs pandoc")

	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("<p><b>web</b>")) }))
	defer server.Close()
	t.Setenv("no_proxy", "127.0.0.1")
	equal(t, succeeds(t, command+server.URL+" -t djot", ""), "*web*\n")
}

func TestPicturesOfChaptersInPandocsHTML(t *testing.T) {
	enter(t, tree{"one/a.dj": "![dot](dot.gif)", "one/dot.gif": dot, "two/b.dj": "b", "a.lua": ""})
	command := withPandoc(t) + "one/a.dj two/b.dj -L a.lua -o out/page.html "
	succeeds(t, command+"--ascii", "")
	contains(t, testenv.ReadFile(t, "out/page.html"), `src="../one/dot.gif"`)
	succeeds(t, command+"--embed-resources", "")
	contains(t, testenv.ReadFile(t, "out/page.html"), `src="data:image/gif`)
}

func TestPicturesOfChaptersInText(t *testing.T) {
	enter(t, tree{"one/a.dj": "![](dot.gif)", "one/dot.gif": dot, "two/b.dj": "b"})
	for output, want := range map[string]string{
		"o.dj": "(../../one/dot.gif)", "o.md": "(../../one/dot.gif)", "o.typ": `"../../one/dot.gif"`, "o.tex": "{one/dot.gif}", "o.json": `"one/dot.gif"`,
		"o.md --extract-media media": "(media/one/dot.gif)",
	} {
		succeeds(t, withPandoc(t)+"one/a.dj two/b.dj -o deep/out/"+output, "")
		contains(t, testenv.ReadFile(t, "deep/out/"+strings.Fields(output)[0]), want)
	}
}

func TestPicturesOfChaptersThatFiltersChange(t *testing.T) {
	enter(t, tree{"one/a.dj": "![](dot.gif)", "one/dot.gif": dot, "one/small/dot.gif": dot, "two/b.dj": "![](one/dot.svg)", "out/one/dot.avif": ""})
	for lua, want := range map[string]string{
		`i.src:gsub('gif$', 'webp')`:      "../one/dot.webp",
		`i.src:gsub('%.gif$', '@2x.gif')`: "../one/dot@2x.gif",
		`i.src:gsub('/', '/small/')`:      "../one/small/dot.gif",
		`i.src:gsub('gif$', 'avif')`:      "one/dot.avif",
		`'https://cdn.example/' .. i.src`: "https://cdn.example/one/dot.gif",
	} {
		testenv.WriteFile(t, ".", "a.lua", `function Image(i)
			if i.src:match('gif$') then i.src = `+lua+` end
			return {i, pandoc.RawInline('html', '<img class=raw src="' .. i.src .. '">')} end`)
		succeeds(t, withPandoc(t)+"one/a.dj two/b.dj -L a.lua -o out/o.html", "")
		contains(t, testenv.ReadFile(t, "out/o.html"), `"" src="`+want+`"`, `raw src="`+want+`"`, `"" src="one/dot.svg"`)
	}
}

func TestNoChapterGetsAnothersFile(t *testing.T) {
	const cites = "---\nbibliography: refs.bib\n---\n[@a]"
	enter(t, tree{"one/a.dj": "a", "one/cites.dj": cites, "one/refs.bib": "@book{a, author={One}}", "one/only.gif": dot, "one/s.css": "1",
		"two/b.dj": "b", "two/cites.dj": cites, "two/refs.bib": "@book{a, author={Two}}", "two/stray.dj": "![](only.gif)", "two/s.css": "a { content: 'style of two' }",
		"two/styled.dj": "---\ncss: s.css\ntitle: T\n---\n", "three/c.dj": "c",
		"one/raw.md": "<img src=dot.gif>", "one/dot.gif": "one", "two/raw.md": "<img src=dot.gif>", "two/dot.gif": "two"})
	command := withPandoc(t)
	for inputs, author := range map[string]string{
		"one/a.dj two/cites.dj": "(Two", "two/b.dj one/cites.dj": "(One", "one/cites.dj two/b.dj": "(One", "one/cites.dj two/cites.dj": "(Two",
		"three/c.dj two/cites.dj": "(Two",
	} {
		contains(t, succeeds(t, command+inputs+" -C -t plain", ""), author)
	}
	contains(t, succeeds(t, command+"one/raw.md two/raw.md --embed-resources", ""), "base64,b25l", "base64,dHdv")
	contains(t, run(t, command+"one/a.dj two/stray.dj -o o.docx", "").Stderr, "two/stray.dj:1:1: warning: pandoc: Could not fetch resource only.gif")
	equal(t, strings.Contains(unzipped(t, "o.docx"), dot), false)
	contains(t, succeeds(t, command+"one/a.dj two/styled.dj --embed-resources -s", ""), "style of two")
	contains(t, succeeds(t, command+"one/a.dj three/c.dj --bibliography refs.bib -M nocite=x -C -t markdown -s", ""), "one/refs.bib")
	succeeds(t, command+"one/a.dj two/stray.dj -o o.docx --resource-path one", "")
	succeeds(t, command+"three/c.dj two/styled.dj --embed-resources -s", "")
}

func TestMediaBagCrossesGoCodeInOldPandoc(t *testing.T) {
	t.Chdir("testdata/project")
	docx := succeeds(t, "filter-runner --pandoc "+testenv.Tool(t, testenv.OldPandoc)+" doc.dj -L bag.lua --crossref -C -t docx", "")
	archive, err := zip.NewReader(strings.NewReader(docx), int64(len(docx)))
	must(t, err)
	equal(t, slices.ContainsFunc(archive.File, func(part *zip.File) bool { return strings.HasSuffix(part.Name, ".gif") }), true)
	text, err := fs.ReadFile(archive, "word/document.xml")
	must(t, err)
	contains(t, string(text), "Bag")
}

package lsp

import (
	"strings"
	"testing"
)

const (
	book     = "input-files: [ch1.dj, part/ch2.dj]\n"
	bibTeX   = "@book{doe20,\n  author = {Doe, Jane and Ren\\'e Roe},\n  title = {On {DNA}},\n  year = 2020}\n"
	citing   = "---\nbibliography: refs.bib\n---\n"
	pictured = "{#fig:map}\n![](map.png)\n^ The island.\n"
)

func TestDiagnostics(t *testing.T) {
	for name, test := range map[string]struct {
		files files
		want  []string
	}{
		"ranges count UTF-16 units": {
			files{"a.dj": "\ufeff😀 <br>‸\r\n\r\né😀😀 [a][b] ~~x~~\r\n"},
			[]string{"a.dj:1 <br> [2 markdown-habit]", "a.dj:3 [a][b] [2 undefined-reference]", "a.dj:3 ~~x~~ [2 markdown-habit]"},
		},
		"unused definitions": {
			files{"a.dj": "[a][]‸\n\n[a]: u\n[b]: v\n"},
			[]string{"a.dj:4 [b]: v [4 unused-reference]"},
		},
		"keys that the bibliography lacks": {
			files{"a.dj": citing + "[@doe20; @doe21] @*‸", "refs.bib": bibTeX},
			[]string{"a.dj:4 @doe21 [2 undefined-citation]"},
		},
		"a bibliography beside its chapter": {
			files{"book.yaml": book, "ch1.dj": "@doe20 @roe‸", "part/ch2.dj": citing, "part/refs.bib": bibTeX}, []string{"ch1.dj:1 @roe [2 undefined-citation]"},
		},
		"a page has the works of the first that names some": {
			files{"site.yaml": "input-files: [p]", "p/a.dj": "@doe20 @roe‸", "p/b/c.dj": citing, "p/b/refs.bib": bibTeX, "refs.bib": ""},
			[]string{"p/a.dj:1 @roe [2 undefined-citation]"},
		},
		"no bibliography":            {files{"a.dj": "Thanks, @someone.‸"}, nil},
		"a format that pandoc reads": {files{"a.dj": "---\nbibliography: a.ris\n---\n@a‸", "a.ris": ""}, nil},
		"a missing bibliography":     {files{"a.dj": citing + "@a‸"}, []string{"a.dj:2 refs.bib [2 bibliography]"}},
		"cross-references": {
			files{"a.dj": pictured + "\n@fig:map, @Fig:map, [@Fig:mop]‸"},
			[]string{"a.dj:5 @Fig:mop [2 undefined-reference]"},
		},
		"kinds of the author's own, labels in formulas, and keys that run on": {
			files{"site.yaml": "input-files: [.]", "refs.bib": bibTeX, "b.dj": "---\ncrossref: {kinds: {map: {like: fig}}}\n---\n![](p){#map:a}\n\n" + pictured,
				"a.dj": citing + "$$`x \\label{eq:x}` @eq:x [](#eq:x) @map:a 如@fig:map所示\n@map:b @rem:2001‸"},
			[]string{"a.dj:5 @map:b [2 undefined-reference]", "a.dj:5 @rem:2001 [2 undefined-citation]"},
		},
		"a work whose key looks like a reference": {
			files{"a.dj": citing + "@ex:2001 @ex:2002‸", "refs.bib": "@book{ex:2001}"}, []string{"a.dj:4 @ex:2002 [2 undefined-reference]"},
		},
		"links to other files": {
			files{"a.dj": "[a](b.dj#B) [b](b.dj#C) [c](c.dj) [d](b.dj#raw) [e](b.dj#top) [f](https://a.example/c.dj)‸", "b.dj": "# B\n\n`<a id=raw>`{=html}"},
			[]string{"a.dj:1 C [2 missing-target]", "a.dj:1 c.dj [2 missing-target]"},
		},
		"a fragment may hold a directive for the browser": {
			files{"a.dj": "[](b.dj#:~:text=hi) [](b.dj#B:~:text=hi) [](b.dj#C:~:text=hi) [](#:~:text=hi)‸", "b.dj": "# B"},
			[]string{"a.dj:1 C [2 missing-target]"},
		},
		"a book is one document": {
			files{"book.yaml": book + "bibliography: refs.bib\n", "refs.bib": bibTeX,
				"ch1.dj": pictured + "\n[a]: u\n[^n]: Note\n\n[x][y]", "part/ch2.dj": "@fig:map [a][] [^n] @doe20 @roe [b](#fig:map)‸"},
			[]string{"ch1.dj:8 [x][y] [2 undefined-reference]", "part/ch2.dj:1 @roe [2 undefined-citation]"},
		},
		"a book's options": {
			files{"defaults/book.yaml": "from: djot-citations\nno-warn: [markdown-habit]\ninput-files: [a.dj]\n", "a.dj": "@fig:none <br>‸"}, nil,
		},
		"the pages of a site share references, but not notes or identifiers": {
			files{"site.yaml": "input-files: [pages]\n", "pages/a.dj": "{#x}\n@fig:map @fig:mop [a][] [B][] [c][] [^n]‸\n\n[d]: u\n[e]: u",
				"pages/b.dj": pictured + "\n{#x}\n# B\n\n[d][]\n\n[a]: u\n[^n]: N"},
			[]string{"pages/a.dj:2 @fig:mop [2 undefined-reference]", "pages/a.dj:2 [c][] [2 undefined-reference]", "pages/a.dj:2 [^n] [2 undefined-footnote]",
				"pages/a.dj:5 [e]: u [4 unused-reference]"},
		},
		"links in a site": {
			files{"site.yaml": "input-files: [pages]\noutput-dir: out\n", "pages/b/index.dj": "# B", "pages/m.md": "", "out/kept.html": "", "notes.dj": "",
				"pages/a.dj": "[](/b/index.dj#B) [](b/#B) [](b/index.html#B) [](m.html) [](kept.html) [](/blog/c.html)\n" +
					"[](/c.dj) [](c.md) [](c.html) [](../notes.dj) [](b/#C) [](/b/index.html#D)‸"},
			[]string{"pages/a.dj:2 /c.dj [2 missing-target]", "pages/a.dj:2 c.md [2 missing-target]", "pages/a.dj:2 c.html [2 missing-target]",
				"pages/a.dj:2 ../notes.dj [2 missing-target]", "pages/a.dj:2 C [2 missing-target]", "pages/a.dj:2 D [2 missing-target]"},
		},
		"a README is an index, and a #link reaches other pages": {
			files{"site.yaml": "input-files: [.]\noutput-dir: out\nstandalone: true", "part/README.md": "# Part", "b.dj": "# B",
				"a.dj": "[](part/#part) [](part/index.html) [](index.html) [](#B) [](#part)\n[](#C) [](part/#C)‸"},
			[]string{"a.dj:2 [](#C) [2 missing-target]", "a.dj:2 C [2 missing-target]"},
		},
		"a reference that two pages answer": {
			files{"site.yaml": "input-files: [.]\n", "a.dj": "@fig:map‸", "b.dj": pictured, "c.dj": pictured}, []string{"a.dj:1 @fig:map [2 ambiguous-reference]"},
		},
		"a book that is also a site": {
			files{"book.yaml": book, "site.yaml": "defaults: book.yaml\noutput-dir: out", "ch1.dj": "[a][] @fig:map [](/part/ch2.html#B)‸", "part/ch2.dj": pictured + "\n[a]: u"},
			[]string{"ch1.dj:1 B [2 missing-target]"},
		},
		"no site": {files{"a.dj": "[](/c.dj#C) [](c.html)‸"}, nil},
		"the whole book, not a draft of a part": {
			files{"a-draft.yaml": "input-files: [ch1.dj]\n", "book.yaml": book, "ch1.dj": "@fig:map‸", "part/ch2.dj": pictured}, nil,
		},
		"settings of cross-references": {
			files{"a.dj": "---\ncrossref:\n  figg: a\n---\n‸"}, []string{"a.dj:3 figg [2 crossref-setting]"},
		},
		"a broken defaults file": {
			files{"book.yaml": book + "titel: x\n", "ch1.dj": "Text‸"}, []string{"ch1.dj:1 Text [2 defaults]"},
		},
		"a chapter that is not text": {
			files{"book.yaml": book, "ch1.dj": "Text‸", "part/ch2.dj": "a\x00"}, []string{"part/ch2.dj:1  [1 not-text]"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			e, _ := atCursor(t, test.files)
			check(t, test.want, e.problems())
		})
	}
}

func TestBrokenFrontMatter(t *testing.T) {
	e, at := atCursor(t, files{"a.dj": "---\ntitle: a: b\nbibliography:\n- refs.bib\n---\n# A\n\n<br> @doe‸20 @roe", "refs.bib": bibTeX})
	found := e.problems()
	if len(found) != 3 || !strings.HasPrefix(found[0], "a.dj:2 ") || !strings.Contains(found[0], "[1 ") {
		t.Fatalf("%q", found)
	}
	check(t, []string{"a.dj:8 <br> [2 markdown-habit]", "a.dj:8 @roe [2 undefined-citation]"}, found[1:])
	check(t, "refs.bib:1 doe20", e.describe(must[location](e, "textDocument/definition", "{%s}", at)))
	check(t, "A", must[[]symbol](e, "textDocument/documentSymbol", "{%s}", at)[0].Name)
}

func TestDiagnosticsFollowChanges(t *testing.T) {
	e := start(t, files{"book.yaml": book + "bibliography: refs.bib\n", "refs.bib": "", "ch1.dj": "", "part/ch2.dj": "[a][] @doe20"})
	e.open("ch1.dj", "😀 x\r\n\r\n😀 y\r\n")
	check(t, []string{"part/ch2.dj:1 [a][] [2 undefined-reference]", "part/ch2.dj:1 @doe20 [2 undefined-citation]"}, e.problems())

	e.replace("ch1.dj", "x\r\n\r\n😀 y", "<br>\r\n\r\n[a]: u")
	e.replace("ch1.dj", "<br>", "😀<br>")
	e.save("refs.bib", bibTeX)
	check(t, []string{"ch1.dj:1 <br> [2 markdown-habit]"}, e.problems())

	e.notify("textDocument/didChange", `{"textDocument": {"uri": %q, "version": 3}, "contentChanges": [{"text": ""}]}`, e.uri("ch1.dj"))
	check(t, []string{"part/ch2.dj:1 [a][] [2 undefined-reference]"}, e.problems())

	e.notify("textDocument/didClose", `{"textDocument": {"uri": %q}}`, e.uri("ch1.dj"))
	check(t, nil, e.problems())
}

func TestUnsavedBuffer(t *testing.T) {
	e := start(t, nil)
	at := e.open("untitled:1", citing+"[a](b.dj#c) [^n‸] <br>\n\n[^n]: Note")
	check(t, []string{"untitled:1:4 <br> [2 markdown-habit]"}, e.problems())
	check(t, "untitled:1:6 n", e.describe(must[location](e, "textDocument/definition", "{%s}", at)))
}

func TestNoWarn(t *testing.T) {
	e := startWith(t, nil, Options{NoWarn: []string{"markdown-habit"}}, fullClient)
	at := e.open("a.dj", "‸<br> [a][]")
	check(t, []string{"a.dj:1 [a][] [2 undefined-reference]"}, e.problems())
	check(t, []codeAction{}, must[[]codeAction](e, "textDocument/codeAction", "{%s}", at))
}

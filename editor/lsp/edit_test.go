package lsp

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/formatter"
	"github.com/goccy/go-json"
)

func TestQuickFixes(t *testing.T) {
	e := start(t, nil)
	at := e.open("a.dj", "> Shopping:\r\n> - eggs\r\n\r\n😀 ~~a~~ $x_‸1$ end.^[A note.]")
	got := files{}
	actions := must[[]codeAction](e, "textDocument/codeAction", "{%s}", at)
	for _, action := range actions {
		got[action.Title] = e.applied(*action.Edit)["a.dj"]
	}
	const above = "> Shopping:\r\n> - eggs\r\n\r\n😀 "
	check(t, files{
		"Write {-a-}":  above + "{-a-} $x_1$ end.^[A note.]",
		"Write $`x_1`": above + "~~a~~ $`x_1` end.^[A note.]",
		"Write [^note1] here, and [^note1]: A note. as a paragraph of its own": above + "~~a~~ $x_1$ end.[^note1]\r\n\r\n[^note1]: A note.\r\n",
		"Fix all Markdown habits in this file":                                 "> Shopping:\r\n>\r\n> - eggs\r\n\r\n😀 {-a-} $`x_1` end.[^note1]\r\n\r\n[^note1]: A note.\r\n",
	}, got)
	check(t, "Write $`x_1`", actions[0].Title)
	check(t, 1, len(must[[]codeAction](e, "textDocument/codeAction", `{%s, "context": {"only": ["source"]}}`, at)))
}

func TestFixAllLeavesCodeAlone(t *testing.T) {
	const code = "my_long_name = 2*3*4"
	for _, block := range []string{
		"    " + code, "\t" + code, "    Print(a)\n\n    # A\n    " + code + "\n    - b", "# Heading\n    " + code,
		"- Item\n\n      " + code, "> Quote\n>\n>     " + code, "::: note\n    " + code + "\n:::",
		"<pre>\n" + code + "\n\n" + code + "\n</pre>",
	} {
		e := start(t, nil)
		at := e.open("a.dj", "~~a~~\n\n"+block+"\n\n~~b~~\n")
		all := must[[]codeAction](e, "textDocument/codeAction", `{%s, "context": {"only": ["source.fixAll"]}}`, at)
		check(t, "{-a-}\n\n"+block+"\n\n{-b-}\n", e.applied(*all[0].Edit)["a.dj"])
	}
	e := start(t, nil)
	at := e.open("a.dj", "Text\n~~~\n"+code+"\n~~~\n\n- a\n\n    b_c_d")
	all := must[[]codeAction](e, "textDocument/codeAction", `{%s, "context": {"only": ["source.fixAll"]}}`, at)
	check(t, "Text\n\n~~~\n"+code+"\n~~~\n\n- a\n\n    b\\_c\\_d", e.applied(*all[0].Edit)["a.dj"])
}

func TestFixesAsCommands(t *testing.T) {
	e := startWith(t, nil, Options{}, `{"workspace": {"applyEdit": true}}`)
	commands := must[[]map[string]json.RawMessage](e, "textDocument/codeAction", "{%s}", e.open("a.dj", "~~a‸~~"))
	check(t, []string{"arguments", "command", "title"}, slices.Sorted(maps.Keys(commands[0])))
	must[*struct{}](e, "workspace/executeCommand", "%s", encode(commands[0]))
	check(t, files{"a.dj": "{-a-}"}, e.applied(e.requested[0]))

	e.replace("a.dj", "~~a", "new ~~a")
	if _, err := ask[*struct{}](e, "workspace/executeCommand", "%s", encode(commands[0])); err == nil || len(e.requested) > 1 {
		t.Errorf("a stale fix gives %v and %d edits", err, len(e.requested))
	}

	e = startWith(t, nil, Options{}, "{}")
	check(t, []codeAction{}, must[[]codeAction](e, "textDocument/codeAction", "{%s}", e.open("a.dj", "~~a‸~~")))
}

func TestFormatting(t *testing.T) {
	e := startWith(t, nil, Options{Formatting: formatter.Options{Wrap: formatter.WrapSentence}}, "{}")
	at := e.open("a.dj", "#   Title\r\n\r\nStays.\r\n\r\n\r\n-   😀 One. Two.")
	edits := must[[]textEdit](e, "textDocument/formatting", "{%s}", at)
	check(t, "# Title\r\n\r\nStays.\r\n\r\n- 😀 One.\r\n  Two.\r\n", e.edited("a.dj", edits))
	for _, edit := range edits {
		if strings.Contains(edit.NewText, "Stays") {
			t.Errorf("a line that is tidy is edited: %+v", edit)
		}
	}
	if _, err := ask[[]textEdit](e, "textDocument/formatting", "{%s}", e.open("b.dj", "---\na: [\n---\n")); err == nil || !strings.Contains(err.Error(), "b.dj:") {
		t.Errorf("broken YAML gives %v", err)
	}
}

func TestRenameInBook(t *testing.T) {
	type replacements map[string][]string
	for _, test := range []struct {
		file, cursor, old, name string
		want                    replacements
	}{
		{"ch1.dj", "[^1‸]:", "1", "one", replacements{"ch1.dj": {"^1", "^one"}}},
		{"ch1.dj", "[the‸ site][]", "the site", "home", replacements{"ch1.dj": {"site][]", "site][home]", "[the site]:", "[home]:"}, "part/ch2.dj": {"the site", "home"}}},
		{"part/ch2.dj", "@Fig‸:map", "fig:map", "fig:île", replacements{"ch1.dj": {"fig:map", "fig:île"}, "part/ch2.dj": {"ig:map", "ig:île"}}},
		{"ch1.dj", "{#sec‸:end}", "sec:end", "a b", replacements{"ch1.dj": {"#sec:end", `id="a b"`}, "part/ch2.dj": {"sec:end", "a%20b"}, "notes/todo.dj": {"sec:end", "a%20b"}}},
		{"ch1.dj", "The e‸nd", "The end", "_Last_ words", replacements{"ch1.dj": {"The end", "_Last_ words"}, "part/ch2.dj": {"The end", "Last words"}}},
		{"ch1.dj", "# In‸tro", "Intro", "First steps", replacements{"ch1.dj": {"Intro", "First steps"}, "part/ch2.dj": {"dj#Intro", "dj#First-steps"}, "notes/todo.dj": {"Intro", "First-steps"}}},
		{"notes/todo.dj", "#In‸tro", "Intro", "start", replacements{"ch1.dj": {"# Intro", "{#start}\n# Intro"}, "part/ch2.dj": {"dj#Intro", "dj#start"}, "notes/todo.dj": {"Intro", "start"}}},
		{"notes/todo.dj", "../ch‸1.dj", "../ch1.dj", "../part/one 1.dj", replacements{
			"book.yaml": {"ch1.dj", "part/one 1.dj"}, "ch1.dj": {"(map.png", "(../map.png", "end\n", "end\n-> part/one 1.dj"},
			"part/ch2.dj": {"../ch1.dj", "one%201.dj"}, "notes/todo.dj": {"ch1.dj", "part/one%201.dj"},
		}},
		{"ch1.dj", "map‸.png", "map.png", "art/map.png", replacements{"ch1.dj": {"map.png", "art/map.png"}, "part/ch2.dj": {"map.png", "art/map.png"}, "map.png": {"", "-> art/map.png"}}},
	} {
		t.Run(test.cursor, func(t *testing.T) {
			e, at := inSample(t, test.file, test.cursor)
			check(t, test.old, must[renamable](e, "textDocument/prepareRename", "{%s}", at).Placeholder)
			want := files{}
			for name, pairs := range test.want {
				want[name] = strings.NewReplacer(pairs...).Replace(sampleBook()[name])
			}
			check(t, want, e.applied(must[workspaceEdit](e, "textDocument/rename", `{%s, "newName": %q}`, at, test.name)))
		})
	}
}

func TestRenameInSite(t *testing.T) {
	const links = "[](b/index.dj#B) [](/b/index.dj#B) [](b/index.html#B) [](b/#B)"
	for name, book := range map[string]string{"alone": "", "also a book": "input-files: [pages/a.dj, pages/c.dj, pages/b/index.dj]"} {
		t.Run(name, func(t *testing.T) {
			e, at := atCursor(t, files{"book.yaml": book, "site.yaml": "input-files: [pages]\n", "pages/a.dj": "[](b/#B)", "pages/c.dj": links, "pages/b/index.dj": "# ‸B"})
			check(t, files{"pages/a.dj": "[](b/#C)", "pages/c.dj": strings.ReplaceAll(links, "#B", "#C"), "pages/b/index.dj": "# C"},
				e.applied(must[workspaceEdit](e, "textDocument/rename", `{%s, "newName": "C"}`, at)))
			move := func(from, to string) string { return e.announce(from, to)["pages/c.dj"] }
			check(t, strings.ReplaceAll(links, "b/", "d/"), move("pages/b", "pages/d"))
			check(t, "[](b.dj#B) [](/b.dj#B) [](b.html#B) [](b.html#B)", move("pages/b/index.dj", "pages/b.dj"))
			check(t, "[](../b/index.dj#B) [](/b/index.dj#B) [](../b/index.html#B) [](../b/#B)", move("pages/c.dj", "pages/d/c.dj"))
			check(t, nil, e.messages)
		})
	}
}

func TestRenameReachesLabelsOnOtherPages(t *testing.T) {
	for cursor, want := range map[string]string{"# Ov‸en\n\n[go]: u": "[x][New] [y][go]", "# Oven\n\n[g‸o]: u": "[x][Oven] [y][New]"} {
		e, at := atCursor(t, files{"site.yaml": "input-files: [.]", "a.dj": cursor, "b.dj": "[x][Oven] [y][go]"})
		check(t, want, e.applied(must[workspaceEdit](e, "textDocument/rename", `{%s, "newName": "New"}`, at))["b.dj"])
	}
}

func TestRenameTakesANameWithItsSign(t *testing.T) {
	for name, text := range map[string]string{"#fig:b": "{#fig:‸a}\n![](p)\n\n@fig:a", "@fig:b": "{#fig:a}\n![](p)\n\n@fig:‸a", "^b": "[^‸a]\n\n[^a]: N"} {
		e, at := atCursor(t, files{"a.dj": text})
		check(t, strings.NewReplacer("‸", "", "a", "b").Replace(text), e.applied(must[workspaceEdit](e, "textDocument/rename", `{%s, "newName": %q}`, at, name))["a.dj"])
	}
}

func TestRenameKeepsTheWordsAfterAKey(t *testing.T) {
	e, at := atCursor(t, files{"a.dj": "![](p){#fig:‸a}\n\n如@fig:a所示"})
	check(t, "![](p){#fig:b}\n\n如@fig:b所示", e.applied(must[workspaceEdit](e, "textDocument/rename", `{%s, "newName": "fig:b"}`, at))["a.dj"])
}

func TestRenameRefusals(t *testing.T) {
	for _, test := range []struct{ text, name, want string }{
		{"Te‸xt", "x", "no name here"},
		{"@do‸e", "x", "bibliography"},
		{"[^a‸]", "x", "not defined"},
		{"[^a‸][^b]\n\n[^a]: A\n[^b]: B", "b", "taken"},
		{"[^a‸]\n\n[^a]: A", "a]b", "cannot be written"},
		{"[a‸]: u", "two\nlines", "one line"},
		{"{#a‸}\nA\n\n{#b}\nB", "b", "taken"},
		{pictured + "\n@fig:‸map", "map", "cannot be written"},
		{"# A‸\n\n# A\n\n[second](#A-1)", "B", "cannot be written"},
		{"[a](a‸.dj)", "a.dj", "exists already"},
		{"[a](a‸.dj)", "/b.dj", "same folder"},
		{"[a](a‸.dj)", "a.md", "end in .dj"},
		{"[a](a‸.dj)", "a.dj/b.dj", "into itself"},
		{"[a](b‸.dj)", "c.dj", "does not exist"},
	} {
		e, at := atCursor(t, files{"a.dj": test.text})
		if _, err := ask[workspaceEdit](e, "textDocument/rename", `{%s, "newName": %q}`, at, test.name); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%q to %q: %v", test.text, test.name, err)
		}
	}
}

func TestMovingAFolder(t *testing.T) {
	saved := sampleBook()
	e := start(t, saved)
	check(t, files{
		"book.yaml":     strings.Replace(saved["book.yaml"], "part/", "a/b/", 1),
		"part/ch2.dj":   strings.ReplaceAll(saved["part/ch2.dj"], "../", "../../"),
		"notes/todo.dj": strings.Replace(saved["notes/todo.dj"], "part/", "a/b/", 1),
	}, e.announce("part", "a/b"))
}

func TestMoveChangesInputFiles(t *testing.T) {
	for _, test := range []struct{ yaml, from, to, want string }{
		{"input-files:\r\n# p/b.dj is last\r\n- a.dj # not p/b.dj\r\n- p/b.dj\r\n", "p/b.dj", "c.dj", "input-files:\r\n# p/b.dj is last\r\n- a.dj # not p/b.dj\r\n- c.dj\r\n"},
		{"input-files: [é😀.dj, a.dj]", "a.dj", "Tides, part 2.dj", `input-files: [é😀.dj, "Tides, part 2.dj"]`},
		{"input-file: a.dj", "a.dj", "c d: e.dj", `input-file: "c d: e.dj"`},
		{"input-file: a.dj", "a.dj", "a #2.dj", `input-file: "a #2.dj"`},
		{"input-files: ['./a.dj', \"${.}/a.dj\"]", "a.dj", "it's.dj", `input-files: ['./it''s.dj', "${.}/it's.dj"]`},
		{"input-files:\n- ${.}/p/b.dj", "p", "q", "input-files:\n- ${.}/q/b.dj"},
		{"input-files: [p/]", "p", "q", "input-files: [q]"},
		{"input-files: [p]", "p", "no", `input-files: ["no"]`},
		{"input-files: [p]", "p", "2024", `input-files: ["2024"]`},
	} {
		e := start(t, files{"epub.yaml": test.yaml, "pdf.yaml": test.yaml, "a.dj": "", "p/b.dj": ""})
		check(t, files{"epub.yaml": test.want, "pdf.yaml": test.want}, e.announce(test.from, test.to))
		check(t, nil, e.messages)
	}
}

func TestRenameRefusalsInProjects(t *testing.T) {
	const site = "input-files: [pages]\noutput-dir: pages/out"
	for _, test := range []struct{ yaml, text, name, want string }{
		{site, "{#fig:‸a}\nA", "fig:map", "taken in sub/b.dj"},
		{site, "[](a‸.dj)", "M.dj", "differs only in case from that of pages/M.dj"},
		{site, "[](../draft‸.dj)", "m.dj", "same output"},
		{site, "[](a‸.dj)", "../drafts/a.dj", "drafts/a.dj would not be a page"},
		{site, "[](a‸.dj)", ".old/a.dj", "would not be a page"},
		{site, "[](a‸.dj)", "out/a.dj", "would not be a page"},
		{site, "![](/p‸.png)", "/../p.png", "outside the site"},
		{"input-files: [pages/sub, pages]", "[](sub/b‸.dj)", "b.dj", "pages/sub: there is no document"},
		{"input-files: [pages/a.dj, pages/sub]", "[](a‸.dj)", "../a.dj", "the top of the site"},
		{"input-files: [&first pages/a.dj]", "[](a‸.dj)", "c.dj", "pages/a.dj in x.yaml cannot be changed"},
		{"input-files: [pages/a.dj]\ntitel: A", "[](a‸.dj)", "c.dj", "input-files cannot be changed"},
	} {
		e, at := atCursor(t, files{"x.yaml": test.yaml, "draft.dj": "", "pages/a.dj": test.text, "pages/m.md": "", "pages/p.png": "", "pages/sub/b.dj": pictured})
		if _, err := ask[workspaceEdit](e, "textDocument/rename", `{%s, "newName": %q}`, at, test.name); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%q to %q: %v", test.text, test.name, err)
		}
	}
}

func TestAnnouncedMoveIsMendedWithAWarning(t *testing.T) {
	e := start(t, files{"site.yaml": "input-files: [p/a.dj, p/b.dj, p/c.dj]\noutput-dir: out", "p/a.dj": "[](/b.dj)", "p/b.dj": "", "p/c.dj": "[](/a.html)"})
	check(t, files{"site.yaml": "input-files: [p/a.dj, d.dj, p/c.dj]\noutput-dir: out", "p/a.dj": "[](/d.dj)", "p/c.dj": "[](/p/a.html)"}, e.announce("p/b.dj", "d.dj"))
	if len(e.messages) != 1 || !strings.Contains(e.messages[0], "the top of the site") {
		t.Errorf("%q", e.messages)
	}
}

func TestMoveMendsEveryKindOfLink(t *testing.T) {
	const code = "`[](b.dj)` p.png\n\n```\n![](p.png)\n[r]: b.dj\n```\n\n"
	pages := files{
		"a.dj": `| [x](B) | ![p.png](P){srcset="q.png 1x, P 2x"} |` + "\n\n" + code + "`<img alt=p.png src=P>`{=html}\n\n``` =html\n<p style='background: url(P)'>\n```\n",
		"m.md": code + "[![p.png](P)](<B#top> \"b.dj\") [r] [r][] <img src='P'>[^n]\n\n| a |\n|---|\n| [](B) |\n\n> <div>\n> <img srcset=\"P 1x,P 2x\">\n\n" +
			"[s]\n\n[r]: B\n[s]:\n  <B> 'Title'\n[unused]: B\n[^n]: [](B)\n",
	}
	spelt := func(b, p string) files {
		spell := strings.NewReplacer("B", b, "P", p)
		return files{"a.dj": spell.Replace(pages["a.dj"]), "m.md": spell.Replace(pages["m.md"])}
	}
	for _, project := range []string{"", "input-files: [.]"} {
		saved := spelt("b.dj", "p.png")
		maps.Copy(saved, files{"site.yaml": project, "b.dj": "# B", "p.png": "", "q.png": ""})
		e := start(t, saved)
		check(t, spelt("a%7Cb.dj", "p.png"), e.announce("b.dj", "a|b.dj"))
		check(t, spelt("b.dj", "art/it%27s%2C%20%60p.png"), e.announce("p.png", "art/it's, `p.png"))
		check(t, spelt("../b.dj", "../p.png")["m.md"], e.announce("m.md", "sub/m.md")["m.md"])
		check(t, nil, e.messages)
	}
}

func TestMoveMendsALinkToAFileAtTheTop(t *testing.T) {
	e := start(t, files{"site.yaml": "input-files: [.]", "c/a.dj": "[x](data/d.csv)", "data/d.csv": ""})
	check(t, files{"c/a.dj": "[x](data/e.csv)"}, e.announce("data/d.csv", "data/e.csv"))
}

func TestRenameReachesMarkdownPages(t *testing.T) {
	e, at := atCursor(t, files{"site.yaml": "input-files: [.]", "a.dj": "{#sec:‸a}\n# A\n\n@sec:m [](m.md#sec:m) [](m.md#no)", "m.md": "# M {#sec:m}\n\n[see @Sec:a; @doe] [](a.html#sec:a:~:text=x)"})
	check(t, []string{"a.dj:4 no [2 missing-target]"}, e.problems())
	check(t, "# M {#sec:m}\n\n[see @Sec:b; @doe] [](a.html#sec:b:~:text=x)", e.applied(must[workspaceEdit](e, "textDocument/rename", `{%s, "newName": "sec:b"}`, at))["m.md"])
}

func TestMoveThatCannotBeMendedIsRefused(t *testing.T) {
	for _, test := range []struct{ other, text, name string }{
		{"m.md", "\n[](b&#46;dj)", "c.dj"},
		{"m.md", "[r]\n\n- [r]: b.dj", "c.dj"},
		{"c.dj", "`<a href='b&#46;dj'>`{=html}", "d.dj"},
	} {
		e, at := atCursor(t, files{"a.dj": "[](b‸.dj)", "b.dj": "", test.other: test.text})
		_, err := ask[workspaceEdit](e, "textDocument/rename", `{%s, "newName": %q}`, at, test.name)
		if err == nil || !strings.Contains(err.Error(), `"b.dj" in `+test.other) {
			t.Errorf("%q: %v", test.text, err)
		}
	}
}

func TestMoveDoesNotCaptureAPicture(t *testing.T) {
	e := start(t, files{"site.yaml": "input-files: [.]", "ch/a.dj": "![](p.png)", "p.png": "", "new.png": ""})
	check(t, files{"ch/a.dj": "![](../p.png)"}, e.announce("new.png", "ch/p.png"))
}

func TestNewNameIsNoScheme(t *testing.T) {
	check(t, files{"a.dj": "[](./x:y.dj)"}, start(t, files{"a.dj": "[](b.dj)", "b.dj": ""}).announce("b.dj", "x:y.dj"))
}

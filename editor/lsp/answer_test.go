package lsp

import (
	"fmt"
	"maps"
	"strings"
	"testing"
)

func sampleBook() files {
	return files{
		"book.yaml": book + "bibliography: refs.bib\n",
		"refs.bib":  "% Sources\n" + bibTeX,
		"map.png":   "",
		"ch1.dj": "# Intro\n\n" + pictured + "\n😀 One[^1] on [the site][] by @doe20.\n\n[^1]: First.\n[the site]: https://a.example\n\n" +
			"{#sec:end}\n## The end\n",
		"part/ch2.dj": "# Intro\n\nTwo[^1], [x][the site], [@Fig:map; @doe20], ![](map.png).\n" +
			"[Own](#Intro) [first](../ch1.dj#Intro) [The end][] [e](#sec:end) [map](../ch1.dj#fig:map)\n\n[^1]: Second.\n",
		"notes/todo.dj": "[Start](../ch1.dj#Intro), [two][], [end](../ch1.dj#sec:end)\n\n[two]: ../part/ch2.dj\n",
	}
}

// inSample puts the cursor into a file of the sample book, where it is in around.
func inSample(t *testing.T, name, around string) (e *editor, fields string) {
	saved := sampleBook()
	if saved[name] = strings.Replace(saved[name], strings.Replace(around, "‸", "", 1), around, 1); !strings.Contains(saved[name], "‸") {
		t.Fatalf("%s has no %s", name, around)
	}
	return atCursor(t, saved)
}

func TestDefinitionHoverAndReferences(t *testing.T) {
	for _, test := range []struct{ file, cursor, definition, hover, references string }{
		{"ch1.dj", "One[^‸1]", "ch1.dj:9 1", "First.", "ch1.dj:7 1"},
		{"part/ch2.dj", "Two‸[^1]", "part/ch2.dj:6 1", "Second.", "part/ch2.dj:3 1"},
		{"part/ch2.dj", "[‸x]", "ch1.dj:10 the site", "[the site]: https://a.example\n\n../ch1.dj", "ch1.dj:7 [the site][], part/ch2.dj:3 the site"},
		{"part/ch2.dj", "@Fig:m‸ap", "ch1.dj:3 fig:map", "![](map.png)\n^ The island.\n\n../ch1.dj", "part/ch2.dj:3 Fig:map, part/ch2.dj:4 fig:map"},
		{"ch1.dj", "@doe20‸", "refs.bib:2 doe20", "Doe and Roe (2020). On DNA", "ch1.dj:7 doe20, part/ch2.dj:3 doe20"},
		{"part/ch2.dj", "[O‸wn]", "part/ch2.dj:1 # Intro", "# Intro", "part/ch2.dj:4 Intro"},
		{"notes/todo.dj", "#In‸tro", "ch1.dj:1 # Intro", "# Intro\n\n../ch1.dj", "notes/todo.dj:1 Intro, part/ch2.dj:4 Intro"},
		{"ch1.dj", "The e‸nd", "ch1.dj:13 ## The end", "#sec:end", "part/ch2.dj:4 [The end][], part/ch2.dj:4 sec:end, notes/todo.dj:1 sec:end"},
		{"notes/todo.dj", "part/c‸h2", "part/ch2.dj:1 ", "# Intro\n\n../part/ch2.dj", "notes/todo.dj:3 ../part/ch2.dj"},
		{"part/ch2.dj", "(ma‸p.png", "map.png:1 ", "../map.png", "ch1.dj:4 map.png, part/ch2.dj:3 map.png"},
	} {
		t.Run(test.cursor, func(t *testing.T) {
			e, at := inSample(t, test.file, test.cursor)
			check(t, test.definition, e.describe(must[location](e, "textDocument/definition", "{%s}", at)))
			check(t, test.hover, must[hover](e, "textDocument/hover", "{%s}", at).Contents.Value)
			var uses []string
			for _, use := range must[[]location](e, "textDocument/references", `{%s, "context": {"includeDeclaration": true}}`, at) {
				uses = append(uses, e.describe(use))
			}
			check(t, test.definition+", "+test.references, strings.Join(uses, ", "))
			check(t, nil, e.problems())
		})
	}
}

func TestCompletion(t *testing.T) {
	const keys = "fig:map (The island.), sec:end (## The end), doe20 (Doe and Roe (2020). On DNA)"
	for _, test := range []struct{ typed, replaced, want string }{
		{"😀[^‸", "", "1 (First.)"},
		{"[a][th‸e", "th", "the site (https://a.example), Intro (# Intro), The end (## The end)"},
		{"[a](#I‸)", "I", "Intro (# Intro), fig:map (The island.), sec:end (## The end), Intro-1 (# Intro)"},
		{"[a](part/ch2.dj#‸", "", "Intro (# Intro)"},
		{"[a](notes/todo.dj#‸", "", ""},
		{"![a](m‸", "m", "book.yaml, ch1.dj, map.png, notes/, part/, refs.bib"},
		{"[b]: notes/‸", "", "my%20%28old%29.dj, todo.dj"},
		{"[see @do‸", "do", keys},
		{"[@doe20; -@‸]", "", keys},
		{"@F‸", "F", strings.NewReplacer("fig", "Fig", "sec", "Sec").Replace(keys)},
		{"me@‸", "", ""},
		{"`@‸`", "", ""},
		{"[a](https://a.example/‸", "", ""},
		{"Text‸", "", ""},
	} {
		t.Run(test.typed, func(t *testing.T) {
			saved := sampleBook()
			saved["ch1.dj"] += "\n" + test.typed
			maps.Copy(saved, files{"notes/my (old).dj": "", ".hidden": ""})
			e, at := atCursor(t, saved)
			var offered []string
			for _, item := range must[[]completionItem](e, "textDocument/completion", "{%s}", at) {
				check(t, test.replaced, e.textAt("ch1.dj", item.TextEdit.Range))
				offered = append(offered, strings.TrimSuffix(item.TextEdit.NewText+" ("+item.Detail+")", " ()"))
			}
			check(t, test.want, strings.Join(offered, ", "))
		})
	}
}

func TestSourcesOfWorks(t *testing.T) {
	const yaml = "references:\n- id: k\n  title: The _title_\n  author: [{family: Doe}]\n  issued: 2020\n"
	for want, saved := range map[string]files{
		"a.dj:3 k":      {"a.dj": "---\n" + yaml + "---\n@k‸"},
		"refs.yaml:2 k": {"a.dj": "---\nbibliography: [refs.yaml]\n---\n@k‸", "refs.yaml": yaml},
		"meta.yaml:2 k": {"a.dj": "@k‸", "book.yaml": "input-files: [a.dj]\nmetadata-files: [meta.yaml]\n", "meta.yaml": yaml},
		"lib/refs.json:2 k": {"a.dj": "@k‸", "book.yaml": "input-files: [a.dj]\nresource-path: [lib]\nmetadata: {bibliography: refs.json}\n",
			"lib/refs.json": "[\n" + `{"id": "k", "title": "The title", "author": [{"family": "Doe"}], "issued": {"date-parts": [[2020, 1]]}}]`},
	} {
		t.Run(want, func(t *testing.T) {
			e, at := atCursor(t, saved)
			check(t, want, e.describe(must[location](e, "textDocument/definition", "{%s}", at)))
			check(t, "Doe (2020). The title", must[[]completionItem](e, "textDocument/completion", "{%s}", at)[0].Detail)
		})
	}
}

const outlined = "---\na: b\n---\n# One _😀_\n\n### Deep\n\n::: note\n# In a div\n\ntext\n:::\n\n{#x}\n## Two\n\n- a\n  b\n- c\n\n#\n\n```\n# no\n```\n"

func TestOutline(t *testing.T) {
	e := start(t, nil)
	var describe func([]symbol) string
	describe = func(symbols []symbol) (text string) {
		for _, s := range symbols {
			text += fmt.Sprintf("(%s %d-%d%s)", s.Name, s.Range.Start.Line+1, s.Range.End.Line+1, describe(s.Children))
		}
		return text
	}
	at := e.open("a.dj", outlined)
	check(t, "(One 😀 4-19(Deep 6-12(In a div 9-11))(Two 15-19))(# 21-25)", describe(must[[]symbol](e, "textDocument/documentSymbol", "{%s}", at)))
	check(t, []foldingRange{{0, 2}, {3, 18}, {5, 11}, {7, 11}, {8, 10}, {14, 18}, {16, 17}, {20, 24}, {22, 24}},
		must[[]foldingRange](e, "textDocument/foldingRange", "{%s}", at))
}

func TestFlatOutline(t *testing.T) {
	e := startWith(t, nil, Options{}, "{}")
	var names []string
	for _, s := range must[[]symbol](e, "textDocument/documentSymbol", "{%s}", e.open("a.dj", "# A\n\n## B\n")) {
		names = append(names, s.ContainerName+"/"+s.Name+" "+e.describe(*s.Location))
	}
	check(t, []string{"/A a.dj:1 # A\n\n## B", "A/B a.dj:3 ## B"}, names)
}

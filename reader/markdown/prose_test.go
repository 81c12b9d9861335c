package markdown_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
	"github.com/djot2pandoc/djot2pandoc/reader"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown"
)

func TestProseStaysAsTyped(t *testing.T) {
	for _, text := range []string{
		"1:100:1000", "a:b:c", "std::x::y", "at 12:100: then", ":100:5",
		"f{x=1}", "the set {x=1}", "{x=1} holds", "{x=1}", "sum_{i=1}", "[f{x=1}", "f{x=1}{y=2} g", "f{x=1 y=2}",
		"Hello {{ .Name }}", "{{.Title}}", "{{#items}} and {{/items}}", "${#list} items", "the files {.c .h} only",
	} {
		doc, warnings := read(t, "markdown", reader.Source{Text: text})
		if want := []ast.Block{&ast.Para{Inlines: ast.Words(text)}}; !cmp.Equal(want, doc.Blocks) || warnings != nil {
			t.Errorf("%q gave %s%v", text, outline(t, encode(t, doc)), warnings)
		}
	}
	if got := outlineOf(t, "markdown", `up{job="a"}`); got != `Para["up{job=“a”}"]`+"\n" {
		t.Errorf("got %s", got)
	}
	// What is plainly markup is still read as pandoc reads it.
	var same []testenv.Example
	for _, text := range []string{
		":smile::tada: (:100:) 好:tada:", "word{.a} *b*{k=v} `c`{k=v} [d]{k=v} ![e](f){width=1}", "{k=v}\n> a", "$x${#a} $$y$$ {#eq:b} term {#c}",
		"`$$` is\n- a $$", "cost $$\n- a\n\n$$", "- $$\n- $$", "$$ is\n```\necho $$\n```", "| $$ |\n|--|\n| $$ |", "$$a$$\n- b $$", "\\$$\n- b $$",
	} {
		same = append(same, testenv.Example{Name: text, Info: "markdown", Input: text + "\n"})
	}
	same = append(same, testenv.Example{Name: "links to headings", Info: "markdown+implicit_figures",
		Input: "[next *steps*] [a][Two] [Two][] [Three] [none]\n\n![see [Two]](a.png)\n\n# Next *steps*\n\n> # Two {#b}\n\n# Two\n"})
	same = append(same, testenv.Example{Name: "other formats", Info: "gfm+attributes", Input: "1:100:1000 f{x=1}\n$$\na\n+ b\n$$\n"})
	compareWithPandoc(t, same, func(testenv.Example) string { return "" })
}

func TestDisplayMathKeepsItsLines(t *testing.T) {
	const formula = "\na\n+ b\n- c\n=\n* d\n> e\n1. f\n---\n: g\n<p\n"
	for _, margins := range [][2]string{{"", ""}, {"So ", ""}, {"So\n", ""}, {"> ", "> "}, {"1. ", "   "}, {"$$x$$ and ", ""}} {
		text := margins[0] + strings.ReplaceAll("$$"+formula+"$$", "\n", "\n"+margins[1]) + "\n- item\n"
		doc, _ := read(t, "markdown", reader.Source{Text: text})
		var last string
		for math := range ast.All[*ast.Math](doc) {
			last = math.Text
		}
		if _, endsInList := doc.Blocks[len(doc.Blocks)-1].(*ast.BulletList); last != formula || !endsInList {
			t.Errorf("%q gave\n%s", text, outline(t, encode(t, doc)))
		}
	}
}

func TestTextInHTMLGetsAWarningOnRequest(t *testing.T) {
	for text, want := range map[string]string{
		"<div>\nLost.\n</div>": "2:1", "<!-- x --> Lost.": "1:12", "> <details>\n> <summary>Lost</summary>": "2:12",
		"<div>\n\nKept.\n\n</div>": "", "<!-- a > b -->": "", "<script>\nf()\n</script>": "", "```{=html}\nMeant.\n```": "",
		`<p><img alt="a > b">&nbsp;|</p>`: "", "In <b>line</b>": "",
	} {
		_, warnings, err := reader.Read(reader.Options{Format: markdown.Markdown(), WarnOfTextInHTML: true}, reader.Source{Text: text})
		got := ""
		for _, w := range warnings {
			got += fmt.Sprintf("%d:%d", w.Start.Line, w.Start.Column)
		}
		if _, unasked := read(t, "markdown", reader.Source{Text: text}); got != want || err != nil || unasked != nil {
			t.Errorf("%q gave %v, %v, and unasked %v", text, warnings, err, unasked)
		}
	}
}

func TestEastAsianLineBreaksAgainstPandoc(t *testing.T) {
	const text = "中文。\n中文“引”\n中[^1]\n中*中\n中*\n*中*\n`中`\nabc\n한\n국…\n中\n\n[^1]: 注\n    注\n"
	doc, _ := read(t, "gfm+east_asian_line_breaks", reader.Source{Text: text})
	if diff := cmp.Diff(string(runPandoc(t, []byte(text), "-f", "gfm+east_asian_line_breaks", "-t", "json")), string(encode(t, doc))); diff != "" {
		t.Errorf("(-pandoc +ours)\n%s", diff)
	}
}

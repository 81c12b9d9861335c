package writer_test

import (
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/reader"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

// checkLowered checks what is written for doc, and the codes of the warnings.
func checkLowered(t *testing.T, doc *ast.Document, want string, wantCodes ...string) {
	t.Helper()
	got, warnings := renderDjot(t, doc, writer.DjotOptions{})
	var codes []string
	for _, warning := range warnings {
		codes = append(codes, warning.Code)
	}
	if diff := cmp.Diff(want, got); diff != "" || !slices.Equal(slices.Compact(codes), wantCodes) {
		t.Errorf("warnings %v, want codes %v; (-want +got):\n%s", warnings, wantCodes, diff)
	}
}

func TestDjotLowersInlines(t *testing.T) {
	words := ast.Words("a b")
	check := func(inline ast.Inline, want string, codes ...string) {
		t.Helper()
		checkLowered(t, documentOf(paraOf(inline, strOf("."))), want+".\n", codes...)
	}
	check(&ast.SmallCaps{Inlines: words}, "[a b]{.smallcaps}", "text-style")
	check(&ast.Underline{Inlines: words}, "[a b]{.underline}", "text-style")
	check(&ast.Strikeout{Inlines: words}, "{-a b-}")
	check(strOf("a\x00 \t*b*\xff"), "a\ufffd \\*b\\*\ufffd", "character")
	check(&ast.Code{}, "` `", "verbatim")
	check(&ast.Code{Text: " `"}, "`` ` ``", "verbatim")
	check(&ast.Math{Text: "a` "}, "$``a` ``", "verbatim")
	check(&ast.Code{Text: "  `  "}, "``  `  ``")
	check(&ast.Code{Text: "a\n  b"}, "`a\nb`", "verbatim")
	check(&ast.Code{Text: "a\rb"}, "`a\nb`", "character")
	check(&ast.Math{Text: "a %\n::: {b\nc"}, "$`a % ::: {b\nc`", "verbatim")
	check(&ast.Math{Text: "a\n\n  b"}, "$`a\nb`")
	check(&ast.RawInline{Format: "my format", Text: "a"}, "`a`{=my-format}", "attribute")
	check(&ast.Link{Target: ast.Target{URL: "a\r\nb", Title: "c\nd"}}, `[](a%0D%0Ab){title="c d"}`, "attribute")
	odd := ast.Attr{Classes: []string{"a b", ""}, KeyValues: []ast.KeyValue{{Key: "x.y"}, {Key: "id", Value: "1"}, {Key: "x-y", Value: "2"}}}
	check(&ast.Span{Attr: odd}, `[]{.a .b x-y="" data-id="1" x-y-2="2"}`, "attribute")
}

func TestDjotWritesCitationsOfOtherReaders(t *testing.T) {
	check := func(content, want string, citations []ast.Citation, codes ...string) {
		t.Helper()
		checkLowered(t, documentOf(paraOf(&ast.Cite{Citations: citations, Inlines: ast.Words(content)})), want+"\n", codes...)
	}
	page := ast.Words(", p.\u00a03")
	check("[see @a, p. 3]", `[see @a, p.\ 3]`, []ast.Citation{{ID: "a", Prefix: ast.Words("see"), Suffix: page}})
	check("@a", "[-@a]", []ast.Citation{{ID: "a", Mode: ast.SuppressAuthor}})
	check("(Knuth 1984)", `[see @k1 3\; 4; @{x/}]`, []ast.Citation{{ID: "k1", Prefix: ast.Words("see "), Suffix: ast.Words("3; 4")}, {ID: "x/"}}, "citation")
	check("", "see @a [12; @b]", []ast.Citation{{ID: "a", Mode: ast.AuthorInText, Prefix: ast.Words("see"), Suffix: ast.Words("12")}, {ID: "b"}})
	check("(Knuth)", `[(Knuth)]{.citation cites="a b"}`, []ast.Citation{{ID: "a b"}}, "citation")
}

func TestDjotLowersLists(t *testing.T) {
	items := func(count int) [][]ast.Block { return slices.Repeat([][]ast.Block{textOf("x")}, count) }
	check := func(style ast.NumberStyle, start, count int, markers string, codes ...string) {
		t.Helper()
		list := &ast.OrderedList{Start: start, StartsAtZero: true, Style: style, Items: items(count)}
		checkLowered(t, documentOf(list), strings.ReplaceAll(markers+" ", " ", " x\n"), codes...)
	}
	check(ast.DefaultStyle, 9, 2, "9. 10.")
	check(ast.LowerAlpha, 25, 3, "y. z. a.")
	check(ast.LowerAlpha, 9, 2, "i. j.")
	check(ast.UpperAlpha, 3, 2, "C. E.")
	checkLowered(t, documentOf(&ast.OrderedList{Start: 3, Style: ast.LowerAlpha, Items: items(1)}), "c.  x\n", "list-number")
	check(ast.LowerAlpha, 27, 1, "27.", "list-number")
	check(ast.UpperRoman, 0, 1, "0.", "list-number")
	check(ast.Decimal, -3, 1, "0.", "list-number")

	withCode := append(textOf("a"), &ast.CodeBlock{Text: "b"})
	checkLowered(t, documentOf(&ast.BulletList{Items: [][]ast.Block{withCode}}), "- a\n\n  ```\n  b\n  ```\n")
	mixed := [][]ast.Block{ast.NewTaskItem(true, textOf("a")), textOf("b")}
	checkLowered(t, documentOf(&ast.BulletList{Items: mixed}, &ast.BulletList{}), "- ☒ a\n- b\n")
	definitions := &ast.DefinitionList{Items: []ast.DefinitionItem{{Term: ast.Words("a"), Definitions: items(2)}, {Definitions: items(1)}}}
	checkLowered(t, documentOf(definitions), ": a\n\n  x\n\n  x\n\n: []{}\n\n  x\n", "definitions")
}

func TestDjotLowersTables(t *testing.T) {
	tableOf := func(columns []ast.ColSpec, rows ...ast.Row) *ast.Document {
		return documentOf(&ast.Table{ColSpecs: columns, Bodies: []ast.TableBody{{Rows: rows}}})
	}
	checkLowered(t, tableOf(nil, rowOf(cellOf("a"), cellOf("b"))), "| a | b |\n")
	for want, columns := range map[string][]ast.ColSpec{
		"30 70": {{Width: 0.3}, {Width: 0.7}},
		"1 2":   {{Width: 1.0 / 3}, {Width: 2.0 / 3}},
		"33 67": {{Width: 0.31944}, {Width: 0.65278}},
		"20 80": {{Width: 0.2}, {}},
	} {
		checkLowered(t, tableOf(columns, rowOf(cellOf("a"), cellOf("b"))), `{widths="`+want+"\"}\n| a | b |\n")
	}
	narrow := tableOf([]ast.ColSpec{{Width: 0.1}, {Width: 0.3}}, rowOf(cellOf("a"), cellOf("b")))
	checkLowered(t, narrow, "{widths=\"25 75\"}\n| a | b |\n", "table-width")
}

func TestDjotLowersFigures(t *testing.T) {
	image := &ast.Image{Attr: attrOf("#i"), Target: ast.Target{URL: "a.png"}}
	short := &ast.Figure{Caption: ast.Caption{Short: ast.Words("s"), Blocks: append(textOf("a"), textOf("b")...)}, Blocks: blocksOf(paraOf(image))}
	checkLowered(t, documentOf(short), "{#i short-caption=\"s\"}\n![](a.png)\n^ a b\n", "caption")
	listing := &ast.Figure{Attr: attrOf("#f"), Caption: ast.Caption{Blocks: textOf("a")}, Blocks: textOf("b")}
	checkLowered(t, documentOf(listing), "{#f}\n:::: figure\nb\n\n::: caption\na\n:::\n::::\n", "figure")
}

func TestDjotKeepsIdentifiersFromHeadingsThatHaveNone(t *testing.T) {
	checkLowered(t, documentOf(headerOf(1, "a"), headerOf(1, "a", "#a"), headerOf(1, "b", "#b"), headerOf(1, "b", "#b")),
		"# a\n\n{#a}\n# a\n\n{#b}\n# b\n\n{#b}\n# b\n")
}

func TestDjotSeparatesCopiesOfANoteThatDiffer(t *testing.T) {
	use := func(text string) ast.Inline { return ast.NewSharedNote("1", noteOf(strOf(text))) }
	checkLowered(t, documentOf(paraOf(use("a"), use("b"), use("a"))), "[^1][[^2]]{footnote=\"1\"}[^1]\n\n[^1]: a\n\n[^2]: b\n")
}

// Citeproc numbers each citation by its note, and a filter may hash it.
func TestDjotJoinsCopiesOfANoteWhoseCitationsAreNumberedApart(t *testing.T) {
	use := func(number int) ast.Inline {
		citations := []ast.Citation{{ID: "k", NoteNum: number, Hash: number}}
		return ast.NewSharedNote("a", noteOf(&ast.Cite{Citations: citations, Inlines: ast.Words("[@k]")}))
	}
	checkLowered(t, documentOf(paraOf(use(1), use(2))), "[^a][^a]\n\n[^a]: [@k]\n")
}

func TestDjotWarnsOfACarriageReturnInACodeBlock(t *testing.T) {
	checkLowered(t, documentOf(&ast.CodeBlock{Text: "a\rb"}), "```\na\nb\n```\n", "character")
}

func TestDjotKeepsTextFromBeingFrontMatter(t *testing.T) {
	for _, fences := range [][2]string{{"+++", "+++"}, {"—toml", "…"}, {"— YAML", "…"}} {
		text := ast.Words(fences[0] + "\ntitle = 1\n" + fences[1])
		checkRoundTrip(t, fences[0], &ast.Document{Meta: ast.MetaMap{}, Blocks: blocksOf(paraOf(text...))})
	}
}

func TestDjotDrawsNoWarningOfMarkdownHabits(t *testing.T) {
	doc := documentOf()
	for _, text := range []string{
		"$x_1 + y$ and $$ a $$", "&amp; &#160;", "<br> <b>a</b> <!-- c -->", `\newpage`, `\begin{a} b \end{a}`, "One.^[A note.]", "~~gone~~",
		"Shopping:\n- eggs\n- milk", "Steps:\n1. one\n2. two", "Done.\n## Next", "Title\n=====", "a\n| b |\n| c |", "Said:\n> a",
		">quoted", "##Title", "#\u00a0Title", "___", "Term\n: meaning", "Done.\n- One", "a_b_c",
		">Été", "##Über", `>"Quoted"`, "obj.__dict__", "interface{} or {} here", "10^-3 to 10^-6",
	} {
		doc.Blocks = append(doc.Blocks, paraOf(ast.Words(text)...))
	}
	doc.Blocks = append(doc.Blocks, ast.NewTable([]string{"a"}), paraOf(ast.Words("Table: b")...),
		paraOf(&ast.Str{Text: "un"}, &ast.Emph{Inlines: ast.Words("believ")}, &ast.Str{Text: "able"}),
		&ast.BlockQuote{Blocks: blocksOf(paraOf(ast.Words("[!NOTE] a")...))},
		&ast.OrderedList{Start: 10, Style: ast.UpperAlpha, Delimiter: ast.Period, Items: [][]ast.Block{textOf("Smith wrote.")}})
	for _, opts := range everyWrap {
		written, _ := renderDjot(t, doc, opts)
		if _, warnings, err := reader.Read(reader.Options{}, reader.Source{Text: written}); err != nil || len(warnings) > 0 {
			t.Errorf("%v %v in\n%s", err, warnings, written)
		}
	}
	checkLowered(t, documentOf(textOf("$5 and $6, AT&T, a < b")...), "$5 and $6, AT&T, a < b\n")
}

func TestDjotLowersMetadata(t *testing.T) {
	meta := ast.MetaMap{"a_": ast.MetaString("*x* y"), "b": ast.MetaBlocks(textOf("\x01"))}
	checkLowered(t, &ast.Document{Meta: meta}, "---\na_-: \\*x\\* y\nb: |\n  \ufffd\n---\n", "metadata", "character")
	checkLowered(t, &ast.Document{Meta: ast.MetaMap{"a b": ast.MetaBool(true)}}, "---\n\"a b\": true\n---\n")
	checkLowered(t, &ast.Document{Meta: ast.MetaMap{"título": ast.MetaBool(true)}}, "---\ntítulo: true\n---\n")
	checkLowered(t, &ast.Document{Meta: ast.MetaMap{`a "b"`: ast.MetaBool(true)}}, "---\n_:\na \"b\": true\n---\n")
}

func TestDjotWarningsHaveTheirNodes(t *testing.T) {
	caps := &ast.SmallCaps{Inlines: ast.Words("a")}
	para, lines := paraOf(caps), &ast.LineBlock{Lines: [][]ast.Inline{ast.Words("b"), ast.Words("c")}}
	doc := documentOf(&ast.BlockQuote{Blocks: blocksOf(para)}, lines)
	found, err := writer.WriteDjot(io.Discard, doc, writer.DjotOptions{})
	if err != nil || len(found) != 2 || !slices.Equal(found[0].Nodes, []ast.Node{caps, para, doc.Blocks[0]}) || !slices.Equal(found[1].Nodes, []ast.Node{lines}) {
		t.Errorf("got %v, %v", found, err)
	}
}

func TestDjotWarningWithNoNodeNamesTheKey(t *testing.T) {
	_, warnings := renderDjot(t, &ast.Document{Meta: ast.MetaMap{"book": ast.MetaMap{"a_": ast.MetaBool(true)}}}, writer.DjotOptions{})
	if len(warnings) != 1 || !strings.HasSuffix(warnings[0].Message, `(in the metadata under "book")`) {
		t.Errorf("got %v", warnings)
	}
}

package ast_test

import (
	"testing"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

func para(text string) *ast.Para { return &ast.Para{Inlines: ast.Words(text)} }

func blocks(text string) []ast.Block { return []ast.Block{para(text)} }

func TestWords(t *testing.T) {
	check(t, "empty", nil, ast.Words(""))
	check(t, "gaps", []ast.Inline{
		&ast.Space{}, &ast.Str{Text: "*a*"}, &ast.Space{}, &ast.Str{Text: "b\u00a0c"}, &ast.SoftBreak{}, &ast.Str{Text: "d"}, &ast.Space{},
	}, ast.Words(" *a* \t b\u00a0c \r\n d "))
}

func TestPlainText(t *testing.T) {
	a, b := ast.Words("a"), ast.Words("b")
	for want, node := range map[string]ast.Node{
		"":      &ast.RawBlock{Text: "raw"},
		"a b":   para("a\nb"),
		"“‘a’”": &ast.Quoted{Type: ast.DoubleQuote, Inlines: []ast.Inline{&ast.Quoted{Inlines: a}}},
		"a":     &ast.Cite{Citations: []ast.Citation{{Prefix: b}}, Inlines: a},
		"c m":   &ast.Emph{Inlines: []ast.Inline{&ast.Code{Text: "c"}, &ast.LineBreak{}, &ast.Note{Blocks: blocks("n")}, &ast.RawInline{Text: "r"}, &ast.Math{Text: "m"}}},
		"a\nb":  &ast.LineBlock{Lines: [][]ast.Inline{a, b}},

		"a\nmeaning":      &ast.DefinitionList{Items: []ast.DefinitionItem{{Term: a, Definitions: [][]ast.Block{blocks("meaning")}}}},
		"caption\ncell":   &ast.Table{Caption: ast.Caption{Short: a, Blocks: blocks("caption")}, Foot: ast.TableFoot{Rows: []ast.Row{{Cells: []ast.Cell{{Blocks: blocks("cell")}}}}}},
		"text\ncode\nend": &ast.Document{Meta: ast.MetaMap{"title": ast.MetaString("t")}, Blocks: []ast.Block{para("text"), para(""), &ast.CodeBlock{Text: "code"}, para("end")}},
		"true\ns\na\np":   ast.MetaMap{"2": ast.MetaList{ast.MetaString("s"), ast.MetaInlines(a)}, "1": ast.MetaBool(true), "3": ast.MetaBlocks(blocks("p"))},
	} {
		check(t, want, want, ast.PlainText(node))
	}
}

func TestMetaHelpers(t *testing.T) {
	inner := ast.MetaMap{"name": ast.MetaString("n")}
	meta := ast.MetaMap{
		"title": ast.MetaInlines(ast.Words("a b")), "on": ast.MetaBool(true), "off": ast.MetaString("false"),
		"list": ast.MetaList{ast.MetaString("x"), ast.MetaBool(false)}, "map": inner,
	}
	for key, want := range map[string][]any{
		"title":   {"a b", true, false, false, []string{"a b"}},
		"on":      {"true", true, true, true, []string{"true"}},
		"off":     {"false", true, false, true, []string{"false"}},
		"list":    {"", false, false, false, []string{"x", "false"}},
		"map":     {"", false, false, false, []string{"n"}},
		"missing": {"", false, false, false, []string(nil)},
	} {
		text, isText := meta.Text(key)
		flag, isFlag := meta.Bool(key)
		check(t, key, want, results(text, isText, flag, isFlag, meta.Strings(key)))
	}
	check(t, "Map", inner, meta.Map("map"))
	check(t, "within what is no mapping", nil, meta.Map("title").Map("x").List("y"))
}

func TestEnumNames(t *testing.T) {
	check(t, "names", []string{"AlignCenter", "UpperAlpha", "TwoParens", "DoubleQuote", "DisplayMath", "SuppressAuthor", "9"}, []string{
		ast.AlignCenter.String(), ast.UpperAlpha.String(), ast.TwoParens.String(), ast.DoubleQuote.String(),
		ast.DisplayMath.String(), ast.SuppressAuthor.String(), ast.Alignment(9).String(),
	})
}

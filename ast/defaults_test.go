package ast_test

import (
	"strings"
	"testing"

	"github.com/goccy/go-json"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

func TestAClassIsNotALanguage(t *testing.T) {
	code := &ast.CodeBlock{}
	state := func(name, language string, classes ...string) {
		t.Helper()
		got, rest := code.Language()
		check(t, name, results(language, ast.Attr{Classes: classes}), results(got, rest))
	}
	code.AddClass("wide")
	state("added", "", "wide")
	code.SetLanguage("go")
	code.AddClass("go")
	state("with a language", "go", "wide")
	code.RemoveClass("go")
	state("without it", "", "wide")
	code.RemoveClass("wide")
	check(t, "removed", false, code.HasAttributes())
}

func TestFirstNumber(t *testing.T) {
	for list, want := range map[*ast.OrderedList]int{
		{}: 1, {Style: ast.LowerAlpha}: 1, {Start: 3}: 3, {Style: ast.Decimal}: 0, {StartsAtZero: true}: 0,
	} {
		check(t, ast.Dump(list), want, ast.Clone(list).First())
	}
}

func TestGeneralJSONIsRefused(t *testing.T) {
	doc := &ast.Document{Blocks: []ast.Block{&ast.Para{Inlines: ast.Words("a")}}}
	for _, value := range []any{doc, *doc, doc.Blocks} {
		if _, err := json.Marshal(value); err == nil || !strings.Contains(err.Error(), "pandocjson.Encode") {
			t.Errorf("%T: got %v", value, err)
		}
	}
}

func TestUntypedMetadata(t *testing.T) {
	title := ast.MetaInlines{&ast.Emph{Inlines: ast.Words("Low tide")}}
	meta := ast.MetaMap{"title": title, "extra": ast.MetaMap{"tags": ast.MetaList{ast.MetaString("a"), ast.MetaBool(true)}}}
	extra := map[string]any{"tags": []any{"a", true}}
	var all map[string]any
	var some struct {
		Title any
		Extra map[string]any
	}
	check(t, "errors", results(nil, nil), results(meta.Decode(&all), meta.Decode(&some)))
	check(t, "a map", map[string]any{"title": "Low tide", "extra": extra}, all)
	check(t, "fields", results("Low tide", extra), results(some.Title, some.Extra))

	all["count"] = 3
	check(t, "encoding", nil, meta.Encode(all))
	check(t, "encoded", ast.Dump(ast.MetaList{title, ast.MetaString("3")}), ast.Dump(ast.MetaList{meta["title"], meta["count"]}))
}

package ast_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

func TestNilNodesArePassedOver(t *testing.T) {
	doc := &ast.Document{
		Meta:   ast.MetaMap{"a": nil},
		Blocks: []ast.Block{nil, (*ast.Div)(nil), &ast.Para{Inlines: []ast.Inline{nil, (*ast.Str)(nil), &ast.Str{Text: "a"}}}},
	}
	if got := ast.PlainText(doc, nil); got != "a" {
		t.Errorf("PlainText is %q", got)
	}
	if words := slices.Collect(ast.All[*ast.Str](doc, nil)); len(words) != 1 {
		t.Errorf("All yields %v", words)
	}
	if diff := cmp.Diff(doc, ast.Clone(doc)); diff != "" {
		t.Errorf("Clone (-want +got):\n%s", diff)
	}
}

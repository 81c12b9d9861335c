package main

import (
	"testing"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
)

func TestAddTitle(t *testing.T) {
	for _, test := range []struct {
		attr ast.Attr
		want string
	}{
		{ast.Attr{Classes: []string{"aside"}}, "Text"},
		{ast.Attr{Classes: []string{"wide", "tip"}}, "Tip\nText"},
		{ast.Attr{Classes: []string{"warning"}, KeyValues: []ast.KeyValue{{Key: "title", Value: "Back up first"}}}, "Back up first\nText"},
	} {
		div := &ast.Div{Attr: test.attr, Blocks: []ast.Block{&ast.Para{Inlines: ast.Words("Text")}}}
		walk := filter.Walk{Div: addTitle}
		twice := filter.Chain{walk, walk}
		if err := twice.Apply(t.Context(), &ast.Document{Blocks: []ast.Block{div}}, filter.Env{}); err != nil {
			t.Fatal(err)
		}
		if got := ast.PlainText(div); got != test.want || hasTitle(div) == div.HasClass("aside") || div.KeyValues != nil {
			t.Errorf("%v: got %q in %+v", test.attr, got, div)
		}
	}
}

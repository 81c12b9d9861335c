package main

import (
	"testing"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/pipeline/inplace"
)

func TestMoveLinks(t *testing.T) {
	const (
		text = "[x][]  <https://a.org/1> ![](//a.org/2) [y](https://a.org.net/a.org) {% a.org %}\n\n[x]: http://a.org\n"
		want = "[x][]  <https://b.org/1> ![](//b.org/2) [y](https://a.org.net/a.org) {% a.org %}\n\n[x]: http://b.org\n"
	)
	hosts := ast.MetaMap{"old-host": ast.MetaString("a.org"), "new-host": ast.MetaString("b.org")}
	if got, err := inplace.Source(t.Context(), "a.dj", text, filter.Func(moveLinks), inplace.Options{Metadata: hosts}); got != want {
		t.Errorf("got %q, %v", got, err)
	}
}

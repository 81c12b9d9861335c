package main

import (
	"testing"

	"github.com/djot2pandoc/djot2pandoc/filter/filtertest"
)

func TestNoDraft(t *testing.T) {
	filtertest.Djot(t, noDraft, "Ready.\n\n::: draft\nNot yet.\n:::", "Ready.")
}

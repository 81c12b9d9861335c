// Relink is filter-runner with a filter that changes every link, and changes it back
// when it runs again.
package main

import (
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/cli"
	"github.com/djot2pandoc/djot2pandoc/filter"
)

func main() {
	cli.Main(filter.Walk{Link: func(_ *filter.InlineCursor, link *ast.Link) error {
		var moved bool
		if link.URL, moved = strings.CutPrefix(link.URL, "https://example.org/"); !moved {
			link.URL = "https://example.org/" + link.URL
		}
		return nil
	}})
}

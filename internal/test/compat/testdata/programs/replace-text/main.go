package main

import (
	"regexp"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
)

func main() {
	filter.Main(filter.ReplaceText(regexp.MustCompile(`RFC (\d+)`), func(c *filter.InlineCursor, match []string) error {
		url := "https://www.rfc-editor.org/rfc/rfc" + match[1]
		c.Replace(&ast.Link{Inlines: ast.Words(match[0]), Target: ast.Target{URL: url}})
		return nil
	}))
}

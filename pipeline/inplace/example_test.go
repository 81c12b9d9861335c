package inplace_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/pipeline/inplace"
)

func ExampleSource() {
	secure := filter.Walk{Link: func(_ *filter.InlineCursor, link *ast.Link) error {
		link.URL = strings.Replace(link.URL, "http:", "https:", 1)
		return nil
	}}
	text := "* See [the tables][t]. {% checked in May %}\n\n[t]: http://example.com/tides\n"
	result, err := inplace.Source(context.Background(), "tides.dj", text, secure, inplace.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(result)
	// Output:
	// * See [the tables][t]. {% checked in May %}
	//
	// [t]: https://example.com/tides
}

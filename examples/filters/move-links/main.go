// Move-links points links and images at a new host. To change the source files:
//
//	filter-runner --in-place -F move-links -M old-host=a.example -M new-host=b.example pages
package main

import (
	"context"
	"net/url"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
)

func main() { filter.Main(filter.Func(moveLinks)) }

func moveLinks(ctx context.Context, doc *ast.Document, env filter.Env) error {
	var hosts struct {
		Old string `meta:"old-host,required"`
		New string `meta:"new-host,required"`
	}
	if err := doc.Meta.Decode(&hosts); err != nil {
		return err
	}
	move := func(address string) string {
		if parsed, err := url.Parse(address); err != nil || parsed.Host != hosts.Old {
			return address
		}
		return strings.Replace(address, hosts.Old, hosts.New, 1) // the rest stays as it was typed
	}
	return filter.Walk{
		Link: func(_ *filter.InlineCursor, link *ast.Link) error {
			if ast.PlainText(link) == link.URL { // as in an autolink
				link.Inlines = ast.Words(move(link.URL))
			}
			link.URL = move(link.URL)
			return nil
		},
		Image: func(_ *filter.InlineCursor, image *ast.Image) error {
			image.URL = move(image.URL)
			return nil
		},
	}.Apply(ctx, doc, env)
}

// Check-links fails if a link leads to a #fragment that is not in the document,
// or uses a reference that nothing defines. It lists every such link, and
// changes nothing. Identifiers in raw HTML are not seen.
package main

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
)

func main() { filter.Main(filter.Func(check)) }

func check(_ context.Context, doc *ast.Document, _ filter.Env) error {
	ids := identifiers(doc)
	var broken []error
	for link := range ast.All[*ast.Link](doc) {
		if label, _, ok := link.AsUndefinedReference(); ok {
			broken = append(broken, fmt.Errorf("link %q: no reference [%s]", ast.PlainText(link), label))
		} else if fragment, ok := strings.CutPrefix(link.URL, "#"); ok && !ids[fragment] {
			if decoded, err := url.PathUnescape(fragment); err != nil || !ids[decoded] {
				broken = append(broken, fmt.Errorf("link %q: no target %s", ast.PlainText(link), link.URL))
			}
		}
	}
	return errors.Join(broken...)
}

func identifiers(doc *ast.Document) map[string]bool {
	ids := map[string]bool{"": true, "top": true} // browsers know these
	for node := range ast.All[ast.Attributed](doc) {
		ids[node.Attributes().ID] = true
	}
	// The parts of a table have identifiers, but are not nodes.
	for table := range ast.All[*ast.Table](doc) {
		ids[table.Head.ID], ids[table.Foot.ID] = true, true
		rows := slices.Concat(table.Head.Rows, table.Foot.Rows)
		for _, body := range table.Bodies {
			ids[body.ID] = true
			rows = append(append(rows, body.Head...), body.Rows...)
		}
		for _, row := range rows {
			ids[row.ID] = true
			for _, cell := range row.Cells {
				ids[cell.ID] = true
			}
		}
	}
	return ids
}

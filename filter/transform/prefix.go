package transform

import (
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
	"github.com/djot2pandoc/djot2pandoc/internal/nodeattr"
)

// PrefixIdentifiers puts prefix before every identifier, so that several
// documents can share a page. It updates the #links to them, and attributes
// such as aria-labelledby. A link to anything else, such as an anchor in raw
// HTML or in the surrounding page, stays as it is.
//
// The identifiers of footnotes are not in the tree; the HTML writer has its own
// option for them.
func PrefixIdentifiers(prefix string) filter.Filter {
	if prefix == "" {
		return filter.Chain{}
	}
	return onTree(func(doc *ast.Document) {
		p := prefixer{prefix: prefix, renamed: map[string]bool{}}
		var attrs []*ast.Attr
		seen := map[*ast.Attr]bool{} // tables may share rows
		for node := range ast.All[ast.Attributed](doc) {
			nodeattr.Visit(node, func(attr *ast.Attr) {
				if (attr.ID != "" || len(attr.KeyValues) > 0) && !seen[attr] {
					attrs, seen[attr] = append(attrs, attr), true
					p.rename(attr)
				}
			})
		}
		for _, attr := range attrs {
			p.updateKeys(attr)
		}
		for link := range ast.All[*ast.Link](doc) {
			p.updateLink(link)
		}
	})
}

type prefixer struct {
	prefix  string
	renamed map[string]bool // by old identifier
}

func (p prefixer) rename(attr *ast.Attr) {
	if attr.ID != "" {
		p.renamed[attr.ID] = true
		attr.ID = p.prefix + attr.ID
	}
}

func (p prefixer) updateLink(link *ast.Link) {
	switch id, ok := strings.CutPrefix(link.URL, "#"); {
	case ok && p.renamed[id]:
		link.URL = "#" + p.prefix + id
	case ok && p.renamed[ident.Unescape(id)]:
		link.URL = "#" + p.prefix + ident.Unescape(id)
	}
}

func (p prefixer) updateKeys(attr *ast.Attr) {
	if !slices.ContainsFunc(attr.KeyValues, holdsIdentifiers) {
		return
	}
	attr.KeyValues = slices.Clone(attr.KeyValues) // another node may share them
	for i, pair := range attr.KeyValues {
		if !holdsIdentifiers(pair) {
			continue
		}
		ids := strings.Fields(pair.Value)
		for j, id := range ids {
			if p.renamed[id] {
				ids[j] = p.prefix + id
			}
		}
		attr.KeyValues[i].Value = strings.Join(ids, " ")
	}
}

func holdsIdentifiers(pair ast.KeyValue) bool {
	switch pair.Key {
	case "aria-labelledby", "aria-describedby", "aria-details", "aria-controls", "aria-owns", "aria-flowto", "headers", "for":
		return true
	}
	return false
}

package site

import (
	"net/url"
	"path"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
)

// Relink points each link from page to an input at that input's output. Every
// page has idPrefix before its identifiers.
func (p *Plan) Relink(doc *ast.Document, page *Page, idPrefix string) {
	for link := range ast.All[*ast.Link](doc) {
		link.URL = p.relinked(link.URL, page, idPrefix)
	}
}

// relinked need only change the file's name, as the layout is kept. A path that
// starts with a slash is taken from the top of the site.
func (p *Plan) relinked(link string, page *Page, idPrefix string) string {
	end := strings.IndexAny(link+"#", "?#")
	file, rest := link[:end], link[end:]
	if file == "" || isRemote(file) {
		return link
	}
	folder := path.Dir(page.Path)
	if strings.HasPrefix(file, "/") {
		folder = "."
	}
	target := p.byPath[path.Join(folder, ident.Unescape(file))]
	if target == nil {
		target = p.byPath[path.Join(folder, file)] // a name with "%" in it, as typed
	}
	if target == nil {
		return link
	}
	if query, fragment, _ := strings.Cut(rest, "#"); fragment != "" {
		rest = query + "#" + idPrefix + fragment
	}
	dir, name := path.Split(file)
	if base := path.Base(target.Path); path.Ext(name) != path.Ext(base) {
		name = url.PathEscape(base) // the suffix is escaped
	}
	return dir + p.withSuffix(name) + rest
}

// FromTop returns the URL by which the page reaches what link reaches from the
// top of the site.
func (p *Page) FromTop(link string) string {
	if link == "" || strings.HasPrefix(link, "/") || isRemote(link) {
		return link
	}
	return strings.Repeat("../", strings.Count(p.Path, "/")) + link
}

// isRemote reports whether link starts with a scheme or a host.
func isRemote(link string) bool {
	first, _, _ := strings.Cut(link, "/")
	return strings.Contains(first, ":") || strings.HasPrefix(link, "//")
}

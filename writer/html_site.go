package writer

import (
	"fmt"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
)

// HTMLSite is the place of a page among others.
type HTMLSite struct {
	// Pages holds all of them, in the order in which they are read.
	Pages []HTMLSitePage
	// Current is the position of the page that is being written.
	Current int
	// TeXDefinitions holds the [TeXDefinitions] of the pages before this one, whose
	// macros it may use.
	TeXDefinitions []string
}

// HTMLSitePage is a page of an [HTMLSite].
type HTMLSitePage struct {
	// Path is that of the output from the top of the site, with slashes.
	Path  string
	Title string
}

// HTMLLink leads from the page that is being written to a page of its site.
type HTMLLink struct {
	URL string // relative
	// Path and Title are those of the [HTMLSitePage].
	Path, Title string
	Current     bool
}

// Pages returns a link to each page of the site. It is a method so that only a
// template that lists them pays for it.
func (p *HTMLPage) Pages() []HTMLLink {
	links := make([]HTMLLink, len(p.site.Pages))
	for i := range links {
		links[i] = *p.site.link(i)
	}
	return links
}

func (p *HTMLPage) setSite(site *HTMLSite, meta ast.MetaMap) error {
	if site == nil || len(site.Pages) == 0 {
		return nil
	}
	if site.Current < 0 || site.Current >= len(site.Pages) {
		return fmt.Errorf("cannot write HTML: the site has no page %d", site.Current)
	}
	p.site, p.Path = *site, site.Pages[site.Current].Path
	p.Root = strings.Repeat("../", strings.Count(p.Path, "/"))
	if wanted, stated := meta.Bool("page-navigation"); wanted || !stated {
		p.Previous, p.Next = site.link(site.Current-1), site.link(site.Current+1)
	}
	return nil
}

// link returns nil before the first page and after the last.
func (s HTMLSite) link(i int) *HTMLLink {
	if i < 0 || i >= len(s.Pages) {
		return nil
	}
	page := s.Pages[i]
	return &HTMLLink{ident.RelativeURL(s.Pages[s.Current].Path, page.Path), page.Path, page.Title, i == s.Current}
}

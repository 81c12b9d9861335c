package writer

import (
	"fmt"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
)

// HTMLSite is the place of a page among others.
type HTMLSite struct {
	// Title is the site's, and Home the path of the page to which it leads.
	Title, Home string
	// Contents is the top level of the tree of pages.
	Contents []*HTMLSitePage
	// Pages holds all of them, in the order in which they are read, and then those that
	// are Unlisted.
	Pages []*HTMLSitePage
	// Current is the position of the page that is being written.
	Current int
	// TeXDefinitions holds the [TeXDefinitions] of the pages before this one, whose
	// macros it may use.
	TeXDefinitions []string
	// NotesBefore is added to the number that each footnote shows.
	NotesBefore int
	// AddToSearch, if set, gets the text of a page that shows the search box. It returns
	// the path of the script for that box.
	AddToSearch func([]HTMLSection) (script string)
}

// HTMLSitePage is a page of an [HTMLSite], or another entry in its contents.
type HTMLSitePage struct {
	// Path is that of the output from the top of the site, with slashes. It is empty for
	// an entry that is no page, such as the title of a part.
	Path  string
	Title string
	// Number is that of the chapter or section that the page is, or "".
	Number string
	// URL is where an entry leads that is no page. If it is relative, it counts from the top.
	URL string
	// Parent is nil at the top level.
	Parent   *HTMLSitePage
	Children []*HTMLSitePage
	// Unlisted says that the page is not in the contents, and has no previous or next.
	Unlisted bool
}

// HTMLLink leads from the page that is being written to a page of its site.
type HTMLLink struct {
	// URL is relative, and empty for an entry in the contents that leads nowhere.
	URL string
	// Path, Title and Number are those of the [HTMLSitePage].
	Path, Title, Number string
	Current             bool
	// Children is set by [HTMLPage.Contents].
	Children []HTMLLink
}

// Pages returns a link to each page in the site's contents. It is a method so that only
// a template that lists them pays for it.
func (p *HTMLPage) Pages() (links []HTMLLink) {
	for _, page := range p.site.Pages {
		if !page.Unlisted {
			links = append(links, p.site.link(page))
		}
	}
	return links
}

// Contents returns the site's contents as a tree.
func (p *HTMLPage) Contents() []HTMLLink { return p.site.tree(p.site.Contents) }

func (s HTMLSite) tree(entries []*HTMLSitePage) (links []HTMLLink) {
	for _, entry := range entries {
		link := s.link(entry)
		link.Children = s.tree(entry.Children)
		links = append(links, link)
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
	own := site.Pages[site.Current]
	p.site, p.Path, p.Root = *site, own.Path, rootOf(own)
	switch wanted, stated := meta.Bool("page-navigation"); {
	case stated && !wanted:
		return nil
	case !own.Unlisted:
		p.Previous, p.Next = site.linkAt(site.Current-1), site.linkAt(site.Current+1)
	case own.Path == site.Home:
		p.Next = site.linkAt(0)
	}
	p.Home = new(site.link(&HTMLSitePage{Path: site.Home, Title: site.Title}))
	return nil
}

// title returns that of the current page in the contents, or "". The site may be nil.
func (s *HTMLSite) title() string {
	if s == nil || s.Current < 0 || s.Current >= len(s.Pages) {
		return ""
	}
	return s.Pages[s.Current].Title
}

func rootOf(page *HTMLSitePage) string { return strings.Repeat("../", strings.Count(page.Path, "/")) }

// linkAt returns nil before the first page and after the last that is listed.
func (s HTMLSite) linkAt(i int) *HTMLLink {
	if i < 0 || i >= len(s.Pages) || s.Pages[i].Unlisted {
		return nil
	}
	return new(s.link(s.Pages[i]))
}

func (s HTMLSite) link(to *HTMLSitePage) HTMLLink {
	own := s.Pages[s.Current]
	link := HTMLLink{URL: to.URL, Path: to.Path, Title: to.Title, Number: to.Number, Current: to.Path == own.Path}
	if to.Path != "" {
		link.URL = ident.RelativeURL(own.Path, to.Path)
	} else if to.URL != "" && ident.IsRelative(to.URL) {
		link.URL = rootOf(own) + to.URL
	}
	return link
}

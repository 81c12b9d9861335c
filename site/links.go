package site

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/internal/ident"
)

// Target is where a link leads.
type Target struct {
	// Path is that of the file, which need not exist, or of Page. It is empty for a
	// remote URL.
	Path string
	// Page is nil for any other file. A link may name a page by its source, its output
	// or, for an index, its folder.
	Page *Page
	// Fragment is what follows "#", as written.
	Fragment string
	// Fault is the warning that a build gives for the link, or "".
	Fault string

	// file is the URL up to its query or fragment, and rest what follows.
	file, rest string
	// bySource says that the URL names the page as an author does, and not its output.
	bySource bool
	// isOutput says that the URL reaches the page's output as it is.
	isOutput bool
}

// Resolve returns where a URL in the file at path from leads. One that starts with a slash
// counts from the top. As in a book, a bare #id that its own page lacks leads to the first
// page that has it.
//
// The function has tells whether a page has an identifier. If it is nil, all are taken to.
func (s *Site) Resolve(from, url string, has func(page *Page, id string) bool) Target {
	return s.resolve(from, url, has, func(id string) *Page {
		for _, page := range s.Pages {
			if page.Err == nil && has(page, id) {
				return page
			}
		}
		return nil
	})
}

// resolve is given a way to find the first page that has an identifier.
func (s *Site) resolve(from, url string, has func(*Page, string) bool, first func(id string) *Page) Target {
	t := s.locate(from, url)
	switch {
	case t.Page == nil && t.file != "" && t.Path != "":
		t.Fault = s.faultOfFile(t)
	case t.Page == nil || t.Page == s.madeHome && t.file != "" || has == nil:
	case !ident.Dangles("#"+t.Fragment, func(id string) bool { return has(t.Page, id) }):
	case t.file != "":
		t.Fault = "has no target in " + t.Page.Name
	default:
		id, _, _ := strings.Cut(t.Fragment, ident.Directive)
		if page := cmp.Or(first(id), first(ident.Unescape(id))); page != nil {
			t.Path, t.Page, t.bySource = page.Path, page, true
		} else {
			t.Fault = "has no target"
		}
	}
	if t.Fault != "" {
		t.Fault = fmt.Sprintf("the link to %q %s", url, t.Fault)
	}
	return t
}

// locate is Resolve without the checks, and asks nothing of the file system.
func (s *Site) locate(from, url string) (t Target) {
	if t.file, t.rest = ident.SplitURL(url); ident.IsRemote(t.file) {
		return t
	}
	if _, t.Fragment, _ = strings.Cut(t.rest, "#"); t.file == "" {
		t.Path, t.Page = from, cmp.Or(s.byPath[from], s.byOutput[from]) // a home page may have no source
		return t
	}
	folder := path.Dir(from)
	if strings.HasPrefix(t.file, "/") {
		folder = "."
	}
	t.Path = path.Join(folder, ident.Unescape(t.file))
	for _, name := range [...]string{t.Path, path.Join(folder, t.file)} { // a name may have "%" in it
		if t.Page = s.byPath[name]; t.Page != nil {
			t.Path, t.bySource = name, true
			return t
		}
	}
	if readme := s.byOutput[withoutSuffix(t.Path)+".html"]; IsDocument(t.Path) && readme != nil && readme.isStandIn && readme != s.madeHome {
		t.Path, t.Page, t.bySource = readme.Path, readme, true // mdBook's authors write index.md for it
		return t
	}
	if t.Page = s.byOutput[t.Path]; t.Page == nil {
		t.Page = s.indexes[t.Path]
	}
	if t.Page != nil {
		// A server finds the index.html of a folder, but a browser that shows files does not.
		t.isOutput = t.Path == t.Page.Output || !s.opts.Standalone && path.Join(t.Path, "index"+s.opts.Suffix) == t.Page.Output
		t.Path = t.Page.Path
	}
	return t
}

// faultOfFile is for a link that looks like one to a page, and is not. A page that some
// other program makes is known by being there.
func (s *Site) faultOfFile(t Target) string {
	switch {
	case IsDocument(t.Path) && s.exists(t.Path):
		return "leads to a document that is not among the pages"
	case IsDocument(t.Path):
		return "leads to no page"
	case s.opts.Standalone && s.folders[t.Path] && !s.exists(path.Join(t.Path, indexFile)) && !s.isPublished(path.Join(t.Path, indexFile)) && !strings.HasPrefix(t.file, "/"):
		return "leads to a folder that has no index or README"
	case path.Ext(t.Path) != s.opts.Suffix || isOutside(t.Path) || strings.HasPrefix(t.file, "/"):
	case !s.exists(t.Path) && !s.isPublished(t.Path):
		return "leads to no page"
	}
	return ""
}

// Picture returns the path of the file that an image's URL in the file at path from
// means: the one beside that, else the one at the top, else that in the first folder of
// the ResourcePath that has it. If none exists, the path is the first of those; for a
// remote URL it is empty.
func (s *Site) Picture(from, url string) (_ string, found bool) {
	t := s.locate(from, url)
	if t.Path == "" || t.file == "" {
		return "", false
	}
	if found = s.exists(t.Path); found || !ident.IsRelative(url) {
		return t.Path, found
	}
	for _, folder := range slices.Concat([]string{s.top}, s.resourcePath) {
		if name := path.Join(folder, ident.Unescape(t.file)); isRegular(s.fsys, name) {
			return relative(s.top, name), true
		}
	}
	return t.Path, false
}

// namedFile is Picture for a file that metadata names, such as a bibliography, and returns
// its name in the file system.
func (s *Site) namedFile(from, name string) (_ string, found bool) {
	if file, found := s.Picture(from, name); file != "" && (found || ident.IsRelative(name)) {
		return s.file(file), found
	} else if file != "" || filepath.IsAbs(name) {
		return s.nameOf(name), false
	}
	return "", false
}

// outputURL returns the URL by which the output of the file at path from reaches that of
// the page. As the layout is kept, it changes no more than the last part.
func (t Target) outputURL(from, idPrefix string) string {
	if query, _, _ := strings.Cut(t.rest, "#"); t.Fragment != "" && !strings.HasPrefix(t.Fragment, ident.Directive) &&
		(t.bySource || !strings.HasPrefix(t.Fragment, idPrefix)) {
		t.rest = query + "#" + idPrefix + t.Fragment
	}
	dir, name := path.Split(t.file)
	base := path.Base(t.Page.Output)
	switch {
	case t.isOutput:
		return t.file + t.rest
	case t.file == "":
		return ident.RelativeURL(from, t.Page.Output) + t.rest
	case !t.bySource && path.Ext(name) != path.Ext(base): // a folder
		dir = strings.TrimSuffix(t.file, "/") + "/"
	case !t.Page.isStandIn && path.Ext(name) == path.Ext(t.Path):
		return dir + withoutSuffix(name) + path.Ext(base) + t.rest
	}
	return dir + url.PathEscape(base) + t.rest
}

// FromTop returns the URL by which the page reaches what url reaches from the top of
// the site.
func (p *Page) FromTop(url string) string {
	if url == "" || !ident.IsRelative(url) {
		return url
	}
	return strings.Repeat("../", strings.Count(p.Path, "/")) + url
}

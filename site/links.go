package site

import (
	"fmt"
	"net/url"
	"path"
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
}

// Resolve returns where a URL in the file at path from leads. One that starts with a
// slash counts from the top. The function has tells whether a page has an identifier;
// if it is nil, fragments are not checked.
func (s *Site) Resolve(from, url string, has func(page *Page, id string) bool) Target {
	t := s.locate(from, url)
	switch {
	case t.Path == "" || t.file == "":
	case t.Page == nil:
		t.Fault = s.faultOfFile(t)
	case has != nil && ident.Dangles("#"+t.Fragment, func(id string) bool { return has(t.Page, id) }):
		t.Fault = "has no target in " + t.Page.Name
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
		t.Path, t.Page = from, s.byPath[from]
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
	if t.Page = s.byOutput[t.Path]; t.Page == nil {
		t.Page = s.byOutput[path.Join(t.Path, "index"+s.opts.Suffix)]
	}
	if t.Page != nil {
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
	if s.exists(t.Path) || !ident.IsRelative(url) {
		return t.Path, s.exists(t.Path)
	}
	for _, folder := range slices.Concat([]string{s.top}, s.resourcePath) {
		if name := path.Join(folder, ident.Unescape(t.file)); isRegular(s.fsys, name) {
			return relative(s.top, name), true
		}
	}
	return t.Path, false
}

// outputURL returns the URL of the output, for one that names a source. It need only
// change the file's name, as the layout is kept.
func (t Target) outputURL(idPrefix string) string {
	if query, _, _ := strings.Cut(t.rest, "#"); t.Fragment != "" && !strings.HasPrefix(t.Fragment, ident.Directive) {
		t.rest = query + "#" + idPrefix + t.Fragment
	}
	dir, name := path.Split(t.file)
	if base := path.Base(t.Path); path.Ext(name) != path.Ext(base) {
		name = url.PathEscape(base) // the suffix is escaped
	}
	return dir + withoutSuffix(name) + path.Ext(t.Page.Output) + t.rest
}

// FromTop returns the URL by which the page reaches what url reaches from the top of
// the site.
func (p *Page) FromTop(url string) string {
	if url == "" || !ident.IsRelative(url) {
		return url
	}
	return strings.Repeat("../", strings.Count(p.Path, "/")) + url
}

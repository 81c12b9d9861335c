package ident

import (
	"iter"
	"net/url"
	"strings"
)

// Unescape returns part of a URL with its %XX escapes decoded, or as it is if
// they are malformed.
func Unescape(part string) string {
	if decoded, err := url.PathUnescape(part); err == nil {
		return decoded
	}
	return part
}

// SplitURL parts a URL before its query or fragment.
func SplitURL(link string) (file, rest string) {
	if end := strings.IndexAny(link, "?#"); end >= 0 {
		return link[:end], link[end:]
	}
	return link, ""
}

// IsRemote reports whether link starts with a scheme, a drive or a host.
func IsRemote(link string) bool {
	end := strings.IndexAny(link, ":/?#")
	return end >= 0 && link[end] == ':' || strings.HasPrefix(link, "//")
}

// IsRelative reports whether link leads on from the file that it is in: it is not
// remote, and does not start at the root.
func IsRelative(link string) bool { return !IsRemote(link) && !strings.HasPrefix(link, "/") }

// Directive starts the part of a fragment that is for the browser, as in #:~:text=hi.
const Directive = ":~:"

// Dangles reports whether link is a #link that reaches no identifier for which
// exists is true. As in a browser, "#" and "#top" reach the top of the page.
func Dangles(link string, exists func(id string) bool) bool {
	fragment, internal := strings.CutPrefix(link, "#")
	fragment, _, _ = strings.Cut(fragment, Directive)
	return internal && fragment != "" && !exists(fragment) && !exists(Unescape(fragment)) && !strings.EqualFold(fragment, "top")
}

// InRawHTML yields what looks like the value of an id or name attribute. It
// errs towards finding too many, since its use is to silence a warning.
func InRawHTML(html string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for {
			before, after, found := strings.Cut(html, "=")
			if !found {
				return
			}
			if html = after; !strings.HasSuffix(before, "id") && !strings.HasSuffix(before, "name") {
				continue
			}
			html = strings.TrimLeft(html, `"'`)
			end := strings.IndexAny(html, "\"'> \n")
			if end < 0 || !yield(html[:end]) {
				return
			}
			html = html[end:]
		}
	}
}

// RelativeURL returns the link from one file to another. Both are clean paths with
// slashes from the same folder.
func RelativeURL(from, to string) string {
	fromParts, toParts := strings.Split(from, "/"), strings.Split(to, "/")
	for len(fromParts) > 1 && len(toParts) > 1 && fromParts[0] == toParts[0] {
		fromParts, toParts = fromParts[1:], toParts[1:]
	}
	link := url.URL{Path: strings.Repeat("../", len(fromParts)-1) + strings.Join(toParts, "/")}
	return link.String()
}

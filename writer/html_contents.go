package writer

import (
	"slices"
	"strings"
)

const (
	// A site of up to mostUnfolded pages shows all of them, and one of up to mostListed
	// has all in each page's contents. A larger one has only the way to the current page,
	// or its size would be the square of the number of pages.
	mostUnfolded = 40
	mostListed   = 150
	// Of more than mostSiblings entries in a row, such a site lists those around the current
	// one, every stride-th of those farther away, every stride²-th beyond those, and so on.
	mostSiblings = 60
	stride       = 20
)

// treeWriter writes the contents of a site as the current page shows them.
type treeWriter struct {
	strings.Builder
	site HTMLSite
	open map[*HTMLSitePage]bool // the current page and its ancestors
}

func (w *treeWriter) add(parts ...string) {
	for _, part := range parts {
		w.WriteString(part)
	}
}

func (w *treeWriter) list(entries []*HTMLSitePage) {
	isThinned := len(w.site.Pages) > mostListed && len(entries) > mostSiblings
	here, previous := max(slices.IndexFunc(entries, func(entry *HTMLSitePage) bool { return w.open[entry] }), 0), -1
	w.add("<ul>\n")
	for i, entry := range entries {
		if isThinned && !isLandmark(i, here) && i < len(entries)-1 {
			continue
		}
		if i > previous+1 {
			w.add(`<li class="site-gap">`)
		} else {
			w.add("<li>")
		}
		previous = i
		w.entry(entry)
		w.add("</li>\n")
	}
	w.add("</ul>\n")
}

// isLandmark reports whether the entry at i is listed on the page at here.
func isLandmark(i, here int) bool {
	reach := stride
	for rest := i; rest > 0 && rest%stride == 0; rest /= stride {
		reach *= stride
	}
	return i == 0 || max(i-here, here-i) <= reach/2
}

func (w *treeWriter) entry(entry *HTMLSitePage) {
	link, title := w.site.link(entry), escape(entry.Title)
	if entry.Number != "" {
		title = `<span class="toc-section-number">` + escape(entry.Number) + "</span> " + title
	}
	hasList := len(entry.Children) > 0 && (w.open[entry] || len(w.site.Pages) <= mostListed)
	if !hasList && link.URL == "" {
		link.URL = w.firstURL(entry.Children)
	}
	switch {
	case link.Current:
		w.add(`<a href="`, escape(link.URL), `" aria-current="page">`, title, "</a>")
	case link.URL != "" && len(entry.Children) > 0 && !hasList:
		w.add(`<a href="`, escape(link.URL), `" class="site-more">`, title, "</a>")
	case link.URL != "":
		w.add(`<a href="`, escape(link.URL), `">`, title, "</a>")
	case !hasList:
		w.add("<span>", title, "</span>")
	}
	if !hasList {
		return
	}
	if w.open[entry] || len(w.site.Pages) <= mostUnfolded {
		w.add("<details open>")
	} else {
		w.add("<details>")
	}
	if link.URL == "" {
		w.add("<summary>", title, "</summary>\n")
	} else {
		w.add(`<summary aria-label="`, escape(entry.Title), `"></summary>`, "\n")
	}
	w.list(entry.Children)
	w.add("</details>")
}

// firstURL returns where the first of the entries or their descendants leads, or "".
func (w *treeWriter) firstURL(entries []*HTMLSitePage) string {
	for _, entry := range entries {
		if entry.Path != "" {
			return w.site.link(entry).URL
		}
		if found := w.firstURL(entry.Children); found != "" {
			return found
		}
	}
	return ""
}

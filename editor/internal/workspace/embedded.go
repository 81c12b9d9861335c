package workspace

import (
	"regexp"
	"strings"
	"sync"

	"github.com/djot2pandoc/djot2pandoc/internal/ident"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

// The record does not say where the URLs in HTML, in a srcset or in Markdown are written,
// so they are sought in the text. If the wrong place is edited, the trial shows it.

// urlLead matches what comes just before a URL: in a link, in an attribute, in CSS,
// or later in a srcset.
var urlLead = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(\]\(|\b(href|src|srcset|poster|data)\s*=|url\(|@import|,)\s*["'<]?\s*$`)
})

// findURL returns the first place within a range where url stands as one. It is empty if
// there is none, as when the URL is spelt with entities.
func (f *File) findURL(url string, within record.Range) record.Range {
	const longestLead = 80
	for _, spelt := range []string{url, strings.ReplaceAll(url, "&", "&amp;"), ident.Unescape(url)} {
		for start := within.Start; start < within.End; start++ {
			i := strings.Index(f.Text[start:within.End], spelt)
			if start += i; i < 0 {
				break
			}
			end := start + len(spelt)
			if (end == len(f.Text) || strings.IndexByte(" \t\n\"'),>}", f.Text[end]) >= 0) && urlLead().MatchString(f.Text[max(start-longestLead, 0):start]) {
				return record.Range{Start: start, End: end}
			}
		}
	}
	return record.Range{}
}

// addEmbeddedURLs adds those of raw HTML or a srcset, which are written in that order
// within a range.
func (f *File) addEmbeddedURLs(urls []string, within record.Range) {
	for _, url := range urls {
		if pathIn(url) == "" && !strings.HasPrefix(url, "#") || ident.IsRemote(url) {
			continue
		}
		at := f.findURL(url, within)
		item := &record.Item{Kind: record.Raw, Range: at, Parent: f.Root}
		if within.Start = max(within.Start, at.End); at.Empty() {
			item.Range = record.Range{Start: within.Start, End: within.Start}
		}
		f.addURL(item, at, url)
	}
}

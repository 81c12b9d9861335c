package site

import (
	"context"
	_ "embed"
	"slices"

	"github.com/goccy/go-json/jsontext"

	"github.com/djot2pandoc/djot2pandoc/internal/ident"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

// The files of the search, at the top. The script knows the name of the index.
const (
	searchScriptFile = "site-search.js"
	searchIndexFile  = "site-search-index.js"
)

//go:embed search.js
var searchScript string

// addToSearch is the page's [writer.HTMLSite.AddToSearch]. It keeps the page as JSON:
// [URL, title, [identifier, heading, text]…].
func (c *conversion) addToSearch(sections []writer.HTMLSection) (script string) {
	if len(sections) == 0 { // it can still be found by its title
		sections = []writer.HTMLSection{{}}
	}
	size := 256
	for _, section := range sections {
		size += len(section.ID) + len(section.Heading) + len(section.Text) + 32
	}
	entry := make([]byte, 0, size)
	add := func(before, text string) {
		entry, _ = jsontext.AppendQuote(append(entry, before...), text) // bytes that are not UTF-8 become U+FFFD
	}
	add("[", ident.RelativeURL("", c.Output))
	add(",", c.title)
	for _, section := range sections {
		add(",[", section.ID)
		add(",", section.Heading)
		add(",", section.Text)
		entry = append(entry, ']')
	}
	c.searchEntry = append(entry, "],\n"...)
	return searchScriptFile
}

// writeSearch writes the script and the index, if any page that was written has the box.
func (b *build) writeSearch(ctx context.Context) error {
	index, hasBox := [][]byte{[]byte("siteSearchIndex([\n")}, false
	for _, c := range b.pages {
		if c.err != nil || c.searchEntry == nil {
			continue
		}
		if hasBox = true; !c.place.Pages[c.place.Current].Unlisted {
			index = append(index, c.searchEntry)
		}
	}
	if !hasBox || ctx.Err() != nil {
		return nil
	}
	if err := b.publish(searchIndexFile, slices.Concat(append(index, []byte("]);\n"))...)); err != nil {
		return err
	}
	return b.publish(searchScriptFile, []byte(searchScript))
}

package site

import (
	"bytes"
	"context"
	_ "embed"
	"io"
	"strings"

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
	entry := bytes.NewBufferString("[" + quoted(ident.RelativeURL("", c.Output)) + "," + quoted(c.title))
	for _, section := range sections {
		entry.WriteString(",[" + quoted(section.ID) + "," + quoted(section.Heading) + ",")
		entry.WriteString(quoted(section.Text))
		entry.WriteString("]")
	}
	entry.WriteString("],\n")
	c.searchEntry = entry
	return searchScriptFile
}

func quoted(text string) string {
	data, _ := jsontext.AppendQuote(nil, text) // bytes that are not UTF-8 become U+FFFD
	return string(data)
}

// writeSearch writes the script and the index, if any page that was written has the box.
func (b *build) writeSearch(ctx context.Context) error {
	var entries []io.Reader
	hasBox := false
	for _, c := range b.pages {
		if c.err != nil || c.searchEntry == nil {
			continue
		}
		if hasBox = true; !c.place.Pages[c.place.Current].Unlisted {
			entries = append(entries, c.searchEntry)
		}
	}
	if !hasBox || ctx.Err() != nil {
		return nil
	}
	index := io.MultiReader(strings.NewReader("siteSearchIndex([\n"), io.MultiReader(entries...), strings.NewReader("]);\n"))
	if err := b.writeOwn(searchIndexFile, index); err != nil {
		return err
	}
	return b.writeOwn(searchScriptFile, strings.NewReader(searchScript))
}

func (b *build) writeOwn(path string, content io.Reader) error {
	err := b.write(path, content)
	if err == nil && b.Wrote != nil {
		b.Wrote(path)
	}
	return err
}

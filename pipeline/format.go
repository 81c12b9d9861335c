package pipeline

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/internal/charset"
	"github.com/djot2pandoc/djot2pandoc/reader"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown"
)

// FormatOf returns the format that the suffix of path stands for: "djot",
// "markdown", "html", "json", or "" for any other.
func FormatOf(path string) string {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".dj", ".djot":
		return "djot"
	case ".md", ".markdown":
		return "markdown"
	case ".html", ".htm":
		return "html"
	case ".json":
		return "json"
	}
	return ""
}

// ReaderNamed returns the reader for "djot", "djot_strict", "markdown",
// "commonmark", "gfm" or "json". Extensions may follow, as in "djot-citations".
func ReaderNamed(format string) (Reader, error) {
	name, changes := format, ""
	if i := strings.IndexAny(format, "+-"); i > 0 {
		name, changes = format[:i], format[i:]
	}
	var markup reader.Format
	switch name {
	case "djot":
		markup = reader.Djot()
	case "djot_strict":
		markup = reader.DjotStrict()
	case "markdown":
		markup = markdown.Markdown()
	case "commonmark":
		markup = markdown.CommonMark()
	case "gfm":
		markup = markdown.GFM()
	case "json":
		if changes != "" {
			return nil, fmt.Errorf("the format %s has no extensions", name)
		}
		return JSON{}, nil
	default:
		return nil, fmt.Errorf("unknown input format %q", name)
	}
	markup, err := markup.With(changes)
	if err != nil {
		return nil, err
	}
	return Markup{Format: markup}, nil
}

// WriterNamed returns the writer for "html", "html5", "json", "djot" or "tree", with
// its default options.
func WriterNamed(format string) (Writer, error) {
	switch format {
	case "html", "html5":
		return HTML{}, nil
	case "json":
		return JSON{}, nil
	case "djot":
		return Djot{}, nil
	case "tree":
		return Tree{}, nil
	}
	return nil, fmt.Errorf("unknown output format %q", format)
}

// startsJSON reports whether head, the first bytes of a file, are those of a
// Pandoc document in JSON. Djot's {#id} and {% comment %} are not.
func startsJSON(head string) bool {
	text, _ := charset.Decode("", head) // the head may end within a character
	text, isObject := strings.CutPrefix(strings.TrimSpace(text), "{")
	if !isObject {
		return false
	}
	text = strings.Join(strings.Fields(text), "")
	return strings.HasPrefix(text, `"pandoc-api-version":`) ||
		strings.HasPrefix(text, `"blocks":[`) || strings.HasPrefix(text, `"meta":{`)
}

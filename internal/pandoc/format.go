package pandoc

import (
	"path/filepath"
	"slices"
	"strings"
)

// SplitFormat parts a format such as "gfm+smart" or "my-writer.lua-smart" into its
// name and the changes to its extensions.
func SplitFormat(format string) (name, changes string) {
	start := 0
	if i := strings.LastIndex(format, ".lua"); i >= 0 {
		start = i
	}
	if i := strings.IndexAny(format[start:], "+-"); i > 0 {
		return format[:start+i], format[start+i:]
	}
	return format, ""
}

// FormatForFilters returns what pandoc tells filters when it writes a format with the
// given options. For a PDF that is what the engine reads.
func FormatForFilters(format string, options []string) string {
	if name, _ := SplitFormat(format); name != "pdf" {
		return name
	}
	var engine string
	for _, arg := range Split(options) {
		if arg.Name == "pdf-engine" {
			engine = arg.Value
		}
	}
	switch strings.TrimSuffix(filepath.Base(engine), ".exe") {
	case "wkhtmltopdf", "weasyprint", "prince", "pagedjs-cli":
		return "html"
	case "typst":
		return "typst"
	case "context":
		return "context"
	case "pdfroff", "groff":
		return "ms"
	}
	return "latex"
}

// IsMarkdown reports whether a format is one of pandoc's kinds of Markdown.
func IsMarkdown(format string) bool {
	return strings.HasPrefix(format, "markdown") || strings.HasPrefix(format, "commonmark") || strings.HasPrefix(format, "gfm")
}

// LinksPictures reports whether an output has the paths of its pictures, which are then
// sought from its folder. Others have pandoc fetch them, or else, like TeX, seek them from
// the working directory.
func LinksPictures(format string, options []string, output string) bool {
	const texts = "djot markua rst org textile typst asciidoc asciidoctor asciidoc_legacy docbook docbook4 docbook5"
	name, _ := SplitFormat(format)
	return !FetchesPictures(format, options, output) && (isPage(name) || IsMarkdown(name) || slices.Contains(strings.Fields(texts), name))
}

// FetchesPictures reports whether pandoc reads the pictures for a format that is text.
func FetchesPictures(format string, options []string, output string) bool {
	name, _ := SplitFormat(format)
	return name == "rtf" || name == "fb2" || strings.EqualFold(filepath.Ext(output), ".pdf") || slices.ContainsFunc(Split(options), func(arg Arg) bool {
		embeds := (arg.Name == "embed-resources" || arg.Name == "self-contained") && arg.IsOn() ||
			arg.Value == `{"embed-resources":true}` || arg.Value == `{"self-contained":true}`
		return arg.Name == "extract-media" || isPage(name) && embeds
	})
}

func isPage(name string) bool {
	return slices.Contains(strings.Fields("html html4 html5 revealjs slidy slideous s5 dzslides"), name)
}

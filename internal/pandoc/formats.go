package pandoc

import (
	"path/filepath"
	"slices"
	"strings"
)

// A Format is a row of the table of pandoc's formats.
type Format struct {
	Name   string
	Traits FormatTrait
	// Suffixes are the file suffixes that stand for the format, the usual one first.
	// If several rows have a suffix, it stands for the first of them.
	Suffixes string
}

// A FormatTrait is a set of facts about a format.
type FormatTrait uint16

// The traits of formats.
const (
	Readable   FormatTrait = 1 << iota // pandoc reads it
	Writable                           // pandoc writes it
	Recent                             // pandoc 2 does not write it
	Markdown                           // a kind of Markdown
	WebPage                            // one HTML file: a page or a slide show
	HTMLFamily                         // it holds raw HTML: a WebPage, EPUB or chunked HTML
	TeX                                // LaTeX or ConTeXt
	Binary                             // not text
	Links                              // it refers to pictures by paths from its own folder
	Embeds                             // pandoc reads the pictures to write it
	Cites                              // its writer has the extension "citations"

	both     = Readable | Writable
	markdown = both | Markdown | Links
	page     = Writable | WebPage | HTMLFamily | Links
	archive  = Binary | Embeds
)

// Formats are those of pandoc 3.12.
var Formats = [...]Format{
	{"docx", both | archive | Cites, "docx"},
	{"pdf", Writable | archive, "pdf"},
	{"latex", both | TeX, "tex latex ltx"},
	{"epub", both | archive | HTMLFamily, "epub"},
	{"odt", both | archive, "odt"},
	{"pptx", both | archive, "pptx"},
	{"markdown", markdown | Cites, "md markdown mkd mkdn mdwn mdown txt text lhs"},
	{"html", page | Readable, "html htm xhtml"},
	{"json", both, "json"},
	{"djot", both | Recent | Links, "dj djot"},
	{"xml", both | Recent, "xml"},

	{"ansi", Writable | Recent, "txt"},
	{"asciidoc", both | Links, "adoc asciidoc"},
	{"asciidoc_legacy", Writable | Recent | Links, "adoc"},
	{"asciidoctor", Writable | Links, "adoc"},
	{"bbcode", Writable | Recent, "txt"},
	{"bbcode_fluxbb", Writable | Recent, "txt"},
	{"bbcode_hubzilla", Writable | Recent, "txt"},
	{"bbcode_phpbb", Writable | Recent, "txt"},
	{"bbcode_steam", Writable | Recent, "txt"},
	{"bbcode_xenforo", Writable | Recent, "txt"},
	{"beamer", Writable | TeX, "tex"},
	{"biblatex", both, "bib"},
	{"bibtex", both, "bib"},
	{"bits", Readable, "xml"},
	{"chunkedhtml", Writable | Recent | archive | HTMLFamily, "zip"},
	{"commonmark", markdown, "md"},
	{"commonmark_x", markdown, "md"},
	{"context", Writable | TeX, "tex context ctx"},
	{"creole", Readable, "txt"},
	{"csljson", both, "json"},
	{"csv", Readable, "csv"},
	{"docbook", both | Links, "xml db"},
	{"docbook4", Writable | Links, "xml"},
	{"docbook5", Writable | Links, "xml"},
	{"dokuwiki", both, "dokuwiki"},
	{"dzslides", page, "html"},
	{"endnotexml", Readable, "xml"},
	{"epub2", Writable | archive | HTMLFamily, "epub"},
	{"epub3", Writable | archive | HTMLFamily, "epub"},
	{"fb2", both | Embeds, "fb2"},
	{"fodt", both | Recent | Embeds, "fodt"},
	{"gfm", markdown, "md"},
	{"haddock", both, "txt"},
	{"html4", page, "html"},
	{"html5", page, "html"},
	{"icml", Writable | Embeds, "icml"},
	{"ipynb", both | Embeds | Cites, "ipynb"},
	{"jats", both, "xml"},
	{"jats_archiving", Writable, "xml"},
	{"jats_articleauthoring", Writable, "xml"},
	{"jats_publishing", Writable, "xml"},
	{"jira", both, "txt"},
	{"man", both, "1 2 3 4 5 6 7 8 9"},
	{"markdown_github", markdown | Cites, "md"},
	{"markdown_mmd", markdown | Cites, "md"},
	{"markdown_phpextra", markdown | Cites, "md"},
	{"markdown_strict", markdown | Cites, "md"},
	{"markua", Writable | Links, "md markua"},
	{"mdoc", Readable, "1"},
	{"mediawiki", both, "wiki"},
	{"ms", Writable, "ms roff"},
	{"muse", both, "muse"},
	{"native", both, "native"},
	{"opendocument", Writable, "xml"},
	{"opml", both | Cites, "opml"},
	{"org", both | Links | Cites, "org"},
	{"plain", Writable | Cites, "txt"},
	{"pod", Readable, "pod"},
	{"revealjs", page, "html"},
	{"ris", Readable, "ris"},
	{"rst", both | Links, "rst"},
	{"rtf", both | Embeds, "rtf"},
	{"s5", page, "html s5"},
	{"slideous", page, "html"},
	{"slidy", page, "html"},
	{"t2t", both | Recent, "t2t"},
	{"tei", Writable, "tei"},
	{"texinfo", Writable, "texi texinfo"},
	{"textile", both | Links, "textile"},
	{"tikiwiki", Readable, "txt"},
	{"tsv", Readable, "tsv"},
	{"twiki", Readable, "txt"},
	{"typst", both | Recent | Links | Cites, "typ"},
	{"vimdoc", Writable | Recent, "txt"},
	{"vimwiki", Readable, "txt"},
	{"xlsx", Readable | Binary, "xlsx"},
	{"xwiki", Writable, "txt"},
	{"zimwiki", Writable, "txt"},
}

// formatNamed returns the row for a format, which may have extensions. For an
// unknown one it has no traits.
func formatNamed(format string) Format {
	name, _ := SplitFormat(format)
	for i := range Formats {
		if Formats[i].Name == name {
			return Formats[i]
		}
	}
	return Format{Name: name, Suffixes: "txt"}
}

// Is reports whether a format, such as "gfm+smart", has any of the traits.
func Is(format string, traits FormatTrait) bool { return formatNamed(format).Traits&traits != 0 }

// IsLua reports whether a format is a custom reader or writer.
func IsLua(format string) bool { return strings.HasSuffix(formatNamed(format).Name, ".lua") }

// FormatNames returns the names of the formats that have a trait.
func FormatNames(trait FormatTrait) (names []string) {
	for _, format := range &Formats {
		if format.Traits&trait != 0 {
			names = append(names, format.Name)
		}
	}
	return names
}

// Suffix returns the usual ending of a file in a format, with its dot.
func Suffix(format string) string {
	usual, _, _ := strings.Cut(formatNamed(format).Suffixes, " ")
	return "." + usual
}

// InputOf returns the format that pandoc reads from a file with the suffix of path, or "".
func InputOf(path string) string { return formatOf(path, Readable) }

// OutputOf returns the format that pandoc writes to a file with the suffix of path, or "".
func OutputOf(path string) string { return formatOf(path, Writable) }

func formatOf(path string, trait FormatTrait) string {
	suffix := strings.TrimPrefix(strings.ToLower(filepath.Ext(path)), ".")
	if suffix == "lhs" {
		return "markdown+lhs"
	}
	for _, format := range &Formats {
		if hasWord(format.Suffixes, suffix) && format.Traits&trait != 0 {
			return format.Name
		}
	}
	return ""
}

// hasWord reports whether word is in a list of words with spaces between them.
func hasWord(list, word string) bool {
	if word == "" || !strings.Contains(list, word) { // quicker, and nearly always so
		return false
	}
	return slices.Contains(strings.Fields(list), word)
}

// SplitFormat parts a format such as "gfm+smart" or "my-writer.lua-smart" into its
// name and the changes to its extensions.
func SplitFormat(format string) (name, changes string) {
	start := max(strings.LastIndex(format, ".lua"), 0)
	if i := strings.IndexAny(format[start:], "+-"); i > 0 {
		return format[:start+i], format[start+i:]
	}
	return format, ""
}

// An Output is what pandoc is asked to write.
type Output struct {
	// Format is as for --to. If it is "", the suffix of File decides.
	Format string
	// File is "" for standard output.
	File     string
	Settings Settings
}

// IsPDF reports whether pandoc runs a PDF engine.
func (o Output) IsPDF() bool { return o.Format == "pdf" || OutputOf(o.File) == "pdf" }

// Writer returns the name of the format, as filters are told it. For a PDF it is what
// the engine reads.
func (o Output) Writer() string {
	format := o.Format
	if format == "" {
		format = OutputOf(o.File)
	}
	if name, _ := SplitFormat(format); name == "" {
		return "html"
	} else if name != "pdf" {
		return name
	}
	switch engine := strings.TrimSuffix(filepath.Base(o.Settings.Text("pdf-engine")), ".exe"); {
	case slices.Contains([]string{"wkhtmltopdf", "weasyprint", "prince", "pagedjs-cli"}, engine):
		return "html"
	case engine == "typst" || engine == "context":
		return engine
	case engine == "pdfroff" || engine == "groff":
		return "ms"
	}
	return "latex"
}

// IsBinary reports whether the output is not text.
func (o Output) IsBinary() bool { return o.IsPDF() || Is(o.Writer(), Binary) }

// FetchesPictures reports whether pandoc reads the files and URLs that images name.
func (o Output) FetchesPictures() bool {
	embeds := o.Settings.On("embed-resources") || o.Settings.On("self-contained")
	return o.IsPDF() || Is(o.Writer(), Embeds) || o.Settings.Text("extract-media") != "" || embeds && Is(o.Writer(), WebPage)
}

// LinksPictures reports whether the output has the paths of its pictures, which are
// then sought from its folder. TeX seeks them from the working directory.
func (o Output) LinksPictures() bool { return Is(o.Writer(), Links) && !o.FetchesPictures() }

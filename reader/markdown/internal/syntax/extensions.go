package syntax

import "github.com/djot2pandoc/djot2pandoc/reader/internal/markup"

// Extensions is a set of extensions.
type Extensions uint32

// The extensions, in the order of their names.
const (
	Alerts Extensions = 1 << iota
	GenericAttributes
	AutolinkBareURIs
	BracketedSpans
	Citations
	DefinitionLists
	EastAsianLineBreaks
	Emoji
	FencedDivs
	Footnotes
	GFMAutoIdentifiers
	ImplicitFigures
	PipeTables
	RawAttribute
	RawHTML
	RebaseRelativePaths
	Smart
	Strikeout
	TaskLists
	TeXMathDollars
	TeXMathGFM
	TOMLMetadataBlock
	YAMLMetadataBlock
)

var names = [...]string{
	"alerts", "attributes", "autolink_bare_uris", "bracketed_spans", markup.Citations, "definition_lists",
	markup.EastAsianLineBreaks, "emoji", "fenced_divs", "footnotes", "gfm_auto_identifiers", "implicit_figures", "pipe_tables",
	"raw_attribute", "raw_html", markup.RebaseRelativePaths, "smart", "strikeout", "task_lists", "tex_math_dollars", "tex_math_gfm",
	markup.TOMLMetadataBlock, markup.YAMLMetadataBlock,
}

func extensionsOf(format markup.Format) Extensions {
	var on Extensions
	for i, name := range names {
		if format.Has(name) {
			on |= 1 << i
		}
	}
	return on
}

// Has reports whether all of others are in the set.
func (e Extensions) Has(others Extensions) bool { return e&others == others }

// List returns every extension, with those of the set turned on.
func (e Extensions) List() []markup.Extension {
	list := make([]markup.Extension, len(names))
	for i, name := range names {
		list[i] = markup.Extension{Name: name, On: e.Has(1 << i)}
	}
	return list
}

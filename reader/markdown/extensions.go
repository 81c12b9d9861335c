package markdown

import "github.com/djot2pandoc/djot2pandoc/reader/internal/markup"

// extensions is a set of extensions.
type extensions uint32

// The extensions, in the order of extensionNames.
const (
	alerts extensions = 1 << iota
	attributes
	autolinkBareURIs
	bracketedSpans
	definitionLists
	emoji
	fencedDivs
	footnotes
	gfmAutoIdentifiers
	implicitFigures
	pipeTables
	rawAttribute
	rawHTML
	smart
	strikeout
	taskLists
	texMathDollars
	texMathGFM
	yamlMetadataBlock
)

// widespread is what the formats "gfm" and "markdown" both have.
const widespread = alerts | emoji | footnotes | gfmAutoIdentifiers | pipeTables | rawHTML |
	strikeout | taskLists | texMathDollars | yamlMetadataBlock

var extensionNames = [...]string{
	"alerts", "attributes", "autolink_bare_uris", "bracketed_spans", "definition_lists", "emoji", "fenced_divs",
	"footnotes", "gfm_auto_identifiers", "implicit_figures", "pipe_tables", "raw_attribute", "raw_html", "smart",
	"strikeout", "task_lists", "tex_math_dollars", "tex_math_gfm", markup.YAMLMetadataBlock,
}

func extensionsOf(format markup.Format) extensions {
	var on extensions
	for i, name := range extensionNames {
		if format.Has(name) {
			on |= 1 << i
		}
	}
	return on
}

// has reports whether any of others is in the set.
func (e extensions) has(others extensions) bool { return e&others != 0 }

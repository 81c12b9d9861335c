// Package markdown provides Markdown formats for [reader.Read]: CommonMark with
// a choice of pandoc's extensions. The tree is the one that pandoc gives for the
// same format and extensions.
//
// The formats support the same extensions, and differ in which are on:
//
//	                      commonmark  gfm  markdown
//	alerts                            on   on
//	attributes                             on
//	autolink_bare_uris                on
//	bracketed_spans                        on
//	citations
//	definition_lists                       on
//	east_asian_line_breaks
//	emoji                             on   on
//	fenced_divs                            on
//	footnotes                         on   on
//	gfm_auto_identifiers              on   on
//	implicit_figures
//	pipe_tables                       on   on
//	raw_attribute                          on
//	raw_html              on          on   on
//	rebase_relative_paths
//	smart                                  on
//	strikeout                         on   on
//	task_lists                        on   on
//	tex_math_dollars                  on   on
//	tex_math_gfm                      on
//	toml_metadata_block               on   on
//	yaml_metadata_block               on   on
//
// Change them with [reader.Format.With]. A bibliography or references in the
// front matter turn citations on, unless they were turned off by name.
package markdown

import (
	"github.com/djot2pandoc/djot2pandoc/reader"
	"github.com/djot2pandoc/djot2pandoc/reader/internal/markup"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown/internal/syntax"
)

// widespread is what the formats "gfm" and "markdown" both have.
const widespread = syntax.Alerts | syntax.Emoji | syntax.Footnotes | syntax.GFMAutoIdentifiers | syntax.PipeTables |
	syntax.RawHTML | syntax.Strikeout | syntax.TaskLists | syntax.TeXMathDollars | syntax.TOMLMetadataBlock | syntax.YAMLMetadataBlock

// CommonMark returns the format "commonmark": CommonMark 0.31.2.
func CommonMark() reader.Format { return newFormat("commonmark", syntax.RawHTML) }

// GFM returns the format "gfm": GitHub Flavored Markdown.
func GFM() reader.Format {
	return newFormat("gfm", widespread|syntax.AutolinkBareURIs|syntax.TeXMathGFM)
}

// Markdown returns the format "markdown": CommonMark with those of the
// supported extensions that pandoc's "commonmark_x" has.
func Markdown() reader.Format {
	return newFormat(syntax.PandocsName, widespread|syntax.GenericAttributes|syntax.BracketedSpans|syntax.DefinitionLists|
		syntax.FencedDivs|syntax.RawAttribute|syntax.Smart)
}

func newFormat(name string, on syntax.Extensions) reader.Format {
	return reader.Format(markup.NewFormat(name, on.List(), newParser))
}

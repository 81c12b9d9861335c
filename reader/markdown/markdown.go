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
//	definition_lists                       on
//	emoji                             on   on
//	fenced_divs                            on
//	footnotes                         on   on
//	gfm_auto_identifiers              on   on
//	implicit_figures
//	pipe_tables                       on   on
//	raw_attribute                          on
//	raw_html              on          on   on
//	smart                                  on
//	strikeout                         on   on
//	task_lists                        on   on
//	tex_math_dollars                  on   on
//	tex_math_gfm                      on
//	yaml_metadata_block               on   on
//
// Change them with [reader.Format.With].
package markdown

import (
	"github.com/djot2pandoc/djot2pandoc/reader"
	"github.com/djot2pandoc/djot2pandoc/reader/internal/markup"
)

// CommonMark returns the format "commonmark": CommonMark 0.31.2.
func CommonMark() reader.Format { return newFormat("commonmark", rawHTML) }

// GFM returns the format "gfm": GitHub Flavored Markdown.
func GFM() reader.Format { return newFormat("gfm", widespread|autolinkBareURIs|texMathGFM) }

// Markdown returns the format "markdown": CommonMark with those of the
// supported extensions that pandoc's "commonmark_x" has.
func Markdown() reader.Format {
	return newFormat("markdown", widespread|attributes|bracketedSpans|definitionLists|fencedDivs|rawAttribute|smart)
}

func newFormat(name string, on extensions) reader.Format {
	list := make([]markup.Extension, len(extensionNames))
	for i, extension := range extensionNames {
		list[i] = markup.Extension{Name: extension, On: on.has(1 << i)}
	}
	return reader.Format(markup.NewFormat(name, list, newParser))
}

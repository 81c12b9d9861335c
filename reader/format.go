package reader

import (
	"github.com/djot2pandoc/djot2pandoc/reader/internal/djot"
	"github.com/djot2pandoc/djot2pandoc/reader/internal/markup"
)

// Format is a markup language with a choice of extensions. It is an immutable
// value, and the zero value is [Djot].
type Format markup.Format

// Djot returns the format "djot". Its extensions are:
//
//	fence_attributes       on   ::: {#id .class} opens a Pandoc-style div
//	fenced_divs            off  Pandoc's rules for divs hold everywhere
//	dotted_identifiers     on   {#ch1.1} is one identifier
//	yaml_metadata_block    on   YAML front matter
//	toml_metadata_block    on   TOML front matter
//	figure_captions        on   ^ caption after a lone image makes a figure
//	implicit_figures       off  a lone image with alt text is a figure
//	citations              on   [@key, p. 3] and @key
//	list_tables            on   ::: list-table makes a table of a list of lists
//	sourcepos              off  data-pos attributes
//	rebase_relative_paths  off  paths start from the folder of their source
//	east_asian_line_breaks off  no space for a break between wide characters; see [Options.Lang]
func Djot() Format { return Format(djot.Format()) }

// DjotStrict returns the format "djot_strict": Djot with every extension off.
func DjotStrict() Format { return Format(djot.StrictFormat()) }

// Name returns the name of the format, without extensions.
func (f Format) Name() string { return f.internal().Name() }

// With returns f with extensions turned on or off, written as in pandoc:
// "+sourcepos-citations". An extension that f does not support is an error.
func (f Format) With(changes string) (Format, error) {
	changed, err := f.internal().With(changes)
	return Format(changed), err
}

// Extensions returns each supported extension and whether it is on.
func (f Format) Extensions() map[string]bool {
	extensions := map[string]bool{}
	for _, extension := range f.internal().Extensions() {
		extensions[extension.Name] = extension.On
	}
	return extensions
}

func (f Format) internal() markup.Format {
	if markup.Format(f).Name() == "" {
		return djot.Format()
	}
	return markup.Format(f)
}

// Package markup is what the readers of all markup languages share: decoding,
// front matter, identifiers, footnotes, links between files, warnings and
// limits. A language supplies a [Parser]; [Read] does the rest.
package markup

import (
	"fmt"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// Parser reads the files of one document. It reports to its [Job], and may stop
// early once the job has failed.
type Parser interface {
	// Blocks reads file from file.Start on.
	Blocks(file *File) []ast.Block
	// Inlines reads file, a metadata value, as the text of one paragraph.
	Inlines(file *File) []ast.Inline
	// Resolve is called once, when every file is read and every heading has
	// its identifier. Links must have their URLs when it returns.
	Resolve()
}

// The extensions that mean the same in every language.
const (
	YAMLMetadataBlock   = "yaml_metadata_block"
	TOMLMetadataBlock   = "toml_metadata_block"
	EastAsianLineBreaks = "east_asian_line_breaks"
	RebaseRelativePaths = "rebase_relative_paths"
)

// Extension is a named piece of syntax that can be on or off.
type Extension struct {
	Name string
	On   bool
	// chosen says that the user turned it on or off.
	chosen bool
}

// Format is a markup language with a choice of extensions. It is immutable.
type Format struct {
	name       string
	extensions []Extension
	newParser  func(*Job) Parser
}

// NewFormat returns a format that supports exactly the given extensions.
func NewFormat(name string, extensions []Extension, newParser func(*Job) Parser) Format {
	return Format{name, extensions, newParser}
}

// Name returns the name of the format, or "" for the zero Format.
func (f Format) Name() string { return f.name }

// Extensions returns the supported extensions.
func (f Format) Extensions() []Extension { return slices.Clone(f.extensions) }

// Has reports whether an extension is on.
func (f Format) Has(extension string) bool {
	return slices.ContainsFunc(f.extensions, func(e Extension) bool { return e.Name == extension && e.On })
}

// Refuses reports whether an extension was turned off by name.
func (f Format) Refuses(extension string) bool {
	return slices.Contains(f.extensions, Extension{Name: extension, chosen: true})
}

// With returns f with changes such as "+sourcepos-citations".
func (f Format) With(changes string) (Format, error) {
	f.extensions = f.Extensions()
	for changes != "" {
		sign := changes[0]
		if sign != '+' && sign != '-' {
			return Format{}, fmt.Errorf("want + or - before the extension %q", changes)
		}
		name := changes[1:]
		if end := strings.IndexAny(name, "+-"); end >= 0 {
			name = name[:end]
		}
		i := slices.IndexFunc(f.extensions, func(e Extension) bool { return e.Name == name })
		if i < 0 {
			return Format{}, fmt.Errorf("the extension %q is not supported for %s", name, f.name)
		}
		f.extensions[i] = Extension{Name: name, On: sign == '+', chosen: true}
		changes = changes[1+len(name):]
	}
	return f, nil
}

package format

import (
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
)

// Writer is what writes a format.
type Writer uint8

// The writers.
const (
	JSON Writer = iota
	HTML
	Djot
	Tree
	Pandoc // any other format
)

// Output is a format to write.
type Output struct {
	Writer Writer
	// Name is without extensions, and Spec with them.
	Name, Spec string
}

// OutputNames returns the names for --to that need no pandoc.
func OutputNames() []string { return []string{"djot", "html", "html5", "json", "tree"} }

// AllOutputNames returns [OutputNames], and then those that need pandoc.
func AllOutputNames() []string { return withPandocs(OutputNames(), pandoc.Writable) }

func withPandocs(names []string, trait pandoc.FormatTrait) []string {
	for _, name := range pandoc.FormatNames(trait) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// ParseOutput reads the value of --to.
func ParseOutput(spec string) (Output, error) {
	spec, forced := strings.CutPrefix(lowered(spec), pandocPrefix)
	name, changes := pandoc.SplitFormat(spec)
	out := Output{Writer: Pandoc, Name: name, Spec: spec}
	switch {
	case forced && name != "" || pandoc.IsLua(name):
	case name == "json":
		out.Writer = JSON
	case (name == "html" || name == "html5") && changes == "":
		out.Writer = HTML
	case name == "djot":
		out.Writer = Djot
	case name == "tree":
		out.Writer = Tree
	case !pandoc.Is(name, pandoc.Writable):
		return out, unknown("output", name, AllOutputNames())
	}
	if changes != "" && out.Writer != Pandoc {
		return out, report.Usagef("the output format %s has no extensions", name)
	}
	return out, nil
}

// Suffix returns the usual ending of a file in the format, with its dot.
func (out Output) Suffix() string { return pandoc.Suffix(out.Name) }

// IsBinary reports whether the format would garble a terminal.
func (out Output) IsBinary() bool { return pandoc.Is(out.Name, pandoc.Binary) }

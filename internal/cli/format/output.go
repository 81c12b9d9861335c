package format

import (
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/internal/cli/report"
)

// Writer is what writes a format.
type Writer uint8

// The writers.
const (
	JSON Writer = iota
	HTML
	Djot
	Pandoc // any other format
)

// Output is a format to write.
type Output struct {
	Writer Writer
	// Name is without extensions, and Spec with them.
	Name, Spec string
}

// OutputNames returns the names for --to that need no pandoc.
func OutputNames() []string { return []string{"djot", "html", "html5", "json"} }

// AllOutputNames returns [OutputNames], and then those that need pandoc.
func AllOutputNames() []string { return append(OutputNames(), strings.Fields(pandocOutputs)...) }

// ParseOutput reads the value of --to.
func ParseOutput(spec string) (Output, error) {
	name, changes := split(spec)
	out := Output{Name: name, Spec: spec}
	switch name {
	case "json":
		out.Writer = JSON
	case "html", "html5":
		out.Writer = HTML
	case "djot":
		out.Writer = Djot
	default:
		if out.Writer = Pandoc; strings.HasSuffix(spec, ".lua") { // a custom writer
			out.Name = spec
		} else if !slices.Contains(AllOutputNames(), name) {
			return out, unknown("output", name, AllOutputNames())
		}
		return out, nil
	}
	if changes != "" {
		return out, report.Usagef("the output format %s has no extensions", name)
	}
	return out, nil
}

// Suffix returns the usual ending of a file in the format, with its dot.
func (out Output) Suffix() string {
	switch out.Writer {
	case JSON:
		return ".json"
	case HTML:
		return ".html"
	case Djot:
		return ".dj"
	}
	return "." + pandocSuffix(out.Name)
}

// IsBinary reports whether the format would garble a terminal.
func (out Output) IsBinary() bool {
	return slices.Contains([]string{".docx", ".epub", ".odt", ".pdf", ".pptx", ".zip"}, out.Suffix())
}

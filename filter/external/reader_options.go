package external

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-json"

	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
)

// readerOptions is the value of PANDOC_READER_OPTIONS.
type readerOptions struct {
	Extensions            []string     `json:"extensions"`
	Standalone            bool         `json:"standalone"`
	Columns               int          `json:"columns"`
	TabStop               int          `json:"tab-stop"`
	IndentedCodeClasses   []string     `json:"indented-code-classes"`
	Abbreviations         []string     `json:"abbreviations"`
	DefaultImageExtension string       `json:"default-image-extension"`
	TrackChanges          string       `json:"track-changes"`
	StripComments         bool         `json:"strip-comments"`
	TypstInputs           *[][2]string `json:"typst-inputs,omitempty"`
}

// isStandalone reports whether pandoc, with a runner's options, makes a whole
// document and not a fragment.
func (j *job) isStandalone(r *Runner) bool {
	implying := []string{"standalone", "template", "include-in-header", "include-before-body", "include-after-body", "title-prefix", "self-contained"}
	return r.opts.Standalone || j.isBinary() ||
		slices.ContainsFunc(j.options(r), func(arg pandoc.Arg) bool { return slices.Contains(implying, arg.Name) && arg.IsOn() })
}

// readerOptions returns what pandoc would tell a JSON filter. The abbreviations are
// pandoc's own, so they are there only if it is to write.
func (j *job) readerOptions(ctx context.Context, r *Runner, api pandocjson.Version) string {
	o := readerOptions{
		Extensions: r.opts.ReaderExtensions, Standalone: j.isStandalone(r), Columns: 72, TabStop: 4,
		IndentedCodeClasses: []string{}, TrackChanges: "accept-changes",
	}
	if o.Extensions == nil {
		o.Extensions = []string{"auto_identifiers"}
	}
	inputs, abbreviations := [][2]string{}, ""
	if api != pandocjson.API122 {
		o.TypstInputs = &inputs
	}
	for _, arg := range j.options(r) {
		number, _ := strconv.Atoi(arg.Value) // pandoc will say what is wrong with it
		switch arg.Name {
		case "columns":
			o.Columns = cmp.Or(number, o.Columns)
		case "tab-stop":
			o.TabStop = cmp.Or(number, o.TabStop)
		case "indented-code-classes":
			o.IndentedCodeClasses = strings.Fields(strings.ReplaceAll(arg.Value, ",", " "))
		case "abbreviations":
			text, _ := os.ReadFile(arg.Value)
			abbreviations = string(text) + "\n"
		case "default-image-extension":
			o.DefaultImageExtension = arg.Value
		case "track-changes":
			o.TrackChanges = strings.TrimSuffix(arg.Value, "-changes") + "-changes"
		case "strip-comments":
			o.StripComments = arg.IsOn()
		case "typst-input":
			key, value, _ := strings.Cut(arg.Value, "=")
			inputs = append(inputs, [2]string{key, value})
		}
	}
	if abbreviations == "" && j.conversion != nil {
		if installed, err := r.pandoc(ctx); err == nil {
			abbreviations = r.ask(ctx, installed, "--print-default-data-file=abbreviations")
		}
	}
	o.Abbreviations = strings.FieldsFunc(abbreviations, func(r rune) bool { return r == '\n' || r == '\r' })
	slices.Sort(o.Abbreviations)
	o.Abbreviations = slices.Compact(o.Abbreviations)
	encoded, _ := json.Marshal(o) // its types always encode
	return string(encoded)
}

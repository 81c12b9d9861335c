package external

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/goccy/go-json"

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

// readerOptions returns what pandoc would tell a JSON filter. The abbreviations are
// pandoc's own, so they are there only if it is to write.
func (j *job) readerOptions(ctx context.Context, api pandocjson.Version) string {
	s := j.Settings
	o := readerOptions{
		Extensions: j.runner.opts.ReaderExtensions, Standalone: j.IsStandalone(),
		Columns: cmp.Or(s.Int("columns"), 72), TabStop: cmp.Or(s.Int("tab-stop"), 4),
		IndentedCodeClasses:   strings.Fields(strings.ReplaceAll(strings.Join(s.Last("indented-code-classes").Values, " "), ",", " ")),
		DefaultImageExtension: s.Text("default-image-extension"),
		TrackChanges:          strings.TrimSuffix(cmp.Or(s.Text("track-changes"), "accept"), "-changes") + "-changes",
		StripComments:         s.On("strip-comments"),
	}
	if o.Extensions == nil {
		o.Extensions = []string{"auto_identifiers"}
	}
	if api != pandocjson.API122 {
		o.TypstInputs = &[][2]string{}
		for _, input := range s.All("typst-input") {
			key, value, _ := strings.Cut(input, "=")
			*o.TypstInputs = append(*o.TypstInputs, [2]string{key, value})
		}
	}
	var abbreviations string // if they cannot be had, pandoc will say why
	if path := s.Text("abbreviations"); path != "" {
		abbreviations, _ = j.runner.readStream(ctx, path)
	} else if j.Writes {
		abbreviations, _ = j.runner.ask(ctx, j.installed.path, "--print-default-data-file=abbreviations")
	}
	o.Abbreviations = strings.FieldsFunc(abbreviations, func(r rune) bool { return r == '\n' || r == '\r' })
	slices.Sort(o.Abbreviations)
	o.Abbreviations = slices.Compact(o.Abbreviations)
	encoded, _ := json.Marshal(o) // its types always encode
	return string(encoded)
}

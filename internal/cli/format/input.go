// Package format knows the names and file suffixes of formats: those that the
// commands read and write, and those that only pandoc does.
package format

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/internal/charset"
	"github.com/djot2pandoc/djot2pandoc/internal/cli/report"
	"github.com/djot2pandoc/djot2pandoc/internal/cli/suggest"
	"github.com/djot2pandoc/djot2pandoc/reader"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown"
)

// Input is a format that the commands read. The zero value is Djot.
type Input struct {
	JSON bool
	// Markup is Djot if JSON is set, which is then how metadata files are read.
	Markup reader.Format
}

// InputNames returns the names for --from.
func InputNames() []string {
	return []string{"commonmark", "djot", "djot_strict", "gfm", "json", "markdown"}
}

func inputNamed(name string) (in Input, ok bool) {
	switch name {
	case "commonmark":
		in.Markup = markdown.CommonMark()
	case "djot":
	case "djot_strict":
		in.Markup = reader.DjotStrict()
	case "gfm":
		in.Markup = markdown.GFM()
	case "json":
		in.JSON = true
	case "markdown":
		in.Markup = markdown.Markdown()
	default:
		return in, false
	}
	return in, true
}

// ParseInput reads the value of --from, such as "djot+sourcepos".
func ParseInput(spec string) (Input, error) {
	name, changes := split(spec)
	in, ok := inputNamed(name)
	switch {
	case !ok && PandocReads(name):
		return in, report.Usagef("reading %s needs pandoc", name).
			WithHint("Run: pandoc -f %s -t json FILE | djot2pandoc -f json", spec)
	case !ok:
		return in, unknown("input", name, InputNames())
	case changes == "":
		return in, nil
	case in.JSON:
		return in, report.Usagef("the format json has no extensions")
	}
	changed, err := in.Markup.With(changes)
	if err != nil {
		return in, badExtension(in.Markup, changes, err)
	}
	return Input{Markup: changed}, nil
}

func badExtension(format reader.Format, changes string, err error) error {
	supported := slices.Sorted(maps.Keys(format.Extensions()))
	for _, name := range strings.FieldsFunc(changes, func(r rune) bool { return r == '+' || r == '-' }) {
		if meant := suggest.Closest(name, supported); meant != "" && meant != name {
			return report.Usagef("%v; did you mean %q?", err, meant)
		}
	}
	return report.Usagef("%v", err).WithHint("--list-extensions=%s lists those that are.", format.Name())
}

// InputOf returns the format that the suffix of path stands for.
func InputOf(path string) (in Input, ok bool) { return inputNamed(NameOf(path)) }

// IsDocument reports whether the suffix of path is that of Djot or Markdown.
func IsDocument(path string) bool { return NameOf(path) == "djot" || NameOf(path) == "markdown" }

// Name returns the name of the format, without extensions.
func (in Input) Name() string {
	if in.JSON {
		return "json"
	}
	return in.Markup.Name()
}

// Extensions returns each extension as "+name" if it is on and "-name" if not.
func (in Input) Extensions() []string {
	if in.JSON {
		return nil
	}
	on := in.Markup.Extensions()
	names := slices.Sorted(maps.Keys(on))
	for i, name := range names {
		if names[i] = "-" + name; on[name] {
			names[i] = "+" + name
		}
	}
	return names
}

// StartsJSON reports whether head, the first bytes of a file, are those of a
// Pandoc document in JSON. Djot's {#id} and {% comment %} are not.
func StartsJSON(head string) bool {
	text, _, _ := charset.Decode(head) // what is not text is not JSON
	text, isObject := strings.CutPrefix(strings.TrimSpace(text), "{")
	if !isObject {
		return false
	}
	text = strings.Join(strings.Fields(text), "")
	return strings.HasPrefix(text, `"pandoc-api-version":`) ||
		strings.HasPrefix(text, `"blocks":[`) || strings.HasPrefix(text, `"meta":{`)
}

// NameOf returns the name of the format that the suffix of path stands for, or
// "". It may be one that only pandoc knows.
func NameOf(path string) string {
	switch suffix := strings.TrimPrefix(strings.ToLower(filepath.Ext(path)), "."); suffix {
	case "dj", "djot":
		return "djot"
	case "md", "markdown":
		return "markdown"
	case "html", "htm":
		return "html"
	case "json":
		return "json"
	default:
		return pandocNameOf(suffix)
	}
}

// split parts "djot+a-b" into "djot" and "+a-b".
func split(spec string) (name, changes string) {
	if i := strings.IndexAny(spec, "+-"); i > 0 {
		return spec[:i], spec[i:]
	}
	return spec, ""
}

// unknown returns the error for a name that is none of the candidates.
func unknown(direction, name string, candidates []string) error {
	meant := NameOf("." + name)
	if !slices.Contains(candidates, meant) {
		meant = suggest.Closest(name, candidates)
	}
	if meant != "" {
		return report.Usagef("unknown %s format %q; did you mean %q?", direction, name, meant)
	}
	return report.Usagef("unknown %s format %q", direction, name).WithHint("--list-%s-formats lists them.", direction)
}

// Package format reads the values of --from and --to, which say whether we or pandoc
// read and write.
package format

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
	"github.com/djot2pandoc/djot2pandoc/internal/suggest"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// Input is a format that the commands read. The zero value is Djot.
type Input struct {
	JSON bool
	// Markup is Djot if JSON is set, which is then how metadata files are read.
	Markup     reader.Format
	ExpandTabs bool
	// ByPandoc says that pandoc reads it, as Spec or, if that is "", as it sees fit.
	ByPandoc bool
	Spec     string // the name, with any extensions
}

// pandocPrefix names pandoc's own reader or writer, as in "pandoc:html".
const pandocPrefix = "pandoc:"

// InputNames returns the names for --from.
func InputNames() []string {
	return []string{"commonmark", "djot", "djot_strict", "gfm", "json", "markdown"}
}

// AllInputNames returns [InputNames], and then those that need pandoc.
func AllInputNames() []string { return withPandocs(InputNames(), pandoc.Readable) }

func inputNamed(name string) (in Input, ok bool) {
	found, err := pipeline.ReaderNamed(name)
	markup, isMarkup := found.(pipeline.Markup)
	return Input{JSON: err == nil && !isMarkup, Markup: markup.Format, Spec: name}, err == nil
}

// Reader returns the pipeline's reader for a format that needs no pandoc.
func (in Input) Reader() pipeline.Reader {
	if in.JSON {
		return pipeline.JSON{}
	}
	return pipeline.Markup{Format: in.Markup, ExpandTabs: in.ExpandTabs}
}

// ParseInput reads the value of --from, such as "djot+sourcepos". If we lack only an
// extension, the result is the format without the changes.
func ParseInput(spec string) (Input, error) {
	spec, forced := strings.CutPrefix(lowered(spec), pandocPrefix)
	name, changes := pandoc.SplitFormat(spec)
	in, ok := inputNamed(name)
	switch {
	case forced && name != "" || !ok && pandoc.Is(name, pandoc.Readable) || pandoc.IsLua(name):
		return Input{ByPandoc: true, Spec: spec}, nil
	case !ok:
		return in, unknown("input", name, AllInputNames())
	case changes == "":
		return in, nil
	case in.JSON:
		return in, report.Usagef("the format json has no extensions")
	}
	changed, err := in.Markup.With(changes)
	if err != nil {
		return Input{Markup: in.Markup, Spec: spec}, badExtension(in.Markup, changes, err)
	}
	return Input{Markup: changed, Spec: spec}, nil
}

// lowered ignores case, as pandoc does, but for the path of a Lua reader or writer.
func lowered(spec string) string {
	if strings.Contains(spec, ".lua") {
		return spec
	}
	return strings.ToLower(spec)
}

func badExtension(format reader.Format, changes string, err error) error {
	supported := slices.Sorted(maps.Keys(format.Extensions()))
	for _, name := range strings.FieldsFunc(changes, func(r rune) bool { return r == '+' || r == '-' }) {
		if meant := suggest.Closest(name, supported); meant != "" && meant != name {
			return report.Usagef("%v; did you mean %q?", err, meant)
		}
	}
	hint := "--list-extensions=" + format.Name() + " lists those that are."
	if !strings.HasPrefix(format.Name(), "djot") {
		hint += " With filter-runner, pandoc reads the others."
	}
	return report.Usagef("%v", err).WithHint("%s", hint)
}

// InputOf returns the format that the suffix of path stands for.
func InputOf(path string) (in Input, ok bool) { return inputNamed(NameOf(path)) }

// Name returns the name of the format, without extensions.
func (in Input) Name() string {
	if in.ByPandoc {
		name, _ := pandoc.SplitFormat(in.Spec)
		return name
	}
	if in.JSON {
		return "json"
	}
	return in.Markup.Name()
}

// Extensions returns each extension as "+name" if it is on and "-name" if not.
func (in Input) Extensions() []string {
	if in.JSON || in.ByPandoc {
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

// NameOf returns the name of the format that the suffix of path stands for, or "".
// It may be one that only pandoc knows, but plain text has none.
func NameOf(path string) string {
	if name := pipeline.FormatOf(path); name != "" || pandoc.Is(pandoc.OutputOf(path), pandoc.Markdown) {
		return name
	}
	return pandoc.OutputOf(path)
}

// PandocInputOf returns the format, if only pandoc reads it, that the suffix of
// path stands for, or "".
func PandocInputOf(path string) string {
	if _, isOurs := InputOf(path); isOurs || IsText(path) {
		return ""
	}
	return pandoc.InputOf(path)
}

// IsText reports whether the suffix of path is that of plain text.
func IsText(path string) bool {
	return strings.EqualFold(filepath.Ext(path), ".txt") || strings.EqualFold(filepath.Ext(path), ".text")
}

// IsURL reports whether an input is on the web, where only pandoc can fetch it.
func IsURL(input string) bool {
	return strings.HasPrefix(input, "http://") || strings.HasPrefix(input, "https://")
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

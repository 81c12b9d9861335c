package options

import (
	"cmp"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/format"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
)

// settleInPlace refuses what has no meaning when the output is the input, edited.
func (p *parser) settleInPlace() error {
	flag := "--in-place"
	if p.Diff = p.Settings.On("diff"); p.Diff {
		flag = "--diff"
	}
	if p.InPlace = p.Diff || p.Settings.On("in-place"); !p.InPlace {
		return nil
	}
	for _, s := range p.Settings {
		switch s.Name {
		case "input-files", "from", "filter", "lua-filter", "target", "metadata", "metadata-file",
			"pandoc", "pandoc-api", "data-dir", "resource-path", "timeout", "max-size", "max-expansion", "verbosity":
		default:
			if s.Group != pandoc.Editing && s.Group != pandoc.Messages {
				return report.Usagef("%s does not work with %s, which only runs filters", s.Where(), flag)
			}
		}
	}
	if slices.Contains(p.Inputs, Stream) {
		return report.Usagef("%s needs files or folders, not standard input", flag)
	}
	for _, path := range p.Inputs {
		for _, name := range []string{p.Settings.Text("from"), cmp.Or(format.NameOf(path), "djot")} {
			if name != "" && !strings.HasPrefix(strings.ToLower(name), "djot") {
				return report.Usagef("%s edits only Djot, and %s is %s", flag, path, name)
			}
		}
	}
	p.Settings = append(p.Settings, pandoc.Set("to", "djot"))
	return nil
}

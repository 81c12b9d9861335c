package options

import (
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/format"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc/defaults"
)

// StatedInput returns the format of the inputs, unless a pipeline is left to tell
// it by their suffix or content. In a site it is that of a page.
func (o *Options) StatedInput() (in format.Input, stated bool) {
	if o.From != nil && o.contradicting() == "" {
		return *o.From, true
	}
	if len(o.Inputs) == 0 {
		return in, false
	}
	name := format.PandocInputOf(o.Inputs[0])
	if format.IsURL(o.Inputs[0]) && o.hasPandoc {
		return format.Input{ByPandoc: true}, true
	}
	if o.markdownIsPandocs && !slices.ContainsFunc(o.Inputs, func(path string) bool { return format.NameOf(path) != "markdown" }) {
		return format.Input{ByPandoc: true, Spec: "markdown"}, true
	}
	return format.Input{ByPandoc: true, Spec: name}, name != "" && o.hasPandoc
}

// contradicting returns an input whose suffix wins over the "from" of a defaults
// file, or "".
func (o *Options) contradicting() string {
	if o.Settings.Last("from").Key == "" {
		return ""
	}
	for _, path := range o.Inputs {
		if name := format.NameOf(path); (name == "djot" || name == "json") && !strings.Contains(o.From.Name(), name) {
			return path
		}
	}
	return ""
}

// InputFormat returns the format that -f or a suffix gives, or else Djot.
func (o *Options) InputFormat() format.Input {
	if in, stated := o.StatedInput(); stated {
		return in
	}
	for _, path := range o.Inputs {
		if in, ok := format.InputOf(path); ok {
			return in
		}
	}
	return format.Input{}
}

func (p *parser) settleFrom() error {
	p.hasPandoc = p.command.RunsPrograms
	p.markdownIsPandocs = len(p.DefaultsFiles) > 0 && p.OutputDir == "" &&
		(p.To.Writer == format.Pandoc || p.hasFilter(pandoc.LuaFilter) || p.hasFilter(pandoc.Citeproc))
	setting := p.Settings.Last("from")
	if setting.Text() == "" {
		return p.checkSuffixes()
	}
	from, err := format.ParseInput(setting.Text())
	spec := strings.ToLower(setting.Text())
	name, _ := pandoc.SplitFormat(spec)
	if setting.Key != "" && (name == "markdown" || err != nil && (name == "gfm" || name == "commonmark")) {
		from, err = format.Input{ByPandoc: true, Spec: spec}, nil
	}
	if err != nil {
		return placed(setting, err)
	}
	p.From = &from
	if path := p.contradicting(); path != "" {
		warning := defaults.Warning(setting, "%s: %s does not apply to %s, which is read as its suffix says", setting.Key, setting.Text(), path)
		warning.Code = report.CodeInputFormat
		if p.Warnings = append(p.Warnings, warning); p.OutputDir == "" {
			p.From = nil
			return nil
		}
	}
	switch {
	case !from.ByPandoc || p.command.RunsPrograms:
		return nil
	case setting.Key != "":
		return refuse(setting)
	}
	return report.Usagef("reading %s needs pandoc", from.Name()).
		WithHint("Run filter-runner with the same arguments,\nor: pandoc -f %s -t json FILE | djot2pandoc -f json", from.Spec)
}

// checkSuffixes refuses inputs of which pandoc would read some, and not all alike.
func (p *parser) checkSuffixes() error {
	if !p.hasPandoc || p.OutputDir != "" {
		return nil
	}
	first := p.Inputs[0]
	for _, other := range p.Inputs[1:] {
		if format.PandocInputOf(first) != format.PandocInputOf(other) && !format.IsURL(first) {
			return report.Usagef("%s and %s have different formats, but one document has one input format", first, other).
				WithHint("Give -f to read them all alike, or convert each to JSON and join those.")
		}
	}
	return nil
}

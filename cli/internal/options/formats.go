package options

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/format"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
)

// choice is the value of --from, --to or --output, and where it was given.
type choice struct {
	value string
	origin
}

func (p *parser) choose(field *choice) setter {
	return func(value string) error {
		field.origin = p.origin
		return text(&field.value)(value)
	}
}

// StatedInput returns the format of the inputs, unless a pipeline is left to tell
// it by their suffix or content. In a site it is that of a page.
func (o *Options) StatedInput() (in format.Input, stated bool) {
	if o.From != nil && (!o.fromYields || o.contradicting() == "") {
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

// contradicting returns an input whose suffix a defaults file's "from" must not
// override, or "".
func (o *Options) contradicting() string {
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

// settleFrom comes after the output and the filters are known.
func (p *parser) settleFrom() error {
	p.hasPandoc = p.command.RunsPrograms
	// A project of pandoc's stays one, unless that would be all that it needs pandoc for.
	p.markdownIsPandocs = len(p.DefaultsFiles) > 0 && p.needsPandocAnyway() && p.OutputDir == ""
	if p.from.value == "" {
		return p.checkSuffixes()
	}
	setting := p.from.setting
	from, err := format.ParseInput(p.from.value)
	spec := strings.ToLower(p.from.value)
	name, _ := pandoc.SplitFormat(spec)
	if setting != nil && (name == "markdown" || err != nil && (name == "gfm" || name == "commonmark")) {
		from, err = format.Input{ByPandoc: true, Spec: spec}, nil
	}
	if err != nil {
		return p.from.place(err)
	}
	p.From, p.fromYields = &from, setting != nil
	if path := p.contradicting(); p.fromYields && path != "" {
		p.Warnings = append(p.Warnings, setting.Diagnostic("%s: %s does not apply to %s, which is read as its suffix says", setting.Key, p.from.value, path))
		p.Warnings[len(p.Warnings)-1].Code = report.CodeInputFormat
		if p.OutputDir == "" {
			p.From = nil
			return nil
		}
	}
	switch {
	case !from.ByPandoc || p.command.RunsPrograms:
		return nil
	case setting != nil:
		return refuse(*setting)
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

// place gives an error about a value from a defaults file its line there.
func (o origin) place(err error) error {
	if failure, ok := errors.AsType[*report.Error](err); ok && o.setting != nil {
		failure.File, failure.Start = o.setting.File, o.setting.Position
	}
	return err
}

func (p *parser) settleTo() (err error) {
	fallback, bySuffix := p.command.defaultFormat, format.NameOf(p.Output)
	if p.OutputDir != "" {
		fallback = "html"
	}
	if p.command.RunsPrograms {
		bySuffix = format.PandocOutputOf(p.Output)
	}
	if p.To, err = format.ParseOutput(cmp.Or(p.to.value, bySuffix, fallback)); err != nil {
		return p.to.place(err)
	}
	switch {
	case bySuffix == "pdf" && p.To.Writer == format.HTML:
		p.To.Writer = format.Pandoc // a PDF by way of HTML
	case bySuffix == "pdf" && p.To.Writer != format.Pandoc:
		return report.Usagef("%s cannot be made of %s", p.Output, p.To.Name).WithHint("Leave out -t, or give the file another suffix.")
	case p.To.Writer == format.HTML:
		if why := p.whyPandocWritesHTML(); why != "" && p.command.RunsPrograms {
			p.To.Writer, p.WhyPandoc = format.Pandoc, "Pandoc has to write this HTML because of "+why+"."
		} else if len(p.passed) > 0 && !p.command.RunsPrograms {
			return report.Usagef("%s needs pandoc", why).WithHint("Run filter-runner with the same arguments.")
		}
	}
	switch chosen := cmp.Or(p.to, p.output); {
	case p.To.Writer != format.Pandoc || p.command.RunsPrograms:
		return nil
	case chosen.setting != nil:
		return refuse(*chosen.setting)
	}
	return p.needsPandoc()
}

// InputNames returns the formats that the command can read.
func (c Command) InputNames() []string {
	if c.RunsPrograms {
		return format.AllInputNames()
	}
	return format.InputNames()
}

package options

import (
	"cmp"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/format"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc/defaults"
)

// StatedInput returns the format of the inputs and who reads it, unless a pipeline is left
// to tell it by their suffix or content. In a site it is that of a page.
func (o *Options) StatedInput() (in format.Input, stated bool) {
	isNamed := o.From != nil && o.contradicting() == ""
	if isNamed {
		in = *o.From
	} else if in, stated = o.inputBySuffix(); !stated {
		return in, false
	}
	isSitePage := o.OutputDir != "" && !isNamed && !o.MovesBook
	if o.hasPandoc && pandoc.Is(in.Name(), pandoc.Markdown) {
		in.ByPandoc = in.ByPandoc || in.Name() == "markdown" && !isSitePage || o.hasReaderOptions()
		in.ExpandTabs = o.To.Writer != format.HTML && o.To.Writer != format.Djot // LaTeX, for one, cannot show a tab
	}
	return in, true
}

// inputBySuffix does as pandoc, where the first suffix that it knows decides. Inputs
// among which there is Djot or JSON are left to the pipeline.
func (o *Options) inputBySuffix() (in format.Input, found bool) {
	if !o.hasPandoc || len(o.Inputs) == 0 || !format.IsURL(o.Inputs[0]) && slices.ContainsFunc(o.Inputs, isDjotOrJSON) {
		return in, false
	}
	for _, path := range o.Inputs {
		switch name := pandoc.InputOf(path); {
		case format.IsURL(path):
			return format.Input{ByPandoc: true}, true
		case name == "markdown":
			return format.InputOf(".md")
		case name != "":
			return format.Input{ByPandoc: true, Spec: name}, true
		}
	}
	return in, false
}

func isDjotOrJSON(path string) bool {
	name := format.NameOf(path)
	return name == "djot" || name == "json"
}

func (o *Options) hasReaderOptions() bool { return len(o.Settings.With(pandoc.Reading)) > 0 }

// CanDoWithoutPandoc reports whether pandoc is to read Markdown that we could read too.
func (o *Options) CanDoWithoutPandoc() bool {
	if o.Query != NoQuery || !o.hasPandoc || o.Pandoc != "" || o.hasReaderOptions() {
		return false
	}
	in := cmp.Or(o.From, new(o.InputFormat()))
	return in.Markup.Name() == "markdown" && (o.From == nil && in.ByPandoc || o.From != nil && !in.ByPandoc)
}

// DoWithoutPandoc has us read that Markdown, with a warning.
func (o *Options) DoWithoutPandoc() {
	if o.hasPandoc = false; o.From == nil {
		ours, _ := format.InputOf(".md")
		o.From = &ours
	}
	o.Warnings = append(o.Warnings, diag.Diagnostic{Code: report.CodeInputFormat, Subject: "markdown",
		Message: "pandoc is not installed, so the input is read as CommonMark with extensions, which is not quite pandoc's Markdown"})
}

// contradicting returns an input whose suffix wins over the "from" of a defaults
// file, or "".
func (o *Options) contradicting() string {
	if o.Settings.Last("from").Key == "" {
		return ""
	}
	for _, path := range o.Inputs {
		if isDjotOrJSON(path) && !strings.Contains(o.From.Name(), format.NameOf(path)) {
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
	p.MovesBook = p.OutputDir != "" && p.To.Writer == format.Djot && len(p.Inputs) > 0 &&
		!slices.ContainsFunc(p.Inputs, func(path string) bool { return pandoc.InputOf(path) != "markdown" })
	setting := p.Settings.Last("from")
	if setting.Text() == "" {
		return p.checkSuffixes()
	}
	from, err := format.ParseInput(setting.Text())
	if err != nil && p.hasPandoc && pandoc.Is(from.Name(), pandoc.Markdown) { // it has an extension that we lack
		from, err = format.Input{ByPandoc: true, Spec: from.Spec}, nil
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

// checkSuffixes refuses Djot or JSON together with what only pandoc reads.
func (p *parser) checkSuffixes() error {
	ours := slices.IndexFunc(p.Inputs, isDjotOrJSON)
	other := slices.IndexFunc(p.Inputs, func(path string) bool { return format.PandocInputOf(path) != "" || format.IsURL(path) })
	if !p.hasPandoc || p.OutputDir != "" || ours < 0 || other < 0 || format.IsURL(p.Inputs[0]) {
		return nil
	}
	return report.Usagef("%s and %s have different formats, but one document has one input format", p.Inputs[ours], p.Inputs[other]).
		WithHint("Give -f to read them all alike, or convert each to JSON and join those.")
}

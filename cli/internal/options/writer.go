package options

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/format"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
)

// settleTo chooses the output format, and whether we or pandoc write it.
func (p *parser) settleTo() (err error) {
	fallback, bySuffix := p.command.defaultFormat, format.NameOf(p.Output)
	if p.OutputDir != "" {
		fallback = "html"
	}
	if p.command.RunsPrograms {
		bySuffix = pandoc.OutputOf(p.Output)
	}
	chosen := p.Settings.Last("to")
	if p.To, err = format.ParseOutput(cmp.Or(chosen.Text(), bySuffix, fallback)); err != nil {
		return placed(chosen, err)
	}
	switch {
	case bySuffix == "pdf" && p.To.Writer == format.HTML:
		p.To.Writer = format.Pandoc // a PDF by way of HTML
	case bySuffix == "pdf" && p.To.Writer != format.Pandoc:
		return report.Usagef("%s cannot be made of %s", p.Output, p.To.Name).WithHint("Leave out -t, or give the file another suffix.")
	case p.To.Writer == format.HTML:
		return p.settleHTML()
	case p.OutputDir != "" && p.Standalone && (p.To.Name == "html" || p.To.Name == "html5") && !strings.HasPrefix(chosen.Text(), "pandoc:"):
		return noNavigation("-t " + p.To.Spec)
	}
	if !chosen.IsSet() {
		chosen = p.Settings.Last("output")
	}
	switch {
	case p.To.Writer != format.Pandoc || p.command.RunsPrograms:
		return nil
	case chosen.Key != "":
		return refuse(chosen)
	}
	return p.needsPandoc()
}

// settleHTML has pandoc write the HTML if a setting asks for what only it can do.
func (p *parser) settleHTML() error {
	var why string
	if i := slices.IndexFunc(p.Settings, func(s pandoc.Setting) bool { return asksForPandocsHTML(s) && p.asksForMore(s) }); i >= 0 {
		if why = p.Settings[i].Where(); !p.command.RunsPrograms {
			return refuse(p.Settings[i])
		}
	} else if p.command.RunsPrograms && p.Template != "" && (p.Settings.Last("template").AfterDash || p.namesPandocTemplate()) {
		why = "the template " + p.Template
	} else if p.command.RunsPrograms && p.Template == "" && p.Standalone && p.OutputDir == "" {
		if path := filepath.Join(pandoc.DataDir(p.DataDir), "templates", "default.html5"); files.IsRegular(path) {
			why = "the template " + path
		}
	}
	if why != "" && p.OutputDir != "" && p.Standalone {
		return noNavigation(why)
	}
	if why != "" {
		p.To.Writer, p.WhyPandoc = format.Pandoc, "Pandoc has to write this HTML because of "+why+"."
	}
	return nil
}

func noNavigation(why string) error {
	return report.Usagef("%s needs pandoc's HTML, whose pages have no navigation and no search", why).
		WithHint("Leave it out, or give -t pandoc:html to have such pages.")
}

func asksForPandocsHTML(s pandoc.Setting) bool {
	return s.Has(pandoc.HTML) || s.Name == "math-method" && mathMethod(s.Text()) == 0
}

// asksForMore reports whether a setting is still in force, and asks for more than the
// commands do anyway.
func (o *Options) asksForMore(s pandoc.Setting) bool {
	last := o.Settings.Last(s.Name)
	if !s.IsSet() || !last.IsSet() || s.Type != pandoc.Filters && s.Text() != last.Text() {
		return false
	}
	switch s.Name {
	case "eol":
		return s.Text() != "lf"
	case "cite-method":
		return s.Text() != "citeproc"
	}
	return true
}

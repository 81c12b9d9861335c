package options

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/format"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc/flags"
	"github.com/djot2pandoc/djot2pandoc/internal/suggest"
)

// explain turns an error in the flags into one that says what to do.
func (p *parser) explain(err error) error {
	unknown, ok := errors.AsType[*flags.UnknownError](err)
	if !ok {
		return report.Usagef("%v", err)
	}
	var names []string
	for _, option := range &pandoc.Options {
		switch spellings := option.Spellings(); {
		case p.command.has(&option):
			for _, spelling := range spellings {
				if name, isLong := strings.CutPrefix(spelling, "--"); isLong {
					names = append(names, name)
				}
			}
		case !slices.Contains(spellings, unknown.Flag):
		case option.Group == pandoc.Programs:
			return report.Usagef("%s is an option of filter-runner; djot2pandoc never starts another program", unknown.Flag).
				WithHint("Run filter-runner with the same arguments. It writes HTML unless -t or -o says otherwise.")
		case option.Group == "":
			return report.Usagef("%s is an option of pandoc", unknown.Flag).
				WithHint("filter-runner takes all of those. It writes HTML unless -t or -o says otherwise.")
		}
	}
	if meant := suggest.Closest(strings.TrimLeft(unknown.Flag, "-"), names); meant != "" {
		return report.Usagef("%v; did you mean --%s?", unknown, meant)
	}
	return report.Usagef("%v", unknown).WithHint("%s --help lists the options.", p.command.Name)
}

// refuseKeys refuses a key of a defaults file that asks for a program, if the command
// starts none.
func (p *parser) refuseKeys() error {
	for _, s := range p.Settings {
		if !p.command.has(s.Option) && s.Name != "data-dir" && p.asksForMore(s) {
			return refuse(s)
		}
	}
	return nil
}

// refuse returns the error of djot2pandoc for a setting that needs another program.
func refuse(s pandoc.Setting) error {
	what, needs := cmp.Or(s.Key, s.Flag), "pandoc"
	switch s.Name {
	case "from", "to", "output", "math-method":
		if s.Key != "" {
			what += ": " + s.Text()
		} else {
			what += "=" + s.Text()
		}
	case "filter":
		needs = "another program"
	}
	return placed(s, report.Usagef("%s needs %s, and djot2pandoc never starts one", what, needs).WithHint("Run filter-runner with the same arguments."))
}

// placed gives an error about a key of a defaults file its line there.
func placed(s pandoc.Setting, err error) error {
	if failure, ok := errors.AsType[*report.Error](err); ok {
		failure.File, failure.Start = s.File, s.Position
	}
	return err
}

// warnOfUnused tells of the first of each kind of flag that has no effect, where under
// pandoc it might. A defaults file may serve several formats.
func (p *parser) warnOfUnused() {
	for _, reasonFor := range []func(pandoc.Setting) string{p.unusedByPandoc, p.unusedPageFlag} {
		for _, s := range p.Settings {
			if reason := reasonFor(s); reason != "" && p.asksForMore(s) {
				p.Warnings = append(p.Warnings, diag.Diagnostic{Code: report.CodeUnusedArgument, Subject: s.Where(), Message: s.Where() + " is ignored: " + reason})
				break
			}
		}
	}
}

func (p *parser) unusedByPandoc(s pandoc.Setting) (reason string) {
	if s.Group != "" && !asksForPandocsHTML(s) {
		return ""
	}
	switch in := p.InputFormat(); {
	case s.Key != "" || p.To.Writer == format.Pandoc:
	case asksForPandocsHTML(s) && !p.HasFilter(pandoc.LuaFilter):
		return "it is for pandoc's writers, such as -t pandoc:" + strings.Replace(p.To.Name, "tree", "native", 1)
	case s.AfterDash && !p.HasFilter(pandoc.LuaFilter) && !p.HasFilter(pandoc.Citeproc) && !in.ByPandoc:
		return "what follows -- is for pandoc, and " + p.To.Name + " is written without it"
	}
	return ""
}

func (p *parser) unusedPageFlag(s pandoc.Setting) (reason string) {
	isForPages := s.Group == pandoc.Pages && s.Type != pandoc.Switch && !asksForPandocsHTML(s)
	if isForPages && s.Key == "" && p.To.Writer != format.HTML && p.To.Writer != format.Pandoc {
		return "the output is " + p.To.Name + "; for a page, give -s -t html"
	}
	return ""
}

// needsPandoc shows two ways to a format that djot2pandoc does not write.
func (p *parser) needsPandoc() error {
	inputs, output := " FILE", ""
	if len(p.Inputs) == 1 && p.Inputs[0] != Stream {
		inputs = " " + report.ShellWord(p.Inputs[0])
	}
	if p.Settings.Text("to") != "" {
		output = " -t " + p.To.Spec
	}
	switch {
	case p.Output != Stream:
		output += " -o " + report.ShellWord(p.Output)
	case p.To.IsBinary():
		output += " -o out" + p.To.Suffix()
	}
	return report.Usagef("writing %s needs pandoc; djot2pandoc writes %s", p.To.Name, strings.Join(format.OutputNames(), ", ")).
		WithHint("Run: djot2pandoc%s | pandoc -f json%s\nor:  filter-runner%[1]s%[2]s", inputs, output)
}

package options

import (
	"errors"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc/defaults"
)

// addDefaults acts as if the file's settings stood here on the command line.
func (p *parser) addDefaults(name string) error {
	if name == "" {
		return errEmpty
	}
	loaded, err := defaults.Load(name, defaults.Options{DataDir: p.DataDir})
	p.DefaultsFiles = append(p.DefaultsFiles, loaded.Files...)
	if failure, ok := errors.AsType[*diag.Diagnostic](err); ok {
		return &report.Error{Diagnostic: *failure, Status: report.Failed}
	}
	p.Warnings = append(p.Warnings, loaded.Warnings...)
	p.takeInputs()
	defer func() { p.origin = origin{} }()
	for _, s := range loaded.Settings {
		p.origin = origin{spelling: s.Key, setting: &s}
		if err := p.apply(s); err != nil {
			if _, explained := errors.AsType[*report.Error](err); !explained {
				err = &report.Error{Diagnostic: s.Diagnostic("invalid value for %s: %v", s.Key, err), Status: report.BadUsage}
			}
			return err
		}
	}
	return nil
}

func (p *parser) apply(s defaults.Setting) error {
	switch s.Flag {
	case defaults.Inputs:
		if p.Inputs = append(p.Inputs, s.Values...); s.Values != nil && len(p.Inputs) == 0 {
			p.noInput = true
		}
	case defaults.Verbosity:
		return p.setVerbosity(strings.Join(s.Values, ""))
	case "metadata":
		for key, value := range s.Metadata {
			p.setMetadata(key, value)
		}
		if s.Metadata != nil {
			p.MetadataArgs = append(p.MetadataArgs, "--defaults="+s.JSON)
		}
	case "metadata-file":
		for _, path := range s.Values {
			p.MetadataFiles = append(p.MetadataFiles, MetadataFile{Path: path, IsMarkdown: true})
		}
	case "data-dir":
		p.DataDir = strings.Join(s.Values, "")
	case "resource-path":
		if p.ResourcePath = append(s.Values, p.ResourcePath...); len(s.Values) > 0 && !p.command.RunsPrograms {
			return refuse(s)
		}
	case "citeproc":
		return p.applyCiteproc(s)
	default:
		return p.applyAsFlag(s)
	}
	return nil
}

func (p *parser) setVerbosity(level string) error {
	if !slices.Contains([]string{"ERROR", "WARNING", "INFO", ""}, level) {
		return errors.New("want ERROR, WARNING or INFO")
	}
	p.Quiet, p.Verbose = level == "ERROR", level == "INFO"
	return nil
}

// applyCiteproc does as pandoc, where the key citeproc puts it before all filters.
func (p *parser) applyCiteproc(s defaults.Setting) error {
	switch {
	case !slices.Contains(s.Values, "true"):
	case !p.command.RunsPrograms:
		return refuse(s)
	case s.Key == "citeproc":
		p.Filters = slices.Insert(p.Filters, 0, Filter{Kind: Citeproc})
	default:
		p.Filters = append(p.Filters, Filter{Kind: Citeproc})
	}
	return nil
}

func (p *parser) applyAsFlag(s defaults.Setting) error {
	own, isOwn := find(p.ownFlags(), "--"+s.Flag)
	if !isOwn {
		return p.passSetting(s)
	}
	if field := map[string]*string{"output": &p.output.value, "template": &p.Template, "log": &p.Log, "extract-media": &p.ExtractMedia}[s.Flag]; field != nil {
		*field = "" // which an empty value leaves it
	}
	for _, value := range s.Values {
		if err := own.set(value); err != nil {
			return err
		}
	}
	if s.Flag == "math-method" && p.Math == 0 && s.Values != nil && !p.command.RunsPrograms {
		return refuse(s)
	}
	return nil
}

// passSetting gives pandoc a key that only it knows. It stays a key, unless the
// code that runs pandoc must be able to see it: a flag may have another meaning,
// or be deprecated, or be newer than the user's pandoc.
func (p *parser) passSetting(s defaults.Setting) error {
	arg := pandoc.Split([]string{"--" + s.Flag + "=" + strings.Join(s.Values, ",")})[0]
	isIdle := len(s.Values) == 0 || !asksForSomething(arg) || s.Flag == defaults.CiteMethod && s.Values[0] == "citeproc"
	switch {
	case !p.command.RunsPrograms && isIdle:
		return nil
	case !p.command.RunsPrograms:
		return refuse(s)
	case s.Flag == defaults.CiteMethod:
		arg.Effect = pandoc.Writing
	}
	arg.Words = []string{"--defaults=" + s.JSON}
	switch s.Flag {
	case "include-in-header", "include-before-body", "include-after-body", "title-prefix", "pdf-engine",
		"tab-stop", "abbreviations", "default-image-extension", "track-changes":
		arg.Words = nil
		for _, value := range s.Values {
			arg.Words = append(arg.Words, "--"+s.Flag+"="+value)
		}
	case "indented-code-classes":
		arg.Words = []string{"--" + s.Flag + "=" + arg.Value}
	case "file-scope", "strip-comments":
		if !isIdle {
			arg.Words = []string{"--" + s.Flag}
		}
	}
	if len(s.Values) == 0 {
		p.PandocArgs = append(p.PandocArgs, arg.Words...)
		return nil
	}
	p.pandocFiles = append(p.pandocFiles, s.Values...)
	return p.pass(arg, p.origin)
}

// refuse returns the error of djot2pandoc for a setting that needs another program.
func refuse(s defaults.Setting) error {
	key, needs := s.Key, "pandoc"
	switch s.Flag {
	case "from", "to", "output", "math-method":
		key += ": " + s.Values[0]
	case "filter":
		needs = "another program"
	}
	failure := &report.Error{Diagnostic: s.Diagnostic("%s needs %s, and djot2pandoc never starts one", key, needs), Status: report.BadUsage}
	return failure.WithHint("Run filter-runner with the same arguments.")
}

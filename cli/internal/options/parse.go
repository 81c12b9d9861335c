package options

import (
	"errors"
	"os"
	"slices"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/format"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc/defaults"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc/flags"
)

// parser fills in the Options of a command.
type parser struct {
	Options
	command Command
}

// Parse reads the arguments that follow the command's name, and the defaults files
// that they name. The error is a *[report.Error].
func (c Command) Parse(args []string) (*Options, error) {
	p := &parser{command: c}
	if err := p.readSettings(args); err != nil {
		return nil, err
	}
	if err := p.fillFields(); err != nil {
		return nil, err
	}
	if queries := p.Settings.With(pandoc.Query); len(queries) > 0 {
		return &p.Options, p.settleQuery(queries)
	}
	for _, settle := range []func() error{p.refuseKeys, p.settleFiles, p.settleInPlace, p.settleTo, p.settleFrom, p.checkFrontMatter, p.checkStreams} {
		if err := settle(); err != nil {
			return nil, err
		}
	}
	if p.Standalone && (p.To.Writer == format.HTML || p.WhyPandoc != "" && p.Template == "") {
		p.AutoCrossref, p.AutoCiteproc = !p.Settings.Given("crossref"), !p.Settings.Given("citeproc") && !p.HasFilter(pandoc.Citeproc)
	}
	p.warnOfUnused()
	return &p.Options, nil
}

// readSettings lists the flags, with the keys of each defaults file in its place.
func (p *parser) readSettings(args []string) error {
	typed, afterDash, err := flags.Syntax{Has: p.command.has, Shortens: p.command.RunsPrograms}.Parse(args)
	if err != nil {
		return p.explain(err)
	}
	more, err := p.readAfterDash(afterDash)
	if err != nil {
		return err
	}
	for _, s := range append(typed, more...) {
		if s.Name != "defaults" {
			p.Settings = append(p.Settings, s)
			continue
		}
		loaded, err := defaults.Load(s.Text(), defaults.Options{DataDir: p.Settings.Text("data-dir")})
		if failure, ok := errors.AsType[*diag.Diagnostic](err); ok {
			return &report.Error{Diagnostic: *failure, Status: report.Failed}
		}
		p.Settings = append(p.Settings, loaded.Settings...)
		p.DefaultsFiles = append(p.DefaultsFiles, loaded.Files...)
		p.Warnings = append(p.Warnings, loaded.Warnings...)
	}
	return nil
}

// readAfterDash reads what follows "--": pandoc's command line or, for a command that
// starts no pandoc, the names of inputs.
func (p *parser) readAfterDash(words []string) (settings pandoc.Settings, err error) {
	if p.command.RunsPrograms {
		if settings, words, err = flags.Pandoc().Parse(words); err != nil {
			return nil, p.explain(err)
		}
	}
	for i, s := range settings {
		if settings[i].AfterDash = true; s.Name == "from" || s.Name == "to" || s.Name == "output" {
			return nil, report.Usagef("%s must come before --, since %s needs to know it", s.Spellings()[0], p.command.Name)
		}
	}
	if len(words) > 0 {
		settings = append(settings, pandoc.Set(defaults.Inputs, words...))
	}
	return settings, nil
}

func (p *parser) settleFiles() error {
	if len(p.Inputs) == 0 && p.Settings.Given(defaults.Inputs) { // as in "input-files: []"
		p.Inputs = []string{os.DevNull}
	} else if len(p.Inputs) == 0 || p.Settings.On("ignore-args") {
		p.Inputs = []string{Stream}
	}
	switch first := slices.Index(p.Inputs, Stream); {
	case slices.Contains(p.Inputs, ""):
		return report.Usagef("the name of an input is empty")
	case p.OutputDir != "" && p.Output != Stream:
		return report.Usagef("-o writes one file and --output-dir many; give only one of them")
	case p.OutputDir != "" && p.ExtractMedia != "":
		return report.Usagef("--extract-media does not work with --output-dir, whose pages could overwrite each other's images")
	case p.CopyAssets && p.OutputDir == "":
		return report.Usagef("--copy-assets needs --output-dir, the folder to copy to")
	case p.Log == Stream && p.Output == Stream && p.OutputDir == "":
		return report.Usagef("the log and the document cannot both go to standard output; add -o FILE")
	case p.OutputDir != "" && first >= 0:
		return report.Usagef("--output-dir needs files or folders to convert, not standard input")
	case first >= 0 && slices.Contains(p.Inputs[first+1:], Stream):
		return report.Usagef("standard input can be read only once")
	}
	return nil
}

// checkStreams refuses a pipe that the pandoc of each page would have to read.
func (p *parser) checkStreams() error {
	if p.OutputDir == "" || len(p.Inputs) == 1 && !files.IsFolder(p.Inputs[0]) {
		return nil
	}
	for _, s := range p.Settings {
		if s.Type != pandoc.Filters && (p.To.Writer != format.Pandoc || !s.Has(pandoc.Content) || s.Has(pandoc.Metadata)) {
			continue
		}
		if i := slices.IndexFunc(s.Values, func(path string) bool { return path != os.DevNull && files.IsStream(path) }); i >= 0 {
			return report.Usagef("%s can be read only once, and each page of --output-dir needs it; give a file", s.Values[i])
		}
	}
	return nil
}

func (p *parser) checkFrontMatter() error {
	switch {
	case !p.FrontMatter:
	case p.WhyPandoc != "":
		return report.Usagef("--front-matter does not work with HTML that pandoc writes").WithHint("%s", p.WhyPandoc)
	case p.To.Writer != format.HTML:
		return report.Usagef("--front-matter goes above HTML, and the output is %s", p.To.Name).WithHint("Add -t html.")
	case p.Standalone:
		return report.Usagef("--front-matter goes above a fragment, for a site generator; it does not work with -s or --template")
	case p.Safe:
		return report.Usagef("--front-matter copies the front matter unchanged, which --safe cannot allow")
	case len(p.Inputs) > 1 && p.OutputDir == "":
		return report.Usagef("--front-matter needs one input, or --output-dir")
	}
	return nil
}

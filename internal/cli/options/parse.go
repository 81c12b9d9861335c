package options

import (
	"cmp"
	"io"
	"slices"

	"github.com/spf13/pflag"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/cli/format"
	"github.com/djot2pandoc/djot2pandoc/internal/cli/report"
)

// parser holds what cannot be settled until all flags are known.
type parser struct {
	Options
	command Command

	from, to       string
	querySubject   string
	bibliographies []string
	csl            string
}

// Parse reads the arguments that follow the command's name. The error is a
// *[report.Error].
func (c Command) Parse(args []string) (*Options, error) {
	p := &parser{command: c}
	flags := p.flagSet()
	if err := checkDashes(flags, args); err != nil {
		return nil, err
	}
	if err := flags.Parse(args); err != nil {
		return nil, p.explain(err, args)
	}
	p.Inputs = flags.Args()
	if dash := flags.ArgsLenAtDash(); dash >= 0 && c.RunsPrograms {
		p.Inputs, p.PandocArgs = p.Inputs[:dash:dash], p.Inputs[dash:]
	}
	if p.Output == "" || p.Output == "/dev/stdout" {
		p.Output = Stream
	}
	if p.Query != NoQuery {
		return &p.Options, p.settleQuery()
	}
	p.settleCitations()
	p.Standalone = p.Standalone || p.Template != ""
	return &p.Options, cmp.Or(p.settleFiles(), p.settleFrom(), p.settleTo(), p.checkPandocArgs())
}

// noValue is what pflag passes for an optional argument that is left out. No
// command line can hold it.
const noValue = "\x00"

// value makes a setter a [pflag.Value].
type value setter

func (v value) Set(argument string) error {
	if argument == noValue {
		argument = ""
	}
	return v(argument)
}
func (value) String() string { return "" }
func (value) Type() string   { return "" }

func (p *parser) flagSet() *pflag.FlagSet {
	flags := pflag.NewFlagSet(p.command.Name, pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	for _, group := range p.groups() {
		for _, f := range group.Flags {
			var bare string
			if f.Value == "" {
				bare = "true"
			} else if f.Optional {
				bare = noValue
			}
			flags.AddFlag(&pflag.Flag{Name: f.Name, Shorthand: f.Short, Value: value(f.set), NoOptDefVal: bare})
			if f.Alias != "" {
				flags.AddFlag(&pflag.Flag{Name: f.Alias, Shorthand: f.AliasShort, Value: value(f.set), NoOptDefVal: bare})
			}
		}
	}
	return flags
}

// settleQuery also takes a query's subject after a space, as in "-D html".
func (p *parser) settleQuery() error {
	if p.Query != DefaultTemplate {
		p.Output = Stream
	}
	if p.querySubject == "" && len(p.Inputs) == 1 && format.NameOf(p.Inputs[0]) == "" {
		p.querySubject = p.Inputs[0]
	}
	switch p.Query {
	case Extensions:
		p.from = cmp.Or(p.querySubject, p.from, "djot")
		return p.settleFrom()
	case DefaultTemplate:
		if out, _ := format.ParseOutput(cmp.Or(p.querySubject, "html")); out.Writer != format.HTML {
			return report.Usagef("only html has a template here").WithHint("For pandoc's, run: pandoc -D %s", p.querySubject)
		}
	}
	return nil
}

func (p *parser) settleCitations() {
	if p.bibliographies != nil {
		var files ast.MetaList
		for _, file := range p.bibliographies {
			files = append(files, ast.MetaString(file))
		}
		p.setMetadata("bibliography", files)
	}
	if p.csl != "" {
		p.setMetadata("csl", ast.MetaString(p.csl))
	}
}

func (p *parser) settleFiles() error {
	if len(p.Inputs) == 0 {
		p.Inputs = []string{Stream}
	}
	switch first := slices.Index(p.Inputs, Stream); {
	case slices.Contains(p.Inputs, ""):
		return report.Usagef("the name of an input is empty")
	case p.OutputDir != "" && p.Output != Stream:
		return report.Usagef("-o writes one file and --output-dir many; give only one of them")
	case p.OutputDir != "" && p.ExtractMedia != "":
		return report.Usagef("--extract-media does not work with --output-dir, whose pages could overwrite each other's images")
	case p.Log == Stream && p.Output == Stream && p.OutputDir == "":
		return report.Usagef("the log and the document cannot both go to standard output; add -o FILE")
	case format.IsDocument(p.Log):
		return report.Usagef("--log would write JSON over the document %s; give it a name such as log.json", p.Log)
	case p.OutputDir != "" && first >= 0:
		return report.Usagef("--output-dir needs files or folders to convert, not standard input")
	case first >= 0 && slices.Contains(p.Inputs[first+1:], Stream):
		return report.Usagef("standard input can be read only once")
	}
	return nil
}

func (p *parser) settleFrom() error {
	if p.from == "" {
		return nil
	}
	from, err := format.ParseInput(p.from)
	p.From = &from
	return err
}

func (p *parser) settleTo() (err error) {
	fallback := p.command.defaultFormat
	if p.OutputDir != "" {
		fallback = "html"
	}
	if p.To, err = format.ParseOutput(cmp.Or(p.to, format.NameOf(p.Output), fallback)); err != nil {
		return err
	}
	if p.To.Writer == format.Pandoc && !p.command.RunsPrograms {
		return p.needsPandoc()
	}
	if p.To.Writer == format.HTML && p.command.RunsPrograms && format.NameOf(p.Output) == "pdf" {
		p.To.Writer = format.Pandoc // a PDF by way of HTML
	}
	return nil
}

// checkPandocArgs refuses what would undo the care taken of the output file.
func (p *parser) checkPandocArgs() error {
	for _, arg := range p.PandocArgs {
		if f, ok := find(p.fileFlags(), arg); ok && slices.Contains([]string{"from", "to", "output"}, f.Name) {
			return report.Usagef("%s must come before --, since %s needs to know it", arg, p.command.Name)
		}
	}
	return nil
}

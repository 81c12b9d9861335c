package options

import (
	"cmp"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/format"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
)

// settleQuery acts on the last of the queries, or on --help. It also takes a query's
// subject after a space, as in "-D html".
func (p *parser) settleQuery(queries pandoc.Settings) error {
	query := queries[len(queries)-1]
	if queries.On("help") {
		query = queries.Last("help")
	}
	subject := query.Text()
	if subject == "" && len(p.Inputs) == 1 && format.NameOf(p.Inputs[0]) == "" {
		subject = p.Inputs[0]
	}
	switch query.Name {
	case "help":
		p.Query = Help
	case "version":
		p.Query = Version
	case "list-input-formats":
		p.Query = InputFormats
	case "list-output-formats":
		p.Query = OutputFormats
	case "dump-args": // the output is named, and not written
		p.Query, p.Inputs = Arguments, append([]string{p.Output}, p.Inputs...)
	case "list-extensions":
		p.Query, p.Output = Extensions, Stream
		return p.settleExtensions(cmp.Or(subject, p.Settings.Text("from"), "djot"))
	case "print-default-template":
		p.Query = DefaultTemplate
		return p.settleTemplate(cmp.Or(subject, "html"))
	default:
		p.askPandoc(query)
		return nil
	}
	p.Output = Stream
	return nil
}

func (p *parser) settleTemplate(spec string) error {
	switch out, err := format.ParseOutput(spec); {
	case out.Writer == format.HTML:
	case err == nil && p.command.RunsPrograms:
		p.askPandoc(pandoc.Set("print-default-template", out.Spec))
	default:
		return report.Usagef("only html has a template here").WithHint("For pandoc's, run: pandoc -D %s", spec)
	}
	return nil
}

func (p *parser) settleExtensions(spec string) error {
	in, err := format.ParseInput(spec)
	out, outErr := format.ParseOutput(spec)
	switch p.From = &in; {
	case p.command.RunsPrograms && (in.ByPandoc || in.Spec == "markdown"):
		p.askPandoc(pandoc.Set("list-extensions", in.Spec))
	case p.command.RunsPrograms && err != nil && outErr == nil && out.Writer == format.Pandoc:
		p.askPandoc(pandoc.Set("list-extensions", out.Spec))
	case in.ByPandoc:
		return report.Usagef("reading %s needs pandoc", in.Name()).WithHint("Run: pandoc --list-extensions=%s", in.Spec)
	default:
		return err
	}
	return nil
}

func (p *parser) askPandoc(query pandoc.Setting) {
	if p.Query = PandocQuery; p.DataDir != "" {
		p.QueryArgs = []string{"--data-dir=" + p.DataDir}
	}
	p.QueryArgs = append(p.QueryArgs, query.Args(nil)...)
}

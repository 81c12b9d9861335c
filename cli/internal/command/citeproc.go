package command

import (
	"context"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/internal/pandoc"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
)

// citeproc returns citeproc alone: as it was asked for, or else as it runs by itself on
// our pages. It is nil if it is to do neither.
func (r *run) citeproc() filter.Filter {
	switch {
	case r.HasFilter(pandoc.Citeproc):
		return r.command.Programs.Citeproc(r.conversion())
	case r.AutoCiteproc:
		return pipeline.IfCited(filter.Func(r.tryCiteproc))
	}
	return nil
}

// tryCiteproc only warns if citeproc cannot run, since nobody has asked for it.
func (r *run) tryCiteproc(ctx context.Context, doc *ast.Document, env filter.Env) error {
	warning := diag.Diagnostic{Code: report.CodeUnresolvedCitations, Message: "the citations are not resolved"}
	switch {
	case r.command.Programs == nil:
		warning.Hint = "run filter-runner with the same arguments"
	case r.Safe:
		warning.Hint = "with --safe, that needs --citeproc"
	case r.Pandoc == "" && !r.command.Programs.HasPandoc():
		warning.Hint = "install pandoc, or give --citeproc=false"
	default:
		r.process.catchSignals()
		err := r.command.Programs.Citeproc(r.conversion()).Apply(ctx, doc, env)
		if err == nil || ctx.Err() != nil {
			return err
		}
		warning.Message += ": " + err.Error()
		warning.Hint = "check the bibliography and the style, or give --citeproc=false"
	}
	env.Report(warning)
	return nil
}

// conversion returns what [Programs] need for work that belongs to no one page.
func (r *run) conversion() Conversion {
	return Conversion{Options: r.Options, Messages: r.messages, Stdout: r.streams.Out, Inputs: &r.inputs}
}

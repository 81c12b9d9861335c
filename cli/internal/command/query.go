package command

import (
	"bytes"
	"context"
	"io"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/options"
	"github.com/djot2pandoc/djot2pandoc/internal/version"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

func (r *run) query(ctx context.Context) error {
	var answer bytes.Buffer
	if r.Query != options.PandocQuery {
		answer.WriteString(r.command.answer(r.Options))
	} else if err := r.command.Programs.Ask(ctx, r.Options, &answer, r.messages); err != nil {
		return r.explain(err)
	}
	return r.writeTo(r.Output, func(w io.Writer) error {
		_, err := answer.WriteTo(w)
		return err
	})
}

// answer returns what a query prints.
func (c Command) answer(opts *options.Options) string {
	var lines []string
	switch opts.Query {
	case options.Version:
		lines = []string{c.Name + " " + version.String()}
	case options.InputFormats:
		lines = c.InputNames()
	case options.OutputFormats:
		lines = c.OutputNames()
	case options.Extensions:
		lines = opts.From.Extensions()
	case options.Arguments:
		lines = opts.Inputs
	case options.DefaultTemplate:
		return writer.DefaultHTMLTemplate()
	default:
		return c.Help()
	}
	return strings.Join(append(lines, ""), "\n")
}

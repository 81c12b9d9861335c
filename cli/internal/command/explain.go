package command

import (
	"errors"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// explain gives an error of the pipeline its exit status, and the advice that
// names flags. A reader that has seen enough of the output is no failure at all.
func (r *run) explain(err error) error {
	if explained, ok := errors.AsType[*report.Error](err); ok {
		return explained
	}
	cause, ok := errors.AsType[*diag.Diagnostic](err)
	if !ok {
		return err
	}
	failure := &report.Error{Diagnostic: *cause, Status: report.Failed}
	limit, _ := errors.AsType[*reader.LimitError](err)
	switch {
	case errors.Is(err, files.ErrOverwrites) && (r.OutputDir == "" || cause.File == r.Log):
		failure.Status = report.BadUsage
	case cause.Code == filter.CodeFilter:
		failure.Status = report.FilterFailed
	case limit != nil && limit.Limit == reader.ExpansionLimit:
		failure.Message += "; --max-expansion raises it"
	case limit != nil && limit.Limit == reader.SizeLimit:
		failure.Message += "; --max-size raises it"
	case cause.Code == pipeline.CodeMixedFormats:
		failure.Status, failure.Hint = report.BadUsage, "Give -f to read them all alike, or convert each to JSON and join those."
	case cause.Code == pipeline.CodeNotText && cause.File == stdinName:
		failure.Hint = "If pandoc can read it, run: pandoc -f FORMAT -t json | " + r.command.Name + " -f json"
	case cause.Code == pipeline.CodeNotText:
		failure.Hint = "If pandoc can read it, run: " + r.throughPandoc(cause.File)
	case errors.Is(err, files.ErrFolder) && cause.File != r.Output && r.OutputDir == "":
		failure.Hint = "To convert each document in it, add --output-dir DIR."
	case files.IsClosedPipe(err):
		return nil
	}
	return failure
}

func (r *run) throughPandoc(path string) string {
	return "pandoc " + report.ShellWord(path) + " -t json | " + r.command.Name + " -f json"
}

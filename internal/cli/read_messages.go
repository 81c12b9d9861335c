package cli

import (
	"errors"

	"github.com/djot2pandoc/djot2pandoc/internal/charset"
	"github.com/djot2pandoc/djot2pandoc/internal/cli/format"
	"github.com/djot2pandoc/djot2pandoc/internal/cli/report"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// warnOfSuffixes tells of a file such as page.html, which pandoc would have read
// as what it is.
func (j Job) warnOfSuffixes(in *input) {
	for _, path := range j.Inputs {
		if _, known := format.InputOf(path); j.From == nil && !known && format.PandocReads(format.NameOf(path)) {
			j.Report.Warn(report.Message{File: path, Code: report.CodeInputFormat, Subject: format.NameOf(path),
				Text: "reading this as " + in.format.Name() + "; if it is " + format.NameOf(path) + ", run: " + j.throughPandoc(path)})
		}
	}
}

// warn reports a reader's warnings. If the document may still gain targets, it
// holds back those about #links.
func (j Job) warn(in *input, warnings []reader.Warning, mayGainTargets bool) {
	for _, warning := range warnings {
		if mayGainTargets && warning.Code == reader.CodeMissingTarget {
			in.heldBack = append(in.heldBack, warning)
		} else {
			j.Report.Warn(messageOf(warning))
		}
	}
}

func messageOf(w reader.Warning) report.Message {
	return report.Message{File: w.File, Line: w.Line, Column: w.Column, Code: w.Code, Subject: w.Subject, Text: w.Message}
}

func readerFailure(err error) *report.Error {
	cause, ok := errors.AsType[*reader.Error](err)
	if !ok {
		return report.Filef("", "%v", err)
	}
	failure := report.Filef(cause.File, "%v", cause.Err)
	failure.Line, failure.Column = cause.Line, cause.Column
	return failure
}

func isText(data string) bool {
	_, _, err := charset.Decode(data)
	return err == nil
}

// hintAtPandoc adds to the refusal of a binary file how to read it after all.
func (j Job) hintAtPandoc(failure *report.Error) *report.Error {
	if failure.File == stdinName {
		return failure.WithHint("If pandoc can read it, run: pandoc -f FORMAT -t json | %s -f json", j.run.command.Name)
	}
	return failure.WithHint("If pandoc can read it, run: %s", j.throughPandoc(failure.File))
}

func (j Job) throughPandoc(path string) string {
	return "pandoc " + report.ShellWord(path) + " -t json | " + j.run.command.Name + " -f json"
}

package markup

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/djot2pandoc/djot2pandoc/diag"
)

// The codes of warnings.
const (
	CodeFrontMatter         = "front-matter"
	CodeUndefinedReference  = "undefined-reference"
	CodeDuplicateReference  = "duplicate-reference"
	CodeUndefinedFootnote   = "undefined-footnote"
	CodeDuplicateFootnote   = "duplicate-footnote"
	CodeUnusedFootnote      = "unused-footnote"
	CodeDuplicateIdentifier = "duplicate-identifier"
	CodeMissingTarget       = "missing-target"
	CodeUnattachedAttribute = "unattached-attribute"
	CodeInvalidAttribute    = "invalid-attribute"
	CodeInvalidFence        = "invalid-fence"
	CodeUnclosedDiv         = "unclosed-div"
	CodeStrayCaption        = "stray-caption"
	CodeShortRow            = "short-row"
	CodeLongRow             = "long-row"
	CodeInvalidListTable    = "invalid-list-table"
	CodeRawHTML             = "raw-html"
	CodeMarkdownHabit       = "markdown-habit"
	CodePandocMarkdown      = "pandoc-markdown"
)

// warning is compact, since a generated document can have very many.
type warning struct {
	at                           Place // in an input
	code, subject, message, hint string
}

// Warn records a warning. Subject is the label, identifier or URL in question.
func (j *Job) Warn(at Place, code, subject, message string) { j.Advise(at, code, subject, message, "") }

// Advise records a warning with a hint that says what to write instead.
func (j *Job) Advise(at Place, code, subject, message, hint string) {
	if at.Offset < at.File.misread && (code == CodeMarkdownHabit || code == CodePandocMarkdown) {
		return
	}
	j.warnings.Add(warning{at.inInput(), code, subject, message, hint})
}

// diagnostics returns the warnings in the order of the text, without those that
// are repeated because a piece of text was read twice.
func (j *Job) diagnostics() []diag.Diagnostic {
	warnings := slices.SortedFunc(j.warnings.All(), func(a, b *warning) int {
		if order := cmp.Or(a.at.File.order-b.at.File.order, a.at.Offset-b.at.Offset); order != 0 {
			return order
		}
		return cmp.Compare(a.message, b.message)
	})
	warnings = slices.CompactFunc(warnings, func(a, b *warning) bool { return *a == *b })
	list := slices.Grow([]diag.Diagnostic(nil), len(warnings))
	for _, w := range warnings {
		d := w.at.diagnostic()
		d.Code, d.Subject, d.Message, d.Hint = w.code, w.subject, w.message, w.hint
		list = append(list, d)
	}
	return list
}

// diagnostic returns a diagnostic that has only its place.
func (p Place) diagnostic() diag.Diagnostic {
	p = p.inInput()
	d := diag.Diagnostic{File: p.File.Name}
	if d.Start.Line, d.Start.Column = p.Position(); p.End > p.Offset {
		d.End.Line, d.End.Column = p.File.At(p.End).Position()
	}
	return d
}

// describe names a place for a message about another place.
func describe(place, from Place) string {
	line, _ := place.Position()
	if place.File.input == from.File.input {
		return fmt.Sprintf("line %d", line)
	}
	return fmt.Sprintf("%s:%d", place.File.Name, line)
}

package markup

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/djot2pandoc/djot2pandoc/internal/slab"
)

// The codes of warnings.
const (
	CodeEncoding            = "encoding"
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
	CodeRawHTML             = "raw-html"
)

// Warning has the fields of reader.Warning.
type Warning struct {
	File         string
	Line, Column int
	Code         string
	Subject      string
	Message      string
}

// warnings is compact, since a generated document can have very many.
type warnings struct {
	slab slab.Slab[Warning]
	list []orderedWarning
}

type orderedWarning struct {
	fileOrder int
	*Warning
}

// Warn records a warning. Subject is the label, identifier or URL in question.
func (j *Job) Warn(at Place, code, subject, message string) {
	line, column := at.Position()
	j.warnAt(at.File, line, column, code, subject, message)
}

func (j *Job) warnAt(file *File, line, column int, code, subject, message string) {
	warning := j.warnings.slab.Put(Warning{file.Name, line, column, code, subject, message})
	j.warnings.list = slab.Append(j.warnings.list, orderedWarning{file.order, warning})
}

// sorted returns the warnings in the order of the text, without those that are
// repeated because a piece of text was read twice.
func (w *warnings) sorted() []*Warning {
	slices.SortFunc(w.list, func(a, b orderedWarning) int {
		if order := cmp.Or(a.fileOrder-b.fileOrder, a.Line-b.Line, a.Column-b.Column); order != 0 {
			return order
		}
		return cmp.Compare(a.Message, b.Message)
	})
	sorted := make([]*Warning, len(w.list))
	for i, warning := range w.list {
		sorted[i] = warning.Warning
	}
	return slices.CompactFunc(sorted, func(a, b *Warning) bool { return *a == *b })
}

// describe names a place for a message about another place.
func describe(place, from Place) string {
	line, _ := place.Position()
	if place.File.input == from.File.input {
		return fmt.Sprintf("line %d", line)
	}
	return fmt.Sprintf("%s:%d", place.File.Name, line)
}

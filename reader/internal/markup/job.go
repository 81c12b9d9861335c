package markup

import (
	"context"
	"fmt"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/expansion"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
	"github.com/djot2pandoc/djot2pandoc/internal/slab"
)

// Options is reader.Options with the defaults filled in.
type Options struct {
	Format
	Limits
	// Citations is also set if the metadata names or holds works to cite.
	Citations        bool
	Reference        func(label string) (ast.Target, bool)
	ImagePath        func(source, path string) (string, *diag.Diagnostic)
	Phrases          bool
	Lang             string
	WarnOfTextInHTML bool
	Record           *record.Record
}

// Limits has the limits of reader.Options, with the defaults filled in.
type Limits struct {
	MaxSize      int64
	MaxDepth     int
	MaxExpansion int64
}

// Limit names a field of Limits.
type Limit string

// LimitError reports input that passes a limit. Package reader exports it.
type LimitError struct {
	Limit   Limit
	Max     int64
	Message string
}

func (e *LimitError) Error() string { return e.Message }

// Job is the reading of one document from one or more files.
type Job struct {
	Options
	part

	ctx      context.Context
	files    []*File
	parser   Parser
	warnings slab.List[warning]
	failure  error // that of ctx, or a *diag.Diagnostic
	// frontMatterFailure did not stop a reading that makes a record.
	frontMatterFailure error
	expanded           int64
	size               int64 // of the sources
	headings           int64

	identifiers identifiers
	links       slab.List[link]
	notes       notes
	// pandocValues says that metadata values are typed as by pandoc's Markdown.
	pandocValues bool
	joinsLines   bool // whether EastAsianLineBreaks is on
	hasCites     bool
	rebases      bool // whether RebaseRelativePaths is on
}

// Inputs returns the files of the document, each with its Start set, for a
// parser that must know every definition before it reads any text.
func (j *Job) Inputs() []*File { return j.files }

// HasSeveralFiles reports whether the document is made of more than one input.
func (j *Job) HasSeveralFiles() bool { return len(j.files) > 1 }

// AllowsPhrases reports whether a run of words in file may become one Str.
func (j *Job) AllowsPhrases(file *File) bool { return j.Phrases && file.scalar == nil }

// Failed reports whether the job has failed or its context has ended. Whatever
// can take long asks it as it goes. Only the first failure is kept.
func (j *Job) Failed() bool {
	if j.failure == nil {
		j.failure = j.ctx.Err()
	}
	return j.failure != nil
}

// Fail ends the job with an error.
func (j *Job) Fail(at Place, err error) {
	if j.whole != nil {
		j.failure = errInPart
		return
	}
	j.fail(at.diagnostic(), err)
}

// fail ends the job with an error that has the place and hint of d.
func (j *Job) fail(d diag.Diagnostic, err error) {
	if j.failure == nil {
		d.Severity, d.Message, d.Err = diag.Error, err.Error(), err
		j.failure = &d
	}
}

// FailTooDeep ends the job because something is nested deeper than MaxDepth.
func (j *Job) FailTooDeep(at Place) {
	if !j.Failed() {
		j.Fail(at, j.tooDeep())
	}
}

func (j *Job) tooDeep() error {
	return &LimitError{"MaxDepth", int64(j.MaxDepth), fmt.Sprintf("nested deeper than the nesting limit of %d", j.MaxDepth)}
}

// Expand accounts for output that repeats or pads the input, measured in bytes
// of input that would make as much. Past MaxExpansion it fails the job, naming
// the cause, and returns false.
func (j *Job) Expand(at Place, bytes int, cause string) bool {
	if j.expanded += int64(bytes); j.expanded > j.MaxExpansion && !j.Failed() {
		j.Fail(at, j.tooExpanded(cause))
	}
	return !j.Failed()
}

func (j *Job) tooExpanded(cause string) error {
	return &LimitError{"MaxExpansion", j.MaxExpansion, expansion.Error{Cause: cause, Max: j.MaxExpansion}.Error()}
}

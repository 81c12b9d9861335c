package reader

import (
	"errors"
	"strconv"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/reader/internal/markup"
)

// Warning is something in the input that is probably a mistake.
type Warning struct {
	File string
	// Line and Column count from 1; columns count characters.
	Line, Column int
	// Code is the kind of warning, one of the Code constants.
	Code string
	// Subject is the label, identifier, key or URL in question, if any.
	Subject string
	Message string
}

// The kinds of [Warning]. Each value is the name in lower case with hyphens,
// such as "undefined-reference". Later releases may add more.
const (
	CodeEncoding            = markup.CodeEncoding            // bytes that are not UTF-8
	CodeFrontMatter         = markup.CodeFrontMatter         // unclosed, with a key set twice, or with bare LaTeX
	CodeUndefinedReference  = markup.CodeUndefinedReference  // [text][label] with no definition
	CodeDuplicateReference  = markup.CodeDuplicateReference  // [label]: twice in a file
	CodeUndefinedFootnote   = markup.CodeUndefinedFootnote   // [^label] with no definition
	CodeDuplicateFootnote   = markup.CodeDuplicateFootnote   // [^label]: twice in a file
	CodeUnusedFootnote      = markup.CodeUnusedFootnote      // a definition that is left out
	CodeDuplicateIdentifier = markup.CodeDuplicateIdentifier // {#id} twice in the document
	CodeMissingTarget       = markup.CodeMissingTarget       // a #link that reaches nothing
	CodeUnattachedAttribute = markup.CodeUnattachedAttribute // {…} with nothing to apply to
	CodeInvalidAttribute    = markup.CodeInvalidAttribute    // {…} that nearly parses, or an unusable value
	CodeInvalidFence        = markup.CodeInvalidFence        // a fence or table separator that does not work as one
	CodeUnclosedDiv         = markup.CodeUnclosedDiv         // a div open at the end of the file
	CodeStrayCaption        = markup.CodeStrayCaption        // ^ with nothing to caption
	CodeLongRow             = markup.CodeLongRow             // a Markdown table row with more cells than the head
	CodeRawHTML             = markup.CodeRawHTML             // HTML in Markdown that is kept without raw_html
	CodeShortRow            = markup.CodeShortRow            // a table row that was padded, or lacks its last |
)

// String returns the warning as compilers write them:
// "doc.dj:12:5: warning: message".
func (w Warning) String() string {
	return prefix(w.File, w.Line, w.Column) + "warning: " + w.Message
}

// Error says where and why reading failed.
type Error struct {
	File string
	// Line and Column are 0 if the fault is with the file as a whole.
	Line, Column int
	// Err is the cause, which may be a *[LimitError].
	Err error
}

func (e *Error) Error() string { return prefix(e.File, e.Line, e.Column) + e.Err.Error() }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// Limit names a field of [Options] that bounds the input.
type Limit string

// The limits.
const (
	SizeLimit      Limit = "MaxSize"
	DepthLimit     Limit = "MaxDepth"
	ExpansionLimit Limit = "MaxExpansion"
)

// LimitError reports input that is too large, too deeply nested or would grow
// too much.
type LimitError struct {
	Limit Limit
	Max   int64 // the value that was exceeded

	message string
}

func (e *LimitError) Error() string { return e.message }

func newError(failure *markup.Failure) *Error {
	err := Error(*failure)
	if limit, ok := errors.AsType[*markup.LimitError](failure.Err); ok {
		err.Err = &LimitError{Limit(limit.Field), limit.Max, limit.Message}
	}
	return &err
}

func prefix(file string, line, column int) string {
	if line > 0 {
		file = strings.TrimPrefix(file+":"+strconv.Itoa(line)+":"+strconv.Itoa(column), ":")
	}
	if file == "" {
		return ""
	}
	return file + ": "
}

package reader

import (
	"github.com/djot2pandoc/djot2pandoc/internal/charset"
	"github.com/djot2pandoc/djot2pandoc/reader/internal/markup"
)

// The codes of diagnostics. Each value is the name in lower case with hyphens,
// such as "undefined-reference". Later releases may add more.
const (
	CodeEncoding            = charset.CodeEncoding           // an error: text that is neither UTF-8 nor UTF-16
	CodeFrontMatter         = markup.CodeFrontMatter         // not read as such, with a key set twice, or with bare LaTeX or HTML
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
	CodeInvalidListTable    = markup.CodeInvalidListTable    // a list-table div that is no list of lists
	CodeRawHTML             = markup.CodeRawHTML             // HTML in Markdown that is kept without raw_html, or hides text
	CodeShortRow            = markup.CodeShortRow            // a table row that was padded, or lacks its last |
	CodeMarkdownHabit       = markup.CodeMarkdownHabit       // Markdown's spelling, which means something else in Djot
	CodePandocMarkdown      = markup.CodePandocMarkdown      // in Markdown, syntax that only pandoc's own dialect has
)

// Limit names a field of [Options] that bounds the input.
type Limit = markup.Limit

// The limits.
const (
	SizeLimit      Limit = "MaxSize"
	DepthLimit     Limit = "MaxDepth"
	ExpansionLimit Limit = "MaxExpansion"
)

// LimitError reports input that is too large, too deeply nested or would grow too
// much. Its fields are the Limit, the int64 Max that was exceeded, and the Message.
type LimitError = markup.LimitError

// Package pipeline converts documents as the commands do: it reads, adds
// metadata, runs filters, checks links, applies transforms and writes, in the
// order that makes the result right.
//
// A [Pipeline] says how to convert and a [Job] what. Nothing here starts another
// program; packages filter/external and pipeline/pandoc supply the stages that do.
package pipeline

import (
	"cmp"
	"context"
	"io"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/internal/charset"
	"github.com/djot2pandoc/djot2pandoc/pipeline/internal/confine"
	"github.com/djot2pandoc/djot2pandoc/pipeline/internal/pictures"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// Pipeline is a way to convert documents. The zero value takes both formats from
// the names of the files. Running it changes nothing in it, so many goroutines
// may share one if they may share its filters.
type Pipeline struct {
	// Reader is by default that for the inputs' suffix. Without a known suffix it
	// is [JSON] for what starts like a Pandoc document, and otherwise Djot.
	Reader Reader
	// MaxSize, MaxDepth and MaxExpansion are the limits of [reader.Options]. JSON
	// has the defaults of package pandocjson. A MaxSize also limits the output, to
	// 144 times as much or 8 MiB, whichever is more, plus eight times MaxExpansion.
	MaxSize      int64
	MaxDepth     int
	MaxExpansion int64
	// Citations has Markdown read with citations, as a bibliography or references
	// in any of the metadata do. Set it if a filter needs them.
	Citations bool
	// TextOnly has markup read without front matter or citations, whatever its format
	// says, so that a text may start with --- or name @someone. With a Reader of your
	// own, it is an error if that finds metadata.
	TextOnly bool

	// Metadata overrides the document's, which overrides that of MetadataFiles, of
	// which later ones override earlier ones. As in pandoc, fields are replaced whole.
	// A file is read like the inputs' front matter, unless it is a document in Pandoc JSON.
	Metadata      ast.MetaMap
	MetadataFiles []reader.Source

	// Filters run in order. #links are checked after the last.
	Filters []filter.Filter
	// Target is the format that filters are told, by default that of the writer.
	Target     string
	Transforms Transforms
	// SafeFolders are those, besides the inputs' own, in which a document may name files
	// under Transforms.Safe. The output never replaces a file that it names there.
	SafeFolders []string

	// Writer is by default that for the suffix of the output file, or [HTML] if it
	// has none.
	Writer Writer
	// Highlighter, if set, colours the code that [HTML] writes.
	Highlighter Highlighter
	// FrontMatter puts that of the first input above [HTML], as it was typed and
	// whatever Transforms.Safe says. It is for site generators, which want a fragment.
	FrontMatter bool
}

// Job is one conversion. Its functions are optional, and are not called at the
// same time as each other.
type Job struct {
	// Inputs make one document.
	Inputs []Input
	// Output takes the result. If it is nil, OutputFile is replaced once all has
	// gone well, in a folder that is made if need be; otherwise OutputFile is only a
	// name for filters and writers. A file that the job reads is never replaced.
	Output     io.Writer
	OutputFile string

	// Report gets each warning and, if a filter reports several errors, all but the last.
	Report func(diag.Diagnostic)
	// Approve is asked before any output appears, and again if the writer warns.
	// An error from it ends the job with nothing written.
	Approve func() error
	// Reference is that of [reader.Options]. It is how a page of a site reaches the
	// definitions in the others.
	Reference func(label string) (ast.Target, bool)
	// Relink runs after the filters, and before #links are checked. It is where a site
	// points the links of a page at the other pages.
	Relink filter.Filter
	// RelinkTakesPhrases says that it copes with [reader.Options.Phrases], which is faster.
	RelinkTakesPhrases bool
	// Progress is told of each stage as it begins.
	Progress func(Stage)
}

// Stage is a part of a job.
type Stage uint8

// The stages, in order. What pandoc does in the run that writes is part of Writing,
// and if it also reads in that run, there is no other stage.
const (
	Reading   Stage = iota // the inputs and the metadata
	Filtering              // also if there are no filters
	Writing                // the transforms, and then the writer
)

// Input is a file or a stream.
type Input struct {
	// Name is the file to read if Reader is nil. It gives the format, and is used
	// in messages, where an empty one is "<stdin>".
	Name   string
	Reader io.Reader
}

// Files returns an input for each path.
func Files(paths ...string) []Input {
	inputs := make([]Input, len(paths))
	for i, path := range paths {
		inputs[i].Name = path
	}
	return inputs
}

func (in Input) label() string { return cmp.Or(in.Name, "<stdin>") }

// The codes of errors that a caller may want to tell apart. An error from a filter
// has [filter.CodeFilter], unless the filter gave it a code.
const (
	CodeTooLarge     = "too-large"         // past a limit; the cause is a *[reader.LimitError], which says which
	CodeMixedFormats = "mixed-formats"     // the inputs have no one format
	CodeNotText      = charset.CodeNotText // an input is a binary file
)

// CodeUnsafe is the code of the warning for a file or a formula that Transforms.Safe keeps
// from pandoc.
const CodeUnsafe = confine.Code

// CodeAmbiguousImage is the code of the warning for a picture that exists both
// beside its chapter and from the working directory, as different files.
const CodeAmbiguousImage = pictures.CodeAmbiguous

// Run does a job, and stops reading, filtering or writing when ctx ends. An error
// is that of ctx or of Approve, or else a *[diag.Diagnostic].
func (p Pipeline) Run(ctx context.Context, job Job) error {
	r := &run{Pipeline: p, Job: job}
	err := r.convert(ctx)
	switch {
	case err == nil:
		return nil
	case r.refusal != nil:
		return r.refusal
	case ctx.Err() != nil:
		return ctx.Err()
	}
	return r.failure(err)
}

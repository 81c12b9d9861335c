package pipeline

import (
	"context"
	"io"
	"path/filepath"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

// Writer writes a document, and gives its warnings to env.
type Writer interface {
	// Format is the name of the format without extensions, as filters are told it.
	Format() string
	Write(ctx context.Context, w io.Writer, doc *ast.Document, env filter.Env) error
}

// Highlighter colours code. Package filter/highlight has one.
type Highlighter interface {
	// Start returns the fields of a [writer.HTMLHighlighter] for one document.
	Start(ctx context.Context, meta ast.MetaMap, env filter.Env) (colour func(*ast.CodeBlock) string, css string)
}

// HTML is the [Writer] for HTML. The fallback title is by default the name of the
// first input, and the names of the files are those of the job.
type HTML writer.HTMLOptions

// Format implements [Writer].
func (HTML) Format() string { return "html" }

// Write implements [Writer].
func (h HTML) Write(_ context.Context, w io.Writer, doc *ast.Document, env filter.Env) error {
	if h.FallbackTitle == "" && len(env.InputFiles) > 0 {
		first := env.InputFiles[0]
		h.FallbackTitle = strings.TrimSuffix(filepath.Base(first), filepath.Ext(first))
	}
	if h.InputFiles == nil && h.OutputFile == "" {
		h.InputFiles, h.OutputFile = env.InputFiles, env.OutputFile
	}
	if h.Report == nil {
		h.Report = env.Report
	}
	return writer.HTML(w, doc, writer.HTMLOptions(h))
}

// Djot is the [Writer] for Djot.
type Djot writer.DjotOptions

// Format implements [Writer].
func (Djot) Format() string { return "djot" }

// Write implements [Writer].
func (d Djot) Write(_ context.Context, w io.Writer, doc *ast.Document, env filter.Env) error {
	warnings, err := writer.WriteDjot(w, doc, writer.DjotOptions(d))
	for _, warning := range warnings {
		env.Report(warning)
	}
	return err
}

// Tree is the [Writer] of [ast.Dump], for people to read.
type Tree struct{}

// Format implements [Writer].
func (Tree) Format() string { return "tree" }

// Write implements [Writer].
func (Tree) Write(_ context.Context, w io.Writer, doc *ast.Document, _ filter.Env) error {
	if err := ast.Validate(doc); err != nil {
		return err
	}
	_, err := io.WriteString(w, ast.Dump(doc))
	return err
}

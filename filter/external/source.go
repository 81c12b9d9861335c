package external

import (
	"context"
	"io"
	"os"
	"slices"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
)

// Source is a document for pandoc to read.
type Source struct {
	// Format is pandoc's, such as "docx" or "markdown-smart". If it is "", pandoc
	// chooses it by the files' suffix.
	Format string
	// Files are read as one document. Text is read if there are none, or for "-".
	Files []string
	Text  io.Reader
	// Sandbox keeps the document from including other files, as rst and LaTeX can.
	Sandbox bool
}

// Read has pandoc read a document, as Lua's pandoc.read does. The pictures that a
// file such as a docx holds become data: URIs, or files in [Options.MediaDir].
// Pandoc's warnings go to env, and errors are as for [Runner.Convert].
func (r *Runner) Read(ctx context.Context, source Source, env filter.Env) (*ast.Document, error) {
	doc := &ast.Document{}
	if err := r.do(ctx, Conversion{Document: doc, Source: &source}, false, env); err != nil {
		return nil, err
	}
	return doc, nil
}

// stdin returns the standard input of the pandoc that reads the source.
func (s *Source) stdin() io.Reader {
	text := s.Text
	if text == nil && slices.Contains(s.Files, "/dev/stdin") {
		text = os.Stdin
	}
	if text == nil {
		return nil
	}
	return struct{ io.Reader }{text} // in a process group of its own, pandoc may not read a terminal
}

package pandoc

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/filter/external"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/pipeline"
)

// Reader is pandoc as a [pipeline.Reader]. An input may be a URL, and one may be a
// stream.
type Reader struct {
	// Runner is nil for one with the default options.
	Runner *external.Runner
	// From is pandoc's format, such as "docx" or "markdown-smart". If it is "",
	// pandoc chooses it by the suffix.
	From string
	// Sandbox keeps a document from including other files.
	Sandbox bool
	// MaxSize, unless it is 0, limits the bytes of the files and the stream together.
	MaxSize int64
}

// Format returns From.
func (r Reader) Format() string { return r.From }

// Read implements [pipeline.Reader].
func (r Reader) Read(ctx context.Context, inputs []pipeline.Input, env filter.Env) (*ast.Document, error) {
	source, err := r.source(inputs)
	if err != nil {
		return nil, err
	}
	return orDefault(r.Runner).Read(ctx, source, env)
}

func (r Reader) source(inputs []pipeline.Input) (external.Source, error) {
	source := external.Source{Format: r.From, Sandbox: r.Sandbox}
	var size int64
	for _, in := range inputs {
		name := in.Name
		switch {
		case in.Reader != nil && source.Text != nil:
			return source, errors.New("pandoc can read only one stream")
		case in.Reader != nil && r.MaxSize > 0:
			text, err := io.ReadAll(io.LimitReader(in.Reader, r.MaxSize+1))
			if err != nil {
				return source, files.Cannot("read", "<stdin>", err)
			}
			name, source.Text, size = "-", bytes.NewReader(text), size+int64(len(text))
		case in.Reader != nil:
			name, source.Text = "-", in.Reader
		case !strings.Contains(name, "://"):
			info, err := os.Stat(name)
			if err == nil && info.IsDir() {
				err = files.ErrFolder
			}
			if err != nil {
				return source, files.Cannot("read", name, err)
			}
			size += info.Size()
		}
		if r.MaxSize > 0 && size > r.MaxSize {
			return source, &diag.Diagnostic{Severity: diag.Error, Code: pipeline.CodeTooLarge, File: in.Name,
				Message: "the input is larger than the size limit of " + files.FormatSize(r.MaxSize)}
		}
		source.Files = append(source.Files, name)
	}
	return source, nil
}

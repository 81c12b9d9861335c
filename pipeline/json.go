package pipeline

import (
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/filter"
	"github.com/djot2pandoc/djot2pandoc/internal/charset"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
	"github.com/djot2pandoc/djot2pandoc/reader"
	"github.com/djot2pandoc/djot2pandoc/writer"
)

// JSON is the [Reader] and the [Writer] for Pandoc JSON. As in pandoc, the blocks
// of several inputs are appended and their metadata overrides key by key.
type JSON struct {
	// Version is the API to write. Nil means that of JSON inputs, or else 1.23.
	Version *pandocjson.Version
}

// Read implements [Reader], with the default limits.
func (j JSON) Read(ctx context.Context, inputs []Input, env filter.Env) (*ast.Document, error) {
	return readAlone(ctx, j, inputs, env)
}

// Format implements [Writer].
func (JSON) Format() string { return "json" }

// Write implements [Writer].
func (j JSON) Write(_ context.Context, w io.Writer, doc *ast.Document, _ filter.Env) error {
	return writer.JSON(w, doc, writer.JSONOptions{Version: *cmp.Or(j.Version, new(pandocjson.API123))})
}

func (r *run) readJSON(name string, file *files.Input) error {
	source, err := r.jsonSource(name, file)
	if err != nil {
		return err
	}
	// The source keeps to the limit, which is on the bytes of all inputs as saved.
	opts := pandocjson.DecodeOptions{MaxSize: 1 << 62, MaxDepth: r.MaxDepth, RaiseFigures: r.Writer.Format() != "json"}
	doc, api, err := pandocjson.Decode(source, opts)
	if _, isDecodeError := errors.AsType[*pandocjson.DecodeError](err); r.size > r.maxSize() {
		return r.tooLarge(name)
	} else if limit, ok := errors.AsType[*pandocjson.LimitError](err); ok {
		failure := pastLimit(name, reader.DepthLimit, limit.Max, limit.Error()) // the size is metered here
		failure.Err = errors.Join(failure.Err, limit)
		return failure
	} else if isDecodeError {
		return files.Fault(name, "not a valid Pandoc document: %w", err)
	} else if err != nil {
		return files.Cannot("read", name, err)
	}
	if r.doc == nil {
		r.doc, r.api = doc, api
		return nil
	}
	if api != r.api {
		r.api = pandocjson.API123
	}
	r.doc.Blocks = append(r.doc.Blocks, doc.Blocks...)
	maps.Copy(r.doc.Meta, doc.Meta)
	return nil
}

// jsonSource returns the file as a stream of UTF-8. Only one with a byte order
// mark, as PowerShell writes them, has to be read whole.
func (r *run) jsonSource(name string, file *files.Input) (io.Reader, error) {
	if file.Size > r.maxSize()-r.size {
		return nil, r.tooLarge(name)
	}
	head, err := file.Head()
	switch {
	case err != nil:
		return nil, files.Cannot("read", name, err)
	case head == "":
		return nil, files.Fault(name, "the input is empty; want a Pandoc document in JSON")
	case charset.BOM(head) != "":
		saved, err := r.readText(name, file)
		if err != nil {
			return nil, err
		}
		text, err := charset.Decode(name, saved)
		return strings.NewReader(text), err
	case strings.Contains(head, "\x00"):
		_, err := charset.Decode(name, head)
		return nil, err
	}
	return &meteredReader{file.Reader(), &r.size, r.maxSize()}, nil
}

// meteredReader adds what it reads to size, and fails past limit.
type meteredReader struct {
	source io.Reader
	size   *int64
	limit  int64
}

func (m *meteredReader) Read(buffer []byte) (int, error) {
	n, err := m.source.Read(buffer)
	if *m.size += int64(n); *m.size > m.limit {
		return 0, files.ErrTooLarge
	}
	return n, err
}

package cli

import (
	"errors"
	"io"
	"maps"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/internal/charset"
	"github.com/djot2pandoc/djot2pandoc/internal/cli/format"
	"github.com/djot2pandoc/djot2pandoc/internal/cli/report"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/pandocjson"
)

// readJSON adds a document in JSON to in. As in pandoc, the blocks are appended
// and the metadata overrides key by key.
func (j Job) readJSON(in *input, name string, file *files.Input) error {
	j.run.process.expectJSON(file.Size)
	source, err := j.jsonSource(in, name, file)
	if err != nil {
		return err
	}
	// The source keeps to the limit, which is on the bytes of all inputs as saved.
	doc, api, err := pandocjson.Decode(source, pandocjson.DecodeOptions{MaxSize: 1 << 62, RaiseFigures: j.To.Writer != format.JSON})
	if _, isDecodeError := errors.AsType[*pandocjson.DecodeError](err); in.size > j.maxSize(in) {
		return j.tooLarge(in, name)
	} else if limit, ok := errors.AsType[*pandocjson.LimitError](err); ok {
		return report.Filef(name, "%v", limit)
	} else if isDecodeError {
		return report.Filef(name, "not a valid Pandoc document: %v", err)
	} else if err != nil {
		return report.Cannot("read", name, err)
	}
	if in.doc == nil {
		in.doc, in.api = doc, api
		return nil
	}
	if api != in.api {
		in.api = pandocjson.API123
	}
	in.doc.Blocks = append(in.doc.Blocks, doc.Blocks...)
	maps.Copy(in.doc.Meta, doc.Meta)
	return nil
}

// jsonSource returns the file as a stream of UTF-8. Only one with a byte order
// mark, as PowerShell writes them, has to be read whole.
func (j Job) jsonSource(in *input, name string, file *files.Input) (io.Reader, error) {
	if file.Size > j.maxSize(in)-in.size {
		return nil, j.tooLarge(in, name)
	}
	head, err := file.Head()
	switch {
	case err != nil:
		return nil, report.Cannot("read", name, err)
	case head == "":
		return nil, report.Filef(name, "the input is empty; want a Pandoc document in JSON")
	case charset.HasBOM(head):
		if head, err = j.readText(in, name, file); err != nil {
			return nil, err
		}
	}
	text, _, err := charset.Decode(head)
	switch {
	case err != nil:
		return nil, j.hintAtPandoc(report.Filef(name, "%v", err))
	case charset.HasBOM(head):
		return strings.NewReader(text), nil
	}
	return &meteredReader{file.Reader(), in, j.maxSize(in), j.run.process}, nil
}

// meteredReader adds what it reads to the size of an input, and fails past limit.
type meteredReader struct {
	source  io.Reader
	in      *input
	limit   int64
	process *process
}

func (m *meteredReader) Read(buffer []byte) (int, error) {
	n, err := m.source.Read(buffer)
	if m.in.size += int64(n); m.in.size > m.limit {
		return 0, files.ErrTooLarge
	}
	m.process.expectJSON(m.in.size)
	return n, err
}

package pipeline

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math"

	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// A reader bounds the tree, but not what a writer makes of it: Djot indents each
// line for every container, however the input spelled it. So whoever limits the
// input has the output limited too. These factors leave room for the densest
// markup as JSON, and for a page's template.
const (
	leastMaxOutput     = 8 << 20
	outputPerByte      = 144
	outputPerExpansion = 8
)

// bounded returns w with the limit on output, if there is one.
func (r *run) bounded(w io.Writer) io.Writer {
	if r.MaxSize <= 0 || max(r.MaxSize, r.MaxExpansion) > math.MaxInt64/(2*outputPerByte) {
		return w
	}
	return &boundedWriter{w: w, maxSize: r.MaxSize, limit: max(leastMaxOutput, outputPerByte*r.MaxSize+outputPerExpansion*max(r.MaxExpansion, 0))}
}

type boundedWriter struct {
	w                       io.Writer
	written, limit, maxSize int64
}

func (b *boundedWriter) Write(data []byte) (int, error) {
	if b.written += int64(len(data)); b.written > b.limit {
		return 0, pastLimit("", reader.SizeLimit, b.maxSize, fmt.Sprintf("the output would be larger than the %d MiB that the size limit allows", b.limit>>20))
	}
	return b.w.Write(data)
}

func pastLimit(file string, limit reader.Limit, most int64, message string) *diag.Diagnostic {
	return fault(file, "%w", &reader.LimitError{Limit: limit, Max: most, Message: message})
}

// writeOnceApproved holds back start and the text, as a warning could still
// end the job. Djot that is too long to hold is made a second time instead.
func (r *run) writeOnceApproved(ctx context.Context, w io.Writer, writer Writer, start string) error {
	held := &holder{most: math.MaxInt}
	held.text.WriteString(start)
	if _, ok := writer.(Djot); ok {
		held.most = 8 << 20
	}
	if err := writer.Write(ctx, r.bounded(held), r.doc, r.env()); err != nil {
		return err
	}
	if err := r.approve(); err != nil {
		return err
	}
	if held.most < 0 {
		return writer.Write(ctx, w, r.doc, r.env().WithReporter(func(diag.Diagnostic) {}))
	}
	_, err := held.text.WriteTo(w)
	return err
}

// holder keeps what is written, until most is used up.
type holder struct {
	text bytes.Buffer
	most int
}

func (h *holder) Write(data []byte) (int, error) {
	if h.most -= len(data); h.most < 0 {
		return len(data), nil
	}
	return h.text.Write(data)
}

package pipeline

import (
	"bytes"
	"context"
	"io"
	"math"

	"github.com/djot2pandoc/djot2pandoc/diag"
)

func (r *run) approve() error {
	if r.Approve != nil {
		r.refusal = r.Approve()
	}
	return r.refusal
}

// writeOnceApproved holds back start and the writer's text, since a warning could still
// end the job. Djot that is too long to hold is made a second time instead.
func (r *run) writeOnceApproved(ctx context.Context, w io.Writer, chosen Writer, start string) error {
	held := &holder{most: math.MaxInt}
	held.text.WriteString(start)
	if _, ok := chosen.(Djot); ok {
		held.most = 8 << 20
	}
	if err := chosen.Write(ctx, r.bounded(held), r.doc, r.env()); err != nil {
		return err
	}
	if err := r.approve(); err != nil {
		return err
	}
	if held.most < 0 {
		return chosen.Write(ctx, w, r.doc, r.env().WithReporter(func(diag.Diagnostic) {}))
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

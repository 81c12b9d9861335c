package command

import (
	"context"
	"io"

	"github.com/djot2pandoc/djot2pandoc/cli/internal/options"
	"github.com/djot2pandoc/djot2pandoc/cli/internal/report"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
)

// logged does work and then writes the log. It first makes sure that it can, so
// that a run which fails for its log has replaced no output.
func (r *run) logged(ctx context.Context, work func() error) error {
	if r.Log == "" {
		return work()
	}
	if r.Log != options.Stream && files.Replaces(r.Log) {
		if err := files.Check(r.Log); err != nil {
			return report.Cannot("write", r.Log, err)
		}
		finish(ctx, r.messages, work())
		return r.writeTo(r.Log, r.messages.WriteLog)
	}
	return r.writeTo(r.Log, func(w io.Writer) error { // a pipe can be opened only once
		if _, err := w.Write(nil); err != nil {
			return err
		}
		finish(ctx, r.messages, work())
		return r.messages.WriteLog(w)
	})
}

// writeTo writes a file or standard output that is no document.
func (r *run) writeTo(name string, write func(io.Writer) error) (err error) {
	if name == options.Stream {
		name, err = "<stdout>", write(r.streams.Out)
	} else {
		err = files.Write(name, write)
	}
	if err == nil || files.IsClosedPipe(err) {
		return nil
	}
	return report.Cannot("write", name, err)
}

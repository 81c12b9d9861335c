package external

import (
	"context"
	"errors"
	"path/filepath"
	"sync"

	"github.com/djot2pandoc/djot2pandoc/internal/files"
)

// longestStream bounds what is kept of a stream that an option names.
const longestStream = 128 << 20

// rereadable returns path, or that of a copy if it is a stream: several runs may each
// need all of a pipe, and pandoc's standard input is not ours.
func (c *command) rereadable(ctx context.Context, path string) string {
	if !files.IsStream(path) {
		return path
	}
	text, err := c.runner.readStream(ctx, path)
	if err != nil {
		c.err = errors.Join(c.err, files.Cannot("read", path, err))
	}
	return c.save(filepath.Base(path), text)
}

// readStream reads a stream only the first time. The end of ctx ends the wait for it.
func (r *Runner) readStream(ctx context.Context, path string) (string, error) {
	r.mutex.Lock()
	if r.streams == nil {
		r.streams = map[string]func() (string, error){}
	}
	if r.streams[path] == nil {
		r.streams[path] = sync.OnceValues(func() (string, error) { return files.ReadText(path, longestStream) })
	}
	read := r.streams[path]
	r.mutex.Unlock()

	ended := make(chan struct{})
	go func() {
		_, _ = read() // it keeps its result
		close(ended)
	}()
	select {
	case <-ended:
		return read()
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

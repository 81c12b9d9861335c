// Package files reads inputs within a limit, writes outputs whole or not at all, and
// compares files and folders.
package files

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"unsafe"
)

// The errors of [Open] and [Input.Text] that callers explain.
var (
	ErrFolder   = errors.New("it is a folder")
	ErrTooLarge = errors.New("too large")
)

// UnknownSize is the [Input.Size] of a pipe or a device.
const UnknownSize = -1

// Input is a file or a stream, to be read once.
type Input struct {
	// Size is in bytes, or UnknownSize.
	Size int64

	source io.Reader
	closer io.Closer
	head   []byte // read ahead of source
	ended  bool   // a terminal must not be read again after its end of file
}

// Open opens a file.
func Open(path string) (*Input, error) {
	file, err := open(path, os.O_RDONLY, 0)
	if err != nil {
		return nil, err
	}
	in, err := NewInput(file)
	if err != nil {
		file.Close()
		return nil, err
	}
	in.closer = file
	return in, nil
}

// ReadText returns a whole file, as [Input.Text] does.
func ReadText(path string, limit int64) (string, error) {
	file, err := Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return file.Text(limit)
}

// NewInput returns an input that reads source, and does not close it.
func NewInput(source io.Reader) (*Input, error) {
	in := &Input{Size: UnknownSize, source: source}
	if file, ok := source.(*os.File); ok {
		info, err := file.Stat()
		switch {
		case err != nil:
			return nil, err
		case info.IsDir():
			return nil, ErrFolder
		case info.Mode().IsRegular():
			in.Size = info.Size()
		}
	}
	return in, nil
}

// StopWith makes reading fail once ctx has ended. A read that is under way is not
// interrupted.
func (in *Input) StopWith(ctx context.Context) { in.source = stoppable{ctx, in.source} }

type stoppable struct {
	ctx    context.Context
	source io.Reader
}

func (s stoppable) Read(buffer []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.source.Read(buffer)
}

// Close closes what [Open] opened.
func (in *Input) Close() {
	if in.closer != nil {
		in.closer.Close()
	}
}

// Head returns the first bytes without using them up: an even number of them,
// unless they are all. Call it before the other methods.
func (in *Input) Head() (string, error) {
	var err error
	if in.head == nil {
		in.head, err = in.fill(make([]byte, 0, 512))
	}
	return string(in.head), err
}

// Reader returns the whole input as a stream.
func (in *Input) Reader() io.Reader {
	if in.ended {
		return bytes.NewReader(in.head)
	}
	return io.MultiReader(bytes.NewReader(in.head), in.source)
}

// Text returns the whole input, or [ErrTooLarge] as soon as it is known to be
// longer than limit. A file takes one allocation.
func (in *Input) Text(limit int64) (string, error) {
	if in.Size > limit {
		return "", ErrTooLarge
	}
	room := in.Size + 1 // to see the end, or that the file has grown
	if in.Size == UnknownSize {
		room = 4 << 10
	}
	var chunks [][]byte
	var total int64
	for start := in.head; ; start = nil {
		chunk, err := in.fill(append(make([]byte, 0, max(room, int64(len(start)))), start...))
		if err != nil {
			return "", err
		}
		if total += int64(len(chunk)); total > limit {
			return "", ErrTooLarge
		}
		if in.ended {
			if chunks != nil {
				chunk = bytes.Join(append(chunks, chunk), nil)
			}
			return unsafe.String(unsafe.SliceData(chunk), len(chunk)), nil // nothing else holds chunk
		}
		chunks = append(chunks, chunk)
		room = min(total*4, limit-total, 4<<20) + 1
	}
}

// fill reads until buffer is full or the input ends.
func (in *Input) fill(buffer []byte) ([]byte, error) {
	for !in.ended && len(buffer) < cap(buffer) {
		n, err := in.source.Read(buffer[len(buffer):cap(buffer)])
		buffer = buffer[:len(buffer)+n]
		if in.ended = err == io.EOF; err != nil && !in.ended {
			return nil, err
		}
	}
	return buffer, nil
}

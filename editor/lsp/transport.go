package lsp

import (
	"context"
	"fmt"
	"io"

	"github.com/goccy/go-json"
	"github.com/sourcegraph/jsonrpc2"
)

// inbox queues what the connection reads. It holds back the end of the input,
// which would close the connection before the last answers were sent.
type inbox struct {
	jsonrpc2.ObjectStream
	requests chan *jsonrpc2.Request
	done     <-chan struct{}
	err      error // set before requests is closed
}

type stream struct {
	io.Reader
	io.Writer
}

func (stream) Close() error { return nil }

// codec writes a message that is encoded already as it is. The library would pass
// over it four more times, which for a thousand diagnostics takes half as long as
// finding them.
type codec struct{ jsonrpc2.VSCodeObjectCodec }

func (c codec) WriteObject(out io.Writer, message any) error {
	if encoded, ok := message.(json.RawMessage); ok {
		_, err := fmt.Fprintf(out, "Content-Length: %d\r\n\r\n%s", len(encoded), encoded)
		return err
	}
	return c.VSCodeObjectCodec.WriteObject(out, message)
}

func newInbox(ctx context.Context, in io.Reader, out io.Writer) *inbox {
	return &inbox{
		ObjectStream: jsonrpc2.NewBufferedStream(stream{in, out}, codec{}),
		requests:     make(chan *jsonrpc2.Request, 256),
		done:         ctx.Done(),
	}
}

// ReadObject implements jsonrpc2.ObjectStream.
func (b *inbox) ReadObject(message any) error {
	if b.err = b.ObjectStream.ReadObject(message); b.err == nil {
		return nil
	}
	close(b.requests)
	<-b.done
	return io.EOF
}

// Handle implements jsonrpc2.Handler.
func (b *inbox) Handle(_ context.Context, _ *jsonrpc2.Conn, request *jsonrpc2.Request) {
	select {
	case b.requests <- request:
	case <-b.done:
	}
}

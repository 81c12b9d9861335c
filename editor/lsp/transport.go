package lsp

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/textproto"
	"strconv"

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

// ReadObject takes a whole frame into body, an io.Writer, whatever is in it. The library's
// own would lose its place in the stream after a body that is not JSON.
func (codec) ReadObject(in *bufio.Reader, body any) error {
	header, err := textproto.NewReader(in).ReadMIMEHeader()
	if err != nil {
		return err
	}
	length, err := strconv.ParseUint(header.Get("Content-Length"), 10, 31)
	if err != nil {
		return errors.New("it has no Content-Length")
	}
	_, err = io.CopyN(body.(io.Writer), in, int64(length))
	return err
}

func newInbox(ctx context.Context, in io.Reader, out io.Writer) *inbox {
	return &inbox{
		ObjectStream: jsonrpc2.NewBufferedStream(stream{in, out}, codec{}),
		requests:     make(chan *jsonrpc2.Request, 256),
		done:         ctx.Done(),
	}
}

// ReadObject implements jsonrpc2.ObjectStream. It answers a frame that holds no
// message with an error, and goes on to the next.
func (b *inbox) ReadObject(message any) error {
	for b.err == nil {
		var body bytes.Buffer
		if b.err = b.ObjectStream.ReadObject(&body); b.err != nil {
			break
		}
		fault := message.(json.Unmarshaler).UnmarshalJSON(body.Bytes())
		if fault == nil {
			return nil
		}
		b.err = b.WriteObject(refusalOf(body.Bytes(), fault))
	}
	close(b.requests)
	<-b.done
	return io.EOF
}

// refusal is an error response whose ID may be null, as the library's may not.
type refusal struct {
	Version string         `json:"jsonrpc"`
	ID      *jsonrpc2.ID   `json:"id"`
	Error   jsonrpc2.Error `json:"error"`
}

func refusalOf(body []byte, fault error) refusal {
	r := refusal{Version: "2.0", Error: jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: fault.Error()}}
	var request struct{ ID *jsonrpc2.ID }
	if !json.Valid(body) {
		r.Error.Code = jsonrpc2.CodeParseError
	} else if json.Unmarshal(body, &request) == nil {
		r.ID = request.ID
	}
	return r
}

// Handle implements jsonrpc2.Handler.
func (b *inbox) Handle(_ context.Context, _ *jsonrpc2.Conn, request *jsonrpc2.Request) {
	select {
	case b.requests <- request:
	case <-b.done:
	}
}

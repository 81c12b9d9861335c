package lsp_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/djot2pandoc/djot2pandoc/editor/lsp"
)

const (
	initialize = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{}}`
	shutdown   = `{"jsonrpc":"2.0","id":2,"method":"shutdown"}`
)

func framed(messages ...string) io.Reader {
	var text strings.Builder
	for _, message := range messages {
		fmt.Fprintf(&text, "Content-Length: %d\r\n\r\n%s", len(message), message)
	}
	return strings.NewReader(text.String())
}

// The shortest session with an editor. A command would pass os.Stdin and os.Stdout.
func ExampleServe() {
	in := framed(initialize, shutdown, `{"jsonrpc":"2.0","method":"exit"}`)
	var out strings.Builder
	err := lsp.Serve(context.Background(), in, &out, lsp.Options{})
	fmt.Println(strings.Count(out.String(), "Content-Length"), "answers;", err)
	// Output: 2 answers; <nil>
}

func TestServeEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	silent, _ := io.Pipe()
	defer silent.Close()
	if err := lsp.Serve(ctx, silent, io.Discard, lsp.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestServeWithZeroValues(t *testing.T) {
	if err := lsp.Serve(t.Context(), nil, nil, lsp.Options{}); err == nil {
		t.Error("no streams gave no error")
	}
	// The fault in the notification goes to the log, which is nil.
	in := framed(initialize, `{"jsonrpc":"2.0","method":"textDocument/didOpen","params":[]}`, shutdown)
	if err := lsp.Serve(t.Context(), in, io.Discard, lsp.Options{}); err != nil {
		t.Error(err)
	}
}

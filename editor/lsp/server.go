// Package lsp is the language server behind djot-lsp. It speaks the Language Server
// Protocol on any pair of streams.
//
// Messages are handled one at a time, in order. Diagnostics are published before an
// answer and whenever no message is waiting, so they are never behind the typing
// by more than one reading.
package lsp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"runtime/debug"
	"slices"

	"github.com/goccy/go-json"
	"github.com/sourcegraph/jsonrpc2"

	"github.com/djot2pandoc/djot2pandoc/editor/internal/workspace"
	"github.com/djot2pandoc/djot2pandoc/formatter"
	"github.com/djot2pandoc/djot2pandoc/internal/version"
)

// Name is that of the command, and the source of its diagnostics.
const Name = "djot-lsp"

// Options is the user's choices.
type Options struct {
	// Formatting also gives the format of files that no defaults file lists.
	Formatting formatter.Options
	// NoWarn has the codes of warnings to leave out.
	NoWarn []string
	// Log takes the faults that no reply can carry. It may be nil.
	Log io.Writer
}

type server struct {
	Options
	log       *log.Logger
	conn      *jsonrpc2.Conn
	stream    jsonrpc2.ObjectStream // under conn
	workspace *workspace.Workspace
	client    clientCapabilities

	initialized, shutDown bool
	// buffers are the open documents, by path.
	buffers map[string]textDocument
	// stale says that diagnostics may have changed since they were published.
	stale     bool
	published map[string]publishParams
}

var errNoShutdown = errors.New("the editor left without shutting the server down")

// Serve answers the messages from in until the client exits or in ends. It is an error
// if that comes before a shutdown request. If ctx ends first, Serve returns its error, and
// a read from in may still be waiting.
func Serve(ctx context.Context, in io.Reader, out io.Writer, opts Options) error {
	if in == nil || out == nil {
		return errors.New("the server needs a stream to read and one to write")
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := &server{Options: opts, log: log.New(cmp.Or(opts.Log, io.Discard), Name+": ", 0), workspace: workspace.New(), buffers: map[string]textDocument{}}
	s.workspace.Format = opts.Formatting.Format
	box := newInbox(ctx, in, out)
	s.conn, s.stream = jsonrpc2.NewConn(ctx, box, box, jsonrpc2.SetLogger(s.log)), box
	for {
		var request *jsonrpc2.Request
		select {
		case request = <-box.requests:
		case <-ctx.Done():
			return ctx.Err()
		}
		if request == nil {
			return s.leave(box.err)
		} else if request.Method == "exit" {
			return s.leave(nil)
		}
		if s.workspace.Refresh(); !request.Notif {
			s.publish(ctx)
		}
		s.handle(ctx, request)
		if len(box.requests) == 0 {
			s.publish(ctx)
		}
	}
}

func (s *server) leave(cause error) error {
	switch {
	case cause != nil && !errors.Is(cause, io.EOF):
		return fmt.Errorf("cannot read a message: %w", cause)
	case !s.shutDown:
		return errNoShutdown
	}
	return nil
}

func (s *server) handle(ctx context.Context, request *jsonrpc2.Request) {
	result, err := s.call(ctx, request)
	failure, coded := errors.AsType[*jsonrpc2.Error](err)
	switch {
	case request.Notif && coded && failure.Code != jsonrpc2.CodeInvalidParams:
		return
	case request.Notif:
	case err == nil:
		err = s.conn.Reply(ctx, request.ID, result)
	case coded:
		err = s.conn.ReplyWithError(ctx, request.ID, failure)
	default:
		err = s.conn.ReplyWithError(ctx, request.ID, &jsonrpc2.Error{Code: codeRequestFailed, Message: err.Error()})
	}
	if err != nil {
		s.log.Printf("%s: %v", request.Method, err)
	}
}

// survive turns a fault in one answer into an error, so that the editor keeps its
// server.
func (s *server) survive(err *error) {
	if fault := recover(); fault != nil {
		s.log.Printf("internal error: %v\n%s", fault, debug.Stack())
		s.workspace.Forget()
		*err = &jsonrpc2.Error{Code: jsonrpc2.CodeInternalError, Message: fmt.Sprint("internal error: ", fault)}
	}
}

func (s *server) call(ctx context.Context, request *jsonrpc2.Request) (result json.RawMessage, err error) {
	defer s.survive(&err)
	switch method := s.method(request.Method); {
	case !s.initialized && request.Method != "initialize":
		return nil, &jsonrpc2.Error{Code: codeNotInitialized, Message: "the first request must be initialize"}
	case s.shutDown:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: "the server is shut down"}
	case method == nil:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: "there is no method " + request.Method}
	case request.Params == nil:
		return method(ctx, []byte("null"))
	default:
		return method(ctx, *request.Params)
	}
}

type serverInfo struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

type initializeResult struct {
	Capabilities json.RawMessage `json:"capabilities"`
	ServerInfo   serverInfo      `json:"serverInfo"`
}

func (s *server) initialize(_ context.Context, params initializeParams) (initializeResult, error) {
	s.initialized, s.client = true, params.Capabilities
	s.addRoots(append(params.WorkspaceFolders, workspaceFolder{params.RootURI}))
	actions := `true`
	if s.client.TextDocument.CodeAction.CodeActionLiteralSupport != nil {
		actions = `{"codeActionKinds": ["quickfix", "source.fixAll"]}`
	}
	return initializeResult{fmt.Appendf(nil, serverCapabilities, actions), serverInfo{Name, version.String()}}, nil
}

func (s *server) addRoots(folders []workspaceFolder) {
	for _, folder := range folders {
		if path := pathOf(folder.URI); path != folder.URI {
			s.workspace.Roots = append(s.workspace.Roots, path)
		}
	}
}

func (s *server) changeFolders(_ context.Context, params foldersParams) {
	for _, folder := range params.Event.Removed {
		s.workspace.Roots = slices.DeleteFunc(s.workspace.Roots, func(root string) bool { return root == pathOf(folder.URI) })
	}
	s.addRoots(params.Event.Added)
	s.stale = true
}

// watchFiles asks to be told of changes on the disk. Answers never depend on it,
// only how soon diagnostics follow such a change.
func (s *server) watchFiles(ctx context.Context, _ struct{}) {
	if !s.client.Workspace.DidChangeWatchedFiles.DynamicRegistration {
		return
	}
	if _, err := s.conn.DispatchCall(ctx, "client/registerCapability", json.RawMessage(watchFiles)); err != nil {
		s.log.Print(err)
	}
}

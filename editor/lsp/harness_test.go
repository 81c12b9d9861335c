package lsp

import (
	"context"
	"fmt"
	"io"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf16"

	"github.com/goccy/go-json"
	"github.com/google/go-cmp/cmp"
	"github.com/sourcegraph/jsonrpc2"

	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
)

// editor is a client with its own reckoning of positions.
type editor struct {
	testing.TB
	dir   string
	conn  *jsonrpc2.Conn
	texts map[string]string // of the open files, by name

	mutex       sync.Mutex
	diagnostics map[string][]diagnostic // by URI
	messages    []string
	requested   []workspaceEdit
}

// files has texts by name. A ‸ in one is the cursor.
type files map[string]string

const fullClient = `{"workspace": {"workspaceEdit": {"resourceOperations": ["rename"]}},
	"textDocument": {"codeAction": {"codeActionLiteralSupport": {}}, "documentSymbol": {"hierarchicalDocumentSymbolSupport": true}}}`

// failingLog makes anything that the server logs a failure.
type failingLog struct{ testing.TB }

func (l failingLog) Write(message []byte) (int, error) {
	l.Errorf("%s", message)
	return len(message), nil
}

func start(t testing.TB, saved files) *editor { return startWith(t, saved, Options{}, fullClient) }

func startWith(t testing.TB, saved files, opts Options, capabilities string) *editor {
	e := &editor{TB: t, dir: filepath.Join(t.TempDir(), "my bøok"), texts: map[string]string{}, diagnostics: map[string][]diagnostic{}}
	for name, text := range saved {
		testenv.WriteFile(t, e.dir, name, strings.ReplaceAll(text, "‸", ""))
	}
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	done := make(chan error)
	opts.Log = failingLog{t}
	go func() { done <- Serve(context.Background(), serverIn, serverOut, opts) }()
	e.conn = jsonrpc2.NewConn(context.Background(), jsonrpc2.NewBufferedStream(stream{clientIn, clientOut}, jsonrpc2.VSCodeObjectCodec{}), e)
	t.Cleanup(func() {
		must[*struct{}](e, "shutdown", "null")
		e.notify("exit", "null")
		if err := <-done; err != nil {
			t.Error(err)
		}
		clientOut.Close()
		serverOut.Close()
	})
	must[initializeResult](e, "initialize", `{"rootUri": %q, "capabilities": %s}`, e.uri(""), capabilities)
	return e
}

func (e *editor) Handle(_ context.Context, _ *jsonrpc2.Conn, request *jsonrpc2.Request) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	var shown showMessageParams
	if request.Method == "window/showMessage" && json.Unmarshal(*request.Params, &shown) == nil {
		e.messages = append(e.messages, shown.Message)
		return
	}
	var apply struct{ Edit workspaceEdit }
	if request.Method == "workspace/applyEdit" && json.Unmarshal(*request.Params, &apply) == nil {
		e.requested = append(e.requested, apply.Edit)
		return
	}
	var params publishParams
	if err := json.Unmarshal(*request.Params, &params); err != nil || params.Diagnostics == nil {
		e.Errorf("%s: %s: %v", request.Method, *request.Params, err)
	}
	e.diagnostics[params.URI] = params.Diagnostics
}

func (e *editor) uri(name string) string {
	if strings.HasPrefix(name, "untitled:") {
		return name
	}
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(filepath.Join(e.dir, name)), "/")}).String()
}

func (e *editor) nameOf(uri string) string {
	name, _ := url.PathUnescape(strings.TrimPrefix(uri, e.uri("")+"/"))
	return name
}

func (e *editor) text(name string) string {
	if text, ok := e.texts[name]; ok {
		return text
	}
	return testenv.ReadFile(e, filepath.Join(e.dir, name))
}

func encode[T any](value T) string {
	encoded, _ := json.Marshal(value)
	return string(encoded)
}

func (e *editor) notify(method, format string, args ...any) {
	e.Helper()
	if err := e.conn.Notify(context.Background(), method, json.RawMessage(fmt.Sprintf(format, args...))); err != nil {
		e.Fatal(err)
	}
}

func ask[R any](e *editor, method, format string, args ...any) (result R, err error) {
	err = e.conn.Call(context.Background(), method, json.RawMessage(fmt.Sprintf(format, args...)), &result)
	return result, err
}

func must[R any](e *editor, method, format string, args ...any) R {
	e.Helper()
	result, err := ask[R](e, method, format, args...)
	if err != nil {
		e.Fatalf("%s: %v", method, err)
	}
	return result
}

// open returns the fields of a request at the cursor.
func (e *editor) open(name, text string) string {
	before, after, _ := strings.Cut(text, "‸")
	e.texts[name] = before + after
	e.notify("textDocument/didOpen", `{"textDocument": {"uri": %q, "version": 1, "text": %s}}`, e.uri(name), encode(before+after))
	return e.at(name, len(before))
}

func (e *editor) at(name string, offset int) string {
	cursor := encode(positionAfter(e.text(name)[:offset]))
	return fmt.Sprintf(`"textDocument": {"uri": %q}, "position": %s, "range": {"start": %[2]s, "end": %[2]s}`, e.uri(name), cursor)
}

// atCursor starts a server and opens the file that has the cursor.
func atCursor(t testing.TB, saved files) (e *editor, fields string) {
	e = start(t, saved)
	for name, text := range saved {
		if strings.Contains(text, "‸") {
			return e, e.open(name, text)
		}
	}
	t.Fatal("no file has the cursor")
	return nil, ""
}

// replace types over the first place where old is.
func (e *editor) replace(name, old, typed string) {
	before, after, _ := strings.Cut(e.texts[name], old)
	e.texts[name] = before + typed + after
	e.notify("textDocument/didChange", `{"textDocument": {"uri": %q, "version": 2}, "contentChanges": [{"range": %s, "text": %s}]}`,
		e.uri(name), encode(span{positionAfter(before), positionAfter(before + old)}), encode(typed))
}

var lineEnding = regexp.MustCompile("\r\n|\r|\n")

func positionAfter(text string) position {
	lines := lineEnding.Split(text, -1)
	return position{len(lines) - 1, len(utf16.Encode([]rune(lines[len(lines)-1])))}
}

// offsetIn fails for a position that is not exactly in the text.
func (e *editor) offsetIn(text string, p position) int {
	e.Helper()
	for offset := range text + " " {
		if positionAfter(text[:offset]) == p && !strings.HasPrefix(text[max(offset-1, 0):], "\r\n") || offset == 0 && p == (position{}) {
			return offset
		}
	}
	e.Fatalf("%v is not in %q", p, text)
	return 0
}

func (e *editor) textAt(name string, at span) string {
	text := e.text(name)
	return text[e.offsetIn(text, at.Start):e.offsetIn(text, at.End)]
}

func (e *editor) describe(at location) string {
	name := e.nameOf(at.URI)
	return fmt.Sprintf("%s:%d %s", name, at.Range.Start.Line+1, e.textAt(name, at.Range))
}

// settle waits for the diagnostics, which come before any answer.
func (e *editor) settle() { _, _ = ask[*struct{}](e, "ping", "null") }

// problems returns the diagnostics of all files.
func (e *editor) problems() (found []string) {
	e.settle()
	e.mutex.Lock()
	defer e.mutex.Unlock()
	for _, uri := range slices.Sorted(maps.Keys(e.diagnostics)) {
		for _, d := range e.diagnostics[uri] {
			found = append(found, fmt.Sprintf("%s [%d %s]", e.describe(location{uri, d.Range}), d.Severity, d.Code))
		}
	}
	return found
}

func (e *editor) edited(name string, edits []textEdit) string {
	text := e.text(name)
	var out strings.Builder
	done := 0
	for _, edit := range edits {
		out.WriteString(text[done:e.offsetIn(text, edit.Range.Start)] + edit.NewText)
		done = e.offsetIn(text, edit.Range.End)
	}
	return out.String() + text[done:]
}

// applied returns the files that an edit changes. One that is moved has "-> name".
func (e *editor) applied(edit workspaceEdit) files {
	changed := files{}
	for uri, edits := range edit.Changes {
		changed[e.nameOf(uri)] = e.edited(e.nameOf(uri), edits)
	}
	for _, change := range edit.DocumentChanges {
		if change.Kind == "rename" {
			changed[e.nameOf(change.OldURI)] += "-> " + e.nameOf(change.NewURI)
		} else {
			changed[e.nameOf(change.TextDocument.URI)] = e.edited(e.nameOf(change.TextDocument.URI), change.Edits)
		}
	}
	return changed
}

// announce tells of a move, and returns the files that the answer changes.
func (e *editor) announce(from, to string) files {
	return e.applied(must[workspaceEdit](e, "workspace/willRenameFiles", `{"files": [{"oldUri": %q, "newUri": %q}]}`, e.uri(from), e.uri(to)))
}

func (e *editor) save(name, text string) {
	if err := os.WriteFile(filepath.Join(e.dir, name), []byte(text), 0o644); err != nil {
		e.Fatal(err)
	}
	e.notify("workspace/didChangeWatchedFiles", `{"changes": []}`)
}

func check[T any](t testing.TB, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

package lsp

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/goccy/go-json"
	"github.com/sourcegraph/jsonrpc2"

	"github.com/djot2pandoc/djot2pandoc/internal/test/testenv"
)

func framed(messages ...string) string {
	var out strings.Builder
	for _, message := range messages {
		message = `{"jsonrpc": "2.0", ` + message + "}"
		fmt.Fprintf(&out, "Content-Length: %d\r\n\r\n%s", len(message), message)
	}
	return out.String()
}

// A client need not wait for an answer before it sends the next message, or ends.
func TestLifeCycle(t *testing.T) {
	const initialize = `"id": 2, "method": "initialize", "params": {"rootUri": null, "capabilities": {}}`
	var out strings.Builder
	err := Serve(t.Context(), strings.NewReader(framed(
		`"id": 1, "method": "textDocument/hover"`,
		initialize,
		`"method": "$/cancelRequest", "params": {"id": 1}`,
		`"id": 3, "method": "no/such"`,
		`"id": 4, "method": "textDocument/hover", "params": {"position": "here"}`,
		`"id": 5, "method": "textDocument/hover", "params": {"textDocument": {"uri": "untitled:2"}}`,
		`"method": "textDocument/didOpen", "params": {"textDocument": {"uri": "untitled:1", "version": 7, "text": "<br>"}}`,
		`"id": 6, "method": "shutdown"`,
		`"id": 7, "method": "shutdown"`,
	)), &out, Options{Log: failingLog{t}})
	check(t, nil, err)
	check(t, []string{`"code":-32002`, `"capabilities"`, `"code":-32601`, `"code":-32602`, `"code":-32803`, `"version":7`, `"result":null`, `"code":-32600`},
		regexp.MustCompile(`"code":-\d+|"capabilities"|"version":7|"result":null`).FindAllString(out.String(), -1))

	for input, want := range map[string]string{
		framed(initialize, `"method": "exit"`): errNoShutdown.Error(),
		framed(initialize):                     errNoShutdown.Error(),
		"Content-Length: 9\r\n\r\n{":           errNoShutdown.Error(),
		"Hello: 1\r\n\r\n":                     "no Content-Length",
	} {
		if err := Serve(t.Context(), strings.NewReader(input), io.Discard, Options{Log: failingLog{t}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", input, err)
		}
	}
}

func TestBadMessagesAreAnswered(t *testing.T) {
	const notJSON, noRequest = `"id":null,"error":{"code":-32700`, `"id":null,"error":{"code":-32600`
	for body, want := range map[string]string{
		"": notJSON, "{": notJSON, "\xff": notJSON, `{"method": "exit"} x`: notJSON, strings.Repeat("[", 20000): notJSON,
		"null": noRequest, "1": noRequest, "{}": noRequest, "[]": noRequest, `[{"method": "exit"}]`: noRequest, `{"id": {}, "method": "a"}`: noRequest,
		`{"id": "a", "method": 1}`:                             `"id":"a","error":{"code":-32600`,
		`{"id": 9, "method": "a"}` + strings.Repeat(" ", 9000): `"id":9,"error":{"code":-32002`,
	} {
		var out strings.Builder
		input := fmt.Sprintf("content-length:%d\r\n\r\n%s", len(body), body) + framed(`"id": 1, "method": "initialize"`, `"id": 2, "method": "shutdown"`)
		if err := Serve(t.Context(), strings.NewReader(input), &out, Options{Log: failingLog{t}}); err != nil || !strings.Contains(out.String(), want) {
			t.Errorf("%.30q: %v, %.200s", body, err, &out)
		}
	}
}

// askAll fails on an internal error. Other errors are answers.
func (e *editor) askAll(at string) {
	for _, method := range []string{"codeAction", "completion", "definition", "documentSymbol", "foldingRange", "formatting", "hover", "prepareRename", "references", "rename"} {
		_, err := ask[json.RawMessage](e, "textDocument/"+method, `{%s, "newName": "fig:new"}`, at)
		if refusal, ok := errors.AsType[*jsonrpc2.Error](err); err != nil && (!ok || refusal.Code != codeRequestFailed) {
			e.Fatalf("%s at %s in %q: %v", method, at, e.texts, err)
		}
	}
}

const everything = "---\ntitle: A [b][] 😀\nbibliography: r.bib\n---\n{#a}\n# B\n\n> [^n] [c](#a) ![d](e.dj#f) [@g; @fig:h] $x$\n\n[^n]: `i`\n[b]: #B\n"

func TestHalfTypedText(t *testing.T) {
	e := start(t, nil)
	e.open("a.dj", "")
	for _, typed := range everything {
		end := encode(positionAfter(e.texts["a.dj"]))
		e.texts["a.dj"] += string(typed)
		e.notify("textDocument/didChange", `{"textDocument": {"uri": %q}, "contentChanges": [{"range": {"start": %s, "end": %[2]s}, "text": %s}]}`,
			e.uri("a.dj"), end, encode(string(typed)))
		e.askAll(e.at("a.dj", len(e.texts["a.dj"])))
		e.problems()
	}
	e.askAll(fmt.Sprintf(`"textDocument": {"uri": %q}, "position": {"line": 99, "character": 99}`, e.uri("a.dj")))
	e.askAll(fmt.Sprintf(`"textDocument": {"uri": %q}, "position": {"line": -1, "character": -1}`, e.uri("a.dj")))
}

func FuzzRequests(f *testing.F) {
	f.Add(everything, uint(60))
	f.Add(outlined, uint(20))
	for _, text := range sampleBook() {
		f.Add(text, uint(len(text)/2))
	}
	f.Fuzz(func(t *testing.T, text string, cursor uint) {
		e := start(t, nil)
		e.open("untitled:1", strings.ToValidUTF8(text, ""))
		e.askAll(e.at("untitled:1", int(cursor%uint(len(e.texts["untitled:1"])+1))))
	})
}

// BenchmarkKeystroke leaves out the client's share. The question after each change
// keeps the server from taking two at once.
func BenchmarkKeystroke(b *testing.B) {
	text := testenv.ReadFile(b, testenv.Shared(b, "corpus/tartan-wikipedia.dj")[0])
	messages := []string{`"id": 1, "method": "initialize"`, `"method": "textDocument/didOpen", "params": {"textDocument": {"uri": "a:b", "text": ` + encode(text) + "}}"}
	for version := range b.N {
		messages = append(messages, `"id": 2, "method": "ping"`, fmt.Sprintf(`"method": "textDocument/didChange", "params": {"textDocument": {"uri": "a:b", "version": %d},
			"contentChanges": [{"range": {"start": {"line": 9000}, "end": {"line": 9000}}, "text": "x"}]}`, version))
	}
	b.ReportAllocs()
	check(b, nil, Serve(b.Context(), strings.NewReader(framed(append(messages, `"id": 3, "method": "shutdown"`)...)), io.Discard, Options{Log: failingLog{b}}))
}

package lsp

import (
	"context"
	"fmt"

	"github.com/goccy/go-json"
	"github.com/sourcegraph/jsonrpc2"
)

// method takes parameters and gives a result, both as JSON.
type method func(ctx context.Context, params []byte) (json.RawMessage, error)

func (s *server) method(name string) method {
	switch name {
	case "initialize":
		return typed(s.initialize)
	case "initialized":
		return notice(s.watchFiles)
	case "shutdown":
		return notice(func(context.Context, struct{}) { s.shutDown = true })
	case "textDocument/didOpen":
		return notice(s.open)
	case "textDocument/didChange":
		return notice(s.change)
	case "textDocument/didClose":
		return notice(s.close)
	case "textDocument/didSave", "workspace/didChangeWatchedFiles":
		return notice(func(context.Context, struct{}) { s.stale = true })
	case "workspace/didChangeWorkspaceFolders":
		return notice(s.changeFolders)
	case "workspace/executeCommand":
		return typed(s.executeCommand)
	case "workspace/willRenameFiles":
		return typed(s.willRenameFiles)
	case "textDocument/codeAction":
		return about(s, s.codeActions)
	case "textDocument/completion":
		return about(s, s.complete)
	case "textDocument/definition":
		return about(s, s.definition)
	case "textDocument/documentSymbol":
		return about(s, s.symbols)
	case "textDocument/foldingRange":
		return about(s, s.folds)
	case "textDocument/formatting":
		return about(s, s.format)
	case "textDocument/hover":
		return about(s, s.hover)
	case "textDocument/prepareRename":
		return about(s, s.prepareRename)
	case "textDocument/references":
		return about(s, s.references)
	case "textDocument/rename":
		return about(s, s.rename)
	}
	return nil
}

func typed[P, R any](answer func(context.Context, P) (R, error)) method {
	return func(ctx context.Context, encoded []byte) (json.RawMessage, error) {
		var params P
		if err := json.Unmarshal(encoded, &params); err != nil {
			return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: err.Error()}
		}
		result, err := answer(ctx, params)
		if err != nil {
			return nil, err
		}
		return json.Marshal(result)
	}
}

// notice makes a method whose result is null.
func notice[P any](take func(context.Context, P)) method {
	return typed(func(ctx context.Context, params P) (*struct{}, error) {
		take(ctx, params)
		return nil, nil
	})
}

// query is a request about a document, with the offset of its position.
type query struct {
	documentParams
	view
	offset int
}

// about makes a method that asks about a document.
func about[R any](s *server, answer func(context.Context, query) (R, error)) method {
	return typed(func(ctx context.Context, params documentParams) (none R, err error) {
		file, err := s.workspace.File(ctx, pathOf(params.TextDocument.URI))
		if err != nil {
			return none, fmt.Errorf("cannot read %s: %w", params.TextDocument.URI, err)
		}
		v := s.viewOf(file)
		return answer(ctx, query{params, v, v.offsetOf(params.Position)})
	})
}

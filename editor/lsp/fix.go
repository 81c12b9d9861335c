package lsp

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/goccy/go-json"
	"github.com/sourcegraph/jsonrpc2"

	"github.com/djot2pandoc/djot2pandoc/internal/record"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// codeActions gives a client that knows no CodeAction a Command for each fix, if it
// can apply the edit that the command sends back.
func (s *server) codeActions(ctx context.Context, q query) ([]codeAction, error) {
	actions := s.fixes(ctx, q)
	switch {
	case s.client.TextDocument.CodeAction.CodeActionLiteralSupport != nil:
		return actions, nil
	case !s.client.Workspace.ApplyEdit:
		return []codeAction{}, nil
	}
	for i, action := range actions {
		actions[i] = codeAction{Title: action.Title, Command: applyCommand, Arguments: []pendingEdit{{q.document, action.Edit}}}
	}
	return actions, nil
}

func (s *server) executeCommand(ctx context.Context, params commandParams) (*struct{}, error) {
	if params.Command != applyCommand || len(params.Arguments) != 1 || params.Arguments[0].Edit == nil {
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: "the only command is " + applyCommand + ", with the argument of a code action"}
	}
	fix := params.Arguments[0]
	if then, now := fix.TextDocument.Version, s.documentAt(pathOf(fix.TextDocument.URI)).Version; then != nil && (now == nil || *now != *then) {
		return nil, errors.New("the file has changed since this fix was offered")
	}
	request, err := json.Marshal(map[string]*workspaceEdit{"edit": fix.Edit})
	if err == nil {
		_, err = s.conn.DispatchCall(ctx, "workspace/applyEdit", json.RawMessage(request))
	}
	return nil, err
}

// fixes returns those on the lines of the range, since an editor's cursor
// is seldom on the very mistake.
func (s *server) fixes(ctx context.Context, q query) []codeAction {
	actions := []codeAction{}
	if len(q.file.Fixes) == 0 {
		return actions
	}
	asked := func(kind string) bool {
		return len(q.Context.Only) == 0 || slices.ContainsFunc(q.Context.Only, func(only string) bool { return strings.HasPrefix(kind+".", only+".") })
	}
	habits := map[span]diagnostic{}
	for _, d := range s.diagnose(ctx, q.view) {
		if d.Code == reader.CodeMarkdownHabit {
			habits[d.Range] = d
		}
	}
	cursor, ahead := q.offsetOf(q.Range.Start), 0
	for _, fix := range q.file.Fixes {
		at := q.spanOf(fix.Range)
		if d, warned := habits[at]; warned && asked(quickFix) && at.Start.Line <= q.Range.End.Line && q.Range.Start.Line <= at.End.Line {
			action := codeAction{Title: strings.ToUpper(fix.Title[:1]) + fix.Title[1:], Kind: quickFix, Diagnostics: []diagnostic{d}, Edit: q.editOf(fix.Edits)}
			if action.IsPreferred = fix.Start <= cursor && cursor < fix.End; action.IsPreferred {
				actions, ahead = slices.Insert(actions, ahead, action), ahead+1
			} else {
				actions = append(actions, action)
			}
		}
	}
	if asked(fixAll) && len(habits) > 0 && (len(q.Context.Only) > 0 || len(actions) > 0 && len(q.file.Fixes) > 1) {
		if edits := q.file.AllFixes(ctx); len(edits) > 0 {
			actions = append(actions, codeAction{Title: "Fix all Markdown habits in this file", Kind: fixAll, Edit: q.editOf(edits)})
		}
	}
	return actions
}

func (v view) editOf(edits []record.Edit) *workspaceEdit {
	return &workspaceEdit{Changes: map[string][]textEdit{v.document.URI: v.editsOf(edits)}}
}

package lsp

import (
	"context"
	"errors"
	"slices"

	"github.com/aymanbagabas/go-udiff"
	"github.com/goccy/go-json"

	"github.com/djot2pandoc/djot2pandoc/editor/internal/workspace"
	"github.com/djot2pandoc/djot2pandoc/formatter"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

// These requests answer with edits.

// format edits only the lines that change, so that the cursor and marks stay.
func (s *server) format(ctx context.Context, q query) ([]textEdit, error) {
	opts, text := s.Formatting, q.file.Text[:q.end]
	opts.Format = q.file.Format()
	formatted, err := formatter.Source(ctx, q.file.Name, text, opts)
	if err != nil {
		return nil, err
	}
	var edits []record.Edit
	for _, edit := range udiff.Lines(text, formatted) {
		edits = append(edits, record.Edit{Range: record.Range{Start: edit.Start, End: edit.End}, Text: edit.New})
	}
	return q.editsOf(edits), nil
}

func (s *server) workspaceEditOf(change workspace.Change) workspaceEdit {
	edit := workspaceEdit{Changes: map[string][]textEdit{}}
	for _, file := range change.Files {
		v := s.viewOf(file.File)
		if change.To != "" {
			edit.DocumentChanges = append(edit.DocumentChanges, documentChange{TextDocument: &v.document, Edits: v.editsOf(file.Edits)})
		} else {
			edit.Changes[v.document.URI] = v.editsOf(file.Edits)
		}
	}
	if change.To != "" {
		edit.DocumentChanges = append(edit.DocumentChanges, documentChange{Kind: "rename", OldURI: s.documentAt(change.From).URI, NewURI: s.documentAt(change.To).URI})
	}
	return edit
}

func (s *server) prepareRename(ctx context.Context, q query) (renamable, error) {
	at, name, err := s.workspace.Renamable(ctx, q.file, q.offset)
	return renamable{q.spanOf(at), name}, err
}

func (s *server) rename(ctx context.Context, q query) (workspaceEdit, error) {
	change, err := s.workspace.Rename(ctx, q.file, q.offset, q.NewName)
	if change.To != "" && !slices.Contains(s.client.Workspace.WorkspaceEdit.ResourceOperations, "rename") {
		err = errors.New("this editor does not let a language server rename a file")
	}
	return s.workspaceEditOf(change), err
}

// willRenameFiles cannot stop the move, so it warns of what a rename is refused for.
func (s *server) willRenameFiles(ctx context.Context, params renameFilesParams) (workspaceEdit, error) {
	moves := map[string]string{}
	for _, file := range params.Files {
		moves[pathOf(file.OldURI)] = pathOf(file.NewURI)
	}
	change, fault := s.workspace.Relink(ctx, moves)
	if fault == nil {
		return s.workspaceEditOf(change), nil
	}
	warning, err := json.Marshal(showMessageParams{Type: severityWarning, Message: Name + ": with this move, " + fault.Error()})
	if err == nil {
		err = s.conn.Notify(ctx, "window/showMessage", json.RawMessage(warning))
	}
	return s.workspaceEditOf(change), err
}

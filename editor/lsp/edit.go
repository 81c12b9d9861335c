package lsp

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/goccy/go-json"

	"github.com/djot2pandoc/djot2pandoc/editor/internal/workspace"
	"github.com/djot2pandoc/djot2pandoc/formatter"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
	"github.com/djot2pandoc/djot2pandoc/reader"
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

// codeActions offers the fixes on the lines of the range, since an editor's cursor
// is seldom on the very mistake.
func (s *server) codeActions(ctx context.Context, q query) ([]codeAction, error) {
	actions := []codeAction{}
	if len(q.file.Fixes) == 0 {
		return actions, nil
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
		actions = append(actions, codeAction{Title: "Fix all Markdown habits in this file", Kind: fixAll, Edit: q.editOf(allEdits(q.file))})
	}
	return actions, nil
}

// allEdits leaves out a fix that would change what another has changed.
func allEdits(file *workspace.File) (edits []record.Edit) {
	changed := make([]bool, len(file.Text)+1)
	for _, fix := range file.Fixes {
		if slices.ContainsFunc(fix.Edits, func(e record.Edit) bool { return slices.Contains(changed[e.Start:max(e.End, e.Start+1)], true) }) {
			continue
		}
		for _, edit := range fix.Edits {
			for i := edit.Start; i < edit.End; i++ {
				changed[i] = true
			}
		}
		edits = append(edits, fix.Edits...)
	}
	slices.SortStableFunc(edits, func(a, b record.Edit) int { return (a.Start + a.End) - (b.Start + b.End) })
	return edits
}

func (v view) editOf(edits []record.Edit) workspaceEdit {
	return workspaceEdit{Changes: map[string][]textEdit{v.document.URI: v.editsOf(edits)}}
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

package lsp

import (
	"strings"

	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/editor/internal/workspace"
	"github.com/djot2pandoc/djot2pandoc/internal/lines"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

// view turns places in the text that the parser read into those in the editor.
// Lines and columns are the same in both but for a byte order mark, and for the
// last line ending, which the editor's text may lack.
type view struct {
	file     *workspace.File
	document textDocument
	lines    *lines.Index
	// mark is the width of a byte order mark that the editor counts.
	mark int
	end  int
}

func (s *server) viewOf(file *workspace.File) view {
	v := view{file: file, document: s.documentAt(file.Name), lines: lines.NewUTF16(file.Text), end: len(file.Text)}
	if _, open := s.buffers[file.Name]; open && strings.HasPrefix(file.Saved, "\ufeff") {
		v.mark = 1
	}
	// The NUL is the other half of a line ending in UTF-16.
	if saved := strings.TrimSuffix(file.Saved, "\x00"); !strings.HasSuffix(saved, "\n") && !strings.HasSuffix(saved, "\r") {
		v.end = len(strings.TrimSuffix(file.Text, "\n"))
	}
	return v
}

func (v view) offsetOf(p position) int {
	if p.Line == 0 {
		p.Character -= v.mark
	}
	return min(v.lines.Offset(p.fromOne()), v.end)
}

func (p position) fromOne() diag.Position {
	return diag.Position{Line: p.Line + 1, Column: p.Character + 1}
}

func (v view) positionOf(offset int) position {
	at := v.lines.Position(min(offset, v.end))
	p := position{at.Line - 1, at.Column - 1}
	if p.Line == 0 {
		p.Character += v.mark
	}
	return p
}

func (v view) spanOf(r record.Range) span { return span{v.positionOf(r.Start), v.positionOf(r.End)} }

// editsOf gives new lines the file's own line ending.
func (v view) editsOf(edits []record.Edit) []textEdit {
	first, _, _ := strings.Cut(v.file.Saved, "\n")
	converted, ended := make([]textEdit, len(edits)), false
	for i, edit := range edits {
		if edit.Start > v.end && !ended {
			edit.Text, ended = "\n"+edit.Text, true
		}
		if strings.HasSuffix(first, "\r") {
			edit.Text = strings.ReplaceAll(edit.Text, "\n", "\r\n")
		}
		converted[i] = textEdit{v.spanOf(edit.Range), edit.Text}
	}
	return converted
}

package lsp

import (
	"context"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/editor/internal/workspace"
	"github.com/djot2pandoc/djot2pandoc/internal/lines"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

func (s *server) open(_ context.Context, params documentParams) {
	path := pathOf(params.TextDocument.URI)
	s.workspace.Set(path, params.TextDocument.Text)
	s.buffers[path], s.stale = textDocument{URI: params.TextDocument.URI, Version: params.TextDocument.Version}, true
	delete(s.published, path)
}

func (s *server) change(_ context.Context, params documentParams) {
	path := pathOf(params.TextDocument.URI)
	text, ok := s.workspace.OpenText(path)
	if !ok {
		s.log.Printf("a change to %s, which is not open, is ignored", path)
		return
	}
	for _, change := range params.ContentChanges {
		if change.Range == nil {
			text = change.Text
			continue
		}
		index := lines.NewUTF16(withoutLoneReturns(text))
		start, end := index.Offset(change.Range.Start.fromOne()), index.Offset(change.Range.End.fromOne())
		text = text[:start] + change.Text + text[max(start, end):]
	}
	s.workspace.Set(path, text)
	s.buffers[path], s.stale = textDocument{URI: params.TextDocument.URI, Version: params.TextDocument.Version}, true
}

// withoutLoneReturns turns each "\r" that ends a line by itself into "\n".
func withoutLoneReturns(text string) string {
	if strings.Count(text, "\r") == strings.Count(text, "\r\n") {
		return text
	}
	return strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace(text)
}

func (s *server) close(_ context.Context, params documentParams) {
	path := pathOf(params.TextDocument.URI)
	s.workspace.Close(path)
	delete(s.buffers, path)
	s.stale = true
}

// pathOf returns a URI that names no file as it is.
func pathOf(uri string) string {
	parsed, err := url.Parse(uri)
	if err != nil || parsed.Scheme != "file" || parsed.Path == "" {
		return uri
	}
	path := parsed.Path
	if drive := filepath.VolumeName(path[1:]); drive != "" {
		path = strings.ToUpper(drive) + path[1+len(drive):]
	} else if share := "//" + parsed.Host + path; parsed.Host != "" && parsed.Host != "localhost" && filepath.VolumeName(share) != "" {
		path = share
	}
	return filepath.Clean(path)
}

// documentAt returns the URI as the editor spells it, and the version, if the file
// is open.
func (s *server) documentAt(path string) textDocument {
	if buffer, ok := s.buffers[path]; ok {
		return buffer
	}
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	if share, ok := strings.CutPrefix(uri.Path, "//"); ok {
		uri.Host, _, _ = strings.Cut(share, "/")
		uri.Path = share[len(uri.Host):]
	}
	return textDocument{URI: uri.String()}
}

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

package lsp

import (
	"context"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/internal/lines"
)

func (s *server) open(_ context.Context, params documentParams) {
	s.setBuffer(params.TextDocument, params.TextDocument.Text)
	delete(s.published, pathOf(params.TextDocument.URI))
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
	s.setBuffer(params.TextDocument, text)
}

func (s *server) setBuffer(document textDocument, text string) {
	path := pathOf(document.URI)
	s.workspace.Set(path, text)
	s.buffers[path] = textDocument{URI: document.URI, Version: document.Version}
	s.stale = true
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

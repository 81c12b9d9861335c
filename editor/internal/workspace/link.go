package workspace

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/internal/ident"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
	"github.com/djot2pandoc/djot2pandoc/reader"
	"github.com/djot2pandoc/djot2pandoc/site"
)

func isRooted(link string) bool { return strings.HasPrefix(link, "/") }

// escapeURL escapes what would end or break a part of a URL in Djot, in a table's cell,
// in Markdown or in HTML.
func escapeURL(part string) string {
	var escaped strings.Builder
	for _, r := range part {
		if strings.ContainsRune(" \t()%#?\\|`\"'<>[]{},&", r) {
			fmt.Fprintf(&escaped, "%%%02X", r)
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}

// pathIn returns the path of a URL, unescaped.
func pathIn(url string) string {
	path, _ := ident.SplitURL(url)
	return ident.Unescape(path)
}

// linkedPath returns the file that a URL in the file from leads to, which need not exist.
// It is "" if from was never saved, or if the URL counts from the top and there is no site.
func (w *Workspace) linkedPath(from string, kind record.Kind, url string) string {
	l := w.layoutOf(from)
	if l == nil || !l.isSite && isRooted(url) {
		return ""
	}
	if (kind != record.Link || l.isSite) && !site.IsDocument(pathIn(url)) {
		if picture, found := l.Picture(l.fromTop(from), url); found {
			return l.absolute(picture)
		}
	}
	if !l.isSite {
		return filepath.Join(filepath.Dir(from), pathIn(url))
	}
	return l.absolute(l.Resolve(l.fromTop(from), url, nil).Path)
}

// follow returns the document that a link in f reaches, or nil, and the warning that a
// site's build gives for the link. Outside a site, the two files stand for one.
func (w *Workspace) follow(ctx context.Context, f *File, url string) (reached *File, fault string) {
	l := w.siteOf(f.Name)
	if l == nil {
		if pathIn(url) == "" {
			return f, ""
		}
		path := w.linkedPath(f.Name, record.Link, url)
		if !site.IsDocument(path) {
			return f.doc.file(path), ""
		}
		l = w.openLayout(filepath.Dir(f.Name), []string{f.Name, path}, site.Options{})
	}
	fileOf := func(page *site.Page) *File {
		if sibling := f.doc.file(l.absolute(page.Path)); sibling != nil || !site.IsDocument(page.Path) {
			return sibling
		}
		file, _ := w.File(ctx, l.absolute(page.Path))
		return file
	}
	t := l.Resolve(l.fromTop(f.Name), url, func(page *site.Page, id string) bool {
		file := fileOf(page)
		return file == nil || file.doc.record.Document == nil || file.identifier(id).item != nil
	})
	if t.Page != nil {
		reached = fileOf(t.Page)
	}
	return reached, t.Fault
}

// sharedLabel reports whether another page of the site defines a label that f lacks. It
// returns the definition or the heading, unless that is in Markdown.
func (w *Workspace) sharedLabel(ctx context.Context, f *File, label string) (_ place, isDefined bool) {
	l := w.siteOf(f.Name)
	if l == nil {
		return place{}, false
	}
	if _, isDefined = l.Reference(l.fromTop(f.Name), label); !isDefined {
		return place{}, false
	}
	pages := w.filesAt(ctx, l.documentPaths())
	for _, kind := range []record.Kind{record.Reference, record.Heading} {
		for _, page := range pages {
			for _, m := range page.mentions {
				if page != f && m.kind == definition && m.item.Kind == kind && strings.EqualFold(m.value, label) {
					return place{page, m.item}, true
				}
			}
		}
	}
	return place{}, true
}

// brokenLinks checks the links that leave the document, which the reader does not see.
func (w *Workspace) brokenLinks(ctx context.Context, f *File) (problems []Problem) {
	for _, m := range f.mentions {
		if m.kind != filePath && m.kind != fragment || pathIn(m.url) == "" || m.item.Kind == record.Raw || m.name.Empty() {
			continue
		}
		reached, fault := w.follow(ctx, f, m.url)
		readerChecks := reached != nil && reached.doc == f.doc && len(f.doc.files) > 1 && !isRooted(m.url) && site.IsDocument(pathIn(m.url))
		if fault != "" && !readerChecks && (reached != nil) == (m.kind == fragment) {
			problems = append(problems, Problem{Range: m.name, Code: reader.CodeMissingTarget, Message: fault})
		}
	}
	return problems
}

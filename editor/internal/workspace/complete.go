package workspace

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
	"github.com/djot2pandoc/djot2pandoc/internal/files"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

// Candidate is a name that may be written at the cursor.
type Candidate struct {
	Kind CandidateKind
	// Text is the name as it must be written, and Detail says what it stands for.
	Text, Detail string
}

// CandidateKind says what a [Candidate] names.
type CandidateKind uint8

// The kinds.
const (
	Name CandidateKind = iota
	Work
	FileName
	FolderName
)

// Complete returns the names that fit at an offset, and where the part that is
// typed already starts. What is half typed is no construct yet, so this goes by
// the characters before the cursor.
func (w *Workspace) Complete(ctx context.Context, f *File, offset int) (start int, candidates []Candidate) {
	switch f.Root.At(max(offset-1, 0)).Kind {
	case record.CodeBlock, record.Code, record.Math, record.Raw, record.Comment:
		return offset, nil
	}
	line := f.Text[strings.LastIndexByte(f.Text[:offset], '\n')+1 : offset]
	if front, ok := f.frontMatter(); ok && offset < front.End {
		if key, typed, ok := strings.Cut(line, ": "); ok && (key == "bibliography" || key == "csl") {
			typed = typed[strings.LastIndexAny(typed, `[, "'`)+1:]
			return offset - len(lastElement(typed)), w.pathsIn(f.doc.path(folderPart(typed)), lastElement(typed), func(name string) string { return name })
		}
	}
	if typed, ok := typedURL(line); ok {
		return w.completeURL(ctx, f, offset, typed)
	}
	if open := strings.LastIndexAny(line, "[]"); open >= 0 && line[open] == '[' && !strings.HasSuffix(line[:open], `\`) {
		switch typed := line[open+1:]; {
		case strings.HasPrefix(typed, "^"):
			return offset - len(typed) + 1, f.labels(record.Footnote)
		case strings.HasSuffix(line[:open], "]") && !strings.Contains(typed, "@"):
			return offset - len(typed), f.labels(record.Reference, record.Heading)
		}
	}
	if typed, ok := typedKey(line); ok && f.doc.format.Extensions()["citations"] {
		return offset - len(typed), w.keys(ctx, f, typed)
	}
	return offset, nil
}

// typedURL returns what there is so far of a destination or of a definition's URL.
func typedURL(line string) (typed string, ok bool) {
	if open := strings.LastIndex(line, "]("); open >= 0 && !strings.Contains(line[open:], ")") {
		return line[open+2:], true
	}
	name, typed, ok := strings.Cut(strings.TrimLeft(line, " >"), "]: ")
	return typed, ok && strings.HasPrefix(name, "[") && !strings.HasPrefix(name, "[^") && !strings.ContainsAny(name[1:], "[]") && !strings.Contains(typed, " ")
}

// typedKey returns what follows an @ that may start a citation.
func typedKey(line string) (typed string, ok bool) {
	at := strings.LastIndexByte(line, '@')
	if at < 0 {
		return "", false
	}
	return line[at+1:], !djotchar.HidesCitation(line[:at], line[at+1:]) && !strings.HasSuffix(line[:at], `\`) && !strings.ContainsAny(line[at:], " \t,;]}")
}

func (w *Workspace) completeURL(ctx context.Context, f *File, offset int, typed string) (start int, candidates []Candidate) {
	if ident.IsRemote(typed) {
		return offset, nil
	}
	if path, id, ok := strings.Cut(typed, "#"); ok {
		reached, _ := w.follow(ctx, f, path)
		return offset - len(id), reached.fragments(path == "")
	}
	base, written := filepath.Dir(f.Name), ident.Unescape(folderPart(typed))
	if site := w.siteOf(f.Name); isRooted(typed) && site != nil {
		base = site.top
	} else if isRooted(typed) {
		return offset, nil
	}
	folder := filepath.Join(base, written)
	if !w.exists(folder) && !isRooted(typed) {
		folder = f.doc.path(written)
	}
	return offset - len(lastElement(typed)), w.pathsIn(folder, lastElement(typed), escapeURL)
}

func folderPart(path string) string { return path[:strings.LastIndexByte(path, '/')+1] }

func lastElement(path string) string { return path[len(folderPart(path)):] }

func (w *Workspace) pathsIn(folder, typed string, escape func(string) string) (candidates []Candidate) {
	if !filepath.IsAbs(folder) {
		return nil
	}
	for _, entry := range w.list(folder) {
		switch name := entry.Name(); {
		case files.IsSkipped(name) && (typed == "" || !strings.HasPrefix(name, typed)):
		case entry.IsDir():
			candidates = append(candidates, Candidate{Kind: FolderName, Text: escape(name) + "/"})
		default:
			candidates = append(candidates, Candidate{Kind: FileName, Text: escape(name)})
		}
	}
	return candidates
}

// fragments returns the file's identifiers, and if asked those in the rest of its
// document.
func (f *File) fragments(wholeDocument bool) (candidates []Candidate) {
	if f == nil {
		return nil
	}
	for _, id := range slices.Sorted(maps.Keys(f.identifiers)) {
		candidates = append(candidates, Candidate{Text: escapeURL(id), Detail: f.summary(f.identifiers[id])})
	}
	for _, id := range slices.Sorted(maps.Keys(f.doc.identifiers)) {
		if at := f.doc.identifiers[id]; wholeDocument && at.file != f && f.identifiers[id] == nil {
			candidates = append(candidates, Candidate{Text: escapeURL(id), Detail: at.file.summary(at.item)})
		}
	}
	return candidates
}

// labels returns those of the file first, as they hide the same ones in others.
func (f *File) labels(kinds ...record.Kind) (candidates []Candidate) {
	seen := map[string]bool{"": true}
	for _, file := range withFiles([]*File{f}, f.doc.files...) {
		for _, kind := range kinds {
			for _, m := range file.mentions {
				if m.kind == definition && m.item.Kind == kind && !seen[m.value] && !strings.ContainsAny(m.value, "[]") {
					seen[m.value] = true
					candidates = append(candidates, Candidate{Text: m.value, Detail: file.summary(m.item)})
				}
			}
		}
	}
	return candidates
}

// keys returns what may follow an @. Cross-references take a capital if one is typed.
func (w *Workspace) keys(ctx context.Context, f *File, typed string) (candidates []Candidate) {
	for _, id := range slices.Sorted(maps.Keys(w.numberingOf(ctx, f).targets)) {
		at := w.crossTarget(ctx, f, id)
		if startsWithCapital(typed) {
			id = withFirst(unicode.ToUpper, id)
		}
		candidates = append(candidates, Candidate{Text: writtenKey(id), Detail: at.file.summary(at.item)})
	}
	l := w.libraryOf(ctx, f.doc)
	for _, key := range l.keys() {
		work, _ := l.find(key)
		candidates = append(candidates, Candidate{Kind: Work, Text: writtenKey(key), Detail: work.String()})
	}
	return candidates
}

func startsWithCapital(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsUpper(first)
}

// writtenKey puts braces around a key that needs them.
func writtenKey(key string) string {
	if djotchar.SkipCitationKey(key, 0, false) == len(key) {
		return key
	}
	return "{" + key + "}"
}

// summary says in a line what an item stands for.
func (f *File) summary(item *record.Item) string {
	const longest = 100
	item = owner(item)
	if caption := captionOf(item); caption != nil {
		item = caption
	}
	text := item.Of(f.Text)
	switch {
	case item.Kind == record.Heading:
		text = item.Marker.Of(f.Text) + " " + item.Value
	case item.Kind == record.Footnote || item.Kind == record.Reference || item.Kind == record.Caption:
		text = f.Text[item.Marker.End:item.End]
	case item.Kind == record.Image && item.Node != nil:
		text = ast.PlainText(item.Node)
	}
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return strings.Join(strings.Fields(text), " ")
}

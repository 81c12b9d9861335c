package workspace

import (
	"context"
	"strings"
	"unicode/utf8"

	"github.com/djot2pandoc/djot2pandoc/internal/ident"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

// mention is a name where it is defined or used.
type mention struct {
	kind mentionKind
	item *record.Item
	// name is where it is written, and is empty in [text][] and for a URL that was not found.
	name record.Range
	// value is what is meant, and url the whole of which a fragment or a path is a part.
	value, url string
}

type mentionKind uint8

const (
	definition  mentionKind = iota // an Identifier, Heading, Footnote or Reference
	label                          // of a footnote, reference or heading
	fragment                       // after the # of a URL
	filePath                       // before it
	citationKey                    // @fig:a or @doe20
	citation                       // only of a target: the work that a citationKey means
)

func (f *File) addMentions(item *record.Item) {
	m := mention{item: item, name: item.Name, value: item.Value}
	switch item.Kind {
	case record.Identifier, record.Footnote:
	case record.Heading:
		if len(item.Lines) == 0 {
			return
		}
		last := item.Lines[len(item.Lines)-1]
		m.name = record.Range{Start: item.Lines[0].Start, End: last.Start + len(strings.TrimRight(last.Of(f.Text), " \t"))}
	case record.Reference:
		if len(item.Lines) == 1 {
			f.addURL(item, item.Lines[0], item.Lines[0].Of(f.Text))
		}
	case record.NoteReference:
		m.kind = label
	case record.Link, record.Image:
		if !item.IsReference(f.Text) {
			f.addURL(item, item.Name, item.Value)
			return
		}
		if m.kind = label; m.name.Empty() {
			m.name = record.Range{Start: item.End - 1, End: item.End - 1}
		}
	case record.CitationKey:
		m.kind = citationKey
	default:
		return
	}
	f.mentions = append(f.mentions, m)
}

// addURL leaves out a URL with a scheme or a host.
func (f *File) addURL(item *record.Item, written record.Range, url string) {
	if ident.IsRemote(url) {
		return
	}
	text := written.Of(f.Text)
	if path := pathIn(url); path != "" {
		file, _ := ident.SplitURL(text)
		name := record.Range{Start: written.Start, End: written.Start + len(file)}
		f.mentions = append(f.mentions, mention{filePath, item, name, path, url})
	}
	beforeDirective, _, _ := strings.Cut(url, ident.Directive)
	if _, id, _ := strings.Cut(beforeDirective, "#"); id != "" {
		text, _, _ = strings.Cut(text, ident.Directive)
		name := record.Range{Start: written.Start + strings.IndexByte(text, '#') + 1, End: written.Start + len(text)}
		f.mentions = append(f.mentions, mention{fragment, item, name, ident.Unescape(id), url})
	}
}

// mentionAt returns the innermost mention at the cursor, or else one that ends
// there. Anywhere in a link but on its path means its fragment.
func (f *File) mentionAt(offset int) (found mention, ok bool) {
	best := 0
	for _, m := range f.mentions {
		reach := m.item.Range
		switch {
		case m.name.Start <= offset && offset <= m.name.End && !m.name.Empty():
			reach = m.name
		case m.item.Kind == record.Footnote || m.item.Kind == record.Reference && m.kind == definition:
			reach = m.item.Marker
		}
		size := reach.End - reach.Start
		if offset == reach.End && reach != m.name {
			size += len(f.Text)
		}
		if reach.Start <= offset && offset <= reach.End && (!ok || size <= best) {
			found, best, ok = m, size, true
		}
	}
	return found, ok
}

// target is what a mention means: an item, a whole file, or else only a name.
type target struct {
	place
	path string
	kind mentionKind
	name string
}

// resolve may read the file that a link leads to.
func (w *Workspace) resolve(ctx context.Context, f *File, m mention) target {
	var found place
	switch m.kind {
	case definition:
		found = place{f, m.item}
	case label:
		if item := m.item.Target; item != nil {
			found = place{f.doc.fileOf(item), item}
		} else if m.item.Kind != record.NoteReference {
			found, _ = w.sharedLabel(ctx, f, m.value)
		}
	case fragment:
		reached, _ := w.follow(ctx, f, m.url)
		if found = reached.identifier(m.value); found.item == nil {
			return target{kind: fragment, name: pathIn(m.url) + "#" + m.value}
		}
	case filePath:
		if path := w.linkedPath(f.Name, m.item.Kind, m.url); path != "" {
			return target{kind: filePath, path: path}
		}
	case citationKey:
		id := w.referenceIn(ctx, f, m.value)
		if id == "" {
			return target{kind: citation, name: m.value}
		}
		if found = w.crossTarget(ctx, f, id); found.item != nil {
			return target{place: found, path: found.file.Name, name: id}
		}
	}
	if found.item == nil {
		return target{kind: m.kind, name: m.value}
	}
	return target{place: found, path: found.file.Name}
}

func withFirst(change func(rune) rune, text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(change(first)) + text[size:]
}

func (f *File) identifier(id string) place {
	switch {
	case f == nil:
		return place{}
	case f.identifiers[id] != nil:
		return place{f, f.identifiers[id]}
	}
	return f.doc.identifiers[id]
}

// is reports whether two targets are one, even if a file was read for each.
func (t target) is(other target) bool {
	if t.item == nil || other.item == nil {
		return t == other
	}
	return t.path == other.path && t.item.Range == other.item.Range && t.item.Kind == other.item.Kind
}

// element returns t with an identifier replaced by what it names, since a heading
// is reached both by its identifier and by its text.
func (t target) element() target {
	if t.item != nil {
		t.item = owner(t.item)
	}
	return t
}

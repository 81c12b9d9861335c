package djot

import (
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// sharedNote is a footnote that is used more than once.
type sharedNote struct {
	note *ast.Note
	// uses holds the spans with its label, except those whose copy a filter has
	// changed. Those are written as notes of their own.
	uses  map[*ast.Span]bool
	count int
	label string // once it is queued
}

type noteQueue struct {
	queued     []queuedNote
	lastNumber int
}

type queuedNote struct {
	label  string
	blocks []ast.Block
	place  place
}

func groupSharedNotes(spans []*ast.Span) map[string]*sharedNote {
	groups := map[string]*sharedNote{}
	for _, span := range spans {
		label, note, _ := span.AsSharedNote()
		if groups[label] == nil {
			groups[label] = &sharedNote{uses: map[*ast.Span]bool{}}
		}
		group := groups[label]
		if group.note == nil {
			group.note = note
		}
		if note == nil || note == group.note || isSameCopy(reflect.ValueOf(note), reflect.ValueOf(group.note)) {
			group.uses[span] = true
			group.count++
		}
	}
	for label, group := range groups {
		if group.note == nil || group.count == 1 {
			delete(groups, label)
		}
	}
	return groups
}

// isSameCopy reports whether two parts of the tree are equal, apart from the
// numbers of citations and from where the copying of a cycle of notes stopped.
func isSameCopy(a, b reflect.Value) bool {
	if a.Type() != b.Type() {
		return false
	}
	switch a.Kind() {
	case reflect.Interface:
		return isSameCopy(a.Elem(), b.Elem())
	case reflect.Pointer:
		if span, ok := a.Interface().(*ast.Span); ok && isCutCopy(span, b.Interface().(*ast.Span)) {
			return true
		}
		return isSameCopy(a.Elem(), b.Elem())
	case reflect.Slice:
		same := a.Len() == b.Len()
		for i := 0; same && i < a.Len(); i++ {
			same = isSameCopy(a.Index(i), b.Index(i))
		}
		return same
	case reflect.Struct:
		isCitation := a.Type() == reflect.TypeFor[ast.Citation]()
		for i := range a.NumField() {
			if (!isCitation || a.Field(i).Kind() != reflect.Int) && !isSameCopy(a.Field(i), b.Field(i)) {
				return false
			}
		}
		return true
	}
	return a.Equal(b)
}

func isCutCopy(a, b *ast.Span) bool {
	labelA, noteA, sharedA := a.AsSharedNote()
	labelB, noteB, sharedB := b.AsSharedNote()
	return sharedA && sharedB && labelA == labelB && (noteA == nil || noteB == nil)
}

// sharedNoteOf returns the footnote that span is a use of, or nil.
func (s *survey) sharedNoteOf(span *ast.Span) *sharedNote {
	if label, _, ok := span.AsSharedNote(); ok && s.sharedNotes[label] != nil && s.sharedNotes[label].uses[span] {
		return s.sharedNotes[label]
	}
	return nil
}

func (r *renderer) sharedNoteLabel(span *ast.Span) (label string, ok bool) {
	shared := r.sharedNoteOf(span)
	if shared == nil {
		return "", false
	}
	if shared.label == "" {
		label, _, _ = span.AsSharedNote()
		shared.label = r.queueNote(label, shared.note)
	}
	return shared.label, true
}

// queueNote returns the label that note is defined under: the given one if Djot
// can spell it, and else the next free number.
func (r *renderer) queueNote(label string, note *ast.Note) string {
	if !isNormalLabel(label) || strings.ContainsAny(label, "]|`\x00") || !utf8.ValidString(label) {
		for label = ""; label == "" || r.sharedNotes[label] != nil; {
			r.notes.lastNumber++
			label = strconv.Itoa(r.notes.lastNumber)
		}
	}
	r.notes.queued = append(r.notes.queued, queuedNote{label, note.Blocks, r.warnings.place})
	return label
}

func (r *renderer) noteReference(label string) { r.draft.markup("[^" + label + "]") }

// noteDefinitions writes the queued notes, and those that they queue in turn.
func (r *renderer) noteDefinitions() {
	for len(r.notes.queued) > 0 {
		note := r.notes.queued[0]
		r.notes.queued = r.notes.queued[1:]
		r.warnings.place = note.place
		r.warnings.inNote = true
		r.startPart()
		r.hangingItem("[^"+note.label+"]: ", lower(note.blocks), spaced)
	}
}

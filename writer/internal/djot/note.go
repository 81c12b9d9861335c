package djot

import (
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
	label    string
	blocks   []ast.Block
	position position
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
		if note == nil || note == group.note || ast.Equal(note, group.note) {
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
	r.notes.queued = append(r.notes.queued, queuedNote{label, note.Blocks, r.warnings.position})
	return label
}

func (r *renderer) noteReference(label string) { r.draft.markup("[^" + label + "]") }

// noteDefinitions writes the queued notes, and those that they queue in turn.
func (r *renderer) noteDefinitions() {
	for len(r.notes.queued) > 0 && r.err == nil {
		note := r.notes.queued[0]
		r.notes.queued = r.notes.queued[1:]
		r.warnings.position = note.position
		r.warnings.inNote = true
		r.startPart()
		r.hangingItem("[^"+note.label+"]: ", lower(note.blocks), spaced)
	}
}

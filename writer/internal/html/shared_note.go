package html

import "github.com/djot2pandoc/djot2pandoc/ast"

// sharedNotes gives one endnote to the equal copies of a shared note.
//
// Copies are equal if they have the same label and the same default HTML, so
// each is rendered once to a key for a map, which is linear however many
// differ. In a key, a shared note within stands as its label and the index of
// its variant. An empty Span counts as the first variant, which makes the copies
// in a cycle equal wherever their recursion was cut.
type sharedNotes struct {
	comparing int // how many keys are being rendered
	sharing   sharedUse
	byKey     map[string]*endnote
	byLabel   map[string][]*endnote
	// nested remembers the notes within notes, so that none is keyed once for
	// each note around it.
	nested map[*ast.Note]*endnote
}

// sharedUse is the Span around the Note being written.
type sharedUse struct {
	label string
	note  *ast.Note
}

// sharedNote writes one use. It writes nothing, and returns false, for an empty
// Span whose label no note has.
func (r *Renderer) sharedNote(label string, note *ast.Note, a *attrs) bool {
	switch {
	case r.notes.comparing > 0:
		variant := 0
		if note != nil {
			variant = r.variantOf(label, note).variant
		}
		r.beginTag("shared-note")
		r.attribute("label", label)
		r.numberAttribute("variant", variant)
		r.finishTag("", "", a)
	case note != nil:
		// By way of inline, so that a hook sees the Note.
		r.notes.sharing = sharedUse{label, note}
		r.inline(note, a)
		r.notes.sharing = sharedUse{}
	default:
		target := r.labelled(label)
		if target == nil {
			return false
		}
		r.reference(target, a)
	}
	return true
}

// labelled returns the note that an empty Span refers to, or nil.
func (r *Renderer) labelled(label string) *endnote {
	if within := r.notes.within; within != nil && within.label == label && label != "" {
		return within
	}
	if variants := r.notes.byLabel[label]; len(variants) > 0 {
		return variants[0]
	}
	r.surveyOnce()
	if note := r.notes.survey.sharedNotes[label]; note != nil {
		return r.variantOf(label, note)
	}
	return nil
}

// variantOf returns the endnote of all the copies that equal note.
func (r *Renderer) variantOf(label string, note *ast.Note) *endnote {
	notes := &r.notes
	if known := notes.nested[note]; known != nil {
		return known
	}
	if notes.byKey == nil {
		notes.byKey, notes.byLabel, notes.nested = map[string]*endnote{}, map[string][]*endnote{}, map[*ast.Note]*endnote{}
	}

	start, hooks := len(r.buf), r.hooks
	r.hooks = nil
	r.held++
	notes.comparing++
	r.Value(label)
	r.Raw(`"`)
	r.Blocks(note.Blocks)
	notes.comparing--
	r.held--
	key := r.buf[start:]
	r.buf, r.hooks = r.buf[:start], hooks

	variant := notes.byKey[string(key)]
	if variant == nil {
		variant = &endnote{blocks: note.Blocks, label: label, variant: len(notes.byLabel[label])}
		notes.byKey[string(key)] = variant
		notes.byLabel[label] = append(notes.byLabel[label], variant)
	}
	if notes.comparing > 0 {
		notes.nested[note] = variant
	}
	return variant
}

package html

import (
	"strconv"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// endnotes numbers notes as their first references are written. A note within
// a note is thus numbered after all those of the main text.
type endnotes struct {
	queue    []*endnote
	current  *endnote  // the one being written, until it has its backlink
	lastPara *ast.Para // the paragraph of current that takes the backlink
	within   *endnote  // the one being written
	survey   *survey
	suffixes map[string]string // that were added to avoid the survey's identifiers
	sharedNotes
}

type endnote struct {
	blocks    []ast.Block
	hookDepth int // at the reference, which ends a hook's endless notes within notes
	number    int // 0 until it is referred to
	// referenceID is set if the author gave the first reference an identifier.
	referenceID string
	label       string // of a shared note
}

func (r *Renderer) newEndnote(label string, note *ast.Note) *endnote {
	return &endnote{blocks: note.Blocks, hookDepth: r.hookDepth, label: label}
}

func (r *Renderer) note(note *ast.Note, a *attrs) {
	if shared := r.notes.sharing; shared.note == note {
		r.reference(r.variantOf(shared.label, note), a)
	} else {
		r.reference(r.newEndnote("", note), a)
	}
}

// reference writes a note's number, which is a link, and so waits for the end of
// any other.
func (r *Renderer) reference(note *endnote, a *attrs) {
	if r.inLink {
		r.afterLink = append(r.afterLink, r.Capture(func() { r.noteLink(note, a) })...)
	} else {
		r.noteLink(note, a)
	}
}

// noteLink gives an identifier only to the first reference.
func (r *Renderer) noteLink(note *endnote, a *attrs) {
	r.surveyOnce()
	r.beginTag("a")
	if note.number == 0 {
		r.notes.queue = append(r.notes.queue, note)
		note.number, note.referenceID = len(r.notes.queue), a.id()
		if note.referenceID == "" && r.beginValue("id") {
			r.noteID("fnref", note.number)
			r.Raw(`"`)
		}
	}
	r.beginValue("href")
	r.Raw("#")
	r.noteID("fn", note.number)
	r.Raw(`"`)
	r.defaultAttribute("role", "doc-noteref", a)
	r.finishTag("", "", a)
	r.Raw("<sup>")
	r.number(r.config.NotesBefore + note.number)
	r.Raw("</sup></a>")
}

// noteID writes an identifier such as fn1, or fn1-1 if the document has that.
func (r *Renderer) noteID(kind string, number int) {
	r.Value(r.config.IDPrefix)
	r.Raw(kind)
	r.number(number)
	taken := r.notes.survey.noteLikeIDs
	if len(taken) == 0 {
		return
	}
	id := kind + strconv.Itoa(number)
	suffix, known := r.notes.suffixes[id]
	if !known && taken[id] {
		for n := 1; taken[id+suffix]; n++ {
			suffix = "-" + strconv.Itoa(n)
		}
		if r.notes.suffixes == nil {
			r.notes.suffixes = map[string]string{}
		}
		r.notes.suffixes[id] = suffix
	}
	r.Raw(suffix)
}

// Endnotes writes the notes that have been referred to, if any.
func (r *Renderer) Endnotes() {
	if len(r.notes.queue) == 0 {
		return
	}
	r.Raw("<section role=\"doc-endnotes\">\n<hr>\n<ol")
	if r.config.NotesBefore > 0 {
		r.Raw(` start="` + strconv.Itoa(r.config.NotesBefore+1) + `"`)
	}
	r.Raw(">\n")
	// The queue grows when a note refers to another.
	for i := 0; i < len(r.notes.queue) && r.err == nil; i++ {
		note := r.notes.queue[i]
		r.Raw(`<li id="`)
		r.noteID("fn", note.number)
		r.Raw("\">\n")
		r.hookDepth = note.hookDepth
		r.notes.current, r.notes.within, r.notes.lastPara = note, note, lastPara(note.blocks)
		r.Blocks(note.blocks)
		if r.notes.current != nil {
			r.Raw("<p>")
			r.backlink()
			r.Raw("</p>\n")
		}
		r.Raw("</li>\n")
		r.flushIfFull()
	}
	r.hookDepth, r.notes.within = 0, nil
	r.Raw("</ol>\n</section>\n")
}

// lastPara returns the paragraph that ends blocks, perhaps in wrappers, or nil.
func lastPara(blocks []ast.Block) *ast.Para {
	if len(blocks) == 0 {
		return nil
	}
	last := blocks[len(blocks)-1]
	for {
		div, _ := last.(*ast.Div)
		if div == nil {
			break
		}
		last, _, _ = div.AsWrapper()
	}
	para, _ := last.(*ast.Para)
	return para
}

func (r *Renderer) backlink() {
	note := r.notes.current
	r.notes.current, r.notes.lastPara = nil, nil
	r.Raw(`<a href="#`)
	if note.referenceID != "" {
		r.Value(note.referenceID)
	} else {
		r.noteID("fnref", note.number)
	}
	r.Raw("\" role=\"doc-backlink\">↩\ufe0e</a>")
}

package markup

import (
	"fmt"
	"strconv"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/expansion"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
	"github.com/djot2pandoc/djot2pandoc/internal/slab"
)

// Pandoc has a note where it is used, so a note that is used twice is copied,
// and notes that use each other can multiply. A parser leaves a placeholder for
// each use. A first pass follows the uses without building anything, to count
// the copies and refuse too many; a second puts the notes in their places.
type notes struct {
	labels      Labels[*note]
	definitions []*note
	uses        []noteUse
	sharedNames ident.Set
	// plainCopies leaves out the Span that ties the copies of a note together.
	plainCopies bool
}

type note struct {
	at         Place
	label      string
	blocks     []ast.Block
	size       int
	cost       int // of a copy, once there is one
	contents   survey
	copies     int
	sharedName string
	active     bool // a pass is within this note
}

type noteUse struct {
	at    Place
	label string
	note  *note // set on the first visit
}

// placeholderFormat marks a RawInline whose text is an index into notes.uses.
// Unlike a pointer it survives cloning, and no input can hold a NUL.
const placeholderFormat = "\x00note"

// copyOverhead is the expansion charged for a copy of even an empty note.
const copyOverhead = 32

// nodesPerLevel is the most tree nodes that one level of nesting makes.
const nodesPerLevel = 4

// DefineNote records a footnote whose source is size bytes long.
func (j *Job) DefineNote(at Place, label string, blocks []ast.Block, size int) {
	if j.whole != nil {
		j.Later(func() { j.whole.DefineNote(at, label, blocks, size) })
		return
	}
	n := &note{at: at, label: label, blocks: blocks, size: size}
	j.notes.definitions = append(j.notes.definitions, n)
	if duplicate := j.notes.labels.Define(at, label, n); duplicate != "" {
		j.Warn(at, CodeDuplicateFootnote, label, fmt.Sprintf("the footnote [^%s] %s", label, duplicate))
	}
}

// UseNote returns a placeholder, which is replaced by the note at the end.
func (j *Job) UseNote(at Place, label string) ast.Inline {
	placeholder := &ast.RawInline{Format: placeholderFormat}
	j.addNoteUse(placeholder, noteUse{at: at, label: label})
	return placeholder
}

func (j *Job) addNoteUse(placeholder *ast.RawInline, use noteUse) {
	if j.whole != nil {
		j.Later(func() { j.whole.addNoteUse(placeholder, use) })
		return
	}
	placeholder.Text = strconv.Itoa(len(j.notes.uses))
	j.notes.uses = slab.Append(j.notes.uses, use)
}

// UsePlainNoteCopies makes each use of a note a bare Note, as pandoc's Markdown
// readers do, rather than an [ast.NewSharedNote].
func (j *Job) UsePlainNoteCopies() { j.notes.plainCopies = true }

func (j *Job) placeNotes(doc *ast.Document) {
	if len(j.notes.uses) > 0 {
		found := findPlaceholders(doc)
		if j.countCopies(found, 0, 0); j.Failed() {
			return
		}
		j.fillPlaceholders(found)
	}
	for _, n := range j.notes.definitions {
		if n.copies > 0 {
			continue
		}
		if current, _ := j.notes.labels.Own(n.at.File, n.label); n == current {
			j.Warn(n.at, CodeUnusedFootnote, n.label, fmt.Sprintf("the footnote [^%s] is never used", n.label))
		}
	}
}

// countCopies visits the notes used in a part of the tree, which lies depth
// nodes deep and within chain notes.
func (j *Job) countCopies(part survey, depth, chain int) {
	for _, placeholder := range part.placeholders {
		use := &j.notes.uses[placeholder.use]
		n := j.noteFor(use)
		if n.copies++; n.copies == 1 {
			n.contents = findPlaceholders(ast.MetaBlocks(n.blocks))
		} else if !j.Expand(use.at, n.copyCost(), "the copies of footnotes that are used many times") {
			return
		}
		if n.active {
			continue
		}
		inner := depth + placeholder.depth + 1 // with a Span around the Note
		if chain >= j.MaxDepth || inner+n.contents.depth > nodesPerLevel*(j.MaxDepth+2) {
			j.FailTooDeep(use.at)
			return
		}
		n.active = true
		j.countCopies(n.contents, inner, chain+1)
		n.active = false
		if j.Failed() {
			return
		}
	}
}

func (n *note) copyCost() int {
	if n.cost == 0 {
		n.cost = copyOverhead + expansion.CopyCost(ast.MetaBlocks(n.blocks), n.size)
	}
	return n.cost
}

func (j *Job) noteFor(use *noteUse) *note {
	if use.note != nil {
		return use.note
	}
	var defined bool
	if use.note, defined = j.notes.labels.Find(use.at.File, use.label); !defined {
		use.note = &note{label: use.label}
		j.notes.labels.Define(use.at, use.label, use.note)
	}
	if use.note.at.File == nil {
		j.Warn(use.at, CodeUndefinedFootnote, use.label, "the footnote [^"+use.label+"] is not defined")
	}
	return use.note
}

func (j *Job) fillPlaceholders(part survey) {
	for _, placeholder := range part.placeholders {
		if j.Failed() {
			return
		}
		n := j.notes.uses[placeholder.use].note
		if n.copies > 1 && n.sharedName == "" {
			n.sharedName = j.notes.sharedNames.Unique(n.label)
		}
		switch {
		case n.active && j.notes.plainCopies:
			*placeholder.slot = &ast.Str{Text: "[^" + n.label + "]"}
		case n.active:
			*placeholder.slot = ast.NewSharedNote(n.sharedName, nil)
		case n.copies == 1 || j.notes.plainCopies:
			*placeholder.slot = j.buildNote(n)
		default:
			note := j.buildNote(n)
			*placeholder.slot = ast.NewSharedNote(n.sharedName, note)
			j.RecordNode(note, j.notes.uses[placeholder.use].at)
		}
		j.RecordNode(*placeholder.slot, j.notes.uses[placeholder.use].at)
	}
}

func (j *Job) buildNote(n *note) *ast.Note {
	built, contents := &ast.Note{Blocks: n.blocks}, n.contents
	if n.copies > 1 {
		if built = ast.Clone(built); len(contents.placeholders) > 0 {
			contents = findPlaceholders(built)
		}
		if j.Record != nil {
			j.Record.AddCopy(&ast.Note{Blocks: n.blocks}, built)
		}
	}
	n.active = true
	j.fillPlaceholders(contents)
	n.active = false
	return built
}

package inplace

import (
	"maps"
	"strconv"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

// definition is what becomes of a footnote or a reference definition.
type definition struct {
	value ast.Node // the note, or the URL as a MetaString
	edits []record.Edit
}

// useDefinition tells a definition what one of its uses has become, and has it edited for the
// first. It reports false if this use cannot go on referring to it.
func (e *editor) useDefinition(item *record.Item, old, now ast.Node, edit func()) bool {
	if item == nil || item.Kind == record.Heading || e.disputed[item] && !ast.Equal(old, now) {
		return ast.Equal(old, now)
	}
	if first := e.definitions[item]; first == nil {
		first = &definition{value: now}
		e.definitions[item], e.paired[item] = first, true
		first.edits = e.captureEdits(edit)
	} else if !ast.Equal(first.value, now) {
		e.disputed[item], e.retry = true, true
	}
	return true
}

// patchURL changes the destination of a link or image, or else its definition.
func (e *editor) patchURL(item *record.Item, old, now string) {
	if !item.IsReference(e.Text) {
		if old != now {
			e.replace(item.Name, destination(now))
		}
		return
	}
	refers := e.useDefinition(item.Target, ast.MetaString(old), ast.MetaString(now), func() {
		if old == now {
			return
		}
		lines, url := item.Target.Lines, now
		if lines[0].Empty() { // the URL was on the line below the colon
			url = " " + url
		}
		e.replace(record.Range{Start: lines[0].Start, End: lines[len(lines)-1].End}, url)
	})
	if !refers {
		e.replace(item.Closer, "]("+destination(now)+")")
	}
}

// newNote adds a footnote under the first free number, and returns its reference.
func (e *editor) newNote(note *ast.Note) string {
	e.lastNote++
	for e.noteLabels[strconv.Itoa(e.lastNote)] {
		e.lastNote++
	}
	reference, i := "[^"+strconv.Itoa(e.lastNote)+"]", len(e.appendix)
	e.appendix = append(e.appendix, "")
	text := e.write(&ast.Document{Blocks: note.Blocks}, e.methods[note])
	if len(note.Blocks) > 0 && kindOf(note.Blocks[0]) != record.Paragraph {
		text = "\n" + text
	} else if text != "" {
		text = " " + text
	}
	e.appendix[i] = reference + ":" + indent(text, "  ")
	return reference
}

// findUnusedNotes has the next attempt delete the footnotes that have lost all their uses.
func (e *editor) findUnusedNotes() {
	unused := map[*record.Item]bool{}
	for note := range ast.All[*ast.Note](e.doc) {
		if use := e.items[note]; use != nil && use.Target != nil && e.definitions[use.Target] == nil {
			unused[use.Target] = true
		}
	}
	if !maps.Equal(unused, e.unused) {
		e.unused, e.retry = unused, true
	}
}

// finishDefinitions edits the definitions, and moves those whose container is deleted
// to the end of the file.
func (e *editor) finishDefinitions() {
	for _, aside := range e.asides {
		var edits []record.Edit
		if d := e.definitions[aside]; d != nil {
			edits = d.edits
		}
		if aside.Kind != record.Comment && e.copies[aside] < 0 && !e.unused[aside] {
			e.appendix = append(e.appendix, e.copyRange(aside, e.extent(aside), edits))
		} else {
			e.edits = append(e.edits, edits...)
		}
	}
	if len(e.appendix) == 0 {
		return
	}
	end, closer := len(strings.TrimRight(e.Text, "\n")), ""
	if last := e.Root.At(end - 1); last.Kind == record.CodeBlock && last.Closer.Empty() && e.isEdited(e.survivors[last]) {
		end, closer = len(e.Text)-1, "\n"+e.margin(last)+last.Marker.Of(e.Text) // or they would be code
	}
	e.insert(end, closer+"\n\n"+strings.Join(e.appendix, "\n\n"))
}

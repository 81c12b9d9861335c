package djot

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/djotchar"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
)

const (
	// deepestLevel bounds the marker of a heading, whatever its Level.
	deepestLevel = 1000
	// searchedID is how much of an identifier is searched for each dash or quote.
	searchedID = 500
)

func (r *renderer) heading(header *ast.Header) {
	text := r.headingText(header)
	attr := header.Attr
	if r.getsIdentifier(header.ID, r.draft.label) {
		attr.ID = ""
	}
	r.blockAttributes(attr)
	for more := true; more; {
		var line []byte
		line, text, more = bytes.Cut(text, []byte{'\n'})
		r.startLine()
		if r.repeat('#', min(max(header.Level, 1), deepestLevel)); len(line) > 0 {
			r.buf = append(append(r.buf, ' '), line...)
		}
		r.endLine()
	}
}

func (r *renderer) headingText(header *ast.Header) []byte {
	r.startDraft(inHeading, nil)
	r.draft.headingID = header.ID[:min(len(header.ID), searchedID)]
	r.inlines(header.Inlines)
	return r.finishDraft()
}

// getsIdentifier reports whether the next heading, whose text is label, needs no
// identifier written to have id.
func (r *renderer) getsIdentifier(id string, label []byte) bool {
	if first := at(label, 0); id != "" && djotchar.IsAlphanumeric(first) && first != id[0] {
		return false
	}
	taken, base := &r.takenIDs, ident.FromHeading(string(label))
	numbered := id == "" || strings.HasPrefix(id, cmp.Or(base, "s")+"-")
	for {
		switch generated := taken.Peek(base); {
		case generated == id, id == "" && r.ids[generated] == 0:
			taken.Add(generated)
			return r.ids[id] <= 1
		case r.ids[generated] > 0 && numbered:
			// Another node has it. If that is a later heading, it now has to say so.
			taken.Add(generated)
		default:
			return false
		}
	}
}

// namesHeading reports whether a reference to label might reach a heading.
func (r *renderer) namesHeading(label string) bool {
	if r.headingLabels == nil {
		r.headingLabels = map[string]bool{}
		trial := &renderer{survey: &survey{headingLabels: map[string]bool{}}}
		for _, header := range r.headers {
			trial.headingText(header)
			r.headingLabels[ident.FromHeading(string(trial.draft.label))] = true
		}
	}
	return r.headingLabels[ident.FromHeading(label)]
}

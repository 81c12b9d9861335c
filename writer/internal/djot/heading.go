package djot

import (
	"cmp"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
)

const (
	// deepestLevel bounds the marker of a heading, whatever its Level.
	deepestLevel = 1000
	// searchedID is how much of an identifier is searched for each dash or quote.
	searchedID = 500
)

// headingIDs follows the reader as it gives identifiers to the headings written
// so far. It holds those that a later heading cannot get.
type headingIDs struct{ taken ident.Set }

func (r *renderer) heading(header *ast.Header) {
	r.warnings.heading = header
	text := r.headingText(header)
	attr := header.Attr
	if r.getsIdentifier(header.ID, ident.FromHeading(string(r.draft.label))) {
		attr.ID = ""
	}
	r.blockAttributes(attr)
	marker := strings.Repeat("#", min(max(header.Level, 1), deepestLevel))
	if text == "" {
		r.line(marker)
		return
	}
	for line := range strings.SplitSeq(text, "\n") {
		r.line(marker + " " + line)
	}
}

func (r *renderer) headingText(header *ast.Header) string {
	r.startDraft(inHeading, nil)
	r.draft.headingID = header.ID[:min(len(header.ID), searchedID)]
	r.inlines(header.Inlines)
	return string(r.finishDraft())
}

// getsIdentifier reports whether the next heading, whose text gives base, needs
// no identifier written to have id.
func (r *renderer) getsIdentifier(id, base string) bool {
	taken := &r.headings.taken
	defer func() { taken.Add(id) }()
	numbered := id == "" || strings.HasPrefix(id, cmp.Or(base, "s")+"-")
	for {
		switch generated := taken.Peek(base); {
		case generated == id:
			return r.ids[id] == 1
		case r.ids[generated] > 0 && numbered:
			// Another node has it. If that is a later heading, it now has to say so.
			taken.Add(generated)
		case id == "":
			id = generated
			return true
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

package html

import (
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/ident"
	"github.com/djot2pandoc/djot2pandoc/internal/skim"
)

// survey is what footnotes need to know of the whole document.
type survey struct {
	noteLikeIDs map[string]bool      // without the prefix
	sharedNotes map[string]*ast.Note // the first of each label
}

// surveyOnce costs a walk of the document, which only one with notes pays.
func (r *Renderer) surveyOnce() {
	if r.notes.survey != nil {
		return
	}
	r.notes.survey = &survey{map[string]bool{}, map[string]*ast.Note{}}
	if r.config.Page {
		r.notes.survey.add(r.doc.Meta, r.config.IDPrefix)
		r.notes.survey.addRawHTML(r.doc, r.config.IDPrefix)
	}
	r.notes.survey.add(ast.MetaBlocks(r.doc.Blocks), r.config.IDPrefix)
}

func (s *survey) addRawHTML(root ast.Node, idPrefix string) {
	skim.Each(root, func(node ast.Node) {
		raw := ""
		switch node := node.(type) {
		case *ast.RawBlock:
			raw = node.Text
		case *ast.RawInline:
			raw = node.Text
		}
		if strings.Contains(raw, "fn") {
			for id := range ident.InRawHTML(raw) {
				s.addIdentifier(id, idPrefix)
			}
		}
	})
}

func (s *survey) add(root ast.Node, idPrefix string) {
	for attr, node := range ast.Attrs(root) {
		if attr.ID != "" {
			s.addIdentifier(attr.ID, idPrefix)
		}
		for i := range attr.KeyValues {
			if sameName(attr.KeyValues[i].Key, "id") {
				s.addIdentifier(attr.KeyValues[i].Value, idPrefix)
			}
		}
		if span, ok := node.(*ast.Span); ok && len(attr.KeyValues) > 0 {
			if label, note, _ := span.AsSharedNote(); note != nil && s.sharedNotes[label] == nil {
				s.sharedNotes[label] = note
			}
		}
	}
}

func (s *survey) addIdentifier(id, prefix string) {
	if id, ok := strings.CutPrefix(id, prefix); ok && strings.HasPrefix(id, "fn") {
		s.noteLikeIDs[id] = true
	}
}

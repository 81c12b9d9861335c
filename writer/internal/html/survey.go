package html

import (
	"maps"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// survey is what footnotes need to know of the whole document. Taking it also
// finds a note that contains itself, which the queue of notes would not.
type survey struct {
	noteLikeIDs map[string]bool      // without the prefix
	suffixes    map[string]string    // that were added to avoid noteLikeIDs
	sharedNotes map[string]*ast.Note // the first of each label
}

// surveyOnce costs a walk of the document, which only one with notes pays.
func (r *Renderer) surveyOnce() {
	if r.notes.survey != nil {
		return
	}
	s := &survey{map[string]bool{}, map[string]string{}, map[string]*ast.Note{}}
	r.notes.survey = s
	walk := r.newWalk(func(node ast.Attributed) {
		if id, ok := strings.CutPrefix(node.Attributes().ID, r.config.IDPrefix); ok && strings.HasPrefix(id, "fn") {
			s.noteLikeIDs[id] = true
		}
		if span, ok := node.(*ast.Span); ok {
			if label, note, _ := span.AsSharedNote(); note != nil && s.sharedNotes[label] == nil {
				s.sharedNotes[label] = note
			}
		}
	})
	depth := r.depth
	r.depth = 0
	if r.config.Page {
		walk.meta(r.doc.Meta)
	}
	walk.blocks(&r.doc.Blocks)
	r.depth = depth
}

// Check returns an error if node holds a nil node or a cycle. If it does not,
// the functions of package ast are safe on it.
func (r *Renderer) Check(node ast.Node) error {
	walk := r.newWalk(func(ast.Attributed) {})
	if value, ok := node.(ast.MetaValue); ok {
		walk.meta(value)
	} else {
		walk.node(node)
	}
	return r.err
}

// walk is a traversal that reports nil nodes and cycles.
type walk struct {
	r       *Renderer
	visit   func(ast.Attributed)
	inlines func(*[]ast.Inline)
	blocks  func(*[]ast.Block)
}

func (r *Renderer) newWalk(visit func(ast.Attributed)) *walk {
	w := &walk{r: r, visit: visit}
	w.inlines = func(list *[]ast.Inline) {
		for _, inline := range *list {
			if word, _ := inline.(*ast.Str); word != nil {
				continue
			}
			if space, _ := inline.(*ast.Space); space == nil {
				w.node(inline)
			}
		}
	}
	w.blocks = func(list *[]ast.Block) {
		for _, block := range *list {
			w.node(block)
		}
	}
	return w
}

func (w *walk) node(node ast.Node) {
	if !w.r.enter(node) {
		return
	}
	if attributed, ok := node.(ast.Attributed); ok {
		w.visit(attributed)
	}
	ast.VisitChildren(node, w.inlines, w.blocks)
	w.r.leave()
}

func (w *walk) meta(value ast.MetaValue) {
	if !w.r.enter(value) {
		return
	}
	switch value := value.(type) {
	case ast.MetaMap:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			w.meta(value[key])
		}
	case ast.MetaList:
		for _, item := range value {
			w.meta(item)
		}
	default:
		ast.VisitChildren(value, w.inlines, w.blocks)
	}
	w.r.leave()
}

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
	walk := r.newWalk(s)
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
	walk := r.newWalk(nil)
	if value, ok := node.(ast.MetaValue); ok {
		walk.meta(value)
	} else {
		walkNode(walk, node)
	}
	return r.err
}

// walk is a traversal that reports nil nodes and cycles.
type walk struct {
	r       *Renderer
	survey  *survey // to fill in, if any
	inlines func(*[]ast.Inline)
	blocks  func(*[]ast.Block)
}

func (r *Renderer) newWalk(s *survey) *walk {
	w := &walk{r: r, survey: s}
	w.inlines = func(list *[]ast.Inline) {
		for _, inline := range *list {
			if word, _ := inline.(*ast.Str); word != nil {
				continue
			}
			if space, _ := inline.(*ast.Space); space == nil {
				walkNode(w, inline)
			}
		}
	}
	w.blocks = func(list *[]ast.Block) {
		for _, block := range *list {
			walkNode(w, block)
		}
	}
	return w
}

func walkNode[N ast.Node](w *walk, node N) {
	if !enter(w.r, node) {
		return
	}
	if w.survey != nil {
		switch node := any(node).(type) {
		case *ast.Span:
			w.identifier(node.ID)
			if label, note, _ := node.AsSharedNote(); note != nil && w.survey.sharedNotes[label] == nil {
				w.survey.sharedNotes[label] = note
			}
		case *ast.Link:
			w.identifier(node.ID)
		case *ast.Code:
			w.identifier(node.ID)
		case *ast.SoftBreak, *ast.Emph, *ast.Para, *ast.Plain: // spared the slower test below
		case ast.Attributed:
			w.identifier(node.Attributes().ID)
		}
	}
	ast.VisitChildren(node, w.inlines, w.blocks)
	w.r.leave()
}

func (w *walk) identifier(id string) {
	if id, ok := strings.CutPrefix(id, w.r.config.IDPrefix); ok && strings.HasPrefix(id, "fn") {
		w.survey.noteLikeIDs[id] = true
	}
}

func (w *walk) meta(value ast.MetaValue) {
	if !enter(w.r, value) {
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

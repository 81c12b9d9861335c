package ast

import (
	"iter"

	"github.com/djot2pandoc/djot2pandoc/internal/nilcheck"
)

// All yields every node of type T among roots and their descendants, parents
// first. It reaches metadata, notes, captions, cells and citation affixes. T is
// a node type such as *Link, or an interface such as [Block] or [Attributed];
// metadata values are searched but not yielded, unless they are roots.
//
// The loop may change a node's fields; the search then continues in its new
// children.
func All[T Node, Root Node](roots ...Root) iter.Seq[T] {
	return func(yield func(T) bool) {
		s := &search[T]{yield: yield}
		s.inlines = func(list *[]Inline) {
			for _, inline := range *list {
				s.visit(inline)
			}
		}
		s.blocks = func(list *[]Block) {
			for _, block := range *list {
				s.visit(block)
			}
		}
		for _, root := range roots {
			s.visit(root)
		}
	}
}

type search[T Node] struct {
	yield   func(T) bool
	stopped bool
	inlines func(*[]Inline)
	blocks  func(*[]Block)
}

func (s *search[T]) visit(node Node) {
	if s.stopped || nilcheck.IsNil(node) {
		return
	}
	if match, ok := node.(T); ok && !s.yield(match) {
		s.stopped = true
		return
	}
	VisitChildren(node, s.inlines, s.blocks)
}

// Package skim looks through a tree for nodes, in one quick pass.
package skim

import "github.com/djot2pandoc/djot2pandoc/ast"

// Each visits the nodes within a sound tree, parents first, apart from words and
// the gaps between them. Those are most of a tree, and make ast.All[ast.Node] slow.
func Each(root ast.Node, visit func(ast.Node)) {
	var inlines func(*[]ast.Inline)
	var blocks func(*[]ast.Block)
	inlines = func(list *[]ast.Inline) {
		for _, inline := range *list {
			switch inline.(type) {
			case *ast.Str, *ast.Space, *ast.SoftBreak:
			default:
				visit(inline)
				ast.VisitChildren(inline, inlines, blocks)
			}
		}
	}
	blocks = func(list *[]ast.Block) {
		for _, block := range *list {
			visit(block)
			ast.VisitChildren(block, inlines, blocks)
		}
	}
	ast.VisitChildren(root, inlines, blocks)
}

// Contains reports whether there is a node of type N among roots and their descendants.
func Contains[N, Root ast.Node](roots ...Root) bool {
	for range ast.All[N](roots...) {
		return true
	}
	return false
}

// IsGap reports whether node is the space or the soft break between two words.
func IsGap[N ast.Node](node N) bool {
	switch any(node).(type) {
	case *ast.Space, *ast.SoftBreak:
		return true
	}
	return false
}

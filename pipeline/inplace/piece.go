package inplace

import (
	"cmp"
	"slices"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
	"github.com/djot2pandoc/djot2pandoc/internal/skim"
)

// A piece is what is inserted, deleted and moved as a whole: a node, a part of a word,
// an item of a list or a row of a table.
type piece struct {
	// node is without the div or span that only carries its attributes, which is wrapper.
	node, wrapper ast.Node
	// partOf is the list or table of an item or a row. Then node is a list or table that
	// has nothing else.
	partOf ast.Node
	// item is where the piece is written, or for one of the filtered tree where it was.
	item *record.Item
}

// outer returns the piece as it stands in its list.
func (p piece) outer() ast.Node { return cmp.Or(p.wrapper, p.node) }

func pieceOf(node ast.Node) piece {
	var inner ast.Node
	switch wrapper := node.(type) {
	case *ast.Div:
		inner, _, _ = wrapper.AsWrapper()
	case *ast.Span:
		inner, _, _ = wrapper.AsWrapper()
	}
	if _, hasOwn := inner.(ast.Attributed); inner == nil || hasOwn {
		return piece{node: node}
	}
	return piece{node: inner, wrapper: node}
}

func piecesOf[N ast.Node](list []N) []piece {
	pieces := make([]piece, len(list))
	for i, node := range list {
		pieces[i] = pieceOf(node)
	}
	return pieces
}

func inlinesOf(pieces []piece) []ast.Inline {
	inlines := make([]ast.Inline, len(pieces))
	for i, p := range pieces {
		inlines[i] = p.outer().(ast.Inline)
	}
	return inlines
}

// childLists returns the lists that [ast.VisitChildren] visits.
func childLists(node ast.Node) (lists [][]piece) {
	ast.VisitChildren(node,
		func(list *[]ast.Inline) { lists = append(lists, piecesOf(*list)) },
		func(list *[]ast.Block) { lists = append(lists, piecesOf(*list)) })
	return lists
}

// markupIn returns all that is within root, parents first, apart from words and gaps.
func markupIn(root ast.Node, sizeHint int) []ast.Node {
	nodes := make([]ast.Node, 0, sizeHint)
	var wrapped ast.Node
	skim.Each(root, func(node ast.Node) {
		if node != wrapped { // its wrapper stands for it
			nodes, wrapped = append(nodes, node), pieceOf(node).node
		}
	})
	return nodes
}

// partsOf returns a list or table for each item or row of node.
func partsOf(node ast.Node) (parts []piece) {
	add := func(single ast.Node) { parts = append(parts, piece{node: single, partOf: node}) }
	switch node := node.(type) {
	case *ast.BulletList:
		for i := range node.Items {
			add(&ast.BulletList{Items: node.Items[i : i+1]})
		}
	case *ast.OrderedList:
		for i := range node.Items {
			add(&ast.OrderedList{Start: node.Start + i, Style: node.Style, Delimiter: node.Delimiter, Items: node.Items[i : i+1]})
		}
	case *ast.DefinitionList:
		for i := range node.Items {
			add(&ast.DefinitionList{Items: node.Items[i : i+1]})
		}
	case *ast.Table:
		rows := slices.Clip(node.Head.Rows)
		for _, body := range node.Bodies {
			rows = append(append(rows, body.Head...), body.Rows...)
		}
		for _, row := range append(rows, node.Foot.Rows...) {
			add(&ast.Table{Bodies: []ast.TableBody{{Rows: []ast.Row{row}}}})
		}
	}
	return parts
}

func isParagraph(p piece) bool { return kindKey(p) == kindKey(piece{node: &ast.Para{}}) }

func isText(node ast.Node) bool {
	_, isWord := node.(*ast.Str)
	return isWord || skim.IsGap(node)
}

package inplace

import (
	"cmp"
	"reflect"
	"slices"
	"sort"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

// A piece is what is inserted, deleted and moved as a whole: a node, an item of a list
// or a row of a table.
type piece struct {
	// node is without its wrapper. For an item or a row it is a list or a table that
	// has only that one, and whole is the real one.
	node, wrapper, whole ast.Node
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

// childLists returns the lists that [ast.VisitChildren] visits.
func childLists(node ast.Node) (lists [][]ast.Node) {
	ast.VisitChildren(node,
		func(list *[]ast.Inline) { lists = append(lists, asNodes(*list)) },
		func(list *[]ast.Block) { lists = append(lists, asNodes(*list)) })
	return lists
}

func asNodes[N ast.Node](list []N) []ast.Node {
	nodes := make([]ast.Node, len(list))
	for i, node := range list {
		nodes[i] = node
	}
	return nodes
}

// partsOf returns a list or table for each item or row of node.
func partsOf(node ast.Node) (parts []piece) {
	add := func(single ast.Node) { parts = append(parts, piece{node: single, whole: node}) }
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

// markupIn returns the nodes directly within node, apart from words and gaps.
func markupIn(node ast.Node) (nodes []ast.Node) {
	ast.VisitChildren(node, func(list *[]ast.Inline) {
		for _, inline := range *list {
			if !isText(inline) {
				nodes = append(nodes, inline)
			}
		}
	}, func(list *[]ast.Block) { nodes = append(nodes, asNodes(*list)...) })
	return nodes
}

// outline returns the words of some blocks and the kinds of node that they are in. It
// leaves out attributes, URLs and code.
func outline(blocks []ast.Block) string {
	var text strings.Builder
	var visitInlines func(*[]ast.Inline)
	var visitBlocks func(*[]ast.Block)
	visit := func(node ast.Node) {
		node = pieceOf(node).node
		text.WriteString(reflect.TypeOf(node).String())
		if link, ok := node.(*ast.Link); !ok || !link.HasClass("uri") && !link.HasClass("email") { // an autolink is its URL
			ast.VisitChildren(node, visitInlines, visitBlocks)
		}
	}
	visitInlines = func(list *[]ast.Inline) {
		for _, inline := range *list {
			switch inline := inline.(type) {
			case *ast.Str:
				text.WriteString(inline.Text)
			case *ast.Space:
				text.WriteByte(' ')
			default:
				visit(inline)
			}
		}
		text.WriteByte(0)
	}
	visitBlocks = func(list *[]ast.Block) {
		for _, block := range *list {
			visit(block)
		}
		text.WriteByte(0)
	}
	visitBlocks(&blocks)
	return text.String()
}

// A clue says which pieces may be paired: those that have the same.
type clue struct {
	item *record.Item
	kind reflect.Type
	text string
}

func kindClue(p piece) clue {
	if _, ok := p.node.(*ast.Plain); ok {
		return clue{kind: reflect.TypeFor[*ast.Para]()}
	}
	return clue{kind: reflect.TypeOf(p.node)}
}

func textClue(p piece) clue {
	c := kindClue(p)
	if note, ok := p.node.(*ast.Note); ok {
		c.text = ast.PlainText(note.Blocks...)
	} else {
		c.text = ast.PlainText(p.node)
	}
	return c
}

// pair is an index into each of two lists.
type pair struct{ old, now int }

// align pairs the pieces of two lists, in order: first by their text, and those
// between by their kind. If isKnown, a piece is paired by its item alone.
func align(old, now []piece, isKnown func(*record.Item) bool) []pair {
	clues := func(pieces []piece, by func(piece) clue) []clue {
		list := make([]clue, len(pieces))
		for i, p := range pieces {
			if isKnown(p.item) {
				list[i] = clue{item: p.item}
			} else {
				list[i] = by(p)
			}
		}
		return list
	}
	var pairs []pair
	var from pair
	for _, to := range append(match(clues(old, textClue), clues(now, textClue), pair{}, 0), pair{len(old), len(now)}) {
		if to.old > from.old && to.now > from.now {
			pairs = append(pairs, match(clues(old[from.old:to.old], kindClue), clues(now[from.now:to.now], kindClue), from, 0)...)
		}
		pairs, from = append(pairs, to), pair{to.old + 1, to.now + 1}
	}
	return pairs[:len(pairs)-1]
}

// maxRounds bounds the recursion of match, each level of which is about linear.
const maxRounds = 16

// match is a patience diff of two lists that start at base. It pairs their common
// ends, then the clues that each has once, and then what lies between those.
func match(old, now []clue, base pair, round int) (pairs []pair) {
	for len(old) > 0 && len(now) > 0 && old[0] == now[0] {
		pairs, old, now, base = append(pairs, base), old[1:], now[1:], pair{base.old + 1, base.now + 1}
	}
	common := 0
	for ; len(old) > 0 && len(now) > 0 && old[len(old)-1] == now[len(now)-1]; common++ {
		old, now = old[:len(old)-1], now[:len(now)-1]
	}
	if anchors := uniquePairs(old, now); len(anchors) > 0 && round < maxRounds {
		var from pair
		for _, to := range append(anchors, pair{len(old), len(now)}) {
			pairs = append(pairs, match(old[from.old:to.old], now[from.now:to.now], pair{base.old + from.old, base.now + from.now}, round+1)...)
			pairs, from = append(pairs, pair{base.old + to.old, base.now + to.now}), pair{to.old + 1, to.now + 1}
		}
		pairs = pairs[:len(pairs)-1]
	}
	for i := range common {
		pairs = append(pairs, pair{base.old + len(old) + i, base.now + len(now) + i})
	}
	return pairs
}

// uniquePairs returns the longest series, in order, of clues that each list has once.
func uniquePairs(old, now []clue) (series []pair) {
	if len(old) == 0 || len(now) == 0 {
		return nil
	}
	inOld, inNow := uniqueIndexes(old), uniqueIndexes(now)
	var ends []pair // of the best series of each length
	previous := map[pair]pair{}
	for j, c := range now {
		if i := inOld[c] - 1; i >= 0 && inNow[c] > 0 {
			length := sort.Search(len(ends), func(n int) bool { return ends[n].old > i })
			if length > 0 {
				previous[pair{i, j}] = ends[length-1]
			}
			ends = slices.Replace(ends, length, min(length+1, len(ends)), pair{i, j})
		}
	}
	for i := len(ends) - 1; i > 0; i-- {
		ends[i-1] = previous[ends[i]]
	}
	return ends
}

// uniqueIndexes gives one more than the index of each clue, or -1 if it is repeated.
func uniqueIndexes(clues []clue) map[clue]int {
	indexes := make(map[clue]int, len(clues))
	for i, c := range clues {
		if indexes[c] == 0 {
			indexes[c] = i + 1
		} else {
			indexes[c] = -1
		}
	}
	return indexes
}

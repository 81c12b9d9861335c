package place

import (
	"iter"
	"maps"
	"reflect"
	"slices"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// Index lists the nodes of a document as they are at one moment, parents first.
// Entry 0 is the document, so 0 also serves for none.
type Index struct {
	entries []entry
	numbers map[ast.Node]int32
	// fields has the key of each entry that stands for a field of the metadata.
	fields map[int32]string
	// words says whether Str, Space and SoftBreak are listed in the body too, which
	// starts at the entry body.
	words bool
	body  int32

	// These are made for alignment.
	prints   []fingerprint
	wordSums []wordSum
	origins  []int32 // for each entry, its like in the source's tree
	kept     []bool  // for each entry of that tree, whether it is here
}

type entry struct {
	node ast.Node // nil for a field of the metadata
	// The entry's descendants run up to end. heading is the latest, or holds it.
	parent, end, heading int32
}

// NewIndex lists all nodes of doc. A document and what JSON makes of it get the
// same numbers.
func NewIndex(doc *ast.Document) *Index { return newIndex(doc, true) }

// newIndex copes with what a filter may leave in a tree: it passes over nil and
// foreign nodes, and over those that it has seen already.
func newIndex(doc *ast.Document, words bool) *Index {
	t := &Index{entries: []entry{{}}, numbers: map[ast.Node]int32{}, fields: map[int32]string{}, words: words}
	var parent, heading int32
	var inlines func(*[]ast.Inline)
	var blocks func(*[]ast.Block)
	descend := func(node, children ast.Node) {
		i, outer, outerHeading := int32(len(t.entries)), parent, heading
		if _, ok := node.(*ast.Header); ok {
			heading = i
		}
		t.entries, parent = append(t.entries, entry{node: node, parent: parent, heading: heading}), i
		ast.VisitChildren(children, inlines, blocks)
		t.entries[i].end, parent = int32(len(t.entries)), outer
		if _, isNote := node.(*ast.Note); isNote || node == nil {
			heading = outerHeading
		}
	}
	visit := func(node ast.Node) {
		if key := keyOf(node); key != nil && (words || t.body == 0 || !isText(node)) && t.numbers[key] == 0 {
			t.numbers[key] = int32(len(t.entries))
			descend(node, node)
		}
	}
	inlines = func(list *[]ast.Inline) {
		for _, inline := range *list {
			visit(inline)
		}
	}
	blocks = func(list *[]ast.Block) {
		for _, block := range *list {
			visit(block)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(doc.Meta)) {
		t.fields[int32(len(t.entries))] = key
		descend(nil, doc.Meta[key])
	}
	t.body = int32(len(t.entries))
	blocks(&doc.Blocks)
	t.entries[0].end = int32(len(t.entries))
	return t
}

// keyOf returns what identifies node, or nil if it has no address. A paragraph
// is often made a Plain by converting its pointer.
func keyOf(node ast.Node) ast.Node {
	if value := reflect.ValueOf(node); value.Kind() != reflect.Pointer || value.IsNil() {
		return nil
	}
	if plain, ok := node.(*ast.Plain); ok {
		return (*ast.Para)(plain)
	}
	return node
}

func isText(node ast.Node) bool {
	switch node.(type) {
	case *ast.Str, *ast.Space, *ast.SoftBreak:
		return true
	}
	return false
}

// ownText returns the text of a leaf, and "" for any other node.
func ownText(node ast.Node) string {
	switch node := node.(type) {
	case *ast.Str:
		return node.Text
	case *ast.Code:
		return node.Text
	case *ast.Math:
		return node.Text
	case *ast.RawInline:
		return node.Text
	case *ast.CodeBlock:
		return node.Text
	case *ast.RawBlock:
		return node.Text
	}
	return ""
}

func (t *Index) find(node ast.Node) int32 { return t.numbers[keyOf(node)] }

// All yields the node with each number, or nil for a number that is no node's.
func (t *Index) All() iter.Seq[ast.Node] {
	return func(yield func(ast.Node) bool) {
		for _, e := range t.entries {
			if !yield(e.node) {
				return
			}
		}
	}
}

// Nodes returns the node with a number and its ancestors, innermost first.
func (t *Index) Nodes(number int) (nodes []ast.Node) {
	if number >= len(t.entries) {
		return nil
	}
	for i := int32(number); i > 0 && t.entries[i].node != nil; i = t.entries[i].parent {
		nodes = append(nodes, t.entries[i].node)
	}
	return nodes
}

func (t *Index) isInline(i int32) bool {
	_, ok := t.entries[i].node.(ast.Inline)
	return ok
}

// blocks returns the fields of the metadata and all blocks, however deep.
func (t *Index) blocks() (list []int32) {
	for i := int32(1); i < t.entries[0].end; i++ {
		if !t.isInline(i) {
			list = append(list, i)
		}
	}
	return list
}

// inlines returns those in a node, however deep, but not in further blocks.
func (t *Index) inlines(block int32) (list []int32) {
	for i := block + 1; i < t.entries[block].end; {
		if t.isInline(i) {
			list, i = append(list, i), i+1
		} else {
			i = t.entries[i].end
		}
	}
	return list
}

// Package place finds where the nodes of a tree were written.
//
// The tree has no positions. So when the first diagnostic comes, the sources are read
// again with a record. A node that is still the one that was read is known by its
// address. For the others, which a filter has made or sent through JSON, the two
// trees are aligned (align.go). A node whose origin is in doubt has none, and takes
// the place of its nearest ancestor that has one.
package place

import (
	"slices"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

// Finder places the diagnostics about one document. It is not safe for
// concurrent use.
type Finder struct {
	// Source is nil if the document was not read from markup.
	Source *Source

	// states holds the document as it was when diagnostics came, oldest first.
	states   []*Index
	copy     Copy
	copyTree *Index
}

// mostStates bounds the work for a filter that keeps rebuilding the document.
const mostStates = 32

// Copy ends the Nodes of a diagnostic to say that the others belong to
// another program's copy of the document. With Node set, it stands for that node.
type Copy struct {
	*ast.Document
	Node ast.Node
}

// A Locator calls use with the place of a node, if that is known. The place's file
// may be used only during the call, since finding lines in it needs a lock.
type Locator func(node ast.Node, use func(record.Place))

// Place returns where a node of doc is written, or no place. Unlike [Finder.Locate], it
// does not make do with an ancestor.
func (f *Finder) Place(doc *ast.Document, node ast.Node) record.Place {
	if f.Source == nil {
		return record.Place{}
	}
	return f.Source.places[f.Source.unwrapped(int32(f.Number(doc, node)))]
}

// Number returns that of a node of doc in the source's [Index], or 0.
func (f *Finder) Number(doc *ast.Document, node ast.Node) int {
	nodes := []ast.Node{node}
	if copied, ok := node.(Copy); ok {
		nodes = []ast.Node{copied.Node, Copy{Document: copied.Document}}
	}
	if i := f.Source.known[keyOf(nodes[0])]; i > 0 {
		return int(i)
	}
	if tree, i := lookUp(nodes[0], f.treesFor(doc, &diag.Diagnostic{Nodes: nodes})); tree != nil {
		return int(tree.origins[i])
	}
	return 0
}

// Locate gives d the place of its Nodes, which are in doc or were until lately.
// Failing that, it adds a description of the place to the message.
func (f *Finder) Locate(doc *ast.Document, d *diag.Diagnostic) {
	if f.Source != nil && f.Source.place(d, f.Source.known[keyOf(d.Nodes[0])]) {
		return
	}
	trees := f.treesFor(doc, d)
	for _, node := range d.Nodes {
		if f.Source != nil && f.Source.place(d, f.originOf(node, trees)) {
			return
		}
	}
	d.Message = describe(d.Message, d.Nodes, trees)
}

// Origin returns the number in the source's [Index] of the first of nodes that came
// from it, or 0.
func (f *Finder) Origin(doc *ast.Document, nodes []ast.Node) int {
	trees := f.treesFor(doc, &diag.Diagnostic{Nodes: nodes})
	for _, node := range nodes {
		if i := f.originOf(node, trees); i > 0 {
			return int(i)
		}
	}
	return 0
}

// treesFor returns the indexes in which to look for the nodes of d.
func (f *Finder) treesFor(doc *ast.Document, d *diag.Diagnostic) []*Index {
	if copied, ok := d.Nodes[len(d.Nodes)-1].(Copy); ok {
		d.Nodes = append(slices.Clone(d.Nodes[:len(d.Nodes)-1]), copied.Document)
		if copied != f.copy {
			f.copy, f.copyTree = copied, f.index(copied.Document)
		}
		return []*Index{f.copyTree}
	}
	isKnown := func(node ast.Node) bool {
		tree, _ := lookUp(node, f.states)
		return tree != nil
	}
	blocks := doc.Blocks
	rebuilt := len(blocks) > 0 && (!isKnown(blocks[0]) || !isKnown(blocks[len(blocks)-1]))
	if len(f.states) == 0 || rebuilt && len(f.states) < mostStates && !slices.ContainsFunc(d.Nodes, isKnown) {
		f.states = append(f.states, f.index(doc))
	}
	return f.states
}

func (f *Finder) index(doc *ast.Document) *Index {
	if f.Source == nil {
		return newIndex(doc, false)
	}
	tree := newIndex(doc, f.Source.tree.words)
	aligner{old: f.Source.tree, now: tree, known: f.Source.known}.align()
	return tree
}

// originOf returns the entry in the source's tree for node or else for its
// nearest ancestor that has one, or 0.
func (f *Finder) originOf(node ast.Node, trees []*Index) int32 {
	if i := f.Source.known[keyOf(node)]; i > 0 {
		return i
	}
	tree, i := lookUp(node, trees)
	if tree == nil {
		return 0
	}
	for i > 0 && tree.origins[i] == 0 {
		i = tree.entries[i].parent
	}
	return tree.origins[i]
}

func lookUp(node ast.Node, trees []*Index) (*Index, int32) {
	for _, tree := range trees {
		if i := tree.find(node); i > 0 {
			return tree, i
		}
	}
	return nil, 0
}

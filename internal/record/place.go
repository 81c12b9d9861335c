package record

import (
	"iter"
	"slices"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// Place is a range in a file. It is empty if only the start is known.
type Place struct {
	File *File
	Range
	// Item is nil for a node that was given to [Record.AddPlace].
	Item *Item
}

// AddPlace records a node that has no item: a note, or a node of a language
// whose parser makes no items. The first place given for a node stays.
func (r *Record) AddPlace(node ast.Node, at Place) {
	if r.places == nil {
		r.places = map[ast.Node]Place{}
	}
	if _, known := r.places[node]; !known {
		r.places[node] = at
	}
}

// AddCopy records that copied is an [ast.Clone] of original.
func (r *Record) AddCopy(original, copied ast.Node) {
	if r.copies == nil {
		r.copies = map[ast.Node][]ast.Node{}
	}
	copies := slices.Collect(ast.All[ast.Node](copied))
	for node := range ast.All[ast.Node](original) {
		r.copies[node], copies = append(r.copies[node], copies[0]), copies[1:]
	}
}

// Places yields each node whose place is known, also the copies of footnotes.
// Some may have been left out of the document.
func (r *Record) Places() iter.Seq2[ast.Node, Place] {
	return func(yield func(ast.Node, Place) bool) {
		withCopies := func(node ast.Node, at Place) bool {
			return yield(node, at) && !slices.ContainsFunc(r.copies[node], func(copied ast.Node) bool { return !yield(copied, at) })
		}
		for node, at := range r.places {
			if !withCopies(node, at) {
				return
			}
		}
		for _, file := range r.Files {
			for item := range file.Root.All() {
				if item.Node != nil && !withCopies(item.Node, Place{file, item.Range, item}) {
					return
				}
			}
		}
	}
}

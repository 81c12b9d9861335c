package filter

import (
	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

// Position is where a node is written, without any attributes in braces.
type Position struct {
	File string
	// Start is the node's first character, and End the one after its last. In
	// Markdown, End may be zero.
	Start, End Point
}

// Point is a place in a file.
type Point struct {
	// Line and Column count from 1, and columns are characters.
	Line, Column int
	// Offset is the number of bytes before the place, in the file as it was saved.
	Offset int
}

// Position returns where the current node is written, or in [ReplaceText] the match.
// It reports false where [Env.Position] does, and in a handler that has no node.
func (c *Cursor) Position() (at Position, known bool) {
	if !c.allows("Position") {
		return at, false
	}
	w := c.walker
	if w.match != nil {
		return w.match.position(w.env)
	}
	node, _ := w.node.(ast.Node)
	return w.env.Position(node)
}

// Position returns where a block or inline of the document is written. It reports
// false for one that a filter made or whose origin is in doubt, if the input is neither
// Djot nor Markdown that we read, and in a program that plain pandoc runs.
//
// The first call has the sources read again. It also reads the whole tree, so no other
// goroutine may be changing that.
func (e Env) Position(node ast.Node) (at Position, known bool) {
	e.usePlace(node, func(found record.Place) { at, known = positionOf(found), true })
	return at, known
}

func (e Env) usePlace(node ast.Node, use func(record.Place)) {
	if e.Locator != nil && node != nil {
		e.Locator(node, use)
	}
}

func positionOf(at record.Place) Position {
	point := func(offset int) Point {
		position := at.File.Position(offset)
		return Point{position.Line, position.Column, at.File.SavedOffset(offset)}
	}
	if at.Empty() {
		return Position{File: at.File.Name, Start: point(at.Start)}
	}
	return Position{at.File.Name, point(at.Start), point(at.End)}
}

// textMatch is a match of [ReplaceText], from a byte of one word or gap up to a byte
// of another.
type textMatch struct {
	first, last ast.Inline
	start, end  int
}

func (m *textMatch) position(env Env) (at Position, known bool) {
	var last record.Place
	env.usePlace(m.last, func(found record.Place) {
		last = found
		last.End = characterAt(found, m.last, m.end-1).End
	})
	env.usePlace(m.first, func(first record.Place) {
		first.Start, first.End = characterAt(first, m.first, m.start).Start, last.End
		if known = first.File == last.File && !first.Empty(); known {
			at = positionOf(first)
		}
	})
	return at, known
}

// characterAt returns where the character at a byte of a word or gap is written.
func characterAt(at record.Place, node ast.Inline, offset int) record.Range {
	found := at.Range
	if word, ok := node.(*ast.Str); ok {
		for i, written := range at.File.Characters(at.Range, word.Text) {
			if i > offset {
				break
			}
			found = written
		}
	}
	return found
}

// locate gives d the place of the handler's node, or of its match.
func (c *Cursor) locate(d *diag.Diagnostic) {
	if d.Nodes = c.place(); d.Nodes == nil || c.walker.match == nil {
		return
	}
	if at, known := c.Position(); known {
		d.File = at.File
		d.Start, d.End = diag.Position{Line: at.Start.Line, Column: at.Start.Column}, diag.Position{Line: at.End.Line, Column: at.End.Column}
	}
}

// Package record holds each construct that the parser saw, with its place in the
// file and its node in the tree. A record is made only on request:
//
//	var seen record.Record
//	doc, warnings, err := reader.Parse(ctx, reader.Options{Record: &seen}, sources...)
//
// Front matter that cannot be read does not stop such a reading: the error
// comes with the warnings and the record of all the rest.
package record

import "github.com/djot2pandoc/djot2pandoc/ast"

// Record is what one reading saw. It is not safe for concurrent use.
type Record struct {
	// Words, set before reading, asks for [Word], [Space] and [SoftBreak] items,
	// which far outnumber all others.
	Words bool

	// Files has one entry for each source, in order.
	Files []*File
	// Document is the tree, even if the front matter was broken.
	Document *ast.Document

	places map[ast.Node]Place
	copies map[ast.Node][]ast.Node
}

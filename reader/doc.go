// Package reader reads Djot into Pandoc's document model.
//
// [Parse] makes one document of one or more sources, and reports what is
// probably a mistake as warnings. Any text is a valid document, so the
// only errors are a file that is not Unicode text, broken front matter, and input
// past one of the limits in [Options].
//
// The tree is the one that pandoc's Markdown reader would give, which is what
// filters and pandoc's writers expect. Package markdown, below this one, has
// further [Format] values; a program that does not import it does not link it.
//
// Nodes are allocated many at a time and text is a slice of the source, so to
// keep one node, such as a heading for an index, is to keep most of its tree in
// memory. Keep an [ast.Clone] of it instead, which holds on to the text of the
// source but to no other node.
//
// The functions of this package are safe to call from many goroutines.
package reader

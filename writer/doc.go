// Package writer turns a document into text: [HTML], Pandoc [JSON] or Djot.
//
// Each writer takes any tree, whatever reader or filter made it, and leaves it
// unchanged, so several may write one document at once. A nil node, an invalid
// enum value or a cycle is an error. Writers buffer their output and write it in
// large pieces; after an error, some of it may have been written.
package writer

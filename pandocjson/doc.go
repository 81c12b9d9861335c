// Package pandocjson reads and writes the JSON form of a Pandoc document, which
// is what "pandoc -t json" writes and what filters exchange.
//
// [Decode] and [Encode] stream, take time linear in the document and lose
// nothing: what pandoc wrote comes back byte for byte. Both are safe to call
// from many goroutines.
//
// The tree is always that of API 1.23. API 1.22, which pandoc 2 speaks, differs
// in two blocks:
//
//   - It has Null. That is decoded as an empty [ast.RawBlock] of the format
//     "pandoc-null", which is encoded as Null in 1.22 and left out in 1.23.
//   - It has no Figure. A figure of one image is encoded as pandoc 2 does it: a
//     paragraph of that image, with the caption as its text and "fig:" before
//     its title. Any other becomes a Div of the class "figure" that ends in a
//     Div of the class "caption". Decoding leaves these shapes as they are, but see
//     [DecodeOptions.RaiseFigures].
package pandocjson

package expansion

import (
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// Expansion is counted in bytes of ordinary text. But a byte of dense markup can
// take a hundred in the tree or in the output, so a copy is weighed as well.
// A weight is what a thing takes in the wordiest output, or half of what it
// takes in memory if that is more. Prose weighs under weightPerByte a byte.
const (
	weightPerByte = 8

	wordWeight       = 20
	gapWeight        = 15
	nodeWeight       = 48
	attributedWeight = 80
	nameWeight       = 16 // a class, or a key with its value
	listWeight       = 12 // the content of any node, item or cell
	cellWeight       = 56 // also a row or a column
	tableWeight      = 240
	citationWeight   = 176
	escapeWeight     = 6 // as in &quot; and \u0001
)

// CopyCost returns the expansion charged for a copy of node, which was written
// in size bytes.
func CopyCost(node ast.Node, size int) int {
	weight := 0
	for node := range ast.All[ast.Node](node) {
		weight += ownWeight(node)
	}
	for attr := range ast.Attrs(node) {
		weight += textWeight(attr.ID)
		for _, class := range attr.Classes {
			weight += nameWeight + textWeight(class)
		}
		for _, pair := range attr.KeyValues {
			weight += nameWeight + textWeight(pair.Key) + textWeight(pair.Value)
		}
	}
	return max(size, weight/weightPerByte)
}

// ownWeight leaves out the children and the attributes of node.
func ownWeight(node ast.Node) int {
	weight := nodeWeight
	if _, ok := node.(ast.Attributed); ok {
		weight = attributedWeight
	}
	switch node := node.(type) {
	case *ast.Str: // it may be a phrase, which stands for words and spaces
		return wordWeight + textWeight(node.Text) + strings.Count(node.Text, " ")*(wordWeight+gapWeight-1)
	case *ast.Space, *ast.SoftBreak:
		return gapWeight
	case *ast.Code:
		weight += textWeight(node.Text)
	case *ast.Math:
		weight += textWeight(node.Text)
	case *ast.RawInline:
		weight += textWeight(node.Format) + textWeight(node.Text)
	case *ast.CodeBlock:
		weight += textWeight(node.Text)
	case *ast.RawBlock:
		weight += textWeight(node.Format) + textWeight(node.Text)
	case *ast.Link:
		weight += textWeight(node.URL) + textWeight(node.Title)
	case *ast.Image:
		weight += textWeight(node.URL) + textWeight(node.Title)
	case *ast.Cite:
		for _, citation := range node.Citations {
			weight += citationWeight + textWeight(citation.ID)
		}
	case *ast.Table:
		weight += tableWeight + cellWeight*(len(node.ColSpecs)+3*len(node.Bodies))
		for _, body := range node.Bodies {
			weight += cellWeight * len(body.Rows)
		}
		ast.VisitChildren(node, func(*[]ast.Inline) {}, func(*[]ast.Block) { weight += cellWeight })
	default:
		ast.VisitChildren(node, func(*[]ast.Inline) { weight += listWeight }, func(*[]ast.Block) { weight += listWeight })
	}
	return weight
}

func textWeight(text string) int {
	weight := len(text)
	for i := range len(text) {
		if c := text[i]; c < ' ' || c == '"' || c == '\'' || c == '&' || c == '<' || c == '>' || c == '\\' {
			weight += escapeWeight - 1
		}
	}
	return weight
}

package inline

import (
	gold "github.com/yuin/goldmark/v2/ast"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/reader/markdown/internal/syntax"
)

// base makes a struct a goldmark inline.
type base struct{ gold.BaseInline }

func (*base) Kind() gold.NodeKind        { return 0 }
func (*base) Dump([]byte) *gold.NodeDump { return nil }

// node carries an inline through goldmark's tree.
type node struct {
	base
	inline ast.Inline
	end    int
	// content is where the children go in inline, if it has any.
	content *[]ast.Inline
}

// finished returns the node for an inline that was read from start to end.
func (r *Reader) finished(start, end int, inline ast.Inline) *node {
	r.advanceTo(end)
	if r.usedNodes == len(r.nodes) {
		r.nodes = append(r.nodes, &node{})
	}
	n := r.nodes[r.usedNodes]
	r.usedNodes++
	*n = node{inline: inline, end: end}
	n.Init(n)
	n.SetPos(start)
	return n
}

// attributeNode is attributes for the word or element before them.
type attributeNode struct {
	base
	written    syntax.Attributes
	end        int
	mayBeProse bool
}

func (r *Reader) attributes(at int) gold.Node {
	written, length := syntax.ScanAttributes(r.source.Content[at:])
	if length == 0 {
		return nil
	}
	r.advanceTo(at + length)
	n := &attributeNode{written: written, end: at + length, mayBeProse: r.job.MayBeProse(syntax.At(r.source.Content, at-1), written)}
	n.Init(n)
	n.SetPos(at)
	return n
}

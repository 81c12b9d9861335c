package html

import (
	"errors"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// Hook renders some nodes in place of the Renderer.
type Hook struct {
	Accepts func(ast.Node) bool
	Render  func(Call) error
}

// Call is one call of a hook.
type Call struct {
	*Renderer
	Node ast.Node
	// Wrapper holds the attributes of the wrappers around Node.
	Wrapper ast.Attr
	next    int // the index of the hook after this one
}

// runHook reports whether a hook, from the given index on, took the node.
func (r *Renderer) runHook(node ast.Node, outer *attrs, from int) bool {
	for i := from; i < len(r.hooks); i++ {
		if hook := r.hooks[i]; hook.Accepts(node) {
			r.fail(hook.Render(Call{r, node, outer.flatten(), i + 1}))
			return true
		}
	}
	return false
}

// Default renders node in the place of c.Node, as if the hooks up to this one
// were not there.
func (c Call) Default(node ast.Node) {
	if !enter(c.Renderer, node) {
		return
	}
	defer c.leave()
	c.standIn(node)
	outer := &attrs{Attr: c.Wrapper}
	if c.runHook(node, outer, c.next) {
		return
	}
	switch node := node.(type) {
	case ast.Inline:
		c.defaultInline(node, outer)
	case ast.Block:
		c.defaultBlock(node, outer)
	default:
		c.fail(errors.New("cannot write HTML: a hook passed on a node that is neither a block nor an inline"))
	}
}

// standIn gives a hook's copy of c.Node the roles that go by identity.
func (c Call) standIn(node ast.Node) {
	switch node := node.(type) {
	case *ast.Para:
		if c.Node == c.notes.lastPara {
			c.notes.lastPara = node
		}
	case *ast.Header:
		if c.Node == c.sectionHeader {
			c.sectionHeader = node
		}
	case *ast.Div:
		if c.Node == c.topLevel {
			c.topLevel = node
		}
	case *ast.Note:
		if c.Node == c.notes.sharing.note {
			c.notes.sharing.note = node
		}
	}
}

// Children renders the content of c.Node: each list of nodes within it, or for
// a Cite only what it shows.
func (c Call) Children() {
	if cite, ok := c.Node.(*ast.Cite); ok {
		c.Inlines(cite.Inlines)
		return
	}
	ast.VisitChildren(c.Node,
		func(list *[]ast.Inline) { c.Inlines(*list) },
		func(list *[]ast.Block) { c.Blocks(*list) })
}

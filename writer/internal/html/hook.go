package html

import (
	"errors"
	"fmt"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/tablegrid"
)

// maxHookDepth ends a hook that keeps writing nodes which it takes again.
const maxHookDepth = 20_000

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
	for i := from; i < len(r.config.Hooks); i++ {
		hook := r.config.Hooks[i]
		if !hook.Accepts(node) {
			continue
		}
		if r.hookDepth++; r.hookDepth > maxHookDepth {
			r.fail(fmt.Errorf("cannot write HTML: a hook is cyclic, or hooks are nested more than %d deep", maxHookDepth))
		}
		if r.err == nil {
			r.fail(hook.Render(Call{r, node, outer.flatten(), i + 1}))
		}
		r.hookDepth--
		return true
	}
	return false
}

// Default renders node in the place of c.Node, as if the hooks up to this one
// were not there.
func (c Call) Default(node ast.Node) {
	if c.err != nil || node != c.Node && !c.accept(ast.Validate(node)) {
		return
	}
	c.standIn(node)
	outer := &attrs{Attr: c.Wrapper}
	if c.runHook(node, outer, c.next) {
		return
	}
	_, isBody := c.Node.(*ast.Document)
	if doc, ok := node.(*ast.Document); ok && isBody {
		c.defaultBody(doc.Blocks)
	} else if inline, ok := node.(ast.Inline); ok {
		c.defaultInline(inline, outer)
	} else if block, ok := node.(ast.Block); ok {
		c.defaultBlock(block, outer)
	} else {
		c.fail(errors.New("cannot write HTML: a hook passed on a node that is neither a block nor an inline"))
	}
}

// OtherInlines renders inlines that a hook supplies.
func (c Call) OtherInlines(inlines []ast.Inline) {
	if c.accept(ast.Validate(ast.MetaInlines(inlines))) {
		c.Inlines(inlines)
	}
}

// OtherBlocks renders blocks that a hook supplies.
func (c Call) OtherBlocks(blocks []ast.Block) {
	if c.accept(ast.Validate(ast.MetaBlocks(blocks))) {
		c.Blocks(blocks)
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
	default: // has none
	}
}

// Children renders what stands between the tags of c.Node: the items of a list
// and the rows of a table with their own tags, for a Cite only what it shows, and
// for the document only its body.
func (c Call) Children() {
	switch node := c.Node.(type) {
	case *ast.BulletList:
		c.bulletItems(node)
	case *ast.OrderedList:
		c.orderedItems(node)
	case *ast.DefinitionList:
		c.definitionItems(node)
	case *ast.Table:
		c.tableContent(node, tablegrid.Columns(node))
	case *ast.Figure:
		c.figureContent(node)
	case *ast.LineBlock:
		c.lines(node)
	case *ast.Cite:
		c.Inlines(node.Inlines)
	case *ast.Document:
		c.defaultBody(node.Blocks)
	default:
		ast.VisitChildren(node,
			func(list *[]ast.Inline) { c.Inlines(*list) },
			func(list *[]ast.Block) { c.Blocks(*list) })
	}
}

package writer

import (
	"errors"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/writer/internal/html"
)

// HTMLHook overrides how one kind of node is rendered. The zero value overrides
// nothing.
type HTMLHook struct {
	hook html.Hook
	err  error
}

// NewHTMLHook returns a hook that calls render for each block or inline of type
// N, which is a node type such as *ast.Link or an interface such as [ast.Block].
// What render writes takes the node's place, and an error from it ends [HTML].
//
// Hooks see the tree as it is: highlighted text is a Span, for example. A
// top-level Header is within its section, which has the Header's attributes, but
// not its identifier if the hook writes that itself.
//
// If N is *ast.Document, render is called once, for the blocks before the
// endnotes. Metadata values are not rendered as such, so a hook for one is an error.
func NewHTMLHook[N ast.Node](render func(out HTMLOutput, node N) error) HTMLHook {
	if render == nil {
		return HTMLHook{}
	}
	wantsDocument := false
	switch any((*N)(nil)).(type) {
	case **ast.Document:
		wantsDocument = true
	case *ast.MetaValue, *ast.MetaMap, *ast.MetaList, *ast.MetaBool, *ast.MetaString, *ast.MetaInlines, *ast.MetaBlocks:
		return HTMLHook{err: errors.New("cannot write HTML: a hook for a metadata value would never run; use a filter or a template")}
	}
	return HTMLHook{hook: html.Hook{
		Accepts: func(node ast.Node) bool {
			_, isDocument := node.(*ast.Document)
			_, ok := node.(N)
			return ok && isDocument == wantsDocument
		},
		Render: func(call html.Call) error { return render(HTMLOutput{call}, call.Node.(N)) },
	}}
}

func internalHooks(hooks []HTMLHook) []html.Hook {
	var internal []html.Hook
	for _, h := range hooks {
		if h.hook.Render != nil {
			internal = append(internal, h.hook)
		}
	}
	return internal
}

// HTMLOutput is where a hook writes, until it returns. The methods return no
// errors: [HTML] returns the first.
type HTMLOutput struct{ call html.Call }

// Default writes node as if this hook and those before it were not there. The
// node is the hook's own, a changed copy of it, or another to stand in for it.
// All hooks apply to its children.
func (o HTMLOutput) Default(node ast.Node) { o.call.Default(node) }

// Children writes what stands between the tags of the hook's node. The items of a
// list, the rows and cells of a table and a caption come with their own tags.
func (o HTMLOutput) Children() { o.call.Children() }

// Inlines writes inlines, to which all hooks apply.
func (o HTMLOutput) Inlines(inlines ...ast.Inline) { o.call.OtherInlines(inlines) }

// Blocks writes blocks, to which all hooks apply.
func (o HTMLOutput) Blocks(blocks ...ast.Block) { o.call.OtherBlocks(blocks) }

// Text writes text, escaped so that it can also stand between double quotes.
func (o HTMLOutput) Text(text string) { o.call.Value(text) }

// Raw writes markup as it is.
func (o HTMLOutput) Raw(markup string) { o.call.Raw(markup) }

// StartTag writes a start tag with its attributes, escaped.
func (o HTMLOutput) StartTag(name string, attr ast.Attr) { o.call.StartTag(name, attr) }

// EndTag writes an end tag.
func (o HTMLOutput) EndTag(name string) { o.call.EndTag(name) }

// WrapperAttr returns the attributes that wrappers give to the hook's node,
// such as those written above a paragraph. [HTMLOutput.Default] writes them; a
// hook that does without it should do so itself.
func (o HTMLOutput) WrapperAttr() ast.Attr { return o.call.Wrapper }

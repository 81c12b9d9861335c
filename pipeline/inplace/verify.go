package inplace

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

// verify reads result. Where that is not the filtered tree, it has more written anew
// and returns errTryAgain.
func (e *editor) verify(result string) error {
	got, _, err := reader.Parse(e.ctx, e.options, reader.Source{Name: e.Name, Text: result})
	if e.ctx.Err() != nil {
		return e.ctx.Err()
	} else if err != nil {
		return e.refusal(record.Range{}, CodeUnwritable, fmt.Sprintf("the filter's result cannot be read (%v)", err))
	}
	if tidy(got); ast.Equal(e.filtered, got) {
		return nil
	}
	c := comparison{editor: e}
	keys := maps.Clone(e.filtered.Meta)
	maps.Copy(keys, got.Meta)
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		if !c.sameMeta(e.filtered.Meta[key], got.Meta[key]) {
			refusal := e.refusal(e.metadataPlace(key), CodeUnwritable, fmt.Sprintf("the filter's value for %q cannot be written in this front matter", key))
			refusal.Subject = key
			return refusal
		}
	}
	if c.lists(asNodes(e.filtered.Blocks), asNodes(got.Blocks), e.filtered); len(c.faults) == 0 && !c.learned {
		return nil
	}
	methods := maps.Clone(e.methods)
	if e.origins == nil {
		return errTryAgain
	}
	for _, node := range slices.Backward(c.faults) {
		for e.culprit = node; e.methods[node] == byWritingAll; {
			node = e.parents[node]
		}
		if node == ast.Node(e.filtered) {
			return e.unwritable()
		}
		methods[node] = e.methods[node] + 1
	}
	e.methods = methods
	return errTryAgain
}

// comparison finds the innermost nodes of the filtered tree that did not read back right.
type comparison struct {
	*editor
	faults []ast.Node
	// learned says that a heading was found to need its identifier written.
	learned bool
}

func (c *comparison) sameMeta(want, got ast.MetaValue) bool {
	if want == nil || got == nil {
		return false
	}
	c.nodes(want, got)
	same := len(c.faults) == 0
	c.faults, c.learned = nil, false
	return same
}

func (c *comparison) nodes(want, got ast.Node) {
	if ast.Equal(want, got) {
		return
	}
	wantPiece, gotPiece := pieceOf(want), pieceOf(got)
	if want, got = wantPiece.node, gotPiece.node; !c.sameFields(wantPiece, gotPiece) {
		c.faults = append(c.faults, want)
		return
	}
	wantLists, gotLists := childLists(want), childLists(got)
	if cite, ok := want.(*ast.Cite); ok && c.hasSourceText(cite) {
		wantLists = wantLists[:len(wantLists)-1]
	}
	for i := range wantLists {
		c.lists(wantLists[i], gotLists[i], want)
	}
}

// hasSourceText reports whether the text of a citation is none or as it was read. The
// reader makes it anew from the keys.
func (c *comparison) hasSourceText(cite *ast.Cite) bool {
	old, _ := c.origins[cite].node.(*ast.Cite)
	return len(cite.Inlines) == 0 || old != nil && ast.EqualAll(old.Inlines, cite.Inlines)
}

func (c *comparison) lists(wantNodes, gotNodes []ast.Node, owner ast.Node) {
	pieces := func(nodes []ast.Node) []piece {
		list := make([]piece, len(nodes))
		for i, node := range nodes {
			if list[i] = pieceOf(node); isGap(node) { // a cell cannot hold a line ending
				list[i].node = &ast.Space{}
			}
		}
		return list
	}
	want := pieces(wantNodes)
	var from pair
	for _, to := range append(align(want, pieces(gotNodes), func(*record.Item) bool { return false }), pair{len(want), len(gotNodes)}) {
		// Of a run that is missing, the first node with markup may have swallowed the rest.
		if i := slices.IndexFunc(want[from.old:to.old], func(p piece) bool { return !isText(p.node) }); i >= 0 {
			c.faults = append(c.faults, want[from.old+i].node)
		} else if _, areBlocks := owner.(*ast.Document); from != to && areBlocks && len(want) > 0 { // one has fallen apart
			c.faults = append(c.faults, want[max(from.old-1, 0)].node)
		} else if from != to {
			c.faults = append(c.faults, owner)
		}
		switch from = (pair{to.old + 1, to.now + 1}); {
		case to.old == len(want) || isGap(want[to.old].node):
		case !isText(want[to.old].node):
			c.nodes(wantNodes[to.old], gotNodes[to.now])
		case !ast.Equal(wantNodes[to.old], gotNodes[to.now]):
			c.faults = append(c.faults, owner)
		}
	}
}

func isText(node ast.Node) bool {
	_, isWord := node.(*ast.Str)
	return isWord || isGap(node)
}

// sameFields compares two nodes without what is within them.
func (c *comparison) sameFields(want, got piece) bool {
	if kindClue(want) != kindClue(got) {
		return false
	}
	switch node := want.node.(type) {
	case *ast.Header:
		read := got.node.(*ast.Header)
		if node.ID != "" && node.ID != read.ID && !c.needsID[node] {
			c.needsID[node], c.learned, read.ID = true, true, node.ID
		} else if node.ID == "" {
			read.ID = ""
		}
	case *ast.Para, *ast.Plain:
		return slices.Equal(attributesOf(want), attributesOf(got))
	case *ast.BulletList, *ast.OrderedList:
		if !keepsTightness(node, got.node) {
			return false
		}
	}
	defer hollow(want.node)()
	defer hollow(got.node)()
	return ast.Equal(want.node, got.node) && slices.Equal(attributesOf(want), attributesOf(got))
}

// hollow empties the lists of node until restore is called.
func hollow(node ast.Node) (restore func()) {
	var inlines [][]ast.Inline
	var blocks [][]ast.Block
	ast.VisitChildren(node,
		func(list *[]ast.Inline) { inlines, *list = append(inlines, *list), []ast.Inline{} },
		func(list *[]ast.Block) { blocks, *list = append(blocks, *list), nil })
	return func() {
		ast.VisitChildren(node,
			func(list *[]ast.Inline) { *list, inlines = inlines[0], inlines[1:] },
			func(list *[]ast.Block) { *list, blocks = blocks[0], blocks[1:] })
	}
}

// keepsTightness reports whether a list was read as tight or loose as it should be. It
// may be either if it has both kinds of paragraph, or needs a blank line within an item.
func keepsTightness(want, got ast.Node) bool {
	plain, para := paragraphKinds(want)
	readPlain, readPara := paragraphKinds(got)
	for _, item := range childLists(want) {
		for i := 1; i < len(item); i++ {
			above, isList := kindOf(item[i-1]), kindOf(item[i]) == record.List && pieceOf(item[i]).wrapper == nil
			para = para || plain && !isList && (above == record.Paragraph || above == record.Table)
		}
	}
	return (plain || !readPlain) && (para || !readPara)
}

// paragraphKinds reports which kinds the items of a list have directly in them.
func paragraphKinds(list ast.Node) (plain, para bool) {
	ast.VisitChildren(list, func(*[]ast.Inline) {}, func(item *[]ast.Block) {
		for _, block := range *item {
			_, isPlain := block.(*ast.Plain)
			_, isPara := block.(*ast.Para)
			plain, para = plain || isPlain, para || isPara
		}
	})
	return plain, para
}

// unwritable returns the refusal for the culprit, at the nearest place that is known.
func (e *editor) unwritable() *diag.Diagnostic {
	var at record.Range
	for node := e.culprit; node != nil; node = e.parents[node] {
		if item := e.origins[node].item; item != nil {
			at = item.Range
			break
		} else if offset, ok := e.placed[node]; ok {
			at = record.Range{Start: offset, End: offset}
			break
		}
	}
	kind := strings.TrimPrefix(fmt.Sprintf("%T", e.culprit), "*ast.")
	refusal := e.refusal(at, CodeUnwritable, "the filter's "+kind+" cannot be written as Djot here")
	refusal.Subject, refusal.Hint = kind, "Run the filter with -t djot to see what would be lost."
	return refusal
}

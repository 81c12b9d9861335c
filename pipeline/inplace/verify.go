package inplace

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/diag"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
	"github.com/djot2pandoc/djot2pandoc/internal/skim"
	"github.com/djot2pandoc/djot2pandoc/reader"
)

func (e *editor) readBack(result string) (*ast.Document, error) {
	got, _, err := reader.Parse(e.ctx, e.options, reader.Source{Name: e.Name, Text: result})
	if e.ctx.Err() != nil {
		return nil, e.ctx.Err()
	} else if err != nil {
		return nil, e.refusal(record.Range{}, CodeUnwritable, fmt.Sprintf("the filter's result cannot be read (%v)", err))
	}
	tidy(got)
	return got, nil
}

// verify reads result. Where that is not the filtered tree, it has more written anew
// and returns errTryAgain.
func (e *editor) verify(result string) error {
	got, err := e.readBack(result)
	if err != nil || ast.Equal(e.filtered, got) {
		return err
	}
	fields := maps.Clone(e.filtered.Meta)
	maps.Copy(fields, got.Meta)
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		want, read := e.filtered.Meta[name], got.Meta[name]
		if want == nil || read == nil || len(e.faults(piece{node: want}, piece{node: read})) > 0 {
			refusal := e.refusal(e.metadataPlace(name), CodeUnwritable, fmt.Sprintf("the filter's value for %q cannot be written in this front matter", name))
			refusal.Subject = name
			return refusal
		}
	}
	return e.widen(e.faultsInList(piecesOf(e.filtered.Blocks), piecesOf(got.Blocks), e.filtered))
}

// widen moves each faulty node on to its next method, or its parent if it has none left.
func (e *editor) widen(faults []ast.Node) error {
	if len(faults) == 0 && !e.retry {
		return nil
	}
	methods := maps.Clone(e.methods)
	for _, node := range slices.Backward(faults) {
		e.failed = node
		for e.methods[node] == byWritingAll {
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

// faults returns the innermost nodes of want, in the filtered tree, that got does not match.
func (e *editor) faults(want, got piece) (faults []ast.Node) {
	if ast.Equal(want.outer(), got.outer()) {
		return nil
	}
	if !e.sameFields(want, got) {
		return []ast.Node{want.node}
	}
	wantLists, gotLists := childLists(want.node), childLists(got.node)
	if cite, ok := want.node.(*ast.Cite); ok && (len(cite.Inlines) == 0 || e.citationTexts[citationText(cite)]) {
		wantLists = wantLists[:len(wantLists)-1] // the reader makes the text anew from the keys
	}
	for i := range wantLists {
		faults = append(faults, e.faultsInList(wantLists[i], gotLists[i], want.node)...)
	}
	return faults
}

func citationText(cite *ast.Cite) string { return ast.Dump(ast.MetaInlines(cite.Inlines)) }

// faultsInList blames owner for a difference in words, unless faulty markup beside them
// may be the cause.
func (e *editor) faultsInList(want, got []piece, owner ast.Node) (faults []ast.Node) {
	for _, list := range [][]piece{want, got} {
		for i, p := range list {
			if skim.IsGap(p.node) { // all count as one, since a cell cannot hold a line ending
				list[i] = piece{node: &ast.Space{}}
			}
		}
	}
	end, differs := pair{len(want), len(got)}, false
	for from, to := range between(align(want, got, nil), end) {
		differs = differs || from != to
		if i := slices.IndexFunc(want[from.old:to.old], func(p piece) bool { return !isText(p.node) }); i >= 0 {
			faults = append(faults, want[from.old+i].node) // the first that is missing may have swallowed the rest
		} else if from != to && owner == ast.Node(e.filtered) && len(want) > 0 {
			faults = append(faults, want[max(from.old-1, 0)].node) // the block above has fallen apart
		}
		switch {
		case to == end:
		case isText(want[to.old].node):
			differs = differs || !ast.Equal(want[to.old].outer(), got[to.now].outer())
		default:
			faults = append(faults, e.faults(want[to.old], got[to.now])...)
		}
	}
	if differs && len(faults) == 0 {
		return []ast.Node{owner}
	}
	return faults
}

// sameFields compares two nodes without what is within them. A heading that was read with
// another identifier gets its own written in the next attempt.
func (e *editor) sameFields(want, got piece) bool {
	if kindKey(want) != kindKey(got) {
		return false
	}
	switch node := want.node.(type) {
	case *ast.Header:
		read := got.node.(*ast.Header)
		if node.ID != "" && node.ID != read.ID && !e.needsID[node] {
			e.needsID[node], e.retry = true, true
			read.ID = node.ID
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
	defer detachChildren(want.node)()
	defer detachChildren(got.node)()
	return ast.Equal(want.node, got.node) && slices.Equal(attributesOf(want), attributesOf(got))
}

// detachChildren empties the lists of node until restore is called.
func detachChildren(node ast.Node) (restore func()) {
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
			above, isList := kindOf(item[i-1].node), kindOf(item[i].node) == record.List && item[i].wrapper == nil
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

// unwritable returns the refusal for the node that failed, at the nearest place that is known.
func (e *editor) unwritable() *diag.Diagnostic {
	var at record.Range
	for node := e.failed; node != nil; node = e.parents[node] {
		if item := e.origins[node].item; item != nil {
			at = item.Range
			break
		} else if offset, ok := e.placed[node]; ok {
			at = record.Range{Start: offset, End: offset}
			break
		}
	}
	kind := strings.TrimPrefix(fmt.Sprintf("%T", e.failed), "*ast.")
	refusal := e.refusal(at, CodeUnwritable, "the filter's "+kind+" cannot be written as Djot here")
	refusal.Subject, refusal.Hint = kind, "Run the filter with -t djot to see what would be lost."
	return refusal
}

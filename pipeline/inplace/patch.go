package inplace

import (
	"cmp"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

// patch edits the source of a piece. It changes what has a place of its own there; a
// difference in anything else is found when the result is read.
func (e *editor) patch(old, now piece) {
	item := old.item
	if item == nil || old.partOf != nil {
		e.patchChildren(old, now)
		return
	}
	e.patchFields(old, now)
	before := len(e.edits)
	switch is := now.node.(type) {
	case *ast.Note:
		if !e.useDefinition(item.Target, old.node, is, func() { e.patchChildren(piece{node: old.node, item: item.Target}, now) }) {
			e.writeAnew(is)
		}
	case *ast.Link, *ast.Image:
		if item.Kind != record.Autolink {
			e.patchLinkText(old, now)
		}
	case *ast.BulletList, *ast.OrderedList, *ast.DefinitionList, *ast.Table:
		e.patchParts(old, now)
	case *ast.Div:
		e.patchChildren(old, now)
		e.lengthenFences(item, e.edits[before:])
	default:
		e.patchChildren(old, now)
	}
}

// patchFields edits what a node has besides its children: attributes, a URL, a level or code.
func (e *editor) patchFields(old, now piece) {
	item := old.item
	e.paired[item] = true
	e.patchAttributes(old, now)
	switch is := now.node.(type) {
	case *ast.Link:
		if was := old.node.(*ast.Link); item.Kind == record.Autolink {
			e.patchAutolink(item, was, is)
		} else {
			e.patchURL(item, was.URL, is.URL)
		}
	case *ast.Image:
		e.patchURL(item, old.node.(*ast.Image).URL, is.URL)
	case *ast.Header:
		if is.Level != old.node.(*ast.Header).Level {
			for _, marker := range item.Markers {
				e.replace(marker, strings.Repeat("#", min(max(is.Level, 1), 1000)))
			}
		}
	case *ast.CodeBlock:
		was := old.node.(*ast.CodeBlock)
		if language, _ := is.Language(); language != item.Value {
			at := item.Name
			if language == "" || item.Value == "" { // the blank before it comes or goes too
				at.Start, language = item.Marker.End, strings.TrimRight(" "+language, " ")
			}
			e.replace(at, language)
		}
		e.patchCode(item, was.Text, is.Text)
	case *ast.RawBlock:
		e.patchCode(item, old.node.(*ast.RawBlock).Text, is.Text)
	}
}

// patchCode replaces the lines between two fences.
func (e *editor) patchCode(item *record.Item, old, now string) {
	if lines := item.Lines; old != now && len(lines) > 0 && now != "" {
		e.replace(record.Range{Start: lines[0].Start, End: lines[len(lines)-1].End}, indent(now, e.margin(item)))
	}
}

// patchLinkText also gives [text][] the label that its text no longer is.
func (e *editor) patchLinkText(old, now piece) {
	item, before := old.item, len(e.edits)
	e.patchChildren(old, now)
	if item.IsReference(e.Text) && item.Name.Empty() && len(e.edits) > before {
		e.insert(item.Closer.End-1, item.Value)
	}
}

// patchAutolink writes the link anew, but for the attributes after it.
func (e *editor) patchAutolink(item *record.Item, old, now *ast.Link) {
	if old.URL != now.URL || !ast.EqualAll(old.Inlines, now.Inlines) {
		bare := &ast.Link{Inlines: now.Inlines, Target: ast.Target{URL: now.URL}}
		if now.HasClass(old.Classes[0]) {
			bare.Classes = old.Classes[:1]
		}
		e.replace(item.Range, e.spellInlines([]piece{{node: bare}}, item))
	}
}

// lengthenFences keeps a div open past the fences that edits put in it.
func (e *editor) lengthenFences(div *record.Item, edits []record.Edit) {
	var fence string
	for _, edit := range edits {
		fence = max(fence, fenceAround(edit.Text))
	}
	if div.Kind == record.Div && len(fence) > len(div.Marker.Of(e.Text)) && !e.hasPandocFences(div) {
		e.replace(div.Marker, fence)
		if !div.Closer.Empty() {
			e.replace(div.Closer, fence)
		}
	}
}

func (e *editor) patchChildren(old, now piece) {
	was, is := childLists(old.node), childLists(now.node)
	if len(was) != len(is) {
		return
	}
	for i := range was {
		within := old.item
		if within != nil && within.Kind == record.Row {
			within = nil
			if i > 0 && i <= len(old.item.Children) { // the first list is the caption
				within = old.item.Children[i-1]
			}
		}
		e.patchList(was[i], is[i], within, cmp.Or(now.partOf, now.node))
	}
}

// patchList edits a list of blocks or inlines of owner, which is written within an item.
func (e *editor) patchList(old, now []piece, within *record.Item, owner ast.Node) {
	for i, p := range old {
		old[i].item = e.items[p.node]
	}
	for i, p := range now {
		now[i].item = e.origins[p.node].item
	}
	if len(old) > 0 && old[0].item != nil && old[0].item.Kind.IsBlock() { // blocks know their container best
		if within = old[0].item; !isCellOrCaption(within) {
			within = within.Parent
		}
	}
	if areInlines(old) || areInlines(now) {
		old, now = e.splitWords(unmerge(old, within)), e.splitWords(now)
	}
	e.patchSiblings(siblings{old, now, within, owner})
}

// isCellOrCaption reports whether item is both a container and the one paragraph in it.
func isCellOrCaption(item *record.Item) bool {
	return item.Kind == record.Cell || item.Kind == record.Caption
}

// patchParts edits the items of a list, or the rows of a table. The origin of each is
// the one that its first old block was in.
func (e *editor) patchParts(old, now piece) {
	if table, ok := now.node.(*ast.Table); ok {
		e.patchCaption(old.item, old.node.(*ast.Table), table)
		e.patchAlignment(old.item, old.node.(*ast.Table), table)
	}
	list := old.item
	if list.Kind == record.Div && len(list.Children) > 0 { // a list table
		list = list.Children[len(list.Children)-1]
	}
	s := siblings{partsOf(old.node), partsOf(now.node), list, now.node}
	unclaimed := map[*record.Item]piece{}
	written := slices.DeleteFunc(slices.Clone(list.Children), func(it *record.Item) bool { return it.Kind != record.ListItem && it.Kind != record.Row })
	if len(written) == len(s.old) {
		for i, item := range written {
			s.old[i].item = item
			unclaimed[item] = s.old[i]
		}
	}
	for i, p := range s.now {
		item := enclosing(e.firstOrigin(p.node), func(it *record.Item) bool { return it.Parent == list })
		if origin, ok := unclaimed[item]; ok {
			s.now[i].item, e.origins[p.node], e.survivors[item] = item, origin, p.node
			delete(unclaimed, item)
		}
	}
	e.patchSiblings(s)
}

// firstOrigin returns the item of the first block in node that has one, or nil.
func (e *editor) firstOrigin(node ast.Node) *record.Item {
	for block := range ast.All[ast.Block](node) {
		if item := e.origins[block].item; item != nil {
			return item
		}
	}
	return nil
}

// siblings is a list before and after the filter.
type siblings struct {
	old, now []piece
	within   *record.Item // nil if unknown
	owner    ast.Node     // in the filtered tree
}

// A change replaces a run of pieces with another. Either may be empty.
type change struct {
	start    int // in the old list
	old, now []piece
}

// patchSiblings edits the pieces that stay in order, and replaces those between.
func (e *editor) patchSiblings(s siblings) {
	var kept []pair
	for _, p := range align(s.old, s.now, e.survivors) {
		if e.canPatch(s.old[p.old], s.now[p.now]) {
			kept = append(kept, p)
		} else {
			e.paired[s.old[p.old].item] = true
		}
	}
	var changes []change
	for from, to := range between(kept, pair{len(s.old), len(s.now)}) {
		if from != to {
			changes = append(changes, change{from.old, s.old[from.old:to.old], s.now[from.now:to.now]})
		}
	}
	e.replacePieces(s, changes)
	if areInlines(s.old) {
		e.patchJoins(s, kept)
	}
	for _, p := range kept {
		old, now := s.old[p.old], s.now[p.now]
		if !isText(now.node) {
			e.patch(old, now)
		}
		if list, ok := now.node.(*ast.OrderedList); ok && now.partOf != nil && p.now == 0 && p.old > 0 && old.item != nil {
			e.replace(old.item.Marker, numberOf(list)) // only the first number counts
		}
	}
}

func (e *editor) canPatch(old, now piece) bool {
	if word, ok := now.node.(*ast.Str); ok {
		return ast.Equal(old.node, word)
	}
	return e.methods[now.node] == byEditing && kindKey(old) == kindKey(now)
}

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
	if item == nil || old.whole != nil {
		e.patchChildren(old, now)
		return
	}
	e.paired[item] = true
	e.patchAttributes(old, now)
	before := len(e.edits)
	switch is := now.node.(type) {
	case *ast.Note:
		if !e.use(item.Target, old.node, is, func() { e.patchChildren(piece{node: old.node, item: item.Target}, now) }) {
			e.giveUp(is)
		}
	case *ast.Link:
		if was := old.node.(*ast.Link); item.Kind == record.Autolink {
			e.patchAutolink(item, was, is)
		} else {
			e.patchLink(old, now, was.URL, is.URL)
		}
	case *ast.Image:
		e.patchLink(old, now, old.node.(*ast.Image).URL, is.URL)
	case *ast.Header:
		if is.Level != old.node.(*ast.Header).Level {
			for _, marker := range item.Markers {
				e.replace(marker, strings.Repeat("#", min(max(is.Level, 1), 1000)))
			}
		}
		e.patchChildren(old, now)
	case *ast.BulletList, *ast.OrderedList, *ast.DefinitionList, *ast.Table:
		if e.origins == nil {
			e.patchChildren(old, now)
		} else {
			e.patchParts(old, now)
		}
	case *ast.Div:
		e.patchChildren(old, now)
		if slices.ContainsFunc(e.edits[before:], func(edit record.Edit) bool { return strings.Contains(edit.Text, ":::") }) {
			e.lengthenFences(item, is)
		}
	default:
		e.patchChildren(old, now)
	}
}

func (e *editor) patchLink(old, now piece, oldURL, url string) {
	item, before := old.item, len(e.edits)
	e.patchChildren(old, now)
	if item.IsReference(e.Text) && item.Name.Empty() && len(e.edits) > before { // [text][] has lost its label
		e.insert(item.Closer.End-1, item.Value)
	}
	e.patchURL(item, oldURL, url)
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

// lengthenFences keeps a div open past the fences that were put in it.
func (e *editor) lengthenFences(item *record.Item, div *ast.Div) {
	if fence := e.fence(div); item.Kind == record.Div && !e.hasPandocFences(item) && len(fence) > len(item.Marker.Of(e.Text)) {
		if e.replace(item.Marker, fence); !item.Closer.Empty() {
			e.replace(item.Closer, fence)
		}
	}
}

func (e *editor) patchChildren(old, now piece) {
	if e.origins == nil {
		was, is := markupIn(old.node), markupIn(now.node)
		for i := range min(len(was), len(is)) {
			child := pieceOf(was[i])
			child.item = e.items[child.node]
			e.patch(child, pieceOf(is[i]))
		}
		return
	}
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
		e.patchList(was[i], is[i], within, cmp.Or(now.whole, now.node))
	}
}

// patchList edits a list of blocks or inlines of owner, which is written within an item.
func (e *editor) patchList(was, is []ast.Node, within *record.Item, owner ast.Node) {
	s := siblings{within: within, owner: owner}
	for _, node := range was {
		p := pieceOf(node)
		p.item = e.items[p.node]
		s.old = append(s.old, p)
	}
	for _, node := range is {
		p := pieceOf(node)
		p.item = e.origins[p.node].item
		s.now = append(s.now, p)
	}
	if len(was) > 0 && s.old[0].item != nil && s.old[0].item.Kind.IsBlock() {
		if s.within = s.old[0].item; s.within.Kind != record.Cell && s.within.Kind != record.Caption {
			s.within = s.within.Parent
		}
	}
	e.patchPieces(s, func(item *record.Item) bool { return e.survivors[item] != nil })
}

// isEdited reports whether a node of the filtered tree gets the source of its origin.
func (e *editor) isEdited(node ast.Node) bool {
	return e.origins[node].item != nil && e.methods[node] == byEditing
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

// patchParts edits the items of a list, or the rows of a table.
func (e *editor) patchParts(old, now piece) {
	if table, ok := now.node.(*ast.Table); ok {
		e.patchList(asNodes(old.node.(*ast.Table).Caption.Blocks), asNodes(table.Caption.Blocks), nil, table)
	}
	list := old.item
	if list.Kind == record.Div && len(list.Children) > 0 { // a list table
		list = list.Children[len(list.Children)-1]
	}
	s := siblings{old: partsOf(old.node), now: partsOf(now.node), within: list, owner: now.node}
	written := slices.DeleteFunc(slices.Clone(list.Children), func(it *record.Item) bool { return it.Kind != record.ListItem && it.Kind != record.Row })
	s.origins = map[*record.Item]piece{}
	for i := range s.old {
		if len(written) == len(s.old) {
			s.old[i].item = written[i]
			s.origins[written[i]] = s.old[i]
		}
	}
	claimed := map[*record.Item]bool{}
	for i, p := range s.now {
		if item := enclosing(e.firstOrigin(p.node), func(it *record.Item) bool { return it.Parent == list }); s.origins[item].item != nil && !claimed[item] {
			s.now[i].item, claimed[item] = item, true
		}
	}
	e.patchPieces(s, func(item *record.Item) bool { return claimed[item] })
}

// siblings is a list before and after the filter.
type siblings struct {
	old, now []piece
	within   *record.Item // nil if unknown
	owner    ast.Node     // in the filtered tree
	// origins has the old items or rows.
	origins map[*record.Item]piece
}

// A change replaces a run of pieces, which may be empty, with another.
type change struct{ from, to pair }

func (e *editor) patchPieces(s siblings, isKnown func(*record.Item) bool) {
	var changes []change
	var from pair
	var kept []pair
	for _, p := range align(s.old, s.now, isKnown) {
		if !e.canPatch(s.old[p.old], s.now[p.now]) {
			e.paired[s.old[p.old].item] = true
			continue
		}
		if p != from {
			changes = append(changes, change{from, p})
		}
		kept, from = append(kept, p), pair{p.old + 1, p.now + 1}
	}
	if end := (pair{len(s.old), len(s.now)}); end != from {
		changes = append(changes, change{from, end})
	}
	e.replacePieces(s, changes)
	for _, p := range kept {
		old, now := s.old[p.old], s.now[p.now]
		if !isText(now.node) {
			e.patch(old, now)
		}
		if list, ok := now.node.(*ast.OrderedList); ok && now.whole != nil && p.now == 0 && p.old > 0 && old.item != nil {
			e.replace(old.item.Marker, numberOf(list)) // only the first number counts
		}
	}
}

func (e *editor) canPatch(old, now piece) bool {
	if word, ok := now.node.(*ast.Str); ok {
		return ast.Equal(old.node, word)
	}
	return e.methods[now.node] == byEditing && kindClue(old) == kindClue(now)
}

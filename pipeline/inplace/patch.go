package inplace

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

// patch edits the source of a piece. It changes what has a place of its own there; a
// difference in anything else is found when the result is read.
func (e *editor) patch(old, now piece) {
	item := old.item
	if item == nil || old.role == part {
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
	case *ast.CodeBlock:
		was := old.node.(*ast.CodeBlock)
		if language, _ := is.Language(); language != item.Value {
			e.replace(item.Name, language)
		}
		e.patchCode(item, was.Text, is.Text)
	case *ast.RawBlock:
		e.patchCode(item, old.node.(*ast.RawBlock).Text, is.Text)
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

// patchCode replaces the lines of a code block from the first that differs to the last.
func (e *editor) patchCode(item *record.Item, old, now string) {
	if old == now || len(item.Lines) == 0 {
		return
	}
	was, is, lines := strings.Split(old, "\n"), strings.Split(now, "\n"), item.Lines
	for min(len(was), len(is), len(lines)) > 1 && was[0] == is[0] {
		was, is, lines = was[1:], is[1:], lines[1:]
	}
	for min(len(was), len(is), len(lines)) > 1 && was[len(was)-1] == is[len(is)-1] {
		was, is, lines = was[:len(was)-1], is[:len(is)-1], lines[:len(lines)-1]
	}
	start := lines[0].Start - len(e.prefix(lines[0].Start))
	e.replace(record.Range{Start: start, End: lines[len(lines)-1].End}, indent("\n"+strings.Join(is, "\n"), e.margin(item))[1:])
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
	e.pairDivs(was, is)
	old, now := e.oldPieces(nil, was), e.newPieces(nil, is)
	if len(was) > 0 {
		first := e.items[pieceOf(was[0]).node]
		_, areBlocks := was[0].(ast.Block)
		switch {
		case first == nil || !areBlocks:
		case first.Kind == record.Cell || first.Kind == record.Caption:
			within = first
		default:
			within = first.Parent
		}
	}
	e.patchPieces(siblings{old: old, now: now, within: within, owner: owner}, func(item *record.Item) bool { return e.survivors[item] != nil })
}

// pairDivs takes a div for the one with the same attributes that was in its list, if
// neither has a partner, as when most of its blocks have changed.
func (e *editor) pairDivs(was, is []ast.Node) {
	var gone map[string][]piece
	for _, node := range was {
		if div, ok := node.(*ast.Div); ok && e.items[div] != nil && e.survivors[e.items[div]] == nil {
			if gone == nil {
				gone = map[string][]piece{}
			}
			key := fmt.Sprintf("%q", div.Attr)
			gone[key] = append(gone[key], piece{node: div, item: e.items[div]})
		}
	}
	for _, node := range is {
		if div, ok := node.(*ast.Div); ok && gone != nil && e.origins[div].item == nil {
			if key := fmt.Sprintf("%q", div.Attr); len(gone[key]) > 0 {
				e.origins[div], e.survivors[gone[key][0].item], gone[key] = gone[key][0], div, gone[key][1:]
			}
		}
	}
}

// oldPieces appends those of a list. A div that is gone though some of its blocks are
// not becomes its fences with the blocks between, so that those can stay where they are.
func (e *editor) oldPieces(pieces []piece, list []ast.Node) []piece {
	for _, node := range list {
		p := pieceOf(node)
		p.item = e.items[p.node]
		div, isDiv := p.node.(*ast.Div)
		if !isDiv || p.item == nil || e.isEdited(e.survivors[p.item]) || !e.holdsSurvivor(p.item) {
			pieces = append(pieces, p)
			continue
		}
		pieces = e.oldPieces(append(pieces, piece{role: opening, node: div, item: p.item}), asNodes(div.Blocks))
		pieces = append(pieces, piece{role: closing, node: div, item: p.item})
	}
	return pieces
}

// newPieces is oldPieces for the filtered tree, and for a div that is new.
func (e *editor) newPieces(pieces []piece, list []ast.Node) []piece {
	for _, node := range list {
		p := pieceOf(node)
		p.item = e.origins[p.node].item
		div, isDiv := p.node.(*ast.Div)
		if !isDiv || e.isEdited(div) || e.methods[div] == byWritingAll || e.firstOrigin(div) == nil {
			pieces = append(pieces, p)
			continue
		}
		pieces = append(e.newPieces(append(pieces, piece{role: opening, node: div}), asNodes(div.Blocks)), piece{role: closing, node: div})
	}
	return pieces
}

// isEdited reports whether a node of the filtered tree gets the source of its origin.
func (e *editor) isEdited(node ast.Node) bool {
	return e.origins[node].item != nil && e.methods[node] == byEditing
}

func (e *editor) holdsSurvivor(item *record.Item) bool {
	return slices.ContainsFunc(item.Children, func(child *record.Item) bool {
		return child.Kind.IsBlock() && (e.survivors[child] != nil || e.holdsSurvivor(child))
	})
}

// firstOrigin returns the item of the first block within node that has one, or nil.
func (e *editor) firstOrigin(node ast.Node) *record.Item {
	for block := range ast.All[ast.Block](node) {
		if item := e.origins[block].item; item != nil && ast.Node(block) != node {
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
			e.paired[s.old[p.old].item] = s.old[p.old].role == whole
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
		if _, isWord := now.node.(*ast.Str); !isWord && !isGap(now.node) {
			e.patch(old, now)
		}
		if list, ok := now.node.(*ast.OrderedList); ok && now.role == part && p.now == 0 && p.old > 0 && old.item != nil {
			e.replace(old.item.Marker, numberOf(list)) // only the first number counts
		}
	}
}

func (e *editor) canPatch(old, now piece) bool {
	if word, ok := now.node.(*ast.Str); ok {
		return ast.Equal(old.node, word)
	}
	return now.role <= part && e.methods[now.node] == byEditing && kindClue(old) == kindClue(now)
}

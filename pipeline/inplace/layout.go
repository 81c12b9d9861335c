package inplace

import (
	"slices"
	"strings"
	"unicode"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

// replacePieces deletes and inserts the pieces of one list.
func (e *editor) replacePieces(s siblings, changes []change) {
	if len(changes) == 0 && len(e.unused) == 0 || len(s.old)+len(s.now) == 0 {
		return
	}
	switch {
	case s.within == nil, slices.ContainsFunc(s.old, func(p piece) bool { return p.item == nil }):
		if len(changes) > 0 {
			e.writeAnew(s.owner)
		}
	case areInlines(s.old) || areInlines(s.now):
		for _, c := range changes {
			e.replaceInlines(s, c)
		}
	case !isCellOrCaption(s.within):
		e.replaceBlocks(s, changes)
	case len(changes) > 0:
		e.replaceCellText(s)
	}
}

func areInlines(pieces []piece) bool {
	if len(pieces) == 0 {
		return false
	}
	_, ok := pieces[0].node.(ast.Inline)
	return ok
}

func (e *editor) replaceInlines(s siblings, c change) {
	old, now := c.old, c.now
	var at int
	switch {
	case len(old) > 0:
		at = e.extent(old[0].item).Start
	case c.start > 0:
		at = e.extent(s.old[c.start-1].item).End
	case len(s.old) > 0:
		at = s.old[0].item.Start
	default:
		e.writeAnew(s.owner)
		return
	}
	for _, p := range now {
		e.placed[p.node] = at
	}
	text := e.spellInlines(now, s.within)
	if len(old) > 0 && old[0].item.Kind == checkbox {
		text = strings.NewReplacer("☐", "[ ]", "☒", "[x]").Replace(text)
	}
	if len(old) == 0 {
		e.insert(at, text)
	}
	for _, p := range old { // one by one, since comments lie between
		e.countDeletion(e.extent(p.item), now)
		e.replace(e.extent(p.item), text)
		text = ""
	}
}

// replaceCellText replaces the one paragraph of a cell or a caption.
func (e *editor) replaceCellText(s siblings) {
	at := s.within.Range
	if s.within.Kind == record.Caption {
		at.Start = s.within.Lines[0].Start
	} else if at.Empty() { // go to where the text of a cell starts
		at.Start = min(at.Start, strings.LastIndexByte(e.Text[:at.Start], '|')+len("| "))
		at.End = at.Start
	}
	var now []piece
	if len(s.now) == 1 && isParagraph(s.now[0]) {
		now = childLists(s.now[0].node)[0]
	} else if len(s.now) > 0 || s.within.Kind == record.Caption {
		e.writeAnew(s.owner)
		return
	}
	e.countDeletion(at, s.now)
	e.replace(at, e.spellInlines(now, s.within))
}

// A block is one in the source, or one that is inserted.
type block struct {
	record.Range
	kind record.Kind
	text string
}

// hole is what changes between two blocks, either of which is nil at an end.
type hole struct {
	within       *record.Item
	above, below *block
	deleted      record.Range
	inserted     []block
}

// replaceBlocks notes what is deleted from a container and what is inserted before each
// of its items, and then fills each hole between two that stay.
func (e *editor) replaceBlocks(s siblings, changes []change) {
	if len(s.old) == 0 && s.within != e.Root { // nothing shows where its content starts
		e.writeAnew(s.owner)
		return
	}
	items := slices.DeleteFunc(slices.Clone(s.within.Children), func(it *record.Item) bool { return !it.Kind.IsBlock() })
	deleted, inserted := make([]bool, len(items)), make([][]block, len(items)+1)
	for _, c := range changes {
		next := e.insertionPoint(items, s.old, c)
		for _, p := range c.now {
			inserted[next] = append(inserted[next], e.spellBlock(p, s.within))
			if len(items) > 0 {
				e.placed[p.node] = items[min(next, len(items)-1)].Start
			}
		}
		for _, p := range c.old {
			at := e.rangeToMove(p.item)
			e.countDeletion(at, c.now)
			for i := firstFrom(items, at.Start); i < firstFrom(items, at.End); i++ {
				deleted[i] = true
			}
		}
	}
	h := hole{within: s.within}
	for i, item := range items {
		h.inserted = append(h.inserted, inserted[i]...)
		if !deleted[i] && e.unused[item] {
			deleted[i] = true
			e.countDeletion(item.Range, nil)
		}
		if !deleted[i] {
			h.below = e.blockOf(item)
			e.fillHole(h)
			h = hole{within: s.within, above: h.below}
		} else if h.deleted.Empty() {
			h.deleted = item.Range
		} else {
			h.deleted.End = item.End
		}
	}
	h.inserted = append(h.inserted, inserted[len(items)]...)
	e.fillHole(h)
}

// insertionPoint returns the index of the item before which a change puts its pieces.
func (e *editor) insertionPoint(items []*record.Item, old []piece, c change) int {
	if len(old) == 0 {
		return len(items)
	}
	if len(c.old) > 0 || c.start == 0 {
		return firstFrom(items, e.rangeToMove(old[c.start].item).Start)
	}
	next := firstFrom(items, e.extent(old[c.start-1].item).End)
	for next < len(items) && items[next].Kind == record.Separator {
		next++
	}
	return next
}

func (e *editor) blockOf(item *record.Item) *block {
	b := &block{Range: item.Range, kind: item.Kind, text: item.Of(e.Text)}
	if item.Kind == record.BlockAttributes && item.Target == nil && !strings.HasPrefix(b.text, "{%") {
		b.kind = record.Paragraph // only a blank line keeps these from the next block
	}
	return b
}

// rangeToMove returns where an old piece is written. A block that moves takes along the
// comments directly above it or, if it still follows the same block, all that lies between.
func (e *editor) rangeToMove(item *record.Item) record.Range {
	at, node, siblings := e.extent(item), e.survivors[item], item.Parent.Children
	if !e.isEdited(node) || !item.Kind.IsBlock() {
		return at
	}
	first := firstFrom(siblings, at.Start)
	if leader := e.origins[e.previous[node]].item; leader != nil && leader.Parent == item.Parent {
		after := firstFrom(siblings, e.extent(leader).End)
		if after <= first && !slices.ContainsFunc(siblings[after:first], func(it *record.Item) bool { return it.Node != nil }) {
			first = after
		}
	}
	for first > 0 && siblings[first-1].Kind == record.BlockAttributes && strings.Count(e.Text[siblings[first-1].End:siblings[first].Start], "\n") == 1 {
		first--
	}
	return record.Range{Start: siblings[first].Start, End: at.End}
}

// isTight reports whether a list, or the list of an item, is written without blank
// lines that count.
func (e *editor) isTight(item *record.Item) bool {
	if item.Kind == record.ListItem {
		item = item.Parent
	}
	if item.Kind != record.List {
		return false
	}
	tight, known := e.tightLists[item]
	if !known {
		plain, para := paragraphKinds(item.Node)
		tight = plain || !para && !strings.Contains(item.Of(e.Text), "\n\n")
		e.tightLists[item] = tight
	}
	return tight
}

// fillHole makes the edit for a hole, if it is one.
func (e *editor) fillHole(h hole) {
	at := h.deleted
	switch {
	case !at.Empty():
	case len(h.inserted) == 0:
		return
	case h.below != nil:
		at = record.Range{Start: h.below.Start, End: h.below.Start}
	case h.above != nil:
		at = record.Range{Start: h.above.End, End: h.above.End}
	default: // the file is blank
		at.End = len(e.Text)
		h.inserted[len(h.inserted)-1].text += "\n"
	}
	margin := e.marginAt(at.Start, h.within)
	if at.Empty() && h.below == nil && h.above != nil {
		margin = e.marginAt(h.above.Start, h.within)
	}
	var spaceAbove, spaceBelow string
	if h.above != nil {
		at.Start, spaceAbove = h.above.End, e.Text[h.above.End:at.Start]
	}
	if h.below != nil {
		at.End, spaceBelow = h.below.Start, e.Text[at.End:h.below.Start]
	}
	var text strings.Builder
	previous := h.above
	for i, next := range h.inserted {
		if previous != nil {
			text.WriteString(e.separator(h.within, previous, &next, spaceAbove) + margin)
		}
		text.WriteString(indent(next.text, margin))
		previous, spaceAbove = &h.inserted[i], ""
	}
	if previous != nil && h.below != nil {
		if len(spaceAbove) > len(spaceBelow) {
			spaceBelow = spaceAbove
		}
		text.WriteString(e.separator(h.within, previous, h.below, spaceBelow) + e.marginAt(h.below.Start, h.within))
	}
	e.replace(at, text.String())
}

// separator returns the line endings between two blocks: those that are written, if that
// is enough.
func (e *editor) separator(within *record.Item, above, below *block, written string) string {
	margin, tight, space := e.margin(within), e.isTight(within), "\n"
	mayTouch := within.Kind == record.Table || above.kind == record.BlockAttributes ||
		above.kind == record.Reference && below.kind == record.Reference ||
		tight && above.kind != record.Paragraph && above.kind != record.List && below.kind != record.List
	if !mayTouch {
		space += strings.TrimRight(margin, " ") + "\n"
	}
	if !tight && strings.Count(written, "\n") >= strings.Count(space, "\n") {
		space = written[:strings.LastIndexByte(written, '\n')+1]
	}
	if above.kind == record.List && below.kind == record.List && markerStyle(above.text) == markerStyle(below.text) {
		space += margin + "{}\n" // or they would be one list
	}
	return space
}

// markerStyle returns the punctuation of the marker that starts a list.
func markerStyle(list string) string {
	marker := list[:strings.IndexAny(list+" ", " \n")]
	return strings.TrimFunc(marker, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

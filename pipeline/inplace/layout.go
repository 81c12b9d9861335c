package inplace

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

// The kinds of source that the record has none for.
const (
	openingFence = record.Comment + 1 + iota
	closingFence
	checkbox
)

// replacePieces deletes and inserts the pieces of one list.
func (e *editor) replacePieces(s siblings, changes []change) {
	for _, c := range changes {
		if s.within == nil || slices.ContainsFunc(s.old[c.from.old:c.to.old], func(p piece) bool { return p.item == nil }) {
			e.giveUp(s.owner)
			return
		}
	}
	if s.within == nil {
		return
	}
	startsWithInline := func(pieces []piece) (ok bool) {
		if len(pieces) > 0 {
			_, ok = pieces[0].node.(ast.Inline)
		}
		return ok
	}
	switch {
	case startsWithInline(s.old) || startsWithInline(s.now):
		for _, c := range changes {
			e.replaceInlines(s, c)
		}
	case s.within.Kind == record.Cell || s.within.Kind == record.Caption:
		if len(changes) > 0 {
			e.replaceText(s)
		}
	case len(changes) > 0 || len(e.unused) > 0 && len(s.old) > 0:
		e.replaceBlocks(s, changes)
	}
}

func (e *editor) replaceInlines(s siblings, c change) {
	old, now := s.old[c.from.old:c.to.old], s.now[c.from.now:c.to.now]
	var at int
	switch {
	case len(old) > 0:
		at = e.extent(old[0].item).Start
	case c.from.old > 0 && s.old[c.from.old-1].item != nil:
		at = e.extent(s.old[c.from.old-1].item).End
	case c.from.old == 0 && len(s.old) > 0 && s.old[0].item != nil:
		at = s.old[0].item.Start
	default:
		e.giveUp(s.owner)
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
		e.drop(e.extent(p.item), now)
		e.replace(e.extent(p.item), text)
		text = ""
	}
}

// replaceText replaces the one paragraph of a cell or a caption.
func (e *editor) replaceText(s siblings) {
	at := s.within.Range
	if s.within.Kind == record.Caption {
		at.Start = s.within.Lines[0].Start
	} else if at.Empty() { // go to where the text of a cell starts
		at.Start = min(at.Start, strings.LastIndexByte(e.Text[:at.Start], '|')+len("| "))
		at.End = at.Start
	}
	var now []piece
	if len(s.now) == 1 && kindClue(s.now[0]) == kindClue(piece{node: &ast.Para{}}) {
		for _, inline := range childLists(s.now[0].node)[0] {
			now = append(now, pieceOf(inline))
		}
	} else if len(s.now) > 0 || s.within.Kind == record.Caption {
		e.giveUp(s.owner)
		return
	}
	e.drop(at, s.now)
	e.replace(at, e.spellInlines(now, s.within))
}

// A segment is a block, a fence or an aside in the source, or one that is inserted.
type segment struct {
	record.Range
	kind    record.Kind
	text    string
	deleted bool
	// inserted comes before the segment.
	inserted []segment
}

// segments appends what is directly in a container, or in the divs that are open.
func (e *editor) segments(list []segment, container *record.Item, open map[*record.Item]bool) []segment {
	add := func(kind record.Kind, at record.Range, deleted bool) {
		list = append(list, segment{Range: at, kind: kind, text: at.Of(e.Text), deleted: deleted})
	}
	if container.Kind == record.Div {
		add(openingFence, record.Range{Start: container.Start, End: container.Start + strings.IndexByte(e.Text[container.Start:], '\n')}, false)
	}
	for _, child := range container.Children {
		switch {
		case open[child]:
			list = e.segments(list, child, open)
		case child.Kind == record.BlockAttributes && child.Target == nil && slices.ContainsFunc(child.Children, isNoComment):
			add(record.Paragraph, child.Range, false) // only a blank line keeps these from the next block
		case child.Kind.IsBlock():
			if add(child.Kind, child.Range, e.unused[child]); e.unused[child] {
				e.drop(child.Range, nil)
			}
		}
	}
	if container.Kind == record.Div && !container.Closer.Empty() {
		add(closingFence, record.Range{Start: container.Closer.Start, End: container.End}, false)
	}
	return list
}

func isNoComment(item *record.Item) bool { return item.Kind != record.Comment }

// rangeOf returns where an old piece is written. A block that moves takes its comments along.
func (e *editor) rangeOf(p piece) record.Range {
	switch {
	case p.role == opening:
		return record.Range{Start: e.extent(p.item).Start, End: p.item.Start + strings.IndexByte(e.Text[p.item.Start:], '\n')}
	case p.role == closing && p.item.Closer.Empty():
		return record.Range{Start: p.item.End, End: p.item.End}
	case p.role == closing:
		return record.Range{Start: p.item.Closer.Start, End: p.item.End}
	case e.isEdited(e.survivors[p.item]):
		return e.extentWithComments(p.item)
	}
	return e.extent(p.item)
}

// replaceBlocks marks the segments of a container, and then fills each hole between
// two that stay.
func (e *editor) replaceBlocks(s siblings, changes []change) {
	open := map[*record.Item]bool{}
	for _, p := range s.old {
		if p.item == nil {
			return
		}
		open[p.item] = open[p.item] || p.role == opening
	}
	list := append(e.segments(nil, s.within, open), segment{Range: record.Range{Start: len(e.Text), End: len(e.Text)}})
	from := func(offset int) int {
		return sort.Search(len(list)-1, func(i int) bool { return list[i].Start >= offset })
	}
	for _, c := range changes {
		now := s.now[c.from.now:c.to.now]
		var next int
		switch {
		case c.to.old > c.from.old:
			next = from(e.rangeOf(s.old[c.from.old]).Start)
		case c.from.old > 0:
			for next = from(e.rangeOf(s.old[c.from.old-1]).End); list[next].kind == record.Separator; {
				next++
			}
		case len(s.old) > 0:
			next = from(e.extentWithComments(s.old[0].item).Start)
		case s.within.Kind == record.Div || s.within.Kind == record.Document:
			next = from(cmp.Or(s.within.Closer.Start, len(e.Text)))
		default:
			e.giveUp(s.owner)
			return
		}
		for _, p := range now {
			e.placed[p.node] = list[next].Start
			list[next].inserted = append(list[next].inserted, e.spellBlock(s, p))
		}
		for _, p := range s.old[c.from.old:c.to.old] {
			at := e.rangeOf(p)
			e.drop(at, now)
			for i := from(at.Start); list[i].Start < at.End; i++ {
				list[i].deleted = true
			}
		}
	}
	h := hole{within: s.within, tight: e.isTight(s.within)}
	for i := range list {
		if h.inserted = append(h.inserted, list[i].inserted...); list[i].deleted {
			h.deleted = append(h.deleted, list[i])
			continue
		}
		if h.below = &list[i]; i == len(list)-1 {
			h.below = nil
		}
		if len(h.inserted)+len(h.deleted) > 0 {
			e.fill(h)
		}
		h.above, h.inserted, h.deleted = h.below, nil, nil
	}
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

// hole is what changes between two segments, either of which is nil at an end.
type hole struct {
	within            *record.Item
	tight             bool
	above, below      *segment
	deleted, inserted []segment
}

// fill makes the edit for a hole. The space around what is deleted stays if it suits
// the new neighbours.
func (e *editor) fill(h hole) {
	var at record.Range
	var spaceAbove, spaceBelow string
	switch {
	case len(h.deleted) > 0:
		at = record.Range{Start: h.deleted[0].Start, End: h.deleted[len(h.deleted)-1].End}
	case h.below != nil:
		at = record.Range{Start: h.below.Start, End: h.below.Start}
	case h.above != nil:
		at = record.Range{Start: h.above.End, End: h.above.End}
	default:
		at.End = len(e.Text) // the file is blank
		h.inserted[len(h.inserted)-1].text += "\n"
	}
	margin := e.marginAt(at.Start, h.within)
	if len(h.deleted) == 0 && (h.below == nil || h.below.kind == closingFence) && h.above != nil && h.above.kind != openingFence {
		margin = e.marginAt(h.above.Start, h.within)
	}
	if h.above != nil {
		at.Start, spaceAbove = h.above.End, e.Text[h.above.End:at.Start]
	}
	if h.below != nil {
		at.End, spaceBelow = h.below.Start, e.Text[at.End:h.below.Start]
	}

	var text strings.Builder
	previous := h.above
	for i := range h.inserted {
		next := &h.inserted[i]
		switch {
		case i == 0 && h.above != nil && len(h.deleted) > 0 && (next.kind == h.deleted[0].kind || h.lineEndings(previous, next) <= strings.Count(spaceAbove, "\n")):
			text.WriteString(spaceAbove)
		case previous != nil:
			text.WriteString(h.space(previous, next, margin) + margin)
		}
		text.WriteString(indent(next.text, margin))
		previous = next
	}
	switch {
	case h.below == nil:
	case previous == nil: // what is below moves up to the container's marker, if it has one
		if own, taken := e.prefix(h.below.Start), e.prefix(at.Start); isMargin(own) && isMargin(taken) {
			at.Start -= len(taken)
			text.WriteString(own)
		}
	case len(h.inserted) > 0 && len(h.deleted) > 0 && previous.kind == h.deleted[len(h.deleted)-1].kind:
		text.WriteString(spaceBelow)
	default:
		written := cmp.Or(spaceBelow, spaceAbove)
		switch {
		case h.tight, previous.kind == openingFence && previous != h.above:
			written = ""
		case previous.kind == openingFence, previous.kind == record.BlockAttributes && len(spaceAbove) > len(written):
			written = spaceAbove
		}
		space := h.space(previous, h.below, margin)
		if strings.Count(written, "\n") > strings.Count(space, "\n") {
			space = written[:strings.LastIndexByte(written, '\n')+1]
		}
		text.WriteString(space + e.marginAt(h.below.Start, h.within))
	}
	e.replace(at, text.String())
}

// space returns what ends the line of one segment and the lines up to the next.
func (h hole) space(above, below *segment, margin string) string {
	space := "\n"
	if h.lineEndings(above, below) > 1 {
		space += strings.TrimRight(margin, " \t") + "\n"
	}
	if above.kind == record.List && below.kind == record.List && markerStyle(above.text) == markerStyle(below.text) {
		space += margin + "{}\n" // or they would be one list
	}
	return space
}

// lineEndings returns 2 if a blank line belongs between two segments, and else 1.
func (h hole) lineEndings(above, below *segment) int {
	switch {
	case above.kind == openingFence, below.kind == closingFence, above.kind == record.BlockAttributes, h.within.Kind == record.Table,
		above.kind == record.Reference && below.kind == record.Reference,
		h.tight && above.kind != record.Paragraph && above.kind != record.List && below.kind != record.List:
		return 1
	}
	return 2
}

// markerStyle returns the punctuation of the marker that starts a list.
func markerStyle(list string) string {
	marker := list[:strings.IndexAny(list+" ", " \n")]
	return strings.TrimFunc(marker, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

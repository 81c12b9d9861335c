package place

import (
	"iter"
	"slices"

	"github.com/djot2pandoc/djot2pandoc/ast"
)

// Nodes that are known by their address are paired first. The other blocks are
// aligned as one flat sequence, so that wrapping and unwrapping them changes
// little, and then the inlines within each pair. As in a patience diff, nodes that
// some clue finds once on each side are paired wherever they are; what lies between
// two such pairs is then a smaller task. Equal nodes are paired in order only where
// both sides have as many, and nothing shows that any of them has moved. Last, the
// pairs that may be coincidences are undone (doubt.go).

// deepestGap bounds the rounds, each of which is linear.
const deepestGap = 24

type aligner struct {
	old, now *Index
	known    map[ast.Node]int32 // entries of old
	// byAddress says that now has not been copied, so what is not known is new.
	byAddress bool
	// keepsDoubtful leaves the pairs that may be coincidences.
	keepsDoubtful bool
}

// Origins returns the node of old that each node of now most likely came from, apart
// from words and gaps. same gives that node where it is known.
func Origins(old, now *ast.Document, same map[ast.Node]ast.Node) map[ast.Node]ast.Node {
	a := aligner{old: newIndex(old, false), now: newIndex(now, false), known: make(map[ast.Node]int32, len(same)), keepsDoubtful: true}
	for node, origin := range same {
		a.known[keyOf(node)] = a.old.find(origin)
	}
	a.old.takePrints()
	a.align()
	origins := make(map[ast.Node]ast.Node, len(a.now.entries))
	for i, origin := range a.now.origins {
		if node := a.now.entries[i].node; origin > 0 && node != nil && !isText(node) {
			origins[node] = a.old.entries[origin].node
		}
	}
	return origins
}

// align sets the origins of a.now.
func (a aligner) align() {
	now := a.now
	now.takePrints()
	now.origins, now.kept = make([]int32, len(now.entries)), make([]bool, len(a.old.entries))
	for i := range now.entries {
		if origin := a.knownAs(int32(i)); origin > 0 {
			now.origins[i], now.kept[origin] = origin, true
			a.byAddress = a.byAddress || int32(i) >= now.body
		}
	}
	for i := now.entries[0].end - 1; i > 0; i-- { // words go where their markup has gone
		if origin := a.knownAs(i); origin > 0 && now.isInline(i) {
			a.lists(a.old.inlines(origin), now.inlines(i))
		}
	}
	blocks := now.blocks()
	a.lists(a.old.blocks(), blocks)
	for _, block := range blocks {
		if origin := now.origins[block]; origin > 0 {
			a.lists(a.old.inlines(origin), now.inlines(block))
		}
	}
}

func (a aligner) knownAs(is int32) int32 { return a.known[keyOf(a.now.entries[is].node)] }

// lists aligns all blocks, or the inlines of one.
func (a aligner) lists(old, now []int32) {
	a.sequence(old, now, 0)
	if !a.keepsDoubtful {
		a.unpairMovedTwins(old, now)
		a.unpairLookalikes(old, now)
	}
}

func (a aligner) unpaired(old, now []int32) (oldLeft, nowLeft []int32) {
	return slices.DeleteFunc(slices.Clone(old), func(i int32) bool { return a.now.kept[i] }),
		slices.DeleteFunc(slices.Clone(now), func(i int32) bool { return a.now.origins[i] > 0 })
}

// unpair undoes pair, but for nodes that are known by their address.
func (a aligner) unpair(is int32) {
	for i := range a.pairSize(a.now.origins[is], is) {
		if a.knownAs(is+i) == 0 {
			a.now.kept[a.now.origins[is+i]], a.now.origins[is+i] = false, 0
		}
	}
}

func (a aligner) pairSize(was, is int32) int32 {
	if a.equal(was, is) {
		return a.now.entries[is].end - is
	}
	return 1
}

func (a aligner) equal(was, is int32) bool {
	return a.old.prints[was].exact == a.now.prints[is].exact && a.old.entries[was].end-was == a.now.entries[is].end-is
}

// pair pairs two entries and, if they are equal, all within them.
func (a aligner) pair(was, is int32) {
	if a.now.kept[was] || a.now.origins[is] > 0 {
		return
	}
	for i := range a.pairSize(was, is) {
		if !a.now.kept[was+i] && a.now.origins[is+i] == 0 {
			a.now.kept[was+i], a.now.origins[is+i] = true, was+i
		}
	}
}

func (a aligner) sequence(old, now []int32, depth int) {
	oldLeft, nowLeft := a.unpaired(old, now)
	switch {
	case len(oldLeft) == 0 || len(nowLeft) == 0 || depth > deepestGap:
	case len(oldLeft) < len(old) || len(nowLeft) < len(now):
		a.anchorBy(oldLeft, nowLeft, byWords, false)
		a.gaps(old, now, depth)
	case a.differInOneNode(old, now):
		for i := range old {
			a.pair(old[i], now[i])
		}
	case a.anchor(old, now):
		a.gaps(old, now, depth)
	}
}

// differInOneNode reports whether the sequences are equal but for an edit of at
// most one node, which its ancestors show too.
func (a aligner) differInOneNode(old, now []int32) bool {
	if len(old) != len(now) {
		return false
	}
	var oldEdited, nowEdited int32
	for i, was := range old {
		is := now[i]
		if a.equal(was, is) {
			continue
		}
		if a.old.prints[was].kind != a.now.prints[is].kind || was >= a.old.entries[oldEdited].end || is >= a.now.entries[nowEdited].end {
			return false
		}
		oldEdited, nowEdited = was, is
	}
	return true
}

// group is the entries of both sides that share a clue.
type group struct {
	old, now []int32
	// change is 0 if the sides hold the same nodes, in whatever order.
	change uint64
}

func (a aligner) groups(old, now []int32, by clue) map[uint64]*group {
	groups := make(map[uint64]*group, len(old))
	for _, i := range old {
		key := by(a.old, i)
		if groups[key] == nil {
			groups[key] = &group{}
		}
		g := groups[key]
		g.old, g.change = append(g.old, i), g.change+exactly(a.old, i)
	}
	for _, i := range now {
		if g := groups[by(a.now, i)]; g != nil {
			g.now, g.change = append(g.now, i), g.change-exactly(a.now, i)
		}
	}
	delete(groups, 0)
	return groups
}

// anchor makes the pairs that the best clue gives, and reports whether any does.
func (a aligner) anchor(old, now []int32) bool {
	return a.anchorBy(old, now, byWords, false) || a.anchorBy(old, now, exactly, false) ||
		a.anchorBy(old, now, exactly, true) || a.anchorBy(old, now, byWords, true) ||
		a.anchorBy(old, now, byLabel, false) || a.anchorBy(old, now, byFirstWords, false) || a.anchorBy(old, now, byLastWords, false)
}

// anchorBy pairs the entries that a clue finds once on each side. With repeated it
// pairs those that it finds equally often, unless their order has changed.
func (a aligner) anchorBy(old, now []int32, by clue, repeated bool) (found bool) {
	groups := a.groups(old, now, by)
	var was, is []int32
	for _, i := range now {
		if g := groups[by(a.now, i)]; g != nil && len(g.old) == len(g.now) && (repeated || len(g.old) == 1) {
			was, is = append(was, g.old[0]), append(is, i)
			g.old, g.now = g.old[1:], g.now[1:]
		}
	}
	if len(was) == 0 || repeated && !slices.IsSorted(was) {
		return false
	}
	mayBeShift := a.shiftTest(old, now)
	for i := range was {
		if !mayBeShift(was[i], is[i]) {
			a.pair(was[i], is[i])
			found = true
		}
	}
	return found
}

// gap is a run of entries that have no partner, with the paired ones before and
// after it as entries of the old tree.
type gap struct {
	run           []int32
	before, after int32
}

func gapsIn(list []int32, pairedAs func(int32) int32) (gaps []gap) {
	start, before := 0, int32(0)
	for i := 0; i <= len(list); i++ {
		var after int32
		if i < len(list) {
			if after = pairedAs(list[i]); after == 0 {
				continue
			}
		}
		if i > start {
			gaps = append(gaps, gap{list[start:i], before, after})
		}
		start, before = i+1, after
	}
	return gaps
}

// matchingGaps yields the runs that lie between the same two pairs on both sides.
// The pairs of the old entries in ignored do not count.
func (a aligner) matchingGaps(old, now []int32, ignored map[int32]bool) iter.Seq2[[]int32, []int32] {
	counted := func(was int32) int32 {
		if a.now.kept[was] && !ignored[was] {
			return was
		}
		return 0
	}
	return func(yield func(old, now []int32) bool) {
		following := map[int32]gap{}
		for _, was := range gapsIn(old, counted) {
			following[was.before] = was
		}
		for _, is := range gapsIn(now, func(i int32) int32 { return counted(a.now.origins[i]) }) {
			if was := following[is.before]; was.after == is.after && !yield(was.run, is.run) {
				return
			}
		}
	}
}

func (a aligner) gaps(old, now []int32, depth int) {
	for oldRun, nowRun := range a.matchingGaps(old, now, nil) {
		a.sequence(oldRun, nowRun, depth+1)
	}
}

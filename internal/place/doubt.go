package place

import "slices"

// Content alone cannot tell a node from its twin, or an edit from a deletion and an
// insertion. Where the trees allow both readings, the node gets no origin.

// shiftTest returns a test of whether an edit may have made a node what another
// was, as when chapters are numbered anew or headings of one title shift a level.
func (a aligner) shiftTest(old, now []int32) func(was, is int32) bool {
	sameShape := slices.EqualFunc(old, now, func(was, is int32) bool {
		p, q := &a.old.prints[was], &a.now.prints[is]
		return p.kind == q.kind && p.wordCount() == q.wordCount()
	})
	wordForWord := sameShape && a.old.sumOfWords(old) != a.now.sumOfWords(now)
	series := a.groups(old, now, bySeries)
	return func(was, is int32) bool {
		if position, _ := slices.BinarySearch(old, was); sameShape && now[position] == is {
			return false
		}
		g := series[bySeries(a.old, was)]
		return wordForWord || !a.keepsDoubtful && g != nil && len(g.old) > 1 && g.change != 0
	}
}

func (t *Index) sumOfWords(list []int32) (sum uint64) {
	for _, i := range t.innermost(list) {
		sum += byWords(t, i)
	}
	return sum
}

// innermost returns the entries of list that hold no other.
func (t *Index) innermost(list []int32) (inner []int32) {
	for n, i := range list {
		if n+1 == len(list) || list[n+1] >= t.entries[i].end {
			inner = append(inner, i)
		}
	}
	return inner
}

// unpairMovedTwins undoes the pairs of equal nodes, which rest on their order, if one
// of them has moved: it is left over on both sides, or has left or entered a note.
func (a aligner) unpairMovedTwins(old, now []int32) {
	oldLeft, nowLeft := a.unpaired(old, now)
	moved := a.groups(oldLeft, nowLeft, exactly)
	var equals map[uint64]*group
	for _, is := range now {
		if was := a.now.origins[is]; was > 0 && !a.now.isInline(is) && a.old.isInNote(was) != a.now.isInNote(is) {
			if equals == nil {
				equals = a.groups(old, now, exactly)
			}
			if g := equals[exactly(a.now, is)]; g != nil && len(g.old) > 1 {
				moved[exactly(a.now, is)] = g
			}
		}
	}
	for _, is := range now {
		if g := moved[exactly(a.now, is)]; g == nil || len(g.now) == 0 || a.now.origins[is] == 0 {
			continue
		}
		if parent := a.now.entries[is].parent; a.now.origins[parent] == 0 || !a.equal(a.now.origins[parent], parent) {
			a.unpair(is)
		}
	}
}

func (t *Index) isInNote(block int32) bool { return t.isInline(t.entries[block].parent) }

// unpairLookalikes looks at each node that may only be like one that was deleted: it is
// new by its address, or edited, or what was around its origin is gone. It must
// stand where its origin stood, with nothing deleted there that it could have come
// from instead, such as a div that names a file to include.
func (a aligner) unpairLookalikes(old, now []int32) {
	// Deletions do not count against a node that was unwrapped with them.
	doubted, relabelled, wrappers := map[int32]bool{}, map[int32]bool{}, map[int32]int32{}
	for _, is := range now {
		was, node := a.now.origins[is], a.now.entries[is].node
		switch {
		case was == 0 || node == nil || a.knownAs(is) > 0:
		case a.old.prints[was].label != a.now.prints[is].label:
			doubted[was], relabelled[was] = true, true
		case a.byAddress && !isText(node) || byWords(a.old, was) != byWords(a.now, is):
			doubted[was] = true
		default:
			if wrapper := a.lostAncestor(was, is, relabelled); wrapper > 0 {
				doubted[was], wrappers[was] = true, wrapper
			}
		}
	}
	if len(doubted) == 0 {
		return
	}
	deleted := slices.DeleteFunc(a.old.innermost(old), func(was int32) bool { return a.now.kept[was] })
	written := a.groups(old, nil, byWords)
	cleared := map[int32]bool{}
	for oldRun, nowRun := range a.matchingGaps(old, now, doubted) {
		if len(oldRun) == 0 {
			continue
		}
		first, last := oldRun[0], oldRun[len(oldRun)-1]
		from, _ := slices.BinarySearch(deleted, first)
		to, _ := slices.BinarySearch(deleted, last+1)
		for _, is := range nowRun {
			was := a.now.origins[is]
			wrapper := wrappers[was]
			cleared[was] = first <= was && was <= last && !a.mayBeAnother(was, is, written) &&
				(from == to || wrapper > 0 && wrapper < deleted[from] && deleted[to-1] < a.old.entries[wrapper].end)
		}
	}
	for _, is := range now {
		if was := a.now.origins[is]; doubted[was] && !cleared[was] {
			a.unpair(is)
		}
	}
}

// mayBeAnother reports whether an edited node has the words of another of those
// that were written, and no label to say which it is.
func (a aligner) mayBeAnother(was, is int32, written map[uint64]*group) bool {
	words, label := byWords(a.now, is), byLabel(a.now, is)
	return words != byWords(a.old, was) && written[words] != nil && (label == 0 || label != byLabel(a.old, was))
}

// lostAncestor returns the nearest block around a block, or inline around an
// inline, that is gone or may be another, or 0.
func (a aligner) lostAncestor(was, is int32, relabelled map[int32]bool) int32 {
	inline, parent := a.old.isInline(was), a.old.entries[was].parent
	if a.knownAs(a.now.entries[is].parent) == parent {
		return 0
	}
	for ; parent > 0 && (a.old.isInline(parent) || !inline); parent = a.old.entries[parent].parent {
		if a.old.isInline(parent) == inline && (!a.now.kept[parent] || relabelled[parent]) {
			return parent
		}
	}
	return 0
}

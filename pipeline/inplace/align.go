package inplace

import (
	"iter"
	"reflect"
	"slices"
	"sort"

	"github.com/djot2pandoc/djot2pandoc/ast"
	"github.com/djot2pandoc/djot2pandoc/internal/record"
)

// A key says which pieces may be paired: those that have the same.
type key struct {
	item *record.Item
	kind reflect.Type
	text string
}

// kindKey is the same for a Plain and a Para, which are written alike.
func kindKey(p piece) key {
	if _, ok := p.node.(*ast.Plain); ok {
		return key{kind: reflect.TypeFor[*ast.Para]()}
	}
	return key{kind: reflect.TypeOf(p.node)}
}

func textKey(p piece) key {
	k := kindKey(p)
	if note, ok := p.node.(*ast.Note); ok {
		k.text = ast.PlainText(note.Blocks...)
	} else {
		k.text = ast.PlainText(p.node)
	}
	return k
}

// pair is an index into each of two lists.
type pair struct{ old, now int }

func (p pair) plus(q pair) pair { return pair{p.old + q.old, p.now + q.now} }

// between yields the start and end of what lies before each of pairs, and after the
// last up to end. That may be nothing.
func between(pairs []pair, end pair) iter.Seq2[pair, pair] {
	return func(yield func(from, to pair) bool) {
		var from pair
		for _, to := range pairs {
			if !yield(from, to) {
				return
			}
			from = to.plus(pair{1, 1})
		}
		yield(from, end)
	}
}

// align pairs the pieces of two lists, in order: first by their text, and those
// between by their kind. A piece whose item is in survivors is paired by that alone.
func align(old, now []piece, survivors map[*record.Item]ast.Node) []pair {
	keys := func(pieces []piece, keyOf func(piece) key) []key {
		list := make([]key, len(pieces))
		for i, p := range pieces {
			if survivors[p.item] != nil {
				list[i] = key{item: p.item}
			} else {
				list[i] = keyOf(p)
			}
		}
		return list
	}
	return refine(match(keys(old, textKey), keys(now, textKey), maxDepth), pair{len(old), len(now)}, func(from, to pair) []pair {
		return match(keys(old[from.old:to.old], kindKey), keys(now[from.now:to.now], kindKey), maxDepth)
	})
}

// refine adds to pairs those that more finds between them, counted from there.
func refine(pairs []pair, end pair, more func(from, to pair) []pair) (all []pair) {
	for from, to := range between(pairs, end) {
		if from.old < to.old && from.now < to.now {
			for _, p := range more(from, to) {
				all = append(all, from.plus(p))
			}
		}
		if to != end {
			all = append(all, to)
		}
	}
	return all
}

// maxDepth bounds the recursion of match, each level of which is about linear.
const maxDepth = 32

// match is a patience diff. It pairs the common ends of two lists, or else the keys that
// each has once, and then what lies between. Unlike the diff library, it does not give
// up on lists with many differences.
func match(old, now []key, depth int) []pair {
	pairs := commonEnds(old, now)
	if len(pairs) == 0 {
		pairs = uniquePairs(old, now)
	}
	if len(pairs) == 0 || depth == 0 {
		return pairs
	}
	return refine(pairs, pair{len(old), len(now)}, func(from, to pair) []pair {
		return match(old[from.old:to.old], now[from.now:to.now], depth-1)
	})
}

func commonEnds(old, now []key) (pairs []pair) {
	shorter := min(len(old), len(now))
	for i := 0; i < shorter && old[i] == now[i]; i++ {
		pairs = append(pairs, pair{i, i})
	}
	prefix := len(pairs)
	for i := 1; i <= shorter-prefix && old[len(old)-i] == now[len(now)-i]; i++ {
		pairs = append(pairs, pair{len(old) - i, len(now) - i})
	}
	slices.Reverse(pairs[prefix:])
	return pairs
}

// uniquePairs returns the longest series, in order, of keys that each list has once.
func uniquePairs(old, now []key) []pair {
	inOld, inNow := uniqueIndexes(old), uniqueIndexes(now)
	var ends []pair // of the best series of each length
	previous := map[pair]pair{}
	for j, k := range now {
		if i := inOld[k] - 1; i >= 0 && inNow[k] > 0 {
			length := sort.Search(len(ends), func(n int) bool { return ends[n].old > i })
			if length > 0 {
				previous[pair{i, j}] = ends[length-1]
			}
			ends = slices.Replace(ends, length, min(length+1, len(ends)), pair{i, j})
		}
	}
	for i := len(ends) - 1; i > 0; i-- {
		ends[i-1] = previous[ends[i]]
	}
	return ends
}

// uniqueIndexes gives one more than the index of each key, or -1 if it is repeated.
func uniqueIndexes(keys []key) map[key]int {
	indexes := make(map[key]int, len(keys))
	for i, k := range keys {
		if indexes[k] == 0 {
			indexes[k] = i + 1
		} else {
			indexes[k] = -1
		}
	}
	return indexes
}

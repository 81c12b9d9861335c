package djot

import (
	"cmp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/djot2pandoc/djot2pandoc/internal/slab"
)

// A large file is cut before headings, and the parts are read on all cores as if
// each followed the first cut. That is right if the same divs and no code block
// are open at either end of a part, which shows only once the text before it has
// been read. Any other part is thrown away and read again in turn, so the result
// is always the same.

const (
	// A part is a sixteenth of the file, within these sizes.
	smallestPart, usualPartSize = 24 << 10, 128 << 10
	fewestParts                 = 8
	// mostWasted is how many parts in a row may be thrown away before the rest is
	// read in turn.
	mostWasted  = 8
	mostWorkers = 16
)

// readInParts reads as much of the file as it is worth sharing out.
func (b *blockParser) readInParts() {
	left := len(b.src) - b.lineStart
	size := min(b.partSize, max(left/16, smallestPart))
	if b.rec != nil || b.ext.sourcepos || left < fewestParts*size || runtime.GOMAXPROCS(0) == 1 {
		return
	}
	// The divs around the whole file show in the first part.
	cuts := []int{cutAfter(b.src, b.lineStart+size/4)}
	if b.readUpTo(cuts[0]); !b.closeAtCut() {
		return
	}
	for cut := cuts[0]; cut < len(b.src); cuts = append(cuts, cut) {
		cut = cutAfter(b.src, cut+size)
	}
	if len(cuts) < fewestParts/2 {
		return
	}
	around := make([]container, len(b.open))
	for i, c := range b.open {
		around[i] = container{kind: c.kind, start: c.start, fence: c.fence}
	}
	b.readParts(cuts, around)
}

func (b *blockParser) readParts(cuts []int, around []container) {
	// The longest part, often a list of references at the end, starts first. In its
	// turn it would keep one core busy long after the others.
	longest := 0
	for i := range len(cuts) - 1 {
		if cuts[i+1]-cuts[i] > cuts[longest+1]-cuts[longest] {
			longest = i
		}
	}
	var early part
	var running sync.WaitGroup
	running.Go(func() { early.read(b, around, cuts[longest], cuts[longest+1]) })
	defer running.Wait()
	runtime.Gosched() // or it would queue behind the others

	wasted := 0
	inOrder(len(cuts)-1,
		func(p *part, i int) {
			if i != longest {
				p.read(b, around, cuts[i], cuts[i+1])
			}
		},
		func(p *part, i int) bool {
			if i == longest {
				running.Wait()
				p = &early
			}
			if wasted++; b.closeAtCut() && b.isWithin(around) && b.adopt(p) {
				b.lineStart, wasted = cmp.Or(p.stoppedAt, cuts[i+1]), 0
			}
			b.readUpTo(cuts[i+1])
			return wasted < mostWasted && !b.job.Failed()
		})
}

// inOrder calls read for several of count parts at once, and use for each in turn,
// on the caller's goroutine, until that returns false. The parts are reused.
// Nothing is still running when it returns.
func inOrder(count int, read func(p *part, i int), use func(p *part, i int) bool) {
	// The spare slots keep the cores busy while a part waits for its turn.
	slots := make([]struct {
		part
		busy sync.WaitGroup
	}, min(runtime.GOMAXPROCS(0), mostWorkers)+2)
	begin := func(i int) {
		if s := &slots[i%len(slots)]; i < count {
			s.busy.Go(func() { read(&s.part, i) })
		}
	}
	for i := range slots {
		begin(i)
		defer slots[i].busy.Wait()
	}
	for i := range count {
		s := &slots[i%len(slots)]
		if s.busy.Wait(); !use(&s.part, i) {
			return
		}
		begin(i + len(slots))
	}
}

// cutAfter returns the start of the next heading that follows a blank line, with
// its attributes, or the end of text.
func cutAfter(text string, from int) int {
	for from < len(text) {
		found := strings.Index(text[from:], "\n\n")
		if found < 0 {
			break
		}
		cut := from + found + len("\n\n")
		for from = cut; at(text, from) == '{'; {
			from = indexFrom(text, from, '\n') + 1
		}
		if at(text, from) == '#' {
			return cut
		}
		from--
	}
	return len(text)
}

// closeAtCut closes what a heading would, and reports whether only the outer divs
// are left open.
func (b *blockParser) closeAtCut() bool {
	if b.leaf.kind == codeLeaf || slices.ContainsFunc(b.open[1+b.outerDivs:], func(c container) bool { return c.kind == div }) {
		return false
	}
	b.matched = 1 + b.outerDivs
	b.closeUnmatched()
	b.dropPendingAttributes()
	return b.habits.openFence == "" && !b.job.Failed()
}

// isWithin reports whether just the given containers are open.
func (b *blockParser) isWithin(around []container) bool {
	return len(b.open) == len(around) && b.top().start == around[len(around)-1].start
}

// part is the reading of one range.
type part struct {
	*blockParser
	closed bool
}

// read uses only what does not change in whole. It goes on in the slabs and
// stacks of the part that p was before.
func (p *part) read(whole *blockParser, around []container, start, end int) {
	own := newParser(whole.job.NewPart(), whole.partSize)
	next := newBlockParser(own, whole.file)
	if own.whole, next.lineStart = whole.parser, start; p.blockParser != nil {
		own.slabs, next.blocks, next.items = p.slabs, p.blocks[:0], p.items[:0]
		own.scanner.tokens, own.scanner.attributes, own.builder.out = p.scanner.tokens, p.scanner.attributes, p.builder.out[:0]
	}
	next.open, next.outerDivs, next.borrowedDivs = slices.Clone(around), len(around)-1, len(around)-1
	for _, c := range around {
		if c.fence.pandocStyle {
			next.pandocDivs++
		}
	}
	next.readUpTo(end)
	p.blockParser, p.closed = next, next.closeAtCut() && next.isWithin(around)
}

func (b *blockParser) adopt(p *part) bool {
	if !p.closed || !b.habits.canAdopt(&p.habits) || !b.job.Adopt(p.job) {
		return false
	}
	b.blocks = slab.AppendAll(b.blocks, p.blocks)
	b.references.headings.Join(p.references.headings)
	b.references.uses.Join(p.references.uses)
	b.figures = slab.AppendAll(b.figures, p.figures)
	b.uncaptioned = slab.AppendAll(b.uncaptioned, p.uncaptioned)
	b.habits.adopt(&p.habits)
	return true
}

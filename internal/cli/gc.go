package cli

import (
	"os"
	"runtime"
	"runtime/debug"
)

// Nearly all that a conversion allocates is the tree, which lives to the end, so
// collecting early only costs time. The heap may therefore grow by some headroom
// between collections, or by leastPercent of itself if that is more.
const (
	usualHeadroom = 64 << 20
	largeHeadroom = 256 << 20
	leastPercent  = 50
	// firstHeap is the size at which the runtime first collects under GOGC=100.
	firstHeap = 4 << 20
	// smallInput is the size below which a conversion stays under firstHeap.
	smallInput = 64 << 10
	// largeInput is the size from which a few milliseconds of preparation pay.
	largeInput = 2 << 20
	// The size of the tree for a byte of prose, and for one of dense markup.
	usualTreePerByte, mostTreePerByte = 12, 200
)

// expectInput prepares for markup of at least size bytes.
func (p *process) expectInput(size int64) {
	switch {
	case size >= largeInput:
		p.tune(func() {
			useManyHugePages(mostTreePerByte * size)
			pace(largeHeadroom, 0)
		})
	case size >= smallInput:
		p.tune(func() {
			pace(usualHeadroom, 0)
			useHugePages(usualTreePerByte * size)
		})
	}
}

// expectJSON is expectInput for JSON, which takes about four bytes to say what
// markup says in one.
func (p *process) expectJSON(size int64) { p.expectInput(size / 4) }

// expectWork prepares for filters or a site.
func (p *process) expectWork() { p.tune(func() { pace(usualHeadroom, 0) }) }

// tune sets up the heap once, unless the user has done so.
func (p *process) tune(setUp func()) {
	if p == nil {
		return
	}
	p.tuned.Do(func() {
		if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
			setUp()
		}
	})
}

// pace sets the next collection for a heap of the given size, and is called anew
// after it.
func pace(headroom, heap uint64) {
	debug.SetGCPercent(max(leastPercent, int(100*headroom/max(heap, firstHeap))))
	runtime.AddCleanup(new(*byte), func(struct{}) {
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		pace(headroom, stats.HeapAlloc)
	}, struct{}{})
}

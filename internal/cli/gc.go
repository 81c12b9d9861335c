package cli

import (
	"os"
	"runtime"
	"runtime/debug"
)

// Nearly all that a conversion allocates is the tree, which lives to the end, so
// collecting early only costs time. The heap may therefore grow by headroom
// between collections, or by leastPercent of itself if that is more.
const (
	headroom     = 64 << 20
	leastPercent = 50
	// firstHeap is the size at which the runtime first collects under GOGC=100.
	firstHeap = 4 << 20
	// smallInput is the size below which a conversion stays under firstHeap.
	smallInput = 64 << 10
	// treePerByte is about the size of the tree for a byte of prose.
	treePerByte = 12
)

// expectInput prepares for an input of at least size bytes.
func (p *process) expectInput(size int64) {
	if size >= smallInput {
		p.tune(treePerByte * size)
	}
}

// expectWork prepares for filters or a site.
func (p *process) expectWork() { p.tune(0) }

// tune paces the collector, unless the user has done so, and prepares the memory
// for a tree of the given size.
func (p *process) tune(treeSize int64) {
	if p == nil {
		return
	}
	p.tuned.Do(func() {
		if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
			if pace(0); treeSize > 0 {
				useHugePages(treeSize)
			}
		}
	})
}

// pace sets the next collection for a heap of the given size, and is called anew
// after it.
func pace(heap uint64) {
	debug.SetGCPercent(max(leastPercent, int(100*headroom/max(heap, firstHeap))))
	runtime.AddCleanup(new(*byte), func(struct{}) {
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		pace(stats.HeapAlloc)
	}, struct{}{})
}

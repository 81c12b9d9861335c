package cli

import (
	"math"
	"runtime"
	"syscall"
	"unsafe"
)

const (
	// heapStep is the unit in which the Go runtime maps more heap.
	heapStep    = 4 << 20
	hugePage    = 2 << 20
	runtimePage = 8 << 10
	// mostHugePages bounds the address space that useHugePages wastes.
	mostHugePages = 4 * heapStep
)

// useHugePages asks for huge pages for the next size bytes of heap. Touching
// ordinary pages for the first time can be a quarter of a conversion, above all in
// a virtual machine, and most systems give huge ones only on request.
//
// The request is lost on memory that the runtime has yet to map. An allocation
// just over a whole number of steps makes it map one step more than it uses, so
// a few of growing size leave enough mapped. They are never touched, and cost no
// memory. If the runtime or the kernel works otherwise, only the speed is lost.
func useHugePages(size int64) {
	if addressSpaceIsLimited() {
		return
	}
	var filler []byte
	var spare uintptr
	for int64(spare) < min(size, mostHugePages) {
		spare += heapStep
		filler = make([]byte, spare+1)
	}
	free := uintptr(unsafe.Pointer(unsafe.SliceData(filler))) + uintptr(len(filler))
	// Starting on a boundary saves clearing most of a page for nothing.
	gap := -free % hugePage
	filler = make([]byte, gap&^(runtimePage-1))
	_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, free+gap, spare+heapStep, syscall.MADV_HUGEPAGE)
	runtime.KeepAlive(filler)
}

// useManyHugePages is useHugePages for any size, at the cost of a collection: it
// has the runtime map a filler, and then frees that for the tree to use.
func useManyHugePages(size int64) {
	const most = 1 << 30
	var system syscall.Sysinfo_t
	if addressSpaceIsLimited() || syscall.Sysinfo(&system) != nil {
		return
	}
	// The kernel may refuse even to map more than it has.
	free := int64(system.Freeram) * int64(system.Unit)
	_ = syscall.Madvise(make([]byte, min(size, most, free/4)), syscall.MADV_HUGEPAGE)
	runtime.GC()
}

// addressSpaceIsLimited reports whether a filler could end the program, as under
// ulimit -v, although it takes no memory.
func addressSpaceIsLimited() bool {
	for _, resource := range [...]int{syscall.RLIMIT_AS, syscall.RLIMIT_DATA} {
		var limit syscall.Rlimit
		if syscall.Getrlimit(resource, &limit) != nil || limit.Cur != math.MaxUint64 {
			return true
		}
	}
	return false
}

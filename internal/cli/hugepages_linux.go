package cli

import (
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
// ordinary pages for the first time is a quarter of a conversion, above all in a
// virtual machine, and most systems give huge ones only on request.
//
// The request is lost on memory that the runtime has yet to map. An allocation
// just over a whole number of steps makes it map one step more than it uses, so
// a few of growing size leave enough mapped. They are never touched, and cost no
// memory. If the runtime or the kernel works otherwise, only the speed is lost.
func useHugePages(size int64) {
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

package main

import (
	"runtime"
	"runtime/debug"
	"sync/atomic"
)

// heapFloor is never touched, so it costs no memory. It spares a command the
// many garbage collections of a small heap.
var heapFloor atomic.Pointer[[24 << 20]byte]

// prepareHeap puts off the first garbage collection until the heap reaches 12 MB,
// which a quick command never does. One that does is then given room to grow.
func prepareHeap() {
	usual := debug.SetGCPercent(300)
	runtime.AddCleanup(new([32]byte), func(percent int) {
		debug.SetGCPercent(-1)
		heapFloor.Store(new([24 << 20]byte))
		useHugePages()
		debug.SetGCPercent(percent)
	}, usual)
}

package main

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// useHugePages asks for the heap's next 256 MB in huge pages, which many systems
// give only on request. In small ones, a fifth of a command's time goes on page faults.
// The block is never touched, and once it is collected the heap grows into it.
func useHugePages() {
	_ = unix.Madvise(make([]byte, 256<<20), unix.MADV_HUGEPAGE) // only advice
	runtime.GC()
}

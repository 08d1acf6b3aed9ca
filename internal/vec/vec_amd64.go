//go:build !purego

package vec

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

func dots(sizes, best, cells, weights []int16) {
	if cpu.X86.HasAVX2 {
		dotsAVX2(sizes, best, cells, weights)
		return
	}
	dotsPortable(sizes, best, cells, weights)
}

func addRuns(r *Runs, x, y []float64) {
	if cpu.X86.HasAVX2 {
		addRunsAVX2(r, x, y)
		return
	}
	addRunsPortable(r, x, y)
}

func addRoughRuns(r *RoughRuns, x, y []int16) {
	if cpu.X86.HasAVX2 {
		addRoughRunsAVX2(r, x, y)
		return
	}
	addRoughRunsPortable(r, x, y)
}

func moments(m *Moments, a, b, c, d, y []float64) {
	if cpu.X86.HasAVX2 {
		momentsAVX2(m, a, b, c, d, y)
		return
	}
	momentsPortable(m, a, b, c, d, y)
}

//go:noescape
func momentsAVX2(m *Moments, a, b, c, d, y []float64)

func mark(masks []uint64, sizes []int16, least int16) int {
	if cpu.X86.HasAVX2 {
		return markAVX2(masks, sizes, least)
	}
	return markPortable(masks, sizes, least)
}

//go:noescape
func addRoughRunsAVX2(r *RoughRuns, x, y []int16)

//go:noescape
func markAVX2(masks []uint64, sizes []int16, least int16) int

//go:noescape
func dotsAVX2(sizes, best, cells, weights []int16)

//go:noescape
func addRunsAVX2(r *Runs, x, y []float64)

// Prefetch hints that x, which is not empty, will soon be read.
func Prefetch[T any](x []T) {
	prefetch(unsafe.Pointer(&x[0]), uintptr(len(x))*unsafe.Sizeof(x[0]))
}

//go:noescape
func prefetch(first unsafe.Pointer, bytes uintptr)

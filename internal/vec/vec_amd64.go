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

func roughRuns(x, y []int16, spans []Span) (level, shifted, opposite int) {
	if cpu.X86.HasAVX2 {
		return roughRunsAVX2(x, y, spans)
	}
	return roughRunsPortable(x, y, spans)
}

func moments(m *Moments, xs, ys *[Lanes][]float64, from, to int) {
	if cpu.X86.HasAVX2 {
		momentsAVX2(m, xs, ys, from, to)
		return
	}
	momentsPortable(m, xs, ys, from, to)
}

func addCombination(sum, rows []float64, stride int, factors []float64) {
	if cpu.X86.HasAVX2 {
		addCombinationAVX2(sum, rows, stride, factors)
		return
	}
	addCombinationPortable(sum, rows, stride, factors)
}

//go:noescape
func addCombinationAVX2(sum, rows []float64, stride int, factors []float64)

func mark(masks []uint64, sizes []int16, least int16) int {
	if cpu.X86.HasAVX2 {
		return markAVX2(masks, sizes, least)
	}
	return markPortable(masks, sizes, least)
}

//go:noescape
func roughRunsAVX2(x, y []int16, spans []Span) (level, shifted, opposite int)

//go:noescape
func momentsAVX2(m *Moments, xs, ys *[Lanes][]float64, from, to int)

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

//go:build !amd64 || purego

package vec

func dots(sizes, best, cells, weights []int16) { dotsPortable(sizes, best, cells, weights) }

func addRuns(r *Runs, x, y []float64) { addRunsPortable(r, x, y) }

// Prefetch hints that x, which is not empty, will soon be read.
func Prefetch[T any]([]T) {}

func roughRuns(x, y []int16, spans []Span) (level, shifted, opposite int) {
	return roughRunsPortable(x, y, spans)
}

func moments(m *Moments, xs, ys *[Lanes][]float64, from, to int) {
	momentsPortable(m, xs, ys, from, to)
}

func addCombination(sum, rows []float64, stride int, factors []float64) {
	addCombinationPortable(sum, rows, stride, factors)
}

func mark(masks []uint64, sizes []int16, least int16) int { return markPortable(masks, sizes, least) }

//go:build !amd64 || purego

package vec

func dots(sizes, best, cells, weights []int16) { dotsPortable(sizes, best, cells, weights) }

func addRuns(r *Runs, x, y []float64) { addRunsPortable(r, x, y) }

// Prefetch hints that x, which is not empty, will soon be read.
func Prefetch[T any]([]T) {}

func addRoughRuns(r *RoughRuns, x, y []int16) { addRoughRunsPortable(r, x, y) }

func moments(m *Moments, a, b, c, d, y []float64) { momentsPortable(m, a, b, c, d, y) }

func mark(masks []uint64, sizes []int16, least int16) int { return markPortable(masks, sizes, least) }

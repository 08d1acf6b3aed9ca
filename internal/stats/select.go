package stats

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// Select reorders x, which holds no NaN, so that x[k] is what sorting would put there,
// with nothing greater before it and nothing less after. That is Hoare's selection. It sorts
// what is left once that is little, or the pivots have been poor.
func Select[T cmp.Ordered](x []T, k int) T {
	low, high := 0, len(x)
	for tries := 2 * bits.Len(uint(len(x))); high-low > 8 && tries > 0; tries-- {
		a, b, c := x[low], x[(low+high)/2], x[high-1]
		pivot := max(min(a, b), min(max(a, b), c))
		switch split := low + moveFirst(x[low:high], func(v T) bool { return v < pivot }); {
		case k < split:
			high = split
		case split > low:
			low = split
		default: // the pivot is the least, so its equals go first
			if low += moveFirst(x[low:high], func(v T) bool { return v == pivot }); k < low {
				return pivot
			}
		}
	}
	slices.Sort(x[low:high])
	return x[k]
}

// moveFirst puts the chosen values before the others, with no branch to mispredict, and counts them.
func moveFirst[T any](x []T, chosen func(T) bool) (n int) {
	for i, v := range x {
		x[i], x[n] = x[n], v
		one := 0
		if chosen(v) {
			one = 1
		}
		n += one
	}
	return n
}

// Ordinal maps a number to a word that keeps the order of [cmp.Compare]: NaN is least,
// and the two zeros are one.
func Ordinal(x float64) uint64 {
	if math.IsNaN(x) {
		return 0
	}
	word := math.Float64bits(x + 0)
	return word ^ (uint64(int64(word)>>63) | 1<<63)
}

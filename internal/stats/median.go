package stats

import (
	"math"
	"slices"
)

// QuartileZ is the median of a standard normal variable's size.
const QuartileZ = 0.6745

// Median returns the median of the values that are not NaN, or NaN. It reorders them.
func Median(x []float64) float64 {
	if x = x[:moveFirst(x, func(v float64) bool { return !math.IsNaN(v) })]; len(x) == 0 {
		return math.NaN()
	}
	upper := Select(x, len(x)/2)
	if len(x)%2 == 1 {
		return upper
	}
	return slices.Max(x[:len(x)/2])/2 + upper/2 // halves cannot overflow
}

// MedianSpread returns the [Median], and the standard deviation that the median
// distance from it implies for normal data. It overwrites the values.
func MedianSpread(x []float64) (median, spread float64) {
	median = Median(x)
	for i := range x {
		x[i] = math.Abs(x[i] - median)
	}
	return median, Median(x) / QuartileZ
}

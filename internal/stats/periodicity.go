package stats

import "math"

// Cycle is a cycle of some period, as seen at some times.
type Cycle struct {
	period   float64
	sin, cos []float64
}

// NewCycle returns the cycle of a period.
func NewCycle(times []float64, period float64) Cycle {
	c := Cycle{period, make([]float64, len(times)), make([]float64, len(times))}
	for i, time := range times {
		c.sin[i], c.cos[i] = math.Sincos(2 * math.Pi * time / period)
	}
	return c
}

// Periodicity measures how well a profile follows the cycle:
// the length of its Fourier coefficient there, after centring, with missing
// points skipped. It also returns the time in the cycle at which it peaks.
func (c Cycle) Periodicity(values []float64) (score, peak float64) {
	mean, a, b := KnownMean(values), 0.0, 0.0
	for i, x := range values {
		if !math.IsNaN(x) {
			a, b = a+(x-mean)*c.sin[i], b+(x-mean)*c.cos[i]
		}
	}
	return math.Hypot(a, b), c.period * math.Mod(math.Atan2(a, b)/(2*math.Pi)+1, 1)
}

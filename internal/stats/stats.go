// Package stats holds the statistics that several parts of grnq share: tail
// probabilities, q-values and standard scores. NaN stands for an unknown value
// throughout.
package stats

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"
)

// StudentP returns the two-sided p-value of Student's t, or NaN unless df is
// positive. The degrees of freedom need not be whole.
func StudentP(t, df float64) float64 {
	if math.IsNaN(t) || !(df > 0) {
		return math.NaN()
	}
	return mathext.RegIncBeta(df/2, 0.5, df/(df+t*t))
}

// CorrelationP returns the two-sided p-value of a correlation with df degrees of
// freedom, to within 0.1% of itself. It is several times quicker than [StudentP],
// through Hill's normalising transformation (CACM algorithm 395) where that holds.
func CorrelationP(r, df float64) float64 {
	var p [1]float64
	CorrelationPs(p[:], []float64{r}, []float64{df})
	return p[0]
}

// CorrelationPs sets p to the [CorrelationP] of each r and df. It takes each step
// for all of them in turn, so that the processor need not wait for the one before.
func CorrelationPs(p, r, df []float64) {
	r, df = r[:len(p)], df[:len(p)]
	for i := range p {
		p[i] = -(df[i] - 0.5) * math.Log(1-float64(r[i]*r[i]))
	}
	for i, y := range p {
		a := df[i] - 0.5
		b := 48 * a * a
		p[i] = (((((-0.4*y-3.3)*y-24)*y-85.5)/(0.8*y*y+100+b)+y+3)/b + 1) * math.Sqrt(y)
	}
	for i, z := range p {
		if rest := 1 - float64(r[i]*r[i]); df[i] < 4 || rest < 0.1 {
			p[i] = StudentP(r[i]*math.Sqrt(df[i]/rest), df[i])
		} else {
			p[i] = erfc(z * (1 / math.Sqrt2))
		}
	}
}

// QValues returns the Benjamini-Hochberg q-value of each p-value, in the same
// order. The family is tests hypotheses, or the known p-values if they are
// more; those not listed count as p = 1. An unknown p has an unknown q.
func QValues(p []float64, tests int64) []float64 {
	q := append(make([]float64, 0, len(p)), p...)
	order := ascending(p)
	family, least := float64(max(tests, int64(len(order)))), 1.0
	for rank, at := range slices.Backward(order) {
		least = min(least, p[at]*family/float64(rank+1))
		q[at] = least
	}
	return q
}

// ascending returns the places of the known p-values, from the least. Being spread
// about evenly, they are first counted into buckets, and then have few to be compared with.
func ascending(p []float64) []int {
	bucket := func(x float64) int { return int(max(0, min(x, 1)) * float64(len(p))) }
	next := make([]int, len(p)+2)
	for _, x := range p {
		if !math.IsNaN(x) {
			next[bucket(x)+1]++
		}
	}
	for i := range next[1:] {
		next[i+1] += next[i]
	}
	order := make([]int, next[len(p)+1])
	for i, x := range p {
		if !math.IsNaN(x) {
			order[next[bucket(x)]] = i
			next[bucket(x)]++
		}
	}
	start := 0
	for _, end := range next {
		if end-start > 1 {
			slices.SortFunc(order[start:end], func(a, b int) int { return cmp.Compare(p[a], p[b]) })
		}
		start = end
	}
	return order
}

// Standardise shifts and scales x in place to mean 0 and population standard
// deviation 1, leaving unknown values as they are. If the known values do not
// vary beyond rounding error, it sets them to 0 and returns false.
func Standardise(x []float64) bool {
	var n, sum, squares float64
	for _, v := range x {
		if !math.IsNaN(v) {
			n++
			sum += v
		}
	}
	mean := sum / n
	for _, v := range x {
		if !math.IsNaN(v) {
			squares += float64((v - mean) * (v - mean))
		}
	}
	sd, scale := math.Sqrt(squares/n), 0.0
	if sd > 1e-12*math.Abs(mean) {
		scale = 1 / sd
	}
	for i, v := range x {
		x[i] = (v - mean) * scale
	}
	return scale > 0
}

// KnownMean returns the mean of the known values, or NaN if there is none.
func KnownMean(values []float64) float64 {
	sum, n := 0.0, 0.0
	for _, x := range values {
		if !math.IsNaN(x) {
			sum, n = sum+x, n+1
		}
	}
	return sum / n
}

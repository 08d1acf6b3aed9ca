package build

import (
	"math"
	"slices"
)

// pCounts counts the p-values below 1 by their leading bits, in four bins to each power of 2.
type pCounts [1 << 12]uint32

const pBinShift = 50

func (c *pCounts) add(p float64) {
	if p < 1 {
		c[math.Float64bits(max(p, 0))>>pBinShift]++
	}
}

// hopeless returns a p from which every q is 1, in a family of so many tests, and
// how many are below it.
func (c *pCounts) hopeless(family int64) (p float64, below int) {
	floor := func(bin int) float64 { return math.Float64frombits(uint64(bin) << pBinShift) }
	rank := 0
	for bin, n := range c {
		if rank += int(n); n > 0 && floor(bin)*float64(family) < float64(rank) {
			p, below = floor(bin+1), rank
		}
	}
	return p, below
}

// qTable gives each p-value of a run its Benjamini-Hochberg q. Unlike a q for each
// rule, it takes little memory. The zero table gives none.
type qTable struct {
	grades    bool
	p, q      []float64 // each q below 1 and the greatest p that has it, ascending
	greatest  float64   // of p
	confident float64   // the greatest p whose q is within the false discovery rate
}

// newQTable takes over the smallest p-values of a family of tests, and works in their
// memory. The rest of the family count as 1, which can only make q larger.
func newQTable(p []float64, family int64, fdr float64) qTable {
	slices.Sort(p)
	t := qTable{grades: true, greatest: math.NaN(), confident: math.NaN()}
	least, first := 1.0, len(p)
	for i, x := range slices.Backward(p) {
		if q := x * float64(family) / float64(i+1); q < least {
			least, first = q, first-1
			p[first], t.q = x, append(t.q, q)
		}
	}
	t.p = slices.Clone(p[first:])
	slices.Reverse(t.q)
	for i, q := range t.q {
		if t.greatest = t.p[i]; q <= fdr {
			t.confident = t.p[i]
		}
	}
	if fdr >= 1 {
		t.confident = math.Inf(1)
	}
	return t
}

// of returns the q of a rule that came with some p and q.
func (t *qTable) of(p, q float64) float64 {
	if !t.grades || math.IsNaN(p) {
		return q
	}
	return t.find(p)
}

func (t *qTable) find(p float64) float64 {
	if p <= t.greatest {
		i, _ := slices.BinarySearch(t.p, p)
		return t.q[i]
	}
	return 1
}

package build

import (
	"math"
	"slices"

	"github.com/grnq/grnq/internal/stats"
)

// qTable gives each p-value of a run its Benjamini-Hochberg q. The zero table
// gives none.
type qTable struct {
	grades    bool
	p, q      []float64 // ascending, as far as q is below 1
	greatest  float64   // of p
	confident float64   // the greatest p whose q is within the false discovery rate
}

// newQTable takes the smallest p-values of a family of tests. The rest of the
// family count as 1, which can only make q larger.
func newQTable(p []float64, family int64, fdr float64) qTable {
	hopeless := func(x float64, rank int) bool { return x*float64(family) >= float64(rank) }
	for before := 2 * len(p); 8*len(p) < 7*before; { // cheaper than to sort them
		before = len(p)
		p = slices.DeleteFunc(p, func(x float64) bool { return hopeless(x, before) })
	}
	slices.Sort(p)
	for len(p) > 0 && hopeless(p[len(p)-1], len(p)) {
		p = p[:len(p)-1]
	}
	t := qTable{grades: true, p: p, q: stats.QValues(p, family), greatest: math.NaN(), confident: math.NaN()}
	for i, q := range t.q {
		if t.greatest = p[i]; q <= fdr {
			t.confident = p[i]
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

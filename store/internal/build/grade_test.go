package build

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grnq/grnq/internal/stats"
)

func TestTheHopefulPValuesGiveEveryQ(t *testing.T) {
	const fdr = 0.05
	random := rand.New(rand.NewPCG(4, 4))
	for range 300 {
		power, digits := 1+3*random.ExpFloat64(), math.Pow(10, float64(1+random.IntN(9)))
		p, counts := make([]float64, 1+random.IntN(300)), new(pCounts)
		for i := range p {
			p[i] = math.Round(math.Pow(random.Float64(), power)*digits) / digits
			counts.add(p[i])
		}
		family := int64(len(p) * (1 + random.IntN(3)*random.IntN(50)))
		hopeless, n := counts.hopeless(family)
		hopeful := slices.DeleteFunc(slices.Clone(p), func(x float64) bool { return x >= hopeless })
		if len(hopeful) != n {
			t.Fatalf("%d p-values are below %v, not %d", len(hopeful), hopeless, n)
		}
		table := newQTable(hopeful, family, fdr)
		for i, want := range stats.QValues(p, family) {
			if got, confident := table.of(p[i], math.NaN()), p[i] <= table.confident; got != want || confident != (want <= fdr) {
				t.Fatalf("p %v in a family of %d: q %v, confident %t; want %v", p[i], family, got, confident, want)
			}
		}
	}
}

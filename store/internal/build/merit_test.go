package build

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestStandingsSortAsNumbers(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for n := range 150 {
		list := make([]standing, n)
		for i := range list {
			list[i] = standing{random.Uint64N(4) << 62, random.Uint64(), i}
		}
		want := slices.SortedFunc(slices.Values(list), func(x, y standing) int {
			return cmp.Or(cmp.Compare(x.high, y.high), cmp.Compare(x.low, y.low))
		})
		if got := sortStandings(list, make([]standing, n)); !slices.Equal(got, want) {
			t.Fatalf("%d standings: got %v, want %v", n, got, want)
		}
	}
}

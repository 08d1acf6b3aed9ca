package build

import (
	"math"
	"math/rand/v2"
	"slices"
	"sort"
	"testing"

	"github.com/grnq/grnq"
)

func TestRanksAreThoseOfAPlainSort(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	oneOf := func(choices ...float64) float64 { return choices[random.IntN(len(choices))] }
	for name, score := range map[string]func() float64{
		"even":     random.Float64,
		"signed":   random.NormFloat64,
		"unknown":  grnq.Unknown,
		"skewed":   func() float64 { return math.Exp(-700 * random.Float64()) },
		"few":      func() float64 { return float64(random.IntN(40) - 20) },
		"adjacent": func() float64 { return math.Float64frombits(1<<62 + random.Uint64N(5)) },
		"mixed":    func() float64 { return oneOf(0, 0, math.NaN(), math.MaxFloat64, -math.MaxFloat64, random.Float64()) },
	} {
		for _, most := range []int{1, 3, 100, 8000} {
			lists := make([]keyList, 10)
			var keys []uint64
			for i := range lists {
				for range random.IntN(most) {
					lists[i].keys = append(lists[i].keys, rankKey(score()))
				}
				keys = append(keys, lists[i].keys...)
			}
			if err := rankAll(t.Context(), lists); err != nil {
				t.Fatal(err)
			}
			sorted := slices.Sorted(slices.Values(keys))
			for _, list := range lists {
				for _, got := range list.takeRanks(nil) {
					want := sort.Search(len(sorted), func(i int) bool { return sorted[i] > keys[0] })
					if int(got) != want {
						t.Fatalf("%d %s scores: rank %d, want %d", len(sorted), name, got, want)
					}
					keys = keys[1:]
				}
			}
			if len(keys) > 0 {
				t.Fatalf("%d %s scores have no rank", len(keys), name)
			}
		}
	}
}

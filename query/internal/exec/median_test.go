package exec

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// Memories that hold all the values, only those of one group, and not even those.
func TestSummariesAgreeWithSortingInAnyMemory(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 3))
		rows, want := make(table, random.IntN(3000)), map[float64][]float64{}
		groups, kinds := 1+random.IntN(6), 1<<random.IntN(16)
		for i := range rows {
			r := row{a: float64(random.IntN(groups)) * []float64{1, 0.5}[seed%2], b: math.NaN()}
			if random.IntN(10) > 0 {
				r.b = float64(random.IntN(kinds)-kinds/3) / 4
				want[r.a] = append(want[r.a], r.b)
			}
			rows[i] = r
		}
		var summaries []Summary
		for _, statistic := range []Statistic{Median, Sum, Min, Median} {
			summaries = append(summaries, Summary{statistic, columns[2]})
		}
		counter := NewCounter(columns[:1], summaries, []int{1 << 20, 12_000, 800}[seed%3])
		deal(t, random, rows, counter.NewFeed().Add, counter.NewFeed().Add)
		err := counter.Groups(t.Context(), func(b Batch) error {
			for at := range int32(b.Len()) {
				var got []float64
				for _, column := range GroupColumns(columns[:1], len(summaries)) {
					got = append(got, new(Scratch).Read(column, b, Rows{at})[0])
				}
				if x := slices.Sorted(slices.Values(want[got[0]])); len(x) > 0 {
					median := (x[len(x)/2] + x[(len(x)-1)/2]) / 2
					if right := []float64{median, floats.Sum(x), x[0], median}; !slices.Equal(got[2:], right) {
						t.Errorf("seed %d: got %v, want %v", seed, got[2:], right)
					}
				}
				delete(want, got[0])
			}
			return nil
		})
		if err = cmp.Or(err, counter.Close()); err != nil || len(want) > 0 {
			t.Fatalf("seed %d: %v; %d groups missing", seed, err, len(want))
		}
	}
}

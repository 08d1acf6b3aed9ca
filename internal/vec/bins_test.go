package vec

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestRootBins(t *testing.T) {
	bins := make([]int32, 5)
	if RootBins(bins, []float64{-6, 6, 10, 14, 26}, 10, 16, 8); !slices.Equal(bins, []int32{0, 4, 8, 12, 16}) {
		t.Errorf("the bins are %v", bins)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for n := range 70 {
		x, got, want := make([]float64, n), make([]int32, n), make([]int32, n)
		for i := range x {
			x[i] = 6*random.Float64() - 2
		}
		RootBins(got, x, 1, 3, 128)
		if rootBinsPortable(want, x, 1, 3, 128); !slices.Equal(got, want) {
			t.Fatalf("the bins of %v are %v, and in portable code %v", x, got, want)
		}
	}
}

package text

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestOrderIsAStableSort(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{0, 1, 20, 3000} {
		list, want := make([]string, n), make([]int32, n)
		for i := range list {
			list[i], want[i] = strings.Repeat("ENSG", random.IntN(2)*40), int32(i)
			for range random.IntN(6) {
				list[i] += []string{"\x00", "1", "a", "\xff"}[random.IntN(4)]
			}
		}
		slices.SortStableFunc(want, func(a, b int32) int { return strings.Compare(list[a], list[b]) })
		if got := Order(list); !slices.Equal(got, want) || !slices.IsSorted(InOrder(list, got)) {
			t.Errorf("%d strings came out as %q", n, InOrder(list, got))
		}
	}
}

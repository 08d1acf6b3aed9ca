package build

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grnq/grnq"
)

func TestASpoolGivesBackEachGenesWordsInOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, limit := range []int{64, 4 << 10, 300 << 10, 64 << 20} {
		s := spool{dir: t.TempDir(), limit: limit}
		want := make([][]uint64, 20)
		gene := 0
		for range min(limit*10, 20_000) {
			if random.IntN(3) == 0 {
				gene = random.IntN(len(want) - 1)
			}
			words, err := s.extend(grnq.GeneIndex(gene), 1+random.IntN(20))
			if err != nil {
				t.Fatal(err)
			}
			for i := range words {
				words[i] = random.Uint64()
			}
			want[gene] = append(want[gene], words...)
		}
		for gene := range want {
			if got, err := s.read(nil, grnq.GeneIndex(gene), new([]byte)); err != nil || !slices.Equal(got, want[gene]) {
				t.Errorf("within %d bytes, gene %d has other words than it was given: %v", limit, gene, err)
			}
		}
		if held := len(s.slabs) * len(s.slabs[0]) * wordBytes; held > 2*limit+256 {
			t.Errorf("it holds %d bytes, for a limit of %d", held, limit)
		}
		if err := s.close(); err != nil {
			t.Error(err)
		}
	}
}

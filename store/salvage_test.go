package store

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/grnq/grnq/internal/testenv"
)

// yearsOfUse adds items of many sizes, and drops some, so that later ones fill the holes.
func yearsOfUse(t *testing.T, seed uint64) *Store {
	s, ctx, random := newStore(t), t.Context(), rand.New(rand.NewPCG(seed, 5))
	for i := range uint64(6) {
		d := randomDataset(i, fmt.Sprint("d", i), 20+random.IntN(1500))
		must(t, s.AddDataset(ctx, d))
		randomSample(i, fmt.Sprint("r", i), 20+random.IntN(100), 4).addTo(t, s)
		must(t, s.AddReference(ctx, randomReference(i, fmt.Sprint("k", i))))
		if i%3 == 1 {
			must(t, s.DropRun(ctx, fmt.Sprint("r", i-1)))
		}
	}
	return s
}

// endOf says how much of the file an item needs, by looking for its records' bytes.
func endOf(t *testing.T, s *Store, file []byte, it item) (end int) {
	must(t, s.view(t.Context(), func(get records) error {
		for _, o := range it.objects {
			for part := range o.Parts {
				record, err := io.ReadAll(get(o.key(part)))
				must(t, err)
				end = max(end, bytes.LastIndex(file, record)+len(record))
			}
		}
		return nil
	}))
	return end
}

func TestSalvageOfAUsedStoreCutShortSavesEveryWholeItem(t *testing.T) {
	for seed := range uint64(testenv.Rounds(2, 100)) {
		s := yearsOfUse(t, seed)
		wantNoGarbage(t, s)
		file, want, ends := bytesOf(t, s), dumpOf(t, s), map[string]int{}
		for _, it := range snapshotOf(t, s).manifest.items() {
			ends[it.label] = endOf(t, s, file, it)
		}
		for quarters := 3; quarters >= 2; quarters-- {
			cut, saved, size := newStore(t), newStore(t), len(file)*quarters/4
			must(t, os.WriteFile(cut.path, file[:size], 0o600))
			health, err := cut.Salvage(t.Context(), saved.path)
			must(t, err)
			wantIntact(t, saved)
			got, whole := dumpOf(t, saved), 0
			for label, content := range want {
				if ends[label] <= size {
					whole++
				}
				if got[label] != content && (ends[label] <= size || got[label] != "") {
					t.Errorf("seed %d, %d quarters: %s was lost or changed", seed, quarters, label)
				}
			}
			if whole == 0 || len(health.Damage) == 0 {
				t.Errorf("seed %d, %d quarters: %d items were whole, and the damage was %q", seed, quarters, whole, health.Damage)
			}
		}
	}
}

func TestCardsAloneGiveAStoreItsLatestState(t *testing.T) {
	s := format1Store(t)
	must(t, s.AddReference(t.Context(), randomReference(1, "later")))
	want, saved := wholeDump(t, s), newStore(t)
	must(t, s.Close())
	must(t, os.WriteFile(s.path, bytes.ReplaceAll(bytesOf(t, s), []byte(`"last_id"`), []byte(`"damaged"`)), 0o600))
	_, err := s.Salvage(t.Context(), saved.path)
	must(t, err)
	wantSameItems(t, wholeDump(t, saved), want)
}

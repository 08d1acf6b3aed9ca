package store

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grnq/grnq"
)

func TestScanMatchesBruteForce(t *testing.T) {
	s := newStore(t)
	sample := randomSample(1, "a", 300, 40)
	listing := sample.addTo(t, s)
	snap := snapshotOf(t, s)
	run, want := snap.Runs()[0], sample.expected()
	if listing.Summary.Rows != int64(len(want)) {
		t.Errorf("the summary counts %d rows, want %d", listing.Summary.Rows, len(want))
	}
	wantRows(t, run, Selection{}, want)
	wantRows(t, run, Selection{Targets: []grnq.GeneID{}}, nil)
	for _, genes := range [][]grnq.GeneID{{0}, {1}, {2}, {299}, {17, 150, 151}} {
		absent := func(name string) bool {
			id, _ := snap.Genes().Resolve(name)
			return !slices.Contains(genes, id)
		}
		wantRows(t, run, Selection{Targets: genes}, slices.DeleteFunc(slices.Clone(want), func(r plainRow) bool { return absent(r.target) }))
		wantRows(t, run, Selection{Regulators: genes}, slices.DeleteFunc(slices.Clone(want), func(r plainRow) bool { return absent(r.regulator) }))
	}
	if detail, err := run.Detail(17); err != nil || detail != "model of G0017" {
		t.Errorf("detail %q, %v", detail, err)
	}
}

func TestOneTargetReadsFewRecords(t *testing.T) {
	s := newStore(t)
	randomSample(1, "a", 1000, 300).addTo(t, s)
	recordsRead := func(selection Selection) int {
		snap := snapshotOf(t, s)
		counter := &countingSource{source: s}
		snap.source = counter
		for _, err := range snap.Runs()[0].Scan(selection) {
			must(t, err)
		}
		return counter.records
	}
	all, one := recordsRead(Selection{}), []grnq.GeneID{200}
	if n := recordsRead(Selection{Targets: one}); n > all/20 {
		t.Errorf("one target read %d of %d records", n, all)
	}
}

type countingSource struct {
	source
	records int
}

func (c *countingSource) view(ctx context.Context, do func(records) error) error {
	return c.source.view(ctx, func(get records) error {
		return do(func(key partKey) *io.SectionReader {
			c.records++
			return get(key)
		})
	})
}

// Rules like kinetic's have a lag, a sign, and two floats of 32 bits.
func TestSmallRulesTakeFewBytesOfTheFile(t *testing.T) {
	const genes, kept, most = 1500, 100, 18
	sample, random := randomSample(1, "a", genes, 1), rand.New(rand.NewPCG(1, 1))
	for i := range sample.targets {
		rules := make([]grnq.Rule, kept)
		for n := range rules {
			regulator := sample.run.Regulators[random.IntN(len(sample.run.Regulators))]
			rules[n] = grnq.NewRule(grnq.Drives(regulator, grnq.Lag(1+random.IntN(3)), grnq.Sign(1+random.IntN(2))))
			rules[n].Score, rules[n].Confidence, rules[n].Tier = float64(random.Float32()), float64(random.Float32()), grnq.Tier(random.IntN(2))
		}
		sample.targets[i].Rules, sample.targets[i].Detail = rules, ""
	}
	s := newStore(t)
	rules := sample.addTo(t, s).Summary.Rules
	if each := float64(len(bytesOf(t, s))) / float64(rules); each > most {
		t.Errorf("a rule takes %.1f bytes", each)
	}
}

// With 10 tests, p = 0.001, 0.008, 0.009 and 0.2 give p × 10 / rank = 0.01,
// 0.04, 0.03 and 0.5, and the second falls to the third's 0.03.
func TestGrading(t *testing.T) {
	sample := &sample{run: grnq.Run{
		RunInfo: grnq.RunInfo{Name: "a", Grading: grnq.Grading{FDR: 0.02, Tests: 10, Top: 2}},
		Tested: grnq.Tested{
			Genes: []string{"A", "B", "C", "D", "T"}, Regulators: []grnq.GeneIndex{0, 1, 2, 3}, Targets: []grnq.GeneIndex{4},
			Given: []grnq.Pair{{Regulator: 3, Target: 4}},
		},
	}, targets: []grnq.TargetRules{{Target: 4}}}
	for i, p := range []float64{0.001, 0.008, 0.009, 0.2} {
		rule := grnq.NewRule(grnq.Drives(grnq.GeneIndex(i), 1, grnq.Positive))
		rule.P, rule.Score = p, -p
		sample.targets[0].Rules = append(sample.targets[0].Rules, rule)
	}
	s := newStore(t)
	sample.addTo(t, s)
	got := ""
	for rows, err := range snapshotOf(t, s).Runs()[0].Scan(Selection{Columns: QColumn | FlagsColumn}) {
		must(t, err)
		for i, flags := range rows.Flags {
			got += fmt.Sprintf("%.3f %s %v; ", rows.Q[i], flags.Tier(), flags&Given != 0)
		}
	}
	if want := "0.010 confident false; 0.030 putative false; 0.030 candidate false; 0.500 candidate true; "; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

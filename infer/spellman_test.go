package infer_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/infer"
	"github.com/grnq/grnq/ingest"
	"github.com/grnq/grnq/internal/stats"
	"github.com/grnq/grnq/internal/testenv"
)

// The expected numbers in this file come from a separate implementation in NumPy.

func spellmanAlpha(t *testing.T, change func(*infer.Options)) *infer.Input {
	data, _, err := ingest.Dataset([]string{testenv.Path(t, "yeast/spellman-combined.txt")}, ingest.Options{Unit: grnq.Minute})
	if err != nil {
		t.Fatal(err)
	}
	return prepare(t, data, &probe{}, func(o *infer.Options) {
		o.Series = []string{"alpha"}
		change(o)
	}).Input
}

func TestImputingCLN1At21Minutes(t *testing.T) {
	for how, want := range map[infer.Imputation]string{infer.Interpolation: "1.115000", infer.Neighbours: "1.380243"} {
		in := spellmanAlpha(t, func(o *infer.Options) { o.Genes, o.Impute = []string{"YMR199W", "YPL256C"}, how })
		expect(t, how.String(), fmt.Sprintf("%.6f", in.Series[0].Values[0][3]), want)
	}
}

func TestPeriodicityInTheCellCycle(t *testing.T) {
	in := spellmanAlpha(t, func(*infer.Options) {})
	for gene, want := range map[string]string{"YPL256C": "11.5438 20.69", "YPR119W": "12.1379 48.92", "YBR160W": "0.3424"} {
		score, peak := stats.NewCycle(in.Series[0].Times, 66).Periodicity(in.Series[0].Values[slices.Index(in.Genes, gene)])
		expect(t, gene, fmt.Sprintf("%.4f %.2f", score, peak)[:len(want)], want)
	}

	list, err := os.ReadFile(testenv.Path(t, "yeast/orf800.txt"))
	if err != nil {
		t.Fatal(err)
	}
	top := spellmanAlpha(t, func(o *infer.Options) { o.TopGenes, o.Period = 800, 66 }).Genes
	shared := slices.DeleteFunc(strings.Fields(string(list)), func(gene string) bool { return !slices.Contains(top, gene) })
	expect(t, "genes kept, and Spellman's among them", fmt.Sprint(len(top), len(shared)), "800 459")
}

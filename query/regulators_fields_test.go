package query

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/query/internal/courses"
)

// The table makes its tests only for the fields that need them.
func TestFieldOfRegulatorsIsTheSameAlone(t *testing.T) {
	f, random := newFixture(t), rand.New(rand.NewPCG(1, 2))
	d := &grnq.Dataset{Name: "heat", Scale: grnq.LogRatio, Unit: grnq.Minute, Series: []grnq.Series{{Name: "s"}}}
	series, pulse := &d.Series[0], []float64{0, 0, 0, 3, 6, 3, 0, 0, 0, 0, 0, 0}
	for point := range pulse {
		series.Samples = append(series.Samples, grnq.Sample{Name: fmt.Sprint(point), Time: 10 * float64(point)})
	}
	var edges []string
	for gene := range 100 {
		d.Genes = append(d.Genes, fmt.Sprintf("G%02d", gene))
		for _, x := range pulse {
			series.Values = append(series.Values, x*float64(1-min(1, gene/15))+2*random.NormFloat64())
		}
		if gene < 15 {
			edges = append(edges, "R "+d.Genes[gene]+" +")
		}
	}
	d.Genes, series.Values = append(d.Genes, "R"), slices.Concat(series.Values, pulse[1:], pulse[:1])
	f.check(f.store.AddDataset(t.Context(), d))
	f.add("reference known", edges)
	snap := f.snapshot()
	row := func(fields string) string {
		return must(answer(must(Run(t.Context(), snap, "regulators select "+fields, Options{})), 12))[0]
	}
	for _, field := range courses.RegulatorsTable().Fields {
		other := "q"
		if field.Name == other {
			other = "p"
		}
		alone, tested := row(field.Name), row(field.Name+", "+other)
		if needsRuns := slices.Contains([]string{"found", "hits", "expected"}, field.Name); !strings.HasPrefix(tested, alone+" ") || alone == "?" && !needsRuns {
			t.Errorf("%s is %s alone, and beside %s it is %s", field.Name, alone, other, tested)
		}
	}
}

package regulon

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/grnq/grnq"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func near(a, b, tolerance float64) bool { return math.Abs(a-b) <= tolerance }

// made returns a series in which each gene's identity is its row.
func made(scale grnq.Scale, genes int, times []float64, value func(gene, sample int) float64) Series {
	data := &grnq.Dataset{Scale: scale, Unit: grnq.Minute, Series: make([]grnq.Series, 1)}
	s := Series{Series: &data.Series[0], Dataset: data}
	for _, time := range times {
		s.Samples = append(s.Samples, grnq.Sample{Time: time})
	}
	for gene := range genes {
		data.Genes, s.Genes = append(data.Genes, fmt.Sprint(gene)), append(s.Genes, grnq.GeneID(gene))
		for sample := range times {
			s.Values = append(s.Values, value(gene, sample))
		}
	}
	return s
}

func everyTen(points int) (times []float64) {
	for i := range points {
		times = append(times, 10*float64(i))
	}
	return times
}

// blocks returns regulons in which gene i raises the genes from 100+20i to 119+20i.
func blocks(n int) (regulons []Regulon) {
	for i := range grnq.GeneID(n) {
		r := Regulon{Regulator: i}
		for target := range grnq.GeneID(20) {
			r.Raised = append(r.Raised, 100+20*i+target)
		}
		regulons = append(regulons, r)
	}
	return regulons
}

// blockOf is the inverse of blocks, and negative below 100.
func blockOf(gene int) int { return gene/20 - 5 }

func TestRegulonsJoinReferences(t *testing.T) {
	names := []string{"A", "B", "C", "D", "E", "F", "R"}
	catalog := grnq.NewCatalog(grnq.NameTable{}, grnq.Spellings{References: [][]string{names}})
	edge := func(target string, sign grnq.Sign) grnq.CuratedEdge {
		return grnq.CuratedEdge{Regulator: "R", Target: target, Sign: sign}
	}
	first := &grnq.Reference{Edges: []grnq.CuratedEdge{
		edge("A", grnq.Negative), edge("B", grnq.Negative), edge("C", 0), edge("D", grnq.Positive), {Regulator: "R", Target: "F", Kind: grnq.Protein},
	}}
	second := &grnq.Reference{Edges: []grnq.CuratedEdge{edge("A", 0), edge("B", grnq.Positive), edge("E", grnq.Negative)}}
	if got := Regulons(catalog, first); got != nil {
		t.Errorf("four targets made %v", got)
	}
	if got, want := fmt.Sprint(Regulons(catalog, first, second)), "[{6 [1 2 3] [0 4] true}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestActivityIsTheSlopesT(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	s := made(grnq.Log, 60, []float64{0, 0, 5, 5}, func(gene, sample int) float64 {
		if gene%10 == 3 && sample >= 2 || gene%10 == 4 && sample == 0 {
			return grnq.Unknown()
		}
		return 8 + random.NormFloat64()
	})
	r := Regulon{Raised: []grnq.GeneID{1, 2, 3, 4, 5, 6, 99}, Lowered: []grnq.GeneID{12, 13, 14}}
	var x, y []float64
	for gene := range grnq.GeneID(60) {
		v := s.Row(grnq.GeneIndex(gene))
		before := (v[0] + v[1]) / 2
		if gene%10 == 4 {
			before = v[1]
		}
		if gene%10 != 3 {
			sign := map[[2]bool]float64{{true, false}: 1, {false, true}: -1}[[2]bool{slices.Contains(r.Raised, gene), slices.Contains(r.Lowered, gene)}]
			x, y = append(x, sign), append(y, (v[2]+v[3])/2-before)
		}
	}
	intercept, slope := stat.LinearRegression(x, y, nil, false)
	n, residuals := float64(len(x)), 0.0
	for i := range x {
		residual := y[i] - intercept - slope*x[i]
		residuals += residual * residual
	}
	want := slope / math.Sqrt(residuals/(n-2)/(stat.Variance(x, nil)*(n-1)))
	fits := must(Activities(t.Context(), []Regulon{r}, []Series{s}))[0].Courses[0].Fits
	if got := fits[1]; !near(got.T, want, 1e-9) || !near(got.Slope, slope, 1e-9) || got.Targets != 7 {
		t.Errorf("got %+v, want t %g and slope %g of 7 targets", got, want, slope)
	}
	if fits[0].T != 0 || !grnq.IsUnknown(fits[0].P) {
		t.Errorf("the baseline has %+v", fits[0])
	}
}

func TestCountsAreLoggedAndCorrectedForDepth(t *testing.T) {
	changes := made(grnq.Counts, 200, everyTen(2), func(gene, sample int) float64 {
		count := float64(1000+gene) * []float64{1, 5}[sample]
		if blockOf(gene) == 0 && sample == 1 {
			return 4 * count
		}
		return count
	}).Changes()
	if target, other := changes.Of(100)[1], changes.Of(0)[1]; !near(target, 2, 0.01) || !near(other, 0, 0.01) {
		t.Errorf("a fourfold rise reads as %g, and none as %g", target, other)
	}
}

func TestSteadySamplesAreSetAgainstTheControls(t *testing.T) {
	s := made(grnq.Log, 2, []float64{0, 0}, func(gene, sample int) float64 { return float64(gene + sample) })
	s.Steady, s.Perturbed = true, []grnq.Perturbation{{Gene: "0", Kind: grnq.Knockout}}
	if got := s.Changes().Of(1); !slices.Equal(got, []float64{-0.5, 0.5}) {
		t.Errorf("with no control: %v", got)
	}
	s.Dataset.Series = append(s.Dataset.Series, grnq.Series{Name: "controls", Steady: true, Samples: make([]grnq.Sample, 2), Values: []float64{0, 0, 4, 6}})
	if got := s.Changes().Of(1); !slices.Equal(got, []float64{-4, -3}) {
		t.Errorf("with controls in another series: %v", got)
	}
}

func TestOnsetIsHalfWayToThePeak(t *testing.T) {
	c := Course{Fits: []Fit{{T: 0}, {T: 5}, {T: -2}, {T: grnq.Unknown(), P: grnq.Unknown()}, {T: -6}, {T: -8}}}
	if peak, onset := c.Peak(), c.Onset(everyTen(6)); peak != 5 || onset != 30 {
		t.Errorf("peak at point %d and onset at %g, want 5 and 30", peak, onset)
	}
}

// pulsed has three regulators whose targets pulse. The first's mRNA leads by the
// delay, the second's never moves, and the third's comes after its targets.
func pulsed(seed uint64, delay float64) Series {
	random := rand.New(rand.NewPCG(seed, 1))
	return made(grnq.LogRatio, 1000, everyTen(20), func(gene, sample int) float64 {
		at, pulses := map[int]float64{0: 90 - delay, 2: 120}[gene]
		if block := blockOf(gene); block >= 0 && block < 3 {
			at, pulses = 90, true
		}
		noise := 0.2 * random.NormFloat64()
		if pulses {
			return noise + 2*math.Exp(-math.Pow((10*float64(sample)-at)/25, 2))
		}
		return noise
	})
}

func TestDelaysArePlantedOnesAndCountEachExperimentOnce(t *testing.T) {
	series := []Series{pulsed(1, 10), pulsed(2, 25), pulsed(3, 40), pulsed(3, 40), pulsed(3, 40), pulsed(4, 0)}
	for i := 2; i < 5; i++ {
		series[i].Experiments = []grnq.Checksum{{1}}
	}
	series[5].Dataset.Unit = grnq.NoUnit
	delays := must(Delays(t.Context(), blocks(4), series))
	if d := delays[0]; len(delays) != 1 || d.Experiments != 3 || !near(d.Min, 10, 5) || !near(d.Median, 25, 5) || !near(d.Max, 40, 5) {
		t.Errorf("got %+v, want 25 minutes, from 10 to 40, for the first regulator alone", delays)
	}
	summaries := must(Summarise(t.Context(), blocks(4), series))
	if active, idle := summaries[0], summaries[3]; active.Active != 4 || active.Delay != delays[0] || idle.Active != 0 || idle.Tested != 4 {
		t.Errorf("got %+v and %+v", active, idle)
	}
}

func TestAPooledSeriesIsNoNewExperiment(t *testing.T) {
	series := []Series{{Experiments: []grnq.Checksum{{1}, {2}}}, {Experiments: []grnq.Checksum{{2}}}, {}, {Experiments: []grnq.Checksum{{1}}}, {}}
	if got := experiments(series); len(got) != 4 {
		t.Errorf("got the groups %v, want four", got)
	}
}

func TestRiseIgnoresAGreaterFall(t *testing.T) {
	c := Course{Fits: []Fit{{T: -9}, {T: 0}, {T: 6}, {T: -2}}, Q: []float64{0, 1, 0, 1}}
	if onset, rise := c.Onset(everyTen(4)), c.Rise(everyTen(4)); onset != 0 || rise != 15 {
		t.Errorf("onset %g, rise %g", onset, rise)
	}
}

func TestADelayMustRepeat(t *testing.T) {
	for others, want := range []int{1, 1, 1, 0, 0} {
		series := []Series{pulsed(1, 25)}
		for i := range others {
			series = append(series, pulsed(uint64(2+i), -30)) // the targets move before the mRNA
		}
		if delays := must(Delays(t.Context(), blocks(4), series)); len(delays) != want {
			t.Errorf("with %d experiments that show none, got %+v", others, delays)
		}
	}
}

func TestStrengthsAndPartsChangeNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var series []Series
	for points := 2; points < 10; points++ {
		series = append(series, made(grnq.Log, 700, everyTen(points), func(gene, sample int) float64 {
			if points%2 == 0 && random.IntN(20) == 0 {
				return grnq.Unknown()
			}
			return random.NormFloat64() + float64(sample*(blockOf(gene)%3))/4
		}))
	}
	regulons, parts := blocks(25), Parts{Ends: []int{1, 4, 8}, Read: func(first, end int) ([]Series, error) { return series[first:end], nil }}
	text := func(s Summary) string {
		return fmt.Sprint(s.Regulator, s.Strongest, s.Activity, s.Targets, s.Onset, s.Peak, s.Tested)
	}
	whole, parted, untested := must(Summarise(t.Context(), regulons, series)), must(SummariseParts(t.Context(), regulons, parts)), must(Strengths(t.Context(), regulons, parts))
	if len(whole) != len(regulons) || fmt.Sprint(parted) != fmt.Sprint(whole) {
		t.Fatalf("in parts: %v\nwhole: %v", parted, whole)
	}
	for i, s := range whole {
		if text(untested[i]) != text(s) || !grnq.IsUnknown(untested[i].Q) {
			t.Errorf("without tests: %v; with them: %v", untested[i], s)
		}
	}
}

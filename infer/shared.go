package infer

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/stats"
	"github.com/grnq/grnq/internal/vec"
)

// A trend is a principal component of a sample of the genes. It must hold
// trendShare of the variance that is left, or that of manyGenes, and aboveChance
// times as much as one does once each gene is rotated in time. The first must
// also hold that of fewGenes, since a handful may well regulate each other.
const (
	trendSample, mostTrends = 500, 12
	trendShare, aboveChance = 0.3, 1.2
	fewGenes, manyGenes     = 5, 25
)

// Shared is what the genes of some series share: a response to the clock that series
// repeat, and trends that many genes follow. Either makes genes keep time with each
// other though none regulates another. Its points are counted through all the series.
type Shared struct {
	series []*Series
	starts []int // of each series, and the end of the last
	slots  []int // by point, a number for its time; nil if few times recur
	times  int   // distinct ones
	trends [][]float64
}

// Shared returns what genes share in the series to learn from, or nil if that is
// nothing. It does not depend on the seed.
func (in *Input) Shared() *Shared { return findShared(in.allSeries()[:len(in.Series)], len(in.Genes)) }

func findShared(series []*Series, genes int) *Shared {
	s, slotOf := &Shared{series: series, starts: []int{0}}, map[float64]int{}
	for _, one := range series {
		for _, time := range one.Times {
			time = grnq.RoundTime(time)
			if _, seen := slotOf[time]; !seen {
				slotOf[time] = len(slotOf)
			}
			s.slots = append(s.slots, slotOf[time])
		}
		s.starts = append(s.starts, len(s.slots))
	}
	if s.times = len(slotOf); len(series) < 2 || 4*s.times > 3*len(s.slots) {
		s.slots = nil
	}
	if s.findTrends(genes); s.trends != nil {
		return s
	}
	own, shared := make([]float64, s.points()), make([]float64, s.points())
	for gene := 0; gene < genes && s.slots != nil; gene++ {
		if s.Split(grnq.GeneIndex(gene), own, shared) < 1 {
			return s
		}
	}
	return nil
}

func (s *Shared) points() int { return s.starts[len(s.series)] }

// Split divides a gene's values, at all the points, into its own part and the shared
// one. It returns the share of the degrees of freedom that the own part keeps.
func (s *Shared) Split(gene grnq.GeneIndex, own, shared []float64) (freedom float64) {
	rest := own
	freedom = s.removeRepeats(gene, rest, shared)
	for _, trend := range s.trends {
		loading := knownDot(rest, trend)
		vec.AddScaled(rest, trend, -loading)
		vec.AddScaled(shared, trend, loading)
		freedom -= 1 / float64(len(trend))
	}
	for k, series := range s.series {
		for point, x := range series.Values[gene] {
			own[s.starts[k]+point] = x - shared[s.starts[k]+point]
		}
	}
	return freedom
}

// removeRepeats sets rest to a gene's values, centred in each series. If the series agree,
// with an intraclass correlation of a half or more, it moves the mean at each time to shared.
func (s *Shared) removeRepeats(gene grnq.GeneIndex, rest, shared []float64) (freedom float64) {
	const agreeing = 0.5
	clear(shared)
	for k, series := range s.series {
		mean := stats.KnownMean(series.Values[gene])
		for point, x := range series.Values[gene] {
			rest[s.starts[k]+point] = x - mean
		}
	}
	if freedom = 1; s.slots == nil {
		return freedom
	}
	moments := make([]struct{ n, sum, squares float64 }, s.times)
	for point, x := range rest {
		if m := &moments[s.slots[point]]; !grnq.IsUnknown(x) {
			m.n, m.sum, m.squares = m.n+1, m.sum+x, m.squares+float64(x*x)
		}
	}
	var products, most float64
	for _, m := range moments {
		products, most = products+float64(m.sum*m.sum)-m.squares, most+float64((m.n-1)*m.squares)
	}
	if !(products/most >= agreeing) {
		return freedom
	}
	for point, slot := range s.slots {
		if m := moments[slot]; m.n > 1 {
			shared[point] = m.sum / m.n
			rest[point] -= m.sum / m.n
			freedom -= 1 / m.n / float64(len(s.slots))
		}
	}
	return freedom
}

func (s *Shared) findTrends(genes int) {
	var sample [][]float64
	shared, root := make([]float64, s.points()), math.Sqrt(float64(s.points()))
	for i, profile := range table[float64](min(genes, trendSample), s.points()) {
		s.removeRepeats(grnq.GeneIndex(i*genes/min(genes, trendSample)), profile, shared)
		if stats.Standardise(profile) {
			for point, x := range profile {
				if profile[point] = x / root; grnq.IsUnknown(x) {
					profile[point] = 0
				}
			}
			sample = append(sample, profile)
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	left, least := float64(len(sample)), float64(fewGenes)
	for range min(mostTrends, len(sample)/3, s.points()/3) {
		trend, held := leadingComponent(sample, random)
		if held < max(least, min(trendShare*left, manyGenes)) {
			return
		}
		if _, byChance := leadingComponent(s.rotated(sample, random), random); held <= aboveChance*byChance {
			return
		}
		left, least, s.trends = left-held, 0, append(s.trends, trend)
		for _, profile := range sample {
			vec.AddScaled(profile, trend, -knownDot(profile, trend))
		}
	}
}

// setSharedAside leaves the series of a shallow copy of the input with only each gene's
// own part. It returns a function that adds the rest to a copy of those.
func (in *Input) setSharedAside() (restore func(to *Input)) {
	all := in.allSeries()
	groups := slices.AppendSeq([][]*Series{all[:len(in.Series)]}, slices.Chunk(all[len(in.Series):], 1))
	aside := map[int][][]float64{} // by place in allSeries
	for _, group := range groups {
		s := findShared(group, len(in.Genes))
		if s == nil {
			continue
		}
		own, shared := table[float64](len(in.Genes), s.points()), table[float64](len(in.Genes), s.points())
		for gene := range own {
			s.Split(grnq.GeneIndex(gene), own[gene], shared[gene])
		}
		for k, series := range group {
			series.Values = columns(own, s.starts[k], s.starts[k+1])
			aside[slices.Index(all, series)] = columns(shared, s.starts[k], s.starts[k+1])
		}
	}
	return func(to *Input) {
		for i, series := range to.allSeries() {
			for gene, shared := range aside[i] {
				vec.AddScaled(series.Values[gene], shared, 1)
			}
		}
	}
}

func columns(rows [][]float64, from, to int) [][]float64 {
	part := make([][]float64, len(rows))
	for i, row := range rows {
		part[i] = row[from:to:to]
	}
	return part
}

// rotated returns the profiles, each turned at random within each series.
func (s *Shared) rotated(profiles [][]float64, random *rand.Rand) [][]float64 {
	out := table[float64](len(profiles), s.points())
	for i, profile := range profiles {
		for k, end := range s.starts[1:] {
			start := s.starts[k]
			cut := start + random.IntN(end-start)
			copy(out[i][start+copy(out[i][start:], profile[cut:end]):], profile[start:cut])
		}
	}
	return out
}

// leadingComponent returns the direction in which the profiles vary most, and
// their sum of squares along it. Power iteration may mix two directions that
// are nearly tied; the mixture serves as well.
func leadingComponent(profiles [][]float64, random *rand.Rand) (direction []float64, squares float64) {
	const rounds = 20
	direction, next := make([]float64, len(profiles[0])), make([]float64, len(profiles[0]))
	for _, profile := range profiles {
		vec.AddScaled(next, profile, random.NormFloat64())
	}
	for zeros := make([]float64, len(next)); len(profiles)%vec.Lanes != 0; {
		profiles = append(slices.Clip(profiles), zeros)
	}
	for range rounds {
		length := math.Sqrt(knownDot(next, next))
		if length == 0 {
			return direction, 0
		}
		clear(direction)
		vec.AddScaled(direction, next, 1/length)
		clear(next)
		squares = 0
		for rest := profiles; len(rest) > 0; rest = rest[vec.Lanes:] {
			some := (*[vec.Lanes][]float64)(rest)
			loadings := vec.Dots(direction, some)
			vec.AddAllScaled(next, some, loadings)
			for _, loading := range loadings {
				squares += float64(loading * loading)
			}
		}
	}
	return direction, squares
}

// knownDot counts a gap as 0.
func knownDot(x, y []float64) (sum float64) {
	for i, a := range x {
		if product := float64(a * y[i]); !grnq.IsUnknown(product) {
			sum += product
		}
	}
	return sum
}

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

// Split divides the values of an input into what its genes share, and each
// gene's own part. Genes share a response to the clock that series repeat, and
// trends that many of them follow. Either makes genes keep time with each other
// though none regulates another.
type Split struct {
	// Own is the input less what is shared: the input itself if nothing is.
	Own *Input
	// Freedom is, by gene, the share of the time courses' degrees of freedom that Own keeps.
	Freedom []float64

	shared [][][]float64 // by series as in allSeries, gene and point; nil if nothing is
}

// Split finds what the input's genes share. It does not depend on the seed.
func (in *Input) Split() Split {
	own := *in
	own.Series, own.Test = slices.Clone(in.Series), slices.Clone(in.Test)
	split, all, some := Split{Own: &own}, own.allSeries(), false
	groups := [][]*Series{all[:len(in.Series)]}
	for i := len(in.Series); i < len(all); i++ {
		groups = append(groups, all[i:i+1])
	}
	for i, group := range groups {
		joined := join(group, len(in.Genes))
		joined.findRepeats()
		joined.findTrends()
		if i == 0 {
			split.Freedom = joined.freedom
		}
		some = some || slices.Min(joined.freedom) < 1
		for k, s := range group {
			from, to := joined.starts[k], joined.starts[k+1]
			values, shared := make([][]float64, len(s.Values)), make([][]float64, len(s.Values))
			for gene, whole := range s.Values {
				own, common := joined.rest[gene][from:to:to], joined.shared[gene][from:to] // rest is done with
				for point, x := range whole {
					own[point] = x - common[point]
				}
				values[gene], shared[gene] = own, common
			}
			s.Values, split.shared = values, append(split.shared, shared)
		}
	}
	if !some {
		split.Own, split.shared = in, nil
	}
	return split
}

// restore adds what is shared to a copy of Own.
func (s Split) restore(to *Input) {
	all := to.allSeries()
	for i, shared := range s.shared {
		for gene, values := range all[i].Values {
			vec.AddScaled(values, shared[gene], 1)
		}
	}
}

// joined is some series end to end.
type joined struct {
	times        []float64
	starts       []int       // of each series, and the end of the last
	rest, shared [][]float64 // by gene; rest is centred in each series, and unknown at gaps
	freedom      []float64
}

func join(group []*Series, genes int) *joined {
	j := &joined{starts: []int{0}, freedom: slices.Repeat([]float64{1}, genes)}
	for _, s := range group {
		j.times = append(j.times, s.Times...)
		j.starts = append(j.starts, len(j.times))
	}
	j.rest, j.shared = table[float64](genes, len(j.times)), table[float64](genes, len(j.times))
	for k, s := range group {
		for gene, values := range s.Values {
			mean := stats.KnownMean(values)
			rest := j.rest[gene][j.starts[k]:]
			for point, x := range values {
				rest[point] = x - mean
			}
		}
	}
	return j
}

// findRepeats takes out the mean at each time, for each gene whose series agree:
// whose intraclass correlation is a half or more.
func (j *joined) findRepeats() {
	const agreeing = 0.5
	slotOf, slots := map[float64]int{}, make([]int, len(j.times))
	for point, time := range j.times {
		time = grnq.RoundTime(time)
		if _, seen := slotOf[time]; !seen {
			slotOf[time] = len(slotOf)
		}
		slots[point] = slotOf[time]
	}
	if len(j.starts) < 3 || 4*len(slotOf) > 3*len(slots) { // few times recur
		return
	}
	moments := make([]struct{ n, sum, squares float64 }, len(slotOf))
	for gene, rest := range j.rest {
		clear(moments)
		for point, x := range rest {
			if m := &moments[slots[point]]; !grnq.IsUnknown(x) {
				m.n, m.sum, m.squares = m.n+1, m.sum+x, m.squares+float64(x*x)
			}
		}
		var products, most float64
		for _, m := range moments {
			products, most = products+float64(m.sum*m.sum)-m.squares, most+float64((m.n-1)*m.squares)
		}
		if !(products/most >= agreeing) {
			continue
		}
		for point, slot := range slots {
			if m := moments[slot]; m.n > 1 {
				j.shared[gene][point] = m.sum / m.n
				rest[point] -= m.sum / m.n
				j.freedom[gene] -= 1 / m.n / float64(len(slots))
			}
		}
	}
}

// findTrends takes the trends out of every gene.
func (j *joined) findTrends() {
	var sample [][]float64
	for i := range min(len(j.rest), trendSample) {
		profile := slices.Clone(j.rest[i*len(j.rest)/min(len(j.rest), trendSample)])
		if stats.Standardise(profile) {
			for point, x := range profile {
				if profile[point] = x / math.Sqrt(float64(len(profile))); grnq.IsUnknown(x) {
					profile[point] = 0
				}
			}
			sample = append(sample, profile)
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	left, least := float64(len(sample)), float64(fewGenes)
	for range min(mostTrends, len(sample)/3, len(j.times)/3) {
		trend, held := leadingComponent(sample, random)
		if held < max(least, min(trendShare*left, manyGenes)) {
			return
		}
		if _, byChance := leadingComponent(j.rotated(sample, random), random); held <= aboveChance*byChance {
			return
		}
		left, least = left-held, 0
		for _, profile := range sample {
			vec.AddScaled(profile, trend, -knownDot(profile, trend))
		}
		for gene, rest := range j.rest {
			loading := knownDot(rest, trend)
			vec.AddScaled(rest, trend, -loading)
			vec.AddScaled(j.shared[gene], trend, loading)
			j.freedom[gene] -= 1 / float64(len(trend))
		}
	}
}

// rotated returns the profiles, each turned at random within each series.
func (j *joined) rotated(profiles [][]float64, random *rand.Rand) [][]float64 {
	out := table[float64](len(profiles), len(j.times))
	for i, profile := range profiles {
		for k, end := range j.starts[1:] {
			start := j.starts[k]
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

package regulon

import (
	"context"
	"math"
	"slices"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/stats"
)

// How is the way in which the second side's regulon differs from the first's.
type How uint8

// The ways. The zero How is that of a regulon that is not shown to differ.
const (
	InSize How = iota + 1
	Earlier
	Later
	Reversed
)

func (h How) String() string { return [...]string{"", "size", "earlier", "later", "reversed"}[h] }

const (
	// courseShare is the share of an effect that may be left at one time without its being lost.
	courseShare = 0.5
	// sharedShare is the least share of each series' times that all must have, to be compared time by time.
	sharedShare = 2.0 / 3
	// driftShare is the share of the times by which cultures may drift apart without differing.
	driftShare = 1.0 / 8
)

// The numbers that each gene gets at each time from [Sides.courses].
const (
	firstChange = iota
	secondChange
	changeGain
	firstExcess // how far courseShare of the first change is beyond the second
	secondExcess
	perTime
)

// sharedTimes returns the times that every series has, or nil if that is too few.
func (sides Sides) sharedTimes() (shared []float64) {
	if sides.steady() || len(sides[0]) == 0 || len(sides[1]) == 0 {
		return nil
	}
	most := 0
	shared = grnq.Times(sides[0][0].Samples)
	for _, s := range slices.Concat(sides[0], sides[1]) {
		times := grnq.Times(s.Samples)
		shared, most = slices.DeleteFunc(shared, func(t float64) bool { return !slices.Contains(times, t) }), max(most, len(times))
	}
	if len(shared) < 2 || float64(len(shared)) < sharedShare*float64(most) {
		return nil
	}
	return shared
}

// courses returns the numbers on which regulons are compared at some shared times.
func (sides Sides) courses(times []float64) *Profiles {
	genes := sides.genes()
	ratios := !slices.ContainsFunc(slices.Concat(sides[0], sides[1]), func(s Series) bool { return s.Dataset.Scale != grnq.LogRatio })
	first, second := meanChanges(genes, sides[0], times, ratios), meanChanges(genes, sides[1], times, ratios)
	p := newProfiles(genes, make([]float64, perTime*len(times)))
	for i, a := range first {
		b := second[i]
		if grnq.IsUnknown(a + b) {
			a, b = grnq.Unknown(), grnq.Unknown()
		}
		copy(p.values[i*perTime:], []float64{
			firstChange: a, secondChange: b, changeGain: b - a, firstExcess: courseShare*a - b, secondExcess: courseShare*b - a,
		})
	}
	return p
}

// meanChanges returns, gene by gene, the mean over a side's experiments of the
// change at each time: as it is for log ratios, and else from the first of the times.
func meanChanges(genes []grnq.GeneID, side []Series, times []float64, ratios bool) []float64 {
	sums, weights := make([]float64, len(genes)*len(times)), make([]float64, len(genes)*len(times))
	for _, experiment := range experiments(side) {
		share := 1 / float64(len(experiment))
		for _, at := range experiment {
			levels, points := side[at].Levels(), make([]int, len(times))
			for i, t := range times {
				points[i] = slices.Index(levels.Times, t)
			}
			for row, gene := range genes {
				values := levels.Of(gene)
				for i := 0; values != nil && i < len(times); i++ {
					change := values[points[i]]
					if !ratios {
						change -= values[points[0]]
					}
					if cell := row*len(times) + i; !grnq.IsUnknown(change) {
						sums[cell], weights[cell] = sums[cell]+share*change, weights[cell]+share
					}
				}
			}
		}
	}
	for i := range sums {
		sums[i] /= weights[i]
	}
	return sums
}

// compareCourses compares each regulon at the first time at which it clearly
// differs or, if there is none, at the one that comes nearest. It returns nil
// unless the sides share their times.
func compareCourses(ctx context.Context, regulons []Regulon, sides Sides) ([]Regulator, error) {
	times := sides.sharedTimes()
	if times == nil {
		return nil, nil
	}
	profiles := sides.courses(times)
	all, err := regress(ctx, profiles, regulons, randomTargets)
	if err != nil {
		return nil, err
	}
	for point := range times {
		allowForCultures(all, point*perTime+changeGain)
	}
	compared, clearly := make([]Regulator, len(regulons)), FDR/float64(2*len(regulons))
	for i, fits := range all {
		c, least := twoCourses{&regulons[i], profiles, slices.Collect(slices.Chunk(fits, perTime))}, math.Inf(1)
		compared[i] = Regulator{Regulon: c.Regulon, Comparison: Comparison{P: grnq.Unknown()}}
		for point, time := range times {
			r := c.at(point)
			if chance := max(r.P, r.doubt, clearly); chance < least {
				r.Time = time
				compared[i], least = r, chance
			}
		}
	}
	return compared, nil
}

// allowForCultures raises the p-values at one point by how much the typical regulon
// differs beyond what its genes' noise explains, as genes that move together do
// between any two cultures. This is genomic control (Devlin and Roeder 1999).
func allowForCultures(fits [][]Fit, point int) {
	var sizes []float64
	for _, of := range fits {
		if !grnq.IsUnknown(of[point].P) {
			sizes = append(sizes, math.Abs(of[point].T))
		}
	}
	if len(sizes) < minRegulons {
		return
	}
	inflation := stats.Median(sizes) / stats.QuartileZ
	for _, of := range fits {
		of[point].P = max(of[point].P, 2*normalTail(math.Abs(of[point].T)/max(inflation, 1)))
	}
}

// twoCourses is one regulon on both sides.
type twoCourses struct {
	*Regulon
	profiles *Profiles
	fits     [][]Fit // by time, then as in [Sides.courses]
}

// at compares the sides at one time, turned so that the larger effect is positive.
// A reversed one is turned by the first side's, which the second has lost.
func (c twoCourses) at(point int) Regulator {
	fits, tests := c.fits[point], float64(len(c.fits))
	first, second := fits[firstChange].Slope, fits[secondChange].Slope
	larger := 0
	reversed := first*second < 0 && min(math.Abs(first), math.Abs(second)) >= courseShare*max(math.Abs(first), math.Abs(second))
	if math.Abs(second) > math.Abs(first) && !reversed {
		larger = 1
	}
	turn := math.Copysign(1, fits[larger].Slope)
	effect, gain := turn*fits[larger].Slope, fits[changeGain].Slope
	r := Regulator{Regulon: c.Regulon, How: InSize, Comparison: Comparison{
		First: turn * first, Second: turn * second, P: min(1, tests*fits[changeGain].P), doubt: 1,
	}}
	own, _ := c.peak(larger, turn, 0, len(c.fits))
	drift := int(driftShare * tests)
	nearby, _ := c.peak(1-larger, turn, point-drift, point+drift+1)
	if effect >= courseShare*own && nearby < courseShare*effect && c.ownGain(point)/gain > ownShare {
		r.doubt = min(1, tests*max(fits[larger].P, fits[firstExcess+larger].P/2))
	}
	if other, when := c.peak(1-larger, turn, 0, len(c.fits)); other >= courseShare*effect {
		if r.How = Earlier; (when > point) == (larger == 0) {
			r.How = Later
		}
	} else if reversed {
		r.How = Reversed
	}
	return r
}

// peak returns one side's greatest effect in one direction within some points, and where that is.
func (c twoCourses) peak(side int, turn float64, from, to int) (effect float64, at int) {
	for point := max(from, 0); point < min(to, len(c.fits)); point++ {
		if x := turn * c.fits[point][side].Slope; x > effect {
			effect, at = x, point
		}
	}
	return effect, at
}

// ownGain returns the mean gain of the targets themselves, with that of the lowered ones negated.
func (c twoCourses) ownGain(point int) float64 {
	column := point*perTime + changeGain
	gains := c.profiles.knownOf(c.Raised, column)
	for _, gain := range c.profiles.knownOf(c.Lowered, column) {
		gains = append(gains, -gain)
	}
	return stats.KnownMean(gains)
}

package regulon

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/stats"
)

const (
	amplitudeFloor = 0.1 // added to a standard deviation, so that flat genes do not decide
	// keptShare is the share of an effect that may be left without its being lost. Genes
	// that move together do so a little more in one replicate than in the next.
	keptShare = 0.75
	// ownShare is the least share of a difference that the targets themselves must make.
	ownShare = 1.0 / 3
	// minUnmatched is the least number of times at which series with different times can be compared.
	minUnmatched = 4
)

// Regulator is how a regulon compares. In time courses First and Second are how
// much more its targets move than other genes do, as the log2 of a ratio of
// amplitudes. In steady samples, and at a Time, they are its targets' mean change beyond other genes'.
type Regulator struct {
	*Regulon
	Comparison
	How  How
	Time float64 // in the series' own times; unknown unless it took one to show the change
}

// The numbers that each gene gets from [Sides.contrast].
const (
	firstSize = iota
	secondSize
	sizeGain
	varianceGain
	firstBeyond // how far the kept share of the first size is beyond the second
	secondBeyond
	contrasts
)

// CompareRegulators returns the comparison of each regulon that has an activity on
// either side, in their order. It is that of their sizes, unless only a time shows a change.
func CompareRegulators(ctx context.Context, regulons []Regulon, sides Sides) ([]Regulator, error) {
	sides = sides.comparable()
	var acting [2]sideActivity
	for i, side := range sides {
		activities, err := Activities(ctx, regulons, side)
		if err != nil {
			return nil, err
		}
		acting[i] = sideActivity{activities, map[grnq.GeneID]Summary{}}
		all := make([][]highlight, len(side))
		for at, a := range activities {
			all[at] = a.highlights()
		}
		for _, s := range summarise(regulons, side, all) {
			acting[i].summaries[s.Regulator] = s
		}
	}
	compared, err := compareSizes(ctx, regulons, sides, acting)
	if err != nil {
		return nil, err
	}
	courses, err := compareCourses(ctx, regulons, sides)
	if err != nil {
		return nil, err
	}
	both := slices.Concat(compared, courses)
	settle(len(both), func(i int) *Comparison { return &both[i].Comparison })
	compared, courses = both[:len(regulons)], both[len(regulons):]
	for i, r := range compared {
		switch {
		case i < len(courses) && courses[i].changed() && (!r.changed() || courses[i].How == Reversed):
			compared[i] = courses[i]
		case r.changed():
			compared[i].How = InSize
		}
	}
	return slices.DeleteFunc(compared, func(r Regulator) bool {
		return acting[0].summaries[r.Regulator].Tested+acting[1].summaries[r.Regulator].Tested == 0
	}), nil
}

// sideActivity is what the regulators do on one side.
type sideActivity struct {
	activities []*Activity
	summaries  map[grnq.GeneID]Summary
}

// effects returns a regulon's effect at every point of every series.
func (s sideActivity) effects(regulon int) (effects []float64) {
	for _, a := range s.activities {
		for _, fit := range a.Courses[regulon].Fits {
			if !grnq.IsUnknown(fit.Slope) {
				effects = append(effects, fit.Slope)
			}
		}
	}
	return effects
}

// compareSizes compares each regulon's amplitude or, in steady samples, its mean change.
func compareSizes(ctx context.Context, regulons []Regulon, sides Sides, acting [2]sideActivity) (compared []Regulator, _ error) {
	steady, contrast, tested := sides.steady(), sides.contrast(), slices.Clone(regulons)
	for i, r := range regulons {
		if !steady { // an amplitude has no sign
			tested[i] = Regulon{Raised: slices.Concat(r.Raised, r.Lowered)}
		}
	}
	all, err := regress(ctx, contrast, tested, randomGenes)
	if err != nil {
		return nil, err
	}
	for i, fits := range all {
		c := Comparison{First: fits[firstSize].Slope, Second: fits[secondSize].Slope, P: fits[sizeGain].P, shown: [2]float64{1, 1}}
		if fits[sizeGain].T == 0 {
			c.P = 1
		}
		inactive := [2]float64{1, 1}
		for side := range acting {
			if s, ok := acting[side].summaries[regulons[i].Regulator]; ok {
				inactive[side], c.shown[side] = s.P, s.Q
			}
		}
		if steady { // where a fall below the controls is a loss too
			c.doubt = max(min(inactive[0], inactive[1]), cultureDoubt(acting[0].effects(i), acting[1].effects(i)))
		} else {
			c.doubt = max(inactive[c.larger()], amplitudeDoubt(&c, fits, stats.KnownMean(contrast.knownOf(tested[i].Raised, sizeGain))))
		}
		compared = append(compared, Regulator{Regulon: &regulons[i], Comparison: c, Time: grnq.Unknown()})
	}
	return compared, nil
}

// cultureDoubt returns the one-sided p-value, by Student's t, that two groups of
// samples differ no more than those within a group do. With under 4 in all it is 0.
func cultureDoubt(a, b []float64) float64 {
	n, m, gap := float64(len(a)), float64(len(b)), stats.KnownMean(a)-stats.KnownMean(b)
	if n+m < 4 || n*m == 0 || gap == 0 {
		return 0
	}
	squares := n*stat.PopVariance(a, nil) + m*stat.PopVariance(b, nil)
	return stats.StudentP(gap/math.Sqrt(max(squares, 1e-24)/(n+m-2)*(1/n+1/m)), n+m-2) / 2
}

// amplitudeDoubt returns the greatest p-value of the other causes of a difference in
// relative amplitude: that it is slight; that one side is noisier, which shrinks every
// ratio but leaves differences of variance; or that the other genes changed, and not
// the targets, whose own mean gain is given.
func amplitudeDoubt(c *Comparison, fits []Fit, ownGain float64) float64 {
	gain, variance, beyond := fits[sizeGain].Slope, fits[varianceGain], fits[firstBeyond+c.larger()]
	if gain*variance.Slope > 0 && beyond.Slope > 0 && max(c.First, c.Second) > 0 && ownGain/gain > ownShare {
		return max(variance.P, beyond.P) / 2 // one-sided
	}
	return 1
}

// knownOf returns the values that some genes have at one point.
func (p *Profiles) knownOf(genes []grnq.GeneID, point int) (known []float64) {
	for _, gene := range genes {
		known = appendKnown(known, p.Of(gene), []int{point})
	}
	return known
}

// genes returns those of the first side, in order.
func (sides Sides) genes() (genes []grnq.GeneID) {
	for _, s := range sides[0] {
		genes = append(genes, s.Genes...)
	}
	return slices.Compact(slices.Sorted(slices.Values(genes)))
}

// contrast returns the numbers on which regulons are compared, for the genes that both sides measured.
func (sides Sides) contrast() *Profiles {
	genes := sides.genes()
	first, second := measure(genes, sides[0], sides[1]), measure(genes, sides[1], sides[0])
	p := newProfiles(genes, make([]float64, contrasts))
	for row := range genes {
		a, b := first[row], second[row]
		if grnq.IsUnknown(a.size + b.size) {
			a = movement{grnq.Unknown(), grnq.Unknown()}
			b = a
		}
		copy(p.row(row), []float64{
			firstSize: a.size, secondSize: b.size, sizeGain: b.size - a.size, varianceGain: b.variance - a.variance,
			firstBeyond: keptShare*a.size - b.size, secondBeyond: keptShare*b.size - a.size,
		})
	}
	return p
}

// movement sums up a gene. Its size is the log2 of its amplitude or, in steady samples, its mean change.
type movement struct{ size, variance float64 }

// measure returns each gene's movement, as the mean over a side's experiments.
func measure(genes []grnq.GeneID, side, other []Series) []movement {
	sums, weights := make([]movement, len(genes)), make([]float64, len(genes))
	var known []float64
	for _, experiment := range experiments(side) {
		share := 1 / float64(len(experiment))
		for _, at := range experiment {
			profiles, points, least := matched(side[at], other)
			for row, gene := range genes {
				if known = appendKnown(known[:0], profiles.Of(gene), points); len(known) < least {
					continue
				}
				m := movement{size: stats.KnownMean(known)}
				if !side[at].Steady {
					m.variance = stat.Variance(known, nil)
					m.size = math.Log2(math.Sqrt(m.variance) + amplitudeFloor)
				}
				sums[row].size += share * m.size
				sums[row].variance += share * m.variance
				weights[row] += share
			}
		}
	}
	for row, sum := range sums {
		sums[row] = movement{sum.size / weights[row], sum.variance / weights[row]}
	}
	return sums
}

// appendKnown appends the values at some points, of a gene that may have none.
func appendKnown(known, values []float64, points []int) []float64 {
	for _, point := range points {
		if values != nil && !grnq.IsUnknown(values[point]) {
			known = append(known, values[point])
		}
	}
	return known
}

// matched returns a series' profiles, the points of them that the other side
// has counterparts for, and how many of those a gene needs. Otherwise a side
// that stopped early, or was sampled too seldom, would seem to lose what it missed.
func matched(s Series, other []Series) (profiles *Profiles, points []int, least int) {
	if s.Steady {
		for point := range s.Samples {
			points = append(points, point)
		}
		return s.Changes(), points, 1
	}
	times, least := grnq.Times(s.Samples), minUnmatched
	slack := grnq.Step(times) / 2
	for _, o := range other {
		theirs := grnq.Times(o.Samples)
		if slices.Equal(theirs, times) {
			least = max(2, min(least, len(times)))
		}
		for _, t := range theirs {
			if t < times[0]-slack || t > times[len(times)-1]+slack {
				continue
			}
			nearest, _ := slices.BinarySearch(times, t)
			if nearest == len(times) || nearest > 0 && t-times[nearest-1] <= times[nearest]-t {
				nearest--
			}
			points = append(points, nearest)
		}
	}
	return s.Levels(), slices.Compact(slices.Sorted(slices.Values(points))), least
}

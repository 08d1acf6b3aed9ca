package stats

import (
	"math"
	"slices"
	"sort"
	"sync"

	"github.com/grnq/grnq/internal/vec"
)

// Population is a set of values, ready to say how likely a weighted sum of random
// draws from them is to be large. It gives what endless resampling would, by the
// saddlepoint approximation (Daniels 1954; Barndorff-Nielsen's r*, 1986), and so
// holds far into the tails of skewed and heavy-tailed values, where Student's t does not.
// It is not safe for concurrent use.
type Population struct {
	Mean, Variance  float64
	centres, shares []float64 // of the bins, less the mean
	tilts           [2*tiltsEachWay + 1]float64
	cumulants       [2*tiltsEachWay + 1]cumulants // at each tilt, once needed: most sums need only the mild ones
}

// cumulants is the cumulant generating function of the centred values, and its first two derivatives.
type cumulants struct {
	k, k1, k2 float64
	known     bool
}

// Draws is a number of independent draws, each of which enters a sum with one weight.
type Draws struct{ Count, Weight float64 }

const (
	populationBins = 256
	tiltsEachWay   = 56
	tiltStep       = 0.125 // of the inverse hyperbolic sine of a tilt times the farthest value
)

// unitTilts are the tilts of a population whose farthest value is 1.
var unitTilts = sync.OnceValue(func() (tilts []float64) {
	for i := -tiltsEachWay; i <= tiltsEachWay; i++ {
		tilts = append(tilts, math.Sinh(float64(i)*tiltStep))
	}
	return tilts
})

// NewPopulation returns the population of some known values, each drawn in proportion
// to its weight, which is above 0. It returns nil if they do not vary.
func NewPopulation(values, weights []float64) *Population {
	centres, shares := binned(values, weights)
	if len(centres) < 2 {
		return nil
	}
	p := &Population{centres: centres, shares: shares}
	for i, x := range centres {
		p.Mean += shares[i] * x
	}
	for i := range centres {
		centres[i] -= p.Mean
		p.Variance += shares[i] * centres[i] * centres[i]
	}
	for i, tilt := range unitTilts() {
		p.tilts[i] = tilt / max(centres[len(centres)-1], -centres[0])
	}
	return p
}

func (p *Population) cumulantsAt(i int) *cumulants {
	if !p.cumulants[i].known {
		p.cumulants[i] = p.tilted(p.tilts[i])
	}
	return &p.cumulants[i]
}

func (p *Population) tilted(tilt float64) cumulants {
	top := max(tilt*p.centres[0], tilt*p.centres[len(p.centres)-1])
	var sum, first, second float64
	for i, x := range p.centres {
		share := p.shares[i] * math.Exp(tilt*x-top)
		sum, first, second = sum+share, first+share*x, second+share*x*x
	}
	first /= sum
	return cumulants{top + math.Log(sum), first, max(second/sum-first*first, 0), true}
}

// binned returns, in order, the means of the values in narrow bins, and the share
// of the weight in each. The bins widen away from the mean, so that an outlier
// does not press all the rest into one.
func binned(values, weights []float64) (centres, shares []float64) {
	weights = weights[:len(values)]
	total, mean, least, most := 0.0, 0.0, math.Inf(1), math.Inf(-1)
	for i, x := range values {
		total, mean = total+weights[i], mean+weights[i]*x
	}
	for _, x := range values {
		if x < least || x > most { // which is seldom
			least, most = min(least, x), max(most, x)
		}
	}
	mean /= total
	reach := max(most-mean, mean-least)
	if !(reach > 1e-12*math.Abs(mean)) || math.IsInf(reach, 0) {
		return nil, nil
	}
	var bins [populationBins + 1]struct{ sum, weight float64 }
	var places [256]int32
	for part := range slices.Chunk(values, len(places)) {
		vec.RootBins(places[:], part, mean, reach, populationBins/2)
		for i, x := range part {
			bin := &bins[places[i]]
			bin.sum, bin.weight = bin.sum+weights[i]*x, bin.weight+weights[i]
		}
		weights = weights[len(part):]
	}
	centres, shares = make([]float64, 0, len(bins)), make([]float64, 0, len(bins))
	for _, bin := range &bins {
		if bin.weight > 0 {
			centres, shares = append(centres, bin.sum/bin.weight), append(shares, bin.weight/total)
		}
	}
	return centres, shares
}

// TwoSided returns the probability that the sum of the draws lies at least as far from its mean as the given sum.
func (p *Population) TwoSided(sum float64, draws ...Draws) float64 {
	variance := 0.0
	for _, d := range draws {
		sum -= d.Count * d.Weight * p.Mean
		variance += d.Count * d.Weight * d.Weight * p.Variance
	}
	if z := math.Abs(sum) / math.Sqrt(variance); !(z > 1) { // near the mean the approximation is 0/0
		return math.Erfc(z / math.Sqrt2)
	}
	return min(1, p.beyond(sum, variance, draws)+p.beyond(-sum, variance, draws))
}

// beyond returns the probability of a centred sum at least this far out, on its side.
func (p *Population) beyond(sum, variance float64, draws []Draws) float64 {
	side, distance, heaviest := math.Copysign(1, sum), math.Abs(sum), 0.0
	for _, d := range draws {
		if d.Count > 0 {
			heaviest = max(heaviest, math.Abs(d.Weight))
		}
	}
	// Newton's method, kept within a bracket, finds the tilt under which the sum is the mean.
	limit := p.tilts[len(p.tilts)-1] / heaviest
	low, high, tilt := 0.0, limit, min(distance/variance, limit/2)
	var k, k1, k2 float64
	for range 40 {
		k, k1, k2 = 0, 0, 0
		for _, d := range draws {
			if d.Count > 0 {
				weight := side * d.Weight
				a, b, c := p.at(tilt * weight)
				k, k1, k2 = k+d.Count*a, k1+d.Count*weight*b, k2+d.Count*weight*weight*c
			}
		}
		if k1 < distance {
			low = tilt
		} else {
			high = tilt
		}
		if math.Abs(k1-distance) < 1e-4*distance || low > 0.99*limit {
			break
		}
		if tilt += (distance - k1) / k2; !(tilt > low && tilt < high) {
			tilt = (low + high) / 2
		}
	}
	surprise := max(tilt*distance-k, 0)
	w, bound := math.Sqrt(2*surprise), math.Exp(-surprise) // Chernoff's, which holds at the edge of what can be drawn
	if tail := math.Erfc((w+math.Log(tilt*math.Sqrt(k2)/w)/w)/math.Sqrt2) / 2; tail < bound {
		return tail
	}
	return bound
}

// at interpolates the cumulant generating function and its derivatives.
func (p *Population) at(tilt float64) (k, k1, k2 float64) {
	i := min(max(sort.SearchFloat64s(p.tilts[:], tilt), 1), len(p.tilts)-1) - 1
	width, a, b := p.tilts[i+1]-p.tilts[i], p.cumulantsAt(i), p.cumulantsAt(i+1)
	t := (tilt - p.tilts[i]) / width
	hermite := func(from, to, fromSlope, toSlope float64) float64 {
		return from + t*t*(3-2*t)*(to-from) + width*t*(1-t)*((1-t)*fromSlope-t*toSlope)
	}
	return hermite(a.k, b.k, a.k1, b.k1), hermite(a.k1, b.k1, a.k2, b.k2), a.k2 + t*(b.k2-a.k2)
}

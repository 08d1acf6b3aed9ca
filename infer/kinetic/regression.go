package kinetic

import (
	"math"
	"slices"

	"github.com/grnq/grnq/internal/vec"
)

// regression is a ridge regression of one response on the few columns in its
// slots. It keeps what would be gained by adding any other column, and updates
// that in one pass when a column comes or goes.
type regression struct {
	design   *design
	response *response
	ridge    float64 // of any column but a pulse

	held    [slots]column // or vacant
	filled  int
	rows    [][]float32           // by slot: the column's Gram row, less the response's fixed part
	inverse [slots][slots]float64 // of the held columns' Gram matrix; zero for a vacant slot
	beta    [slots]float64

	left    residuals // under all held columns
	without residuals // under all but one: see omit

	q, ones []float32
	inGaps  []float32
	terms   [][]float32
	factors []float32
}

const vacant column = -1

func newRegression(d *design) regression {
	return regression{
		design: d, rows: vectors(slots, d.width), q: make([]float32, d.width), inGaps: make([]float32, d.width),
		left: newResiduals(d.width), without: newResiduals(d.width),
		ones: slices.Repeat([]float32{1}, d.width), factors: make([]float32, len(d.rows)+slots),
	}
}

// reset empties every slot and turns to a response. Until the next reset, only
// the first width columns are kept up to date.
func (g *regression) reset(r *response, width int, ridge float64) {
	g.response, g.ridge, g.filled, g.q = r, ridge, 0, g.q[:width]
	for slot := range g.held {
		g.held[slot], g.rows[slot] = vacant, g.rows[slot][:width]
	}
	g.inverse, g.beta = [slots][slots]float64{}, [slots]float64{}
	first := g.design.regulators
	g.terms, g.factors[0], g.factors[1] = append(g.terms[:0], r.left.spread, g.ones), 1, float32(ridge)
	loops.combine(g.left.spread[:width], g.terms, g.factors[:2])
	for c, spread := range r.left.spread[:first] {
		g.left.spread[c] = spread + pulseRidge
	}
	copy(g.left.overlap, r.left.overlap)
	g.left.rss = r.left.rss
}

// mix sets q to the sum of the held columns' rows, each times its share and scale.
func (g *regression) mix(shares *[slots]float64, scale float64) {
	terms, factors := g.terms[:0], g.factors[:0]
	for slot, c := range g.held {
		if c != vacant {
			terms, factors = append(terms, g.rows[slot]), append(factors, float32(shares[slot]*scale))
		}
	}
	loops.combine(g.q, terms, factors)
	g.terms = terms
}

// add puts a column in a vacant slot.
func (g *regression) add(slot int, c column) {
	g.terms = append(g.terms[:0], g.design.gramRow(c, g.q, g.factors))
	if gaps := &g.response.gaps; len(gaps.rows) > 0 {
		g.design.gramRowIn(gaps, c, g.inGaps[:len(g.q)], g.factors)
		g.terms = append(g.terms, g.inGaps)
	}
	g.factors[0], g.factors[1] = 1, -1
	for _, fixed := range g.response.fixed {
		g.factors[len(g.terms)] = -fixed[c]
		g.terms = append(g.terms, fixed)
	}
	loops.combine(g.rows[slot], g.terms, g.factors[:len(g.terms)])

	// shares is the new column less its regression on the held ones.
	var shares [slots]float64
	ridge := g.ridge
	if c < g.design.regulators {
		ridge = pulseRidge
	}
	spread, overlap := float64(g.rows[slot][c])+ridge, float64(g.response.left.overlap[c])
	for i, other := range g.held {
		if other != vacant {
			product := float64(g.rows[i][c])
			vec.AddScaled(shares[:], g.inverse[i][:], -product)
			overlap -= g.beta[i] * product
		}
	}
	for i, other := range g.held {
		if other != vacant {
			spread += shares[i] * float64(g.rows[i][c])
		}
	}
	spread = max(spread, ridge)
	shares[slot], g.held[slot] = 1, c
	g.filled++

	scale := 1 / math.Sqrt(spread)
	g.mix(&shares, scale)
	loops.shift(&g.left, &g.left, g.q, -1, float32(-overlap*scale))
	g.left.rss = max(g.left.rss-overlap*overlap/spread, leastNoise)
	g.update(&shares, 1/spread, overlap/spread)
}

// omit sets g.without to the residuals that emptying a slot would leave.
func (g *regression) omit(slot int) {
	scale := 1 / math.Sqrt(g.inverse[slot][slot])
	v := g.beta[slot] * scale
	g.mix(&g.inverse[slot], scale)
	loops.shift(&g.without, &g.left, g.q, 1, float32(v))
	g.without.rss = g.left.rss + v*v
}

// remove empties the slot that was last omitted.
func (g *regression) remove(slot int) {
	g.left, g.without = g.without, g.left
	shares := g.inverse[slot]
	g.update(&shares, -1/shares[slot], -g.beta[slot]/shares[slot])
	for i := range slots {
		g.inverse[i][slot], g.inverse[slot][i] = 0, 0
	}
	g.held[slot], g.beta[slot] = vacant, 0
	g.filled--
}

// update makes a change of rank one to the inverse and the coefficients.
func (g *regression) update(shares *[slots]float64, toInverse, toBeta float64) {
	for i, share := range shares {
		if share != 0 {
			vec.AddScaled(g.inverse[i][:], shares[:], share*toInverse)
			g.beta[i] += share * toBeta
		}
	}
}

// aptRidge returns the ridge that suits the present model. The usual one expects
// noise as large as an effect. With far less, as when a loop makes genes grow
// without bound, it would share each effect among all genes that look alike.
func (g *regression) aptRidge() float64 {
	freedom := g.response.freedom - 3*g.filled // a column that was chosen costs more than one row
	if freedom < ridgeRows {
		return regulatorRidge
	}
	noise := (g.left.rss - g.ridge*vec.Dot(g.beta[:], g.beta[:])) / float64(freedom)
	return min(max(regulatorRidge*noise/usualNoise, leastRidge), regulatorRidge)
}

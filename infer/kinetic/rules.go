package kinetic

import (
	"math"
	"slices"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/stats"
)

// A ranking packs a positive score and a regulator's place into one number
// that sorts the best first, and ties by place.
type ranking uint64

func rankingOf(score float32, place int) ranking {
	return ranking(^math.Float32bits(score))<<32 | ranking(place)
}

func (r ranking) score() float32 { return math.Float32frombits(^uint32(r >> 32)) }
func (r ranking) place() int     { return int(uint32(r)) }

// best returns an edge for each of the best regulators.
func (m *model) best(scorer *scorer, chances []float32) []edge {
	best := make([]ranking, 0, min(2*m.keep, len(chances)))
	var bar float32
	cut := func() {
		if len(best) > m.keep {
			best, bar = best[:m.keep], stats.Select(best, m.keep-1).score()
		}
	}
	for place, gene := range m.in.Regulators {
		if score := scorer.score(&edge{place: place, chance: min(chances[place], 1)}); score > bar && gene != scorer.target.gene {
			if best = append(best, rankingOf(score, place)); len(best) == 2*m.keep {
				cut()
			}
		}
	}
	cut()
	slices.Sort(best)
	edges := make([]edge, len(best))
	for i, r := range best {
		edges[i] = edge{place: r.place(), chance: min(chances[r.place()], 1)}
	}
	return edges
}

// rules holds only 32-bit numbers, which a store keeps in half the room.
func (m *model) rules(edges []edge) []grnq.Rule {
	rules, conditions, bases := make([]grnq.Rule, len(edges)), make([]grnq.Condition, len(edges)), make([]float64, len(edges))
	for i, e := range edges {
		conditions[i], bases[i] = grnq.Drives(m.in.Regulators[e.place], e.lag, e.sign), float64(e.basis)
		rule := grnq.NewRule(conditions[i : i+1 : i+1]...)
		rule.Score, rule.Confidence, rule.Extra = float64(e.score), float64(e.chance), bases[i:i+1:i+1]
		if e.confident {
			rule.Tier, rule.Score = grnq.Confident, float64(e.score+confidentBonus)
		} else if e.chance >= putativeChance {
			rule.Tier = grnq.Putative
		}
		rules[i] = rule
	}
	return rules
}

// breadth discounts an edge that rests on very few time points, as when two
// genes that are mostly silent happen to spike one after the other. It is 0 for
// one point. It counts the points, in effect, that make up the variance of the
// regulator's likeliest column or its overlap with the response, whichever are fewer.
func (s *sampler) breadth(place int) float32 {
	d := s.design
	if d.part == steady && d.forced[place] {
		return 1 // one sample was meant to tell
	}
	likeliest := s.likeliest(place)
	var variance, overlap terms
	for i, y := range s.response.byRow {
		x := d.x[i][likeliest-d.regulators]
		variance, overlap = variance.with(x*x), overlap.with(x*y)
	}
	broad := min(max(broadShare*float64(len(d.rows)), 2), broadRows)
	return float32(min(max(min(variance.count(), overlap.count())-1, 0)/(broad-1), 1))
}

// likeliest returns the regulator's column with the greatest chance in the last run.
func (s *sampler) likeliest(place int) column {
	best := s.design.column(0, place)
	for k := range s.design.edgeShapes {
		if c := s.design.column(k, place); s.sums.both(c) > s.sums.both(best) {
			best = c
		}
	}
	return best
}

// terms sums the sizes of the terms of a sum, and their squares.
type terms struct{ sizes, squares float64 }

func (t terms) with(term float32) terms {
	size := math.Abs(float64(term))
	return terms{t.sizes + size, t.squares + size*size}
}

// count returns how many equal terms would be as evenly spread.
func (t terms) count() float64 {
	return t.sizes * t.sizes / max(t.squares, math.SmallestNonzeroFloat64)
}

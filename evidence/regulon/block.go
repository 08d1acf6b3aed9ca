package regulon

import (
	"math"
	"slices"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/stats"
)

// together is how many points are worked on at once. A regulon's targets lie all over
// the rows, so each visit to one should serve several points.
const together = 4

// lanes holds a number for each of those points.
type lanes [together]float64

// block is every gene's value at a few neighbouring points.
type block struct {
	scores  []lanes // standard scores, by row; 0 where the value is unknown
	present []lanes // 1 where it is known, and else 0; empty if all are known
	known   lanes   // how many are
	sd      lanes   // 0 where they do not vary

	drawn, weights []float64 // room for a population
}

// load takes the points from first on. Beyond the last, it repeats that.
func (b *block) load(p *Profiles, first int) {
	points := len(p.Times)
	second, third, fourth := min(first+1, points-1), min(first+2, points-1), min(first+3, points-1)
	b.scores = slices.Grow(b.scores[:0], p.len())[:p.len()]
	for row := range b.scores {
		values, into := p.values[row*points:], &b.scores[row]
		into[0], into[1], into[2], into[3] = values[first], values[second], values[third], values[fourth]
	}
	rows := float64(len(b.scores))
	b.present, b.known = b.present[:0], lanes{rows, rows, rows, rows}
	sums := total(b.scores)
	if grnq.IsUnknown(sums[0] + sums[1] + sums[2] + sums[3]) {
		b.markUnknown()
		sums, b.known = total(b.scores), total(b.present)
	}
	var mean, scale lanes
	for i := range together {
		mean[i] = sums[i] / b.known[i]
	}
	for i, squares := range b.centre(&mean) {
		const rounding = 1e-9
		if b.sd[i] = math.Sqrt(squares / b.known[i]); b.sd[i] > max(rounding, 1e-12*math.Abs(mean[i])) {
			scale[i] = 1 / b.sd[i]
		} else {
			b.sd[i] = 0
		}
	}
	for row := range b.scores {
		b.scores[row].times(&scale)
	}
}

func (b *block) markUnknown() {
	for row := range b.scores {
		b.present = append(b.present, lanes{1, 1, 1, 1})
		for i, x := range &b.scores[row] {
			if grnq.IsUnknown(x) {
				b.scores[row][i], b.present[row][i] = 0, 0
			}
		}
	}
}

// centre takes the mean from each known value, and returns the sums of their squares.
func (b *block) centre(mean *lanes) lanes {
	var s0, s1, s2, s3 float64
	for row := range b.scores {
		x := &b.scores[row]
		x[0], x[1], x[2], x[3] = x[0]-mean[0], x[1]-mean[1], x[2]-mean[2], x[3]-mean[3]
		if row < len(b.present) {
			x.times(&b.present[row])
		}
		s0, s1, s2, s3 = s0+float64(x[0]*x[0]), s1+float64(x[1]*x[1]), s2+float64(x[2]*x[2]), s3+float64(x[3]*x[3])
	}
	return lanes{s0, s1, s2, s3}
}

// urn is some rows, and how often each is drawn.
type urn struct {
	rows    []int32
	weights []float64
}

// urnOf takes over the weight of each row.
func urnOf(weights []float64) urn {
	u := urn{make([]int32, 0, len(weights)), weights[:0]}
	for row, weight := range weights {
		if weight > 0 {
			u.rows, u.weights = append(u.rows, int32(row)), append(u.weights, weight)
		}
	}
	return u
}

// population returns the known scores at one point, as an urn draws them. It is nil if they do not vary, or the urn is empty.
func (b *block) population(lane int, from urn) *stats.Population {
	scores, weights := slices.Grow(b.drawn[:0], len(from.rows))[:len(from.rows)], from.weights
	for i, row := range from.rows {
		scores[i] = b.scores[row][lane]
	}
	if b.drawn = scores; len(b.present) > 0 {
		scores, weights = scores[:0], b.weights[:0]
		for i, row := range from.rows {
			if b.present[row][lane] > 0 {
				scores, weights = append(scores, b.drawn[i]), append(weights, from.weights[i])
			}
		}
		b.weights = weights
	}
	return stats.NewPopulation(scores, weights)
}

// sum adds up the scores of some rows, and counts those that are known.
func (b *block) sum(rows []int32) (sums, known lanes) {
	if len(b.present) > 0 {
		return totalOf(b.scores, rows), totalOf(b.present, rows)
	}
	n := float64(len(rows))
	return totalOf(b.scores, rows), lanes{n, n, n, n}
}

func (x *lanes) times(y *lanes) { x[0], x[1], x[2], x[3] = x[0]*y[0], x[1]*y[1], x[2]*y[2], x[3]*y[3] }

func total(all []lanes) lanes {
	var s0, s1, s2, s3 float64 // the compiler keeps no array in registers
	for row := range all {
		x := &all[row]
		s0, s1, s2, s3 = s0+x[0], s1+x[1], s2+x[2], s3+x[3]
	}
	return lanes{s0, s1, s2, s3}
}

func totalOf(all []lanes, rows []int32) lanes {
	var s0, s1, s2, s3 float64
	for _, row := range rows {
		x := &all[row]
		s0, s1, s2, s3 = s0+x[0], s1+x[1], s2+x[2], s3+x[3]
	}
	return lanes{s0, s1, s2, s3}
}

package xcorr

import (
	"math"
	"slices"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/stats"
	"github.com/grnq/grnq/internal/vec"
)

// trials holds correlations that are to be tested together.
type trials struct {
	sizes, df []float64
	floors    []float64 // a chance that Student's curve does not know of
	places    []int32   // among the matches
	p         []float64
}

// add leaves out a correlation that is no evidence, and gives its rule a p-value of 1.
func (t *trials) add(rules []grnq.Rule, place int32, size, df, floor float64) {
	if df < 1 || size == 0 {
		rules[place].P = 1
		return
	}
	t.sizes, t.df, t.floors, t.places = append(t.sizes, size), append(t.df, df), append(t.floors, floor), append(t.places, place)
}

// raise uses up the trials. It raises the p-value of each one's rule to its own, as the best of so many tests.
func (t *trials) raise(rules []grnq.Rule, tests int) {
	t.p = slices.Grow(t.p[:0], len(t.places))[:len(t.places)]
	stats.CorrelationPs(t.p, t.sizes, t.df)
	for i, place := range t.places {
		rules[place].P = max(rules[place].P, bestOf(min(1, t.p[i]+t.floors[i]), tests))
	}
	t.sizes, t.df, t.floors, t.places = t.sizes[:0], t.df[:0], t.floors[:0], t.places[:0]
}

// correlateNews adds a trial for each match at some places.
// Slow genes correlate by chance far more than their number of
// points suggests, so the evidence is the correlation of their news. Only
// measured points have any.
func (m *model) correlateNews(g *genes, s *screen, target grnq.GeneIndex, matches []match, rules []grnq.Rule, places []int32) {
	for _, place := range places {
		g.records.prefetch(m.in.Regulators[matches[place].row])
	}
	y := g.of(target)
	s.ahead = s.ahead[:0]
	for _, lag := range m.lags {
		s.ahead = append(s.ahead, m.unknown...)
		ahead, news := s.ahead[len(s.ahead)-len(m.unknown):], y.news()
		for _, l := range lag.links {
			ahead[l.from] = news[l.to]
		}
	}
	for first := 0; first < len(places); first += vec.Lanes {
		some := places[first:min(first+vec.Lanes, len(places))]
		var records [vec.Lanes]record
		var xs, ys [vec.Lanes][]float64
		for lane := range vec.Lanes {
			found := &matches[some[min(lane, len(some)-1)]]
			records[lane] = g.of(m.in.Regulators[found.row])
			xs[lane], ys[lane] = records[lane].news(), s.ahead[int(found.lag)*len(m.unknown):]
		}
		var sums [vec.Lanes]newsSums
		m.sumNews(&sums, &xs, &ys)
		for lane, place := range some {
			size, df := sums[lane].weigh(records[lane], y, matches[place].r)
			// Ranks agree perfectly, one way or the other, in two of their orders.
			s.trials.add(rules, place, size, df, 2/sums[lane].orders)
		}
	}
}

// newsSums are the sums of two genes' news about their means in each series.
type newsSums struct {
	products, xSquares, ySquares, freedom float64
	orders                                float64 // of the points, within their series
}

// sumNews takes the news of some regulators, and the target's one lag after each point.
func (m *model) sumNews(sums *[vec.Lanes]newsSums, xs, ys *[vec.Lanes][]float64) {
	for lane := range sums {
		sums[lane].orders = 1
	}
	var of vec.Moments
	for _, series := range m.spans {
		of.Set(xs, ys, series)
		for lane := range sums {
			if s, n, x, y := &sums[lane], of.N[lane], of.X[lane], of.Y[lane]; n > 1 {
				s.products += of.XY[lane] - x*y/n
				s.xSquares += of.XX[lane] - x*x/n
				s.ySquares += of.YY[lane] - y*y/n
				s.freedom += n - 1
				s.orders *= m.factorials[int(n)]
			}
		}
	}
}

// weigh returns the evidence for a correlation r of x and y.
func (s *newsSums) weigh(x, y record, r float64) (size, df float64) {
	if s.products*r <= 0 {
		return 0, 0
	}
	// Bartlett's formula: echoes that both genes share make points count for less.
	shared := 0.0
	for i, echo := range x.echo() {
		shared += float64(echo * y.echo()[i])
	}
	freedom := s.freedom * max(x.freedom(), y.freedom())
	return min(math.Abs(s.products)/math.Sqrt(s.xSquares*s.ySquares), math.Abs(r)), freedom/(1+2*max(shared, 0)) - 1
}

// bestOf is Šidák's correction for having tried several tests: 1 - (1-p)^tests,
// in a form that keeps the digits of a small p.
func bestOf(p float64, tests int) (corrected float64) {
	for range tests {
		corrected += float64(p * (1 - corrected))
	}
	return corrected
}

package xcorr

import (
	"math"
	"slices"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/stats"
	"github.com/grnq/grnq/internal/vec"
)

// match is a regulator's correlation with a target at one lag.
type match struct {
	r   float64
	row int32 // in Input.Regulators
	lag int32 // in model.lags
}

// screen is the working memory for a batch of targets. Its fixed-point correlations
// only rule out; those that may matter are then worked out in full.
type screen struct {
	sizes     [][]int16                // by lag, then target and regulator
	best      []int16                  // by target and regulator
	responses [][vec.Queries][]float64 // by lag and target

	// The rest is for one target at a time.
	marks         vec.Marks
	high          []int32 // rows
	matches       []match
	places, atLag []int32 // among the matches
	order, worst  []uint64

	trials   trials
	findings []int32   // places among the matches
	ahead    []float64 // by lag, the target's news that much after each point
	delayed  []float64 // by finding, its news one lag before each point
	products []float64 // by rival, that times the target's news
}

func (m *model) newScreen() *screen {
	if s, ok := m.screens.Get().(*screen); ok {
		return s
	}
	size := vec.Queries * m.lags[0].panel.Rows()
	s := &screen{best: make([]int16, size), responses: make([][vec.Queries][]float64, len(m.lags))}
	for range m.lags {
		s.sizes = append(s.sizes, make([]int16, size))
	}
	return s
}

// correlateRoughly fills the screen for some targets.
func (m *model) correlateRoughly(s *screen, targets []grnq.GeneIndex) {
	clear(s.best)
	for i, lag := range m.lags {
		for k, target := range targets {
			s.responses[i][k] = lag.response(s.responses[i][k][:0], m.in, target)
		}
		lag.panel.Dots(s.sizes[i], s.best, &s.responses[i])
	}
}

// bestMatches returns the regulators to keep for the k-th target of the screen, in their
// order, each at its best lag. A tie goes to the shorter lag, and to the earlier regulator.
func (m *model) bestMatches(s *screen, k int, target grnq.GeneIndex) []match {
	rows, margin := m.lags[0].panel.Rows(), 2*m.lags[0].panel.Slack() // the first lag has the most pairs
	best := s.best[k*rows:][:rows]
	s.marks.Highest(best, m.keep+1, margin) // the target itself may be among them
	s.high = s.marks.Append(s.high[:0])
	self, isRegulator := slices.BinarySearch(m.in.Regulators, target)
	s.matches = s.matches[:0]
	for _, row := range s.high {
		if int(row) < len(m.in.Regulators) && (int(row) != self || !isRegulator) {
			s.matches = append(s.matches, match{row: row})
		}
	}
	matches := s.matches
	s.atLag = slices.Grow(s.atLag[:0], len(matches))
	for i, lag := range m.lags {
		places, n, sizes := s.atLag[:len(matches)], 0, s.sizes[i][k*rows:][:rows]
		for place, found := range matches {
			places[n] = int32(place)
			n += count(best[found.row]-sizes[found.row] <= margin)
		}
		for _, place := range places[:n] {
			vec.Prefetch(lag.row(matches[place].row))
		}
		for some := range slices.Chunk(places[:n], vec.Lanes) {
			var xs [vec.Lanes][]float64
			for lane := range xs {
				xs[lane] = lag.row(matches[some[min(lane, len(some)-1)]].row)
			}
			products := vec.Dots(s.responses[i][k], &xs)
			for lane, place := range some {
				if r, found := math.RoundToEven(products[lane]*precision)/precision, &matches[place]; math.Abs(r) > math.Abs(found.r) {
					found.r, found.lag = r, int32(i)
				}
			}
		}
	}
	matches = slices.DeleteFunc(matches, func(found match) bool { return found.r == 0 })
	return s.dropWorst(matches, len(matches)-m.keep)
}

// count lets a loop add up a choice that is as good as random, and not branch on it.
func count(chosen bool) int {
	if chosen {
		return 1
	}
	return 0
}

// dropWorst removes n matches, in place.
func (s *screen) dropWorst(matches []match, n int) []match {
	if n <= 0 {
		return matches
	}
	const placeBits = 20
	const _ uint = 1<<placeBits - grnq.MaxGenes
	s.order = s.order[:0] // the better match has the smaller number
	for place, b := range matches {
		s.order = append(s.order, uint64((2-math.Abs(b.r))*precision+0.5)<<placeBits|uint64(place))
	}
	s.worst = append(s.worst[:0], s.order...)
	bar := stats.Select(s.worst, len(matches)-n)
	kept := matches[:0]
	for place, key := range s.order {
		if key < bar {
			kept = append(kept, matches[place])
		}
	}
	return kept
}

package evidence

import (
	"math/bits"
	"slices"

	"github.com/grnq/grnq/internal/stats"
)

// ladder is distinct scores in ascending order, with an index by their leading
// bits. That spares most steps of a binary search, which every scored pair needs.
type ladder struct {
	scores []float64
	lowest uint64  // the ordinal of the first score
	shift  int     // makes a stretch of an ordinal's distance from that
	starts []int32 // of each stretch among the scores, and then their number
}

// newLadder takes over the scores, which may come in any order and more than once.
func newLadder(scores []float64) ladder {
	slices.Sort(scores)
	l := ladder{scores: slices.Compact(scores), starts: []int32{0, 0}}
	if len(l.scores) == 0 {
		return l
	}
	l.lowest = stats.Ordinal(l.scores[0])
	span := stats.Ordinal(l.scores[len(l.scores)-1]) - l.lowest
	l.shift = max(0, bits.Len64(span)-bits.Len(uint(len(l.scores))))
	l.starts = make([]int32, span>>l.shift+2)
	for _, score := range l.scores {
		l.starts[l.stretch(score)+1]++
	}
	for i := 1; i < len(l.starts); i++ {
		l.starts[i] += l.starts[i-1]
	}
	return l
}

func (l *ladder) stretch(score float64) uint64 {
	return min((max(stats.Ordinal(score), l.lowest)-l.lowest)>>l.shift, uint64(len(l.starts)-2))
}

// find returns how many of the scores are below one, and whether it is among them.
func (l *ladder) find(score float64) (below int, found bool) {
	stretch := l.stretch(score)
	first, end := int(l.starts[stretch]), int(l.starts[stretch+1])
	below, found = slices.BinarySearch(l.scores[first:end], score)
	return first + below, found
}

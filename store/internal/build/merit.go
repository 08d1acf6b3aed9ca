package build

import (
	"math/bits"

	"github.com/grnq/grnq/internal/wire"
	"github.com/grnq/grnq/store/internal/tile"
)

// merit is what makes one rule of a pair better than another: its tier, and
// then its score. The zero merit is worse than any rule's.
type merit struct {
	tier  uint64 // plus 1
	score uint64 // greater is better
}

func meritOf(rule record) merit { return merit{uint64(rule.head().tier()) + 1, ^rankKey(rule.score())} }

func (m merit) beats(other merit) bool {
	return m.tier > other.tier || m.tier == other.tier && m.score > other.score
}

// standing is a number of 128 bits that is less for the better row of a pair: by
// merit, fewer conditions, having a direction, and the shorter lag. No two are equal.
type standing struct {
	high, low uint64
	row       int
}

func (a *arranger) standingOf(r *row) (high, low uint64) {
	rule := record(a.words[r.at:])
	c, score := rule.condition(int(r.condition)), rankKey(rule.score())
	low = score<<7 | uint64(rule.head().size())
	low = (low<<1|uint64(wire.Bit[uint8](c.lag() == 0, 1)))<<12 | uint64(c.lag()+1)
	low = (low<<1|uint64(r.flags/tile.Mirrored&1))<<32 | uint64(r.id)
	low = (low<<2|uint64(c.state()))<<7 | uint64(r.condition)
	return uint64(3-rule.head().tier())<<62 | score>>2, low
}

// putBestFirst sorts the rows of one pair.
func (a *arranger) putBestFirst(rows []row) {
	a.standings, a.spareRows = resize(a.standings, 2*len(rows)), append(a.spareRows[:0], rows...)
	standings := a.standings[:len(rows)]
	for i := range rows {
		s := &standings[i]
		s.high, s.low = a.standingOf(&rows[i])
		s.row = i
	}
	for i, s := range sortStandings(standings, a.standings[len(rows):]) {
		rows[i] = a.spareRows[s.row]
	}
}

// before is 1 if s is less than other, and otherwise 0.
func (s *standing) before(other *standing) int {
	_, borrow := bits.Sub64(s.low, other.low, 0)
	_, borrow = bits.Sub64(s.high, other.high, borrow)
	return int(borrow)
}

// sortStandings is a merge sort that returns one of its two lists. Unlike
// [slices.SortFunc] it has no branch on the keys to mispredict.
func sortStandings(list, spare []standing) []standing {
	const few = 8
	for start := 0; start < len(list); start += few {
		run := list[start:min(start+few, len(list))]
		for i := range run {
			at := start
			for j := range run {
				at += run[j].before(&run[i])
			}
			spare[at] = run[i]
		}
	}
	for width := few; width < len(list); width *= 2 {
		list, spare = spare, list
		for start := 0; start < len(list); start += 2 * width {
			middle, end := min(start+width, len(list)), min(start+2*width, len(list))
			i, j, at := start, middle, start
			for ; i < middle && j < end; at++ {
				second := list[j].before(&list[i])
				spare[at] = list[i+(j-i)&-second]
				i, j = i+1-second, j+second
			}
			at += copy(spare[at:], list[i:middle])
			copy(spare[at:], list[j:end])
		}
	}
	return spare
}

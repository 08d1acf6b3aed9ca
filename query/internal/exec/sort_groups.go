package exec

import (
	"math/bits"
	"slices"
)

// NewGroupSorter returns a sorter that keeps, of the rows that agree in the first
// grouping keys, the first each. If those are few, it holds little more than them.
func NewGroupSorter(layout *Layout, keys []Key, grouping, each, memory int) *Sorter {
	s := NewSorter(layout, keys, NoLimit, memory)
	s.grouping, s.each = grouping, each
	for _, key := range keys[:grouping] {
		s.groupedBy = append(s.groupedBy, layout.columns[key.Column])
	}
	return s
}

// firstOfGroups returns a function that is shown records in order, and says which to keep.
func (s *Sorter) firstOfGroups() func(Record) bool {
	if s.each == 0 {
		return func(Record) bool { return true }
	}
	var first Record
	n := 0
	return func(r Record) bool {
		if n == 0 || s.layout.compare(s.keys[:s.grouping], first, r) != 0 {
			first, n = Record{append(first.numbers[:0], r.numbers...), append(first.texts[:0], r.texts...)}, 0
		}
		n++
		return n <= s.each
	}
}

// groupCutoffs lets a feed drop, unread, the rows that come after all that it keeps of their group.
// Only groups whose keys make a code have a cutoff; see [codesOf].
type groupCutoffs struct {
	kept int // rows left by the last trim
	// The full groups are numbered from 1. Low codes, which are the most usual, are spared the map.
	byLowCode []int32
	byCode    map[int]int32
	last      [][]float64 // by key after the grouping and then by number, the cell of the last row

	codes []int // scratch, by row
	at    []int32
	best  []uint64
}

const codeBits = bits.UintSize - 1

func (s *Sorter) hasCutoffs() bool {
	return !slices.ContainsFunc(s.groupedBy, func(c Column) bool { return c.Text != nil })
}

// noteCutoffs finds the full groups among the rows held, which are in order.
func (f *SortFeed) noteCutoffs() {
	s, c := f.sorter, &f.cutoffs
	c.kept = f.held.count
	if !s.hasCutoffs() {
		return
	}
	var copied []Column
	for _, key := range s.keys[:s.grouping] {
		copied = append(copied, Copied(Column{}, key.Column))
	}
	rows, ranking := f.scratch.All(&f.held), s.keys[s.grouping:]
	defer f.scratch.Release(rows)
	c.codes = codesOf(c.codes, codeBits, &f.scratch, copied, &f.held, rows)
	c.byLowCode, c.byCode, c.last = c.byLowCode[:0], map[int]int32{}, nil
	number := int32(0)
	for i := s.each - 1; i < f.held.count; i++ {
		code := c.codes[i]
		if code < 0 || code != c.codes[i-s.each+1] {
			continue
		}
		if number++; code >= 1<<smallGroupBits {
			c.byCode[code] = number
		} else {
			clear(extend(&c.byLowCode, max(0, code+1-len(c.byLowCode))))
			c.byLowCode[code] = number
		}
		c.last = s.layout.noteCutoff(c.last, ranking, f.held.at(i))
	}
}

// numberAll finds each code's place among the full groups, as far as the first that has none.
func (c *groupCutoffs) numberAll(codes []int, at []int32) int {
	low, at := c.byLowCode, at[:len(codes)]
	for i, code := range codes {
		if uint(code) < uint(len(low)) {
			at[i] = low[code] - 1
		} else {
			at[i] = c.byCode[code] - 1
		}
		if at[i] < 0 {
			return i
		}
	}
	return len(codes)
}

// groupContenders is [SortFeed.contenders] with a cutoff for each group.
func (f *SortFeed) groupContenders(b Batch, rows Rows) Rows {
	s, c := f.sorter, &f.cutoffs
	c.codes, c.at = codesOf(c.codes, codeBits, &f.scratch, s.groupedBy, b, rows), slices.Grow(c.at[:0], len(rows))[:len(rows)]
	codes, at, tied, ahead, n := c.codes, c.at, f.scratch.clone(rows), rows[:0], 0
	for i := 0; i < len(rows); {
		full := c.numberAll(codes[i:], at[n:])
		n += copy(tied[n:], rows[i:i+full])
		if i += full; i == len(rows) {
			break
		}
		first := i
		for i++; i < len(rows) && codes[i] == codes[first] && codes[i] >= 0; {
			i++
		}
		ahead = f.appendLeaders(ahead, b, rows[first:i])
	}
	return f.appendContenders(ahead, b, tied[:n], s.keys[s.grouping:], c.last)
}

// appendLeaders appends those of one group's rows that may be among the first that
// it keeps. It reads each key only for the rows that the keys before it leave tied.
func (f *SortFeed) appendLeaders(ahead Rows, b Batch, rows Rows) Rows {
	const mostPlaces = 64 // beyond which inserting is slow
	s, places := f.sorter, f.sorter.each
	if places > mostPlaces || len(rows) <= 2*places {
		return append(ahead, rows...)
	}
	tied := f.scratch.clone(rows)
	for _, key := range s.keys[s.grouping:] {
		column := s.layout.columns[key.Column]
		if len(tied) <= places || column.Text != nil {
			break
		}
		cells, best, n := f.scratch.Read(column, b, tied), f.cutoffs.best[:0], 0
		for _, x := range cells {
			if ordinal := key.ordinal(x); len(best) < places || ordinal < best[places-1] {
				at, _ := slices.BinarySearch(best, ordinal)
				best = slices.Insert(best[:min(len(best), places-1)], at, ordinal)
			}
		}
		cutoff := best[places-1]
		for i, x := range cells {
			if ordinal := key.ordinal(x); ordinal < cutoff {
				ahead, places = append(ahead, tied[i]), places-1
			} else if ordinal == cutoff {
				tied[n] = tied[i]
				n++
			}
		}
		tied, f.cutoffs.best = tied[:n], best
	}
	defer f.scratch.Release(tied)
	return append(ahead, tied...)
}

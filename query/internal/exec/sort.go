package exec

import (
	"errors"
	"math"
	"slices"
)

// NoLimit is the limit that keeps every row.
const NoLimit = math.MaxInt

// Sorter puts rows in order in bounded memory. With a small limit it holds
// little more than that many; otherwise it writes sorted stretches to temporary
// files and merges them.
type Sorter struct {
	layout *Layout
	keys   []Key
	limit  int
	memory int
	feeds  []*SortFeed
	// A feed that is given more than many rows lowers its limit to limitIfMany.
	limitIfMany, many int
	// If each is set, no more rows are kept of those that agree in the first grouping keys.
	grouping, each int
	groupedBy      []Column // of those keys
}

// NewSorter returns a sorter that keeps the first limit rows, which must be at
// least 1. Each feed may hold about memory bytes. Rows that the keys leave tied
// are ordered by their other columns.
func NewSorter(layout *Layout, keys []Key, limit, memory int) *Sorter {
	keys = slices.Clone(keys)
	for column := range layout.columns {
		if !slices.ContainsFunc(keys, func(k Key) bool { return k.Column == column }) {
			keys = append(keys, Key{Column: column})
		}
	}
	return &Sorter{layout: layout, keys: keys, limit: limit, memory: memory, many: NoLimit}
}

// LimitIfMore lowers the limit if any feed is given more than so many rows. Call it before any are.
func (s *Sorter) LimitIfMore(limit, rows int) { s.limitIfMany, s.many = limit, rows }

// Limit returns the limit that holds, once all rows have been added.
func (s *Sorter) Limit() int {
	limit := s.limit
	for _, f := range s.feeds {
		limit = min(limit, f.limit)
	}
	return limit
}

// SortFeed takes one goroutine's rows for a [Sorter].
type SortFeed struct {
	sorter       *Sorter
	limit, given int
	scratch      Scratch
	held, spare  Records
	order        []entry
	last         Record // the worst of limit rows seen, if full
	lastCells    [][]float64
	full         bool
	spill        spill
	cutoffs      groupCutoffs
}

// NewFeed adds a feed. It must not be called from two goroutines at once.
func (s *Sorter) NewFeed() *SortFeed {
	f := &SortFeed{sorter: s, limit: s.limit, held: Records{layout: s.layout}, spare: Records{layout: s.layout}}
	s.feeds = append(s.feeds, f)
	return f
}

// Cutoff returns a row such that none ordered after it can be in the result,
// once there is one. A scan can use it to skip rows.
func (f *SortFeed) Cutoff() (Record, bool) { return f.last, f.full }

// Add takes rows of a batch. It may alter rows.
func (f *SortFeed) Add(b Batch, rows Rows) error {
	const stretch, fewest = 1024, 64
	s := f.sorter
	for len(rows) > 0 {
		some := rows[:min(len(rows), stretch)]
		rows = rows[len(some):]
		if f.full {
			some = f.contenders(b, some)
		} else if s.each > 0 && s.hasCutoffs() {
			some = f.groupContenders(b, some)
		}
		if len(some) == 0 {
			continue
		}
		f.held.copyRows(&f.scratch, b, some)
		if f.given += len(some); f.given > s.many {
			f.limit = s.limitIfMany
		}
		if f.held.count/2 >= max(f.limit, fewest) || s.each > 0 && f.held.count/2 >= max(f.cutoffs.kept, stretch) {
			f.trim()
		}
		if f.held.bytes() > s.memory {
			f.sort()
			if err := f.spill.write(f.cursor()); err != nil {
				return err
			}
			f.held.reset()
			f.cutoffs = groupCutoffs{}
		}
	}
	return nil
}

// contenders drops the rows that come after the cutoff.
func (f *SortFeed) contenders(b Batch, rows Rows) Rows {
	f.cutoffs.at = f.cutoffs.at[:0]
	clear(extend(&f.cutoffs.at, len(rows)))
	return f.appendContenders(rows[:0], b, f.scratch.clone(rows), f.sorter.keys, f.lastCells)
}

// appendContenders appends the rows that do not come after their cutoffs, and sorts the list.
// The cutoff of tied[i] has the cell last[k][f.cutoffs.at[i]] in keys[k]. Each key is read only
// for the rows that the keys before it leave tied. It releases tied.
func (f *SortFeed) appendContenders(ahead Rows, b Batch, tied Rows, keys []Key, last [][]float64) Rows {
	for k := 0; k < len(last) && len(tied) > 0; k++ {
		key, cutoffs, at, n := keys[k], last[k], f.cutoffs.at, 0
		cells := f.scratch.Read(f.sorter.layout.columns[key.Column], b, tied)
		for i := key.passBehind(cells, cutoffs, at, 0); i < len(cells); i = key.passBehind(cells, cutoffs, at, i+1) {
			if ordinal, cutoff := key.ordinal(cells[i]), key.ordinal(cutoffs[at[i]]); ordinal < cutoff {
				ahead = append(ahead, tied[i])
			} else if ordinal == cutoff {
				tied[n], at[n] = tied[i], at[i]
				n++
			}
		}
		tied = tied[:n]
	}
	ahead = append(ahead, tied...)
	f.scratch.Release(tied)
	slices.Sort(ahead)
	return ahead
}

// passBehind goes on from cell i past those that plainly come after their cutoffs, as most do.
func (k Key) passBehind(cells, cutoffs []float64, at []int32, i int) int {
	sign, at := float64(1-2*one(k.Descending)), at[:len(cells)]
	for uint(i) < uint(len(cells)) && sign*(cells[i]-cutoffs[at[i]]) > 0 {
		i++
	}
	return i
}

// noteCutoff adds a record's cells to those of the cutoffs, as far as the keys are numbers.
func (l *Layout) noteCutoff(last [][]float64, keys []Key, r Record) [][]float64 {
	for k, key := range keys {
		if l.columns[key.Column].Text != nil {
			break
		}
		if k == len(last) {
			last = append(last, nil)
		}
		last[k] = append(last[k], l.Number(r, key.Column))
	}
	return last
}

// trim keeps only the first limit of the rows held.
func (f *SortFeed) trim() {
	f.sort()
	f.fetch(f.order)
	f.held, f.spare = f.spare, f.held
	if f.sorter.each > 0 {
		f.noteCutoffs()
	}
}

// sort orders the rows held, as far as the limit, and notes the cutoff.
func (f *SortFeed) sort() {
	s := f.sorter
	f.order = slices.Grow(f.order[:0], f.held.count)
	for i := range f.held.count {
		f.order = append(f.order, entry{record: i})
	}
	f.held.sortEntries(f.order, s.keys)
	if s.each > 0 {
		keep := s.firstOfGroups()
		f.order = slices.DeleteFunc(f.order, func(e entry) bool { return !keep(f.held.at(e.record)) })
	}
	if len(f.order) >= f.limit {
		f.order = f.order[:f.limit]
		f.last, f.full = f.held.at(f.order[f.limit-1].record).clone(), true
		f.lastCells = s.layout.noteCutoff(nil, s.keys, f.last)
	}
}

// fetch copies some of the rows held to the spare records.
func (f *SortFeed) fetch(some []entry) {
	l := f.sorter.layout
	f.spare.reset()
	f.spare.count = len(some)
	gather(extend(&f.spare.numbers, len(some)*l.numbers), f.held.numbers, l.numbers, some)
	gather(extend(&f.spare.texts, len(some)*l.texts), f.held.texts, l.texts, some)
	for _, text := range f.spare.texts {
		f.spare.textBytes += len(text)
	}
}

// gather copies records of so many cells. It goes column by column, so that no
// load waits for another.
func gather[T float64 | string](to, from []T, width int, some []entry) {
	for column := range width {
		for i := range some {
			to[i*width+column] = from[some[i].record*width+column]
		}
	}
}

// cursor walks the rows held in the order of the last sort. It fetches a few at
// a time, so that the processor waits for their scattered memory only once.
func (f *SortFeed) cursor() *cursor {
	const together = 64
	rest := f.order
	next := 0
	f.spare.reset()
	return &cursor{advance: func(r *Record) (bool, error) {
		if next == f.spare.count {
			if len(rest) == 0 {
				return false, nil
			}
			some := rest[:min(len(rest), together)]
			f.fetch(some)
			next, rest = 0, rest[len(some):]
		}
		*r, next = f.spare.at(next), next+1
		return true, nil
	}}
}

// Close removes the sorter's temporary files.
func (s *Sorter) Close() error {
	var err error
	for _, f := range s.feeds {
		err = errors.Join(err, f.spill.close())
	}
	return err
}

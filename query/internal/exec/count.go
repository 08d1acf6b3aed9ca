package exec

import (
	"context"
	"errors"
	"hash/maphash"
	"math"
	"math/bits"
	"slices"
)

// Counter counts and summarises rows by the values of some columns. Each feed
// works in a hash table, which it empties into a [Sorter] when full, so memory is
// bounded however many groups there are.
type Counter struct {
	keys      *Layout // the columns counted by
	counted   *Layout // those, the count, and the cells of each summary
	summaries []Summary
	sorter    *Sorter
	values    valueStore // for medians
	memory    int        // for each feed's groups
	forMedian int        // and for the values that it holds for one median
	feeds     []*CountFeed
}

// NewCounter returns a counter whose feeds may each hold about memory bytes.
func NewCounter(columns []Column, summaries []Summary, memory int) *Counter {
	c := &Counter{keys: NewLayout(columns), summaries: summaries}
	cells := slices.Concat(columns, make([]Column, 1+summaryCells*len(summaries)))
	for i, column := range cells {
		cells[i] = Copied(column, i)
	}
	c.counted = NewLayout(cells)
	parts := 1
	for _, s := range summaries {
		parts += one(s.Statistic == Median)
	}
	c.forMedian, memory = memory/max(1, parts-1), memory/parts
	c.memory, c.sorter = memory/4, NewSorter(c.counted, nil, NoLimit, memory/2)
	return c
}

// GroupColumns returns the readers for the batches of [Counter.Groups]: one for
// each of the columns counted by, one for the count, and one for each summary.
func GroupColumns(columns []Column, summaries int) (readers []Column) {
	for i, column := range append(slices.Clone(columns), Column{}) {
		readers = append(readers, Copied(column, i))
	}
	for i := range summaries {
		readers = append(readers, Copied(Column{}, len(columns)+1+i*summaryCells+valueCell))
	}
	return readers
}

// CountFeed takes one goroutine's rows for a [Counter].
type CountFeed struct {
	counter *Counter
	scratch Scratch
	rows    Records // the keys of the rows being added
	groups  Records
	table   []int32 // a position in groups plus 1, or 0; open addressing
	seed    maphash.Seed
	sorted  *SortFeed
	medians []medianFeed // by summary
	total   int64        // of rows that are only counted, by nothing
	places  []int        // by row being added, where its group's count is in groups
	small   smallGroups
}

// NewFeed adds a feed. It must not be called from two goroutines at once.
func (c *Counter) NewFeed() *CountFeed {
	f := &CountFeed{
		counter: c, rows: Records{layout: c.keys}, groups: Records{layout: c.counted},
		table: make([]int32, 256), seed: maphash.MakeSeed(), sorted: c.sorter.NewFeed(),
	}
	f.medians = make([]medianFeed, len(c.summaries))
	c.feeds = append(c.feeds, f)
	return f
}

// Add counts rows of a batch. It may alter rows.
func (f *CountFeed) Add(b Batch, rows Rows) error {
	keys, summarised := f.counter.keys, len(f.counter.summaries) > 0
	f.places = f.places[:0]
	switch {
	case keys.texts > 0:
		f.place(b, rows)
	case summarised:
		f.placeSmall(b, rows)
	case len(keys.columns) == 0:
		f.total += int64(len(rows))
	default:
		f.place(b, f.small.add(&f.scratch, keys.columns, b, rows))
	}
	cells := f.groups.numbers
	for _, at := range f.places {
		cells[at]++
	}
	if len(f.places) > 0 {
		f.summarise(b, rows)
	}
	if f.groups.bytes() > f.counter.memory || slices.ContainsFunc(f.medians, func(m medianFeed) bool { return m.bytes() > f.counter.forMedian }) {
		return f.flush(f.counter.values.write)
	}
	return nil
}

// place finds or makes the group of each row, and appends it to places.
func (f *CountFeed) place(b Batch, rows Rows) {
	keys, width := f.counter.keys, f.counter.counted.numbers
	f.rows.reset()
	f.rows.copyRows(&f.scratch, b, rows)
	for i, x := range f.rows.numbers { // equal cells must have equal bits
		if f.rows.numbers[i] = x + 0; math.IsNaN(x) {
			f.rows.numbers[i] = math.NaN()
		}
	}
	for i := range rows {
		key := f.rows.at(i)
		place := f.find(key)
		if *place == 0 {
			f.groups.add(key)
			clear(extend(&f.groups.numbers, width-keys.numbers))
			*place = int32(f.groups.count)
		}
		f.places = append(f.places, int(*place-1)*width+keys.numbers)
		if 2*f.groups.count > len(f.table) {
			f.growTable()
		}
	}
}

// placeSmall is place, but it looks up a group with small keys only once.
func (f *CountFeed) placeSmall(b Batch, rows Rows) {
	g := &f.small
	positions := g.locate(&f.scratch, f.counter.keys.columns, b, rows)
	f.places = slices.Grow(f.places, len(rows))
	places := f.places[:len(rows)]
	for i := g.known(positions, places); i < len(rows); i += g.known(positions[i:], places[i:]) {
		at := positions[i]
		if f.places = places[:i]; at < 0 {
			f.place(b, rows[i:])
			return
		}
		f.place(b, rows[i:i+1])
		clear(extend(&g.places, max(0, at+1-len(g.places))))
		g.places[at] = places[i] + 1
	}
	f.places = places
}

// find returns the place in the table that holds the key's group, or should.
func (f *CountFeed) find(key Record) *int32 {
	var hash uint64
	for _, x := range key.numbers {
		high, low := bits.Mul64(hash^bits.ReverseBytes64(math.Float64bits(x))+1, 0x9e3779b97f4a7c15)
		hash = high ^ low
	}
	for _, text := range key.texts {
		hash = 31*hash + maphash.String(f.seed, text)
	}
	hash ^= hash >> 32
	for mask := uint64(len(f.table) - 1); ; hash++ {
		place := &f.table[hash&mask]
		if *place == 0 || f.groups.at(int(*place-1)).startsWith(key) {
			return place
		}
	}
}

func (r Record) startsWith(key Record) bool {
	for i, x := range key.numbers {
		if math.Float64bits(x) != math.Float64bits(r.numbers[i]) {
			return false
		}
	}
	return slices.Equal(r.texts, key.texts)
}

// split parts a group into its key, and its count and summaries.
func (c *Counter) split(group Record) (key Record, cells []float64) {
	return Record{group.numbers[:c.keys.numbers], group.texts}, group.numbers[c.keys.numbers:]
}

func (f *CountFeed) growTable() {
	f.table = make([]int32, 2*len(f.table))
	for i := range f.groups.count {
		key, _ := f.counter.split(f.groups.at(i))
		*f.find(key) = int32(i + 1)
	}
}

// flush hands the groups to the sorter, and their values for medians to a store.
func (f *CountFeed) flush(store func([]byte) (int64, error)) error {
	c := f.counter
	for i := range f.medians {
		if m := &f.medians[i]; len(m.values) > 0 {
			if err := m.release(f.groups.numbers, c.keys.numbers+1+i*summaryCells, c.counted.numbers, store); err != nil {
				return err
			}
		}
	}
	rows := f.scratch.All(&f.groups)
	err := f.sorted.Add(&f.groups, rows)
	f.scratch.Release(rows)
	f.groups.reset()
	clear(f.table)
	clear(f.small.places)
	return err
}

// Groups hands over the groups with their counts and summaries, once all rows
// have been added. With no columns to count by there is one group, even of no rows.
func (c *Counter) Groups(ctx context.Context, emit func(Batch) error) error {
	out := &Records{layout: c.counted}
	var total int64
	for _, f := range c.feeds {
		total += f.total
		f.small.appendTo(&f.groups)
		if err := f.flush(c.values.keep); err != nil {
			return err
		}
	}
	if len(c.keys.columns) == 0 {
		out.add(Record{numbers: make([]float64, c.counted.numbers)})
		out.numbers[0] = float64(total)
	}
	stretches := make([][]stretch, len(c.summaries)) // by summary, the last group's values for a median
	var medians []median
	last := func() int { return len(out.numbers) - (c.counted.numbers - c.keys.numbers) }
	finish := func(all bool) error {
		if out.count > 0 {
			medians = c.finish(out.numbers, last(), stretches, medians)
		}
		if !all && out.count < batchSize {
			return nil
		}
		err := c.values.findMedians(ctx, medians, out.numbers, len(c.feeds), c.forMedian)
		if medians = medians[:0]; err == nil {
			err = emit(out)
		}
		out.reset()
		return err
	}
	for group, err := range c.sorter.Records(ctx) {
		if err != nil {
			return err
		}
		key, cells := c.split(group)
		if out.count == 0 || !out.at(out.count-1).startsWith(key) {
			if err := finish(false); err != nil {
				return err
			}
			out.add(key)
			clear(extend(&out.numbers, len(cells)))
		}
		c.merge(out.numbers[last():], cells, stretches)
	}
	return finish(true)
}

// Close removes the counter's temporary files.
func (c *Counter) Close() error { return errors.Join(c.sorter.Close(), c.values.close()) }

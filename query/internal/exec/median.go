package exec

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/grnq/grnq/internal/parallel"
	"github.com/grnq/grnq/internal/stats"
)

// medianFeed gathers one goroutine's values for a median.
type medianFeed struct {
	values []float64
	places []int32 // by value, where its group's cells for the median are

	byGroup []byte // scratch
}

// hold takes the known values, whose groups' cells lie at an offset from their places.
func (m *medianFeed) hold(values []float64, places []int, groups []float64, offset int) {
	before, n := len(m.values), 0
	held, heldAt := extend(&m.values, len(values)), extend(&m.places, len(values))
	for i, at := range places[:len(values)] {
		if x := values[i]; isFinite(x) {
			held[n], heldAt[n] = x, int32(at+offset)
			groups[at+offset+knownCell]++
			n++
		}
	}
	m.values, m.places = m.values[:before+n], m.places[:before+n]
}

// bytes allows for the room to grow, and for byGroup.
func (m *medianFeed) bytes() int { return 32 * len(m.values) }

// release stores the values group by group, and puts in each group's cell where its own begin.
// The cells of the groups are width apart, from first on.
func (m *medianFeed) release(groups []float64, first, width int, store func([]byte) (int64, error)) error {
	next, end := make([]int32, len(groups)), int32(0)
	for at := first; at < len(groups); at += width {
		next[at], groups[at+valueCell] = end, float64(end)
		end += int32(groups[at+knownCell])
	}
	m.byGroup = m.byGroup[:0]
	byGroup, values := extend(&m.byGroup, 8*len(m.values)), m.values[:len(m.places)]
	for i, at := range m.places {
		to := 8 * int(next[at])
		be.PutUint64(byGroup[to:to+8:to+8], math.Float64bits(values[i]))
		next[at]++
	}
	start, err := store(byGroup)
	for at := first; at < len(groups); at += width {
		groups[at+valueCell] += float64(start)
	}
	m.values, m.places = m.values[:0], m.places[:0]
	return err
}

// stretch is some of a group's values in a [valueStore].
type stretch struct {
	at    int64
	count int
}

// valueStore numbers the values for medians. First come those that feeds had no
// room for, which are in a file, and then those that they held at the end.
type valueStore struct {
	tempFile
	writing sync.Mutex
	kept    []byte
}

// write returns the number of the first value. It is safe for concurrent use.
func (s *valueStore) write(values []byte) (int64, error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	start := s.size / 8
	return start, s.append(values)
}

// keep is write for the values that stay in memory.
func (s *valueStore) keep(values []byte) (int64, error) {
	start := (s.size + int64(len(s.kept))) / 8
	s.kept = append(s.kept, values...)
	return start, nil
}

// median is one that is yet to be found.
type median struct {
	cell      int // where it goes
	count     int
	stretches []stretch
}

// findMedians puts them in their cells, on some threads that may each use about memory bytes.
func (s *valueStore) findMedians(ctx context.Context, medians []median, cells []float64, threads, memory int) error {
	return parallel.Workers(ctx, len(medians), threads, func() func(context.Context, int) error {
		r := &valueReader{valueStore: s}
		return func(_ context.Context, i int) (err error) {
			cells[medians[i].cell], err = r.median(medians[i].stretches, medians[i].count, memory)
			return err
		}
	})
}

// valueReader is one goroutine's view of a [valueStore].
type valueReader struct {
	*valueStore
	raw    []byte
	values []float64
}

// read appends the values of a stretch to those read.
func (r *valueReader) read(one stretch) error {
	var raw []byte
	if at := 8*one.at - r.size; at >= 0 {
		raw = r.kept[at:]
	} else {
		r.raw = r.raw[:0]
		raw = extend(&r.raw, 8*one.count)
		if _, err := r.file.ReadAt(raw, 8*one.at); err != nil {
			return spillError(err)
		}
	}
	values := extend(&r.values, one.count)
	for i := range values {
		values[i] = math.Float64frombits(be.Uint64(raw[8*i : 8*i+8 : 8*i+8]))
	}
	return nil
}

// median returns that of the count values of some stretches, within about memory bytes.
func (r *valueReader) median(stretches []stretch, count, memory int) (float64, error) {
	if 8*count <= memory {
		r.values = slices.Grow(r.values[:0], count)
		for _, one := range stretches {
			if err := r.read(one); err != nil {
				return 0, err
			}
		}
		return stats.Median(r.values), nil
	}
	upper, err := r.nth(stretches, count/2)
	if err != nil || count%2 == 1 {
		return upper, err
	}
	lower, err := r.nth(stretches, count/2-1)
	return lower/2 + upper/2, err
}

// nth returns the value that has n before it in order. Each pass over the values
// counts them by one more digit of their ordinals.
func (r *valueReader) nth(stretches []stretch, n int) (value float64, _ error) {
	const digitBits = 11
	var settled, prefix uint64 // the mask of the digits so far, and those digits
	for shift := uint(64 / digitBits * digitBits); shift < 64; shift -= digitBits {
		var counts [1 << digitBits]int
		var examples [1 << digitBits]float64
		for _, one := range stretches { // each of which once fitted in a feed
			r.values = r.values[:0]
			if err := r.read(one); err != nil {
				return 0, err
			}
			for _, x := range r.values {
				if ordinal := (Key{}).ordinal(x); ordinal&settled == prefix {
					digit := ordinal >> shift % (1 << digitBits)
					counts[digit], examples[digit] = counts[digit]+1, x
				}
			}
		}
		digit := 0
		for ; n >= counts[digit]; digit++ {
			n -= counts[digit]
		}
		if value = examples[digit]; counts[digit] == 1 {
			break
		}
		settled, prefix = math.MaxUint64<<shift, prefix|uint64(digit)<<shift
	}
	return value, nil
}

package build

import (
	"context"
	"math"
	"math/bits"
	"runtime"
	"slices"

	"github.com/grnq/grnq/internal/parallel"
	"github.com/grnq/grnq/internal/stats"
)

// An edge's rank is the number of its run's edges that score at least as high, so
// that a tie earns nothing. Unknown scores tie for last.
//
// To sort all the scores and then find each would miss the cache at every step. So
// each block deals its scores into bands, each band is ranked by itself, and the
// block takes the ranks back in the order that it dealt them.

// rankKey maps scores to integers that ascend from the best.
func rankKey(score float64) uint64 { return ^stats.Ordinal(score) }

// keyList is some keys, and after [rankAll] their ranks.
type keyList struct {
	keys   []uint64 // by band once they are dealt
	bands  []uint8  // of each key, in their first order
	starts []int32  // of each band in keys, and the end of the last
}

// takeRanks empties the list, and returns its ranks in the first order of their keys.
func (l *keyList) takeRanks(ranks []uint32) []uint32 {
	ranks = resize(ranks, 2*len(l.keys))
	ranks, dealt, next := ranks[:len(l.keys)], ranks[len(l.keys):], l.starts
	for i, rank := range l.keys { // in order, which is the quick way into the cache
		dealt[i] = uint32(rank)
	}
	for i, band := range l.bands {
		ranks[i] = dealt[next[band]]
		next[band]++
	}
	*l = keyList{}
	return ranks
}

func (l *keyList) band(i int) []uint64 { return l.keys[l.starts[i]:l.starts[i+1]] }

// rankAll gives each key the number of keys, in all the lists, that are no greater.
func rankAll(ctx context.Context, lists []keyList) error {
	floors := bandFloors(lists)
	rankers := make([]ranker, runtime.GOMAXPROCS(0))
	each := func(n int, do func(r *ranker, i int)) error {
		idle := rankers
		return parallel.Workers(ctx, n, len(idle), func() func(context.Context, int) error {
			r := &idle[0]
			idle = idle[1:]
			return func(_ context.Context, i int) error { do(r, i); return nil }
		})
	}
	if err := each(len(lists), func(r *ranker, i int) { r.deal(&lists[i], floors) }); err != nil {
		return err
	}
	below := make([]uint64, len(floors)+1) // the keys of the bands before each
	for _, l := range lists {
		for band, start := range l.starts {
			below[band] += uint64(start)
		}
	}
	return each(len(floors), func(r *ranker, band int) {
		if next := floors[band] + 1; next != 0 && !slices.Contains(floors, next) {
			r.rank(lists, band, below[band])
			return
		}
		for _, l := range lists { // all one key, of which there may be any number
			for i := l.starts[band]; i < l.starts[band+1]; i++ {
				l.keys[i] = below[band+1]
			}
		}
	})
}

// bandFloors cuts the range of keys into bands that hold about as many each, and
// returns the least key of each. A key that is common gets a band to itself.
func bandFloors(lists []keyList) []uint64 {
	const keysPerBand, mostBands, samplesPerBand = 2048, 1 << 8, 8
	total := 0
	for _, l := range lists {
		total += len(l.keys)
	}
	bands := min(mostBands, total/keysPerBand+1)
	sample, step, at := make([]uint64, 0, 2*bands*samplesPerBand), max(1, total/bands/samplesPerBand), 0
	for _, l := range lists {
		for ; at < len(l.keys); at += step {
			sample = append(sample, l.keys[at])
		}
		at -= len(l.keys)
	}
	slices.Sort(sample)
	floors := []uint64{0}
	for band := 1; band < bands; band++ {
		if key, last := sample[band*len(sample)/bands], floors[len(floors)-1]; key > last {
			floors = append(floors, key)
		} else if key == last && key < math.MaxUint64 {
			floors = append(floors, key+1)
		}
	}
	return floors
}

// ranker is one goroutine's scratch space.
type ranker struct {
	keys, slotted []uint64
	starts        []int32
}

// deal sorts a list's keys by band, and keeps the order of those in one band.
func (r *ranker) deal(l *keyList, floors []uint64) {
	r.keys = append(r.keys[:0], l.keys...)
	bands, starts := make([]uint8, len(l.keys)), make([]int32, len(floors)+1)
	for n := len(floors); n > 1; n -= n / 2 { // a step of every key's search at a time, so that none waits for another
		half, upper := uint8(n/2), floors[n/2:]
		for i, key := range r.keys[:len(bands)] {
			bands[i] += half & uint8(less(key, upper[bands[i]])-1)
		}
	}
	for _, band := range bands {
		starts[band]++
	}
	accumulate(starts)
	for i, key := range slices.Backward(r.keys) {
		starts[bands[i]]--
		l.keys[starts[bands[i]]] = key
	}
	l.bands, l.starts = bands, starts
}

// rank replaces the keys of one band by their ranks. So narrow a band is spread
// evenly as a rule, so that slots of equal width get only a key or two each.
func (r *ranker) rank(lists []keyList, band int, below uint64) {
	keys := r.keys[:0]
	for i := range lists {
		keys = append(keys, lists[i].band(band)...)
	}
	if r.keys = keys; len(keys) == 0 {
		return
	}
	const few = 4
	low, high := slices.Min(keys), slices.Max(keys)
	shift := uint(bits.Len64((high-low)/uint64(2*len(keys)))) % 64
	r.starts, r.slotted = resize(r.starts, int((high-low)>>shift)+2), resize(r.slotted, len(keys)+few)
	starts, slotted := r.starts, r.slotted
	clear(starts)
	for _, key := range keys {
		starts[(key-low)>>shift]++
	}
	accumulate(starts)
	for _, key := range keys {
		at := &starts[(key-low)>>shift]
		*at--
		slotted[*at] = key
	}
	for i := range few {
		slotted[len(keys)+i] = math.MaxUint64
	}
	for i, end := range starts[1:] {
		if end-starts[i] > few {
			slices.Sort(slotted[starts[i]:end])
		}
	}
	for i, key := range keys {
		slot := (key - low) >> shift
		start, end := starts[slot], starts[slot+1]
		if end-start > few {
			keys[i] = below + uint64(start) + countUpTo(slotted[start:end], key)
			continue
		}
		near := (*[few]uint64)(slotted[start:]) // any that are of later slots are greater
		greater := less(key, near[0]) + less(key, near[1]) + less(key, near[2]) + less(key, near[3])
		keys[i] = below + min(uint64(start)+few-greater, uint64(end))
	}
	for i := range lists {
		keys = keys[copy(lists[i].band(band), keys):]
	}
}

// accumulate turns counts into the place at which each ends.
func accumulate(counts []int32) {
	var sum int32
	for i, n := range counts {
		sum += n
		counts[i] = sum
	}
}

// less is 1 if x is less than y, and otherwise 0. It has no branch to mispredict.
func less(x, y uint64) uint64 {
	_, borrow := bits.Sub64(x, y, 0)
	return borrow
}

// countUpTo counts the sorted keys that are at most key, as the first must be.
func countUpTo(keys []uint64, key uint64) uint64 {
	var last uint64
	for n := uint64(len(keys)); n > 1; n -= n / 2 {
		last += n / 2 & (less(key, keys[last+n/2]) - 1)
	}
	return last + 1
}

package exec

import (
	"container/heap"
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/grnq/grnq/internal/parallel"
)

// cursor walks one sorted stretch of records.
type cursor struct {
	record  Record
	lead    lead
	advance func(*Record) (more bool, err error)
}

// merger is a heap of cursors, the one at the first record on top.
type merger struct {
	layout        *Layout
	keys, leading []Key
	cursors       []*cursor
}

func (m *merger) Len() int      { return len(m.cursors) }
func (m *merger) Swap(i, j int) { m.cursors[i], m.cursors[j] = m.cursors[j], m.cursors[i] }
func (m *merger) Push(c any)    { m.cursors = append(m.cursors, c.(*cursor)) }

func (m *merger) Less(i, j int) bool {
	a, b := m.cursors[i], m.cursors[j]
	if a.lead != b.lead {
		return a.lead.before(b.lead)
	}
	return m.layout.compare(m.keys[len(m.leading):], a.record, b.record) < 0
}

func (m *merger) Pop() any {
	last := m.cursors[len(m.cursors)-1]
	m.cursors = m.cursors[:len(m.cursors)-1]
	return last
}

func (m *merger) advance(c *cursor) (more bool, err error) {
	if more, err = c.advance(&c.record); more {
		c.lead = m.layout.leadOf(m.leading, c.record.numbers)
	}
	return more, err
}

// run yields the first limit records of all the cursors, in order.
func (m *merger) run(cursors []*cursor, limit int, yield func(*Record) error) error {
	for _, c := range cursors {
		if more, err := m.advance(c); err != nil {
			return err
		} else if more {
			heap.Push(m, c)
		}
	}
	for n := 0; n < limit && m.Len() > 0; n++ {
		first := m.cursors[0]
		if err := yield(&first.record); err != nil {
			return err
		}
		more, err := m.advance(first)
		switch {
		case err != nil:
			return err
		case more:
			heap.Fix(m, 0)
		default:
			heap.Pop(m)
		}
	}
	return nil
}

// batchSize is the most records that are handed over at once.
const batchSize = 256

// Batches hands over the rows in order, once all have been added. [Copied] reads
// them. The next batch is merged while emit has the last.
func (s *Sorter) Batches(ctx context.Context, emit func(*Records) error) error {
	const ahead = 6
	ctx, stop := context.WithCancel(ctx)
	filled := make(chan *Records, ahead)
	var failure error
	go func() {
		defer close(filled)
		var ring [ahead + 2]Records // with one being filled, and one being read
		failure = s.merge(ctx, ring[:], filled)
	}()
	defer func() {
		for stop(); <-filled != nil; {
			continue // until the merge has let go of the feeds
		}
	}()
	for batch := range filled {
		if err := emit(batch); err != nil {
			return err
		}
	}
	return failure
}

// merge fills one batch of the ring after another, and sends it.
func (s *Sorter) merge(ctx context.Context, ring []Records, filled chan<- *Records) error {
	cursors := make([][]*cursor, len(s.feeds))
	if err := parallel.Each(ctx, len(s.feeds), len(s.feeds), func(_ context.Context, i int) error {
		s.feeds[i].sort()
		cursors[i] = append(s.feeds[i].spill.cursors(s.layout), s.feeds[i].cursor())
		return nil
	}); err != nil {
		return err
	}
	for i := range ring {
		ring[i].layout = s.layout
	}
	m, keep, out, sent := merger{layout: s.layout, keys: s.keys, leading: s.layout.leading(s.keys)}, s.firstOfGroups(), &ring[0], 0
	err := m.run(slices.Concat(cursors...), s.Limit(), func(r *Record) error {
		if keep(*r) {
			out.add(*r)
		}
		if out.count < batchSize {
			return nil
		}
		filled <- out
		sent++
		out = &ring[sent%len(ring)]
		out.reset()
		return ctx.Err()
	})
	if err == nil {
		filled <- out
	}
	return err
}

var errStopped = errors.New("stopped")

// Records yields the rows of [Sorter.Batches]. A record is valid until the next one.
func (s *Sorter) Records(ctx context.Context) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		err := s.Batches(ctx, func(batch *Records) error {
			for i := range batch.count {
				if !yield(batch.at(i), nil) {
					return errStopped
				}
			}
			return nil
		})
		if err != nil && !errors.Is(err, errStopped) {
			yield(Record{}, err)
		}
	}
}

package tabular

import (
	"cmp"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// Each makes each remaining row the current one, and calls visit. It returns the first error in the
// file's order, whether that is visit's or its own, and then the reader has no further use.
//
// Several goroutines each read a block, split its rows and parse their cells in the numeric columns.
// They take turns to visit them, so that rows never pass from one core's cache to another's.
// If there are numeric columns, visit must not change the cells. It cannot rely on AfterGap.
func (r *Reader) Each(visit func() error, numeric ...int) error {
	const mostThreads = 4 // more would only wait for their turns
	var (
		source  = *r
		reading sync.Mutex
		last    = make(chan error, 1) // what came of all the blocks that have been taken
		failed  atomic.Bool
		threads sync.WaitGroup
	)
	last <- nil
	numeric = slices.DeleteFunc(slices.Clone(numeric), func(column int) bool { return column < 0 })
	take := func() (batch *Reader, before <-chan error, after chan<- error) {
		reading.Lock()
		defer reading.Unlock()
		if failed.Load() {
			return nil, nil, nil
		}
		if batch = source.Batch(); batch != nil {
			before, last = last, make(chan error, 1)
		}
		return batch, before, last
	}
	for range min(runtime.GOMAXPROCS(0), mostThreads) {
		threads.Go(func() {
			var s shelf
			for batch, before, after := take(); batch != nil; batch, before, after = take() {
				s.fill(batch, numeric)
				err := <-before
				for err == nil && len(s.rows) > 0 {
					err = s.visit(&r.Row, visit)
					s.fill(batch, numeric) // nothing, unless the block has very many cells
				}
				if err = cmp.Or(err, batch.err); err != nil {
					failed.Store(true)
				}
				after <- err
			}
		})
	}
	threads.Wait()
	return cmp.Or(<-last, source.err)
}

// shelf is some rows that wait to be visited.
type shelf struct {
	rows    []shelvedRow
	cells   []string
	numbers []float64 // one for each cell, if any column is numeric
}

type shelvedRow struct{ line, end int }

func (s *shelf) fill(r *Reader, numeric []int) {
	const mostCells = 1 << 17
	lines := r.Buffered()
	cells := min(lines*r.width, mostCells)
	s.rows, s.cells, s.numbers = slices.Grow(s.rows[:0], min(lines, mostCells)), slices.Grow(s.cells[:0], cells), slices.Grow(s.numbers[:0], cells*min(1, len(numeric)))
	mark := r.layout.decimal.mark()
	for r.Cells = s.cells; len(s.cells) < mostCells && r.Next(); r.Cells = s.cells[len(s.cells):] { // so it splits them in place
		first := len(s.cells)
		s.cells = append(s.cells, r.Cells...)
		if s.rows = append(s.rows, shelvedRow{r.Line, len(s.cells)}); len(numeric) == 0 {
			continue
		}
		s.numbers = slices.Grow(s.numbers, len(r.Cells))[:len(s.cells)]
		for i := first; i < len(s.cells); i++ {
			s.numbers[i] = math.NaN()
		}
		for _, column := range numeric {
			if x, n := parseDigits(r.Cell(column), mark); n > 0 && n == len(r.Cells[column]) {
				s.numbers[first+column] = x
			}
		}
	}
}

func (s *shelf) visit(current *Row, visit func() error) error {
	first := 0
	for _, row := range s.rows {
		if current.Line, current.Cells = row.line, s.cells[first:row.end:row.end]; len(s.numbers) > 0 {
			current.numbers = s.numbers[first:row.end]
		}
		if err := visit(); err != nil {
			return err
		}
		first = row.end
	}
	return nil
}

package exec

import (
	"math"
	"slices"

	"github.com/grnq/grnq/internal/text"
)

// Filter narrows rows, in place, to those that meet a condition. The nil Filter
// keeps them all.
type Filter func(s *Scratch, b Batch, rows Rows) Rows

// Apply runs the filter, which may be nil.
func (f Filter) Apply(s *Scratch, b Batch, rows Rows) Rows {
	s.texts = s.texts[:0]
	return f.narrow(s, b, rows)
}

// narrow is Apply for a part of a filter, which shares the texts read so far.
func (f Filter) narrow(s *Scratch, b Batch, rows Rows) Rows {
	if f == nil || len(rows) == 0 {
		return rows
	}
	return f(s, b, rows)
}

// And keeps the rows that all the filters keep.
func And(filters ...Filter) Filter {
	filters = slices.DeleteFunc(slices.Clone(filters), func(f Filter) bool { return f == nil })
	if len(filters) == 0 {
		return nil
	}
	return func(s *Scratch, b Batch, rows Rows) Rows {
		for _, filter := range filters {
			rows = filter.narrow(s, b, rows)
		}
		return rows
	}
}

// Or keeps the rows that any of the filters keeps.
func Or(filters ...Filter) Filter {
	return func(s *Scratch, b Batch, rows Rows) Rows {
		failed := s.clone(rows)
		for _, filter := range filters {
			passed := filter.narrow(s, b, s.clone(failed))
			failed = without(failed, passed)
			s.Release(passed)
		}
		rows = without(rows, failed)
		s.Release(failed)
		return rows
	}
}

// without removes from rows, in place, some that it holds.
func without(rows, some Rows) Rows {
	if len(some) == 0 {
		return rows
	}
	n, at := 0, 0
	for _, row := range rows {
		rows[n] = row
		match := one(at < len(some) && some[at] == row)
		at, n = at+match, n+1-match
	}
	return rows[:n]
}

// one compiles to no branch, so filters cost the same however the rows fall.
func one(is bool) int {
	if is {
		return 1
	}
	return 0
}

// Between keeps the rows whose number is at least low and at most high.
func Between(c Column, low, high float64) Filter {
	if c.keeping != nil {
		return c.keeping(func(x float64) bool { return low <= x && x <= high })
	}
	return func(s *Scratch, b Batch, rows Rows) Rows { return keepBetween(rows, s.Read(c, b, rows), low, high) }
}

// Coded keeps the rows whose code is marked.
func Coded(c Column, marked []bool) Filter {
	if c.keeping != nil {
		return c.keeping(func(x float64) bool { return x < float64(len(marked)) && marked[int(x)] })
	}
	return func(s *Scratch, b Batch, rows Rows) Rows { return keepMarked(rows, s.Read(c, b, rows), marked) }
}

// Numbers keeps the rows whose number, known or not, passes a test.
func Numbers(c Column, test func(float64) bool) Filter {
	if c.keeping != nil {
		return c.keeping(test)
	}
	return func(s *Scratch, b Batch, rows Rows) Rows { return keepPassing(rows, s.Read(c, b, rows), test) }
}

// The loops stand outside the closures, where the compiler can inline what they call.

func keepBetween(rows Rows, cells []float64, low, high float64) Rows {
	n := 0
	for i, x := range cells[:len(rows)] {
		rows[n] = rows[i]
		n += one(x >= low) & one(x <= high)
	}
	return rows[:n]
}

func keepMarked(rows Rows, codes []float64, marked []bool) Rows {
	n := 0
	for i, x := range codes[:len(rows)] {
		if !math.IsNaN(x) {
			rows[n] = rows[i]
			n += one(marked[int(x)])
		}
	}
	return rows[:n]
}

func keepPassing(rows Rows, cells []float64, test func(float64) bool) Rows {
	n := 0
	for i, x := range cells[:len(rows)] {
		rows[n] = rows[i]
		n += one(test(x))
	}
	return rows[:n]
}

// Texts keeps the rows whose text, known or not, passes a test.
// The parts of a filter that test the same column read each text once.
func Texts(c *Column, test func(*text.Folded) bool) Filter {
	return func(s *Scratch, b Batch, rows Rows) Rows {
		cells, n := s.textsOf(c, b), 0
		for _, row := range rows {
			cell := &cells[row]
			if !cell.read {
				*cell = foldedCell{text.Fold(c.Text(b, row)), true}
			}
			rows[n] = row
			n += one(test(&cell.Folded))
		}
		return rows[:n]
	}
}

// foldedColumn is the texts that a filter has read of one column, by row.
type foldedColumn struct {
	of    *Column
	cells []foldedCell
}

type foldedCell struct {
	text.Folded
	read bool
}

func (s *Scratch) textsOf(c *Column, b Batch) []foldedCell {
	if at := slices.IndexFunc(s.texts, func(held foldedColumn) bool { return held.of == c }); at >= 0 {
		return s.texts[at].cells
	}
	held := &extend(&s.texts, 1)[0]
	held.of, held.cells = c, held.cells[:0]
	clear(extend(&held.cells, b.Len()))
	return held.cells
}

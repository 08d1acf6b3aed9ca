// Package exec filters, summarises and sorts rows, a column of a batch at a time.
// It knows nothing of genes or stores: a cell is a number, which may be a code
// for a name, or free text. NaN and the empty text are unknown.
//
// Work is spread over goroutines by giving each its own [Scratch] and feeds.
// Results never depend on how the rows were divided among them.
package exec

import (
	"slices"
)

// Batch is some rows of a table. Only the table's columns know its type.
type Batch interface{ Len() int }

// Rows is ascending positions in a batch.
type Rows []int32

// Scratch is one goroutine's working memory. The zero Scratch is ready for use.
type Scratch struct {
	every   Rows // 0, 1, 2, ...
	numbers []float64
	spare   []Rows
	texts   []foldedColumn // of the batch being filtered
}

// All returns every position of a batch. Give it back with [Scratch.Release].
func (s *Scratch) All(b Batch) Rows {
	for len(s.every) < b.Len() {
		s.every = append(s.every, int32(len(s.every)))
	}
	return s.clone(s.every[:b.Len()])
}

func (s *Scratch) clone(rows Rows) Rows {
	var spare Rows
	if last := len(s.spare) - 1; last >= 0 {
		spare, s.spare = s.spare[last], s.spare[:last]
	}
	return append(spare[:0], rows...)
}

// Release lets the memory of rows be used again.
func (s *Scratch) Release(rows Rows) { s.spare = append(s.spare, rows) }

// Read returns a column's numbers, which are valid until the next Read and must not be changed.
func (s *Scratch) Read(c Column, b Batch, rows Rows) []float64 {
	if n := len(rows); c.cells != nil && n > 0 && int(rows[n-1]-rows[0]) == n-1 {
		return c.cells(b)[rows[0]:][:n]
	}
	s.numbers = slices.Grow(s.numbers[:0], len(rows))[:len(rows)]
	c.Numbers(b, rows, s.numbers)
	return s.numbers
}

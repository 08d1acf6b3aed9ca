package xcorr

import (
	"sync"

	"github.com/grnq/grnq"
)

// byGene is a table whose row for a gene is worked out when it is first read: a copy
// of the data for the null test needs few. It is one run of memory, because regulators
// are visited at random.
type byGene[T any] struct {
	cells  []T
	width  int
	filled []sync.Once
	fill   func(gene grnq.GeneIndex, row []T) // is given zeros
}

func newByGene[T any](genes, width int, fill func(grnq.GeneIndex, []T)) byGene[T] {
	return byGene[T]{make([]T, genes*width), width, make([]sync.Once, genes), fill}
}

func (t *byGene[T]) of(gene grnq.GeneIndex) []T {
	row := t.place(gene)
	t.filled[gene].Do(func() { t.fill(gene, row) })
	return row
}

// place returns a gene's row, which may not have been filled yet.
func (t *byGene[T]) place(gene grnq.GeneIndex) []T { return t.cells[int(gene)*t.width:][:t.width] }

package xcorr

import (
	"sync"
	"sync/atomic"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/vec"
)

// byGene is a table whose row for a gene is worked out when it is first read: a copy
// of the data for the null test needs few. It is one run of memory, because regulators
// are visited at random.
type byGene[T any] struct {
	cells  []T
	width  int
	filled []atomic.Uint64                    // a bit for each gene
	locks  []sync.Mutex                       // one for each word of filled
	fill   func(gene grnq.GeneIndex, row []T) // is given zeros
}

func newByGene[T any](genes, width int, fill func(grnq.GeneIndex, []T)) byGene[T] {
	words := (genes + 63) / 64
	return byGene[T]{make([]T, genes*width), width, make([]atomic.Uint64, words), make([]sync.Mutex, words), fill}
}

func (t *byGene[T]) of(gene grnq.GeneIndex) []T {
	if !t.has(gene) {
		t.add(gene)
	}
	return t.place(gene)
}

func (t *byGene[T]) has(gene grnq.GeneIndex) bool { return t.filled[gene>>6].Load()>>(gene&63)&1 != 0 }

func (t *byGene[T]) add(gene grnq.GeneIndex) {
	t.locks[gene>>6].Lock()
	defer t.locks[gene>>6].Unlock()
	if !t.has(gene) {
		t.fill(gene, t.place(gene))
		t.filled[gene>>6].Or(1 << (gene & 63))
	}
}

func (t *byGene[T]) prefetch(gene grnq.GeneIndex) { vec.Prefetch(t.place(gene)) }

// place returns a gene's row, which may not have been filled yet.
func (t *byGene[T]) place(gene grnq.GeneIndex) []T { return t.cells[int(gene)*t.width:][:t.width] }

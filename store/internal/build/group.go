package build

import (
	"math/bits"

	"github.com/grnq/grnq"
)

// grouper groups some items by a gene of each, with no comparison to mispredict.
type grouper struct {
	genes   []grnq.GeneIndex // by item
	present []uint64         // a bit for each gene
	before  []int32          // the bits set in the words before each
	starts  []int32          // by group
}

// genesOf returns the genes of n items, for the caller to set.
func (g *grouper) genesOf(n int) []grnq.GeneIndex {
	g.genes = resize(g.genes, n)
	return g.genes
}

// group replaces each item's gene by its place among the distinct ones.
func (g *grouper) group() (groups []grnq.GeneIndex, count int) {
	var greatest grnq.GeneIndex
	for _, gene := range g.genes {
		greatest = max(greatest, gene)
	}
	g.present, g.before = resize(g.present, int(greatest>>6)+1), resize(g.before, int(greatest>>6)+1)
	groups, present, before := g.genes, g.present, g.before
	clear(present)
	for _, gene := range groups {
		present[gene>>6] |= 1 << (gene & 63)
	}
	for i, word := range present {
		before[i] = int32(count)
		count += bits.OnesCount64(word)
	}
	for i, gene := range groups {
		groups[i] = grnq.GeneIndex(before[gene>>6]) + grnq.GeneIndex(bits.OnesCount64(present[gene>>6]&(1<<(gene&63)-1)))
	}
	return groups, count
}

// sortByGene orders items by the genes that g was given, and passes to settle any
// that share one. settle may use spare too.
func sortByGene[T int | row](g *grouper, items []T, spare *[]T, settle func([]T)) {
	inOrder := true // as most methods leave their rules
	for i := 1; i < len(g.genes) && inOrder; i++ {
		inOrder = g.genes[i-1] < g.genes[i]
	}
	if inOrder {
		return
	}
	groups, count := g.group()
	*spare, g.starts = append((*spare)[:0], items...), resize(g.starts, count+1)
	unsorted, starts := *spare, g.starts
	clear(starts)
	for _, group := range groups {
		starts[group]++
	}
	accumulate(starts)
	for i := len(groups) - 1; i >= 0; i-- {
		at := &starts[groups[i]]
		*at--
		items[*at] = unsorted[i]
	}
	for i, end := range starts[1:] {
		if end-starts[i] > 1 {
			settle(items[starts[i]:end])
		}
	}
}

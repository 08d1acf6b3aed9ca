package store

import (
	"bytes"
	"slices"
	"strings"
	"sync"
	"weak"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/wire"
)

// RunGenes is what a run tested, with the identity of each gene.
type RunGenes struct {
	grnq.Tested
	IDs []grnq.GeneID // by GeneIndex
	// Joined is set if two of the run's names are one gene. A pair of identities
	// may then have several best rules, in different blocks.
	Joined bool
}

// Extent counts what a run tested.
type Extent struct {
	Regulators, Targets int
	Pairs               int64
}

// Extent counts by the store's present identities. [Summary] counts the run's
// names, two of which a later name table may show to be one gene.
func (g *RunGenes) Extent() Extent {
	tested := g.Tested
	if g.Joined {
		index := make(map[grnq.GeneID]grnq.GeneIndex, len(g.IDs))
		for gene, id := range g.IDs {
			index[id] = grnq.GeneIndex(gene)
		}
		distinct := func(list []grnq.GeneIndex) (genes []grnq.GeneIndex) {
			for _, gene := range list {
				genes = append(genes, index[g.IDs[gene]])
			}
			slices.Sort(genes)
			return slices.Compact(genes)
		}
		tested.Regulators, tested.Targets = distinct(g.Regulators), distinct(g.Targets)
	}
	return Extent{len(tested.Regulators), len(tested.Targets), tested.Pairs()}
}

// recentGenes keeps the genes of the last few runs that were read, so that memory
// does not grow with the number of runs, and runs that tested the same pairs share them.
type recentGenes struct {
	sync.Mutex
	kept [8]struct {
		datasets string
		tested   []byte
		genes    *RunGenes
	}
	next  int
	spare []byte // the last list that was read and not kept
}

// Genes returns the genes and pairs that the run tested.
func (r *Run) Genes() (*RunGenes, error) {
	recent := &r.snap.recent
	recent.Lock()
	defer recent.Unlock()
	if genes := r.genes.Value(); genes != nil {
		return genes, nil
	}
	tested, err := r.snap.appendBlob(recent.spare[:0], r.entry.Tested)
	if err != nil {
		return nil, err
	}
	recent.spare = nil    // since the genes may come to share it
	var datasets []string // whose rows may not be what their names mean elsewhere
	if r.snap.catalog.RowsApart() {
		datasets = r.Datasets()
	}
	key := strings.Join(datasets, "\n")
	for _, kept := range recent.kept {
		if kept.genes != nil && kept.datasets == key && bytes.Equal(kept.tested, tested) {
			r.genes, recent.spare = weak.Make(kept.genes), tested
			return kept.genes, nil
		}
	}
	genes, err := r.decodeGenes(tested, datasets)
	if err != nil {
		return nil, err
	}
	kept := &recent.kept[recent.next]
	kept.datasets, kept.tested, kept.genes = key, tested, genes
	r.genes, recent.next = weak.Make(genes), (recent.next+1)%len(recent.kept)
	return genes, nil
}

func (r *Run) decodeGenes(tested []byte, datasets []string) (*RunGenes, error) {
	in := wire.NewReader(tested)
	genes := &RunGenes{Tested: decodeTested(in)}
	err := r.snap.explain(r.entry.Tested, in.Err())
	rows := make([][]string, len(datasets))
	for i, name := range datasets {
		if err == nil && r.snap.manifest.dataset(name) != nil {
			rows[i], err = r.snap.DatasetGenes(name)
		}
	}
	if err != nil {
		return nil, err
	}
	if genes.IDs, err = r.snap.catalog.ResolveIn(genes.Genes, rows...); err != nil {
		return nil, r.snap.store.damage("the gene index does not cover run %s: %v", r.Name, err)
	}
	seen := make([]bool, r.snap.catalog.Len())
	for _, id := range genes.IDs {
		genes.Joined = genes.Joined || seen[id]
		seen[id] = true
	}
	return genes, nil
}

// Each gene's roles in a run take one byte.
const (
	regulatorRole = 1 << iota
	targetRole
)

func encodeTested(t *grnq.Tested) []byte {
	roles := make([]byte, len(t.Genes))
	for _, gene := range t.Regulators {
		roles[gene] |= regulatorRole
	}
	for _, gene := range t.Targets {
		roles[gene] |= targetRole
	}
	var w wire.Writer
	w.Strings(wire.Pack(t.Genes))
	w.Bytes(roles)
	w.Byte(wire.Bit[byte](t.SelfPairs, 1))
	w.Int(len(t.Given))
	for _, pair := range t.Given {
		w.Int(int(pair.Regulator))
		w.Int(int(pair.Target))
	}
	return w
}

func (c contents) tested(o object) (t grnq.Tested, err error) {
	err = c.decode(o, func(r *wire.Reader) { t = decodeTested(r) })
	return t, err
}

// decodeTested keeps the record, which must not change afterwards.
func decodeTested(r *wire.Reader) (t grnq.Tested) {
	t.Genes = r.SharedStrings().Slice()
	t.Regulators, t.Targets = make([]grnq.GeneIndex, 0, len(t.Genes)), make([]grnq.GeneIndex, 0, len(t.Genes))
	for gene, roles := range r.Bytes() {
		if roles&regulatorRole != 0 {
			t.Regulators = append(t.Regulators, grnq.GeneIndex(gene))
		}
		if roles&targetRole != 0 {
			t.Targets = append(t.Targets, grnq.GeneIndex(gene))
		}
	}
	t.SelfPairs = r.Byte() != 0
	for range r.Count(2) {
		t.Given = append(t.Given, grnq.Pair{Regulator: grnq.GeneIndex(r.Int()), Target: grnq.GeneIndex(r.Int())})
	}
	return t
}

// geneList reads the names with which a dataset's gene list, a reference and a
// run's tested pairs all begin.
func (c contents) geneList(o object) (genes []string, err error) {
	err = c.decode(o, func(r *wire.Reader) { genes = r.Strings().Slice() })
	return genes, err
}

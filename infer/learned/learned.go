package learned

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/parallel"
	"github.com/grnq/grnq/internal/stats"
)

const (
	// MaxPairs is the most regulators times genes.
	MaxPairs = 200_000_000
	// Kept is how many regulators [Result.Edges] gives a gene, unless more are found.
	Kept = 100
)

// Input is what is known, and all that was measured.
type Input struct {
	// Genes is how many genes were measured. Here a GeneIndex is a number below it.
	Genes    int
	Datasets []Dataset
	Regulons []Regulon
	Methods  []Method
	Threads  int                 // 0 for all cores
	Progress func(share float64) // may be nil; called from several goroutines
}

// Dataset is a dataset with only the series to learn from.
type Dataset struct {
	*grnq.Dataset
	GeneOf []grnq.GeneIndex // by row; rows of one gene are averaged
}

// Unmeasured is the Gene of a regulator that no dataset has.
const Unmeasured grnq.GeneIndex = -1

// Regulon is a regulator and its known targets.
type Regulon struct {
	Gene    grnq.GeneIndex
	Targets []grnq.GeneIndex // at least one, ascending, and never the regulator
}

// Method is the consensus of one method's runs.
type Method struct {
	Tested func(regulon int, gene grnq.GeneIndex) bool
	Votes  [][]Vote // by gene
}

// Vote is a method's score, from 0 to 1, for one regulator of a gene.
type Vote struct {
	Regulon int32
	Score   float32
}

// Result is the probability of every pair, and what it rests on.
type Result struct {
	// Report lacks the names of methods and runs, which the caller knows.
	Report grnq.LearnReport
	// Nearest has, for each gene, the genes with a known regulator that are most like it.
	Nearest [][]grnq.Neighbour

	known                    *knowledge
	probability, withoutRuns matrix // genes by regulons
}

// Edge is what a result says of one regulator of a gene.
type Edge struct {
	Regulon     int
	Probability float64
	WithoutRuns float64 // the probability had no method tested the pair
	Support     int32   // known targets of the regulator among the gene's Nearest
	Tier        grnq.Tier
}

// Learn works out the probabilities. It needs at least one regulon.
func Learn(ctx context.Context, in *Input) (*Result, error) {
	if pairs := int64(in.Genes) * int64(len(in.Regulons)); pairs > MaxPairs {
		return nil, fmt.Errorf("%d regulators with %d genes make %d pairs, which is %w of %d: use a reference with fewer regulators",
			len(in.Regulons), in.Genes, pairs, grnq.ErrLimit, MaxPairs)
	}
	w := &workers{ctx: ctx, threads: cmp.Or(in.Threads, runtime.GOMAXPROCS(0)), progress: in.Progress}
	known := newKnowledge(in.Genes, in.Regulons)
	r := &Result{known: known}
	table, shares, err := joinBlocks(w.until(0.05), in.Datasets, known)
	if err != nil {
		return nil, err
	}
	profiles, err := reduce(w.until(0.15), table)
	if err != nil {
		return nil, err
	}
	m, err := newModel(w, profiles, known, in.Methods)
	if err != nil {
		return nil, err
	}
	c, err := calibrate(w, m)
	if err != nil {
		return nil, err
	}
	if err := r.predict(w.until(0.97), m, c); err != nil {
		return nil, err
	}
	for _, near := range m.listed {
		r.Nearest = append(r.Nearest, near.genes)
	}
	r.Report.Datasets = shares
	for _, odds := range c.odds {
		r.Report.Methods = append(r.Report.Methods, grnq.MethodShare{Odds: odds})
	}
	return r, r.judge(w.until(1))
}

func (r *Result) predict(w *workers, m *model, c *calibration) error {
	r.probability = newMatrix(len(m.profiles), len(m.regulons))
	if r.withoutRuns = r.probability; len(m.methods) > 0 {
		r.withoutRuns = newMatrix(len(m.profiles), len(m.regulons))
	}
	return m.eachGene(w, false, func(g *geneView) {
		coefficients := c.without[g.gene]
		for regulon := range m.regulons {
			terms := g.terms(regulon)
			g.plainOdds[regulon] = dot(terms[:expressionTerms], coefficients)
			g.odds[regulon] = g.plainOdds[regulon] + dot(terms[expressionTerms:], coefficients[expressionTerms:])
		}
		for regulon := range m.regulons { // in a loop of their own, the slow steps of several overlap
			if m.regulons[regulon].Gene == g.gene {
				continue
			}
			if r.probability[g.gene][regulon] = c.probability(g.odds[regulon]); len(m.methods) > 0 {
				r.withoutRuns[g.gene][regulon] = c.probability(g.plainOdds[regulon])
			}
		}
	})
}

// Edges returns a gene's [Kept] likeliest regulators and any other that is found, in order of regulon.
func (r *Result) Edges(gene grnq.GeneIndex) []Edge {
	row, least := r.probability[gene], float32(0)
	if len(row) > Kept {
		least = min(stats.Select(slices.Clone(row), len(row)-Kept), putativeFrom)
	}
	support := make([]int32, len(row))
	for _, near := range r.Nearest[gene] {
		for _, regulon := range r.known.regulonsOf[near.Gene] {
			support[regulon]++
		}
	}
	edges := make([]Edge, 0, min(len(row), Kept))
	for regulon, p := range row {
		if p >= least && r.known.regulons[regulon].Gene != gene {
			edges = append(edges, Edge{regulon, decimal(p), decimal(r.withoutRuns[gene][regulon]), support[regulon], r.tier(gene, regulon)})
		}
	}
	return edges
}

// decimal drops the digits that a float32 does not have, which would only lengthen exports.
func decimal(p float32) float64 { return math.Floor(float64(p)*1e8) / 1e8 }

// knowledge is the reference, by regulator and by gene.
type knowledge struct {
	regulons           []Regulon
	regulonsOf         [][]int32 // by gene, ascending
	listedGenes, edges int
}

func newKnowledge(genes int, regulons []Regulon) *knowledge {
	k := &knowledge{regulons: regulons, regulonsOf: make([][]int32, genes)}
	for i, regulon := range regulons {
		for _, gene := range regulon.Targets {
			if !k.lists(gene) {
				k.listedGenes++
			}
			k.regulonsOf[gene] = append(k.regulonsOf[gene], int32(i))
		}
		k.edges += len(regulon.Targets)
	}
	return k
}

// lists reports whether a gene has a known regulator.
func (k *knowledge) lists(gene grnq.GeneIndex) bool { return len(k.regulonsOf[gene]) > 0 }

func (k *knowledge) holds(regulon int, gene grnq.GeneIndex) bool {
	return slices.Contains(k.regulonsOf[gene], int32(regulon))
}

// unlistedWeight is what a gene with no known regulator counts for in a fit, beside
// one that has some. That it is no target says little: mostly, nobody has looked.
const unlistedWeight = 0.05

func (k *knowledge) weight(gene grnq.GeneIndex) float64 {
	if k.lists(gene) {
		return 1
	}
	return unlistedWeight
}

// workers runs loops on several threads, and reports their progress.
type workers struct {
	ctx      context.Context
	threads  int
	progress func(share float64)
	from, to float64 // the share of all the work that the next loop spans
}

// until says what share of the work will be done after the next loop.
func (w *workers) until(share float64) *workers {
	w.from, w.to = w.to, share
	return w
}

// each covers 0 to n in spans of a fixed size. It calls newWorker once for each thread.
func (w *workers) each(n, size int, newWorker func() func(first, end int)) error {
	defer func() { w.from = w.to }()
	return parallel.Workers(w.ctx, (n+size-1)/size, w.threads, func() func(context.Context, int) error {
		do := newWorker()
		return func(_ context.Context, span int) error {
			end := min(n, (span+1)*size)
			if do(span*size, end); w.progress != nil {
				w.progress(w.from + (w.to-w.from)*float64(end)/float64(n))
			}
			return nil
		}
	})
}

// spans is each for work that needs no memory of its own.
func (w *workers) spans(n, size int, do func(first, end int)) error {
	return w.each(n, size, func() func(first, end int) { return do })
}

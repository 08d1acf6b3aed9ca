package xcorr

import (
	"cmp"
	"slices"
	"sync"

	"gonum.org/v1/gonum/mathext"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/infer"
	"github.com/grnq/grnq/internal/stats"
)

// echoes is the number of distances at which a gene's news is checked for
// autocorrelation.
const echoes = 3

// record is what the tests need to know of a gene.
type record []float64

// newsAt is where the news begins in a record.
const newsAt = echoes + 1

// echo returns the autocorrelation left in the news, 1, 2... points apart.
func (r record) echo() *[echoes]float64 { return (*[echoes]float64)(r) }

// freedom returns the share of the degrees of freedom that the gene's values have kept.
func (r record) freedom() float64 { return r[echoes] }

// news returns, by series and then point, the part of each measured value that the
// one before it does not predict, as the normal score of its rank in the series. It is
// unknown at the first measured point and at the gaps.
func (r record) news() []float64 { return r[newsAt:] }

// genes holds the record of each gene.
type genes struct {
	in      *infer.Input
	shared  *infer.Shared // if not nil, it is first taken out of the values
	records byGene[float64]
	scores  []func() []float64 // van der Waerden's, by the number of ranks
}

func newGenes(in *infer.Input, shared *infer.Shared) *genes {
	g := &genes{in: in, shared: shared}
	g.records = newByGene(len(in.Genes), newsAt+in.Points(), g.fill)
	for i := range in.Series {
		for n := len(g.scores); n <= len(in.Series[i].Times); n++ {
			g.scores = append(g.scores, sync.OnceValue(func() []float64 { return normalScores(n) }))
		}
	}
	return g
}

func normalScores(n int) []float64 {
	scores := make([]float64, n)
	for rank := range scores {
		scores[rank] = mathext.NormalQuantile(float64(rank+1) / float64(n+1))
	}
	return scores
}

func (g *genes) of(gene grnq.GeneIndex) record { return g.records.of(gene) }

// move is a measured value and the measured value before it.
type move struct {
	before, after float64
	point         int32 // counted through all series
}

func (g *genes) fill(gene grnq.GeneIndex, row []float64) {
	const usual = 64           // points that fit on the stack
	news := record(row).news() // which holds the gene's own part at first
	if row[echoes] = 1; g.shared != nil {
		row[echoes] = g.shared.Split(gene, news, slices.Grow(make([]float64, 0, usual), len(news))[:len(news)])
	}
	moves, ends, first := make([]move, 0, usual), make([]int, 1, usual/8), 0
	for i := range g.in.Series {
		s := &g.in.Series[i]
		values := s.Values[gene]
		if g.shared != nil {
			values = news[first:][:len(values)]
		}
		before := grnq.Unknown()
		for point, x := range values {
			if grnq.IsUnknown(x) || s.Imputed != nil && s.Imputed[gene][point] {
				continue
			}
			if !grnq.IsUnknown(before) {
				moves = append(moves, move{before: before, after: x, point: int32(first + point)})
			}
			before = x
		}
		ends, first = append(ends, len(moves)), first+len(values)
	}
	memory := slope(moves, ends)
	for point := range news {
		news[point] = grnq.Unknown()
	}
	for i := range moves {
		moves[i].after -= float64(memory * moves[i].before)
	}
	// Ties are ranked at random. In order of time they would look like a trend,
	// and at one shared rank two lone spikes would make a perfect match.
	var lots []uint32
	lot := func(move int) uint32 {
		if lots == nil {
			for random := g.in.Stream(g.in.Genes[gene]); len(lots) < len(moves); {
				lots = append(lots, uint32(random.Uint64()))
			}
		}
		return lots[move]
	}
	order := make([]uint64, 0, usual)
	for i, end := range ends[1:] {
		series := moves[ends[i]:end]
		order = appendRanked(order[:0], series, func(place uint64) uint32 { return lot(ends[i] + int(place)) })
		for rank, score := range g.scores[len(series)]() {
			news[series[order[rank]].point] = score
		}
	}
	g.setEcho(row)
}

// appendRanked fills an empty list with the places of the moves, from the least. Whole
// numbers sort quickest, so it sorts by the leading bits, and then settles the close ones.
func appendRanked(order []uint64, moves []move, lot func(place uint64) uint32) []uint64 {
	const places = 1<<24 - 1
	for place, m := range moves {
		order = append(order, stats.Ordinal(m.after)&^places|uint64(place))
	}
	slices.Sort(order)
	for from, to := 0, 0; from < len(order); from = to {
		for leading := order[from] | places; to < len(order) && order[to] <= leading; to++ {
			order[to] &= places
		}
		if to-from > 1 {
			slices.SortFunc(order[from:to], func(a, b uint64) int {
				return cmp.Or(cmp.Compare(moves[a].after, moves[b].after), cmp.Compare(lot(a), lot(b)))
			})
		}
	}
	return order
}

// slope regresses each value on the one before, with an intercept per series.
func slope(moves []move, ends []int) float64 {
	var products, squares float64
	for i, end := range ends[1:] {
		series := moves[ends[i]:end]
		var before, after float64
		for _, m := range series {
			before += m.before
			after += m.after
		}
		before, after = before/float64(len(series)), after/float64(len(series))
		for _, m := range series {
			products += float64((m.before - before) * (m.after - after))
			squares += float64((m.before - before) * (m.before - before))
		}
	}
	if squares == 0 {
		return 0
	}
	return max(-1, min(1, products/squares))
}

// setEcho relies on the news of each series having mean 0.
func (g *genes) setEcho(r record) {
	var sums [echoes + 1]float64
	for apart := range sums {
		sum, rest := 0.0, r.news()
		for i := range g.in.Series {
			series := rest[:len(g.in.Series[i].Times)]
			rest = rest[len(series):]
			for t := apart; t < len(series); t++ {
				if product := float64(series[t] * series[t-apart]); !grnq.IsUnknown(product) {
					sum += product
				}
			}
		}
		sums[apart] = sum
	}
	for i := 0; i < echoes && sums[0] > 0; i++ {
		r.echo()[i] = sums[i+1] / sums[0]
	}
}

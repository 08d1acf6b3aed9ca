package tarm

import (
	"context"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"sync"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/infer"
	"github.com/grnq/grnq/internal/text"
)

// item is a gene in a state: twice the gene's index, plus one for down.
type item int32

func itemsOf(gene grnq.GeneIndex) [2]item { return [2]item{item(2 * gene), item(2*gene + 1)} }

func (i item) gene() grnq.GeneIndex { return grnq.GeneIndex(i / 2) }

func (i item) state() grnq.State { return grnq.Up + grnq.State(i%2) }

// columns is a list of items, each with a bitset of transactions.
type columns struct {
	items []item
	bits  []uint64 // the same number of words for each
}

// basket is the transactions of one lag.
type basket struct {
	lag            grnq.Lag
	earlier, later []int   // the points of each, counted through all series
	words          int     // in a bitset of transactions
	left           columns // the regulators' items that are frequent enough
}

type model struct {
	Method
	infer.Stock
	in       *infer.Input
	words    int      // in a bitset of points
	states   []uint64 // for each item, the points at which it holds
	baskets  []basket // of the lags that have enough transactions
	thin     []string // the other lags
	delayed  []bool   // for each series, whether it has a transaction at a lag above 0
	need     []int    // the least support of a rule, by its occurrences
	searches sync.Pool
}

const wordBits = 64

// maxBits bounds the memory of all the bitsets of transactions, at 1 GB.
const maxBits = 1 << 33

func newModel(ctx context.Context, settings Method, in *infer.Input) (*model, error) {
	m := &model{Method: settings, Stock: infer.Stock{Conditions: settings.MaxSize, Extras: 1}, in: in}
	if err := m.pairPoints(); err != nil {
		return nil, err
	}
	points := in.Points()
	m.cut(points)
	if size := 2 * int64(len(in.Regulators)) * int64(points) * int64(len(m.baskets)); size > maxBits {
		return nil, grnq.Advise("%w: %d regulators at %d points and %d lags: lower %v or use fewer %v",
			grnq.ErrLimit, len(in.Regulators), points, len(m.baskets), infer.SettingMaxLag, infer.SettingRegulators)
	}
	m.need = make([]int, max(points, wordBits)+1)
	for n := range m.need {
		m.need[n] = max(m.MinSupport, int(math.Ceil(m.MinConfidence*float64(n)-1e-9)))
	}
	frequent := m.frequentItems(in.Regulators)
	for k := range m.baskets {
		b := &m.baskets[k]
		b.left = columns{make([]item, 0, len(frequent)), make([]uint64, 0, len(frequent)*b.words)}
		set := make([]uint64, b.words)
		for _, i := range frequent {
			if m.gather(set, i, b.earlier) >= m.MinSupport {
				b.left.items, b.left.bits = append(b.left.items, i), append(b.left.bits, set...)
			}
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	m.searches.New = func() any { return &search{model: m} }
	return m, nil
}

// pairPoints lists each lag's transactions, and refuses a design in which no
// delayed rule could reach the least support.
func (m *model) pairPoints() error {
	in, most := m.in, 0
	m.delayed = make([]bool, len(in.Series))
	for lag := in.MinLag; lag <= in.MaxLag; lag++ {
		b, offset := basket{lag: lag}, 0
		for i := range in.Series {
			used := -1 // two samples at almost one time must not count an earlier one twice
			for point, tap := range in.Series[i].Lagged(lag, in.Step) {
				if tap.Exact() && tap.Point != used {
					b.earlier, b.later = append(b.earlier, offset+tap.Point), append(b.later, offset+point)
					used, m.delayed[i] = tap.Point, m.delayed[i] || lag > 0
				}
			}
			offset += len(in.Series[i].Times)
		}
		if lag > 0 || in.MaxLag == 0 {
			most = max(most, len(b.later))
		}
		if b.words = (len(b.later) + 63) / 64; len(b.later) >= m.MinSupport {
			m.baskets = append(m.baskets, b)
		} else {
			m.thin = append(m.thin, strconv.Itoa(int(lag)))
		}
	}
	if most < m.MinSupport {
		return grnq.Advise("%w: the data has at most %s of time points a lag apart, and tarm needs %d: "+
			"use more time points or series, another %v, or a lower %v",
			infer.ErrDesign, text.Count(most, "pair"), m.MinSupport, infer.SettingStep, SettingMinSupport)
	}
	return nil
}

// cut records the state of each gene at each of the points.
func (m *model) cut(points int) {
	m.words = (points + 63) / 64
	m.states = make([]uint64, 2*len(m.in.Genes)*m.words)
	// Logarithms and means leave rounding error in a value that is on the cutoff.
	cutoff, offset := m.Cutoff*(1-1e-12), 0
	for _, s := range m.in.Series {
		for gene, values := range s.Values {
			for point, x := range values {
				if math.Abs(x) >= cutoff && (s.Imputed == nil || !s.Imputed[gene][point]) {
					i, at := 2*gene+int(math.Float64bits(x)>>63), offset+point
					m.states[i*m.words+at/64] |= 1 << (at % 64)
				}
			}
		}
		offset += len(s.Times)
	}
}

func (m *model) pointsOf(i item) []uint64 { return m.states[int(i)*m.words : int(i+1)*m.words] }

func (m *model) frequent(i item) bool { return ones(m.pointsOf(i)) >= m.MinSupport }

// frequentItems lists the items of some genes that hold often enough to be in a rule.
func (m *model) frequentItems(genes []grnq.GeneIndex) (items []item) {
	for _, gene := range genes {
		for _, i := range itemsOf(gene) {
			if m.frequent(i) {
				items = append(items, i)
			}
		}
	}
	return items
}

// gather sets bit k of set if the item holds at points[k], and counts them.
func (m *model) gather(set []uint64, i item, points []int) int {
	holds := m.pointsOf(i)
	for w := range set {
		var word uint64
		for k, point := range points[64*w : min(64*w+64, len(points))] {
			word |= holds[point>>6] >> (point & 63) & 1 << (k & 63)
		}
		set[w] = word
	}
	return ones(set)
}

func ones(set []uint64) int {
	n := 0
	for _, word := range set {
		n += bits.OnesCount64(word)
	}
	return n
}

// Notes implements [infer.Noter].
func (m *model) Notes() []*grnq.Advice {
	var notes []*grnq.Advice
	if len(m.thin) > 0 {
		lags := text.Some(m.thin, 8)
		notes = append(notes, grnq.Advise("no rule is possible at lag %s: fewer than %d pairs of samples are that far apart", lags, m.MinSupport))
	}
	var idle []string
	for i, delayed := range m.delayed {
		if !delayed && m.in.MaxLag > 0 {
			idle = append(idle, m.in.Series[i].Name)
		}
	}
	if idle != nil {
		notes = append(notes, grnq.Advise("no delayed rule rests on series %s, where no two samples are a lag apart", text.Some(idle, 3)))
	}
	if !slices.ContainsFunc(m.baskets, func(b basket) bool { return len(b.left.items) > 0 }) {
		notes = append(notes, grnq.Advise("no regulator is up or down %d times at a cutoff of %g: try a lower %v", m.MinSupport, m.Cutoff, SettingCutoff))
	}
	if slices.ContainsFunc(m.in.Series, func(s infer.Series) bool { return s.Imputed != nil }) {
		notes = append(notes, grnq.Advise("imputed values add nothing to support, so they do not change tarm's rules"))
	}
	return notes
}

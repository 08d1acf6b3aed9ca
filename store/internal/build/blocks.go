package build

import (
	"context"
	"math"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/parallel"
	"github.com/grnq/grnq/internal/wire"
	"github.com/grnq/grnq/store/internal/tile"
)

const tileRows = 512

// blockRows balances the cost of reading one target against that of reading one
// regulator, in favour of the commoner query by target.
func blockRows(runRows int) int {
	return max(2*tileRows, int(12*math.Sqrt(float64(runRows))))
}

// cut divides genes into spans of at least size rows, the last excepted.
func cut(rowsByGene []int, size int) (spans []tile.Span) {
	for gene, rows := range rowsByGene {
		if rows == 0 {
			continue
		}
		if n := len(spans); n == 0 || spans[n-1].Rows >= size {
			spans = append(spans, tile.Span{First: grnq.GeneIndex(gene), Best: math.Inf(-1)})
		}
		last := &spans[len(spans)-1]
		last.Last, last.Rows = grnq.GeneIndex(gene), last.Rows+rows
	}
	return spans
}

// worker is what one goroutine needs for every pass over the rules.
type worker struct {
	arranger

	tiles        tile.Writer
	ranks        []uint32
	perRegulator []int
	byTile       []int32 // places in rows

	ruleCount       int64
	edgeCount       [grnq.Confident + 1]int64
	found, nullReal []int64 // by lag
}

func (b *Builder) lags() int { return max(0, int(b.Run.MaxLag-b.Run.MinLag)+1) }

func (b *Builder) newWorker() *worker {
	return &worker{arranger: arranger{Builder: b}, found: make([]int64, b.lags()), nullReal: make([]int64, b.lags())}
}

// writeBlocks passes each block's parts to put, and last the list of blocks.
func (b *Builder) writeBlocks(ctx context.Context, put func([]byte) error) error {
	idle := make(chan *worker, len(b.workers))
	for _, w := range b.workers {
		idle <- w
	}
	var list wire.Writer
	// One more goroutine than workers keeps them all at work while put is busy.
	err := parallel.InOrder(ctx, len(b.blocks), len(b.workers)+1, func(_ context.Context, i int) ([][]byte, error) {
		w := <-idle
		defer func() { idle <- w }()
		return w.encode(&b.blocks[i], &b.edges[i])
	}, func(i int, parts [][]byte) error {
		b.blocks[i].Write(&list)
		list.Int(len(parts))
		b.summary.Rows += int64(b.blocks[i].Rows)
		for _, part := range parts {
			if err := put(part); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	b.summarise()
	return put(list)
}

// encode returns a block's directory and its body.
func (w *worker) encode(block *tile.Span, edges *keyList) ([][]byte, error) {
	w.reset()
	w.reserve(block.Rows)
	w.ranks = edges.takeRanks(w.ranks)
	ranks := w.ranks
	for target := block.First; target <= block.Last; target++ {
		rows, err := w.arrange(target)
		if err != nil {
			return nil, err
		}
		ranks = w.grade(rows, ranks, w.rules.null[w.original[target]] != nil)
	}
	block.Rows = len(w.rows)
	tiles := w.distribute()
	rest := w.byTile
	for _, span := range tiles {
		w.fill(&span, rest[:span.Rows])
		w.tiles.Add(span)
		rest, block.Best = rest[span.Rows:], max(block.Best, span.Best)
	}
	return w.tiles.Finish(), nil
}

// grade settles the rank and flags of one target's rows, and counts them. It takes
// a rank for each edge, and returns those that are left.
func (w *worker) grade(rows []row, ranks []uint32, inNullTest bool) []uint32 {
	regulator, rank := grnq.GeneIndex(-1), uint32(0)
	for i := range rows {
		r := &rows[i]
		rule := record(w.words[r.at:])
		c, tier, flags := rule.condition(int(r.condition)), rule.head().tier(), r.flags
		if r.regulator != regulator {
			regulator, rank, ranks, flags = r.regulator, ranks[0], ranks[1:], flags|tile.Best
		}
		if int64(rank) <= w.Run.Grading.Top {
			tier = max(tier, grnq.Putative)
		}
		if flags&tile.Best != 0 {
			w.edgeCount[tier]++
		}
		if flags&tile.Mirrored == 0 && r.condition == 0 { // the row that stands for its rule
			if w.ruleCount++; tier.Found() {
				w.countFound(int(rule.lag()-w.Run.MinLag), inNullTest)
			}
		}
		if w.directed(c, r.minedFor()) && (w.basis < 0 || !w.onlyAssociates(rule, r.minedFor())) {
			flags |= tile.Directed
		}
		if len(w.given) > 0 && w.isGiven(r, c) {
			flags |= tile.Given
		}
		r.rank, r.flags = rank, flags|tile.PackFlags(&grnq.Condition{Sign: c.sign(), State: c.state()}, rule.head().outcome(), tier)
	}
	return ranks
}

func (w *worker) countFound(lag int, inNullTest bool) {
	if max(lag, 0) >= len(w.found) {
		return
	}
	if lag >= 0 {
		w.found[lag]++
	}
	if inNullTest {
		w.nullReal[max(lag, 0)]++ // a null test counts rules of unknown lag with the first
	}
}

// distribute cuts the block's rows into tiles, and lists those of each in order.
func (w *worker) distribute() []tile.Span {
	groups, count := w.groupByRegulator(w.rows)
	w.perRegulator = resize(w.perRegulator, count)
	clear(w.perRegulator)
	for _, group := range groups {
		w.perRegulator[group]++
	}
	tiles := cut(w.perRegulator, tileRows)
	tileOf, next, start := w.perRegulator, make([]int, len(tiles)), 0
	for i, span := range tiles {
		for group := span.First; group <= span.Last; group++ {
			tileOf[group] = i
		}
		next[i], start = start, start+span.Rows
	}
	byTile := resize(w.byTile, len(groups))
	for i, group := range groups {
		at := &next[tileOf[group]]
		byTile[*at] = int32(i)
		*at++
	}
	w.byTile = byTile
	return tiles
}

// fill sets the columns of the next tile, and its span's regulators and best score.
func (w *worker) fill(span *tile.Span, places []int32) {
	t := w.tiles.Next(len(places), len(w.Run.Extras))
	first, last, best := grnq.GeneIndex(math.MaxInt32), grnq.GeneIndex(0), span.Best
	for i, place := range places {
		r := &w.rows[place]
		rule := record(w.words[r.at:])
		h, score, p := rule.head(), rule.score(), rule.p()
		first, last = min(first, r.regulator), max(last, r.regulator)
		if score > best {
			best = score
		}
		t.Target[i], t.Regulator[i], t.ID[i], t.Rank[i] = uint32(r.target), uint32(r.regulator), r.id, r.rank
		t.Lag[i], t.Support[i] = uint32(rule.condition(int(r.condition)).lag()+1), uint32(h.support()+1)
		t.Flags[i], t.Size[i] = uint32(r.flags), uint32(h.size())
		t.Score[i], t.Confidence[i], t.P[i], t.Q[i] = score, rule.confidence(), p, w.qValues.of(p, rule.q())
		t.Cut[i] = rule.cut(int(r.condition))
		extras := rule.extras()
		for e, column := range t.Extra {
			if column[i] = grnq.Unknown(); e < len(extras) {
				column[i] = math.Float64frombits(extras[e])
			}
		}
		for n := 0; n < h.size() && h.size() > 1; n++ {
			c := rule.condition(n)
			t.AddTerm(c.regulator(), c.lag(), c.state())
		}
	}
	span.First, span.Last, span.Best = first, last, best
}

package query

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/evidence"
	"github.com/grnq/grnq/internal/parallel"
	"github.com/grnq/grnq/query/internal/exec"
	"github.com/grnq/grnq/query/internal/pairset"
	"github.com/grnq/grnq/query/internal/schema"
)

// tally scores one group of runs against each standard, in two passes: one over
// the targets that have positives, and one over all the universes' targets. If
// those have few pairs, their calls are read once for both.
func (sc *scoring) tally(ctx context.Context, group []*schema.Run, withheld []evidence.GenePair, standards []standard) ([]*evidence.Tally, error) {
	s := sc.scope
	runSet, err := s.RunSet(group)
	if err != nil {
		return nil, err
	}
	positive, scored := schema.Reach{Regulators: s.Only(), Targets: s.Only()}, schema.Reach{Regulators: s.Only(), Targets: s.Only()}
	universes := make([]*evidence.Universe, len(standards))
	how := sc.how
	how.Withheld = withheld
	for i, standard := range standards {
		universes[i] = evidence.NewUniverse(runSet, standard.Truth, how)
		regulators, targets := universes[i].Genes(true)
		positive = positive.Or(schema.Reach{Regulators: regulators, Targets: targets})
		regulators, targets = universes[i].Genes(false)
		scored = scored.Or(schema.Reach{Regulators: regulators, Targets: targets})
	}

	eachCall := func(within schema.Reach, newVisitor func() func([]evidence.Call)) error {
		return sc.eachCall(ctx, group, within, newVisitor)
	}
	const callBytes = 24
	if int64(len(scored.Regulators.List()))*int64(len(scored.Targets.List())) <= int64(s.Memory/callBytes) {
		if eachCall, err = sc.holdCalls(ctx, group, scored); err != nil {
			return nil, err
		}
	}

	var found [][][]evidence.Level // by goroutine, then universe
	if err := eachCall(positive, func() func([]evidence.Call) {
		levels := make([][]evidence.Level, len(universes))
		found = append(found, levels)
		return func(calls []evidence.Call) {
			for i, u := range universes {
				levels[i] = u.AppendLevels(levels[i], calls)
			}
		}
	}); err != nil {
		return nil, err
	}
	totals := make([]*evidence.Tally, len(universes))
	for i, u := range universes {
		var levels []evidence.Level
		for _, some := range found {
			levels = append(levels, some[i]...)
		}
		totals[i] = u.NewTally(levels)
	}

	var shares [][]*evidence.Tally // by goroutine, then universe
	err = eachCall(scored, func() func([]evidence.Call) {
		tallies := schema.Mapped(totals, (*evidence.Tally).Blank)
		shares = append(shares, tallies)
		return func(calls []evidence.Call) {
			for _, tally := range tallies {
				tally.Add(calls)
			}
		}
	})
	for _, tallies := range shares {
		for i, tally := range tallies {
			totals[i].Merge(tally)
		}
	}
	return totals, err
}

// holdCalls reads the calls within a reach, and returns a stand-in for eachCall that visits them all.
func (sc *scoring) holdCalls(ctx context.Context, group []*schema.Run, within schema.Reach) (func(schema.Reach, func() func([]evidence.Call)) error, error) {
	var held [][]evidence.Call
	var lock sync.Mutex
	err := sc.eachCall(ctx, group, within, func() func([]evidence.Call) {
		return func(calls []evidence.Call) {
			lock.Lock()
			defer lock.Unlock()
			held = append(held, slices.Clone(calls))
		}
	})
	return func(_ schema.Reach, newVisitor func() func([]evidence.Call)) error {
		return parallel.Workers(ctx, len(held), sc.scope.Threads, func() func(context.Context, int) error {
			visit := newVisitor()
			return func(_ context.Context, i int) error { visit(held[i]); return nil }
		})
	}, err
}

// eachCall hands what a group of runs says of each pair to one of the visitors that it makes.
func (sc *scoring) eachCall(ctx context.Context, group []*schema.Run, within schema.Reach, newVisitor func() func([]evidence.Call)) (err error) {
	ownRank := sc.perRun && len(group) == 1
	tested, err := sc.scope.TestedGenes(group)
	if err != nil {
		return err
	}
	twoWay := newTwoWayCalls(sc.scope.MemoryEach())
	defer func() { err = errors.Join(err, twoWay.Close()) }()
	err = sc.pairs.ByPair(group, within, ownRank).Scan(ctx, func() schema.Sink {
		visit, join := newVisitor(), schema.Sink{Add: twoWay.NewFeed().Add}
		var calls schema.Items[evidence.Call]
		var scratch exec.Scratch
		return schema.Sink{Add: func(batch exec.Batch, rows exec.Rows) error {
			b := pairset.SideOf(batch).Batch.(*pairset.ConsensusBatch)
			calls = calls[:0]
			for _, row := range rows {
				if pair := int(row); !b.OnlyGiven(pair) {
					calls = append(calls, callOf(b, pair, ownRank))
				}
			}
			if sc.how.Undirected && tested.Regulators.Has(b.Target()) { // the reverse may be called too
				return join.AddAll(&scratch, calls, nil)
			}
			visit(calls)
			return nil
		}}
	})
	if err != nil || !sc.how.Undirected {
		return err
	}
	return twoWay.each(ctx, newVisitor())
}

func callOf(b *pairset.ConsensusBatch, pair int, ownRank bool) evidence.Call {
	call := evidence.Call{GenePair: evidence.GenePair{Regulator: b.Regulator(pair), Target: b.Target()}}
	if ownRank {
		call.Score, call.Found = b.RuleScore(pair), b.Runs(pair) > 0
	} else {
		call.Score, call.Found = b.Score(pair), b.Found(pair)
	}
	if call.Found {
		call.Sign, _ = b.Sign(pair)
	}
	return call
}

// twoWayCalls makes one call of the two between the same genes. It has the
// better score, is found if either is, and has a sign unless theirs differ.
type twoWayCalls struct {
	*exec.Counter
	joined []exec.Column
}

func newTwoWayCalls(memory int) twoWayCalls {
	column := func(cell func(*evidence.Call) float64) exec.Column { return schema.NumberOf("", 0, "", cell).Read }
	genes := []exec.Column{
		column(func(c *evidence.Call) float64 { return float64(min(c.Regulator, c.Target)) }),
		column(func(c *evidence.Call) float64 { return float64(max(c.Regulator, c.Target)) }),
	}
	sign := column(func(c *evidence.Call) float64 { return schema.Code(c.Sign) })
	summaries := []exec.Summary{
		{Statistic: exec.Max, Of: column(func(c *evidence.Call) float64 { return c.Score })},
		{Statistic: exec.Max, Of: column(func(c *evidence.Call) float64 { return schema.Truth(c.Found) })},
		{Statistic: exec.Min, Of: sign}, {Statistic: exec.Max, Of: sign},
	}
	return twoWayCalls{exec.NewCounter(genes, summaries, memory), exec.GroupColumns(genes, len(summaries))}
}

// each visits the joined calls, once all have been added.
func (t twoWayCalls) each(ctx context.Context, visit func([]evidence.Call)) error {
	var scratch exec.Scratch
	return t.Groups(ctx, func(b exec.Batch) error {
		rows, calls := scratch.All(b), make([]evidence.Call, b.Len())
		defer scratch.Release(rows)
		cells := schema.Mapped(t.joined, func(c exec.Column) []float64 { return slices.Clone(scratch.Read(c, b, rows)) })
		one, other, score, found, leastSign, mostSign := cells[0], cells[1], cells[3], cells[4], cells[5], cells[6]
		for i := range calls {
			calls[i] = evidence.Call{GenePair: evidence.GenePair{Regulator: grnq.GeneID(one[i]), Target: grnq.GeneID(other[i])}, Score: score[i], Found: found[i] == 1}
			if leastSign[i] == mostSign[i] {
				calls[i].Sign = grnq.Sign(mostSign[i])
			}
		}
		visit(calls)
		return nil
	})
}

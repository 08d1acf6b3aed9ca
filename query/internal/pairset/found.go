package pairset

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/evidence"
	"github.com/grnq/grnq/query/internal/exec"
	"github.com/grnq/grnq/query/internal/schema"
	"github.com/grnq/grnq/result"
	"github.com/grnq/grnq/store"
)

// FoundEdge is a pair that some runs found, as their consensus describes it.
type FoundEdge struct {
	evidence.GenePair
	Sign       grnq.Sign
	Lag, Delay float64
}

// Found returns the pairs within a reach that any of the runs holds putative or
// confident, in order of regulator and target.
func Found(ctx context.Context, s *schema.Scope, runs []*schema.Run, within schema.Reach) (edges []FoundEdge, err error) {
	src := foundRules(runs)
	src.Combined, src.of = true, ConsensusTable()
	set := New(s, src)
	set.Within = within
	var lock sync.Mutex
	add := func(batch exec.Batch, rows exec.Rows) error {
		b := batch.(*ConsensusBatch)
		lock.Lock()
		defer lock.Unlock()
		for _, row := range rows {
			if pair := int(row); b.Runs(pair) > 0 {
				edge := FoundEdge{GenePair: evidence.GenePair{Regulator: b.Regulator(pair), Target: b.Target()}, Lag: b.Lag(pair)}
				edge.Sign, _ = b.Sign(pair)
				edge.Delay = b.Delay(pair).Best
				edges = append(edges, edge)
			}
		}
		return nil
	}
	if len(runs) > 0 {
		err = set.Scan(ctx, func() schema.Sink { return schema.Sink{Add: add} })
	}
	slices.SortFunc(edges, func(a, b FoundEdge) int {
		return cmp.Or(cmp.Compare(a.Regulator, b.Regulator), cmp.Compare(a.Target, b.Target))
	})
	return edges, err
}

// foundRules returns the rules of some runs that are putative or confident.
func foundRules(runs []*schema.Run) *Source {
	found := flagged("tier", result.Bool, "", func(f store.Flags) float64 { return schema.Truth(f.Tier().Found()) })
	return &Source{Kind: Kind{Reads: AllRules}, Runs: runs, Where: (*schema.Condition)(nil).Requiring(found), needs: found.Needs}
}

// excludesCandidates reports whether only putative or confident rules can meet a condition.
func excludesCandidates(where *schema.Condition) bool {
	return where.Excludes(&RuleBatch{Rows: store.Rows{Len: 1, Flags: []store.Flags{0}}}, "tier")
}

// narrowToFindings narrows the reach of a consensus that wants only pairs which a run
// found, to their genes. That pays unless most targets will have one.
func (o *opening) narrowToFindings(ctx context.Context, within schema.Reach) (schema.Reach, error) {
	var findings int64
	for _, r := range o.Runs {
		findings += r.Summary.FoundEdges()
	}
	if o.Having == nil || len(o.Runs) == 0 || findings >= int64(o.scope.Genes.Len()) || excludesCandidates(o.Where) {
		return within, nil
	}
	unfound := &ConsensusBatch{TargetConsensus: o.runSet.NewTargetConsensus()}
	unfound.Count(0, []evidence.Vote{{Tier: grnq.Candidate}})
	if !o.Having.Excludes(unfound, "experiments", "methods", "runs") {
		return within, nil
	}
	src, found := foundRules(o.Runs), schema.Reach{Regulators: o.scope.Only(), Targets: o.scope.Only()}
	src.needs.Columns |= pairColumns
	var lock sync.Mutex
	mark := func(batch exec.Batch, rows exec.Rows) error {
		b := batch.(*RuleBatch)
		lock.Lock()
		defer lock.Unlock()
		for _, row := range rows {
			found.Regulators[b.Regulator[row]], found.Targets[b.Target[row]] = true, true
		}
		return nil
	}
	set := &Set{Scope: o.scope, Sources: []*Source{src}, Within: within}
	return found, set.Scan(ctx, func() schema.Sink { return schema.Sink{Add: mark} })
}

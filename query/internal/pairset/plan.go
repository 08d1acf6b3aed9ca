package pairset

import (
	"context"
	"math"
	"slices"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/evidence"
	"github.com/grnq/grnq/query/internal/exec"
	"github.com/grnq/grnq/query/internal/schema"
	"github.com/grnq/grnq/store"
)

// opening is a source made ready for one scan.
type opening struct {
	*Source
	scope *schema.Scope
	inSet bool // it is one of several sources
	// byPair is set if all the rows of a target must be in one part.
	byPair bool
	scans  []runScan     // by Runs, and then the learned run, if its probabilities are needed
	blocks [][]blockRead // by part
	runSet *evidence.RunSet
	floor  float64 // no rule that scores less is wanted

	claims   schema.Items[CuratedRow]   // in place of all the above, for curated
	claimsIn []schema.Items[CuratedRow] // by part
}

// runScan reads the rules of one run.
type runScan struct {
	*store.Scan
	run    *schema.Run
	filter exec.Filter
	// columns are all that it decodes, and tested those that say which rows are wanted.
	columns, tested store.Columns
	// A row is read if its flags, under mask, are wanted.
	mask, wanted store.Flags
	// twice marks the genes that have two names in the run, if edges must be made unique.
	twice schema.GeneSet
}

// blockRead is one block of one of an opening's scans.
type blockRead struct{ scan, block int }

// reader hands one part of a source to a sink. Each goroutine has its own.
type reader func(part int, k schema.Sink) error

func open(ctx context.Context, s *schema.Scope, src *Source, within schema.Reach, inSet bool) (o *opening, err error) {
	o = &opening{Source: src, scope: s, inSet: inSet, byPair: inSet || src.Combined, floor: math.Inf(-1)}
	if src.Curated() {
		o.claims, err = CuratedRows(s, s.Snap.ReferenceNames(), src.Where)
		for _, row := range o.claims {
			if src.operator != Union && row.Undirected { // it matches its mirror image too
				row.Regulator, row.Target = row.Target, row.Regulator
				o.claims = append(o.claims, row)
			}
		}
		o.claims = slices.DeleteFunc(o.claims, func(row CuratedRow) bool {
			return !within.Regulators.Has(row.Regulator) || !within.Targets.Has(row.Target)
		})
		return o, err
	}
	within = within.And(src.Reach())
	if src.needs.References {
		if err := s.LoadEvidence(within); err != nil {
			return nil, err
		}
	}
	if src.Combined {
		if o.runSet, err = s.RunSet(src.Runs); err != nil {
			return nil, err
		}
		if within, err = o.narrowToFindings(ctx, within); err != nil {
			return nil, err
		}
	}
	selection := store.Selection{Regulators: within.Regulators.List(), Targets: within.Targets.List()}
	genes := make([]*store.RunGenes, len(src.Runs))
	for i, r := range src.Runs {
		if genes[i], err = r.Genes(); err != nil {
			return nil, err
		}
		o.byPair = o.byPair || src.Reads == BestRules && genes[i].Joined
	}
	var tested store.Columns
	for _, c := range src.Where.Tests() {
		tested |= c.Field.Needs.Columns
	}
	for i, r := range src.Runs {
		scan := o.planRun(r, genes[i])
		scan.columns = o.columns(&scan, genes[i].Joined)
		if scan.tested = tested; scan.mask != 0 {
			scan.tested |= store.FlagsColumn
		}
		if scan.twice != nil {
			scan.tested = scan.columns
		}
		if scan.Scan, err = r.Select(selection); err != nil {
			return nil, err
		}
		o.scans = append(o.scans, scan)
	}
	if learned := NewestLearned(s.Snap); learned != nil && src.Combined && src.needs.Learned {
		scan := runScan{run: &schema.Run{Run: learned}, mask: store.Best, wanted: store.Best}
		scan.columns, scan.tested = judgeColumns|store.ScoreColumn, store.FlagsColumn
		scan.Scan, err = learned.Select(selection)
		o.scans = append(o.scans, scan)
	}
	return o, err
}

func (o *opening) planRun(r *schema.Run, genes *store.RunGenes) runScan {
	scan := runScan{run: r}
	scan.filter, _ = o.Where.FilterFor(r)
	switch {
	case o.Reads == BestRules, o.Combined && scan.filter == nil && len(genes.Given) == 0:
		if r.Summary.AllEdges() != r.Summary.Rows {
			scan.mask, scan.wanted = store.Best, store.Best
		}
	case o.Reads == MinedRules && r.Summary.Rows != r.Summary.Rules:
		scan.mask = store.Mirrored
	}
	if o.Reads == BestRules && genes.Joined {
		seen := make(schema.GeneSet, o.scope.Genes.Len())
		scan.twice = make(schema.GeneSet, len(seen))
		for _, gene := range genes.IDs {
			scan.twice[gene], seen[gene] = seen[gene], true
		}
	}
	return scan
}

// columns returns what must be decoded for a scan.
func (o *opening) columns(scan *runScan, joined bool) store.Columns {
	columns := o.needs.Columns
	if scan.mask != 0 {
		columns |= store.FlagsColumn
	}
	if o.byPair {
		columns |= pairColumns
	}
	if o.Combined {
		columns |= store.FlagsColumn | store.RankColumn | store.LagColumn
	}
	if joined && (o.Reads == BestRules || o.Combined) {
		columns |= store.FlagsColumn | store.ScoreColumn | store.SizeColumn | store.LagColumn
	}
	return columns
}

// wantBest sets the floor for a scan that wants only n rules, those with the best
// scores. A block of which every row counts has one with the block's best.
func (o *opening) wantBest(n int) {
	var bests []float64
	for _, scan := range o.scans {
		if !o.byPair && scan.filter == nil && scan.mask == 0 {
			for _, block := range scan.Blocks {
				bests = append(bests, block.Best)
			}
		}
	}
	if slices.Sort(bests); n <= len(bests) {
		o.floor = bests[len(bests)-n]
	}
}

func (o *opening) newReader(d *division) reader {
	if o.Curated() {
		var scratch exec.Scratch
		return func(part int, k schema.Sink) error { return k.AddAll(&scratch, o.claimsIn[part], nil) }
	}
	rules := &ruleReader{opening: o, division: d, batch: RuleBatch{assessor: assessor{index: o.scope.Index}}}
	if o.Combined {
		return newConsensusReader(rules).read
	}
	return rules.read
}

// assessor gives one goroutine's rows their evidence.
type assessor struct {
	index *evidence.Index
	judge *evidence.Judge
}

// assess judges an edge. Agreement with what a run was given shows nothing, so
// such an edge is "given", unless the user says otherwise.
func (a *assessor) assess(regulator, target grnq.GeneID, sign grnq.Sign, directed, given bool) evidence.Assessment {
	if a.judge == nil {
		a.judge = a.index.Judge()
	}
	assessment := a.judge.Assess(regulator, target, sign, directed)
	if given && a.curation(regulator, target).Verdict == 0 {
		assessment.Category = grnq.Given
	}
	return assessment
}

func (a *assessor) curation(regulator, target grnq.GeneID) grnq.Curation {
	curation, _ := a.index.Curation(regulator, target)
	return curation
}

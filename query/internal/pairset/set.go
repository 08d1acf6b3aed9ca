// Package pairset holds the tables of regulators and targets (rules, edges,
// consensus and curated), joins them with set operators, and reads them from a
// store on many goroutines in bounded memory.
package pairset

import (
	"context"
	"slices"

	"github.com/grnq/grnq/internal/parallel"
	"github.com/grnq/grnq/query/internal/exec"
	"github.com/grnq/grnq/query/internal/schema"
	"github.com/grnq/grnq/store"
)

// Operator says how a source joins those before it. The first is a union with nothing.
type Operator uint8

// The set operators.
const (
	Union Operator = iota
	Intersect
	Except
)

// Set is the relation of one or more sources of pairs.
type Set struct {
	Scope   *schema.Scope
	Sources []*Source
	Of      *schema.Table
	Within  schema.Reach // narrows a scan beyond the sources' own conditions
	Ranked  bool         // only the first few rows are wanted
	// Best, if above 0, says that only so many rows with the best scores are wanted.
	Best int
}

// Sided is a batch from one of several sources that give rows.
type Sided struct {
	exec.Batch
	Source int
}

// SideOf returns a set's batch with its source, whether or not several give rows.
func SideOf(b exec.Batch) Sided {
	if wrapped, ok := b.(Sided); ok {
		return wrapped
	}
	return Sided{b, 0}
}

// New joins sources from left to right.
func New(s *schema.Scope, sources ...*Source) *Set {
	first := sources[0]
	all := &Set{Scope: s, Sources: sources, Of: first.of}
	if tier := first.of.Find("tier"); tier != nil && len(all.Runs()) > 1 {
		// Tiers mean the same in every run, as scores do not.
		byTier := *first.of
		byTier.Order = append([]schema.SortKey{{Field: tier, Descending: true}}, byTier.Order...)
		first.of, all.Of = &byTier, &byTier
	}
	if len(all.Givers()) > 1 {
		all.Of = all.unionTable()
	}
	return all
}

// Givers returns the sources whose rows can be in the set.
func (s *Set) Givers() []*Source {
	return slices.DeleteFunc(slices.Clone(s.Sources), func(src *Source) bool { return src.operator != Union })
}

// Runs returns the runs whose rules can be in the set.
func (s *Set) Runs() []*schema.Run {
	return slices.DeleteFunc(slices.Clone(s.Scope.Runs), func(r *schema.Run) bool {
		return !slices.ContainsFunc(s.Givers(), func(src *Source) bool { return slices.Contains(src.Runs, r) })
	})
}

// Reach returns the genes that its rows can have.
func (s *Set) Reach() schema.Reach {
	r := s.Sources[0].Reach()
	for _, src := range s.Sources[1:] {
		switch src.operator {
		case Union:
			r = r.Or(src.Reach())
		case Intersect:
			r = r.And(src.Reach())
		}
	}
	return r.And(s.Within)
}

// Table implements [schema.Relation].
func (s *Set) Table() *schema.Table { return s.Of }

// Column implements [schema.Relation].
func (s *Set) Column(f *schema.Field) exec.Column {
	for _, src := range s.Givers() {
		src.needs.Add(f.Needs)
	}
	return f.Read
}

// Scan implements [schema.Relation].
func (s *Set) Scan(ctx context.Context, newSink func() schema.Sink) error {
	within := s.Reach()
	openings := make([]*opening, len(s.Sources))
	for i, src := range s.Sources {
		var err error
		if openings[i], err = open(ctx, s.Scope, src, within, len(s.Sources) > 1); err != nil {
			return err
		}
	}
	if s.Best > 0 && len(openings) == 1 && within.Regulators == nil && within.Targets == nil {
		openings[0].wantBest(s.Best)
	}
	d := divide(s.Scope, openings, s.Ranked)
	return parallel.Workers(ctx, d.parts, s.Scope.Threads, func() func(context.Context, int) error {
		readers := make([]reader, len(openings))
		for i, o := range openings {
			readers[i] = o.newReader(d)
		}
		read, k := readers[0], newSink()
		if len(readers) > 1 {
			read = (&joiner{Set: s, readers: readers, holders: map[uint64]uint64{}}).read
		}
		return func(_ context.Context, part int) error { return read(part, k) }
	})
}

// IsLarge reports whether sorting all of the set's rows could take long.
func (s *Set) IsLarge() bool {
	within, rows := s.Reach(), 0.0
	share := func(genes schema.GeneSet, of int) float64 {
		if genes == nil {
			return 1
		}
		return min(1, float64(len(genes.List()))/float64(max(1, of)))
	}
	for _, r := range s.Runs() {
		rows += float64(r.Summary.Rows) * share(within.Regulators, r.Summary.Regulators) * share(within.Targets, r.Summary.Targets)
	}
	return rows > float64(s.Scope.LongSort)
}

// Unjudged returns the same rows with no evidence to read, or nil if a condition tests it.
func (s *Set) Unjudged() *Set {
	plain := *s
	plain.Sources = nil
	for _, original := range s.Sources {
		src := *original
		if slices.ContainsFunc(append(src.Where.Tests(), src.Having.Tests()...), func(c *schema.Condition) bool { return c.Field.Needs.References }) {
			return nil
		}
		src.needs.References = false
		plain.Sources = append(plain.Sources, &src)
	}
	return &plain
}

// ByPair returns the set with one row a pair: each source that gives rows becomes
// the consensus of its runs that are in the group, with their rules' scores if asked.
func (s *Set) ByPair(group []*schema.Run, within schema.Reach, withScores bool) *Set {
	return &Set{Scope: s.Scope, Within: within, Sources: schema.Mapped(s.Sources, func(original *Source) *Source {
		src := *original
		if src.operator == Union {
			src.Runs = slices.DeleteFunc(slices.Clone(src.Runs), func(r *schema.Run) bool { return !slices.Contains(group, r) })
			if src.of, src.Combined = ConsensusTable(), true; src.Reads == MinedRules {
				src.Reads = AllRules
			}
			if withScores {
				src.needs.Columns |= store.ScoreColumn
			}
		}
		return &src
	})}
}

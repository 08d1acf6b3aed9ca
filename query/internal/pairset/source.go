package pairset

import (
	"context"
	"slices"
	"strings"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/evidence"
	"github.com/grnq/grnq/internal/text"
	"github.com/grnq/grnq/query/internal/exec"
	"github.com/grnq/grnq/query/internal/schema"
	"github.com/grnq/grnq/query/internal/syntax"
	"github.com/grnq/grnq/store"
)

// Input is what a source reads from the store.
type Input uint8

// The inputs.
const (
	AllRules     Input = iota + 1 // every row of every rule
	MinedRules                    // without the mirror images of undirected rules
	BestRules                     // each pair's best rule in each run
	CuratedEdges                  // the edges of references
)

// Kind is how a table of pairs gets its rows.
type Kind struct {
	Reads    Input
	Combined bool // the rules are combined into a consensus
}

// Source is a table of pairs and the conditions on it.
type Source struct {
	Kind
	At       syntax.Word
	operator Operator
	of       *schema.Table
	Where    *schema.Condition // on the rules or curated edges that are read
	Having   *schema.Condition // on the rows of a consensus
	Runs     []*schema.Run     // those that where does not rule out
	needs    schema.Needs
	// takesLearned lets learned runs vote where there are no others.
	takesLearned bool
}

// Curated reports whether the source reads references, and so no runs.
func (s *Source) Curated() bool { return s.Reads == CuratedEdges }

// Reach returns the genes that its conditions allow.
func (s *Source) Reach() schema.Reach { return s.Where.Reach().And(s.Having.Reach()) }

// CheckSource checks the conditions on one table of a set.
func CheckSource(s *schema.Scope, kind Kind, t *schema.Table, join *syntax.Join) (src *Source, err error) {
	node := &join.Source
	src = &Source{Kind: kind, At: node.Table, of: t, operator: Except}
	if join.Union {
		src.operator = Union
	} else if join.Intersect {
		src.operator = Intersect
	}
	if !kind.Combined {
		src.Where, err = s.Check(t, node.Where, node.Having)
	} else if src.Where, err = s.Check(RulesIn(s), node.Where); err == nil {
		src.Having, err = s.Check(t, node.Having)
	}
	if err != nil || src.Curated() {
		return src, err
	}
	return src, chooseRuns(s, src)
}

// Consensus returns the consensus of the rules that meet a condition, for paths to
// follow. If the condition chooses only learned runs, it is theirs.
func Consensus(s *schema.Scope, where *syntax.Expr) (*Set, error) {
	chosen, err := s.Check(RulesIn(s), where)
	if err != nil {
		return nil, err
	}
	src := &Source{Kind: Kind{AllRules, true}, of: ConsensusTable(), Where: chosen, takesLearned: true}
	return New(s, src), chooseRuns(s, src)
}

// Settings, of other calls than this package's, that a fault or a note may advise.
const (
	unitSetting grnq.Setting = "unit"
	stepSetting grnq.Setting = "step"
	bySetting   grnq.Setting = "by"
)

// chooseRuns finds the runs that a source reads, and checks its conditions against them.
func chooseRuns(s *schema.Scope, src *Source) error {
	src.Runs = slices.DeleteFunc(slices.Clone(s.Runs), func(r *schema.Run) bool {
		_, possible := src.Where.FilterFor(r)
		return !possible
	})
	onlyLearned := !slices.ContainsFunc(src.Runs, func(r *schema.Run) bool { return !r.WasLearned() })
	if src.Combined && (!src.takesLearned || !onlyLearned) {
		src.Runs = chooseVoters(s, src.Runs)
	}
	var untimed []string
	for _, r := range src.Runs {
		if r.MaxLag == grnq.UnknownLag || grnq.IsUnknown(r.Delay(1)) {
			untimed = append(untimed, r.Name)
		}
	}
	s.NoteStale(src.Where)
	unitless := slices.IndexFunc(src.Runs, func(r *schema.Run) bool {
		return r.Unit == grnq.NoUnit && r.Dataset != "" && r.MaxLag != grnq.UnknownLag
	})
	for _, c := range append(src.Where.Tests(), src.Having.Tests()...) {
		switch src.needs.Add(c.Field.Needs); {
		case strings.HasPrefix(c.Field.Name, schema.TagPrefix) && !c.Test.Unknown:
			noteMixed(s, c.Field)
		case !c.Field.Unit || c.Test.Unknown:
		case unitless >= 0:
			r := src.Runs[unitless]
			return syntax.Faultf(c.Test.Field, "run %s has no %s, because dataset %s has no unit of time: "+
				"compare lag, leave the run out with `dataset!=%s`, or ingest the data with %s",
				r.Name, c.Field.Name, r.Dataset, syntax.Quote(r.Dataset), unitSetting)
		case len(untimed) > 0:
			s.Notef("%s is unknown in %s (%s), and a comparison with unknown is false; an import needs lags and a step, such as %s 10min",
				c.Field.Name, text.Count(len(untimed), "run"), text.Some(untimed, 5), stepSetting)
		}
	}
	return nil
}

// chooseVoters returns the runs that take part in a consensus, and says why if
// they can find nothing.
func chooseVoters(s *schema.Scope, runs []*schema.Run) []*schema.Run {
	voters := slices.DeleteFunc(slices.Clone(runs), func(r *schema.Run) bool { return r.Say().Weight == 0 })
	switch {
	case len(voters) == 0 && len(runs) > 0:
		s.Notef("a run that is learned or has weight 0 casts no vote in a consensus; `edges where run=%s` lists what it says", syntax.Quote(runs[0].Name))
	case len(voters) > 0 && !slices.ContainsFunc(voters, func(r *schema.Run) bool { return r.Say().Finds() }):
		s.Notef("these runs find about as much in data with no regulation, so they rank edges but find none; a weight set with %s overrules that", grnq.WeighAction)
	}
	return voters
}

// noteMixed names the runs that no value of a tag can choose, though their series have it.
func noteMixed(s *schema.Scope, tag *schema.Field) {
	key := strings.TrimPrefix(tag.Name, schema.TagPrefix)
	tagged := map[[2]string]bool{}
	for _, series := range s.Series() {
		tagged[[2]string{series.Dataset.Name, series.Name}] = series.Tags[key] != ""
	}
	var mixed []string
	for _, r := range s.Runs {
		isTagged := func(series grnq.SeriesRef) bool { return tagged[[2]string{r.DatasetOf(series), series.Name}] }
		if r.Tags[key] == "" && slices.ContainsFunc(r.Series, isTagged) {
			mixed = append(mixed, r.Name)
		}
	}
	if len(mixed) > 0 {
		s.Notef("%s is unknown in %s (%s) whose series differ in it; %s with %s %s makes a run for each value",
			tag.Name, text.Count(len(mixed), "run"), text.Some(mixed, 5), grnq.InferAction, bySetting, key)
	}
}

// ScanPair visits the rows that all the runs have for one pair: every rule, or
// else their consensus. With one thread, they come in the order of the store.
func ScanPair(ctx context.Context, s *schema.Scope, pair evidence.GenePair, combined bool, visit func(b exec.Batch, row int)) error {
	src := &Source{Kind: Kind{AllRules, combined}, Runs: s.Runs, needs: schema.Needs{Columns: store.AllColumns, Learned: true}}
	if combined {
		src.Runs = chooseVoters(s, s.Runs)
	}
	return src.scanPair(ctx, s, pair, visit)
}

func (s *Source) scanPair(ctx context.Context, scope *schema.Scope, pair evidence.GenePair, visit func(b exec.Batch, row int)) error {
	rows := &Set{Scope: scope, Sources: []*Source{s}, Within: schema.Reach{Regulators: scope.Only(pair.Regulator), Targets: scope.Only(pair.Target)}}
	return rows.Scan(ctx, func() schema.Sink {
		return schema.Sink{Add: func(b exec.Batch, rows exec.Rows) error {
			for _, row := range rows {
				visit(b, int(row))
			}
			return nil
		}}
	})
}

// ScanRules is [ScanPair] for the rules behind a set's rows: those that meet the
// where of the first of its tables to have any.
func (s *Set) ScanRules(ctx context.Context, pair evidence.GenePair, visit func(b exec.Batch, row int)) (err error) {
	found := false
	for _, src := range s.Givers() {
		if found || err != nil || src.Curated() {
			continue
		}
		rules := &Source{Kind: Kind{Reads: src.Reads}, Where: src.Where, Runs: src.Runs, needs: src.needs}
		rules.needs.Columns = store.AllColumns
		err = rules.scanPair(ctx, s.Scope, pair, func(b exec.Batch, row int) {
			found = true
			visit(b, row)
		})
	}
	return err
}

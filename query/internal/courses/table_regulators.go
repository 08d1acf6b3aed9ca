package courses

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/evidence/regulon"
	"github.com/grnq/grnq/query/internal/exec"
	"github.com/grnq/grnq/query/internal/pairset"
	"github.com/grnq/grnq/query/internal/schema"
	"github.com/grnq/grnq/query/internal/syntax"
	"github.com/grnq/grnq/result"
)

// regulatorRow is a row of regulators, and a batch of the series in which it is strongest.
type regulatorRow struct {
	regulon.Summary
	strongest             schema.Chosen
	found, hits, expected float64
}

func (r *regulatorRow) Len() int                   { return 1 }
func (r *regulatorRow) FromSeries() *schema.Series { return r.strongest.Series }

func ofRegulator(name string, kind result.Kind, doc string, cell func(*regulatorRow) float64) *schema.Field {
	return schema.BatchNumbers(name, kind, doc, func(r *regulatorRow, _ exec.Rows, out []float64) { schema.Fill(out, cell(r)) })
}

// RegulatorsTable is the table regulators, with the fields that every store has.
func RegulatorsTable() *schema.Table { return regulatorsTimedBy(result.Duration) }

// RegulatorsIn is that table with a store's tags.
func RegulatorsIn(s *schema.Scope) *schema.Table { return s.WithSeriesTags(RegulatorsTable()) }

func regulatorsTimedBy(kind result.Kind) *schema.Table {
	t := &schema.Table{
		Name: "regulators", Row: "regulator, over the series that where chooses",
		Shown: strings.Fields("regulator targets strength direction onset peak q experiments tested delay min_delay max_delay found hits expected"),
		Fields: append([]*schema.Field{
			ofRegulator("regulator", result.Text, "a gene with at least 5 measured targets in the references", func(r *regulatorRow) float64 { return float64(r.Regulator) }).In(schema.Genes),
			ofRegulator("targets", result.Integer, "how many of them have a value at its peak", func(r *regulatorRow) float64 { return float64(r.Targets) }),
			ofRegulator("strength", result.Number, "its largest activity, up or down, in any series", func(r *regulatorRow) float64 { return math.Abs(r.Activity) }),
			ofRegulator("direction", result.Text, "up or down", func(r *regulatorRow) float64 { return schema.Code(grnq.SignOf(r.Activity)) }).In(schema.Directions),
			ofRegulator("onset", kind, "when it first gets half way there, in that series", func(r *regulatorRow) float64 { return timeIn(kind, r.FromSeries(), r.Onset) }),
			ofRegulator("peak", kind, "when it gets there", func(r *regulatorRow) float64 { return timeIn(kind, r.FromSeries(), r.Peak) }),
			ofRegulator("rise", kind, "when it first gets half way to its greatest rise there, which orders a cycle; unknown if none has q < 0.05",
				func(r *regulatorRow) float64 { return timeIn(kind, r.FromSeries(), r.Rise) }),
			ofRegulator("p", result.Number, "that it is active at no time of any series", func(r *regulatorRow) float64 { return r.P }),
			ofRegulator("q", result.Number, "Benjamini-Hochberg, over the regulators", func(r *regulatorRow) float64 { return r.Q }),
			ofRegulator("experiments", result.Integer, "in how many it is active, at q < 0.05", func(r *regulatorRow) float64 { return float64(r.Active) }),
			ofRegulator("tested", result.Integer, "in how many it was tested", func(r *regulatorRow) float64 { return float64(r.Tested) }),
			ofRegulator("delay", kind, "from its own mRNA to its activity: the median over the experiments that show one", func(r *regulatorRow) float64 { return r.Delay.Median }),
			ofRegulator("min_delay", kind, "the shortest of them", func(r *regulatorRow) float64 { return r.Delay.Min }),
			ofRegulator("max_delay", kind, "the longest", func(r *regulatorRow) float64 { return r.Delay.Max }),
			ofRegulator("delays", result.Integer, "how many there are", func(r *regulatorRow) float64 { return float64(r.Delay.Experiments) }),
			ofRegulator("found", result.Integer, "its putative or confident edges in runs on these series; unknown if none tested it", func(r *regulatorRow) float64 { return r.found }),
			ofRegulator("hits", result.Integer, "those that the references hold", func(r *regulatorRow) float64 { return r.hits }),
			ofRegulator("expected", result.Number, "the hits to expect by chance", func(r *regulatorRow) float64 { return r.expected }),
		}, schema.SeriesFields()...),
	}
	t.Find("dataset").Doc, t.Find("series").Doc = "that of the series", "in where, chooses series; elsewhere, the one in which it is strongest"
	return t.OrderBy("-strength", "regulator")
}

// regulatorScan is a checked source of regulators. It reads runs, and makes tests, only if a field needs them.
type regulatorScan struct {
	*seriesSource
	having                *schema.Condition
	needsRuns, needsTests bool
}

// RegulatorRows checks a source of regulators.
func RegulatorRows(s *schema.Scope, _ *schema.Table, node *syntax.Source) (schema.Relation, error) {
	src, err := checkSeriesSource(s, regulatorsTimedBy, node.Where)
	if err != nil {
		return nil, err
	}
	scan := &regulatorScan{seriesSource: src}
	scan.having, err = s.Check(src.of, node.Having)
	for _, test := range append(src.where.Tests(), scan.having.Tests()...) {
		scan.Column(test.Field)
	}
	return scan, err
}

func (scan *regulatorScan) Table() *schema.Table { return scan.of }

func (scan *regulatorScan) Column(f *schema.Field) exec.Column {
	scan.needsRuns = scan.needsRuns || slices.Contains([]string{"found", "hits", "expected"}, f.Name)
	scan.needsTests = scan.needsTests || slices.Contains([]string{"rise", "p", "q", "experiments", "delay", "min_delay", "max_delay", "delays"}, f.Name)
	return f.Read
}

func (scan *regulatorScan) Scan(ctx context.Context, newSink func() schema.Sink) error {
	return schema.Streamed(scan.of, scan.produce).Scan(ctx, newSink)
}

func (scan *regulatorScan) produce(ctx context.Context, emit schema.Emit) error {
	regulons, err := LoadRegulons(scan.scope)
	if err != nil {
		return err
	}
	summarise := regulon.Strengths
	if scan.needsTests {
		summarise = regulon.SummariseParts
	}
	summaries, err := summarise(ctx, regulons, LoadInParts(scan.scope, scan.chosen))
	if err != nil {
		return err
	}
	wanted := scan.where.Reach().And(scan.having.Reach()).Regulators
	noteRegulons(scan.scope, scan.chosen, schema.Mapped(summaries, func(s regulon.Summary) *regulon.Regulon { return s.Regulon }), wanted)
	var rows []*regulatorRow
	for _, summary := range summaries {
		if wanted.Has(summary.Regulator) {
			rows = append(rows, &regulatorRow{summary, scan.chosen[summary.Strongest], grnq.Unknown(), grnq.Unknown(), grnq.Unknown()})
		}
	}
	if scan.needsRuns {
		if err := countFound(ctx, scan.scope, runsOn(scan.scope, scan.chosen), rows); err != nil {
			return err
		}
	}
	for _, row := range rows {
		if err := emit(row, exec.And(row.strongest.Rest, scan.having.Filter())); err != nil {
			return err
		}
	}
	return nil
}

// runsOn returns the runs that rest on any of the series. An import that names no
// series rests on all of its dataset's. Those with no say in a consensus are left out.
func runsOn(s *schema.Scope, chosen []schema.Chosen) []*schema.Run {
	return slices.DeleteFunc(slices.Clone(s.Runs), func(r *schema.Run) bool {
		return r.Say().Weight == 0 || !slices.ContainsFunc(chosen, func(c schema.Chosen) bool {
			if len(r.Series) == 0 {
				return r.Dataset == c.Dataset.Name || r.Dataset == "" && len(chosen) == len(s.Series())
			}
			return slices.ContainsFunc(r.Series, func(used grnq.SeriesRef) bool { return used.Name == c.Name && r.DatasetOf(used) == c.Dataset.Name })
		})
	})
}

// countFound sets the edges that runs found for each regulator against its regulon.
func countFound(ctx context.Context, s *schema.Scope, runs []*schema.Run, rows []*regulatorRow) error {
	if len(runs) == 0 {
		return nil
	}
	runSet, err := s.RunSet(runs)
	if err != nil {
		return err
	}
	genes, err := s.TestedGenes(runs)
	if err != nil {
		return err
	}
	edges, err := pairset.Found(ctx, s, runs, schema.Reach{Regulators: s.Only(schema.Mapped(rows, func(r *regulatorRow) grnq.GeneID { return r.Regulator })...)})
	found, targets := map[grnq.GeneID][]grnq.GeneID{}, genes.Targets.List()
	for _, edge := range edges {
		found[edge.Regulator] = append(found[edge.Regulator], edge.Target)
	}
	for _, row := range rows {
		tested, _ := runSet.CountTested([]grnq.GeneID{row.Regulator}, targets)
		if tested == 0 {
			continue
		}
		known := 0.0
		row.found, row.hits = float64(len(found[row.Regulator])), 0
		for _, target := range slices.Concat(row.Raised, row.Lowered) {
			_, hit := slices.BinarySearch(found[row.Regulator], target)
			row.hits += schema.Truth(hit)
			known += schema.Truth(target != row.Regulator && runSet.Tested(row.Regulator, target))
		}
		row.expected = row.found * known / float64(tested)
	}
	return err
}

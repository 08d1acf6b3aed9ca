package courses

import (
	"context"
	"slices"
	"strings"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/evidence/regulon"
	"github.com/grnq/grnq/internal/stats"
	"github.com/grnq/grnq/query/internal/exec"
	"github.com/grnq/grnq/query/internal/schema"
	"github.com/grnq/grnq/query/internal/syntax"
	"github.com/grnq/grnq/result"
)

// cycleBatch is how the genes of one series follow a cycle of one period.
type cycleBatch struct {
	listed *schema.Series
	period float64
	genes  []cyclingGene
}

type cyclingGene struct{ id, score, peak float64 }

func (b *cycleBatch) Len() int                   { return len(b.genes) }
func (b *cycleBatch) FromSeries() *schema.Series { return b.listed }

// CyclesTable has the periodicity and peak time of each gene.
func CyclesTable() *schema.Table { return cyclesTimedBy(result.Duration) }

// CyclesIn is [CyclesTable] with the tags of a store.
func CyclesIn(s *schema.Scope) *schema.Table { return s.WithSeriesTags(CyclesTable()) }

func cyclesTimedBy(kind result.Kind) *schema.Table {
	field := func(name string, kind result.Kind, doc string, cell func(*cycleBatch, cyclingGene) float64) *schema.Field {
		return schema.BatchNumbers(name, kind, doc, func(b *cycleBatch, rows exec.Rows, out []float64) {
			for i, row := range rows {
				out[i] = cell(b, b.genes[row])
			}
		})
	}
	t := &schema.Table{
		Name: "cycles", Row: "gene, time course and period", Shown: strings.Fields("dataset series gene period periodicity peak"),
		Fields: append(schema.SeriesFields(),
			field("gene", result.Text, "the gene; with fewer than 3 measured times, its periodicity is unknown", func(_ *cycleBatch, g cyclingGene) float64 { return g.id }).In(schema.Genes),
			field("period", kind, "the length of the cycle, which `where` must give, as in period=66min", func(b *cycleBatch, _ cyclingGene) float64 { return b.period }),
			field("periodicity", result.Number, "the size of the Fourier coefficient of its centred log2 profile; it grows with the number of points",
				func(_ *cycleBatch, g cyclingGene) float64 { return g.score }),
			field("peak", kind, "when in the cycle it is highest, from time 0", func(_ *cycleBatch, g cyclingGene) float64 { return g.peak }),
		),
	}
	return t.OrderBy("-periodicity", "dataset", "series", "gene", "period")
}

// CycleRows checks a source of cycles.
func CycleRows(s *schema.Scope, _ *schema.Table, node *syntax.Source) (schema.Relation, error) {
	src, err := checkSeriesSource(s, cyclesTimedBy, node.Where, node.Having)
	if err != nil {
		return nil, err
	}
	period := src.of.Find("period")
	periods, err := schema.Given(period, node.Where, node.Having)
	if err != nil {
		return nil, err
	}
	if periods == nil {
		src.chosen = nil
		s.Notef("say how long a cycle is, as in `cycles where period=66min` or `period in (60min, 85min)`")
	}
	src.chosen = slices.DeleteFunc(src.chosen, func(c schema.Chosen) bool { return grnq.IsUnknown(timeIn(period.Kind, c.Series, 0)) })
	return schema.Streamed(src.of, func(ctx context.Context, emit schema.Emit) error { return src.produceCycles(ctx, periods, emit) }), nil
}

func (src *seriesSource) produceCycles(ctx context.Context, periods []float64, emit schema.Emit) error {
	wanted, parts, first := src.where.Genes("gene"), LoadInParts(src.scope, src.chosen), 0
	for _, end := range parts.Ends {
		all, err := parts.Read(first, end)
		if err != nil {
			return err
		}
		for i, series := range all {
			chosen, levels := src.chosen[first+i], series.Levels()
			genes := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(series.Genes))), func(gene grnq.GeneID) bool { return !wanted.Has(gene) })
			for _, period := range periods {
				if err := ctx.Err(); err != nil {
					return err
				}
				if err := emit(&cycleBatch{chosen.Series, period, cyclesOf(levels, genes, period)}, chosen.Rest); err != nil {
					return err
				}
			}
		}
		first = end
	}
	return nil
}

func cyclesOf(levels *regulon.Profiles, genes []grnq.GeneID, period float64) []cyclingGene {
	const leastPoints, flat = 3, 1e-9
	cycle, all := stats.NewCycle(levels.Times, period), make([]cyclingGene, len(genes))
	var known []float64
	for i, gene := range genes {
		values := levels.Of(gene)
		score, peak := cycle.Periodicity(values)
		if known = slices.DeleteFunc(append(known[:0], values...), grnq.IsUnknown); len(known) < leastPoints {
			score, peak = grnq.Unknown(), grnq.Unknown()
		} else if score < flat {
			score, peak = 0, grnq.Unknown()
		}
		all[i] = cyclingGene{float64(gene), score, peak}
	}
	return all
}

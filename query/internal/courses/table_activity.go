package courses

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/evidence/regulon"
	"github.com/grnq/grnq/query/internal/exec"
	"github.com/grnq/grnq/query/internal/schema"
	"github.com/grnq/grnq/query/internal/syntax"
	"github.com/grnq/grnq/result"
)

// activityBatch is one regulator's activity at each point of a series.
type activityBatch struct {
	*regulon.Course
	regulator grnq.GeneID
	listed    *schema.Series
	series    *grnq.Series
	times     []float64
}

func (b *activityBatch) Len() int                   { return len(b.Fits) }
func (b *activityBatch) FromSeries() *schema.Series { return b.listed }

// sample returns the name of a steady sample, or "".
func (b *activityBatch) sample(point int32) string {
	if !b.series.Steady {
		return ""
	}
	return b.series.Samples[point].Name
}

func (b *activityBatch) perturbed(point int32) string {
	if !b.series.Steady {
		return schema.PerturbedGenes(b.series.Perturbed)
	}
	return schema.PerturbedGenes(b.series.PerturbedIn(int(point)))
}

func atPoint(name string, kind result.Kind, doc string, cell func(b *activityBatch, point int32) float64) *schema.Field {
	return schema.BatchNumbers(name, kind, doc, func(b *activityBatch, rows exec.Rows, out []float64) {
		for i, row := range rows {
			out[i] = cell(b, row)
		}
	})
}

// ActivityTable is the table activity, with the fields that every store has.
func ActivityTable() *schema.Table { return activityTimedBy(result.Duration) }

// ActivityIn is that table with a store's tags.
func ActivityIn(s *schema.Scope) *schema.Table { return s.WithSeriesTags(ActivityTable()) }

func activityTimedBy(kind result.Kind) *schema.Table {
	t := &schema.Table{
		Name: "activity", Row: "regulator and time point, or steady sample", ScannedInOrder: true,
		Shown: strings.Fields("regulator dataset series time activity p q targets"),
		Fields: slices.Concat([]*schema.Field{
			atPoint("regulator", result.Text, "a gene with at least 5 measured targets in the references",
				func(b *activityBatch, _ int32) float64 { return float64(b.regulator) }).In(schema.Genes),
		}, schema.SeriesFields(), []*schema.Field{
			atPoint("time", kind, "unknown for a steady sample", func(b *activityBatch, at int32) float64 { return timeIn(kind, b.listed, b.times[at]) }),
			atPoint("activity", result.Number, "how far its targets have moved against other genes, as a t statistic",
				func(b *activityBatch, at int32) float64 { return b.Fits[at].T }),
			atPoint("p", result.Number, "the chance of as much from random genes; unknown at the baseline", func(b *activityBatch, at int32) float64 { return b.Fits[at].P }),
			atPoint("q", result.Number, "Benjamini-Hochberg, over the series' regulators and times", func(b *activityBatch, at int32) float64 { return b.Q[at] }),
			atPoint("targets", result.Integer, "how many of its targets have a value", func(b *activityBatch, at int32) float64 { return float64(b.Fits[at].Targets) }),
			atPoint("effect", result.Number, "their mean change beyond that of other genes, on the log scale", func(b *activityBatch, at int32) float64 { return b.Fits[at].Slope }),
			atPoint("mrna", result.Number, "the regulator's own change", func(b *activityBatch, at int32) float64 {
				if b.MRNA == nil {
					return grnq.Unknown()
				}
				return b.MRNA[at]
			}),
			schema.BatchText("sample", "a steady sample's name", (*activityBatch).sample),
			schema.BatchText("perturbed", "the genes perturbed in it, or in the series", (*activityBatch).perturbed),
		}),
	}
	strength := atPoint("", result.Number, "", func(b *activityBatch, at int32) float64 { return math.Abs(b.Fits[at].T) })
	t.Best = []schema.SortKey{{Field: strength, Descending: true}}
	point := atPoint("", result.Integer, "", func(_ *activityBatch, at int32) float64 { return float64(at) })
	t.Order = append(seriesOrder(t), schema.SortKey{Field: t.Find("regulator")}, schema.SortKey{Field: point})
	return t
}

// ActivityRows checks a source of it.
func ActivityRows(s *schema.Scope, _ *schema.Table, node *syntax.Source) (schema.Relation, error) {
	src, err := checkSeriesSource(s, activityTimedBy, node.Where, node.Having)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(src.chosen, func(c schema.Chosen) bool { return c.Steady }) {
		src.of.Shown = append(src.of.Shown, "sample")
	}
	return schema.Streamed(src.of, src.produceActivity), nil
}

func (src *seriesSource) produceActivity(ctx context.Context, emit schema.Emit) error {
	regulons, err := LoadRegulons(src.scope)
	if err != nil {
		return err
	}
	type seriesActivity struct {
		*regulon.Activity
		series grnq.Series // without its values
	}
	var tested []*regulon.Regulon
	err = regulon.EachSeries(ctx, LoadInParts(src.scope, src.chosen), func(ctx context.Context, s regulon.Series) (seriesActivity, error) {
		activity, err := s.Activity(ctx, regulons)
		return seriesActivity{activity, grnq.Series{Samples: s.Samples, Steady: s.Steady, Perturbed: s.Perturbed}}, err
	}, func(i int, a seriesActivity) error {
		for j := range regulons {
			course := &a.Courses[j]
			if course.Peak() < 0 {
				continue
			}
			tested = append(tested, &regulons[j])
			if err := emit(&activityBatch{course, regulons[j].Regulator, src.chosen[i].Series, &a.series, a.Times}, src.chosen[i].Rest); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	noteRegulons(src.scope, src.chosen, tested, src.where.Genes("regulator"))
	return nil
}

// noteRegulons says how to read the regulons that were tested, or why a wanted one was not.
func noteRegulons(s *schema.Scope, series []schema.Chosen, tested []*regulon.Regulon, wanted schema.GeneSet) {
	if len(series) == 0 || len(s.Against) == 0 {
		return
	}
	if len(tested) == 0 {
		s.Notef("no regulator has %d targets that change in these series, among the directed edges of transcription of %s; "+
			"if the files name genes differently, add a table of names", regulon.MinTargets, strings.Join(s.Against, ", "))
		return
	}
	have, unsigned := s.Only(), false
	for _, r := range tested {
		have[r.Regulator], unsigned = true, unsigned || !r.Signed && wanted.Has(r.Regulator)
	}
	if list := wanted.List(); len(list) <= schema.MostNamed {
		if list = slices.DeleteFunc(list, have.Has); len(list) > 0 {
			s.Notef("fewer than %d known targets of %s were measured", regulon.MinTargets, schema.Joined(list, ", ", s.Genes.Name))
		}
	}
	if unsigned {
		s.Notef("where a reference gives no signs, activity says that the targets rise or fall, so a repressor reads backwards")
	}
}

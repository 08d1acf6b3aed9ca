package courses

import (
	"context"
	"slices"
	"strings"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/evidence/regulon"
	"github.com/grnq/grnq/internal/text"
	"github.com/grnq/grnq/query/internal/pairset"
	"github.com/grnq/grnq/query/internal/schema"
	"github.com/grnq/grnq/query/internal/syntax"
	"github.com/grnq/grnq/result"
)

// comparedRow is a row of a compare statement. Of a regulator, the last four are unknown.
type comparedRow struct {
	regulator grnq.GeneID
	regulon.Comparison
	how           regulon.How
	time          float64
	target, delay float64
	sign          grnq.Sign
	evidence      grnq.Category
}

// CompareTable has the fields of both kinds of comparison.
func CompareTable() *schema.Table {
	type row = comparedRow
	t := &schema.Table{
		Name: "compare", Row: "regulator, or edge that a run found on either side",
		Shown: strings.Fields("regulator target first second difference p q change how time"),
		Fields: []*schema.Field{
			schema.NumberOf("regulator", result.Text, "the regulating gene", func(r *row) float64 { return float64(r.regulator) }).In(schema.Genes),
			schema.NumberOf("target", result.Text, "the regulated gene; for edges only, as are the last three", func(r *row) float64 { return r.target }).In(schema.Genes),
			schema.NumberOf("first", result.Number, "in the series of where: an edge's correlation, or how much more a regulator's targets move than other genes (log2)",
				func(r *row) float64 { return r.First }),
			schema.NumberOf("second", result.Number, "the same, in the series of with", func(r *row) float64 { return r.Second }),
			schema.NumberOf("difference", result.Number, "second - first", func(r *row) float64 { return r.Second - r.First }),
			schema.NumberOf("p", result.Number, "of the difference; unknown with too little data", func(r *row) float64 { return r.P }),
			schema.NumberOf("q", result.Number, "Benjamini-Hochberg, or the chance of another cause, such as no effect on either side, if that is greater", func(r *row) float64 { return r.Q }),
			schema.NumberOf("change", result.Text, "lost or gained at q < 0.05; kept if shown on both sides; else undecided",
				func(r *row) float64 { return schema.Code(r.Change) }).In(schema.Changes),
			schema.NumberOf("how", result.Text, "for a regulator that is lost or gained: size, or earlier, later or reversed in the series of with",
				func(r *row) float64 { return schema.Code(r.how) }).In(schema.Ways),
			schema.NumberOf("time", result.Duration, "for a regulator that differs at a time but not in amplitude; first and second are then its effects at that time",
				func(r *row) float64 { return r.time }),
			schema.NumberOf("delay", result.Duration, "the median over the runs that found it", func(r *row) float64 { return r.delay }),
			schema.NumberOf("sign", result.Text, "the commoner sign in them", func(r *row) float64 { return schema.Code(r.sign) }).In(schema.Signs),
			schema.NumberOf("evidence", result.Text, "supportive, predictive or hypothetical", func(r *row) float64 { return schema.Code(r.evidence) }).In(schema.Categories),
		},
	}
	return t.OrderBy("q", "p", "regulator", "target")
}

// SideTable has the fields that choose the series of one side.
func SideTable(s *schema.Scope) *schema.Table {
	t := &schema.Table{Name: "a side of compare", Fields: schema.SeriesFields(), Elsewhere: []schema.Misplaced{
		{Of: CompareTable(), Message: "where and with choose series; to filter the rows, end with `having %[1]s ...`"},
		{Of: pairset.EdgesTable(), Message: "where and with choose series, by dataset, series or tag.KEY, and a series has no %[1]s"},
	}}
	if s == nil {
		return t
	}
	return s.WithSeriesTags(t)
}

// comparing is a checked compare statement.
type comparing struct {
	scope *schema.Scope
	sides [2][]schema.Chosen
}

// CheckCompare checks a compare statement.
func CheckCompare(s *schema.Scope, q *syntax.Query) (schema.Relation, error) {
	node, c, t := q.Compare, &comparing{scope: s}, CompareTable()
	for i, test := range []*syntax.Expr{&node.First, &node.Second} {
		where, err := s.Check(SideTable(s), test)
		if err != nil {
			return nil, err
		}
		if c.sides[i] = s.ChooseSeries(where); len(c.sides[i]) == 0 {
			return nil, syntax.Faultf(test.Tests()[0].Field, "no series meets these conditions, so there is nothing to compare; `datasets` lists them")
		}
	}
	if err := c.checkUnits(node); err != nil {
		return nil, err
	}
	if node.Against != nil {
		if err := s.CheckAgainst(*node.Against); err != nil {
			return nil, err
		}
	}
	load, absent := c.edges, []string{"how", "time"}
	if node.Regulators {
		load, absent = c.regulators, []string{"target", "delay", "sign", "evidence"}
		if c.sides[0][0].Dataset.Unit == grnq.NoUnit {
			t.Find("time").Kind = result.Number
		}
	}
	t.Fields = slices.DeleteFunc(t.Fields, func(f *schema.Field) bool { return slices.Contains(absent, f.Name) })
	t.Shown = slices.DeleteFunc(t.Shown, func(name string) bool { return slices.Contains(absent, name) })
	having, err := s.Check(t, node.Having)
	return schema.Listing(t, func(ctx context.Context) (schema.Items[comparedRow], error) {
		rows, err := load(ctx)
		c.remark(rows)
		return schema.Filtered(rows, having), err
	}), err
}

// checkUnits refuses to set times that are bare numbers against minutes.
func (c *comparing) checkUnits(node *syntax.Compare) error {
	datasets := map[bool]string{} // by whether they have a unit
	for _, series := range c.both() {
		if !series.Steady {
			datasets[series.Dataset.Unit != grnq.NoUnit] = series.Dataset.Name
		}
	}
	if len(datasets) < 2 {
		return nil
	}
	return syntax.Faultf(node.Second.Tests()[0].Field, "dataset %s has no unit of time, so its times cannot be matched with those of %s: ingest it again with %s",
		datasets[false], datasets[true], grnq.Setting("unit"))
}

func (c *comparing) both() []schema.Chosen { return slices.Concat(c.sides[0], c.sides[1]) }

func (c *comparing) divide(series []regulon.Series) regulon.Sides {
	return regulon.Sides{series[:len(c.sides[0])], series[len(c.sides[0]):]}
}

func (c *comparing) regulators(ctx context.Context) (schema.Items[comparedRow], error) {
	regulons, err := LoadRegulons(c.scope)
	if err != nil {
		return nil, err
	}
	series, err := LoadSeries(c.scope, c.both())
	if err != nil {
		return nil, err
	}
	compared, err := regulon.CompareRegulators(ctx, regulons, c.divide(series))
	if len(compared) == 0 || !slices.ContainsFunc(series, func(s regulon.Series) bool { return !s.Steady }) { // amplitudes have no sign to misread
		noteRegulons(c.scope, c.both(), schema.Mapped(compared, func(r regulon.Regulator) *regulon.Regulon { return r.Regulon }), nil)
	}
	return schema.Mapped(compared, func(r regulon.Regulator) comparedRow {
		return comparedRow{regulator: r.Regulator, Comparison: r.Comparison, how: r.How, time: r.Time}
	}), err
}

func (c *comparing) edges(ctx context.Context) (rows schema.Items[comparedRow], err error) {
	s := c.scope
	runs := runsOn(s, c.both())
	if len(runs) == 0 {
		s.Notef("edges come from runs, and none rests on these series: add some with %s, or compare regulators, which needs none", grnq.InferAction)
		return nil, nil
	}
	found, err := pairset.Found(ctx, s, runs, schema.Reach{})
	if err != nil {
		return nil, err
	}
	series, err := LoadSeries(s, c.both())
	if err != nil {
		return nil, err
	}
	searched, err := mostSearched(runs)
	if err != nil {
		return nil, err
	}
	edges := schema.Mapped(found, func(e pairset.FoundEdge) regulon.Edge {
		edge := regulon.Edge{Regulator: e.Regulator, Target: e.Target, Sign: e.Sign, Delay: e.Delay}
		if grnq.IsUnknown(e.Delay) { // the data has no unit
			edge.Delay = e.Lag * runs[0].Step
		}
		return edge
	})
	if err := regulon.CompareEdges(ctx, edges, c.divide(series), searched); err != nil {
		return nil, err
	}
	if err := s.LoadEvidence(schema.Reach{}); err != nil {
		return nil, err
	}
	for i, e := range edges {
		category := s.Index.Assess(e.Regulator, e.Target, e.Sign, true).Category
		rows = append(rows, comparedRow{regulator: e.Regulator, Comparison: e.Comparison, target: float64(e.Target), delay: found[i].Delay, sign: e.Sign, evidence: category})
	}
	return rows, nil
}

// mostSearched returns the most pairs and lags that any of the runs tested.
func mostSearched(runs []*schema.Run) (most int64, _ error) {
	for _, r := range runs {
		tested, err := r.Genes()
		if err != nil {
			return 0, err
		}
		most = max(most, tested.Extent().Pairs*int64(r.MaxLag-r.MinLag+1))
	}
	return most, nil
}

func (c *comparing) remark(rows []comparedRow) {
	s, steady := c.scope, func(c schema.Chosen) bool { return c.Steady }
	var shared []string
	for _, first := range c.sides[0] {
		if slices.ContainsFunc(c.sides[1], func(second schema.Chosen) bool { return second.Series == first.Series }) {
			shared = append(shared, first.Name)
		}
	}
	if shared != nil {
		s.Notef("both sides hold %s, which hides differences", text.Some(shared, 5))
	}
	if all := c.both(); slices.ContainsFunc(all, steady) && len(slices.DeleteFunc(all, steady)) > 0 {
		s.Notef("steady samples are left out, since they cannot be compared with time courses")
	}
	if len(rows) > 0 && !slices.ContainsFunc(rows, func(r comparedRow) bool { return !grnq.IsUnknown(r.P) }) {
		s.Notef("the two sides have too few comparable time points for a test, so all is undecided")
	}
}

package pairset

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/evidence"
	"github.com/grnq/grnq/query/internal/exec"
	"github.com/grnq/grnq/query/internal/schema"
	"github.com/grnq/grnq/result"
	"github.com/grnq/grnq/store"
)

const (
	pairColumns  = store.RegulatorColumn | store.TargetColumn
	judgeColumns = pairColumns | store.FlagsColumn
)

// Descriptions that several tables share.
const (
	evidenceDoc = "supportive, predictive, hypothetical, or given to the run"
	conflictDoc = "whether the references give the edge only the opposite sign"
	verdictDoc  = "the category that you curated the pair with"
	noteDoc     = "the note that you curated the pair with"
)

var ruleFields = sync.OnceValue(func() []*schema.Field {
	return []*schema.Field{
		schema.BatchText("id", "the run and the rule's number in it; the rows of one rule share it", func(b *RuleBatch, row int32) string {
			return b.Run.Name + "#" + strconv.FormatUint(uint64(b.ID[row]), 10)
		}).Needing(store.IDColumn),
		stored("regulator", result.Text, "the gene in the condition", exec.Wholes(func(b *RuleBatch) []grnq.GeneID { return b.Regulator })).In(schema.Genes).Needing(store.RegulatorColumn),
		stored("target", result.Text, "the gene in the outcome", exec.Wholes(func(b *RuleBatch) []grnq.GeneID { return b.Target })).In(schema.Genes).Needing(store.TargetColumn),
		stored("lag", result.Integer, "steps of the run from regulator to target", exec.Tabled(func(b *RuleBatch) []grnq.Lag { return b.Lag }, lagCell)).Needing(store.LagColumn),
		schema.BatchNumbers("delay", result.Duration, "lag times the run's step", (*RuleBatch).delays).Needing(store.LagColumn).Timed(),
		flagged("sign", result.Text, "+ if the regulator raises the target, - if it lowers it", func(f store.Flags) float64 { return schema.Code(f.Sign()) }).In(schema.Signs),
		schema.BatchNumbers("support", result.Integer, "how many time points bear the rule out", (*RuleBatch).supports).Needing(store.SupportColumn),
		stored("confidence", result.Number, "from 0 to 1, as the method defines it", exec.Floats(func(b *RuleBatch) []float64 { return b.Confidence })).Needing(store.ConfidenceColumn),
		stored("score", result.Number, "greater is better; comparable only within a run", exec.Floats(func(b *RuleBatch) []float64 { return b.Score })).Needing(store.ScoreColumn),
		stored("p", result.Number, "p-value", exec.Floats(func(b *RuleBatch) []float64 { return b.P })).Needing(store.PColumn),
		stored("q", result.Number, "false discovery rate at this rule", exec.Floats(func(b *RuleBatch) []float64 { return b.Q })).Needing(store.QColumn),
		flagged("tier", result.Text, "candidate < putative < confident", func(f store.Flags) float64 { return float64(f.Tier()) }).In(schema.Tiers),
		schema.PerRun("method", "the run's method", func(r *schema.Run) float64 { return r.MethodCode }).In(schema.Methods),
		schema.PerRun("run", "the run's name", func(r *schema.Run) float64 { return r.NameCode }).In(schema.Runs),
		schema.PerRun("dataset", "the run's datasets; a name matches if it is among them", func(r *schema.Run) float64 { return r.DatasetCode }).In(schema.RunDatasets),
		schema.PerRun("series", "the run's series; a name matches if it is among them", func(r *schema.Run) float64 { return r.SeriesCode }).In(schema.RunSeries),
		stored("size", result.Integer, "how many conditions the rule has", exec.Tabled(func(b *RuleBatch) []uint8 { return b.Size }, func(size uint8) float64 { return float64(size) })).Needing(store.SizeColumn),
		schema.BatchText("rule", "the whole rule in words", func(b *RuleBatch, row int32) string { return b.Text(int(row)) }).Needing(store.TextColumn),
		flagged("directed", result.Bool, "false at lag 0, or by association in steady states, if the two genes could swap places", func(f store.Flags) float64 { return schema.Truth(f&store.Directed != 0) }),
		assessed("evidence", result.Text, evidenceDoc, func(a evidence.Assessment) float64 { return schema.Code(a.Category) }).In(schema.Categories),
		assessed("conflict", result.Bool, conflictDoc, func(a evidence.Assessment) float64 { return schema.Truth(a.Conflict) }),
		schema.BatchNumbers("verdict", result.Text, verdictDoc, func(b *RuleBatch, rows exec.Rows, out []float64) {
			for i, row := range rows {
				out[i] = schema.Code(b.curation(b.Regulator[row], b.Target[row]).Verdict)
			}
		}).In(schema.Categories).Needing(pairColumns).Judged(),
		schema.BatchText("note", noteDoc, func(b *RuleBatch, row int32) string {
			return b.curation(b.Regulator[row], b.Target[row]).Note
		}).Needing(pairColumns).Judged(),
		flagged("state", result.Text, "up or down: what the condition asks of its gene, as mined", func(f store.Flags) float64 { return schema.Code(f.State()) }).In(schema.States),
		stored("cut", result.Number, "the level that divides up from down", exec.Floats(func(b *RuleBatch) []float64 { return b.Cut })).Needing(store.CutColumn),
		flagged("outcome", result.Text, "up or down: what the rule says of its target, as mined", func(f store.Flags) float64 { return schema.Code(f.Outcome()) }).In(schema.States),
	}
})

// RulesTable returns the table rules.
var RulesTable = sync.OnceValue(func() *schema.Table {
	t := &schema.Table{
		Name: "rules", Row: "condition of a rule", Fields: ruleFields(), Open: true,
		Shown: strings.Fields("regulator target lag delay sign support confidence score tier evidence method run rule"),
	}
	serial := stored("", result.Integer, "", exec.Wholes(func(b *RuleBatch) []uint32 { return b.ID })).Needing(store.IDColumn)
	t.OrderBy("run", "-score", "target")
	t.Order = append(t.Order, schema.SortKey{Field: serial})
	return t.OrderBy("regulator", "lag")
})

// EdgesTable returns the table edges.
var EdgesTable = sync.OnceValue(func() *schema.Table {
	rank := stored("rank", result.Integer, "place in its run by score, from 1; equal scores share the worse rank",
		exec.Wholes(func(b *RuleBatch) []uint32 { return b.Rank })).Needing(store.RankColumn)
	t := &schema.Table{
		Name: "edges", Row: "run, regulator and target: the pair's best rule", Fields: append(slices.Clone(ruleFields()), rank),
		Shown: strings.Fields("regulator target lag delay sign score rank tier directed evidence method run"),
	}
	return t.OrderBy("run", "-score", "regulator", "target")
})

// RulesIn returns the table of rules with the extras and tags of a store's runs.
func RulesIn(s *schema.Scope) *schema.Table {
	t := s.WithRunTags(withExtras(s, RulesTable()))
	t.Elsewhere = []schema.Misplaced{
		{Of: ConsensusTable(), Message: "%s is a field of consensus, not of rules: write `consensus having %[1]s ...`"},
		{Of: EdgesTable(), Message: "%s is a field of edges, not of rules"},
	}
	return t
}

// EdgesIn returns the table of edges with the extras and tags of a store's runs.
func EdgesIn(s *schema.Scope) *schema.Table {
	t := s.WithRunTags(withExtras(s, EdgesTable()))
	t.Elsewhere = []schema.Misplaced{{Of: ConsensusTable(), Message: "%s is a field of consensus, not of edges: write `consensus having %[1]s ...`"}}
	return t
}

// stored declares a field that is a column of the store as it stands.
func stored(name string, kind result.Kind, doc string, column exec.Column) *schema.Field {
	return &schema.Field{Name: name, Doc: doc, Kind: kind, Read: column}
}

// flagged declares a field that is packed into a row's flags.
func flagged(name string, kind result.Kind, doc string, cell func(store.Flags) float64) *schema.Field {
	return stored(name, kind, doc, exec.Tabled(func(b *RuleBatch) []store.Flags { return b.Flags }, cell)).Needing(store.FlagsColumn)
}

func lagCell(lag grnq.Lag) float64 {
	if lag > grnq.MaxLag { // as -1 is, to a table
		return grnq.Unknown()
	}
	return float64(lag)
}

func (b *RuleBatch) supports(rows exec.Rows, out []float64) {
	for i, row := range rows {
		if out[i] = float64(b.Support[row]); b.Support[row] < 0 {
			out[i] = grnq.Unknown()
		}
	}
}

func assessed(name string, kind result.Kind, doc string, cell func(evidence.Assessment) float64) *schema.Field {
	return schema.BatchNumbers(name, kind, doc, func(b *RuleBatch, rows exec.Rows, out []float64) {
		for _, i := range b.byTarget(rows) {
			row := rows[i]
			flags := b.Flags[row]
			out[i] = cell(b.assess(b.Regulator[row], b.Target[row], flags.Sign(), flags&store.Directed != 0, flags&store.Given != 0))
		}
	}).Needing(judgeColumns).Judged()
}

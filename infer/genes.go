package infer

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/stats"
	"github.com/grnq/grnq/internal/text"
)

// variance returns a gene's variance within series, pooled over them.
func variance(series []Series, gene int) float64 {
	sum, freedom := 0.0, 0
	for i := range series {
		values := series[i].Values[gene]
		mean, n := stats.KnownMean(values), 0
		for _, x := range values {
			if !grnq.IsUnknown(x) {
				sum, n = sum+(x-mean)*(x-mean), n+1
			}
		}
		freedom += max(n-1, 0)
	}
	return sum / float64(max(freedom, 1))
}

// varies reports whether a gene changes by more than rounding error in some
// series, and whether it was measured at all.
func varies(series []Series, gene int, rounding float64) (changes, measured bool) {
	for i := range series {
		first := grnq.Unknown()
		for _, x := range series[i].Values[gene] {
			if grnq.IsUnknown(first) {
				first = x
			} else if math.Abs(x-first) > max(rounding, 1e-12*math.Abs(first)) {
				return true, true
			}
		}
		measured = measured || !grnq.IsUnknown(first)
	}
	return false, measured
}

// role is a set of reasons for a gene to be in a run.
type role uint8

const (
	asRegulator role = 1 << iota
	asTarget
	inPool // takes the roles that have no list of their own
)

// cast is the genes of a run while they are being chosen.
type cast struct {
	rows  []grnq.GeneIndex // of the dataset, in order of name
	roles []role
	open  role // the roles that the pool takes
}

func newCast(data *grnq.Dataset, o *Options) (*cast, error) {
	rowOf := make(map[string]int, len(data.Genes))
	for row, name := range data.Genes {
		rowOf[name] = row
	}
	c, roles := &cast{}, make([]role, len(data.Genes))
	lists := map[role][]string{asRegulator: o.Regulators, asTarget: o.Targets, inPool: o.Genes}
	for _, r := range []role{asRegulator, asTarget, inPool} {
		names := lists[r]
		switch {
		case names != nil:
		case r != inPool:
			c.open |= r
		case c.open != 0:
			names = data.Genes
		}
		for _, name := range names {
			row, ok := rowOf[name]
			if !ok {
				return nil, grnq.NotFound("gene", name, slices.Values(data.Genes))
			}
			roles[row] |= r
		}
	}
	for _, row := range rowsByName(data) {
		if roles[row] != 0 {
			c.rows, c.roles = append(c.rows, row), append(c.roles, roles[row])
		}
	}
	return c, nil
}

func rowsByName(data *grnq.Dataset) []grnq.GeneIndex {
	rows := make([]grnq.GeneIndex, len(data.Genes))
	for i := range rows {
		rows[i] = grnq.GeneIndex(i)
	}
	slices.SortFunc(rows, func(a, b grnq.GeneIndex) int { return strings.Compare(data.Genes[a], data.Genes[b]) })
	return rows
}

// setAside takes every role from the genes that carry no information, and says
// which they were. A gene must vary both as shaped and as ingested: correcting a
// constant count for depth would only make it a copy of the depth. A forced
// gene needs no values to stay a regulator.
func (c *cast) setAside(data *grnq.Dataset, courses []*course, series []Series, forced map[string]bool) (steps []string) {
	rounding := 1e-12
	if data.Scale == grnq.Counts {
		rounding = 1e-5 // size factors are rounded
	}
	raw := make([]Series, len(courses))
	for i := range raw {
		raw[i].Values = make([][]float64, 1)
	}
	var constant, missing, unseen []string
	for gene, row := range c.rows {
		for i := range raw {
			raw[i].Values[0] = courses[i].raw(row)
		}
		changed, _ := varies(raw, 0, 0)
		switch changes, measured := varies(series, gene, rounding); {
		case changes && changed:
		case forced[data.Genes[row]] && (c.roles[gene]&asRegulator != 0 || c.roles[gene]&inPool != 0 && c.open&asRegulator != 0):
			unseen, c.roles[gene] = append(unseen, data.Genes[row]), asRegulator
		case !measured:
			missing, c.roles[gene] = append(missing, data.Genes[row]), 0
		default:
			constant, c.roles[gene] = append(constant, data.Genes[row]), 0
		}
	}
	for i, names := range [][]string{missing, constant} {
		if len(names) > 0 {
			steps = append(steps, fmt.Sprintf("%s set aside %s, and not tested (%s)",
				text.Count(len(names), "gene"), [...]string{"with no value", "as constant"}[i], text.Some(names, 3)))
		}
	}
	if unseen != nil {
		steps = append(steps, fmt.Sprintf("%s not in the dataset or constant there, so tested as a regulator only (%s)", text.Count(len(unseen), "perturbed gene"), text.Some(unseen, 3)))
	}
	return steps
}

// keepTop shrinks the pool to its best genes, and says so. Ties go by name.
func (c *cast) keepTop(series []Series, o *Options, unit grnq.Unit) string {
	var pool []int
	scores, cycles := make([]float64, len(c.rows)), make([]stats.Cycle, len(series))
	for i := 0; i < len(series) && o.Period != 0; i++ {
		cycles[i] = stats.NewCycle(series[i].Times, o.Period)
	}
	for gene, r := range c.roles {
		if r&inPool == 0 {
			continue
		}
		pool = append(pool, gene)
		if o.Period == 0 {
			scores[gene] = variance(series, gene)
			continue
		}
		for i := range series {
			score, _ := cycles[i].Periodicity(series[i].Values[gene])
			scores[gene] += score
		}
	}
	slices.SortStableFunc(pool, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	kept := min(o.TopGenes, len(pool))
	for _, gene := range pool[kept:] {
		c.roles[gene] &^= inPool
	}
	by := "variance"
	if o.Period > 0 {
		by = "periodicity at " + unit.Format(o.Period)
	}
	return fmt.Sprintf("top %d of %d genes chosen by %s", kept, len(pool), by)
}

// settle drops the genes that have no role, from the cast and from the input's
// series, and lists the others in the input.
func (c *cast) settle(data *grnq.Dataset, in *Input) {
	kept := 0
	for gene, r := range c.roles {
		if r == 0 {
			continue
		}
		if r&inPool != 0 {
			r |= c.open
		}
		if r&asRegulator != 0 {
			in.Regulators = append(in.Regulators, grnq.GeneIndex(kept))
		}
		if r&asTarget != 0 {
			in.Targets = append(in.Targets, grnq.GeneIndex(kept))
		}
		in.Genes = append(in.Genes, data.Genes[c.rows[gene]])
		c.rows[kept] = c.rows[gene]
		for _, s := range in.Series {
			s.Values[kept] = s.Values[gene]
		}
		kept++
	}
	c.rows, c.roles = c.rows[:kept], nil
	for i := range in.Series {
		in.Series[i].Values = in.Series[i].Values[:kept]
	}
}

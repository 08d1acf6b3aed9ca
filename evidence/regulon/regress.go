package regulon

import (
	"context"
	"math"
	"runtime"
	"slices"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/parallel"
	"github.com/grnq/grnq/internal/stats"
)

// Fit is the regression, across genes, of their values at one point on a
// regulon: 1 for a gene that it raises, -1 for one that it lowers, 0 for the rest.
// All but Targets is unknown if fewer than [MinTargets] have a value.
type Fit struct {
	Slope   float64
	T       float64 // the slope's t statistic; 0 if all genes have one value
	P       float64 // the chance of as steep a slope from random genes or random targets, the greater; unknown if all have one value
	Targets int     // those with a value
}

// members is a regulon's targets, as rows of some profiles.
type members struct{ raised, lowered []int32 }

func (p *Profiles) membersOf(regulons []Regulon) []members {
	edges := 0
	for i := range regulons {
		edges += len(regulons[i].Raised) + len(regulons[i].Lowered)
	}
	all, rows := make([]members, len(regulons)), make([]int32, edges)
	find := func(genes []grnq.GeneID) []int32 {
		found := rows[:0]
		for _, gene := range genes {
			if row := p.rowOf(gene); row >= 0 {
				found = append(found, int32(row))
			}
		}
		rows = rows[len(found):]
		return found
	}
	for i := range regulons {
		all[i] = members{find(regulons[i].Raised), find(regulons[i].Lowered)}
	}
	return all
}

// test says what a slope is set against, to give its p.
type test uint8

const (
	noTest test = iota // p is 1, where it would be known
	randomGenes
	randomTargets // as well as random genes
)

// regress returns the fit of each regulon at each point.
func regress(ctx context.Context, p *Profiles, regulons []Regulon, against test) ([][]Fit, error) {
	points, targets := len(p.Times), p.membersOf(regulons)
	fits, all := make([][]Fit, len(regulons)), make([]Fit, len(regulons)*points)
	for i := range regulons {
		fits[i] = all[i*points:][:points:points]
	}
	var genes, regulated urn
	if against >= randomGenes {
		genes = urnOf(slices.Repeat([]float64{1}, p.len()))
	}
	if against == randomTargets {
		regulated = urnOf(regulatorsOf(targets, p.len()))
	}
	return fits, parallel.Workers(ctx, (points+together-1)/together, runtime.GOMAXPROCS(0), func() func(context.Context, int) error {
		b := &block{}
		return func(_ context.Context, piece int) error {
			first := piece * together
			b.load(p, first)
			columns := make([]column, min(together, points-first))
			for lane := range columns {
				c := &columns[lane]
				if c.known, c.sd = b.known[lane], b.sd[lane]; c.sd > 0 {
					c.genes, c.targets = b.population(lane, genes), b.population(lane, regulated)
				}
			}
			for i, m := range targets {
				up, raised := b.sum(m.raised)
				down, lowered := b.sum(m.lowered)
				for lane := range columns {
					fits[i][first+lane] = columns[lane].fit(up[lane]-down[lane], raised[lane], lowered[lane])
				}
			}
			return nil
		}
	})
}

// minRegulons is how many regulons it takes for their targets to stand for targets in general.
const minRegulons = 20

// regulatorsOf counts the regulators of each row. It returns nil if there are few in all.
func regulatorsOf(regulons []members, rows int) []float64 {
	counts, tested := make([]float64, rows), 0
	for _, m := range regulons {
		if len(m.raised)+len(m.lowered) < MinTargets {
			continue
		}
		tested++
		for _, targets := range [][]int32{m.raised, m.lowered} {
			for _, row := range targets {
				counts[row]++
			}
		}
	}
	if tested < minRegulons {
		return nil
	}
	return counts
}

// column describes the genes' standard scores at one point.
type column struct {
	known, sd float64           // as in a [block]
	genes     *stats.Population // nil if there is no test
	// targets draws each gene as often as it has regulators. Genes that many factors bind
	// respond to much, so any large regulon moves a little. It may be nil.
	targets *stats.Population
}

// fit is given the sum of the raised targets' scores less that of the lowered, and how many there are of each.
func (c *column) fit(sum, raised, lowered float64) Fit {
	fit := Fit{grnq.Unknown(), grnq.Unknown(), grnq.Unknown(), int(raised + lowered)}
	centre := (raised - lowered) / c.known
	squares := raised + lowered - c.known*centre*centre
	switch {
	case fit.Targets < MinTargets || squares < 0.5: // or every gene is a target alike
	case c.sd == 0:
		fit.Slope, fit.T = 0, 0
	default:
		r := sum / math.Sqrt(squares*c.known)
		fit.Slope, fit.T = c.sd*sum/squares, r*math.Sqrt((c.known-2)/max(1-r*r, 1e-12))
		if fit.P = 1; c.genes == nil {
			break
		}
		fit.P = c.genes.TwoSided(sum, stats.Draws{Count: raised, Weight: 1 - centre},
			stats.Draws{Count: lowered, Weight: -1 - centre}, stats.Draws{Count: c.known - raised - lowered, Weight: -centre})
		if c.targets != nil {
			fit.P = max(fit.P, c.targets.TwoSided(sum, stats.Draws{Count: raised, Weight: 1}, stats.Draws{Count: lowered, Weight: -1}))
		}
	}
	return fit
}

package expr

import (
	"context"
	"fmt"
	"maps"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/ingest/internal/design"
	"github.com/grnq/grnq/ingest/internal/setting"
	"github.com/grnq/grnq/internal/parallel"
	"github.com/grnq/grnq/internal/text"
)

// assemble builds the dataset from the grids, as the plan divides their samples.
func (l *loader) assemble(plan *design.Design) (*grnq.Dataset, error) {
	used, samples := make([][]int, len(l.grids)), 0
	for _, series := range plan.Series {
		for _, member := range series.Members {
			used[member.Part] = append(used[member.Part], member.Sample)
		}
		samples += len(series.Members)
	}
	for i := range used {
		slices.Sort(used[i])
		used[i] = slices.Compact(used[i])
	}
	if err := l.checkCells(used); err != nil {
		return nil, err
	}
	if err := l.chooseRows(); err != nil {
		return nil, err
	}
	genes, err := l.listGenes()
	if err != nil {
		return nil, err
	}
	given := 0
	for _, g := range l.grids {
		given += len(g.rows) * len(g.Samples)
	}
	if err := checkRoom(len(genes)*max(samples, len(l.grids)), given); err != nil {
		return nil, err
	}
	d := &grnq.Dataset{Name: l.Name, Genes: genes, Unit: plan.Unit, Sources: l.sources}
	if d.Scale, err = l.settleScale(used); err != nil {
		return nil, err
	}
	if err := l.alignRows(genes, d.Scale); err != nil {
		return nil, err
	}
	d.Series = l.gather(plan.Series, len(genes))
	l.noteNames(genes)
	l.noteFlatGenes(d)
	l.noteDesign(d)
	d.Notes = l.changes
	return d, nil
}

// checkCells reports the first bad cell in a sample that is used. One in a
// column that is set aside does no harm.
func (l *loader) checkCells(used [][]int) error {
	infinite := 0
	for i, g := range l.grids {
		var first *cellTally
		for _, sample := range used[i] {
			tally := &g.tallies[sample]
			if infinite += tally.infinite; tally.fault != nil && (first == nil || tally.line < first.line) {
				first = tally
			}
		}
		if first != nil {
			return first.fault
		}
	}
	if infinite > 0 {
		l.changef("took %s, such as the log of 0, as missing", text.Count(infinite, "infinite value"))
	}
	return nil
}

// alignRows gives each grid one row for each of the genes, or nil where it has none.
func (l *loader) alignRows(genes []string, scale grnq.Scale) error {
	var repeated [len(combineWords)][]string // by rule
	partial := map[string]bool{}
	for _, g := range l.grids {
		aligned, several := make([][]float64, len(genes)), map[int][][]float64{}
		for i, name := range g.genes {
			gene, _ := slices.BinarySearch(genes, name)
			if aligned[gene] == nil {
				aligned[gene] = g.rows[i]
			} else {
				several[gene] = append(several[gene], g.rows[i])
			}
		}
		for _, gene := range slices.Sorted(maps.Keys(several)) {
			rule, err := l.combineRule(g, scale, genes[gene])
			if err != nil {
				return err
			}
			aligned[gene], repeated[rule] = rule.rows(append(several[gene], aligned[gene])), append(repeated[rule], genes[gene])
		}
		for gene, row := range aligned {
			if row == nil {
				partial[genes[gene]] = true
			}
		}
		g.genes, g.rows = genes, aligned
	}
	for rule, names := range repeated {
		if names = slices.Compact(slices.Sorted(slices.Values(names))); len(names) > 0 {
			l.changeBy(grnq.Advise("%s", setting.Combine), fmt.Sprintf("took the %s of the rows of %s with several", Combine(rule), text.Count(len(names), "gene")), names)
		}
	}
	if names := slices.Sorted(maps.Keys(partial)); len(names) > 0 {
		l.changef("left values missing for %s that some tables lack: %s", text.Count(len(names), "gene"), design.List(names))
	}
	return nil
}

// gather copies the values of the series out of the aligned grids. It goes gene
// by gene, so that each row is fetched from memory once, and counts what is missing meanwhile.
func (l *loader) gather(plans []design.Series, genes int) []grnq.Series {
	all := make([]grnq.Series, len(plans))
	for s, plan := range plans {
		all[s] = grnq.Series{Name: plan.Name, Steady: plan.Steady, Perturbed: plan.Perturbed, Tags: plan.Tags, Values: make([]float64, genes*len(plan.Members))}
		for _, member := range plan.Members {
			name := l.grids[member.Part].Samples[member.Sample].Name
			all[s].Samples = append(all[s].Samples, grnq.Sample{Name: strings.Clone(name), Time: member.Time, Perturbed: member.Perturbed})
		}
	}
	var counting sync.Mutex
	l.report.Missing = make([]int, len(plans))
	inRanges(genes, rowsAtOnce, func(from, to int) {
		rows, missing := make([][]float64, len(l.grids)), make([]int, len(plans))
		for gene := from; gene < to; gene++ {
			for i, g := range l.grids {
				rows[i] = g.rows[gene]
			}
			for s := range plans {
				missing[s] += pick(all[s].Row(grnq.GeneIndex(gene)), rows, plans[s].Members)
			}
		}
		counting.Lock()
		defer counting.Unlock()
		for s, n := range missing {
			l.report.Missing[s] += n
		}
	})
	return all
}

// pick fills in a gene's values from its row in each grid, and returns how many are missing.
func pick(values []float64, rows [][]float64, members []design.Member) (missing int) {
	for i := range members {
		x := math.NaN()
		if row := rows[members[i].Part]; row != nil {
			x = row[members[i].Sample]
		}
		if values[i] = x; math.IsNaN(x) {
			missing++
		}
	}
	return missing
}

const rowsAtOnce = 1024

// inRanges shares the numbers below n among the cores, in ranges of some size. Nothing can fail or be cancelled.
func inRanges(n, size int, work func(from, to int)) {
	_ = parallel.Each(context.Background(), (n+size-1)/size, runtime.GOMAXPROCS(0), func(_ context.Context, piece int) error {
		work(piece*size, min(n, (piece+1)*size))
		return nil
	})
}

// changef notes something done to the values, which the dataset also records.
func (l *loader) changef(format string, args ...any) {
	l.changes = append(l.changes, fmt.Sprintf(format, args...))
	l.notef(format, args...)
}

// changeBy is changef with a hint at a setting, which the dataset does not record.
func (l *loader) changeBy(hint *grnq.Advice, change string, names []string) {
	l.changes = append(l.changes, change+": "+design.List(names))
	l.notef("%s (%s): %s", change, hint, design.List(names))
}

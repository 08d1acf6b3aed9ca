package project

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/infer"
)

// FitSettings says which of a method's settings to try against a reference.
type FitSettings struct {
	InferSettings
	Reference       string
	Grid            []infer.Axis   // to search in place of the method's own
	Fixed           []grnq.Setting // left out of the method's own grid, so that they keep their values
	EitherDirection bool           // a rule also matches the reverse of an edge
	Save            bool           // store a run with the best settings
}

// FitReport is what a fit found.
type FitReport struct {
	Grid     []infer.Axis
	Searches []FitSearch
	Runs     []RunReport // those that were saved
}

// FitSearch is the search on one group of series.
type FitSearch struct {
	Series    []string
	Run       *grnq.Run // what was tested; it is not stored
	Reference string
	Points    []infer.GridPoint // best first
	Refused   []infer.GridPoint // those of them that could not be run, in the order of the grid
	Edges     int               // of the reference, among the pairs tested

	shares map[grnq.GeneIndex]float64 // of each regulator's tested targets, those that the reference has
}

// Chance returns the precision to expect of a setting's rules if they kept their
// regulators and had random targets. It is unknown without rules.
func (f *FitSearch) Chance(point *infer.GridPoint) float64 {
	expected := 0.0
	for _, regulator := range slices.Sorted(maps.Keys(point.ByRegulator)) {
		expected += float64(point.ByRegulator[regulator]) * f.shares[regulator]
	}
	return expected / float64(point.Rules)
}

// Best returns the setting that was chosen, or nil if none gave enough rules
// with a match among them.
func (f *FitSearch) Best() *infer.GridPoint {
	if best := &f.Points[0]; best.Rules >= infer.LeastMatchable && best.Matched > 0 {
		return best
	}
	return nil
}

// Fit tries a grid of settings on a reference's genes, for each group of series.
// It changes the settings of the method that it is given.
func (p *Project) Fit(ctx context.Context, settings FitSettings) (*FitReport, error) {
	plan, err := newPlan(ctx, p.store, settings.InferSettings, request{})
	if err != nil {
		return nil, err
	}
	ref, stated, err := plan.reference(settings.Reference)
	if err != nil {
		return nil, err
	}
	plan.fittedOn(ref, stated)
	if err := p.store.Close(); err != nil {
		return nil, err
	}
	report, options := &FitReport{Grid: settings.grid()}, plan.onReference(ref)
	for _, group := range plan.groups {
		options.Series = group.series
		search, err := plan.search(ctx, options, report.Grid, settings.EitherDirection)
		if err != nil {
			return nil, fmt.Errorf("fit on series %s: %w", firstFew(options.Series), err)
		}
		plan.notify(*search)
		report.Searches = append(report.Searches, *search)
	}
	for i := 0; i < len(report.Searches) && settings.Save; i++ {
		runs, err := plan.saveBest(ctx, &report.Searches[i], plan.groups[i])
		if err != nil {
			return nil, err
		}
		report.Runs = append(report.Runs, runs...)
	}
	return report, nil
}

func (f *FitSettings) grid() []infer.Axis {
	grid := slices.Clone(f.Grid)
	for _, axis := range f.Method.Info().Grid {
		set := slices.Contains(f.Fixed, grnq.Setting(axis.Flag)) || slices.ContainsFunc(grid, func(a infer.Axis) bool { return a.Flag == axis.Flag })
		// An axis with one value is how the method is to be judged, so it outlasts a caller's grid.
		if !set && (len(f.Grid) == 0 || len(axis.Values) == 1) {
			grid = append(grid, axis)
		}
	}
	return grid
}

// onReference narrows the options to the genes that a reference can judge.
func (p *plan) onReference(ref *grnq.Reference) infer.Options {
	judged := map[string]bool{}
	names, _, _ := ref.Numbered()
	for _, name := range names {
		for _, row := range p.storedRows(name) {
			judged[row] = true
		}
	}
	o := p.options
	if o.Genes == nil && (o.Regulators == nil || o.Targets == nil) {
		o.Genes = p.data.Genes
	}
	for _, list := range []*[]string{&o.Genes, &o.Regulators, &o.Targets} {
		*list = slices.DeleteFunc(slices.Clone(*list), func(name string) bool { return !judged[name] })
	}
	return o
}

func (p *plan) search(ctx context.Context, options infer.Options, grid []infer.Axis, either bool) (*FitSearch, error) {
	job, err := infer.Prepare(ctx, p.data, p.settings.Method, options)
	if err != nil {
		return nil, err
	}
	known := map[grnq.Pair]bool{}
	for _, named := range options.Fitted {
		if pair, tested := job.Input.Tested(named); tested {
			known[pair] = true
		}
		if pair, tested := job.Input.Tested(grnq.NamedPair{Regulator: named.Target, Target: named.Regulator}); tested && either {
			known[pair] = true
		}
	}
	if len(known) == 0 {
		return nil, fmt.Errorf("no edge of reference %s is among the pairs tested", p.settings.FittedOn)
	}
	f := &FitSearch{
		Series: options.Series, Run: job.Run, Reference: p.settings.FittedOn,
		Edges: len(known), shares: map[grnq.GeneIndex]float64{},
	}
	for pair := range known {
		f.shares[pair.Regulator]++
	}
	for regulator := range f.shares {
		others := len(job.Run.Targets)
		if slices.Contains(job.Run.Targets, regulator) {
			others--
		}
		f.shares[regulator] /= float64(max(others, 1))
	}
	err = p.during(Searching, "", func(progress func(float64)) (err error) {
		f.Points, err = job.Search(ctx, grid, func(pair grnq.Pair) bool { return known[pair] }, progress)
		return err
	})
	if err != nil {
		return nil, err
	}
	f.Refused = slices.DeleteFunc(slices.Clone(f.Points), func(t infer.GridPoint) bool { return t.Refusal == nil })
	if len(f.Refused) == len(f.Points) && len(p.groups) == 1 {
		return nil, f.Refused[0].Refusal
	}
	slices.SortStableFunc(f.Points, infer.CompareGridPoints)
	return f, nil
}

// saveBest stores a run with the best settings on all the genes that the user chose.
func (p *plan) saveBest(ctx context.Context, f *FitSearch, group seriesGroup) ([]RunReport, error) {
	if f.Best() == nil {
		return nil, fmt.Errorf("no setting was chosen on series %s, so there is no run to save", firstFew(f.Series))
	}
	if err := f.Best().Apply(p.settings.Method); err != nil {
		return nil, err
	}
	one := *p
	one.groups = []seriesGroup{group}
	if len(p.groups) > 1 && p.settings.Name != "" && p.settings.By == "" {
		one.settings.Name += "-" + plainWord(f.Series[0])
	}
	return one.infer(ctx)
}

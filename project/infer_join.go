package project

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/infer"
	"github.com/grnq/grnq/store"
)

// datasets finds the datasets that the settings name, each once and in the store's order.
func (s *InferSettings) datasets(snap *store.Snapshot) (listings []store.DatasetListing, err error) {
	var places []int
	for _, name := range append([]string{s.Dataset}, s.With...) {
		at, err := grnq.Find("dataset", name, snap.DatasetNames())
		if err != nil {
			return nil, err
		}
		places = append(places, at)
	}
	slices.Sort(places)
	for _, at := range slices.Compact(places) {
		listings = append(listings, snap.Datasets()[at])
	}
	return listings, nil
}

// Unit returns the unit in which the settings' datasets give their times.
func (s *InferSettings) Unit(snap *store.Snapshot) (grnq.Unit, error) {
	all, err := s.datasets(snap)
	if err != nil {
		return grnq.NoUnit, err
	}
	timed := slices.DeleteFunc(slices.Clone(all), func(d store.DatasetListing) bool {
		return !slices.ContainsFunc(d.Series, func(s store.SeriesListing) bool { return !s.Steady })
	})
	for _, d := range timed {
		if d.Unit == grnq.NoUnit && slices.ContainsFunc(timed, func(other store.DatasetListing) bool { return other.Unit != grnq.NoUnit }) {
			return grnq.NoUnit, grnq.Advise("the times of dataset %s have no unit, so they cannot be set beside the others: ingest it with %s", d.Name, grnq.Setting("unit"))
		}
	}
	return append(timed, all...)[0].Unit, nil
}

// readData reads the plan's dataset, or makes one of several: a row for each gene
// that any of them measured, and each series named DATASET/SERIES.
func (p *plan) readData() error {
	listings, err := p.settings.datasets(p.snap)
	if err != nil {
		return err
	}
	for _, listing := range listings {
		p.datasets = append(p.datasets, listing.Name)
	}
	if len(listings) == 1 {
		needed := p.neededSeries(listings[0].Series)
		p.unread = len(listings[0].Series) - len(needed)
		p.data, err = p.snap.SomeSeries(listings[0].Name, needed)
		return err
	}
	parts := make([]*grnq.Dataset, len(listings))
	for i, listing := range listings {
		if parts[i], err = p.snap.Dataset(listing.Name); err != nil {
			return err
		}
	}
	p.data = &grnq.Dataset{Name: strings.Join(p.datasets, "+")}
	if p.data.Unit, err = p.settings.Unit(p.snap); err != nil {
		return err
	}
	rows, err := p.joinGenes(parts)
	if err != nil {
		return err
	}
	p.options.Origins = map[string]infer.Origin{}
	samples, repeats := 0, p.repeats(listings)
	for i, part := range parts {
		for k, series := range part.Series {
			ref := listings[i].Series[k].SeriesRef
			if ref.Dataset = part.Name; slices.Contains(repeats, ref) {
				p.notices = append(p.notices, "series "+grnq.SeriesPath(part.Name, ref.Name)+" left out as the same data as another")
				continue
			}
			if samples += len(series.Samples); samples*len(p.data.Genes) > grnq.MaxValues {
				return fmt.Errorf("%w: together the datasets hold more than %d values; choose fewer", grnq.ErrLimit, grnq.MaxValues)
			}
			series.Name, series.Tags = grnq.SeriesPath(part.Name, series.Name), part.Tags.With(series.Tags)
			series.Values = slices.Repeat([]float64{grnq.Unknown()}, len(p.data.Genes)*len(series.Samples))
			for row, joined := range rows[i] {
				copy(series.Row(joined), part.Series[k].Row(grnq.GeneIndex(row)))
			}
			p.data.Series, p.options.Origins[series.Name] = append(p.data.Series, series), infer.Origin{SeriesRef: ref, Scale: part.Scale}
		}
	}
	return nil
}

// neededSeries returns the places of the series that the settings name, and of those that
// name perturbed genes. It returns all if the settings name none, or are to be refused.
func (p *plan) neededSeries(all []store.SeriesListing) (needed []int) {
	names := make([]string, len(all))
	for i := range all {
		names[i] = all[i].Name
	}
	isSeries := func(name string) bool { return isAmong(name, names) }
	learned, held := splitNames(p.settings.Series, isSeries), splitNames(p.settings.Test, isSeries)
	named, err := grnq.FindAll("series", append(learned, held...), names)
	refused := err != nil || slices.ContainsFunc(held, func(name string) bool { return !isSeries(name) })
	for i := range all {
		if len(learned) == 0 || refused || slices.Contains(named, i) || all[i].PerturbedSamples > 0 {
			needed = append(needed, i)
		}
	}
	return needed
}

// joinGenes lists the genes of the joined data, and returns where each dataset's rows
// are among them. A gene keeps the name that the first dataset has for it.
func (p *plan) joinGenes(parts []*grnq.Dataset) (rows [][]grnq.GeneIndex, err error) {
	names, first, all := make([][]string, len(parts)), map[grnq.GeneID]string{}, map[string]bool{}
	for i, part := range parts {
		ids, err := p.snap.Genes().ResolveAll(part.Genes)
		if err != nil {
			return nil, err
		}
		copies := map[grnq.GeneID]int{}
		for _, id := range ids {
			copies[id]++
		}
		for row, name := range part.Genes {
			if first[ids[row]] = cmp.Or(first[ids[row]], name); copies[ids[row]] == 1 && !all[name] {
				name = first[ids[row]]
			}
			names[i], all[name] = append(names[i], name), true
		}
	}
	p.data.Genes, rows = slices.Sorted(maps.Keys(all)), make([][]grnq.GeneIndex, len(parts))
	for i := range parts {
		for _, name := range names[i] {
			row, _ := slices.BinarySearch(p.data.Genes, name)
			rows[i] = append(rows[i], grnq.GeneIndex(row))
		}
	}
	shared := map[grnq.GeneIndex]int{}
	for _, row := range slices.Concat(rows...) {
		shared[row]++
	}
	for i, part := range parts {
		if !slices.ContainsFunc(rows[i], func(row grnq.GeneIndex) bool { return shared[row] > 1 }) {
			p.data = part
			return nil, p.withNamesHint(fmt.Errorf("dataset %s shares no gene with the rest of %s", part.Name, strings.Join(p.datasets, ", ")))
		}
	}
	return rows, nil
}

// repeats returns the series whose measurements another dataset also holds, and which
// would count twice. Those that the user tagged as one experiment may be its arms, and stay.
func (p *plan) repeats(listings []store.DatasetListing) []grnq.SeriesRef {
	var all []grnq.SeriesRef
	for _, d := range listings {
		for _, series := range d.Series {
			if series.Dataset = d.Name; d.TagsOf(series.Name)[grnq.ExperimentTag] == "" {
				all = append(all, series.SeriesRef)
			}
		}
	}
	kept := p.snap.Distinct(slices.Clone(all))
	return slices.DeleteFunc(all, func(ref grnq.SeriesRef) bool { return slices.Contains(kept, ref) })
}

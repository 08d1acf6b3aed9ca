package courses

import (
	"slices"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/evidence/regulon"
	"github.com/grnq/grnq/query/internal/schema"
	"github.com/grnq/grnq/store"
)

// LoadRegulons reads the regulons of the references that the statement goes by.
func LoadRegulons(s *schema.Scope) ([]regulon.Regulon, error) {
	if len(s.Against) == 0 {
		s.Notef("a regulator's activity is read from its known targets, and the store has no reference: add one with %s", grnq.ReferenceAction)
	}
	var references []*grnq.Reference
	for _, name := range s.Against {
		reference, err := s.Reference(name)
		if err != nil {
			return nil, err
		}
		references = append(references, reference)
	}
	return regulon.Regulons(s.Genes, references...), nil
}

// LoadSeries reads the values of the chosen series. Their datasets hold no others, except that
// steady samples come with all of their kind, among which their controls are.
func LoadSeries(s *schema.Scope, chosen []schema.Chosen) (all []regulon.Series, err error) {
	held := map[string][]int{} // by dataset, the positions of its series
	for _, c := range chosen {
		held[c.Dataset.Name] = append(held[c.Dataset.Name], c.Position)
	}
	read := map[string]regulon.Series{}
	for _, c := range chosen {
		name := c.Dataset.Name
		series, ok := read[name]
		if !ok {
			held[name] = withControls(c.Dataset, held[name])
			if series.Dataset, err = s.Snap.SomeSeries(name, held[name]); err != nil {
				return nil, err
			}
			if series.Genes, err = s.Genes.ResolveAll(series.Dataset.Genes); err != nil {
				return nil, err
			}
			read[name] = series
		}
		series.Series = &series.Dataset.Series[slices.Index(held[name], c.Position)]
		series.Experiments = s.Snap.ExperimentsOf(name, grnq.SeriesRef{Name: c.Name, Checksum: c.Checksum})
		all = append(all, series)
	}
	return all, nil
}

// withControls sorts the positions of some series and, if any is steady, adds all that are.
func withControls(dataset *store.DatasetListing, positions []int) []int {
	if slices.ContainsFunc(positions, func(at int) bool { return dataset.Series[at].Steady }) {
		for at := range dataset.Series {
			if dataset.Series[at].Steady {
				positions = append(positions, at)
			}
		}
	}
	slices.Sort(positions)
	return slices.Compact(positions)
}

// LoadInParts is [LoadSeries] for a few series at a time, so that memory need not hold all.
func LoadInParts(s *schema.Scope, chosen []schema.Chosen) regulon.Parts {
	const enough = 250_000         // values, to be worth reading a list of genes for
	lastSteady := map[string]int{} // by dataset
	for i, c := range chosen {
		if c.Steady {
			lastSteady[c.Dataset.Name] = i
		}
	}
	parts := regulon.Parts{Read: func(first, end int) ([]regulon.Series, error) { return LoadSeries(s, chosen[first:end]) }}
	values, until := 0, 0
	for i, c := range chosen {
		if values += c.Dataset.Genes * c.Samples; c.Steady {
			until = max(until, lastSteady[c.Dataset.Name])
		}
		if i+1 == len(chosen) || values >= enough && i >= until {
			parts.Ends, parts.Largest, values = append(parts.Ends, i+1), max(parts.Largest, values), 0
		}
	}
	return parts
}

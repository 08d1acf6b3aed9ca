package query

import (
	"slices"
	"strings"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/evidence/regulon"
	"github.com/grnq/grnq/query/internal/courses"
	"github.com/grnq/grnq/query/internal/schema"
	"github.com/grnq/grnq/store"
)

// ReadRegulons returns the regulons that `activity` and `regulators` go by: those
// of the named reference or, with no name, of all together.
func ReadRegulons(snap *store.Snapshot, reference string) ([]regulon.Regulon, error) {
	s := newScope(snap, Options{})
	if reference != "" {
		s.Against = []string{reference}
	}
	regulons, err := courses.LoadRegulons(s)
	return regulons, err
}

func everySeries(s *schema.Scope) []schema.Chosen {
	return schema.Mapped(s.Series(), func(series *schema.Series) schema.Chosen { return schema.Chosen{Series: series} })
}

// ReadSeries returns the series of the given names, in that order, or with no names
// all. They are of the named dataset or, with no name, of any.
func ReadSeries(snap *store.Snapshot, dataset string, names []string) ([]regulon.Series, error) {
	s := newScope(snap, Options{})
	all := everySeries(s)
	if dataset != "" {
		listing, err := snap.DatasetListing(dataset)
		if err != nil {
			return nil, err
		}
		all = slices.DeleteFunc(all, func(c schema.Chosen) bool { return c.Dataset.Name != listing.Name })
	}
	if len(names) == 0 {
		return courses.LoadSeries(s, all)
	}
	var chosen []schema.Chosen
	for _, name := range names {
		named := slices.DeleteFunc(slices.Clone(all), func(c schema.Chosen) bool { return !strings.EqualFold(c.Name, name) })
		if len(named) == 0 {
			return nil, grnq.NotFound("series", name, slices.Values(schema.Mapped(all, func(c schema.Chosen) string { return c.Name })))
		}
		if !slices.ContainsFunc(chosen, func(c schema.Chosen) bool { return c.Series == named[0].Series }) {
			chosen = append(chosen, named...)
		}
	}
	return courses.LoadSeries(s, chosen)
}

package expr

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/ingest/internal/design"
	"github.com/grnq/grnq/ingest/internal/input"
	"github.com/grnq/grnq/internal/tabular"
)

// In GEO's SOFT, "^" starts an entity, "!" gives its attributes as key = value,
// and a table lies between attributes that mark its begin and end. A DataSet
// (GDS) has one table, and subsets that describe its samples. A series family
// (GSE) has a table for its platform and one for each sample.
// https://www.ncbi.nlm.nih.gov/geo/info/soft.html

func isSOFT(file *tabular.File) bool {
	entity, _, _ := strings.Cut(file.Head()[:min(len(file.Head()), 20)], "=")
	return strings.HasPrefix(entity, "^") && tabular.Among(entity, "database dataset series platform sample")
}

// softReader holds what has been read of a SOFT file.
type softReader struct {
	loader *loader
	file   *tabular.File
	rows   *tabular.Reader

	entity string               // the name of the current entity
	facts  map[string]*geoFacts // by sample
	subset softSubset

	platforms int
	family    *grid // the samples of a series so far
	rowOf     map[string]int
	columns   [][]float64
}

type softSubset struct{ description, kind, samples string }

func readSOFT(l *loader, file *tabular.File) ([]*grid, error) {
	r, err := file.Rows(tabular.Options{Separator: '\t', KeepComments: true})
	if err != nil {
		return nil, err
	}
	s := &softReader{loader: l, file: file, rows: r, facts: map[string]*geoFacts{}, rowOf: map[string]int{}}
	s.family = &grid{Part: design.Part{File: file.Name, Name: fileStem(file.Name), Titled: true}, genesFrom: grnq.Advise(`column "ID_REF"`)}
	for r.Next() {
		key, value, _ := strings.Cut(r.Cell(0), "=")
		switch key, value = strings.TrimSpace(key), strings.TrimSpace(value); strings.ToLower(key) {
		case "!dataset_table_begin":
			r.Next()
			return s.describe(l.readGEOTable(r, file, "!dataset_table_end"))
		case "!platform_table_begin":
			err = s.readPlatform()
		case "!sample_table_begin":
			err = s.readSample()
		default:
			s.attribute(key, value)
		}
		if err == nil && len(s.facts) > grnq.MaxSamples {
			err = file.Errorf("%w", errManySamples)
		}
		if err != nil {
			return nil, err
		}
	}
	if r.Err() != nil || len(s.columns) == 0 {
		return nil, cmp.Or(r.Err(), file.Errorf("there is no table of values; for sequencing, GEO keeps the counts in the series' supplementary files"))
	}
	return s.describe(s.joinSamples(), nil)
}

func (s *softReader) attribute(key, value string) {
	switch {
	case strings.HasPrefix(key, "^"):
		s.closeSubset()
		s.entity = strings.Clone(value)
	case key == "!subset_description":
		s.subset.description = value
	case key == "!subset_type":
		s.subset.kind = value
	case key == "!subset_sample_id":
		s.subset.samples = value
	case strings.HasPrefix(key, "!Sample_"), key == "#VALUE":
		s.factsOf(s.entity).add(key, value)
	}
}

func (s *softReader) closeSubset() {
	for sample := range strings.SplitSeq(s.subset.samples, ",") {
		if sample = strings.TrimSpace(sample); sample != "" {
			s.factsOf(sample).channels[0].addTrait(s.subset.kind, s.subset.description)
		}
	}
	s.subset = softSubset{}
}

func (s *softReader) factsOf(sample string) *geoFacts {
	if s.facts[sample] == nil {
		s.facts[sample] = &geoFacts{}
	}
	return s.facts[sample]
}

func (s *softReader) describe(g *grid, err error) ([]*grid, error) {
	if err != nil {
		return nil, err
	}
	s.closeSubset()
	facts := make([]geoFacts, len(g.Samples))
	for i, sample := range g.Samples {
		facts[i] = *s.factsOf(sample.Name)
	}
	return []*grid{g}, s.loader.describeGEOSamples(g, facts)
}

// eachRow reads a table up to the line that marks its end. start gets the header
// and returns what to do with each row.
func (s *softReader) eachRow(start func(header *tabular.Row) (func() error, error)) error {
	r := s.rows
	var do func() error
	for r.Next() {
		var err error
		switch {
		case strings.HasPrefix(r.Cell(0), "!") && strings.HasSuffix(r.Cell(0), "_table_end"):
			return nil
		case do == nil:
			do, err = start(&r.Row)
		default:
			err = do()
		}
		if err != nil {
			return err
		}
	}
	return cmp.Or(r.Err(), s.file.Errorf("the table of %s has no end, so the file is cut short; download it again", tabular.Quote(s.entity)))
}

func (s *softReader) readPlatform() error {
	return s.eachRow(func(header *tabular.Row) (func() error, error) {
		if s.platforms++; s.platforms > 1 {
			return nil, header.Errorf(tabular.WholeRow, "this series uses several platforms; ingest the series matrix of one of them")
		}
		probe, symbol, id := probeColumns(header)
		if name := s.loader.GeneColumn; name != "" {
			if symbol, id = header.Find(name), -1; symbol < 0 {
				return nil, header.Locate(grnq.NotFound("column", name, slices.Values(header.Cells)))
			}
		}
		if symbol < 0 && id < 0 || s.loader.probes != nil {
			return func() error { return nil }, nil
		}
		probes := &probeTable{name: "the table of platform " + s.entity, genes: map[string]string{}}
		s.family.probes, s.family.genesFrom = probes, grnq.Advise("%s", probes.name)
		return func() error { return probes.addRow(&s.rows.Row, probe, symbol, id) }, nil
	})
}

func (s *softReader) readSample() error {
	g, r := s.family, s.rows
	g.Samples, g.tallies = append(g.Samples, design.Sample{Name: s.entity}), append(g.tallies, cellTally{})
	if len(g.Samples) > grnq.MaxSamples || len(g.genes)*len(g.Samples) > grnq.MaxValues {
		return g.Errorf("%w", errManyValues)
	}
	var values []float64
	err := s.eachRow(func(header *tabular.Row) (func() error, error) {
		probe, value := header.Find("ID_REF"), header.Find("VALUE")
		if probe < 0 || value < 0 {
			return nil, header.Errorf(tabular.WholeRow, "a sample's table needs the columns ID_REF and VALUE")
		}
		return func() error {
			row, err := s.probeRow(r.Cell(probe))
			if err != nil {
				return r.Locate(err)
			}
			for len(values) <= row {
				values = append(values, math.NaN())
			}
			if !math.IsNaN(values[row]) {
				return r.Errorf(probe, "probe %s is listed twice for this sample", tabular.Quote(r.Cell(probe)))
			}
			values[row] = g.tallies[len(g.tallies)-1].read(r, value)
			return nil
		}, nil
	})
	s.columns = append(s.columns, values)
	return err
}

// probeRow returns a probe's row in the family, adding one if need be.
func (s *softReader) probeRow(probe string) (int, error) {
	g := s.family
	row, known := s.rowOf[probe]
	if !known { // every sample repeats the probes, and few need tidying
		probe = input.Name(probe)
		row, known = s.rowOf[probe]
	}
	if !known {
		row, g.genes = len(g.genes), append(g.genes, strings.Clone(probe))
		s.rowOf[g.genes[row]] = row
	}
	return row, checkLimits(probe, len(g.genes), len(g.Samples), len(g.genes)*len(g.Samples))
}

func (s *softReader) joinSamples() *grid {
	g := s.family
	for row := range g.genes {
		values := make([]float64, len(s.columns))
		for sample, column := range s.columns {
			if values[sample] = math.NaN(); row < len(column) {
				values[sample] = column[row]
			}
		}
		g.rows = append(g.rows, values)
	}
	return g
}

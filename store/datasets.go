package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/parallel"
	"github.com/grnq/grnq/internal/wire"
	"github.com/grnq/grnq/store/internal/sketch"
)

// DatasetListing describes a stored dataset without its values.
type DatasetListing struct {
	Name    string          `json:"name"`
	Genes   int             `json:"genes"`
	Scale   grnq.Scale      `json:"scale"`
	Unit    grnq.Unit       `json:"unit,omitempty"`
	Sources []grnq.Source   `json:"sources,omitempty"`
	Notes   []string        `json:"notes,omitempty"`
	Series  []SeriesListing `json:"series"`
	Tags    grnq.Tags       `json:"tags,omitempty"`
	Command grnq.Command    `json:"command,omitempty"`
}

// SeriesListing describes one series. Its times are as in [grnq.Sample].
type SeriesListing struct {
	grnq.SeriesRef
	Samples int     `json:"samples"`
	Points  int     `json:"points"` // distinct times
	Start   float64 `json:"start"`
	End     float64 `json:"end"`
	Step    float64 `json:"step"`    // the commonest interval; 0 with one point
	Missing int     `json:"missing"` // values

	Steady           bool                `json:"steady,omitempty"`
	Perturbed        []grnq.Perturbation `json:"perturbed,omitempty"`         // in every sample
	PerturbedSamples int                 `json:"perturbed_samples,omitempty"` // that have a perturbation, their own or the series'
	Tags             grnq.Tags           `json:"tags,omitempty"`              // its own; see [DatasetListing.TagsOf]
}

type datasetEntry struct {
	optional
	DatasetListing
	GeneList object   `json:"gene_list"`
	Values   []object `json:"values"` // one for each series

	digests []uint64 // of the series, if this change has added them
}

func (e datasetEntry) name() string { return e.Name }
func (e *datasetEntry) item() item  { return newItem("dataset "+e.Name, &e.GeneList, e.Values) }

// AddDataset stores a dataset.
func (s *Store) AddDataset(ctx context.Context, d *grnq.Dataset) error {
	if err := checkDataset(d); err != nil {
		return fmt.Errorf("dataset %s: %w", d.Name, err)
	}
	return s.update(ctx, func(c *change) error { return c.addDataset(d) })
}

func (c *change) addDataset(d *grnq.Dataset) error {
	if err := checkName(c.manifest.Datasets, "dataset", d.Name); err != nil {
		return err
	}
	entry := datasetEntry{Values: make([]object, len(d.Series)), DatasetListing: DatasetListing{
		Name: d.Name, Genes: len(d.Genes), Scale: d.Scale, Unit: d.Unit, Sources: d.Sources, Notes: d.Notes,
		Series: make([]SeriesListing, len(d.Series)), Tags: d.Tags.With(nil), Command: d.Command,
	}}
	var hashing errgroup.Group // which takes longer than writing the values
	hashing.Go(func() error {
		return parallel.Each(c.ctx, len(d.Series), runtime.GOMAXPROCS(0), func(_ context.Context, i int) error {
			entry.Series[i] = listSeries(&d.Series[i], d.Genes)
			return nil
		})
	})
	err := cmp.Or(c.putDataset(d, &entry), hashing.Wait())
	c.manifest.Datasets, c.genesChanged = insert(c.manifest.Datasets, entry), true
	return err
}

func checkDataset(d *grnq.Dataset) error {
	if len(d.Genes) == 0 || len(d.Series) == 0 {
		return errors.New("it has no genes or no series")
	}
	for i := 1; i < len(d.Genes); i++ {
		if d.Genes[i-1] >= d.Genes[i] {
			return errors.New("its genes must be distinct and sorted")
		}
	}
	for _, series := range d.Series {
		times := grnq.Times(series.Samples)
		if len(times) == 0 || !slices.IsSorted(times) || len(series.Values) != len(d.Genes)*len(series.Samples) {
			return fmt.Errorf("series %s must have samples in order of time, each with a value for every gene", series.Name)
		}
		if series.Steady && !slices.Equal(times, []float64{0}) {
			return fmt.Errorf("series %s is steady, so its samples can have no times", series.Name)
		}
	}
	return nil
}

func listSeries(series *grnq.Series, genes []string) SeriesListing {
	times := grnq.Times(series.Samples)
	listing := SeriesListing{
		SeriesRef: grnq.SeriesRef{Name: series.Name, Checksum: series.Checksum(genes)},
		Samples:   len(series.Samples), Points: len(times), Start: times[0], End: times[len(times)-1], Step: grnq.Step(times),
		Steady: series.Steady, Perturbed: series.Perturbed, Tags: series.Tags.With(nil),
	}
	for sample := range series.Samples {
		listing.PerturbedSamples += min(1, len(series.PerturbedIn(sample)))
	}
	for _, x := range series.Values {
		if grnq.IsUnknown(x) {
			listing.Missing++
		}
	}
	return listing
}

// putDataset writes the gene list, and for each series a part with its samples
// and then parts with its values.
func (c *change) putDataset(d *grnq.Dataset, entry *datasetEntry) error {
	values := entry.Values
	var w wire.Writer
	w.Strings(wire.Pack(d.Genes))
	if err := c.putBlob(&entry.GeneList, w); err != nil {
		return err
	}
	for i, series := range d.Series {
		values[i] = c.newObject(valuesTag(series.Values))
		if err := c.appendPart(&values[i], encodeSamples(series.Samples)); err != nil {
			return err
		}
		digester := sketch.Digester{Samples: len(series.Samples)}
		for chunk := range slices.Chunk(series.Values, partValues) {
			part := make([]byte, 8*len(chunk), 8*len(chunk)+sealSize)
			for at, x := range chunk {
				le.PutUint64(part[8*at:8*at+8:8*at+8], math.Float64bits(x))
			}
			digester.Add(part)
			if err := c.adoptPart(&values[i], part); err != nil {
				return err
			}
		}
		entry.digests = append(entry.digests, digester.Sum)
	}
	return nil
}

// partValues is how many values each part of a series holds, but for the last.
const partValues = partBytes / 8

// encodeSamples lists the samples, and then each perturbation with its sample's number.
func encodeSamples(samples []grnq.Sample) (w wire.Writer) {
	w.Int(len(samples))
	for _, sample := range samples {
		w.Text(sample.Name)
		w.Float(sample.Time)
	}
	for i, sample := range samples {
		for _, p := range sample.Perturbed {
			w.Int(i)
			w.Text(p.Gene)
			w.Byte(byte(p.Kind))
		}
	}
	return w
}

func decodeSamples(payload []byte) (samples []grnq.Sample, err error) {
	r := wire.NewReader(payload)
	for range r.Count(9) {
		samples = append(samples, grnq.Sample{Name: r.Text(), Time: r.Float()})
	}
	for r.More() {
		i := r.Int()
		if i < 0 || i >= len(samples) {
			return nil, wire.ErrMalformed
		}
		samples[i].Perturbed = append(samples[i].Perturbed, grnq.Perturbation{Gene: r.Text(), Kind: grnq.PerturbationKind(r.Byte())})
	}
	return samples, r.Err()
}

// valuesTag is a quick hash of a series' values.
func valuesTag(values []float64) uint32 {
	var h uint64
	for _, x := range values {
		h = (h ^ h>>32 ^ math.Float64bits(x)) * 0x9E3779B97F4A7C15
	}
	return uint32(h >> 32)
}

// Datasets lists the datasets in order of name.
func (s *Snapshot) Datasets() []DatasetListing {
	return listOf(s.manifest.Datasets, func(e datasetEntry) DatasetListing { return e.DatasetListing })
}

// DatasetNames returns the names of the datasets, in order.
func (s *Snapshot) DatasetNames() []string { return namesOf(s.manifest.Datasets) }

// SeriesNames returns the distinct names of all datasets' series, in order.
func (s *Snapshot) SeriesNames() (names []string) {
	for _, dataset := range s.manifest.Datasets {
		for _, series := range dataset.Series {
			names = append(names, series.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// DatasetListing finds one dataset's listing.
func (s *Snapshot) DatasetListing(name string) (DatasetListing, error) {
	i, err := find(s.manifest.Datasets, "dataset", name)
	if err != nil {
		return DatasetListing{}, err
	}
	return s.manifest.Datasets[i].DatasetListing, nil
}

// DatasetGenes reads only the gene list of a dataset.
func (s *Snapshot) DatasetGenes(name string) ([]string, error) {
	i, err := find(s.manifest.Datasets, "dataset", name)
	if err != nil {
		return nil, err
	}
	return s.geneList(s.manifest.Datasets[i].GeneList)
}

// Dataset reads a dataset. An unknown name gives a [*grnq.NotFoundError].
func (s *Snapshot) Dataset(name string) (*grnq.Dataset, error) { return s.Expression(name, nil) }

// Expression is [Snapshot.Dataset] cut down to those of the given genes that
// the dataset has. It reads only the records that hold them. Nil means all.
func (s *Snapshot) Expression(name string, genes []grnq.GeneID) (*grnq.Dataset, error) {
	return s.readDataset(name, genes, func(int) bool { return true })
}

// SomeSeries is [Snapshot.Dataset] cut down to the series at some positions, which ascend.
func (s *Snapshot) SomeSeries(name string, positions []int) (*grnq.Dataset, error) {
	return s.readDataset(name, nil, func(position int) bool { return holds(positions, position) })
}

func (s *Snapshot) readDataset(name string, genes []grnq.GeneID, wanted func(position int) bool) (*grnq.Dataset, error) {
	i, err := find(s.manifest.Datasets, "dataset", name)
	if err != nil {
		return nil, err
	}
	entry := &s.manifest.Datasets[i]
	d := &grnq.Dataset{
		Name: entry.Name, Scale: entry.Scale, Unit: entry.Unit, Sources: entry.Sources, Notes: entry.Notes,
		Tags: entry.Tags, Command: entry.Command,
	}
	var rows []int
	if d.Genes, rows, err = s.rowsOf(entry.Name, genes); err != nil {
		return nil, err
	}
	for j, listing := range entry.Series {
		if !wanted(j) {
			continue
		}
		series := grnq.Series{Name: listing.Name, Steady: listing.Steady, Perturbed: listing.Perturbed, Tags: listing.Tags}
		if err := s.read(entry.Values[j], func(get records) error { return readSeries(get, entry.Values[j], rows, &series) }); err != nil {
			return nil, err
		}
		d.Series = append(d.Series, series)
	}
	return d, nil
}

// rowsOf finds some genes, or for nil all, in a dataset.
func (s *Snapshot) rowsOf(dataset string, genes []grnq.GeneID) (names []string, rows []int, err error) {
	all, err := s.DatasetGenes(dataset)
	var ids []grnq.GeneID
	if err == nil && genes != nil {
		ids, err = s.catalog.ResolveAll(all)
	}
	if err != nil {
		return nil, nil, err
	}
	wanted := slices.Sorted(slices.Values(genes))
	if genes == nil {
		names, rows = slices.Grow(names, len(all)), slices.Grow(rows, len(all))
	}
	for row, name := range all {
		if genes != nil {
			if _, found := slices.BinarySearch(wanted, ids[row]); !found {
				continue
			}
		}
		names, rows = append(names, name), append(rows, row)
	}
	return names, rows, nil
}

// readSeries gives a series its samples, and the values of some rows, which ascend.
func readSeries(get records, values object, rows []int, series *grnq.Series) error {
	payload, err := get.part(values, 0)
	if err != nil {
		return err
	}
	if series.Samples, err = decodeSamples(payload); err != nil {
		return err
	}
	n, held := len(series.Samples), 0
	series.Values = make([]float64, n*len(rows))
	rest := series.Values
	for next := 0; next < len(rows); {
		first := next
		for next < len(rows) && rows[next]-rows[first] == next-first { // neighbours are read as one
			next++
		}
		for at, end := rows[first]*n, (rows[next-1]+1)*n; at < end; {
			if part := 1 + at/partValues; part != held {
				if payload, err = get.appendPart(payload[:0], values, part); err != nil {
					return err
				}
				held = part
			}
			run := rest[:min(end, held*partValues)-at]
			decodeValues(run, payload[at%partValues*8:])
			at, rest = at+len(run), rest[len(run):]
		}
	}
	return nil
}

func decodeValues(values []float64, encoded []byte) {
	for i := range values {
		values[i] = math.Float64frombits(le.Uint64(encoded[8*i : 8*i+8 : 8*i+8]))
	}
}

// CheckDatasetName says whether a new dataset could take a name, so that a
// command can refuse before it reads a large file.
func (s *Snapshot) CheckDatasetName(name string) error {
	return checkName(s.manifest.Datasets, "dataset", name)
}

// seriesLike returns the series that holds the same data as another, by choice
// under the same name, or nil.
func (d *DatasetListing) seriesLike(other grnq.SeriesRef) (like *SeriesListing) {
	for i, series := range slices.Backward(d.Series) {
		if series.Checksum == other.Checksum && (like == nil || like.Name != other.Name) {
			like = &d.Series[i]
		}
	}
	return like
}

func (s SeriesListing) name() string { return s.Name }

func (d *DatasetListing) reading() grnq.Reading {
	return grnq.Reading{Scale: d.Scale, Timed: d.Unit != grnq.NoUnit}
}

// dataset returns the dataset of a name, or nil.
func (m *manifest) dataset(name string) *DatasetListing {
	if i := indexOf(m.Datasets, name); i >= 0 {
		return &m.Datasets[i].DatasetListing
	}
	return nil
}

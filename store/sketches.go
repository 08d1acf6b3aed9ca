package store

import (
	"context"
	"crypto/sha256"
	"maps"
	"runtime"
	"slices"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/parallel"
	"github.com/grnq/grnq/internal/wire"
	"github.com/grnq/grnq/store/internal/sketch"
)

// sketchEntry lists the sketch of a dataset, which is derived from its values
// and the identities of its genes.
type sketchEntry struct {
	Of uint32 `json:"of"` // see datasetEntry.id
	object
}

// id tells a dataset's content from all others that the store has held.
func (e *datasetEntry) id() uint32 { return e.Values[0].ID }

// sketched is a dataset with its sketch.
type sketched struct {
	*datasetEntry
	sketch.Dataset
	fresh     bool     // it has yet to be compared with the others
	spellings []string // of the sketch's genes in any file, once they are needed
}

// relater compares datasets during a change.
type relater struct {
	*Snapshot
	keys []sketch.Key // by gene; 0 until it is needed
	list *[]byte      // room for one gene list after another
}

// loadSketch reads a dataset's sketch, or makes it. That of a damaged dataset is
// empty, so that the store still takes changes.
func (c *change) loadSketch(r relater, d *sketched, o *object) error {
	if o.Parts > 0 && !c.namesLoaded {
		if err := c.decode(*o, d.Read); !isDamage(err) {
			return err
		}
	}
	var made sketch.Dataset
	_, rows, err := r.chosenGenes(d.datasetEntry)
	if err == nil {
		made, err = r.sketch(d.datasetEntry, rows)
	}
	if err == nil {
		err = parallel.Each(c.ctx, len(made.Series), runtime.GOMAXPROCS(0), func(_ context.Context, i int) (err error) {
			made.Series[i].Digest, err = c.digest(d.datasetEntry, i)
			return err
		})
	}
	if isDamage(err) {
		made = sketch.Dataset{}
	} else if err != nil {
		return err
	}
	var w wire.Writer
	made.Write(&w)
	d.Dataset, d.fresh = made, true
	return c.putBlob(o, w)
}

func (r relater) key(gene grnq.GeneID) sketch.Key {
	hash := sha256.Sum256([]byte(r.catalog.FoldedID(gene)))
	return le.Uint32(hash[:])
}

// chosenGenes returns the genes of a dataset that its sketch holds, and their rows.
func (r relater) chosenGenes(entry *datasetEntry) (genes []grnq.GeneID, rows map[sketch.Key]int, err error) {
	names, err := r.geneList(entry.GeneList)
	if err != nil {
		return nil, nil, err
	}
	ids, err := r.catalog.ResolveAll(names)
	keys := make([]sketch.Key, len(ids))
	for row, id := range ids {
		if r.keys[id] == 0 {
			r.keys[id] = r.key(id)
		}
		keys[row] = r.keys[id]
	}
	rows = map[sketch.Key]int{}
	for _, row := range sketch.Choose(keys) {
		genes, rows[keys[row]] = append(genes, ids[row]), row
	}
	return genes, rows, err
}

// rowsLike finds in a dataset the genes of another's sketch, without going through all its own.
func (r relater) rowsLike(entry *datasetEntry, other *sketched) (map[sketch.Key]int, error) {
	if other.spellings == nil {
		genes, _, err := r.chosenGenes(other.datasetEntry)
		if err != nil {
			return nil, err
		}
		other.spellings = r.catalog.Spellings(genes)
	}
	var err error
	if *r.list, err = r.appendBlob((*r.list)[:0], entry.GeneList); err != nil {
		return nil, err
	}
	in, rows := wire.NewReader(*r.list), map[sketch.Key]int{}
	names := in.SharedStrings()
	for _, name := range slices.Backward(other.spellings) {
		if row, found := names.Find(name); found {
			gene, _ := r.catalog.Resolve(name)
			rows[r.key(gene)] = row
		}
	}
	return rows, r.explain(entry.GeneList, in.Err())
}

// sketch sketches a dataset's rows, by their genes.
func (r relater) sketch(entry *datasetEntry, rowOf map[sketch.Key]int) (made sketch.Dataset, err error) {
	made.Genes = slices.Sorted(maps.Keys(rowOf))
	rows, places := slices.Sorted(maps.Values(rowOf)), make([]grnq.GeneIndex, len(rowOf))
	for i, gene := range made.Genes {
		at, _ := slices.BinarySearch(rows, rowOf[gene])
		places[i] = grnq.GeneIndex(at)
	}
	n := 0
	for room := sketch.MaxSamples; n < len(entry.Values) && room > 0; n++ {
		room -= entry.Series[n].Samples
	}
	made.Series = make([]sketch.Series, n)
	return made, parallel.Each(r.ctx, n, runtime.GOMAXPROCS(0), func(_ context.Context, i int) error {
		values, series := entry.Values[i], grnq.Series{Steady: entry.Series[i].Steady}
		err := r.read(values, func(get records) error { return readSeries(get, values, rows, &series) })
		if err == nil {
			made.Series[i] = sketch.NewSeries(&series, entry.Scale, made.Genes, places)
		}
		return err
	})
}

func (c contents) digest(entry *datasetEntry, series int) (uint64, error) {
	if entry.digests != nil {
		return entry.digests[series], nil
	}
	digester, first := sketch.Digester{Samples: entry.Series[series].Samples}, true
	err := c.eachPart(entry.Values[series], func(payload []byte) error {
		if !first {
			digester.Add(payload)
		}
		first = false
		return nil
	})
	return digester.Sum, err
}

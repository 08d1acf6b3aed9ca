package tile

import (
	"cmp"
	"io"
	"math"
	"slices"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/wire"
)

// Selection chooses rows and columns of a run.
type Selection struct {
	// Targets and Regulators keep only the rows of these genes. A nil list keeps
	// all, and an empty one none.
	Targets, Regulators []grnq.GeneID
	Columns             Columns
}

// Part narrows one read of a block further.
type Part struct {
	Columns Columns
	Least   float64 // the rows that score less, or have no score, are left out unless it is -Inf
	// Only, if not nil, keeps just the rows that had these ascending positions in an
	// earlier read with the same Least. So a filter can come before the other columns.
	Only []int32
}

// Reader reads a selection from the blocks of one run. It is safe for concurrent use.
type Reader struct {
	catalog             *grnq.Catalog
	ids                 []grnq.GeneID // by the run's GeneIndex
	extras              int
	targets, regulators *geneFilter
}

// NewReader takes the identities of a run's genes, and its number of extra columns.
func NewReader(selection Selection, catalog *grnq.Catalog, ids []grnq.GeneID, extras int) *Reader {
	r := &Reader{catalog: catalog, ids: ids, extras: extras}
	r.targets, r.regulators = r.newFilter(selection.Targets), r.newFilter(selection.Regulators)
	return r
}

// Wants reports whether the block of the targets from first to last may hold selected rows.
func (r *Reader) Wants(first, last grnq.GeneIndex) bool {
	return r.targets.touches(first, last) && r.regulators.touches(0, math.MaxInt32)
}

// Block gives the records of a block, counting from its directory.
type Block struct {
	Layout int
	// Verified appends a record to a buffer and checks it whole. Raw checks nothing.
	Verified func(buffer []byte, part int) ([]byte, error)
	Raw      func(part int) (io.ReaderAt, error)
}

// Read replaces rows with the selected rows of a block.
func (r *Reader) Read(block Block, part Part, rows *Rows) (err error) {
	if part.Columns&TextColumn != 0 {
		part.Columns |= TargetColumn | RegulatorColumn | LagColumn | FlagsColumn | SizeColumn
	}
	rows.reset(r.catalog, r.extras)
	rows.part, rows.passed = part, 0
	if rows.directory, err = block.Verified(rows.directory[:0], 0); err != nil {
		return err
	}
	in := wire.NewReader(rows.directory)
	if block.Layout == 0 {
		return r.readLayout0(block, in, rows)
	}
	file, err := block.Raw(1)
	rows.body.open(file, in, stripsOf(r.extras))
	rows.body.ahead = r.wantsMany(*in, part)
	for in.More() && err == nil {
		if span, header := ReadSpan(in), in.Bytes(); !r.skips(span, part.Least) {
			if err = rows.tile.locate(span.Rows, header); err == nil {
				err = r.take(rows)
			}
		}
	}
	return cmp.Or(err, in.Err())
}

// wantsMany reports whether whole strips are quicker to read than the wanted tiles one by one.
func (r *Reader) wantsMany(tiles wire.Reader, part Part) bool {
	all, wanted := 0, 0
	for ; tiles.More(); all++ {
		if !r.skips(ReadSpan(&tiles), part.Least) {
			wanted++
		}
		tiles.Bytes()
	}
	if part.Only != nil {
		wanted = min(wanted, len(part.Only))
	}
	return 3*wanted > all
}

func (r *Reader) skips(tile Span, least float64) bool {
	return tile.Best < least || !r.regulators.touches(tile.First, tile.Last)
}

// take adds the selected rows of the tile that has been located. It reads the
// columns that it selects by, and the others only if a row is selected.
func (r *Reader) take(rows *Rows) error {
	t, least := &rows.tile, rows.part.Least
	floored := !math.IsInf(least, -1)
	by := wire.Bit(r.targets != nil, TargetColumn) | wire.Bit(r.regulators != nil, RegulatorColumn) | wire.Bit(floored, ScoreColumn)
	if err := t.load(by, &rows.body); err != nil {
		return err
	}
	rows.chosen, _ = grow(rows.chosen[:0], t.rows)
	chosen := r.targets.narrow(choice{count: t.rows}, &t.ints[targetInts], rows)
	if chosen.count > 0 {
		chosen = r.regulators.narrow(chosen, &t.ints[regulatorInts], rows)
	}
	if chosen.count > 0 && floored {
		rows.scores = appendFloats(rows.scores[:0], &t.floats[scoreFloats], chosen, &rows.codes)
		chosen = narrow(chosen, rows.scores, rows.chosen, func(score float64) bool { return score >= least })
	}
	if rows.part.Only != nil {
		chosen = rows.listed(chosen)
	}
	switch chosen.count {
	case 0:
		return nil
	case t.rows:
		chosen.some = nil
	}
	if err := t.load(rows.part.Columns, &rows.body); err != nil {
		return err
	}
	rows.take(rows.part.Columns, chosen, r.ids)
	return nil
}

// listed keeps the chosen rows of a tile that come next in the part's list.
func (r *Rows) listed(chosen choice) choice {
	only, first, n := r.part.Only, r.passed, 0
	for r.passed += chosen.count; n < len(only) && int(only[n]) < r.passed; n++ {
		at := only[n] - int32(first)
		if chosen.some != nil {
			at = chosen.some[at]
		}
		r.chosen[n] = at
	}
	r.part.Only = only[n:]
	return choice{n, r.chosen[:n]}
}

// geneFilter is a set of a run's genes. The nil filter holds them all.
type geneFilter struct {
	list []grnq.GeneIndex // ascending
	set  bitSet
}

type bitSet []uint64

func newBitSet(n int) bitSet     { return make(bitSet, n/64+1) }
func (s bitSet) add(i uint)      { s[i/64] |= 1 << (i % 64) }
func (s bitSet) has(i uint) bool { return s[i/64]>>(i%64)&1 != 0 }

func (r *Reader) newFilter(wanted []grnq.GeneID) *geneFilter {
	if wanted == nil {
		return nil
	}
	isWanted := newBitSet(r.catalog.Len())
	for _, id := range wanted {
		isWanted.add(uint(id))
	}
	f := &geneFilter{set: newBitSet(len(r.ids))}
	for gene, id := range r.ids {
		if isWanted.has(uint(id)) {
			f.list = append(f.list, grnq.GeneIndex(gene))
			f.set.add(uint(gene))
		}
	}
	return f
}

// touches reports whether the set has a gene from first to last.
func (f *geneFilter) touches(first, last grnq.GeneIndex) bool {
	if f == nil {
		return true
	}
	i, _ := slices.BinarySearch(f.list, first)
	return i < len(f.list) && f.list[i] <= last
}

// narrow keeps the chosen rows whose gene is in the set, in the scratch space of rows.
func (f *geneFilter) narrow(chosen choice, genes *column, rows *Rows) choice {
	if f == nil {
		return chosen
	}
	rows.genes = appendInts(rows.genes[:0], genes, chosen, 0)
	return narrow(chosen, rows.genes, rows.chosen, func(gene grnq.GeneIndex) bool { return f.set.has(uint(gene)) })
}

// narrow keeps the chosen rows whose cells pass, in a list that may be the one that chose them.
func narrow[T grnq.GeneIndex | float64](chosen choice, cells []T, list []int32, passes func(T) bool) choice {
	n := 0
	for i, cell := range cells {
		if chosen.some != nil {
			i = int(chosen.some[i])
		}
		if list[n] = int32(i); passes(cell) {
			n++
		}
	}
	return choice{n, list[:n]}
}

package store

import (
	"errors"
	"io"
	"iter"
	"math"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/wire"
	"github.com/grnq/grnq/store/internal/tile"
)

type (
	// Selection chooses the Targets, Regulators and Columns of a run to read.
	Selection = tile.Selection
	// Part narrows one read of a block.
	Part = tile.Part
	// Rows is a batch of a run's rows, one for each condition of a rule, column by column.
	Rows = tile.Rows
	// Flags packs the small facts of a row.
	Flags = tile.Flags
	// Columns is a set of the columns of [Rows].
	Columns = tile.Columns
)

// The flags of a row.
const (
	Best     = tile.Best     // the best row of its pair in the run
	Directed = tile.Directed // its genes could not swap places
	Mirrored = tile.Mirrored // the swapped copy of an undirected row
	Given    = tile.Given    // the run was given its pair
)

// The columns.
const (
	TargetColumn     = tile.TargetColumn
	RegulatorColumn  = tile.RegulatorColumn
	IDColumn         = tile.IDColumn
	LagColumn        = tile.LagColumn
	FlagsColumn      = tile.FlagsColumn
	SizeColumn       = tile.SizeColumn
	SupportColumn    = tile.SupportColumn
	RankColumn       = tile.RankColumn
	ScoreColumn      = tile.ScoreColumn
	ConfidenceColumn = tile.ConfidenceColumn
	PColumn          = tile.PColumn
	QColumn          = tile.QColumn
	CutColumn        = tile.CutColumn
	ExtraColumns     = tile.ExtraColumns
	TextColumn       = tile.TextColumn
	AllColumns       = tile.AllColumns
)

// Block is the unit in which a run is read: all the rows of some targets.
type Block struct {
	Rows int     // how many it holds, selected or not
	Best float64 // the best score among them; -Inf if none is known
	// Targets are the genes whose rows it holds, if they have any.
	Targets []grnq.GeneID

	first, last grnq.GeneIndex
	directory   int // the part that describes its tiles, which follow it
}

// Scan reads the selected rows of one run. It is safe for concurrent use.
type Scan struct {
	// Blocks are those that may hold selected rows, in stored order.
	Blocks []Block

	run     *Run
	columns Columns
	reader  *tile.Reader
}

// Select prepares to read part of a run.
func (r *Run) Select(selection Selection) (*Scan, error) {
	genes, err := r.Genes()
	if err != nil {
		return nil, err
	}
	blocks, err := r.blocks()
	if err != nil {
		return nil, err
	}
	s := &Scan{run: r, columns: selection.Columns, reader: tile.NewReader(selection, r.snap.catalog, genes.IDs, len(r.Extras))}
	for _, block := range blocks {
		if s.reader.Wants(block.first, block.last) {
			s.Blocks = append(s.Blocks, block)
		}
	}
	return s, nil
}

// Scan yields the selected rows block by block. Each batch lasts until the next.
func (r *Run) Scan(selection Selection) iter.Seq2[*Rows, error] {
	return func(yield func(*Rows, error) bool) {
		scan, err := r.Select(selection)
		if err != nil {
			yield(nil, err)
			return
		}
		var rows Rows
		for _, block := range scan.Blocks {
			if err := scan.Read(block, &rows); err != nil {
				yield(nil, err)
				return
			}
			if rows.Len > 0 && !yield(&rows, nil) {
				return
			}
		}
	}
}

func (r *Run) readBlocks() (blocks []Block, err error) {
	genes, err := r.Genes()
	if err != nil {
		return nil, err
	}
	o := r.entry.Rules
	err = r.snap.read(o, func(get records) error {
		list, err := get.part(o, o.Parts-1)
		if err != nil {
			return err
		}
		in := wire.NewReader(list)
		for part := 0; in.More(); part += in.Int() {
			s := tile.ReadSpan(in)
			blocks = append(blocks, Block{s.Rows, s.Best, genes.IDs[s.First : s.Last+1], s.First, s.Last, part})
		}
		return in.Err()
	})
	return blocks, err
}

// Read replaces the contents of rows with the selected rows of a block.
func (s *Scan) Read(block Block, rows *Rows) error {
	return s.ReadPart(block, Part{Columns: s.columns, Least: math.Inf(-1)}, rows)
}

// ReadPart is Read for fewer rows, or other columns than the selection's.
func (s *Scan) ReadPart(block Block, part Part, rows *Rows) error {
	o := s.run.entry.Rules
	return s.run.snap.read(o, func(get records) error {
		err := s.reader.Read(tile.Block{
			Layout:   o.Layout,
			Verified: func(buffer []byte, n int) ([]byte, error) { return get.appendPart(buffer, o, block.directory+n) },
			Raw:      func(n int) (io.ReaderAt, error) { return get.raw(o, block.directory+n) },
		}, part, rows)
		if errors.Is(err, tile.ErrChecksum) {
			return badPart{}
		}
		return err
	})
}

// rulesLayout is the layout in which a run's rules are written.
const rulesLayout = tile.Layout

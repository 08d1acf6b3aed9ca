package pairset

import (
	"cmp"
	"math"
	"slices"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/evidence"
	"github.com/grnq/grnq/query/internal/exec"
	"github.com/grnq/grnq/query/internal/schema"
	"github.com/grnq/grnq/store"
)

// RuleBatch is one block of a run.
type RuleBatch struct {
	store.Rows
	assessor
	Run   *schema.Run
	scan  int      // the run's position among its source's
	order []uint64 // scratch for byTarget
	found []int32
}

// Len returns the number of rows.
func (b *RuleBatch) Len() int { return b.Rows.Len }

// FromRun returns the run, for [schema.PerRun].
func (b *RuleBatch) FromRun() *schema.Run { return b.Run }

func (b *RuleBatch) delays(rows exec.Rows, out []float64) {
	var common [64]float64 // by lag plus 1; spares a rounding for each row
	for i := range common[:min(len(common), max(0, int(b.Run.MaxLag))+2)] {
		common[i] = b.Run.Delay(grnq.Lag(i - 1))
	}
	for i, row := range rows {
		if lag := b.Lag[row]; int(lag)+1 < len(common) && lag <= b.Run.MaxLag {
			out[i] = common[lag+1]
		} else {
			out[i] = b.Run.Delay(lag)
		}
	}
}

// byTarget returns the positions in rows with those of one target together,
// which is the order in which evidence is quick to work out.
func (b *RuleBatch) byTarget(rows exec.Rows) []int32 {
	b.order, b.found = b.order[:0], b.found[:0]
	for i, row := range rows {
		if i == 0 || b.Target[row] != b.Target[rows[i-1]] {
			b.order = append(b.order, uint64(b.Target[row])<<32|uint64(i))
		}
	}
	slices.Sort(b.order)
	for _, stretch := range b.order {
		for i := int32(stretch); int(i) < len(rows) && b.Target[rows[i]] == grnq.GeneID(stretch>>32); i++ {
			b.found = append(b.found, i)
		}
	}
	return b.found
}

// ruleReader reads the rows of rules or edges.
type ruleReader struct {
	*opening
	division *division
	batch    RuleBatch
	scratch  exec.Scratch
	winners  map[runPair]contender
	// selective is set if few rows of the last block were wanted. The next is then
	// filtered first, and only those rows are decoded whole.
	selective bool
}

type runPair struct {
	scan int
	evidence.GenePair
}

// contender is one of the best rows that a pair has when a gene has two names in a run.
type contender struct {
	block int
	row   int32
	tier  grnq.Tier
	score float64
	size  uint8
	lag   grnq.Lag
}

func (c contender) beats(other contender) bool {
	return cmp.Or(cmp.Compare(c.tier, other.tier), cmp.Compare(c.score, other.score), cmp.Compare(other.size, c.size),
		cmp.Compare(schema.Truth(other.lag == 0), schema.Truth(c.lag == 0)), cmp.Compare(other.lag, c.lag)) > 0
}

func (r *ruleReader) read(part int, k schema.Sink) error {
	if err := r.findWinners(part); err != nil {
		return err
	}
	for _, read := range r.blocks[part] {
		scan, floor := &r.scans[read.scan], r.floor
		if k.Floor != nil && scan.twice == nil {
			floor = max(floor, k.Floor(scan.run))
		}
		if scan.Blocks[read.block].Best < floor {
			continue
		}
		rows, err := r.wanted(part, read, floor)
		if err == nil && len(rows) > 0 {
			err = k.Add(&r.batch, rows)
		}
		if r.scratch.Release(rows); err != nil {
			return err
		}
	}
	return nil
}

// wanted reads a block, and returns its rows that meet the source's conditions.
func (r *ruleReader) wanted(part int, read blockRead, floor float64) (exec.Rows, error) {
	scan, b := &r.scans[read.scan], &r.batch
	first := store.Part{Columns: scan.columns, Least: floor}
	if r.selective {
		first.Columns = scan.tested
	}
	rows, err := r.load(part, read, first)
	if err != nil {
		return nil, err
	}
	if scan.twice != nil {
		rows = slices.DeleteFunc(rows, func(row int32) bool {
			pair, contested := r.contested(row)
			return contested && (r.winners[pair].block != read.block || r.winners[pair].row != row)
		})
	}
	rows = scan.filter.Apply(&r.scratch, b, rows)
	if r.selective = 5*len(rows) < b.Len(); first.Columns == scan.columns || len(rows) == 0 {
		return rows, nil
	}
	err = scan.ReadPart(scan.Blocks[read.block], store.Part{Columns: scan.columns, Least: floor, Only: rows}, &b.Rows)
	r.scratch.Release(rows)
	return r.scratch.All(b), err
}

// load reads a block, and returns its rows that belong to the table and the part.
func (r *ruleReader) load(part int, read blockRead, want store.Part) (exec.Rows, error) {
	scan, b := &r.scans[read.scan], &r.batch
	block := scan.Blocks[read.block]
	exceeds := r.division.exceeds(part, block)
	if b.Run, b.scan = scan.run, read.scan; exceeds {
		want.Columns |= store.TargetColumn
	}
	if err := scan.ReadPart(block, want, &b.Rows); err != nil {
		return nil, err
	}
	rows := r.scratch.All(b)
	if scan.mask != 0 {
		rows = withFlags(rows, b.Flags, scan.mask, scan.wanted)
	}
	if exceeds {
		rows = r.division.keep(part, rows, b.Target)
	}
	return rows, nil
}

func withFlags(rows exec.Rows, flags []store.Flags, mask, wanted store.Flags) exec.Rows {
	n := 0
	for _, row := range rows {
		if rows[n] = row; flags[row]&mask == wanted {
			n++
		}
	}
	return rows[:n]
}

// contested returns a row's pair, and whether other rows may be edges of it too.
func (r *ruleReader) contested(row int32) (runPair, bool) {
	b := &r.batch
	pair, twice := evidence.GenePair{Regulator: b.Regulator[row], Target: b.Target[row]}, r.scans[b.scan].twice
	return runPair{b.scan, pair}, twice[pair.Regulator] || twice[pair.Target]
}

// findWinners picks the one edge of each contested pair of a part.
func (r *ruleReader) findWinners(part int) error {
	clear(r.winners)
	for _, read := range r.blocks[part] {
		if r.scans[read.scan].twice == nil {
			continue
		}
		rows, err := r.load(part, read, store.Part{Columns: r.scans[read.scan].columns, Least: math.Inf(-1)})
		if err != nil {
			return err
		}
		if r.winners == nil {
			r.winners = map[runPair]contender{}
		}
		b := &r.batch
		for _, row := range rows {
			if pair, contested := r.contested(row); contested {
				c := contender{read.block, row, b.Flags[row].Tier(), b.Score[row], b.Size[row], b.Lag[row]}
				if winner, ok := r.winners[pair]; !ok || c.beats(winner) {
					r.winners[pair] = c
				}
			}
		}
		r.scratch.Release(rows)
	}
	return nil
}

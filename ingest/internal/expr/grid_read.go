package expr

import (
	"cmp"
	"math"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"

	"golang.org/x/sync/errgroup"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/ingest/internal/design"
	"github.com/grnq/grnq/ingest/internal/input"
	"github.com/grnq/grnq/internal/tabular"
	"github.com/grnq/grnq/internal/text"
)

// gridShape says which cells of a row are what.
type gridShape struct {
	width     int                       // cells that a row should have
	values    []int                     // the columns of numbers, in order; name and kept see no text in them
	name      func(*tabular.Row) string // nil if the rows have no name
	kept      []int                     // columns whose text is wanted
	shortRows bool                      // a row may end early, leaving its values missing
	end       string                    // a line that marks the end of the table, if the format has one
}

// gridBody is rows that were read to a [gridShape].
type gridBody struct {
	names   []string
	rows    [][]float64
	kept    []keptCells // nil if the shape keeps none
	tallies []cellTally
	filled  int  // rows that count as a number in each tally, besides what that says
	short   int  // rows that ended early
	ended   bool // the line that marks the end was seen
	remarks []string
	err     error
}

// bodySize is what all blocks have read so far.
type bodySize struct{ rows, leftOut atomic.Int64 }

type keptCells struct {
	line  int
	cells []string
}

// readBody reads the remaining rows, a block to each core.
func (t *table) readBody(shape *gridShape) (*gridBody, error) {
	var (
		blocks   []*gridBody
		group    errgroup.Group
		total    bodySize
		failed   atomic.Bool
		counting sync.Mutex
	)
	body := &gridBody{tallies: make([]cellTally, len(shape.values))}
	group.SetLimit(runtime.GOMAXPROCS(0))
	for !failed.Load() {
		batch := t.rows.Batch()
		if batch == nil {
			break
		}
		block := &gridBody{tallies: make([]cellTally, len(shape.values))}
		blocks = append(blocks, block)
		group.Go(func() error {
			if block.err = shape.readBlock(batch, block, &total); block.err != nil {
				failed.Store(true)
			}
			counting.Lock()
			defer counting.Unlock()
			for i, tally := range block.tallies {
				tally.numbers += block.filled
				body.tallies[i].add(tally)
			}
			block.tallies = nil
			return block.err
		})
	}
	_ = group.Wait() // the error to report is the first in the file, not in time
	rows := int(total.rows.Load())
	body.names, body.rows = slices.Grow(body.names, rows), slices.Grow(body.rows, rows)
	for _, block := range blocks {
		if block.err != nil {
			return nil, block.err
		}
		body.names, body.rows = append(body.names, block.names...), append(body.rows, block.rows...)
		body.kept, body.short = append(body.kept, block.kept...), body.short+block.short
		body.ended, body.remarks = body.ended || block.ended, append(body.remarks, block.remarks...)
	}
	if body.short > 0 {
		t.loader.changef("%s: took the rest of %s as missing", t.rows.Name(), text.Count(body.short, "short row"))
	}
	t.noteRemarks(body.remarks)
	return body, t.rows.Err()
}

func (t *table) noteRemarks(remarks []string) {
	t.loader.noteSome("set aside %s of prose: %s", "row", remarks)
}

func (shape *gridShape) readBlock(r *tabular.Reader, block *gridBody, total *bodySize) error {
	n := len(shape.values)
	first := shape.width - n
	// Usually the values are the last cells, and the reader can fill them directly.
	direct := n > 0 && shape.values[0] == first
	var slab []float64
	lines := min(r.Buffered(), 1<<14)
	block.names, block.rows = slices.Grow(block.names, lines), slices.Grow(block.rows, lines)
	for {
		if len(slab) < n {
			slab = make([]float64, n*max(1, 4096/n))
		}
		row := slab[:n:n]
		var ok, filled bool
		if direct {
			ok, filled = r.NextValues(first, row)
		} else {
			ok = r.Next()
		}
		switch {
		case !ok:
			return r.Err()
		case shape.end != "" && r.Cell(0) == shape.end:
			block.ended = true
			continue
		case filled:
			block.filled++
			for i, x := range row {
				if math.IsNaN(x) {
					block.tallies[i].numbers--
				}
			}
		case shape.isRemark(&r.Row):
			block.remarks = append(block.remarks, strings.Clone(r.Cell(0)))
			continue
		default:
			if err := shape.readCells(r, block, row); err != nil {
				return err
			}
			if total.leftOut.Add(int64(max(0, shape.width-len(r.Cells)))) > maxLeftOut {
				return &tabular.Error{File: r.Name(), Err: errSparse}
			}
		}
		count := int(total.rows.Add(1))
		if err := checkLimits("", count, 0, count*n); err != nil {
			return &tabular.Error{File: r.Name(), Err: err}
		}
		block.rows, slab = append(block.rows, row), slab[n:]
		if shape.name != nil {
			name := shape.name(&r.Row)
			if len(name) > grnq.MaxNameLength {
				return r.Locate(errLongName)
			}
			block.names = append(block.names, cleanName(name))
		}
		if shape.kept != nil {
			block.kept = append(block.kept, keptCells{r.Line, r.Pick(shape.kept)})
		}
	}
}

// readCells fills a row of values cell by cell.
func (shape *gridShape) readCells(r *tabular.Reader, block *gridBody, row []float64) error {
	if err := shape.check(&r.Row); err != nil {
		return err
	}
	if len(r.Cells) < shape.width {
		block.short++
	}
	for i, column := range shape.values {
		row[i] = block.tallies[i].read(r, column)
	}
	return nil
}

// isRemark reports whether a row is a sentence by itself, such as a footnote.
func (shape *gridShape) isRemark(row *tabular.Row) bool {
	if shape.width < 3 || row.Width() != 1 {
		return false
	}
	// A row of values with the wrong separator has few words that start with a letter.
	sentence := slices.DeleteFunc(strings.Fields(row.Cell(0)), func(word string) bool {
		return !unicode.IsLetter([]rune(word)[0]) || tabular.IsMissing(word)
	})
	return len(sentence) > 2
}

// check refuses a row that does not fit the header.
func (shape *gridShape) check(row *tabular.Row) error {
	switch {
	case row.Width() > shape.width:
		return row.Errorf(tabular.WholeRow, "the row has %d cells but the header has %d; remove the extra cells, or put quotes around a cell that holds the separator", row.Width(), shape.width)
	case len(row.Cells) < shape.width && !shape.shortRows:
		return row.Errorf(tabular.WholeRow, "the row has %s but the header has %d; a missing value needs an empty cell or NA", text.Count(len(row.Cells), "cell"), shape.width)
	}
	return nil
}

// cleanName copies a name out of the reader's memory.
func cleanName(name string) string { return strings.Clone(input.Name(name)) }

// newGrid starts a grid with a sample for each of the columns.
func (t *table) newGrid(columns []int) (*grid, error) {
	g := &grid{Part: design.Part{File: t.rows.Name(), Name: t.name, Decimal: t.rows.Decimal(), InOrder: true}}
	if len(columns) > grnq.MaxSamples {
		return nil, g.Errorf("%w", errManySamples)
	}
	g.Samples = slices.Grow(g.Samples, len(columns))
	for _, column := range columns {
		g.Samples = append(g.Samples, design.Sample{Name: cmp.Or(cleanName(t.header.Cell(column)), "column "+strconv.Itoa(column+1)), Line: t.header.Line})
	}
	return g, nil
}

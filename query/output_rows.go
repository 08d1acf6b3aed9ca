package query

import (
	"errors"
	"math"
	"slices"

	"github.com/grnq/grnq/query/internal/exec"
	"github.com/grnq/grnq/query/internal/schema"
	"github.com/grnq/grnq/result"
)

// pager turns rows that come in order into values, and yields those after the first skip, up to limit.
type pager struct {
	columns     []exec.Column
	domains     []*schema.Domain // by column, the words that its cells stand for, or nil
	skip, limit int
	// limitIfMany, if above 0, takes the place of limit when the rows would take long to sort.
	limitIfMany int
	yield       func([]result.Value) bool

	seen    int
	scratch exec.Scratch
	values  []result.Value
}

// errFull ends a scan that has given all the rows up to a limit.
var errFull = errors.New("the limit is reached")

func (p *pager) add(b exec.Batch, rows exec.Rows) error {
	const together = 64
	rows = rows[:min(len(rows), p.limit-p.seen)]
	skipped := min(len(rows), max(0, p.skip-p.seen))
	p.seen += len(rows)
	for some := range slices.Chunk(rows[skipped:], together) {
		for row := range slices.Chunk(p.read(b, some), len(p.columns)) {
			if !p.yield(row) {
				return errStopped
			}
		}
	}
	if p.seen == p.limit {
		return errFull
	}
	return nil
}

// read returns the values of some rows, end to end.
func (p *pager) read(b exec.Batch, rows exec.Rows) []result.Value {
	width := len(p.columns)
	p.values = slices.Grow(p.values[:0], len(rows)*width)[:len(rows)*width]
	for c, column := range p.columns {
		values := p.values[c:]
		if column.Text != nil {
			for i, row := range rows {
				values[i*width] = result.TextOf(column.Text(b, row))
			}
			continue
		}
		for i, cell := range p.scratch.Read(column, b, rows) {
			setValue(&values[i*width], cell, p.domains[c])
		}
	}
	return p.values
}

func setValue(v *result.Value, cell float64, words *schema.Domain) {
	v.Known, v.Number, v.Text = math.Abs(cell) <= math.MaxFloat64, 0, ""
	switch {
	case !v.Known:
	case words != nil:
		v.Text = words.Spell(int(cell))
	default:
		v.Number = cell + 0 // no negative zero
	}
}

package tile

import (
	"slices"

	"github.com/grnq/grnq/internal/wire"
)

// readLayout0 reads a block of format 1, where each tile is a record of its own
// that is verified whole.
func (r *Reader) readLayout0(block Block, directory *wire.Reader, rows *Rows) error {
	for part := 1; directory.More(); part++ {
		if r.skips(ReadSpan(directory), rows.part.Least) {
			continue
		}
		var err error
		if rows.record, err = block.Verified(rows.record[:0], part); err == nil {
			err = rows.tile.parseLayout0(rows.record)
		}
		if err == nil {
			err = r.take(rows)
		}
		if err != nil {
			return err
		}
	}
	return directory.Err()
}

// parseLayout0 finds a tile's columns, whose widths are in whole bytes.
func (t *tile) parseLayout0(payload []byte) error {
	r := wire.NewReader(payload)
	ints := func(rows int) column {
		c := column{width: 8 * uint(r.Byte()), base: r.Uint32()}
		c.data = r.Take(int(c.width/8) * rows)
		return c
	}
	t.rows = r.Int()
	for i := range t.ints {
		t.ints[i] = ints(t.rows)
	}
	for i := range t.floats {
		c := column{width: 8 * uint(r.Byte())}
		if c.width != double {
			c.table = r.Take(8 * r.Int())
		}
		c.data = r.Take(int(c.width/8) * t.rows)
		t.floats[i] = c
	}
	terms := r.Int()
	for i := range t.terms {
		t.terms[i] = ints(terms)
	}
	if r.Err() != nil {
		return r.Err()
	}
	// What follows a column serves as its padding, but too little follows the terms.
	for _, columns := range [][]column{t.ints[:], t.floats} {
		for i := range columns {
			columns[i].data = columns[i].data[:len(columns[i].data)+padding]
		}
	}
	for i := range t.terms {
		t.terms[i].data = slices.Concat(t.terms[i].data, noBits[:])
	}
	return nil
}

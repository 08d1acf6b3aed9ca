package tile

import (
	"math"
	"math/bits"
	"slices"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/wire"
)

// Draft is the columns of a tile that is being made. They are those of [Rows], but
// genes are by their place in the run, ids count from 0, and lag and support are one higher.
type Draft struct {
	Target, Regulator, ID, Lag, Flags, Size, Support, Rank []uint32
	Score, Confidence, P, Q, Cut                           []float64
	Extra                                                  [][]float64

	terms [termColumns][]uint32
}

// AddTerm appends a condition. A row whose rule has several needs them all.
func (d *Draft) AddTerm(regulator grnq.GeneIndex, lag grnq.Lag, state grnq.State) {
	d.terms[termGeneInts] = append(d.terms[termGeneInts], uint32(regulator))
	d.terms[termShapeInts] = append(d.terms[termShapeInts], uint32(lag+1)<<2|uint32(state))
}

// Writer encodes one block after another. The zero value is ready to use.
type Writer struct {
	draft  Draft
	ints   [intColumns]*[]uint32 // of the draft, in their stored order
	floats []*[]float64
	coder  floatCoder

	strips        []wire.Writer
	tiles, header wire.Writer
}

// Next returns a tile of some rows, of a run with so many extra columns. The caller
// sets every value, and then calls Add.
func (t *Writer) Next(rows, extras int) *Draft {
	d := &t.draft
	if t.floats == nil {
		d.Extra, t.strips = make([][]float64, extras), make([]wire.Writer, stripsOf(extras))
		t.ints = [...]*[]uint32{
			targetInts: &d.Target, regulatorInts: &d.Regulator, idInts: &d.ID, lagInts: &d.Lag,
			flagsInts: &d.Flags, sizeInts: &d.Size, supportInts: &d.Support, rankInts: &d.Rank,
		}
		t.floats = []*[]float64{scoreFloats: &d.Score, confidenceFloats: &d.Confidence, pFloats: &d.P, qFloats: &d.Q, cutFloats: &d.Cut}
		for i := range d.Extra {
			t.floats = append(t.floats, &d.Extra[i])
		}
	}
	for _, column := range t.ints {
		*column, _ = grow((*column)[:0], rows)
	}
	for _, column := range t.floats {
		*column, _ = grow((*column)[:0], rows)
	}
	for i := range d.terms {
		d.terms[i] = d.terms[i][:0]
	}
	return d
}

// Add appends to the block the tile that Next returned.
func (t *Writer) Add(span Span) {
	t.header = t.header[:0]
	for i, values := range t.ints {
		t.writeInts(&t.strips[i], *values)
	}
	for i, values := range t.floats {
		t.writeFloats(&t.strips[intColumns+i], *values)
	}
	t.header.Int(len(t.draft.terms[termGeneInts]))
	for i, values := range t.draft.terms {
		t.writeInts(&t.strips[intColumns+len(t.floats)+i], values)
	}
	span.Write(&t.tiles)
	t.tiles.Bytes(t.header)
}

// Finish returns the block's directory and body, and starts the next block.
func (t *Writer) Finish() [][]byte {
	var directory wire.Writer
	body := slices.Concat(t.strips...)
	for i, strip := range t.strips {
		directory.Int(len(strip))
		t.strips[i] = strip[:0]
	}
	directory, t.tiles = append(directory, t.tiles...), t.tiles[:0]
	return [][]byte{directory, body}
}

func (t *Writer) writeInts(strip *wire.Writer, values []uint32) {
	var least, greatest uint32
	if len(values) > 0 {
		least = values[0]
	}
	i := 0
	for ; i+4 <= len(values); i += 4 { // by fours, so that few comparisons wait for the last
		v := values[i : i+4 : i+4]
		least, greatest = min(least, min(min(v[0], v[1]), min(v[2], v[3]))), max(greatest, max(max(v[0], v[1]), max(v[2], v[3])))
	}
	for _, v := range values[i:] {
		least, greatest = min(least, v), max(greatest, v)
	}
	width, start := bits.Len32(greatest-least), len(*strip)
	t.header.Byte(byte(width))
	t.header.Int(int(least))
	if width > 0 {
		*strip = appendBits(*strip, values, least, uint(width))
		t.notePiece(*strip, start)
	}
}

// notePiece ends a column's description with its place in its strip, and its checksum.
func (t *Writer) notePiece(strip []byte, start int) {
	t.header.Int(start)
	t.header.Uint32(checksum(strip[start:]))
}

// appendBits appends each value's distance from base in so many bits, the lowest first.
func appendBits(list []byte, values []uint32, base uint32, width uint) []byte {
	size := (len(values)*int(width) + 7) / 8
	list, out := grow(list, size+padding)
	var word uint64
	var at, used uint // the byte at which word starts, and its bits so far
	put := func(bits uint64, n uint) {
		word |= bits << (used % 64)
		le.PutUint64(out[at:at+8], word)
		used += n
		word, at, used = word>>(used&56), at+used/8, used%8
	}
	i := 0
	for ; i+4 <= len(values) && 4*width <= 56; i += 4 {
		v := values[i : i+4 : i+4]
		low, high := uint64(v[0]-base)|uint64(v[1]-base)<<(width%64), uint64(v[2]-base)|uint64(v[3]-base)<<(width%64)
		put(low|high<<(2*width%64), 4*width)
	}
	for _, v := range values[i:] {
		put(uint64(v-base), width)
	}
	return list[:len(list)-padding]
}

// writeFloats takes the shortest form that keeps every bit of every value.
func (t *Writer) writeFloats(strip *wire.Writer, values []float64) {
	first := math.Float64bits(values[0])
	if !slices.ContainsFunc(values, func(x float64) bool { return math.Float64bits(x) != first }) {
		t.header.Byte(0)
		t.header.Float(values[0])
		return
	}
	few, f := t.coder.code(values), &t.coder
	width, start := single, len(*strip)
	if slices.ContainsFunc(values, func(x float64) bool { return math.Float64bits(float64(float32(x))) != math.Float64bits(x) }) {
		width = double
	}
	tableSize, codeWidth := 0, bits.Len(uint(len(f.table)-1))
	switch {
	case few && double*len(f.table)+codeWidth*len(values) < width*len(values):
		tableSize, width = len(f.table), codeWidth
		for _, x := range f.table {
			strip.Float(math.Float64frombits(x))
		}
		*strip = appendBits(*strip, f.codes, 0, uint(width))
	case width == single:
		var out []byte
		*strip, out = grow(*strip, 4*len(values))
		for i, x := range values {
			le.PutUint32(out[4*i:], math.Float32bits(float32(x)))
		}
	default:
		var out []byte
		*strip, out = grow(*strip, 8*len(values))
		for i, x := range values {
			le.PutUint64(out[8*i:], math.Float64bits(x))
		}
	}
	t.header.Byte(byte(width))
	t.header.Int(tableSize)
	t.notePiece(*strip, start)
}

const maxTable = 128

// floatCoder finds a column's distinct values, if they are few.
type floatCoder struct {
	slots [1024]uint8 // an open hash table of positions in table, from 1
	table []uint64
	codes []uint32
}

func (f *floatCoder) code(values []float64) bool {
	clear(f.slots[:])
	f.table = f.table[:0]
	f.codes, _ = grow(f.codes[:0], len(values))
	codes := f.codes[:len(values)]
	for i, x := range values {
		word := math.Float64bits(x)
		slot := word * 0x9E3779B97F4A7C15 >> 54
		for f.slots[slot] != 0 && f.table[f.slots[slot]-1] != word {
			slot = (slot + 1) % uint64(len(f.slots))
		}
		if f.slots[slot] == 0 {
			if len(f.table) == maxTable {
				return false
			}
			f.table = append(f.table, word)
			f.slots[slot] = uint8(len(f.table))
		}
		codes[i] = uint32(f.slots[slot] - 1)
	}
	return true
}

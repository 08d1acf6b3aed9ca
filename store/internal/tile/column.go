package tile

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/grnq/grnq"
)

// column is one packed column of a tile.
//
// An integer is stored as its distance from base, in as few bits as the tile
// needs. A float is stored whole, or as such an integer that indexes a table.
type column struct {
	width uint // in bits
	base  uint32
	table []byte // of float64
	data  []byte // followed by padding bytes of any value

	unread piece // where the table and data are, until they have been read and verified
}

// The widths of floats that are stored whole.
const single, double = 32, 64

// padding is how far past the end of a column its reader may load.
const padding = 8

var le = binary.LittleEndian

// wordAt returns the bits from one on: at least 57, or 60 from a multiple of 4.
func wordAt(data []byte, bit uint) uint64 { return le.Uint64(data[bit/8:bit/8+8:bit/8+8]) >> (bit % 8) }

func (c *column) intAt(row int) uint32 {
	return c.base + uint32(wordAt(c.data, uint(row)*c.width)&(1<<(c.width%64)-1))
}

// choice is the rows of a tile to read: all of them, or those listed.
type choice struct {
	count int
	some  []int32 // nil for all
}

// integer is the type of a decoded integer column.
type integer interface {
	~uint8 | ~int16 | ~uint16 | ~int32 | ~uint32
}

func grow[T integer | float64](list []T, n int) (whole, added []T) {
	if len(list)+n > cap(list) {
		list = slices.Grow(list, max(n, len(list)))
	}
	whole = list[:len(list)+n]
	return whole, whole[len(list):]
}

func fill[T integer | float64](list []T, value T) {
	if len(list) == 0 {
		return
	}
	list[0] = value
	for done := 1; done < len(list); done *= 2 {
		copy(list[done:], list[:done])
	}
}

// appendInts decodes the chosen rows, adding offset to each.
func appendInts[T integer](list []T, c *column, rows choice, offset T) []T {
	list, out := grow(list, rows.count)
	base, width, done := T(c.base)+offset, c.width%64, 0
	switch {
	case width == 0:
		fill(out, base)
		return list
	case rows.some != nil:
		for i, at := range rows.some {
			out[i] = T(c.intAt(int(at))) + offset
		}
		return list
	case width <= 16: // four rows lie in one word
		done = len(out) &^ 3
		unpackFours(out[:done], c.data, width, base)
	case width <= 28:
		done = len(out) &^ 1
		unpackTwos(out[:done], c.data, width, base)
	}
	for ; done < len(out); done++ {
		out[done] = T(c.intAt(done)) + offset
	}
	return list
}

func unpackFours[T integer](out []T, data []byte, width uint, base T) {
	width %= 64
	mask := T(1)<<width - 1
	for i, bit := 0, uint(0); i < len(out)-3; i, bit = i+4, bit+4*width {
		four, word := out[i:i+4:i+4], wordAt(data, bit)
		four[0], word = base+T(word)&mask, word>>width
		four[1], word = base+T(word)&mask, word>>width
		four[2], word = base+T(word)&mask, word>>width
		four[3] = base + T(word)&mask
	}
}

func unpackTwos[T integer](out []T, data []byte, width uint, base T) {
	width %= 64
	mask := T(1)<<width - 1
	for i, bit := 0, uint(0); i < len(out)-1; i, bit = i+2, bit+2*width {
		word := wordAt(data, bit)
		out[i], out[i+1] = base+T(word)&mask, base+T(word>>width)&mask
	}
}

// appendGenes decodes the chosen rows of a gene column as identities.
func appendGenes(list []grnq.GeneID, c *column, rows choice, ids []grnq.GeneID) []grnq.GeneID {
	first := len(list)
	list = appendInts(list, c, rows, 0)
	added := list[first:]
	for i, index := range added {
		added[i] = ids[index]
	}
	return list
}

// appendFloats decodes the chosen rows. It uses codes as scratch space.
func appendFloats(list []float64, c *column, rows choice, codes *[]uint8) []float64 {
	list, out := grow(list, rows.count)
	switch data := c.data; {
	case c.width == 0:
		fill(out, doubleAt(c.table, 0))
	case c.width < single:
		*codes = appendInts((*codes)[:0], c, rows, 0)
		for i, code := range *codes {
			out[i] = doubleAt(c.table, int(code))
		}
	case rows.some != nil && c.width == single:
		for i, at := range rows.some {
			out[i] = singleAt(data, int(at))
		}
	case rows.some != nil:
		for i, at := range rows.some {
			out[i] = doubleAt(data, int(at))
		}
	case c.width == single:
		for i := range out {
			out[i] = singleAt(data, i)
		}
	default:
		i := 0
		for ; i < len(out)-3; i += 4 {
			four, bytes := out[i:i+4:i+4], data[8*i:8*i+32:8*i+32]
			four[0], four[1], four[2], four[3] = doubleAt(bytes, 0), doubleAt(bytes, 1), doubleAt(bytes, 2), doubleAt(bytes, 3)
		}
		for ; i < len(out); i++ {
			out[i] = doubleAt(data, i)
		}
	}
	return list
}

func singleAt(data []byte, i int) float64 {
	return float64(math.Float32frombits(le.Uint32(data[4*i : 4*i+4 : 4*i+4])))
}

func doubleAt(data []byte, i int) float64 {
	return math.Float64frombits(le.Uint64(data[8*i : 8*i+8 : 8*i+8]))
}

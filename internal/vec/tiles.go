package vec

import "slices"

// The inner loop multiplies tileQueries vectors by tileWidth others at once.
const (
	tileWidth   = 16
	tileQueries = 4
	halfTile    = tileWidth / 2
)

// Tiles holds vectors of one length, laid out for many dot products at once.
// The zero value holds none.
type Tiles struct {
	cells           []float32 // by tile, then position, then vector
	vectors, length int
}

// Set replaces the vectors with copies of these, reusing the memory.
func (t *Tiles) Set(vectors [][]float32) {
	if t.vectors, t.length = len(vectors), 0; len(vectors) > 0 {
		t.length = len(vectors[0])
	}
	size := t.Stride() * t.length
	t.cells = slices.Grow(t.cells[:0], size)[:size]
	clear(t.cells[t.vectors/tileWidth*tileWidth*t.length:])
	for j := 0; j < len(vectors) && t.length > 0; j += halfTile {
		cells, half, done := t.cells[j/tileWidth*tileWidth*t.length+j%tileWidth:], vectors[j:min(j+halfTile, len(vectors))], 0
		if len(half) == halfTile {
			done = t.length &^ 3
			for _, vector := range half {
				_ = vector[:done]
			}
			interleave(cells, (*[halfTile][]float32)(half), done)
		}
		for i, vector := range half {
			for k := done; k < t.length; k++ {
				cells[k*tileWidth+i] = vector[k]
			}
		}
	}
}

// interleavePortable puts the first n values of each vector in its place in a tile. n is a multiple of 4.
func interleavePortable(cells []float32, vectors *[halfTile][]float32, n int) {
	for k := range n {
		position := (*[halfTile]float32)(cells[k*tileWidth:])
		for i := range position {
			position[i] = vectors[i][k]
		}
	}
}

// Stride is the number of vectors, with the zeros that pad the last tile.
func (t *Tiles) Stride() int { return (t.vectors + tileWidth - 1) / tileWidth * tileWidth }

// Dots returns the dot product of query i with vector j at i*Stride()+j, reusing
// the memory of out. Each is summed in order, so it does not depend on the other
// queries and vectors. It is quickest with some tens of queries.
func (t *Tiles) Dots(out []float32, queries [][]float32) []float32 {
	return t.dots(out, queries, false)
}

// LowerDots is Dots for a caller that reads only the products with j <= i.
func (t *Tiles) LowerDots(out []float32, queries [][]float32) []float32 {
	return t.dots(out, queries, true)
}

func (t *Tiles) dots(out []float32, queries [][]float32, lower bool) []float32 {
	stride, rows := t.Stride(), (len(queries)+tileQueries-1)/tileQueries*tileQueries
	out = slices.Grow(out[:0], rows*stride)[:rows*stride]
	if t.length == 0 {
		clear(out)
		return out[:len(queries)*stride]
	}
	query := func(i int) []float32 { return queries[min(i, len(queries)-1)][:t.length] }
	for j := 0; j < stride; j += tileWidth {
		tile := t.cells[j*t.length:][:tileWidth*t.length]
		first := 0
		if lower {
			first = j
		}
		for i := first; i < rows; i += tileQueries {
			tileDots(out[i*stride+j:], stride, tile, query(i), query(i+1), query(i+2), query(i+3))
		}
	}
	return out[:len(queries)*stride]
}

func tileDotsPortable(out []float32, stride int, tile, a, b, c, d []float32) {
	for i, query := range [tileQueries][]float32{a, b, c, d} {
		for j := 0; j < tileWidth; j += 4 {
			var s0, s1, s2, s3 float32
			for k, x := range query {
				// The conversions forbid a fused multiply-add, which would round otherwise.
				cells := tile[k*tileWidth+j:][:4]
				s0, s1, s2, s3 = s0+float32(x*cells[0]), s1+float32(x*cells[1]), s2+float32(x*cells[2]), s3+float32(x*cells[3])
			}
			copy(out[i*stride+j:], []float32{s0, s1, s2, s3})
		}
	}
}

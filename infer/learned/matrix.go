package learned

import (
	"math"

	"github.com/grnq/grnq/internal/vec"
)

// batch is how many rows are multiplied at once.
const batch = 32

// matrix is a list of rows of one length.
type matrix [][]float32

func newMatrix(rows, columns int) matrix {
	m, cells := make(matrix, rows), make([]float32, rows*columns)
	for i := range m {
		m[i] = cells[i*columns:][:columns:columns]
	}
	return m
}

func (m matrix) columns() int {
	if len(m) == 0 {
		return 0
	}
	return len(m[0])
}

func (m matrix) transposed() matrix {
	t := newMatrix(m.columns(), len(m))
	for first := 0; first < len(m); first += batch {
		for j, column := range t {
			for i := first; i < min(first+batch, len(m)); i++ {
				column[i] = m[i][j]
			}
		}
	}
	return t
}

// products returns the dot product of each row of a with each row of b.
func products(w *workers, a, b matrix) (matrix, error) {
	var tiles vec.Tiles
	tiles.Set(b)
	out := newMatrix(len(a), len(b))
	return out, w.each(len(a), batch, func() func(first, end int) {
		var dots []float32
		return func(first, end int) {
			dots = tiles.Dots(dots, a[first:end])
			for i, row := range out[first:end] {
				copy(row, dots[i*tiles.Stride():])
			}
		}
	})
}

// gram returns the dot products of a matrix's columns, row by row. Sums of a few
// hundred rows are added in float64, which keeps the rounding small.
func gram(w *workers, m matrix) ([]float64, error) {
	const rows = 512
	n := m.columns()
	sums := make([]float64, n*n)
	for first := 0; first < len(m); first += rows {
		columns := m[first:min(first+rows, len(m))].transposed()
		part, err := products(w, columns, columns)
		if err != nil {
			return nil, err
		}
		for i, row := range part {
			addScaled(sums[i*n:], 1, row)
		}
	}
	return sums, nil
}

type number interface{ float32 | float64 }

// dot returns the dot product of a with the start of b.
func dot[A, B number](a []A, b []B) float64 {
	b = b[:len(a)]
	var even, odd float64
	for i := 1; i < len(a); i += 2 {
		even, odd = even+float64(a[i-1])*float64(b[i-1]), odd+float64(a[i])*float64(b[i])
	}
	if last := len(a) - 1; len(a)%2 == 1 {
		even += float64(a[last]) * float64(b[last])
	}
	return even + odd
}

// addScaled adds factor times x to the start of sum.
func addScaled[S, X number](sum []S, factor float64, x []X) {
	sum = sum[:len(x)]
	for i := range x {
		sum[i] += S(factor * float64(x[i]))
	}
}

func scale(x []float32, factor float64) {
	for i := range x {
		x[i] = float32(factor * float64(x[i]))
	}
}

// normalise scales x to unit length, unless it is zero.
func normalise(x []float32) {
	if squares := dot(x, x); squares > 0 {
		scale(x, 1/math.Sqrt(squares))
	}
}

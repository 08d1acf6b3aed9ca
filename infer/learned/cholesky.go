package learned

import "github.com/grnq/grnq/internal/vec"

// cholesky is a positive definite matrix, or its factor, of which only the lower triangle is
// read. gonum's own spends most of its time on checks when matrices are this small.
type cholesky struct {
	n, stride int
	cells     []float64 // rows, which have room for whole vectors
	factors   []float64
}

func newCholesky(n int) cholesky {
	stride := vec.Widened(n)
	return cholesky{n, stride, make([]float64, n*stride), make([]float64, 2*n)}
}

func (c cholesky) row(i int) []float64 { return c.cells[i*c.stride:][:i+1] }

// addRows adds to row i some rows of the same stride, each times its factor.
func (c cholesky) addRows(i int, rows, factors []float64) {
	vec.AddCombination(c.cells[i*c.stride:][:vec.Widened(i+1)], rows, c.stride, factors)
}

// factor replaces the matrix with rows r, such that it was the sum of r r' / r's last element.
// It works from the last row, so that each step is on the starts of whole rows.
func (c cholesky) factor() {
	factors, inverses := c.factors[:c.n], c.factors[c.n:][:c.n]
	for i := c.n - 1; i >= 0; i-- {
		for k := i + 1; k < c.n; k++ {
			factors[k] = -c.cells[k*c.stride+i] * inverses[k]
		}
		c.addRows(i, c.cells[(i+1)*c.stride:], factors[i+1:])
		row := c.row(i)
		row[i] = max(row[i], 1e-12)
		inverses[i] = 1 / row[i]
	}
}

// solve replaces b with the solution of the factored system.
func (c cholesky) solve(b []float64) {
	inverses := c.factors[c.n:]
	for i := c.n - 1; i >= 0; i-- {
		addScaled(b, -b[i]*inverses[i], c.row(i)[:i])
	}
	for i := range c.n {
		b[i] = (b[i] - dot(c.row(i)[:i], b)) * inverses[i]
	}
}

// inverseRow returns one row of the factored matrix's inverse.
func (c cholesky) inverseRow(i int) []float64 {
	row := make([]float64, c.n)
	row[i] = 1
	c.solve(row)
	return row
}

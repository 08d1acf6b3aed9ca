package vec

import "math"

// Lanes is the number of vectors that [Moments.Set] and [Dots] take at once.
const Lanes = 4

// Moments holds, for each of several x, the sums over the points at which both it and y are known.
type Moments struct {
	N, X, Y, XX, XY, YY [Lanes]float64
}

// Set works out the sums, in order, of y and as much of each x from a given point on.
// Values are finite or NaN.
func (m *Moments) Set(xs *[Lanes][]float64, from int, y []float64) {
	to := from + len(y)
	moments(m, xs[0][from:to], xs[1][from:to], xs[2][from:to], xs[3][from:to], y)
}

func momentsPortable(m *Moments, a, b, c, d, ys []float64) {
	for lane, xs := range [Lanes][]float64{a, b, c, d} {
		var n, sumX, sumY, xx, xy, yy float64
		for t, y := range ys {
			if x := xs[t]; !math.IsNaN(x + y) {
				n, sumX, sumY = n+1, sumX+x, sumY+y
				xx, xy, yy = xx+float64(x*x), xy+float64(x*y), yy+float64(y*y)
			}
		}
		m.N[lane], m.X[lane], m.Y[lane], m.XX[lane], m.XY[lane], m.YY[lane] = n, sumX, sumY, xx, xy, yy
	}
}

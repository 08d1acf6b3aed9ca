package vec

import "math"

// Lanes is the number of vectors that [Moments.Set] and [Dots] take at once.
const Lanes = 4

// Moments holds, for each of several x and y, the sums over the points at which both are known.
type Moments struct {
	N, X, Y, XX, XY, YY [Lanes]float64
}

// Set works out the sums, in order, over the points in a span. Values are finite or NaN.
func (m *Moments) Set(xs, ys *[Lanes][]float64, span Span) {
	for lane := range Lanes {
		_, _ = xs[lane][span.From:span.To], ys[lane][span.From:span.To]
	}
	moments(m, xs, ys, span.From, span.To)
}

func momentsPortable(m *Moments, xs, ys *[Lanes][]float64, from, to int) {
	for lane := range Lanes {
		var n, sumX, sumY, xx, xy, yy float64
		for t, y := range ys[lane][from:to] {
			if x := xs[lane][from+t]; !math.IsNaN(x + y) {
				n, sumX, sumY = n+1, sumX+x, sumY+y
				xx, xy, yy = xx+float64(x*x), xy+float64(x*y), yy+float64(y*y)
			}
		}
		m.N[lane], m.X[lane], m.Y[lane], m.XX[lane], m.XY[lane], m.YY[lane] = n, sumX, sumY, xx, xy, yy
	}
}

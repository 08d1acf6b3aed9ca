package vec

// These round each product and add in order, which gonum's kernels do not promise,
// so that their results are the same on every processor.

// Dot returns the dot product of x with the start of y.
func Dot(x, y []float64) (sum float64) {
	for i := range x {
		sum += float64(x[i] * y[i])
	}
	return sum
}

// AddScaled adds scale times x to the start of sum.
func AddScaled(sum, x []float64, scale float64) {
	for i := range x {
		sum[i] += float64(scale * x[i])
	}
}

// Dots is [Dot] for several y, whose sums need not wait for each other.
func Dots(x []float64, ys *[Lanes][]float64) [Lanes]float64 {
	a, b, c, d := ys[0][:len(x)], ys[1][:len(x)], ys[2][:len(x)], ys[3][:len(x)]
	var sumA, sumB, sumC, sumD float64
	for i, v := range x {
		sumA, sumB, sumC, sumD = sumA+float64(v*a[i]), sumB+float64(v*b[i]), sumC+float64(v*c[i]), sumD+float64(v*d[i])
	}
	return [Lanes]float64{sumA, sumB, sumC, sumD}
}

// AddAllScaled is [AddScaled] for each x in turn, all as long as sum.
func AddAllScaled(sum []float64, xs *[Lanes][]float64, scales [Lanes]float64) {
	a, b, c, d := xs[0][:len(sum)], xs[1][:len(sum)], xs[2][:len(sum)], xs[3][:len(sum)]
	for i, v := range sum {
		sum[i] = v + float64(scales[0]*a[i]) + float64(scales[1]*b[i]) + float64(scales[2]*c[i]) + float64(scales[3]*d[i])
	}
}

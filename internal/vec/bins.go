package vec

import "math"

// RootBins sets each bin to the whole part of half × (1 ± √(|x − centre| / reach)), with the sign
// of x − centre. So the bins widen away from the centre. That of a NaN, or of a value further
// than reach from the centre, has no meaning.
func RootBins(bins []int32, x []float64, centre, reach, half float64) {
	rootBins(bins[:len(x)], x, centre, reach, half)
}

func rootBinsPortable(bins []int32, x []float64, centre, reach, half float64) {
	for i, v := range x {
		bins[i] = int32((1 + math.Copysign(math.Sqrt(math.Abs(v-centre)/reach), v-centre)) * half)
	}
}

package vec

// Wide is the number of columns that [AddCombination] takes at once.
const Wide = 16

// Widened rounds a number of columns up to a multiple of [Wide].
func Widened(columns int) int { return (columns + Wide - 1) / Wide * Wide }

// AddCombination adds to sum each row in turn, times its factor. Row k begins at
// rows[k*stride]. The length of sum is a multiple of [Wide].
func AddCombination(sum, rows []float64, stride int, factors []float64) {
	if len(factors) > 0 {
		addCombination(sum[:Widened(len(sum)):len(sum)], rows[:(len(factors)-1)*stride+len(sum)], stride, factors)
	}
}

func addCombinationPortable(sum, rows []float64, stride int, factors []float64) {
	for j := 0; j < len(sum); j += 4 {
		a, b, c, d := sum[j], sum[j+1], sum[j+2], sum[j+3]
		for k, factor := range factors {
			x := (*[4]float64)(rows[k*stride+j:])
			a, b, c, d = a+float64(factor*x[0]), b+float64(factor*x[1]), c+float64(factor*x[2]), d+float64(factor*x[3])
		}
		sum[j], sum[j+1], sum[j+2], sum[j+3] = a, b, c, d
	}
}

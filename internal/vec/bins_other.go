//go:build !amd64 || purego

package vec

func rootBins(bins []int32, x []float64, centre, reach, half float64) {
	rootBinsPortable(bins, x, centre, reach, half)
}

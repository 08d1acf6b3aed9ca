//go:build !purego

package vec

import "golang.org/x/sys/cpu"

func rootBins(bins []int32, x []float64, centre, reach, half float64) {
	done := 0
	if cpu.X86.HasAVX2 && len(x) >= 4 {
		done = len(x) &^ 3
		rootBinsAVX2(bins, x[:done], centre, reach, half)
	}
	rootBinsPortable(bins[done:], x[done:], centre, reach, half)
}

//go:noescape
func rootBinsAVX2(bins []int32, x []float64, centre, reach, half float64)

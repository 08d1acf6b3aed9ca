package stats

import (
	"math"
	"sync"
)

const (
	erfcSteps = 64 // to a unit
	erfcEnd   = 5
)

// erfcSeries holds the first terms of Taylor's series about the middle of each step.
var erfcSeries = sync.OnceValue(func() *[erfcEnd * erfcSteps][8]float64 {
	series := new([erfcEnd * erfcSteps][8]float64)
	for i := range series {
		x, c := (float64(i)+0.5)/erfcSteps, &series[i]
		c[0], c[1] = math.Erfc(x), -2/math.SqrtPi*math.Exp(-x*x)
		for k := 2; k < len(c); k++ { // from f'' = -2xf'
			c[k] = -2 * (x*float64(k-1)*c[k-1] + float64(k-2)*c[k-2]) / float64(k*(k-1))
		}
	}
	return series
})

// erfc is [math.Erfc] to 13 digits, in a quarter of the time.
func erfc(x float64) float64 {
	if !(x > 0 && x < erfcEnd) {
		return math.Erfc(x)
	}
	i := int(x * erfcSteps)
	c, d := &erfcSeries()[i], x-(float64(i)+0.5)/erfcSteps
	d2 := d * d
	return c[0] + c[1]*d + d2*(c[2]+c[3]*d) + d2*d2*(c[4]+c[5]*d+d2*(c[6]+c[7]*d))
}

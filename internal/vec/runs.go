package vec

import "math"

// Shifts is the number of alignments that [Runs.Add] tries.
const Shifts = 12

// Runs holds, for each shift s, the greatest sums of x[t]*y[t+s] and of its
// negative over any unbroken stretch of t. An empty stretch sums to 0.
type Runs struct {
	Same, Opposite [Shifts]float64
}

// Add adds the greatest sums for x and y, whose values must be finite. y needs
// Shifts-1 more of them than x.
func (r *Runs) Add(x, y []float64) { addRuns(r, x, y[:len(x)+Shifts-1]) }

func addRunsPortable(r *Runs, x, y []float64) {
	for s := range Shifts {
		var same, opposite, bestSame, bestOpposite float64
		for t, v := range x {
			product := float64(v * y[t+s]) // the conversion forbids a fused multiply-add
			same, opposite = max(same+product, 0), max(opposite-product, 0)
			bestSame, bestOpposite = max(bestSame, same), max(bestOpposite, opposite)
		}
		r.Same[s] += bestSame
		r.Opposite[s] += bestOpposite
	}
}

const (
	// RoughShifts is the number of alignments that [RoughRuns.Add] tries.
	RoughShifts = 16
	// RoughOne is what a sum of 1 comes to in [RoughRuns].
	RoughOne = unit * unit >> 15
)

// RoughRuns is [Runs] in fixed point, which is some five times quicker.
type RoughRuns struct {
	Same, Opposite [RoughShifts]uint16
}

// Add adds the greatest sums for x and y, whose values are from [Fixed]. y needs
// RoughShifts-1 more of them than x.
func (r *RoughRuns) Add(x, y []int16) { addRoughRuns(r, x, y[:len(x)+RoughShifts-1]) }

// RoughSlack bounds the error of a sum, in units of 1/[RoughOne], if all the x that were
// added have so many points and a Euclidean length of at most 1, as have the y.
func RoughSlack(points int) int { return points/2 + int(math.Sqrt(float64(points))) + 2 }

func addRoughRunsPortable(r *RoughRuns, x, y []int16) {
	const most = math.MaxUint16
	for s := range RoughShifts {
		var same, opposite, bestSame, bestOpposite int32
		for t, v := range x {
			product := (int32(v)*int32(y[t+s]) + 1<<14) >> 15
			same, opposite = max(same+product, 0), max(opposite-product, 0)
			bestSame, bestOpposite = max(bestSame, same), max(bestOpposite, opposite)
		}
		r.Same[s] = uint16(min(int32(r.Same[s])+bestSame, most))
		r.Opposite[s] = uint16(min(int32(r.Opposite[s])+bestOpposite, most))
	}
}

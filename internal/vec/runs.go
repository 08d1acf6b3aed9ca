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
	// Reach is how far [RoughRuns] slides y either way.
	Reach = 5
	// Overhang is how many more values it reads after that.
	Overhang = 5
	// RoughOne is what a sum of 1 comes to in [RoughRuns].
	RoughOne = unit * unit >> 15
)

// Span is the places from one up to another.
type Span struct{ From, To int }

// RoughRuns adds up the [Runs] of some spans in fixed point, which is several times quicker. It returns
// the greatest of Same with no shift and with any other, and of Opposite. The values are from [Fixed],
// and the spans ascend. y needs Reach more values before them, and Reach+Overhang after.
func RoughRuns(x, y []int16, spans []Span) (level, shifted, opposite int) {
	from, to := spans[0].From, spans[len(spans)-1].To
	_, _ = x[from:to], y[from-Reach:to+Reach+Overhang]
	return roughRuns(x, y, spans)
}

// RoughSlack bounds the error of [RoughRuns], in units of 1/[RoughOne], if the spans
// have so many points, and x and y a Euclidean length of at most 1.
func RoughSlack(points int) int { return points/2 + int(math.Sqrt(float64(points))) + 2 }

func roughRunsPortable(x, y []int16, spans []Span) (level, shifted, opposite int) {
	for shift := -Reach; shift <= Reach; shift++ {
		var allSame, allOpposite int
		for _, span := range spans {
			var same, opposite, bestSame, bestOpposite int
			for t := span.From; t < span.To; t++ {
				product := (int(x[t])*int(y[t+shift]) + 1<<14) >> 15
				same, opposite = max(same+product, 0), max(opposite-product, 0)
				bestSame, bestOpposite = max(bestSame, same), max(bestOpposite, opposite)
			}
			allSame, allOpposite = min(allSame+bestSame, math.MaxUint16), min(allOpposite+bestOpposite, math.MaxUint16)
		}
		if opposite = max(opposite, allOpposite); shift == 0 {
			level = allSame
		} else {
			shifted = max(shifted, allSame)
		}
	}
	return level, shifted, opposite
}

package vec

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func unitVector(rng *rand.Rand, n int) []float64 {
	v := make([]float64, n)
	for i := range v {
		v[i] = rng.NormFloat64()
	}
	floats.Scale(1/floats.Norm(v, 2), v)
	return v
}

func TestDotsAreWithinSlackAndPortable(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, rows := range []int{0, 1, 32, 77} {
		for _, width := range []int{1, 2, 17, 1000} {
			panel := NewPanel(rows, width)
			queries := [Queries][]float64{unitVector(rng, width), unitVector(rng, width), nil, unitVector(rng, width)}
			want := make([]float64, Queries*panel.Rows())
			for row := range rows {
				values := unitVector(rng, width)
				if row == 0 {
					values = queries[0]
				}
				panel.Set(row, values)
				for q, query := range queries {
					want[q*panel.Rows()+row] = One * math.Abs(Dot(query, values))
				}
			}
			const floor = One / 10
			got := slices.Repeat([]int16{floor}, len(want))
			portable, sizes, portableSizes := slices.Clone(got), make([]int16, len(got)), make([]int16, len(got))
			panel.Dots(sizes, got, &queries)
			dotsPortable(portableSizes, portable, panel.cells, panel.weights(&queries))
			if !slices.Equal(got, portable) || !slices.Equal(sizes, portableSizes) {
				t.Errorf("%d by %d: the portable form differs", rows, width)
			}
			for i := range got {
				if math.Abs(float64(sizes[i])-want[i]) > float64(panel.Slack()) || got[i] != max(floor, sizes[i]) {
					t.Errorf("%d by %d, product %d: got %d and best %d, want %.0f", rows, width, i, sizes[i], got[i], want[i])
				}
			}
		}
	}
}

func TestRunsMatchEveryStretchAndPortable(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	var got, portable, want Runs
	for n := range 30 {
		x, y := unitVector(rng, n), unitVector(rng, n+Shifts-1)
		got.Add(x, y)
		addRunsPortable(&portable, x, y)
		for s := range Shifts {
			var most, least float64
			for from := range n {
				for to := from + 1; to <= n; to++ {
					sum := floats.Dot(x[from:to], y[from+s:to+s])
					most, least = max(most, sum), min(least, sum)
				}
			}
			want.Same[s] += most
			want.Opposite[s] -= least
		}
		if got != portable || !floats.EqualApprox(got.Same[:], want.Same[:], 1e-12) ||
			!floats.EqualApprox(got.Opposite[:], want.Opposite[:], 1e-12) {
			t.Fatalf("%d points: got %v, portable %v, want %v", n, got, portable, want)
		}
	}
}

func TestRoughRunsAreWithinSlackAndPortable(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	for trial := range 200 {
		n := []int{1, 2, 18, 100, 3000}[trial%5]
		spans := []Span{{Reach, Reach + n}, {Reach + n + 1, Reach + 2*n}}
		x, y := unitVector(rng, 2*n+2*Reach+Overhang), unitVector(rng, 2*n+2*Reach+Overhang)
		if trial%3 == 0 { // a perfect match at some shift
			clear(y)
			copy(y[trial%7:], x)
		}
		var roughX, roughY []int16
		for i := range x {
			roughX, roughY = append(roughX, Fixed(x[i])), append(roughY, Fixed(y[i]))
		}
		var runs Runs
		for _, span := range spans {
			runs.Add(x[span.From:span.To], y[span.From-Reach:])
		}
		want := []float64{runs.Same[Reach], max(slices.Max(runs.Same[:Reach]), slices.Max(runs.Same[Reach+1:][:Reach])), slices.Max(runs.Opposite[:2*Reach+1])}
		var got, portable [3]int
		got[0], got[1], got[2] = RoughRuns(roughX, roughY, spans)
		portable[0], portable[1], portable[2] = roughRunsPortable(roughX, roughY, spans)
		for i := range got {
			if got != portable || math.Abs(float64(got[i])-RoughOne*want[i]) > float64(RoughSlack(2*n)) {
				t.Fatalf("%d points: got %v, portable %v, want %v", n, got, portable, want)
			}
		}
	}
}

func TestMarksMatchALoopAndPortable(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	var marks Marks
	for _, blocks := range []int{0, 1, 131, 64} {
		sizes := make([]int16, blocks*maskRows)
		for i := range sizes {
			sizes[i] = int16(rng.IntN(100))
		}
		for _, least := range []int16{-5, 0, 50, 99, 100} {
			var want []int32
			for i, size := range sizes {
				if size >= least {
					want = append(want, int32(i))
				}
			}
			count, portable := marks.atLeast(sizes, least), make(Marks, blocks)
			if markPortable(portable, sizes, least) != count || !slices.Equal(marks, portable) {
				t.Errorf("%d blocks, at least %d: the portable form differs", blocks, least)
			}
			if got := marks.Append(nil); !slices.Equal(got, want) || count != len(want) {
				t.Errorf("%d blocks, at least %d: got %d, %v, want %v", blocks, least, count, got, want)
			}
		}
	}
}

func TestMomentsSkipGapsAndArePortable(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	gappy := func(n int) []float64 {
		v := unitVector(rng, n)
		v[rng.IntN(n)], v[rng.IntN(n)] = math.NaN(), math.NaN()
		return v
	}
	for n := 1; n < 30; n++ {
		var xs, ys [Lanes][]float64
		for lane := range Lanes {
			xs[lane], ys[lane] = gappy(n+2), gappy(n+3)
		}
		var got, portable Moments
		got.Set(&xs, &ys, Span{2, n + 2})
		if momentsPortable(&portable, &xs, &ys, 2, n+2); got != portable {
			t.Fatalf("%d points: got %v, portable %v", n, got, portable)
		}
	}
	var got Moments
	x, y := []float64{1, math.NaN(), 2, 7}, []float64{3, 4, 5, math.NaN()}
	got.Set(&[Lanes][]float64{x, x, x, x}, &[Lanes][]float64{y, y, y, y}, Span{0, 4})
	if sums := [...]float64{got.N[3], got.X[3], got.Y[3], got.XX[3], got.XY[3], got.YY[3]}; sums != [...]float64{2, 3, 8, 5, 13, 34} {
		t.Errorf("got %v", sums)
	}
}

func TestAddCombinationMatchesAddScaledAndPortable(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 6))
	const stride = 50
	for trial := range 20 {
		factors, want := unitVector(rng, trial), unitVector(rng, trial%4*Wide)
		rows, got, portable := unitVector(rng, trial*stride), slices.Clone(want), slices.Clone(want)
		for k, factor := range factors {
			AddScaled(want, rows[k*stride:][:len(want)], factor)
		}
		AddCombination(got, rows, stride, factors)
		if addCombinationPortable(portable, rows, stride, factors); !slices.Equal(got, want) || !slices.Equal(portable, want) {
			t.Fatalf("got %v, portable %v, want %v", got, portable, want)
		}
	}
}

func TestHighestKeepsAllWithinTheMargin(t *testing.T) {
	const margin = 10
	sizes := make([]int16, 320)
	for row := range sizes {
		sizes[row] = int16(row * row % 101 * 7) // many tie
	}
	var marks Marks
	for n := 1; n <= len(sizes)+1; n++ {
		marks.Highest(sizes, n, margin)
		high, nth := marks.Append(nil), slices.Sorted(slices.Values(sizes))[max(len(sizes)-n, 0)]
		for row, size := range sizes {
			if chosen := slices.Contains(high, int32(row)); size >= nth-margin && !chosen || size < nth-200 && chosen {
				t.Fatalf("of the greatest %d, row %d is chosen: %v", n, row, chosen)
			}
		}
	}
}

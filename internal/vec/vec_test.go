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
	for _, n := range []int{1, 2, 18, 100, 3000} {
		x, y := unitVector(rng, 2*n), unitVector(rng, 2*n+RoughShifts-1)
		if n%3 == 0 { // a perfect match
			clear(y)
			copy(y[3:], x)
		}
		var roughX, roughY []int16
		for _, v := range x {
			roughX = append(roughX, Fixed(v))
		}
		for _, v := range y {
			roughY = append(roughY, Fixed(v))
		}
		var got, portable RoughRuns
		var want Runs
		for _, from := range []int{0, n} {
			got.Add(roughX[from:][:n], roughY[from:])
			addRoughRunsPortable(&portable, roughX[from:][:n], roughY[from:])
			want.Add(x[from:][:n], y[from:])
		}
		for s := range Shifts {
			wrong := max(math.Abs(float64(got.Same[s])-RoughOne*want.Same[s]), math.Abs(float64(got.Opposite[s])-RoughOne*want.Opposite[s]))
			if got != portable || wrong > float64(RoughSlack(2*n)) {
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
			count, portable := marks.AtLeast(sizes, least), make(Marks, blocks)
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
		xs, y := [Lanes][]float64{gappy(n + 2), gappy(n + 2), gappy(n + 2), gappy(n + 2)}, gappy(n)
		var got, portable Moments
		got.Set(&xs, 2, y)
		if momentsPortable(&portable, xs[0][2:], xs[1][2:], xs[2][2:], xs[3][2:], y); got != portable {
			t.Fatalf("%d points: got %v, portable %v", n, got, portable)
		}
	}
	var got Moments
	x := []float64{1, math.NaN(), 2, 7}
	got.Set(&[Lanes][]float64{x, x, x, x}, 0, []float64{3, 4, 5, math.NaN()})
	if sums := [...]float64{got.N[3], got.X[3], got.Y[3], got.XX[3], got.XY[3], got.YY[3]}; sums != [...]float64{2, 3, 8, 5, 13, 34} {
		t.Errorf("got %v", sums)
	}
}

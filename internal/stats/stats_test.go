package stats

import (
	"cmp"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

// exactSurprise sums the tail in whole numbers.
func exactSurprise(h Hypergeometric, hits int64) float64 {
	choose := func(n, k int64) *big.Int { return new(big.Int).Binomial(n, k) }
	ways := new(big.Int)
	for k := hits; k <= h.Drawn; k++ {
		ways.Add(ways, new(big.Int).Mul(choose(h.Marked, k), choose(h.Population-h.Marked, h.Drawn-k)))
	}
	share := new(big.Float).Quo(new(big.Float).SetInt(ways), new(big.Float).SetInt(choose(h.Population, h.Drawn)))
	exponent := share.MantExp(share)
	mantissa, _ := share.Float64()
	return -math.Log10(mantissa) - float64(exponent)*math.Log10(2)
}

func TestHypergeometricMatchesExactSums(t *testing.T) {
	check := func(h Hypergeometric, hits int64) {
		got, want := h.Surprise(hits), exactSurprise(h, hits)
		if got != want && !(math.Abs(got-want) <= 1e-11*(1+got)) {
			t.Errorf("%+v, %d hits: surprise %v, want %v", h, hits, got, want)
		}
		if p := h.Tail(hits); !(math.Abs(p-math.Pow(10, -want)) <= 1e-9*p+1e-300) {
			t.Errorf("%+v, %d hits: tail %v, want 1e-%v", h, hits, p, want)
		}
	}
	for population := range int64(13) {
		for marked := range population + 1 {
			for drawn := range population + 1 {
				for hits := range drawn + 2 {
					check(Hypergeometric{population, marked, drawn}, hits)
				}
			}
		}
	}
	for _, hits := range []int64{1, 5, 25, 26, 100, 200} {
		check(Hypergeometric{6178, 800, 200}, hits)
		check(Hypergeometric{250_000_000_000, 1_000_000, 200}, hits)
	}
}

func TestQValues(t *testing.T) {
	near := func(a, b float64) bool { return math.Abs(a-b) < 1e-12 || math.IsNaN(a) && math.IsNaN(b) }
	p := []float64{0.04, 0.01, math.NaN(), 0.03, 0.5}
	for tests, want := range map[int64][]float64{
		0:  {0.16 / 3, 0.04, math.NaN(), 0.16 / 3, 0.5},
		30: {0.4, 0.3, math.NaN(), 0.4, 1},
	} {
		if got := QValues(p, tests); !slices.EqualFunc(got, want, near) {
			t.Errorf("%d tests: got %v, want %v", tests, got, want)
		}
	}
}

func TestQValuesMatchTheDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	p := []float64{0, 1, 1, 0}
	for range 100 { // even, crowded near 0, and tied
		p = append(p, random.Float64(), math.Pow(random.Float64(), 20), float64(random.IntN(8))/8)
	}
	sorted := slices.Sorted(slices.Values(p))
	for i, got := range QValues(p, 0) {
		want := 1.0
		for rank, x := range sorted {
			if x >= p[i] {
				want = min(want, x*float64(len(p))/float64(rank+1))
			}
		}
		if got != want {
			t.Errorf("p = %v: got %v, want %v", p[i], got, want)
		}
	}
}

func TestStudentPMatchesClosedForms(t *testing.T) {
	for _, x := range []float64{0.1, 1, 12.7, 1e6} {
		cauchy, root := 2/math.Pi*math.Atan(1/x), math.Sqrt(2+x*x)
		for df, want := range map[float64]float64{1: cauchy, 2: 2 / (root * (root + x))} {
			if got := StudentP(-x, df); math.Abs(got/want-1) > 1e-10 {
				t.Errorf("t = %v, df = %v: got %v, want %v", x, df, got, want)
			}
		}
	}
	if StudentP(0, 3) != 1 || StudentP(math.Inf(1), 3) != 0 || !math.IsNaN(StudentP(1, 0)) {
		t.Error("wrong at the ends of the range")
	}
}

func TestStandardise(t *testing.T) {
	x := []float64{1, math.NaN(), 5}
	if !Standardise(x) || x[0] != -1 || !math.IsNaN(x[1]) || x[2] != 1 {
		t.Errorf("got %v, want [-1 NaN 1]", x)
	}
	constant := []float64{0.1, 0.1, 0.1}
	if Standardise(constant) || !slices.Equal(constant, []float64{0, 0, 0}) {
		t.Errorf("a constant became %v", constant)
	}
}

func TestCorrelationPFollowsStudentP(t *testing.T) {
	for df := 1.0; df < 1e4; df *= 1.2 {
		for i := range 201 {
			r := float64(i) / 200
			got, want := CorrelationP(-r, df), StudentP(r*math.Sqrt(df/(1-r*r)), df)
			if !(math.Abs(got-want) <= 1e-3*want+1e-300) {
				t.Errorf("r = %v, df = %v: got %v, want %v", r, df, got, want)
			}
		}
	}
}

func TestErfcHasThirteenDigits(t *testing.T) {
	for x := -1.0; x < 7; x += 1.0 / 1024 {
		if got, want := erfc(x), math.Erfc(x); math.Abs(got-want) > 1e-13*want {
			t.Fatalf("at %v: got %v, want %v", x, got, want)
		}
	}
}

func TestSelectAgreesWithSorting(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for n := 1; n < 300; n++ {
		x, k := make([]int, n), rng.IntN(n)
		for i := range x {
			x[i] = rng.IntN(1 + n%7*n) // at times all are equal
		}
		sorted := slices.Sorted(slices.Values(x))
		got := Select(x, k)
		if got != sorted[k] || slices.Max(x[:k+1]) != got || slices.Min(x[k:]) != got || !slices.Equal(slices.Sorted(slices.Values(x)), sorted) {
			t.Fatalf("place %d: got %d in %v", k, got, x)
		}
	}
}

func TestOrdinalsCompareAsNumbersDo(t *testing.T) {
	least := math.SmallestNonzeroFloat64
	numbers := []float64{math.NaN(), math.Inf(-1), -math.MaxFloat64, -1.5, -1, -least, math.Copysign(0, -1), 0, least, 1, 1.5, math.Inf(1)}
	for _, x := range numbers {
		for _, y := range numbers {
			if got := cmp.Compare(Ordinal(x), Ordinal(y)); got != cmp.Compare(x, y) {
				t.Errorf("%v against %v: %d", x, y, got)
			}
		}
	}
}

func TestMedianAgreesWithSortingAndSkipsGaps(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		x, kinds := make([]float64, 1+random.IntN(300)), 1<<random.IntN(12)
		for i := range x {
			x[i] = float64(random.IntN(kinds))
		}
		sorted := slices.Sorted(slices.Values(x))
		want := (sorted[len(x)/2] + sorted[(len(x)-1)/2]) / 2
		for range random.IntN(4) {
			x = slices.Insert(x, random.IntN(len(x)), math.NaN())
		}
		if got := Median(x); got != want {
			t.Fatalf("got %g, want %g, of %v", got, want, sorted)
		}
	}
	if got := Median([]float64{math.NaN()}); !math.IsNaN(got) {
		t.Errorf("only a gap: got %g", got)
	}
}

package tabular

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

func TestSpellingsOfNumbers(t *testing.T) {
	for _, c := range []struct {
		decimal Decimal
		cell    string
		want    float64
	}{
		{PointDecimal, "-0.25", -0.25}, {PointDecimal, "+.5", 0.5}, {PointDecimal, "9.84E-04", 9.84e-4},
		{PointDecimal, "\u22121.5", -1.5}, {PointDecimal, "1,234", 1234}, {PointDecimal, "1,234,567.5", 1234567.5},
		{PointDecimal, "12,5", 12.5}, {PointDecimal, "-Inf", math.Inf(-1)},
		{CommaDecimal, "1,234", 1.234}, {CommaDecimal, "1.234,5", 1234.5}, {CommaDecimal, "1\u00a0234,5", 1234.5},
		{CommaDecimal, "1,5E-3", 0.0015}, {CommaDecimal, "0.125", 0.125},
		{UnknownDecimal, "1.234", 1.234}, {UnknownDecimal, "0,234", 0.234},
	} {
		if got, err := c.decimal.Parse(c.cell); got != c.want || err != nil {
			t.Errorf("%q with mark %d: got %v, %v", c.cell, c.decimal, got, err)
		}
	}
	for _, cell := range []string{"", "NA", "n/a", "NaN", "null", "#N/A", "#DIV/0!", "-", "."} {
		if got, err := PointDecimal.Parse(cell); !math.IsNaN(got) || err != nil {
			t.Errorf("%q: got %v, %v", cell, got, err)
		}
	}
	for _, cell := range []string{"0x10", "1_000", "1,2,3", "1.2.3", "12 mg", "1e999", "--1", "(1)", "e5"} {
		if got, err := PointDecimal.Parse(cell); err == nil {
			t.Errorf("%q: got %v", cell, got)
		}
	}
}

func TestTheTableSettlesItsDecimalMark(t *testing.T) {
	for other, want := range map[string]float64{"0,5": 1.234, "0.5": 1234} {
		r := must(open("a\t1,234\nb\t"+other, Options{}))
		r.Next()
		if got := must(r.Number(1)); got != want {
			t.Errorf("beside %s: got %v", other, got)
		}
	}
	for _, content := range []string{"a\t1,234\nb\t7", "a\t1.234\nb\t0,5"} {
		r := must(open(content, Options{}))
		r.Next()
		if _, err := r.Number(1); !errors.Is(err, ErrAmbiguous) {
			t.Errorf("%q: got %v", content, err)
		}
	}
}

func checkDigits(t *testing.T, text string) {
	t.Helper()
	got, n := parseDigits(text, '.')
	if n == 0 {
		return
	}
	if want := must(strconv.ParseFloat(text[:n], 64)); math.Float64bits(got) != math.Float64bits(want) {
		t.Fatalf("%s: got %v, and strconv %v", text[:n], got, want)
	}
}

func TestQuickPathIsExact(t *testing.T) {
	// Halfway between two float64s, and just either side.
	for _, text := range []string{"9007199254740993", "9007199254740995", "9007199254740993.001", "4503599627370497.5",
		"4503599627370496.499", "9999999999999999999", "0.000000000000000000", "-0", ".0000000000000000001"} {
		checkDigits(t, text)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 200_000 {
		digits := strconv.FormatUint(random.Uint64N(1e19)>>random.IntN(20), 10)
		point := random.IntN(len(digits) + 1)
		checkDigits(t, strings.Repeat("-", random.IntN(2))+digits[:point]+"."+digits[point:])
	}
}

func FuzzNumber(f *testing.F) {
	for _, seed := range []string{"-0.25", "1,234.5", "1.234,5", "9007199254740993", "1e-7", "NA"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, cell string) {
		checkDigits(t, cell)
		_, _ = CommaDecimal.Parse(cell) // it must not panic
		want, err := strconv.ParseFloat(cell, 64)
		if err != nil || !isPlain(cell) {
			return
		}
		if got, err := PointDecimal.Parse(cell); got != want || err != nil {
			t.Errorf("got %v, %v, and strconv %v", got, err, want)
		}
	})
}

func TestRunsOfNumbersMatchSingleCells(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	const bytes = "000123456789123456789123456789..--,e /:\x89\xff"
	for round := range 50_000 {
		d, cells, want, valid := []Decimal{PointDecimal, CommaDecimal}[round%2], make([]string, 4), make([]float64, 4), true
		for i := range cells {
			for range random.IntN(11) {
				cells[i] += bytes[random.IntN(len(bytes)):][:1]
			}
			x, err := d.Parse(cells[i])
			want[i], valid = x, valid && err == nil && !(math.Abs(x) > LargestValue)
		}
		got := make([]float64, len(cells))
		if ok := d.parseRun(strings.Join(cells, "\t"), '\t', got); ok != valid || ok && fmt.Sprint(got) != fmt.Sprint(want) {
			t.Fatalf("%q gave %v (%t), and one by one %v (%t)", cells, got, ok, want, valid)
		}
	}
}

package xcorr

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/infer"
	"github.com/grnq/grnq/infer/infertest"
	"github.com/grnq/grnq/infer/internal/testinputs"
)

func TestRecovery(t *testing.T) { infertest.CheckRecovery(t, New()) }

func TestDeterminism(t *testing.T) { infertest.CheckDeterminism(t, New()) }

// plainBest tries every lag of one pair, centring each series on its own.
func plainBest(in *infer.Input, regulator, target grnq.GeneIndex) (r float64, lag grnq.Lag, pairs int) {
	centred := func(x []float64) []float64 {
		x = slices.Clone(x)
		floats.AddConst(-stat.Mean(x, nil), x)
		return x
	}
	for l := in.MinLag; l <= in.MaxLag; l++ {
		var xs, ys []float64
		for _, s := range in.Series {
			y := s.Values[target][l:]
			xs, ys = append(xs, centred(s.Values[regulator][:len(y)])...), append(ys, centred(y)...)
		}
		if c := round(stat.Correlation(xs, ys, nil)); math.Abs(c) > math.Abs(r) {
			r, lag, pairs = c, l, len(xs)
		}
	}
	return r, lag, pairs
}

func round(x float64) float64 { return math.Round(x*1e12) / 1e12 }

func TestKeepsTheRegulatorsThatBruteForceWould(t *testing.T) {
	const keep = 7
	for _, d := range []design{{series: 1, points: 18}, {series: 3, points: 9}} {
		in := d.draw(90, autoregressive(0.8))
		in.MinLag, in.Regulators = 0, in.Regulators[5:]
		for _, s := range in.Series {
			for g := 20; g < 40; g++ { // closer together than fixed point can tell
				s.Values[g] = floats.AddScaledTo(s.Values[g], s.Values[10], 1e-5, s.Values[g])
			}
			s.Values[50], s.Values[51] = s.Values[52], make([]float64, d.points)
		}
		for target, got := range run(t, in, keep) {
			var want []grnq.Rule
			for _, regulator := range in.Regulators {
				if r, lag, pairs := plainBest(in, regulator, grnq.GeneIndex(target)); int(regulator) != target && r != 0 {
					want = append(want, grnq.Rule{Conditions: []grnq.Condition{grnq.Drives(regulator, lag, grnq.SignOf(r))}, Score: math.Abs(r), Support: int32(pairs)})
				}
			}
			slices.SortStableFunc(want, func(a, b grnq.Rule) int { return cmp.Compare(b.Score, a.Score) })
			want = want[:min(keep, len(want))]
			slices.SortFunc(want, func(a, b grnq.Rule) int { return cmp.Compare(a.Conditions[0].Regulator, b.Conditions[0].Regulator) })
			if !slices.EqualFunc(got, want, func(a, b grnq.Rule) bool {
				x, y := a.Conditions[0], b.Conditions[0]
				return x.Regulator == y.Regulator && x.Lag == y.Lag && x.Sign == y.Sign && a.Support == b.Support && math.Abs(a.Score-b.Score) < 1e-11
			}) {
				t.Fatalf("%+v, target %d:\ngot  %v\nwant %v", d, target, got, want)
			}
		}
	}
}

// follower returns two genes, of which the second repeats the first a step later.
func follower(points int) *infer.Input {
	in := design{series: 1, points: points}.draw(2, autoregressive(0))
	v := in.Series[0].Values
	floats.AddScaledTo(v[1][1:], v[0][:points-1], 0.3, v[1][1:])
	return in
}

func TestImputedPointsAddNothing(t *testing.T) {
	in := follower(30)
	s := &in.Series[0]
	whole := run(t, in, 0)[1][0]
	s.Imputed = [][]bool{make([]bool, 30), make([]bool, 30)}
	for point := 10; point < 20; point++ {
		s.Imputed[0][point], s.Imputed[1][point+1] = true, true
	}
	imputed := run(t, in, 0)[1][0]
	for point := 10; point < 20; point++ {
		s.Values[0][point], s.Values[1][point+1] = grnq.Unknown(), grnq.Unknown()
	}
	s.Imputed = nil
	missing := run(t, in, 0)[1][0]
	if whole.Support != 29 || imputed.Support != 19 || missing.Support != 19 {
		t.Errorf("support is %d, %d and %d; want 29, 19 and 19", whole.Support, imputed.Support, missing.Support)
	}
	if !(whole.P < missing.P && missing.P <= imputed.P) {
		t.Errorf("p is %v with every point, %v with gaps, and %v with the gaps filled in perfectly", whole.P, missing.P, imputed.P)
	}
}

func TestInterpolatedPointsRankButDoNotTest(t *testing.T) {
	in := follower(30)
	in.Step, in.MaxLag = 0.8, 1
	if got := run(t, in, 0)[1][0]; got.Score < 0.8 || got.Support != 0 || got.P != 1 || got.Tier != grnq.Candidate {
		t.Errorf("got %+v", got)
	}
	model, err := New().Start(t.Context(), in)
	if err != nil || len(model.(infer.Noter).Notes()) != 1 {
		t.Errorf("no warning (error: %v)", err)
	}
}

func TestModes(t *testing.T) {
	in := follower(30)
	v := in.Series[0].Values
	in = input(infer.Even("modes", append(v, v[0], floats.ScaleTo(make([]float64, 30), -1, v[1]))))
	in.Regulators = in.Regulators[:1]
	rules := run(t, in, 0)
	for i, want := range []string{"time-shifted", "parallel", "inverted"} {
		if got := New().Info().Extras[1].Labels[int(rules[i+1][0].Extra[1])]; got != want {
			t.Errorf("gene %d is %s, want %s", i+1, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	huge := design{series: 1, points: 1000}.draw(1, autoregressive(0))
	huge.Regulators, huge.MaxLag = make([]grnq.GeneIndex, 6000), 100
	for _, c := range []struct {
		keep   int
		in     *infer.Input
		kind   error
		advice string
	}{
		{1, follower(7), infer.ErrDesign, "use --max-lag 2"},
		{1, follower(3), infer.ErrDesign, "longer series"},
		{-1, follower(20), infer.ErrSetting, "--keep"},
		{1, huge, grnq.ErrLimit, "--regulators"},
	} {
		if _, err := (&Method{Keep: c.keep}).Start(t.Context(), c.in); !testinputs.Refused(err, c.kind, c.advice) {
			t.Errorf("got %v, want %q with %q", err, c.kind, c.advice)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := New().Start(ctx, follower(20)); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled start returned %v", err)
	}
}

func BenchmarkYeastGenome(b *testing.B) {
	in := design{series: 1, points: 18}.draw(6178, autoregressive(0.5))
	for b.Loop() {
		model, err := New().Start(b.Context(), in)
		if err == nil {
			err = infer.Each(b.Context(), model, in.Targets, 1, func(grnq.TargetRules) error { return nil })
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}

func TestExtremeDataGivesNumbersInRange(t *testing.T) {
	testinputs.CheckExtremes(t, New(), func(rule grnq.Rule) bool { return rule.P > 0 && rule.P <= 1 })
}

func TestScoresAreThoseOfTheFullMethod(t *testing.T) {
	in := design{series: 1, points: 18}.draw(40, autoregressive(0.5))
	model, err := (&Method{Keep: 5}).Scores(t.Context(), in)
	if err != nil {
		t.Fatal(err)
	}
	for target, want := range run(t, in, 5) {
		got, err := model.Target(t.Context(), grnq.GeneIndex(target))
		if err != nil || !slices.EqualFunc(got.Rules, want, func(a, b grnq.Rule) bool {
			return a.Score == b.Score && a.Conditions[0].Regulator == b.Conditions[0].Regulator && grnq.IsUnknown(a.P)
		}) {
			t.Errorf("target %d: got %v (error %v), want %v", target, got.Rules, err, want)
		}
	}
}

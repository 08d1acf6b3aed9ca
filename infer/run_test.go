package infer_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/infer"
	"github.com/grnq/grnq/infer/infertest"
	"github.com/grnq/grnq/infer/tarm"
)

func ExamplePrepare() {
	data, _ := infertest.Planted(1)
	method := tarm.New()
	method.MaxSize = 1
	options := infer.Defaults(method)
	options.Regulators, options.Targets = []string{"D"}, []string{"C"}

	ctx := context.Background()
	job, err := infer.Prepare(ctx, data, method, options)
	if err != nil {
		panic(err)
	}
	err = job.Execute(ctx, job.Run.Targets, nil, func(found grnq.TargetRules) error {
		c := found.Rules[0].Conditions[0]
		fmt.Println(job.Run.Genes[c.Regulator], c.Sign, job.Run.Genes[found.Target], "after", job.Run.Delay(c.Lag), "min")
		return nil
	})
	if err != nil {
		panic(err)
	}
	// Output: D - C after 20 min
}

// probe is a method that reports each regulator whose first value is positive,
// at lag 2 and as a finding, and every other as a candidate.
type probe struct {
	form        infer.Form
	nullTargets int
	starts      atomic.Int32
}

func (p *probe) Info() infer.Info {
	return infer.Info{
		Name: "probe", MinLag: 1, MaxLag: 2, HighestLag: 9, Form: p.form, TestSeries: true,
		Knowledge: infer.Labels, NullTargets: p.nullTargets,
	}
}

func (*probe) Flags(*flag.FlagSet) {}

func (p *probe) Start(_ context.Context, in *infer.Input) (infer.Model, error) {
	p.starts.Add(1)
	return modelFunc(func(grnq.GeneIndex) (found grnq.TargetRules, _ error) {
		for _, regulator := range in.Regulators {
			rule := grnq.NewRule(grnq.Drives(regulator, 2, grnq.Positive))
			if in.Series[0].Values[regulator][0] > 0 {
				rule.Tier = grnq.Putative
			}
			found.Rules = append(found.Rules, rule)
		}
		return found, nil
	}), nil
}

type modelFunc func(grnq.GeneIndex) (grnq.TargetRules, error)

func (f modelFunc) Target(_ context.Context, target grnq.GeneIndex) (grnq.TargetRules, error) {
	return f(target)
}

func upTo(n grnq.GeneIndex) (targets []grnq.GeneIndex) {
	for target := range n {
		targets = append(targets, target)
	}
	return targets
}

func TestEachKeepsOrderAndStaysClose(t *testing.T) {
	var started atomic.Int32
	var got []grnq.GeneIndex
	model := modelFunc(func(grnq.GeneIndex) (grnq.TargetRules, error) { started.Add(1); return grnq.TargetRules{}, nil })
	err := infer.Each(t.Context(), model, upTo(5000), 4, func(found grnq.TargetRules) error {
		if ahead := int(started.Load()) - len(got); ahead > 64 {
			return fmt.Errorf("%d answers are held at once", ahead)
		}
		got = append(got, found.Target)
		return nil
	})
	if err != nil || !slices.Equal(got, upTo(5000)) {
		t.Errorf("%d targets, sorted %t, error %v", len(got), slices.IsSorted(got), err)
	}
}

func TestEachStops(t *testing.T) {
	failure := errors.New("failure")
	for _, cause := range []string{"model", "emit", "cancel"} {
		ctx, cancel := context.WithCancel(t.Context())
		var calls atomic.Int32
		fail := func(where string, target grnq.GeneIndex) error {
			if where == cause && target == 10 {
				return failure
			}
			return nil
		}
		err := infer.Each(ctx, modelFunc(func(target grnq.GeneIndex) (grnq.TargetRules, error) {
			calls.Add(1)
			if fail("cancel", target) != nil {
				cancel()
			}
			return grnq.TargetRules{}, fail("model", target)
		}), upTo(5000), 3, func(found grnq.TargetRules) error { return fail("emit", found.Target) })
		cancel()
		if !errors.Is(err, map[bool]error{true: context.Canceled, false: failure}[cause == "cancel"]) || calls.Load() > 100 {
			t.Errorf("%s: %v after %d calls", cause, err, calls.Load())
		}
	}
}

func TestScrambledCopies(t *testing.T) {
	data, _ := infertest.Planted(1)
	in := prepare(t, data, &probe{}, nil).Input
	few := prepare(t, data, &probe{}, func(o *infer.Options) { o.Genes = []string{"I", "J"} }).Input
	for _, kind := range []infer.NullKind{infer.Shift, infer.Permute} {
		scrambled, shifts := in.Scrambled(kind, 0).Series[0].Values, map[int]bool{}
		for gene, values := range in.Series[0].Values {
			shift := slices.Index(values, scrambled[gene][0])
			shifts[shift] = true
			if rotated := slices.Equal(scrambled[gene], slices.Concat(values[shift:], values[:shift])); rotated != (kind == infer.Shift) {
				t.Errorf("%s: rotated is %t", kind, rotated)
			}
			expect(t, "values", slices.Sorted(slices.Values(scrambled[gene])), fmt.Sprint(slices.Sorted(slices.Values(values))))
		}
		if len(shifts) < 5 || slices.Equal(scrambled[0], in.Scrambled(kind, 1).Series[0].Values[0]) {
			t.Errorf("%s: genes or copies move together", kind)
		}
		expect(t, "among other genes", few.Scrambled(kind, 0).Series[0].Values, fmt.Sprint(scrambled[8:]))
	}
}

func TestNullCountsAreTheSameInShards(t *testing.T) {
	data, _ := infertest.Planted(1)
	counts := func(threads int, shards ...grnq.Shard) map[grnq.GeneIndex][][]int32 {
		all := map[grnq.GeneIndex][][]int32{}
		for _, shard := range shards {
			job := prepare(t, data, &probe{nullTargets: 4}, func(o *infer.Options) { o.NullCopies, o.Threads = 3, threads })
			progress := 0.0
			err := job.Execute(t.Context(), shard.Share(job.Run.Targets), func(share float64) error { progress = share; return nil }, func(found grnq.TargetRules) error {
				if found.Null != nil {
					all[found.Target] = found.Null
				}
				return nil
			})
			if err != nil || progress != 1 {
				t.Fatalf("progress %g, error %v", progress, err)
			}
		}
		return all
	}
	whole := counts(1, grnq.Shard{})
	expect(t, "in shards", counts(3, grnq.Shard{Index: 1, Of: 2}, grnq.Shard{Index: 2, Of: 2}), fmt.Sprint(whole))
	expect(t, "targets sampled", len(whole), "4")

	want := [][]int32{{0, 0}, {0, 0}, {0, 0}}
	for number := range want {
		for _, values := range prepare(t, data, &probe{}, nil).Input.Scrambled(infer.Residual, number).Series[0].Values {
			if values[0] > 0 {
				want[number][1]++
			}
		}
	}
	for _, got := range whole {
		expect(t, "findings by copy and lag", got, fmt.Sprint(want))
	}
}

// TARM can count, so with several threads its copies run side by side.
func TestProgressCountsCopiesThatRunSideBySide(t *testing.T) {
	data, _ := infertest.Planted(1)
	job := prepare(t, data, tarm.New(), func(o *infer.Options) { o.NullCopies, o.Threads = 4, 2 })
	var shares []float64
	err := job.Execute(t.Context(), job.Run.Targets, func(share float64) error { shares = append(shares, share); return nil },
		func(grnq.TargetRules) error { return nil })
	if err != nil || !slices.IsSorted(shares) || len(shares) == 0 || shares[len(shares)-1] != 1 {
		t.Errorf("progress %v, error %v", shares, err)
	}
}

func TestAnyMethodIsHeldToTheLimitOnRules(t *testing.T) {
	data, _ := infertest.Planted(1)
	job := prepare(t, data, &probe{}, func(o *infer.Options) { o.MaxRules = 99 })
	if err := job.Execute(t.Context(), job.Run.Targets, nil, func(grnq.TargetRules) error { return nil }); !errors.Is(err, grnq.ErrLimit) {
		t.Errorf("100 rules: %v", err)
	}
}

func TestTargetsOutsideTheNullSampleDoNotWaitForTheCopies(t *testing.T) {
	data, _ := infertest.Planted(1)
	method := &probe{nullTargets: 3}
	job := prepare(t, data, method, func(o *infer.Options) { o.NullCopies = 5 })
	var copiesMade []int32
	err := job.Execute(t.Context(), job.Run.Targets, nil, func(grnq.TargetRules) error {
		copiesMade = append(copiesMade, method.starts.Load()-1)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	expect(t, "copies made before each target", copiesMade, "[0 0 0 0 0 0 0 5 5 5]")
}

func TestANullTestTooLargeToHoldIsRefusedAtOnce(t *testing.T) {
	data, _ := infertest.Planted(1)
	_, err := tryPrepare(t, data, tarm.New(), func(o *infer.Options) { o.NullCopies, o.MaxLag = infer.MaxNullCopies, grnq.MaxLag })
	if !errors.Is(err, grnq.ErrLimit) {
		t.Error(err)
	}
}

func TestCompareWithChance(t *testing.T) {
	expect(t, "10 against 2, 6 and 10", infer.CompareWithChance(10, []int64{2, 6, 10}), "{10 6 4 0.6 false 0.5}")
	expect(t, "the share of one rule", infer.CompareWithChance(1, []int64{3}).FalseShare, "NaN")
	bound := infer.CompareWithChance(100, []int64{0})
	expect(t, "the rule of three", fmt.Sprintf("%.3f %t", bound.FalseShare, bound.Bound), "0.030 true")
	expect(t, "none against one copy", infer.CompareWithChance(0, []int64{3}), "{0 3 NaN NaN false 1}")
}

func TestCompareTrials(t *testing.T) {
	points := []infer.GridPoint{{}, {Rules: 2, Matched: 2}, {Rules: 30, Matched: 1}, {Rules: 10, Matched: 1}, {Rules: 20, Matched: 2}}
	slices.SortStableFunc(points, infer.CompareGridPoints)
	var order []int64
	for _, point := range points {
		order = append(order, point.Rules)
	}
	expect(t, "rules of each point, best first", order, "[20 10 30 2 0]")
}

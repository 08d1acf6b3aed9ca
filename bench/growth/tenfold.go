package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/grnq/grnq/bench/internal/rig"
)

// growth is the same work at two sizes.
type growth struct {
	work         string
	usual, large rig.Result
	job          float64 // how many times more there is to do
}

func (g growth) factors() (time, memory float64) {
	return g.large.Time.Seconds() / g.usual.Time.Seconds(), float64(g.large.Memory) / float64(g.usual.Memory)
}

// Remark implements [rig.Row].
func (g growth) Remark() string {
	time, memory := g.factors()
	return rig.Verdict("growth within the job's", max(time, memory) <= g.job)
}

// Cells implements [rig.Row].
func (g growth) Cells() []string {
	time, memory := g.factors()
	return []string{
		g.work, rig.Time(g.usual.Time) + " → " + rig.Time(g.large.Time), rig.Memory(g.usual.Memory) + " → " + rig.Memory(g.large.Memory),
		fmt.Sprintf("%g×", g.job), fmt.Sprintf("%.1f×", time), fmt.Sprintf("%.1f×", memory),
	}
}

func tenfoldJobs() (jobs []rig.Job[growth]) {
	for _, m := range []method{
		{name: "kinetic", regulators: 100, targets: 300},
		{name: "xcorr", regulators: 1000, targets: 2000},
		{name: "tarm", flags: "--cutoff 1.6", regulators: 100, targets: 800, pairwise: true},
		{name: "tdgrn", regulators: 10, targets: 20},
		{name: "spm", regulators: 9, targets: 9},
		{name: "flp", regulators: 50, targets: 100},
		{name: "linear", regulators: 100, targets: 800},
		{name: "dbn", regulators: 50, targets: 200, pairwise: true},
		{name: "bn", regulators: 100, targets: 200},
	} {
		jobs = append(jobs, rig.Job[growth]{Name: m.name, Run: m.grow})
	}
	return append(jobs, rig.Job[growth]{Name: "points", Run: morePoints})
}

// method is an inference method, with a usual size for it.
type method struct {
	name, flags         string
	regulators, targets int
	pairwise            bool // it tries each pair of regulators on each target
}

// grow multiplies the regulators.
func (m method) grow(r *rig.Rig) ([]growth, error) {
	const points = 20
	g := growth{work: fmt.Sprintf("%s, %d → %d regulators of %d targets", m.name, m.regulators, 10*m.regulators, m.targets), job: 10}
	if m.pairwise {
		g.job = 100
	}
	err := g.measure(r, m.name+" --shuffles 0 "+m.flags, design{m.regulators, m.targets, 1, points}, design{10 * m.regulators, m.targets, 1, points})
	return []growth{g}, err
}

// morePoints multiplies kinetic's time points, in many series and in one.
func morePoints(r *rig.Rig) ([]growth, error) {
	many := growth{work: "kinetic, 100 genes, 30 → 120 series of 25 points", job: 4}
	one := growth{work: "kinetic, 100 genes, one series of 750 → 3,000 points", job: 4}
	err := errors.Join(
		many.measure(r, "kinetic", design{100, 100, 30, 25}, design{100, 100, 120, 25}),
		one.measure(r, "kinetic", design{100, 100, 1, 750}, design{100, 100, 1, 3000}))
	return []growth{many, one}, err
}

// measure times a method, which may be followed by flags, at both sizes.
func (g *growth) measure(r *rig.Rig, method string, usual, large design) error {
	at := func(size design, result *rig.Result) error {
		infer, err := size.prepare(r, method)
		if err == nil {
			*result, err = r.MeasureChange(infer)
		}
		return err
	}
	return errors.Join(at(usual, &g.usual), at(large, &g.large))
}

// design is the size of an inference.
type design struct{ regulators, targets, series, points int }

// prepare makes a new store of simulated data, and returns the command that
// infers from it with a method, which may be followed by flags.
func (d design) prepare(r *rig.Rig, method string) (rig.Command, error) {
	experiment, err := r.Simulate(max(d.regulators, d.targets), d.series, d.points)
	if err != nil {
		return nil, err
	}
	genes := experiment.Dataset.Genes
	return rig.Grnq("infer " + method + " --dataset data --regulators regulators.txt --targets targets.txt"), errors.Join(
		r.WriteLines("regulators.txt", genes[:d.regulators]), r.WriteLines("targets.txt", genes[:d.targets]),
		emptyStore(r), r.Do(rig.Grnq("ingest --name data", rig.Expression)))
}

func emptyStore(r *rig.Rig) error { return os.RemoveAll(r.Path(rig.Store)) }

package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"time"

	"github.com/grnq/grnq/bench/internal/rig"
)

// regulators compares each regulator's strength with NumPy's, in real series and in a large made-up study.
func (b *bench) regulators(r *rig.Rig) (rows []row, err error) {
	if err := b.prepare(r, "numpy", "pandas"); err != nil {
		return nil, err
	}
	const genes, regulators, targets = 20_000, 1200, 100
	experiment, err := r.Simulate(genes, 20, 25)
	if err != nil {
		return nil, err
	}
	if err := r.Write("regulons.tsv", func(w io.Writer) error {
		names, random := experiment.Dataset.Genes, rand.New(rand.NewPCG(1, 1))
		fmt.Fprintln(w, "regulator\ttarget")
		for _, regulator := range names[:regulators] {
			for _, target := range random.Perm(genes)[:targets] {
				fmt.Fprintf(w, "%s\t%s\n", regulator, names[target])
			}
		}
		return nil
	}); err != nil {
		return nil, err
	}
	if err := r.Do(rig.Grnq("ingest --name wide", rig.Expression), rig.Grnq("reference regulons.tsv --name regulons")); err != nil {
		return nil, err
	}
	large := row{work: "`regulators`' strengths, 20,000 genes × 1,200 regulators × 500 samples", peer: "NumPy, t statistics", goal: goal{ratio: 2}}
	whole := row{work: "The same with p-values and delays", peer: "NumPy, as above", goal: goal{time: 5 * time.Second}}
	if err := r.Race(
		rig.Entrant{Command: rig.Grnq("query", "regulators select regulator, strength"), Result: &large.ours},
		rig.Entrant{Command: rig.Grnq("query", "regulators"), Result: &whole.ours},
		rig.Entrant{Command: rig.Command{"python", "activity.py", rig.Expression, "regulons.tsv"}, Result: &large.theirs},
	); err != nil {
		return nil, err
	}
	whole.theirs = large.theirs
	if err := agree(body(large.ours.Output), lines(large.theirs.Output), 1e-8); err != nil {
		return nil, err
	}
	yeast, err := b.stressRegulators(r)
	return []row{yeast, large, whole}, err
}

func (b *bench) stressRegulators(r *rig.Rig) (entry row, err error) {
	if err := r.Do(
		rig.Grnq("names --db yeast.db", b.shared("names/SGD_features.tab")),
		rig.Grnq("ingest --db yeast.db --name stress --unit min", b.shared("studies/yeast-stress/expression.tsv.gz"), "--samples", b.shared("studies/yeast-stress/samples.tsv")),
		rig.Grnq("reference --db yeast.db --name known", b.shared("references/yeast_bindpval001_cons2.txt.gz")),
	); err != nil {
		return entry, err
	}
	entry = row{work: "`regulators`, 6,137 yeast genes in 19 series", goal: goal{time: time.Second}}
	entry.ours, err = r.Measure(rig.Grnq("query --db yeast.db regulators"))
	return entry, err
}

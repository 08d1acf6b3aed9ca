package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/grnq/grnq/bench/internal/rig"
)

// report times the page for a store with a run of the default method, on every gene,
// for each yeast series that is long enough and for three groups of shorter ones.
func (b *bench) report(r *rig.Rig) ([]row, error) {
	const runs = 13
	infer := func(line string) rig.Command {
		return rig.Grnq("infer "+line+" --regulators", b.shared("references/yeast-tf_names.tsv"))
	}
	if err := r.Do(
		rig.Grnq("names", b.shared("names/SGD_features.tab")),
		rig.Grnq("ingest --name spellman --unit min", b.shared(spellman)),
		rig.Grnq("ingest --name stress --unit min", b.shared("studies/yeast-stress/expression.tsv.gz"), "--samples", b.shared("studies/yeast-stress/samples.tsv")),
		rig.Grnq("reference --name known", b.shared("references/yeast_bindpval001_cons2.txt.gz")),
		infer("--dataset spellman --by series"),
		infer("--dataset stress --by series"),
		infer("--dataset stress --step 10min --series heat1,heat2"),
		infer("--dataset stress --step 10min --series dtt1,dtt2"),
		infer("--dataset stress --step 10min --series diamide,sorbitol"),
	); err != nil {
		return nil, err
	}
	names, err := r.Output(rig.Grnq("query --format tsv", "runs select name"))
	if err != nil {
		return nil, err
	}
	if made := strings.Count(names, "\n") - 1; made != runs {
		return nil, fmt.Errorf("the store has %d runs, not %d", made, runs)
	}
	entry := row{work: "`report` on 13 genome-wide yeast runs, 8 million rules", goal: goal{cpu: time.Second}}
	entry.ours, err = r.Measure(rig.Grnq("report -o report.html"))
	return []row{entry}, err
}

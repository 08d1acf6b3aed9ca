package main

import (
	"strings"
	"testing"

	"github.com/grnq/grnq/ingest"
	"github.com/grnq/grnq/project"
	"github.com/grnq/grnq/store"
)

func TestAGoProgramMakesTheRunThatTheCommandMakes(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("SOURCE_DATE_EPOCH", "1700000000") // so that both runs are created at one time
	grnq := func(line string) string {
		var out strings.Builder
		a := &app{stdout: &out, stderr: &out}
		if err := a.execute(strings.Fields(line)); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		return out.String()
	}
	grnq("simulate -o trial --genes 12")
	grnq("ingest trial/expression.tsv --name trial --db command.db")
	grnq("infer --dataset trial --db command.db")

	p := project.Open("program.db", store.Options{})
	if _, err := p.Ingest(t.Context(), ingest.Options{Name: "trial"}, ingest.Input{Name: "trial/expression.tsv"}); err != nil {
		t.Fatal(err)
	}
	runs, err := p.Infer(t.Context(), project.NewInferSettings("trial", nil))
	if err != nil || len(runs) != 1 || runs[0].Summary.Rules == 0 {
		t.Fatal(runs, err)
	}

	if said := grnq("infer --dataset trial --db program.db"); !strings.Contains(said, "nothing added") {
		t.Errorf("repeating the run said:\n%s", said)
	}
	for _, line := range []string{"query runs", "query rules", "show run " + runs[0].Name} {
		if got, want := grnq(line+" --db program.db"), grnq(line+" --db command.db"); got != want {
			t.Errorf("%s gives\n%s\nwant\n%s", line, got, want)
		}
	}
}

package project_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/infer"
	"github.com/grnq/grnq/infer/infertest"
	"github.com/grnq/grnq/infer/tarm"
	"github.com/grnq/grnq/infer/tdgrn"
	"github.com/grnq/grnq/project"
	"github.com/grnq/grnq/store"
)

type lab struct {
	*project.Project
	testing.TB
}

func newLab(tb testing.TB, data *grnq.Dataset) *lab {
	l := &lab{TB: tb}
	l.Project = project.Open(filepath.Join(tb.TempDir(), "grnq.db"), store.Options{})
	tb.Cleanup(func() { l.must(l.Store().Close()) })
	l.must(l.Store().AddDataset(tb.Context(), data))
	return l
}

func plantedLab(t *testing.T) *lab {
	data, _ := infertest.Planted(1)
	return newLab(t, data)
}

func (l *lab) must(err error) {
	l.Helper()
	if err != nil {
		l.Fatal(err)
	}
}

func (l *lab) snapshot() *store.Snapshot {
	l.Helper()
	snap, err := l.Store().Snapshot(l.Context())
	l.must(err)
	return snap
}

// run makes one run and returns it as stored.
func (l *lab) run(settings project.InferSettings) (*store.Run, *store.RunGenes) {
	l.Helper()
	listings, err := l.Infer(l.Context(), settings)
	l.must(err)
	run, err := l.snapshot().Run(listings[0].Name)
	l.must(err)
	genes, err := run.Genes()
	l.must(err)
	return run, genes
}

// watched is TARM with no null test, and with a hook before each target.
type watched struct {
	*tarm.Method
	before func(grnq.GeneIndex) error
	model  infer.Model
}

func watch(before func(grnq.GeneIndex) error) project.InferSettings {
	settings := project.NewInferSettings("planted", &watched{Method: tarm.New(), before: before})
	settings.Threads, settings.NullCopies = 1, 0
	return settings
}

func (w *watched) Info() infer.Info {
	info := w.Method.Info()
	info.Knowledge = infer.Labels
	return info
}

func (w *watched) Start(ctx context.Context, in *infer.Input) (_ infer.Model, err error) {
	w.model, err = w.Method.Start(ctx, in)
	return w, err
}

func (w *watched) Target(ctx context.Context, target grnq.GeneIndex) (grnq.TargetRules, error) {
	if w.before != nil {
		if err := w.before(target); err != nil {
			return grnq.TargetRules{}, err
		}
	}
	return w.model.Target(ctx, target)
}

func TestAnInterruptedRunResumes(t *testing.T) {
	t.Setenv("SOURCE_DATE_EPOCH", "1700000000") // so that both runs are created at one time
	l := plantedLab(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	settings := watch(func(target grnq.GeneIndex) error {
		if target == 6 {
			cancel()
		}
		return nil
	})
	var events []project.RunEvent
	settings.Notify = func(event project.RunEvent) { events = append(events, event) }
	_, err := l.Infer(ctx, settings)
	if snap := l.snapshot(); !errors.Is(err, context.Canceled) || len(snap.Runs()) > 0 || len(snap.Unfinished()) != 1 {
		t.Fatalf("error %v, %d runs, unfinished %v", err, len(snap.Runs()), snap.Unfinished())
	}
	if last := events[len(events)-1]; last != (project.RunSuspended{Done: 6, Targets: 10}) {
		t.Errorf("the last event is %#v", last)
	}

	var asked []grnq.GeneIndex
	resumed, _ := l.run(watch(func(target grnq.GeneIndex) error { asked = append(asked, target); return nil }))
	whole, _ := plantedLab(t).run(watch(nil))
	if fmt.Sprint(asked) != "[6 7 8 9]" || len(l.snapshot().Unfinished()) > 0 {
		t.Errorf("resumed with targets %v, leaving %v", asked, l.snapshot().Unfinished())
	}
	if got, want := fmt.Sprint(resumed.RunListing), fmt.Sprint(whole.RunListing); got != want {
		t.Errorf("resumed\n%s\nuninterrupted\n%s", got, want)
	}
}

// copying is TARM with three targets in its null test, and with a hook before each null copy.
type copying struct {
	*tarm.Method
	before func()
}

func (c copying) Info() infer.Info {
	info := c.Method.Info()
	info.NullTargets = 3
	return info
}

func (c copying) Start(ctx context.Context, in *infer.Input) (infer.Model, error) {
	if in.OnlyCounted {
		c.before()
	}
	return c.Method.Start(ctx, in)
}

func TestProgressIsSavedDuringTheNullCopies(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := plantedLab(t)
		var saved []int
		settings := project.NewInferSettings("planted", copying{tarm.New(), func() {
			for _, run := range l.snapshot().Unfinished() {
				saved = append(saved, run.Done)
			}
			time.Sleep(time.Minute)
		}})
		settings.Threads, settings.NullCopies = 1, 3
		l.run(settings)
		if fmt.Sprint(saved) != "[7 7]" {
			t.Errorf("before the second and third copies, the store held %v targets", saved)
		}
	})
}

func TestARefusalNamesTheSeriesThatWereNotAskedFor(t *testing.T) {
	data, _ := infertest.Planted(1)
	data.Series = slices.Repeat(data.Series, 3)
	for i, name := range []string{"cold", "heat", "salt"} {
		data.Series[i].Name = name
	}
	settings := project.NewInferSettings("planted", tdgrn.New())
	settings.Series, settings.Test = []string{"cold"}, []string{"h*"}
	if _, err := newLab(t, data).Infer(t.Context(), settings); err == nil || !strings.Contains(err.Error(), "salt") {
		t.Errorf("the refusal does not name every series: %v", err)
	}
}

func TestTheStoreIsFreeWhileAMethodRuns(t *testing.T) {
	l := plantedLab(t)
	other := store.New(l.Store().Path(), store.Options{Wait: 1})
	l.run(watch(func(target grnq.GeneIndex) error {
		return other.AddReference(t.Context(), &grnq.Reference{Name: fmt.Sprint("r", target), Edges: []grnq.CuratedEdge{{Regulator: "A", Target: "B"}}})
	}))
	if n := len(l.snapshot().References()); n != 10 {
		t.Errorf("%d of 10 writes went through", n)
	}
}

func TestARunOverTheLimitLeavesNothing(t *testing.T) {
	l, settings := plantedLab(t), watch(nil)
	settings.MaxRules = 20
	_, err := l.Infer(t.Context(), settings)
	if snap := l.snapshot(); !errors.Is(err, grnq.ErrLimit) || len(snap.Runs())+len(snap.Unfinished()) > 0 {
		t.Errorf("error %v, %d runs, unfinished %v", err, len(snap.Runs()), snap.Unfinished())
	}
}

func TestGeneLists(t *testing.T) {
	l := plantedLab(t)
	l.must(l.Store().AddNames(t.Context(), grnq.NameTable{Genes: []grnq.Gene{
		{ID: "A", Symbol: "ARG5,6"}, {ID: "B", Symbol: "ARG5", Aliases: []string{"TWIN"}},
		{ID: "C", Symbol: "CDH1", Aliases: []string{"HCT1", "TWIN"}}, {ID: "Z", Symbol: "UNMEASURED"},
	}}))
	t.Chdir(t.TempDir())
	l.must(os.WriteFile("list.txt", []byte("hct1\r\nD\r\nnonsense\r\nUNMEASURED\r\n"), 0o600))
	l.must(os.WriteFile("J", []byte("A\nB\n"), 0o600))
	for list, want := range map[string]string{
		"arg5,6, hct1,": "[A C]", "ARG5,ARG5,6": "[A B]", "list.txt": "[C D] [2 of the 4 genes in list.txt skipped", "./J": "[A B]", "J,": "[J]",
		"J":            "both a gene and a file",
		"A,TWIN":       "ambiguous",
		"A,UNMEASURED": "not in dataset planted",
		"A,CDH2":       "nearest: CDH1",
		"lost.txt":     "no file lost.txt",
		" ,":           "names no gene",
	} {
		settings := project.NewInferSettings("planted", tarm.New())
		settings.Genes = []string{list}
		var got string
		if _, err := l.Infer(t.Context(), settings); err != nil {
			got = err.Error()
		} else {
			run, genes := l.run(settings)
			got = fmt.Sprint(genes.Genes, run.Preprocessing)
		}
		if !strings.Contains(got, want) {
			t.Errorf("genes %s: got %s, want %s", list, got, want)
		}
	}
}

func TestKnownPairsAreGiven(t *testing.T) {
	l := plantedLab(t)
	l.must(l.Store().AddReference(t.Context(), &grnq.Reference{Name: "known", Edges: []grnq.CuratedEdge{
		{Regulator: "a", Target: "b"}, {Regulator: "C", Target: "D", Undirected: true}, {Regulator: "A", Target: "J"}, {Regulator: "A", Target: "Q"},
	}}))
	labels := filepath.Join(t.TempDir(), "labels.tsv")
	l.must(os.WriteFile(labels, []byte("A\tB\t1\t+1\nC\tA\t0\t-1\nA\tQ\t1\t+1\n"), 0o600))
	for want, change := range map[string]func(*project.InferSettings){
		"[{0 1} {0 2} {2 0}] [labels.tsv]":        func(r *project.InferSettings) { r.Labels = labels },
		"[{0 1} {2 3} {3 2}] [known]":             func(r *project.InferSettings) { r.LabelsFrom = "known" },
		"[{0 1} {0 9} {2 3} {3 2}] [known]":       func(r *project.InferSettings) { r.FittedOn, r.Genes = "KNOWN", nil },
		"[{0 1} {0 2} {2 0} {2 3} {3 2}] [labels": func(r *project.InferSettings) { r.Labels, r.FittedOn = labels, "known" },
	} {
		settings := watch(nil)
		settings.Genes = []string{"A,B,C,D"}
		change(&settings)
		run, genes := l.run(settings)
		if got := fmt.Sprint(genes.Given, run.Priors); !strings.HasPrefix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestDefaultNames(t *testing.T) {
	data, _ := infertest.Planted(1)
	other, _ := infertest.Planted(2)
	data.Name, other.Series[0].Name = "my (new) data", "heat, 37°C"
	data.Series = append(data.Series, other.Series[0])
	l := newLab(t, data)
	var names []string
	for _, change := range []func(*project.InferSettings){
		func(r *project.InferSettings) { r.Threads = 3 },
		func(r *project.InferSettings) { r.Series = []string{"heat, 37°C"} },
		func(r *project.InferSettings) { r.Series = []string{"heat, 37°C,course"} },
		func(r *project.InferSettings) { r.Seed = 2 },
	} {
		settings := project.NewInferSettings(data.Name, tarm.New())
		change(&settings)
		run, _ := l.run(settings)
		names = append(names, strings.Replace(run.Name, run.Fingerprint.String()[:6], "HASH", 1))
	}
	if want := []string{"tarm-my_new_data", "tarm-my_new_data-heat_37_C", "tarm-my_new_data", "tarm-my_new_data-HASH"}; !slices.Equal(names, want) {
		t.Errorf("got %v, want %v", names, want)
	}
	again, err := l.Infer(t.Context(), project.NewInferSettings(data.Name, tarm.New()))
	if l.must(err); !again[0].Existed || again[0].Name != names[0] {
		t.Errorf("repeating a run gave %s; existed: %t", again[0].Name, again[0].Existed)
	}
}

func TestSettingsThatNoCommandCouldRepeatAreRefused(t *testing.T) {
	l := plantedLab(t)
	for want, change := range map[string]func(*project.InferSettings){
		"NewInferSettings":      func(s *project.InferSettings) { s.Method = nil },
		"must come from Labels": func(s *project.InferSettings) { s.Fitted = []grnq.NamedPair{{Regulator: "A", Target: "B"}} },
		"no Shard 3/2":          func(s *project.InferSettings) { s.Shard = grnq.Shard{Index: 3, Of: 2} },
	} {
		settings := watch(nil)
		change(&settings)
		if _, err := l.Infer(t.Context(), settings); !errors.Is(err, infer.ErrSetting) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

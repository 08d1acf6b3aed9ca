package project_test

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/infer"
	"github.com/grnq/grnq/infer/infertest"
	"github.com/grnq/grnq/infer/methods"
	"github.com/grnq/grnq/infer/tarm"
	"github.com/grnq/grnq/project"
	"github.com/grnq/grnq/store"
)

// plantedSeries returns a dataset with a planted series of each name, from seeds that count up.
func plantedSeries(seed uint64, names ...string) *grnq.Dataset {
	data, _ := infertest.Planted(1)
	data.Series = nil
	for i, name := range names {
		one, _ := infertest.Planted(seed + uint64(i))
		one.Series[0].Name = name
		data.Series = append(data.Series, one.Series[0])
	}
	return data
}

func (l *lab) replace(data *grnq.Dataset) {
	l.Helper()
	_, err := l.Store().ReplaceDataset(l.Context(), data)
	l.must(err)
}

// The oracle is a new store that only ever held the corrected data.
func TestARerunIsTheRunThatTheCorrectedDataWouldHaveGiven(t *testing.T) {
	for _, method := range methods.All() {
		t.Run(method.Info().Name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			own := infer.FlagSet(method)
			for effort, least := range map[string]string{"permutations": "20", "runs": "4"} { // which is quicker, and must be kept too
				if own.Lookup(effort) != nil {
					if err := own.Set(effort, least); err != nil {
						t.Fatal(err)
					}
				}
			}
			wrong, right := plantedSeries(1, "a"), plantedSeries(5, "a", "b")
			wrong.Genes = append(slices.Clone(wrong.Genes[:9]), "Jj")
			l, oracle := newLab(t, wrong), newLab(t, right)
			l.must(os.WriteFile("list.txt", []byte("A\nB\nC\nD\nJ\n"), 0o600))
			l.must(os.WriteFile("labels.tsv", []byte("A\tB\t1\t+1\nC\tA\t1\t-1\nA\tJ\t1\t+1\nD\tB\t1\t-1\n"), 0o600))
			settings := project.NewInferSettings("planted", method)
			settings.Name, settings.Note, settings.Genes = "mine", "first try", []string{"list.txt"}
			settings.From, settings.Seed, settings.Impute, settings.Null, settings.NullCopies = 10, 7, infer.Interpolation, infer.Permute, 1
			if method.Info().Knowledge == infer.Labels {
				settings.Labels = "labels.tsv"
			}
			l.run(settings)
			want, _ := oracle.run(settings)
			l.must(l.Store().Tag(t.Context(), store.RunKind, []string{"mine"}, grnq.Tags{"by": "me"}))
			l.must(errors.Join(os.Remove("list.txt"), os.Remove("labels.tsv")))
			l.replace(right)

			_, err := l.Rerun(t.Context(), project.RerunSettings{})
			l.must(err)
			runs := l.snapshot().AllRuns()
			got := runs[0]
			if len(runs) != 1 || got.Stale || got.Name != "mine" || got.Note != "first try" || got.Tags["by"] != "me" {
				t.Errorf("%d runs, the first being %+v", len(runs), got.RunInfo)
			}
			if got.Fingerprint != want.Fingerprint || !slices.Equal(got.Command, want.Command) || fmt.Sprint(got.Summary) != fmt.Sprint(want.Summary) {
				t.Errorf("got\n%+v\nwant\n%+v", got.RunListing, want.RunListing)
			}
		})
	}
}

func TestARerunChoosesSeriesAsTheRunDid(t *testing.T) {
	tagged := func(data *grnq.Dataset) *grnq.Dataset {
		for i, series := range data.Series {
			data.Series[i].Tags = grnq.Tags{"genotype": series.Name[:2]}
		}
		return data
	}
	for want, change := range map[string]func(*project.InferSettings){
		"r:ko1,ko2,wt1,wt2,wt3":         func(*project.InferSettings) {},
		"r:wt1,wt2":                     func(s *project.InferSettings) { s.Series = []string{"wt1,wt2"} },
		"r:ko1,wt1,wt2,wt3":             func(s *project.InferSettings) { s.Series = []string{"WT*,ko1"} },
		"r-ko:ko1,ko2 r-wt:wt1,wt2,wt3": func(s *project.InferSettings) { s.By = "Genotype" },
		"r-wt1:wt1 r-wt2:wt2":           func(s *project.InferSettings) { s.By, s.Series = "series", []string{"wt?"} },
	} {
		l, settings := newLab(t, tagged(plantedSeries(1, "ko1", "wt1", "wt2"))), project.NewInferSettings("planted", tarm.New())
		settings.Name, settings.NullCopies = "r", 0
		change(&settings)
		l.run(settings)
		l.replace(tagged(plantedSeries(11, "ko1", "ko2", "wt1", "wt2", "wt3")))
		reports, err := l.Rerun(t.Context(), project.RerunSettings{})
		l.must(err)
		var got []string
		for _, run := range reports {
			got = append(got, run.Name+":"+strings.Join(run.SeriesNames(), ","))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestSteadySamplesAreNoTimeZero(t *testing.T) {
	data := plantedSeries(1, "course", "steady")
	data.Series[1].Steady, data.Series[1].Samples = true, slices.Clone(data.Series[1].Samples)
	for i := range data.Series[1].Samples {
		data.Series[1].Samples[i].Time = 0
	}
	settings := project.NewInferSettings("planted", tarm.New())
	with, _ := newLab(t, data).run(settings)
	without, _ := newLab(t, plantedSeries(1, "course")).run(settings)
	if with.Fingerprint != without.Fingerprint || with.Name != without.Name || !strings.Contains(fmt.Sprint(with.Preprocessing), "steady-state samples left out") {
		t.Errorf("with steady samples\n%+v\nwithout\n%+v", with.RunInfo, without.RunInfo)
	}
	if shown, err := project.ProfilesOf(data, nil, []grnq.GeneIndex{0}); err != nil || len(shown.Series) != 1 || shown.Averaged {
		t.Errorf("profiles %+v, %v", shown, err)
	}
	data.Series = data.Series[1:]
	if _, err := newLab(t, data).Infer(t.Context(), settings); !errors.Is(err, infer.ErrDesign) || !strings.Contains(err.Error(), "only steady-state samples") {
		t.Errorf("with nothing else: %v", err)
	}
}

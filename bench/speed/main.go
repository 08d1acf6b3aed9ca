// Command speed runs grnq and its peers on the same work, checks that they
// agree, and prints a table of times, ratios and peak memory. It fails if they
// disagree; a missed target is only remarked on. See docs/speed.md.
package main

import (
	"cmp"
	"embed"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/grnq/grnq/bench/internal/rig"
	"github.com/grnq/grnq/internal/testenv"
)

//go:embed peers
var scripts embed.FS

// bench holds the settings, and the versions of the peers that have run.
type bench struct {
	data          string // the folder of third-party data
	forestTargets int
	versions      []string
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "speed:", err)
		os.Exit(1)
	}
}

func run() error {
	b := new(bench)
	jobs := []rig.Job[row]{
		{Name: "kinetic-dream4", Run: b.kineticDream4},
		{Name: "kinetic-yeast", Run: b.kineticYeast},
		{Name: "kinetic-ecoli", Run: b.kineticCompendium("E. coli", "studies/ecoli", "samples.tsv", "regulators.txt", "gold.tsv")},
		{Name: "kinetic-subtilis", Run: b.kineticCompendium("B. subtilis", "formats/inferelator-bsubtilis", "meta_data.tsv", "tf_names.tsv", "gold_standard.tsv.gz")},
		{Name: "tarm", Run: b.tarm},
		{Name: "xcorr", Run: b.xcorr},
		{Name: "tdgrn", Run: b.tdgrn},
		{Name: "spm", Run: b.spm},
		{Name: "learn", Run: b.learn},
		{Name: "learn-genome", Run: b.learnGenome},
		{Name: "ingest", Run: b.ingest},
		{Name: "import", Run: b.importRules},
		{Name: "regulators", Run: b.regulators},
		{Name: "report", Run: b.report},
		{Name: "queries", Run: b.queries},
	}
	rows := flag.String("rows", rig.Names(jobs), "the `list` of rows to measure")
	keep := flag.String("keep", "", "leave the inputs and stores under this `folder`")
	flag.IntVar(&b.forestTargets, "forest-targets", 100, "grow forests for `N` targets of DREAM4 and of each compendium, and scale their time")
	flag.Parse()
	if b.forestTargets < 1 || b.forestTargets > 100 {
		return fmt.Errorf("-forest-targets is from 1 to 100, not %d", b.forestTargets)
	}
	if folder := os.Getenv(testenv.Variable); folder != "" {
		var err error
		if b.data, err = filepath.Abs(folder); err != nil {
			return err
		}
	}
	return rig.Report(jobs, *rows, *keep, &b.versions, "Work", "grnq", "Peer", "Peer's", "Ratio", "Peak memory: grnq, peer")
}

// shared returns the path of a third-party file. Without a folder, the path in
// the error of whatever opens it names the variable to set.
func (b *bench) shared(name string) string {
	return filepath.Join(cmp.Or(b.data, "$"+testenv.Variable), filepath.FromSlash(name))
}

// prepare puts the scripts in the folder, and notes the version of each peer.
func (b *bench) prepare(r *rig.Rig, peers ...string) error {
	for _, peer := range peers {
		ask := rig.Command{"python", "-c", fmt.Sprintf("from importlib.metadata import version; print(version(%q))", peer)}
		switch peer {
		case "arules":
			ask = rig.Command{"Rscript", "-e", `cat(format(packageVersion("arules")))`}
		case "sqlite3", "duckdb":
			ask = rig.Command{peer, "--version"}
		}
		answer, err := r.Output(ask)
		if err != nil {
			return fmt.Errorf("%s is needed on PATH, and bench/environment.yml installs it: %w", peer, err)
		}
		version, _, _ := strings.Cut(strings.TrimSpace(answer), " ")
		if version = peer + " " + strings.TrimPrefix(version, "v"); !slices.Contains(b.versions, version) {
			b.versions = append(b.versions, version)
		}
	}
	folder, err := fs.Sub(scripts, "peers")
	if err != nil {
		return err
	}
	return os.CopyFS(r.Path("."), folder)
}

// row is one comparison, of times unless it has bytes.
type row struct {
	work         string
	peer         string
	ours, theirs rig.Result
	bytes        [2]float64 // for each rule: ours and theirs
	goal         goal
}

// goal is a row's target. Its zero fields ask for nothing.
type goal struct {
	ratio  float64 // the least
	time   time.Duration
	cpu    time.Duration
	memory int64
	bytes  float64
}

func (r row) ratio() float64 {
	if r.bytes[0] > 0 {
		return r.bytes[1] / r.bytes[0]
	}
	return r.theirs.Time.Seconds() / r.ours.Time.Seconds()
}

func (r row) judge() (terms []string, met bool) {
	met = true
	demand := func(limit float64, holds bool, words string) {
		if limit > 0 {
			terms, met = append(terms, words), met && holds
		}
	}
	g := r.goal
	demand(g.ratio, r.ratio() >= g.ratio, fmt.Sprintf("≥ %g×", g.ratio))
	demand(g.time.Seconds(), r.ours.Time <= g.time, "≤ "+g.time.String())
	demand(g.cpu.Seconds(), r.ours.CPU <= g.cpu, "≤ "+g.cpu.String()+" of CPU time")
	demand(float64(g.memory), r.ours.Memory < g.memory, "< "+rig.Memory(g.memory))
	demand(g.bytes, r.bytes[0] <= g.bytes, fmt.Sprintf("≤ %g B", g.bytes))
	return terms, met
}

// Remark implements [rig.Row].
func (r row) Remark() string {
	remark := "no target"
	if terms, met := r.judge(); len(terms) > 0 {
		remark = rig.Verdict(strings.Join(terms, ", "), met)
	}
	if r.ours.CPU > 0 {
		remark += "; grnq's CPU time " + rig.Time(r.ours.CPU)
	}
	return remark
}

// Cells implements [rig.Row].
func (r row) Cells() []string {
	ratio, memory := rig.Figure(r.ratio())+"×", rig.Memory(r.ours.Memory)
	switch {
	case r.bytes[0] > 0:
		return []string{r.work, rig.Figure(r.bytes[0]) + " B", r.peer, rig.Figure(r.bytes[1]) + " B", ratio, ""}
	case r.peer == "":
		return []string{r.work, rig.Time(r.ours.Time), "none", "", "", memory}
	}
	return []string{r.work, rig.Time(r.ours.Time), r.peer, rig.Time(r.theirs.Time), ratio, memory + ", " + rig.Memory(r.theirs.Memory)}
}

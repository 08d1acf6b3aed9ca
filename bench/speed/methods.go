package main

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/grnq/grnq/bench/internal/rig"
)

const spellman = "yeast/spellman-combined.txt"

// yeast starts a store with Spellman's data, its genes under their systematic names.
func (b *bench) yeast(r *rig.Rig, peers ...string) error {
	if err := b.prepare(r, peers...); err != nil {
		return err
	}
	return r.Do(rig.Grnq("ingest --name spellman --unit min", b.shared(spellman)))
}

func (b *bench) yeastNames() rig.Command {
	return rig.Grnq("names", b.shared("names/SGD_features.tab"))
}

// tarm first has grnq do what arules does, which must give the very same rules.
// Its defaults keep fewer rules, but add lag 0 and 20 shuffled copies.
func (b *bench) tarm(r *rig.Rig) ([]row, error) {
	const line = "infer tarm --dataset spellman --series alpha"
	genes := b.shared("yeast/orf800.txt")
	if err := b.yeast(r, "arules"); err != nil {
		return nil, err
	}
	usual := row{work: "TARM, 800 genes, default settings, stored", peer: "arules, mining only", goal: goal{ratio: 5}}
	same := row{work: "TARM, 800 genes, all rules at lags 1 to 4, stored", peer: usual.peer, goal: usual.goal}
	helped := row{work: "TARM, all rules, as above", peer: "arules, given only the frequent items", goal: goal{ratio: 2}}
	if err := r.Race(
		rig.Entrant{Command: rig.Grnq(line+" --name usual --genes", genes), Changes: true, Result: &usual.ours},
		rig.Entrant{Command: rig.Command{"Rscript", "tarm.R", b.shared(spellman), genes, "0"}, Result: &same.theirs},
		rig.Entrant{Command: rig.Grnq(line+" --name same --all-rules --min-lag 1 --shuffles 0 --genes", genes), Changes: true, Result: &same.ours},
		rig.Entrant{Command: rig.Command{"Rscript", "tarm.R", b.shared(spellman), genes, "3"}, Result: &helped.theirs},
	); err != nil {
		return nil, err
	}
	usual.theirs, helped.ours = same.theirs, same.ours
	rules, err := ask(r, "rules where run=same count by rule, support, confidence select rule, support, confidence")
	if err != nil {
		return nil, err
	}
	return []row{same, helped, usual}, errors.Join(agree(rules, lines(same.theirs.Output), 1e-9), agree(rules, lines(helped.theirs.Output), 1e-9))
}

func (b *bench) xcorr(r *rig.Rig) ([]row, error) {
	if err := b.prepare(r, "numpy"); err != nil {
		return nil, err
	}
	if _, err := r.Simulate(6178, 1, 18); err != nil {
		return nil, err
	}
	program, err := r.Build("bench/speed/xcorrscores")
	if err != nil {
		return nil, err
	}
	if err := r.Do(rig.Grnq("ingest --name genome", rig.Expression)); err != nil {
		return nil, err
	}
	scores := row{work: "xcorr scores, 6,178² pairs, 4 lags, best 100", peer: "NumPy", goal: goal{ratio: 1}}
	stored := row{work: "The same as a whole command: tested, ranked and stored", peer: "NumPy, as above", goal: goal{ratio: 0.5}}
	if err := r.Race(
		rig.Entrant{Command: rig.Command{program, rig.Expression}, Result: &scores.ours},
		rig.Entrant{Command: rig.Grnq("infer xcorr --dataset genome"), Changes: true, Result: &stored.ours},
		rig.Entrant{Command: rig.Command{"python", "xcorr.py", rig.Expression}, Result: &scores.theirs},
	); err != nil {
		return nil, err
	}
	stored.theirs = scores.theirs
	best, err := ask(r, "rules max(score), min(score), sum(score) by target")
	const singlePrecision = 1e-5
	theirs := lines(scores.theirs.Output)
	return []row{scores, stored}, errors.Join(err, agree(lines(scores.ours.Output), theirs, singlePrecision), agree(best, theirs, singlePrecision))
}

// tdgrn compares the gain of the root of each tree that scikit-learn grew. Which
// of several equal splits is taken differs, and so the rest of the tree may.
func (b *bench) tdgrn(r *rig.Rig) ([]row, error) {
	const genes = "CLN1,CLN2,CLN3,CLB1,CLB2,CLB4,CLB5,CLB6,CDC28,MBP1,CDC53,CDC34,SKP1,SWI4,SWI5,SWI6,HCT1,CDC20,SIC1,MCM1"
	if err := errors.Join(b.yeast(r, "scikit-learn"), r.Do(b.yeastNames())); err != nil {
		return nil, err
	}
	ids, err := ask(r, "genes where name in ("+genes+") select id")
	if err != nil {
		return nil, err
	}
	entry, err := contest(r, row{work: "TdGRN, 20 genes, 500 permutations, one core", peer: "scikit-learn trees, from 10 of 100", goal: goal{ratio: 100}},
		rig.Grnq("infer tdgrn --dataset spellman --series cdc15 --from 70 --to 250 --test cdc28,alpha --name trees --shuffles 0 --genes", genes).On("0"),
		append(rig.Command{"python", "trees.py", b.shared(spellman)}, ids...).On("0"))
	if err != nil {
		return nil, err
	}
	var gains []string
	for _, tree := range lines(entry.theirs.Output) {
		target, rest, _ := strings.Cut(tree, "\t")
		window, _, _ := strings.Cut(rest, "\t")
		trees, err := r.Output(rig.Grnq("show run trees --target", target))
		if err != nil {
			return nil, err
		}
		if root := regexp.MustCompile(`(?s)window ` + window + `:.*?\[gain ([\d.]+)`).FindStringSubmatch(trees); root != nil {
			gains = append(gains, target+"\t"+window+"\t"+root[1])
		}
	}
	return []row{entry}, agree(gains, lines(entry.theirs.Output), 0)
}

// spm has no packaged peer. It must find the two edges that every seed finds.
func (b *bench) spm(r *rig.Rig) ([]row, error) {
	if err := errors.Join(b.yeast(r), r.Do(b.yeastNames())); err != nil {
		return nil, err
	}
	ours, err := r.MeasureChange(rig.Grnq("infer spm --dataset spellman --series cdc28 --shuffles 0 --genes SWI4,NDD1,ACE2,SWI5,MCM1,SWI6,FKH2,MBP1,FKH1").On("0"))
	if err != nil {
		return nil, err
	}
	found, err := ask(r, "edges where tier=putative select regulator, target, sign, lag")
	if err == nil && (!slices.Contains(found, "NDD1\tMBP1\t+\t1") || !slices.Contains(found, "SWI4\tFKH1\t+\t3")) {
		err = fmt.Errorf("NDD1 to MBP1 or SWI4 to FKH1 is missing from %q", found)
	}
	return []row{{work: "SPM, 9 yeast genes, 20 searches each, one core", ours: ours, goal: goal{time: 2300 * time.Millisecond}}}, err
}

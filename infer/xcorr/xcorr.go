// Package xcorr finds each pair's best lagged correlation, and tests it in a
// way that allows for the search over lags, for each gene's memory of its own
// past, for what many genes share, and for the target's stronger regulators.
package xcorr

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/infer"
	"github.com/grnq/grnq/internal/parallel"
	"github.com/grnq/grnq/internal/text"
	"github.com/grnq/grnq/internal/vec"
)

const (
	putativeP = 0.01
	fdr       = 0.05
)

// Method holds the settings.
type Method struct {
	Keep         int // regulators kept for each target; 0 keeps all
	Permutations int // of the test of each rule's alignment; 0 for none
}

// The names of the method's own settings.
const (
	SettingKeep         grnq.Setting = "keep"
	SettingPermutations grnq.Setting = "permutations"
)

// MaxPermutations bounds Method.Permutations.
const MaxPermutations = 100_000

// New returns the method with its defaults.
func New() *Method { return &Method{Keep: 100} }

// Info implements [infer.Method].
func (m *Method) Info() infer.Info {
	info := infer.Info{
		Name:    "xcorr",
		Summary: "best lagged correlation of each pair, with p-values that allow for autocorrelation",
		MinLag:  1, MaxLag: 4, HighestLag: grnq.MaxLag,
		Form:         infer.Centred,
		Interpolates: true,
		Extras: []grnq.Extra{
			{Name: "r", Doc: "Pearson's correlation at the rule's lag"},
			{Name: "mode", Doc: "how the two profiles align best: parallel, time-shifted or inverted", Kind: grnq.LabelExtra, Labels: modeNames()},
		},
		FDR:        fdr,
		NullCopies: 3, NullTargets: 100,
		Grid: []infer.Axis{{Flag: "keep", Values: []string{"1", "2", "5", "10", "100"}}},
	}
	if m.Permutations > 0 {
		info.Extras = append(info.Extras, grnq.Extra{Name: "alignment", Doc: "the score of the best local alignment"},
			grnq.Extra{Name: "alignment_p", Doc: "the chance of that score if the target's points were in random order"})
	}
	if m.Keep > 0 {
		info.Kept = "the best " + text.Count(m.Keep, "regulator") + " of each target"
	}
	return info
}

// Flags implements [infer.Method].
func (m *Method) Flags(flags *flag.FlagSet) {
	flags.IntVar(&m.Keep, string(SettingKeep), m.Keep, "keep the best `N` regulators of each target; 0 keeps all")
	flags.IntVar(&m.Permutations, string(SettingPermutations), m.Permutations, "test each rule's alignment against `N` random orders of the target")
}

// Start implements [infer.Method].
func (m *Method) Start(ctx context.Context, in *infer.Input) (infer.Model, error) {
	return m.start(ctx, in, true)
}

// Scores is Start for a caller that wants only the ranking, which takes a third of the
// time. Its rules have a lag, a sign and a score, but no p, support or extras.
func (m *Method) Scores(ctx context.Context, in *infer.Input) (infer.Model, error) {
	return m.start(ctx, in, false)
}

func (m *Method) start(ctx context.Context, in *infer.Input, tested bool) (infer.Model, error) {
	if m.Keep < 0 {
		return nil, infer.BadSetting("%v is %d; give a number of regulators, or 0 for all", SettingKeep, m.Keep)
	}
	if m.Permutations < 0 || m.Permutations > MaxPermutations {
		return nil, infer.BadSetting("%v is %d; give 0 to %d", SettingPermutations, m.Permutations, MaxPermutations)
	}
	lags, err := newPairings(in)
	if err != nil {
		return nil, err
	}
	keep := min(cmp.Or(m.Keep, len(in.Regulators)), len(in.Regulators))
	model := &model{in: in, keep: keep, permutations: m.Permutations, lags: lags}
	model.Conditions, model.Extras = 1, len(m.Info().Extras)
	err = parallel.InOrder(ctx, 1+len(lags), in.Threads, func(ctx context.Context, piece int) (_ struct{}, err error) {
		if piece > 0 {
			err = lags[piece-1].loadRegulators(ctx, in)
		} else if tested {
			model.prepareTests()
		}
		return struct{}{}, err
	}, func(piece int, _ struct{}) error {
		if in.Progress != nil {
			in.Progress(float64(piece+1) / float64(1+len(lags)))
		}
		return nil
	})
	return model, err
}

type model struct {
	infer.Stock
	in           *infer.Input
	keep         int
	permutations int
	lags         []*pairing
	genes        *genes     // nil if only scores are wanted
	own          *genes     // the genes less what they share; nil if that is nothing
	profiles     *profiles  // nil if no extras are wanted
	spans        []vec.Span // of each series's news
	unknown      []float64  // as many as there are points
	factorials   []float64  // of 0 up to that many
	complete     []bool     // by gene: every point was measured
	screens      sync.Pool  // of *screen
}

func (m *model) prepareTests() {
	m.genes = newGenes(m.in, nil)
	if shared := m.in.Shared(); shared != nil {
		m.own = newGenes(m.in, shared)
	}
	if !m.in.OnlyCounted {
		m.profiles = newProfiles(m.in)
	}
	m.factorials = []float64{1}
	for n := range m.in.Points() {
		m.factorials = append(m.factorials, m.factorials[n]*float64(n+1))
	}
	m.complete = slices.Repeat([]bool{true}, len(m.in.Genes))
	for _, s := range m.in.Series {
		m.spans = append(m.spans, vec.Span{From: len(m.unknown) + 1, To: len(m.unknown) + len(s.Times)})
		m.unknown = append(m.unknown, slices.Repeat([]float64{grnq.Unknown()}, len(s.Times))...)
		for gene, values := range s.Values {
			if slices.ContainsFunc(values, grnq.IsUnknown) || s.Imputed != nil && slices.Contains(s.Imputed[gene], true) {
				m.complete[gene] = false
			}
		}
	}
}

func (m *model) Target(ctx context.Context, target grnq.GeneIndex) (grnq.TargetRules, error) {
	batch, err := m.Batch(ctx, []grnq.GeneIndex{target})
	if err != nil {
		return grnq.TargetRules{}, err
	}
	return batch[0], nil
}

// BatchSize implements [infer.Batcher]. Long answers are not worth holding several of.
func (m *model) BatchSize() int {
	if m.keep > 2000 {
		return 1
	}
	return vec.Queries
}

// Batch implements [infer.Batcher].
func (m *model) Batch(ctx context.Context, targets []grnq.GeneIndex) ([]grnq.TargetRules, error) {
	s := m.newScreen()
	defer m.screens.Put(s)
	m.correlateRoughly(s, targets)
	batch := make([]grnq.TargetRules, len(targets))
	for k, target := range targets {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		matches := m.bestMatches(s, k, target)
		rules := m.Rules(len(matches))
		for i, found := range matches {
			rule, sign := &rules[i], [...]grnq.Sign{grnq.Positive, grnq.Negative}[count(found.r < 0)]
			rule.Conditions, rule.Extra = rule.Conditions[:1], rule.Extra[:0]
			rule.Conditions[0] = grnq.Drives(m.in.Regulators[found.row], m.lags[found.lag].lag, sign)
			rule.Tier, rule.Support, rule.Score = grnq.Candidate, grnq.UnknownSupport, math.Abs(found.r)
			rule.Confidence, rule.P, rule.Q = grnq.Unknown(), grnq.Unknown(), grnq.Unknown()
		}
		if m.genes != nil {
			m.test(s, target, matches, rules)
		}
		if m.profiles != nil {
			m.describe(target, matches, rules)
		}
		batch[k] = grnq.TargetRules{Target: target, Rules: rules}
	}
	return batch, nil
}

// test gives the rule of each match its support, p-value and tier.
func (m *model) test(s *screen, target grnq.GeneIndex, matches []match, rules []grnq.Rule) {
	s.places = s.places[:0]
	for i, found := range matches {
		regulator := m.in.Regulators[found.row]
		rules[i].Support = m.lags[found.lag].support(m.in, regulator, target, m.complete[regulator] && m.complete[target])
		rules[i].P, s.places = 0, append(s.places, int32(i))
	}
	m.correlateNews(m.genes, s, target, matches, rules, s.places)
	s.trials.raise(rules, len(m.lags))
	m.challenge(s, target, matches, rules)
	m.doubtIndirect(target, matches, rules)
	for i := range rules {
		if rules[i].P <= putativeP {
			rules[i].Tier = grnq.Putative
		}
	}
}

// describe gives the rule of each match its extras.
func (m *model) describe(target grnq.GeneIndex, matches []match, rules []grnq.Rule) {
	for _, found := range matches {
		m.profiles.rough.prefetch(m.in.Regulators[found.row])
	}
	for i, found := range matches {
		regulator, rule := m.in.Regulators[found.row], &rules[i]
		rule.Extra = append(rule.Extra, found.r, float64(m.profiles.mode(regulator, target)))
		if m.permutations > 0 {
			score, p := m.testAlignment(regulator, target)
			rule.Extra = append(rule.Extra, score, p)
		}
	}
}

// Notes warns of lags that can rank pairs but not test them.
func (m *model) Notes() []*grnq.Advice {
	var untestable []string
	for _, lag := range m.lags {
		if lag.measuredFreedom() < leastFreedom {
			untestable = append(untestable, fmt.Sprint(lag.lag))
		}
	}
	if len(untestable) == 0 {
		return nil
	}
	return []*grnq.Advice{grnq.Advise("too few samples lie a whole lag apart to test lag %s, "+
		"so rules there are only ranked; another %v may suit the sampling times better", text.Some(untestable, 8), infer.SettingStep)}
}

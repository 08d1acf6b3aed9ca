package tarm

import (
	"context"
	"fmt"
	"math"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/stats"
)

// Target implements [infer.Model]. Rules come in the order of the search.
func (m *model) Target(ctx context.Context, target grnq.GeneIndex) (grnq.TargetRules, error) {
	s := m.newSearch(true, MaxTargetRules)
	defer m.searches.Put(s)
	if err := s.target(ctx, target, nil); err != nil {
		return grnq.TargetRules{}, err
	}
	if s.found > s.limit {
		return grnq.TargetRules{}, m.tooMany(fmt.Sprintf("more than %d rules for %s alone", s.limit, m.in.Genes[target]))
	}
	return grnq.TargetRules{Target: target, Rules: m.rules(s.hits, &s.tails)}, nil
}

// tail is the score and p-value of a support.
type tail struct {
	draw     stats.Hypergeometric
	support  int32
	score, p float64
}

// tails remembers recent tails, since most rules share their counts with many others.
type tails [1 << 10]tail

func (c *tails) of(draw stats.Hypergeometric, support int32) *tail {
	t := &c[uint64(((draw.Population*31+draw.Marked)*31+draw.Drawn)*31+int64(support))%uint64(len(c))]
	if t.draw != draw || t.support != support {
		// Other counts can have the very same tail. Unrounded, its last digit would
		// rank their rules, and differently on each kind of processor.
		score := math.Round(draw.Surprise(int64(support))*1e10) / 1e10
		*t = tail{draw, support, score, math.Pow(10, -score)}
	}
	return t
}

// rules spells out hits.
func (m *model) rules(hits []hit, known *tails) []grnq.Rule {
	if len(hits) == 0 {
		return nil
	}
	rules := m.Rules(len(hits))
	for i := range hits {
		h, b, rule := &hits[i], &m.baskets[hits[i].basket], &rules[i]
		rule.Conditions = rule.Conditions[:h.size]
		for k := range rule.Conditions {
			m.setCondition(&rule.Conditions[k], h.conditions[k], b.lag, h.outcome)
		}
		draw := stats.Hypergeometric{Population: int64(len(b.later)), Marked: int64(h.outcomes), Drawn: int64(h.occurrences)}
		tail := known.of(draw, h.support)
		rule.Outcome, rule.Tier = h.outcome.state(), grnq.Putative
		rule.Support, rule.Confidence = h.support, float64(h.support)/float64(h.occurrences)
		rule.Score, rule.P, rule.Q, rule.Extra = tail.score, tail.p, grnq.Unknown(), append(rule.Extra[:0], float64(h.occurrences))
	}
	return rules
}

func (m *model) setCondition(c *grnq.Condition, i item, lag grnq.Lag, outcome item) {
	c.Regulator, c.Lag, c.Sign, c.State, c.Cut = i.gene(), lag, grnq.Positive, i.state(), m.Cutoff
	if c.State == grnq.Down {
		c.Cut = -m.Cutoff
	}
	if c.State != outcome.state() {
		c.Sign = grnq.Negative
	}
}

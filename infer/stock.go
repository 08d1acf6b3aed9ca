package infer

import (
	"sync"

	"github.com/grnq/grnq"
)

// Stock supplies a model with the memory for its rules, and takes back that of answers
// that are done with. Where rules are cheap to find, fresh memory is much of their cost.
// A model that embeds one is a [Recycler].
type Stock struct {
	Conditions, Extras int // the most that a rule has
	spare              sync.Pool
}

// Rules returns n rules in any state, each with room for its conditions and extras.
func (s *Stock) Rules(n int) []grnq.Rule {
	var rules []grnq.Rule
	if spare, ok := s.spare.Get().(*[]grnq.Rule); ok {
		rules = (*spare)[:cap(*spare)]
	}
	if more := n - len(rules); more > 0 {
		rules = append(make([]grnq.Rule, 0, n), rules...)[:n]
		conditions, extras := make([]grnq.Condition, more*s.Conditions), make([]float64, more*s.Extras)
		for i := range more {
			rule := &rules[n-more+i]
			rule.Conditions, rule.Extra = conditions[i*s.Conditions:][:0:s.Conditions], extras[i*s.Extras:][:0:s.Extras]
		}
	}
	return rules[:n]
}

// Recycle implements [Recycler].
func (s *Stock) Recycle(rules []grnq.Rule) {
	if cap(rules) > 0 {
		s.spare.Put(&rules)
	}
}

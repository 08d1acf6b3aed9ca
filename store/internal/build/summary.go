package build

import "github.com/grnq/grnq"

// Summary counts what a run holds.
type Summary struct {
	Regulators int   `json:"regulators"`
	Targets    int   `json:"targets"`
	Pairs      int64 `json:"pairs"` // tested
	Given      int   `json:"given,omitempty"`

	Rules int64 `json:"rules"`
	Rows  int64 `json:"rows"` // conditions, and their mirror images
	// Edges counts the ordered pairs that have a rule, by their best tier. An
	// undirected rule gives two.
	Edges [grnq.Confident + 1]int64 `json:"edges"`
	// FoundByLag counts the rules that are at least putative, by [grnq.Rule.Lag]
	// from MinLag to MaxLag.
	FoundByLag []int64 `json:"found_by_lag,omitempty"`

	// NullTargets is how many targets the null test tried. Over those, NullReal
	// is FoundByLag, and NullFound is the same for each copy of the data.
	NullTargets int       `json:"null_targets,omitempty"`
	NullReal    []int64   `json:"null_real,omitempty"`
	NullFound   [][]int64 `json:"null_found,omitempty"`
}

// AllEdges returns the number of edges of any tier.
func (s *Summary) AllEdges() int64 { return s.Edges[grnq.Candidate] + s.FoundEdges() }

// FoundEdges returns the number of edges that are at least putative.
func (s *Summary) FoundEdges() int64 { return s.Edges[grnq.Putative] + s.Edges[grnq.Confident] }

func (b *Builder) summarise() {
	s, lags := &b.summary, b.lags()
	s.FoundByLag, s.NullTargets = make([]int64, lags), len(b.rules.null)
	if s.NullTargets > 0 {
		s.NullReal = make([]int64, lags)
	}
	for _, w := range b.workers {
		s.Rules += w.ruleCount
		addCounts(s.Edges[:], w.edgeCount[:])
		addCounts(s.FoundByLag, w.found)
		addCounts(s.NullReal, w.nullReal)
	}
	for _, copies := range b.rules.null {
		for i, counts := range copies {
			if i == len(s.NullFound) {
				s.NullFound = append(s.NullFound, make([]int64, lags))
			}
			addCounts(s.NullFound[i], counts)
		}
	}
}

func addCounts[N int32 | int64](totals []int64, counts []N) {
	for i := range min(len(totals), len(counts)) {
		totals[i] += int64(counts[i])
	}
}

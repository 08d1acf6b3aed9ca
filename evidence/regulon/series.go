package regulon

import (
	"slices"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/logscale"
	"github.com/grnq/grnq/internal/stats"
)

// Series is a series of a dataset, with the identities of its rows.
type Series struct {
	*grnq.Series
	Dataset *grnq.Dataset
	Genes   []grnq.GeneID // of the dataset's rows, as [grnq.Catalog.ResolveAll] gives them
	// Experiments identifies the data behind it. Series that share any count once.
	// If there are none, the series is an experiment of its own.
	Experiments []grnq.Checksum
}

func (s Series) timed() bool { return !s.Steady && s.Dataset.Unit != grnq.NoUnit }

// Profiles holds a number for each gene at some points: times, or steady samples.
type Profiles struct {
	Times  []float64 // of each point; unknown for a steady sample
	rows   []int32   // by GeneID: one more than the gene's row, or 0
	values []float64 // row by row
}

func newProfiles(genes []grnq.GeneID, times []float64) *Profiles {
	return profilesOf(genes, times, make([]float64, len(genes)*len(times)))
}

func profilesOf(genes []grnq.GeneID, times, values []float64) *Profiles {
	p := &Profiles{Times: times, values: values}
	if len(genes) > 0 {
		p.rows = make([]int32, slices.Max(genes)+1)
	}
	for row, gene := range genes {
		p.rows[gene] = int32(row + 1)
	}
	return p
}

func (p *Profiles) len() int { return len(p.values) / max(1, len(p.Times)) }

func (p *Profiles) row(row int) []float64 { return p.values[row*len(p.Times):][:len(p.Times)] }

// rowOf returns a gene's row, or -1.
func (p *Profiles) rowOf(gene grnq.GeneID) int {
	if int(gene) >= len(p.rows) {
		return -1
	}
	return int(p.rows[gene]) - 1
}

// Of returns a gene's number at each point, or nil if it was not measured.
func (p *Profiles) Of(gene grnq.GeneID) []float64 {
	if row := p.rowOf(gene); row >= 0 {
		return p.row(row)
	}
	return nil
}

// Levels returns each gene's level on the log scale: at each time, with
// replicates averaged, or in each steady sample. It may share the series' memory.
func (s Series) Levels() *Profiles {
	levels, _ := s.levels()
	return levels
}

// Changes is [Series.Levels] less a baseline. Log ratios have none. Otherwise it is
// the first time point or, for steady samples, the mean of the dataset's unperturbed ones.
func (s Series) Changes() *Profiles {
	levels, baseline := s.levels()
	if s.Dataset.Scale == grnq.LogRatio {
		return levels
	}
	changes := *levels
	if s.holdsLevels(len(levels.Times)) {
		changes.values = make([]float64, len(levels.values))
	}
	for row := range levels.len() {
		values, into := levels.row(row), changes.row(row)
		base := values[0]
		if s.Steady {
			base = baseline(grnq.GeneIndex(row))
		}
		for i, x := range values {
			into[i] = x - base
		}
	}
	return &changes
}

// holdsLevels reports whether the series' values are its levels at so many points.
func (s Series) holdsLevels(points int) bool {
	return len(s.Samples) == points && !logscale.Needed(s.Dataset.Scale)
}

// levels also returns, for steady samples, what gives a gene's level in the controls.
func (s Series) levels() (levels *Profiles, baseline func(grnq.GeneIndex) float64) {
	times, peers := grnq.Times(s.Samples), []*grnq.Series{s.Series}
	if s.Steady {
		times = slices.Repeat([]float64{grnq.Unknown()}, len(s.Samples))
		for i := range s.Dataset.Series {
			if peer := &s.Dataset.Series[i]; peer.Steady && peer.Name != s.Name {
				peers = append(peers, peer)
			}
		}
	}
	logged := onLogScale(s.Dataset, peers)
	if levels = profilesOf(s.Genes, times, s.Values); !s.holdsLevels(len(times)) {
		levels.values = make([]float64, len(s.Genes)*len(times))
		for row := range s.Genes {
			s.average(levels.row(row), times, logged(0, grnq.GeneIndex(row)))
		}
	}
	controls := controlsOf(peers)
	var values []float64
	return levels, func(row grnq.GeneIndex) float64 {
		values = values[:0]
		for peer, samples := range controls {
			all := logged(peer, row)
			for _, sample := range samples {
				values = append(values, all[sample])
			}
		}
		return stats.KnownMean(values)
	}
}

// average sets a gene's level at each time to the mean of its replicates.
func (s Series) average(levels, times, values []float64) {
	if len(values) == len(levels) {
		copy(levels, values)
		return
	}
	for point, first, end := 0, 0, 0; point < len(levels); point, first = point+1, end {
		for end < len(values) && s.Samples[end].Time == times[point] {
			end++
		}
		levels[point] = stats.KnownMean(values[first:end])
	}
}

// controlsOf returns the unperturbed samples of each series or, if none has any, all of them.
func controlsOf(series []*grnq.Series) [][]int {
	unperturbed, all, found := make([][]int, len(series)), make([][]int, len(series)), false
	for i, s := range series {
		for sample := range s.Samples {
			if all[i] = append(all[i], sample); len(s.PerturbedIn(sample)) == 0 {
				unperturbed[i], found = append(unperturbed[i], sample), true
			}
		}
	}
	if found {
		return unperturbed
	}
	return all
}

// onLogScale returns what gives a row of one of the series as logarithms. Each call overwrites the last.
func onLogScale(data *grnq.Dataset, series []*grnq.Series) func(series int, row grnq.GeneIndex) []float64 {
	if !logscale.Needed(data.Scale) {
		return func(at int, row grnq.GeneIndex) []float64 { return series[at].Row(row) }
	}
	samples, depths := make([]logscale.Samples, len(series)), make([][]float64, len(series))
	for i, s := range series {
		samples[i] = s.Row
	}
	if data.Scale == grnq.Counts {
		depths, _ = logscale.Depths(len(data.Genes), samples)
	}
	offset := logscale.Offset(data.Scale, len(data.Genes), samples)
	var logs []float64
	return func(at int, row grnq.GeneIndex) []float64 {
		logs = logs[:0]
		for i, x := range series[at].Row(row) {
			if depths[at] != nil {
				x /= depths[at][i]
			}
			logs = append(logs, logscale.Log2(x, offset))
		}
		return logs
	}
}

// experiments groups the positions of the series that count once. Those that
// pool several experiments come last, so as to join one of their parts.
func experiments(series []Series) (groups [][]int) {
	order := make([]int, len(series))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return len(series[a].Experiments) - len(series[b].Experiments) })
	groupOf := map[grnq.Checksum]int{} // counting from 1
	for _, i := range order {
		own := series[i].Experiments
		if seen := slices.IndexFunc(own, func(e grnq.Checksum) bool { return groupOf[e] > 0 }); seen >= 0 {
			group := groupOf[own[seen]] - 1
			groups[group] = append(groups[group], i)
			continue
		}
		groups = append(groups, []int{i})
		for _, experiment := range own {
			groupOf[experiment] = len(groups)
		}
	}
	return groups
}

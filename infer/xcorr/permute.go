package xcorr

import (
	"math/rand/v2"

	"github.com/grnq/grnq"
)

// testAlignment returns the score of the best alignment, and tests it as Qian et al. do: p is (1 + the
// random orders of the target's points, within each series, that align as well) / (1 + orders).
func (m *model) testAlignment(regulator, target grnq.GeneIndex) (score, p float64) {
	const epsilon = 1e-9
	x, y := m.profiles.exact(regulator), m.profiles.exact(target)
	score = m.profiles.align(x, y).score
	random, asWell := rand.New(m.in.Stream("alignment of "+m.in.Genes[target])), 1
	for range m.permutations {
		for _, e := range m.profiles.series {
			series := y[e.From:e.To]
			random.Shuffle(len(series), func(a, b int) { series[a], series[b] = series[b], series[a] })
		}
		if m.profiles.align(x, y).score >= score-epsilon {
			asWell++
		}
	}
	return score, float64(asWell) / float64(1+m.permutations)
}

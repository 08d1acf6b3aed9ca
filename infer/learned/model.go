package learned

import (
	"math"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/vec"
)

const (
	listedNeighbours, anyNeighbours = 64, 32
	// The penalties of kernel ridge regression. Noisy data suits the smooth one, and
	// operons the sharp one; the calibration blends them.
	smoothPenalty, sharpPenalty, anyPenalty = 1.5, 0.3, 0.5
	broadPenalty                            = 1
)

// model holds all that the terms of any pair are worked out from.
type model struct {
	*knowledge
	profiles matrix
	// Each gene's neighbours among the genes with a known regulator, and among all.
	listed, all []neighbourhood

	// axes has three vectors for each regulon, a kind at a time: the coefficients of a
	// ridge regression of membership on profiles, the sum of its targets' profiles, and
	// the regulator's own profile. The last vector is the regression of a constant.
	axes        vec.Tiles
	leverage    []float64 // of each gene in that regression
	nullSpread  float64   // of its predictions, for memberships of unit variance
	totalWeight float64
	// By regulon, the dot products of its summed profiles with themselves and with the regulator's.
	squares, towardsRegulator []float64

	methods   []Method
	usualVote [][methodTerms]float64 // each method's mean terms over the pairs that it tested
}

func newModel(w *workers, profiles matrix, known *knowledge, methods []Method) (*model, error) {
	m := &model{knowledge: known, profiles: profiles, methods: methods}
	if err := m.findNeighbours(w.until(0.6)); err != nil {
		return nil, err
	}
	for _, method := range methods {
		m.usualVote = append(m.usualVote, m.meanVote(method))
	}
	return m, m.fitAxes(w)
}

func (m *model) fitAxes(w *workers) error {
	n := m.profiles.columns()
	weighted, constant := newMatrix(len(m.profiles), n), make([]float32, n)
	for gene, profile := range m.profiles {
		weight := m.weight(grnq.GeneIndex(gene))
		m.totalWeight += weight
		addScaled(weighted[gene], math.Sqrt(weight), profile)
		addScaled(constant, weight, profile)
	}
	cells, err := gram(w, weighted)
	if err != nil {
		return err
	}
	system, inverse := newCholesky(n), newMatrix(n, n)
	for i := range n {
		copy(system.row(i), cells[i*n:])
		system.row(i)[i] += broadPenalty
	}
	system.factor()
	for i, row := range inverse {
		addScaled(row, 1, system.inverseRow(i))
	}
	sums, own := newMatrix(len(m.regulons), n), newMatrix(len(m.regulons), n)
	for i, regulon := range m.regulons {
		for _, gene := range regulon.Targets {
			addScaled(sums[i], 1, m.profiles[gene])
		}
		if regulon.Gene != Unmeasured {
			own[i] = m.profiles[regulon.Gene]
		}
		m.squares, m.towardsRegulator = append(m.squares, dot(sums[i], sums[i])), append(m.towardsRegulator, dot(sums[i], own[i]))
	}
	coefficients, err := products(w, append(sums, constant), inverse)
	if err != nil {
		return err
	}
	last := len(m.regulons)
	m.axes.Set(append(append(append(coefficients[:last:last], sums...), own...), coefficients[last]))
	solved, err := products(w, m.profiles, inverse)
	for gene, profile := range m.profiles {
		leverage := m.weight(grnq.GeneIndex(gene)) * dot(profile, solved[gene])
		m.leverage, m.nullSpread = append(m.leverage, leverage), m.nullSpread+leverage/m.totalWeight
	}
	m.nullSpread = math.Sqrt(m.nullSpread + 1e-9)
	return err
}

// meanVote is what stands for a pair that a method did not test, so that this is no vote against it.
func (m *model) meanVote(method Method) (mean [methodTerms]float64) {
	tested := 0.0
	for gene, votes := range method.Votes {
		for regulon := range m.regulons {
			if method.Tested(regulon, grnq.GeneIndex(gene)) {
				tested++
			}
		}
		for _, vote := range votes {
			terms := voteTerms(vote.Score)
			addScaled(mean[:], 1, terms[:])
		}
	}
	for i := range mean {
		mean[i] /= max(tested, 1)
	}
	return mean
}

// eachGene visits every gene, on several goroutines. A view lasts only for the call.
func (m *model) eachGene(w *workers, teaching bool, visit func(*geneView)) error {
	return w.each(len(m.profiles), batch, func() func(first, end int) {
		var dots []float32
		view := newGeneView(m, teaching)
		return func(first, end int) {
			dots = m.axes.Dots(dots, m.profiles[first:end])
			for gene := first; gene < end; gene++ {
				view.look(grnq.GeneIndex(gene), dots[(gene-first)*m.axes.Stride():])
				visit(view)
			}
		}
	})
}

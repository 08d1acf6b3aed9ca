package learned

import (
	"math"

	"github.com/grnq/grnq"
)

// A pair's terms are a constant and the regulon's size, then the rest of what
// expression says, then those of each method.
const (
	sizeTerms       = 2
	broadTerm       = 12
	expressionTerms = 23
	methodTerms     = 2
)

// geneView works out the terms of one gene with each regulator, as if the
// reference did not have the gene as a target.
type geneView struct {
	*model
	gene grnq.GeneIndex
	// teaching leaves the gene in the sizes of regulons. Otherwise a fit could tell
	// members by their regulon being one smaller, and find edges in pure noise.
	teaching   bool
	population float64 // the weight of the genes that shares are of

	// By regulon:
	member               []float64    // 1 if the reference holds the pair, else 0
	share                []float64    // of the other genes, by weight, that are its targets
	smooth, sharp, among []float64    // membership as the neighbours predict it
	closest              []float64    // the likeness of its nearest target
	odds, plainOdds      []float64    // room for its log odds, with and without the methods' terms
	sizes                [][2]float64 // the last padded share, and its logarithm
	broad, sums, own     []float32    // the profile's products with the model's axes
	votes                matrix       // by method first

	constant, length float64    // the profile's products with the regression of a constant, and with itself
	best             [2]float64 // the two greatest of smooth
	rivals           [2]float64 // their logarithms
	claimed          float64    // the logarithm of the sum of smooth
	nearest          float64    // the likeness of the nearest listed gene
	row              []float64
}

func newGeneView(m *model, teaching bool) *geneView {
	list := func() []float64 { return make([]float64, len(m.regulons)) }
	return &geneView{
		model: m, teaching: teaching, member: list(), share: list(), smooth: list(), sharp: list(), among: list(), closest: list(),
		odds: list(), plainOdds: list(), sizes: make([][2]float64, len(m.regulons)),
		votes: newMatrix(len(m.methods), len(m.regulons)), row: make([]float64, expressionTerms+methodTerms*len(m.methods)),
	}
}

// others returns how many known targets a regulon has, apart from the gene.
func (g *geneView) others(regulon int) float64 {
	return float64(len(g.regulons[regulon].Targets)) - g.member[regulon]
}

func (g *geneView) look(gene grnq.GeneIndex, dots []float32) {
	n := len(g.regulons)
	g.gene, g.broad, g.sums, g.own, g.constant = gene, dots[:n], dots[n:2*n], dots[2*n:3*n], float64(dots[3*n])
	g.length = dot(g.profiles[gene], g.profiles[gene])
	clear(g.member)
	for _, regulon := range g.regulonsOf[gene] {
		g.member[regulon] = 1
	}
	out := 1.0
	if g.teaching {
		out = 0
	}
	g.population = g.totalWeight - out*g.weight(gene)
	for i, regulon := range g.regulons {
		g.share[i] = (float64(len(regulon.Targets)) - out*g.member[i]) / g.population
	}
	listed, all := g.listed[gene], g.all[gene]
	g.fromNeighbours(g.smooth, listed.genes, listed.weights[0], g.listedGenes, g.lists(gene), 1)
	g.fromNeighbours(g.sharp, listed.genes, listed.weights[1], g.listedGenes, g.lists(gene), 1)
	g.fromNeighbours(g.among, all.genes, all.weights[0], len(g.profiles), true, g.population/(float64(len(g.profiles))-out))

	farthest := 0.0
	if g.nearest = 0; len(listed.genes) > 0 {
		g.nearest, farthest = float64(listed.genes[0].Likeness), float64(listed.genes[len(listed.genes)-1].Likeness)
	}
	sum := 0.0
	g.best = [2]float64{}
	for regulon, s := range g.smooth {
		g.closest[regulon], sum = farthest, sum+max(s, 0)
		if s > g.best[1] {
			g.best = [2]float64{max(s, g.best[0]), min(s, g.best[0])}
		}
	}
	g.rivals, g.claimed = [2]float64{softLog(g.best[0]), softLog(g.best[1])}, math.Log(sum+0.1)
	for _, near := range listed.genes {
		for _, regulon := range g.regulonsOf[near.Gene] {
			g.closest[regulon] = max(g.closest[regulon], float64(near.Likeness))
		}
	}
	for i, method := range g.methods {
		clear(g.votes[i])
		for _, vote := range method.Votes[gene] {
			g.votes[i][vote.Regulon] = vote.Score
		}
	}
}

// fromNeighbours predicts each membership from those of the gene's neighbours in a
// pool. What their weights leave unexplained goes to the regulon's share, times a factor.
func (g *geneView) fromNeighbours(predicted []float64, genes []grnq.Neighbour, weights []float32, pool int, inPool bool, factor float64) {
	total := 0.0
	for _, weight := range weights {
		total += float64(weight)
	}
	for i, share := range g.share {
		if predicted[i] = (1 - total) * factor * share; g.teaching && inPool {
			predicted[i] += total * (float64(len(g.regulons[i].Targets))/float64(pool) - g.others(i)/float64(max(pool-1, 1)))
		}
	}
	for i, near := range genes {
		for _, regulon := range g.regulonsOf[near.Gene] {
			predicted[regulon] += float64(weights[i])
		}
	}
}

// softLog is the logarithm of a predicted membership, from 0 where there is none.
func softLog(s float64) float64 {
	if s <= 0 {
		return 0
	}
	return math.Log(1 + 50*s)
}

// voteTerms are a method's score and its logarithm, both 0 for a pair that it ranked nowhere.
func voteTerms(score float32) [methodTerms]float64 {
	return [methodTerms]float64{4 * float64(score), softLog(float64(score))}
}

// terms returns those of one pair, each scaled to a range of a few units. They last until the next call.
func (g *geneView) terms(regulon int) []float64 {
	y, share, others := g.member[regulon], g.share[regulon], g.others(regulon)
	padded := (share*g.population + 0.5) / (g.population + 1)
	if g.sizes[regulon][0] != padded {
		g.sizes[regulon] = [2]float64{padded, math.Log(padded)}
	}
	size := g.sizes[regulon][1] + 4

	// The ridge regression, with the gene left out by its leverage, as a standard score.
	h := g.leverage[g.gene]
	broad := (float64(g.broad[regulon]) - h*y - others/(g.totalWeight-g.weight(g.gene))*(g.constant-h)) / (1 - h) / (g.nullSpread * math.Sqrt(padded*(1-padded)))
	broad /= math.Sqrt(math.Sqrt(1 + broad*broad/4)) // tames the tails

	// How like the other targets are to this gene, to each other, and to the regulator's own mRNA.
	sum, mRNA := float64(g.sums[regulon])-y*g.length, float64(g.own[regulon])
	likeness := 4 * sum / (others + 1)
	coherence := 4 * (g.squares[regulon] - y*(2*sum+g.length) - others) / (others*(others-1) + 5)
	follows := 4 * (g.towardsRegulator[regulon] - y*mRNA) / (others + 2)

	smooth, rival := softLog(g.smooth[regulon]), g.rivals[0]
	if g.smooth[regulon] >= g.best[0] {
		rival = g.rivals[1]
	}
	*(*[expressionTerms]float64)(g.row) = [...]float64{
		1, size,
		4 * g.smooth[regulon], smooth, 4 * g.sharp[regulon], softLog(g.sharp[regulon]), 4 * g.among[regulon], softLog(g.among[regulon]),
		rival, g.claimed, 4 * g.closest[regulon], 4 * g.nearest,
		broadTerm: broad, broad * broad / 4, broad * size / 2, broad * smooth / 4, smooth * size / 2,
		likeness, coherence, likeness * coherence,
		follows, 4 * mRNA * follows, 4 * mRNA * mRNA,
	}
	for i, method := range g.methods {
		var terms [methodTerms]float64
		if method.Tested(regulon, g.gene) {
			terms = voteTerms(g.votes[i][regulon])
			addScaled(terms[:], -1, g.usualVote[i][:])
		}
		copy(g.row[expressionTerms+methodTerms*i:], terms[:])
	}
	return g.row
}

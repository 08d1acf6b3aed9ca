package learned

import (
	"slices"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/stats"
	"github.com/grnq/grnq/internal/vec"
)

// neighbourhood is the genes most like one gene, and the weights that predict its
// regulators from theirs by kernel ridge regression.
type neighbourhood struct {
	genes   []grnq.Neighbour // the most alike first
	weights matrix           // by penalty, then gene
}

// findNeighbours gives each gene its nearest others among the listed genes, and among all.
func (m *model) findNeighbours(w *workers) error {
	var pool []grnq.GeneIndex // the listed genes first, so that one product serves both searches
	var rows matrix
	add := func(listed bool) int {
		for gene := range grnq.GeneIndex(len(m.profiles)) {
			if profile := m.profiles[gene]; m.lists(gene) == listed && dot(profile, profile) > 0 {
				pool, rows = append(pool, gene), append(rows, profile)
			}
		}
		return len(pool)
	}
	listed, all := add(true), add(false)
	var tiles vec.Tiles
	tiles.Set(rows)
	m.listed, m.all = make([]neighbourhood, len(m.profiles)), make([]neighbourhood, len(m.profiles))
	return w.each(len(m.profiles), batch, func() func(first, end int) {
		var dots []float32
		const most = listedNeighbours
		const _ uint = most - anyNeighbours // or the nearest of all could lie beyond them
		s := solver{profiles: m.profiles, kernels: newCholesky(most), system: newCholesky(most), weights: make([]float64, most)}
		return func(first, end int) {
			dots = tiles.Dots(dots, m.profiles[first:end])
			for gene := first; gene < end; gene++ {
				var ofListed, ofAll []grnq.Neighbour
				if cosines := dots[(gene-first)*tiles.Stride():]; dot(m.profiles[gene], m.profiles[gene]) > 0 {
					s.best = s.best[:0]
					ofListed = s.nearest(cosines, pool, 0, listed, grnq.GeneIndex(gene), listedNeighbours)
					ofAll = s.nearest(cosines, pool, listed, all, grnq.GeneIndex(gene), anyNeighbours)
				}
				m.listed[gene], m.all[gene] = s.weigh(ofListed, smoothPenalty, sharpPenalty), s.weigh(ofAll, anyPenalty)
			}
		}
	})
}

// nearest returns the genes with the highest cosines, among a stretch of the pool and those
// that it returned last. A tie goes to the earlier.
func (s *solver) nearest(cosines []float32, pool []grnq.GeneIndex, from, to int, self grnq.GeneIndex, count int) []grnq.Neighbour {
	const places = 1<<29 - 1 // the bits that single precision leaves unused
	levels := slices.Grow(s.levels[:0], vec.Padded(to-from))[:vec.Padded(to-from)]
	clear(levels[to-from:])
	for i, cosine := range cosines[from:to] {
		levels[i] = int16(8000*cosine + 8001)
	}
	s.marks.Highest(levels, count+1, 0) // the gene itself may be among them
	s.levels, s.high = levels, s.marks.Append(s.high[:0])
	for _, high := range s.high {
		if i := from + int(high); i < to && pool[i] != self {
			s.best = append(s.best, ^stats.Ordinal(float64(cosines[i]))&^places|uint64(i))
		}
	}
	slices.Sort(s.best)
	s.best = s.best[:min(count, len(s.best))]
	genes := make([]grnq.Neighbour, len(s.best))
	for rank, key := range s.best {
		genes[rank] = grnq.Neighbour{Gene: pool[key&places], Likeness: cosines[key&places]}
	}
	return genes
}

// kernel is a polynomial close to exp(2 (cosine - 1)).
func kernel(cosine float32) float64 {
	k := 0.75 + 0.25*float64(cosine)
	k *= k
	k *= k
	return k * k
}

// solver holds one goroutine's memory for finding and weighing neighbours.
type solver struct {
	profiles, rows  matrix
	tiles           vec.Tiles
	cosines         []float32
	kernels, system cholesky
	weights         []float64

	levels []int16 // cosines, rounded
	marks  vec.Marks
	high   []int32
	best   []uint64 // the nearest so far, as keys that hold their places
}

func (s *solver) weigh(genes []grnq.Neighbour, penalties ...float64) neighbourhood {
	s.rows = s.rows[:0]
	for _, near := range genes {
		s.rows = append(s.rows, s.profiles[near.Gene])
	}
	s.tiles.Set(s.rows)
	s.cosines = s.tiles.LowerDots(s.cosines, s.rows)
	for i := range genes {
		row := s.kernels.row(i)
		for j, cosine := range s.cosines[i*s.tiles.Stride():][:i] {
			row[j] = kernel(cosine)
		}
	}
	all, system, weights := newMatrix(len(penalties), len(genes)), s.system, s.weights[:len(genes)]
	system.n = len(genes)
	for p, penalty := range penalties {
		copy(system.cells, s.kernels.cells[:system.n*system.stride])
		for i, near := range genes {
			row := system.row(i)
			row[i], weights[i] = 1+penalty, kernel(near.Likeness)
		}
		system.factor()
		system.solve(weights)
		addScaled(all[p], 1, weights)
	}
	return neighbourhood{genes, all}
}

package xcorr

import (
	"math"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/infer"
	"github.com/grnq/grnq/internal/stats"
	"github.com/grnq/grnq/internal/vec"
)

// maxShift is how many points one profile may slide along the other.
const maxShift = vec.Reach

// mode is the kind of a pair's best alignment.
type mode uint8

const (
	inStep mode = iota
	timeShifted
	inverted
)

func modeNames() []string { return []string{"parallel", "time-shifted", "inverted"} }

// profiles holds each gene's standard scores. Those of a series have maxShift zeros
// before and after them, and the last enough for every shift that is tried.
type profiles struct {
	in     *infer.Input
	series []vec.Span
	rough  byGene[int16] // scaled to length 1
	margin int           // a lead in rough scores that rounding cannot account for
}

func newProfiles(in *infer.Input) *profiles {
	p, width := &profiles{in: in, margin: 2 * vec.RoughSlack(in.Points())}, 0
	for i := range in.Series {
		p.series = append(p.series, vec.Span{From: width + maxShift, To: width + maxShift + len(in.Series[i].Times)})
		width = p.series[i].To
	}
	width += maxShift + vec.Overhang
	scale := 1 / math.Sqrt(float64(in.Points()))
	p.rough = newByGene(len(in.Genes), width, func(gene grnq.GeneIndex, row []int16) {
		for i, e := range p.series {
			for point, x := range p.scores(gene, i) {
				row[e.From+point] = vec.Fixed(x * scale)
			}
		}
	})
	return p
}

func (p *profiles) scores(gene grnq.GeneIndex, series int) []float64 {
	filled := p.in.Series[series].Filled(gene)
	stats.Standardise(filled)
	return filled
}

func (p *profiles) exact(gene grnq.GeneIndex) []float64 {
	row := make([]float64, p.rough.width)
	for i, e := range p.series {
		copy(row[e.From:], p.scores(gene, i))
	}
	return row
}

// mode returns that of the best alignment, which rough scores settle unless two modes come close.
func (p *profiles) mode(x, y grnq.GeneIndex) mode {
	const modeBits = 2
	a, b, c := vec.RoughRuns(p.rough.of(x), p.rough.of(y), p.series)
	a, b, c = a<<modeBits|int(inStep), b<<modeBits|int(timeShifted), c<<modeBits|int(inverted)
	if first, second := max(a, b, c), max(min(a, b), min(max(a, b), c)); first>>modeBits-second>>modeBits > p.margin {
		return mode(first & (1<<modeBits - 1))
	}
	return p.align(p.exact(x), p.exact(y)).mode()
}

// alignment is the best local alignment of two profiles, after Qian et al. (2001).
type alignment struct {
	score    float64
	shift    int // positive if the first gene leads
	opposite bool
}

// align adds up the scores of each shift and sign over the series. A tie goes
// to the smaller shift, then the positive one, then the same sign.
func (p *profiles) align(x, y []float64) alignment {
	const epsilon = 1e-9
	var runs vec.Runs
	for _, e := range p.series {
		runs.Add(x[e.From:e.To], y[e.From-maxShift:])
	}
	var top uint64 // no score is negative, so their bits are in order, and compare without a branch
	for i := range 2*maxShift + 1 {
		top = max(top, math.Float64bits(runs.Same[i]), math.Float64bits(runs.Opposite[i]))
	}
	tied := math.Float64frombits(top) - epsilon
	for _, shift := range shiftsInOrder {
		if score := runs.Same[maxShift+shift]; score >= tied {
			return alignment{score, shift, false}
		}
		if score := runs.Opposite[maxShift+shift]; score >= tied {
			return alignment{score, shift, true}
		}
	}
	return alignment{}
}

var shiftsInOrder = []int{0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5}

func (a alignment) mode() mode {
	switch {
	case a.opposite:
		return inverted
	case a.shift == 0:
		return inStep
	}
	return timeShifted
}

package xcorr

import (
	"math"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/vec"
)

// mostRivals is how many of a target's strongest findings may explain another away.
const mostRivals = vec.Lanes

// challenge raises the p-value of each finding to the greatest that it has under
// two other explanations: what the genes share, and another finding for the same
// target: a stronger one or, in the genes' own parts, any. Lag 0 claims only co-expression, and is left alone.
func (m *model) challenge(s *screen, target grnq.GeneIndex, matches []match, rules []grnq.Rule) {
	findings := s.findings[:0]
	for i, found := range matches {
		if rules[i].P <= putativeP && m.lags[found.lag].lag > 0 {
			findings = append(findings, int32(i))
		}
	}
	if s.findings = findings; len(findings) == 0 {
		return
	}
	strongestFirst(findings, rules)
	m.challengeIn(m.genes, s, target, matches, rules)
	if m.own != nil && m.sharesNews(target) {
		// If what is shared made a finding, it also chose the lag, so this is one test.
		m.correlateNews(m.own, s, target, matches, rules, findings)
		s.trials.raise(rules, 1)
		m.challengeIn(m.own, s, target, matches, rules)
	}
}

// strongestFirst brings the rivals to the front, by p-value and then place. The
// order of the other findings does not matter.
func strongestFirst(findings []int32, rules []grnq.Rule) {
	for place := range min(len(findings), mostRivals) {
		strongest := place
		for other := place; other < len(findings); other++ {
			if a, b := findings[other], findings[strongest]; rules[a].P < rules[b].P || rules[a].P == rules[b].P && a < b {
				strongest = other
			}
		}
		findings[place], findings[strongest] = findings[strongest], findings[place]
	}
}

// challengeIn is challenge in the genes as they are, or in their own parts.
func (m *model) challengeIn(g *genes, s *screen, target grnq.GeneIndex, matches []match, rules []grnq.Rule) {
	response, rivals := g.of(target).news(), min(len(s.findings), mostRivals)
	s.delayed, s.products = s.delayed[:0], s.products[:0]
	newsOf := func(place int) []float64 { return s.delayed[place*len(response):][:len(response)] }
	for place, i := range s.findings {
		s.delayed = append(s.delayed, m.unknown...)
		delayed, news := newsOf(place), g.of(m.in.Regulators[matches[i].row]).news()
		for _, l := range m.lags[matches[i].lag].links {
			delayed[l.to] = news[l.from] + 0*response[l.to] // unknown where the response is
		}
	}
	var ys, zs, yzs [vec.Lanes][]float64
	for lane := range vec.Lanes {
		ys[lane], zs[lane] = response, newsOf(min(lane, rivals-1))
		for point, z := range zs[lane] {
			s.products = append(s.products, response[point]*z)
		}
		yzs[lane] = s.products[lane*len(response):]
	}
	all := vec.Span{To: len(response)}
	var xy, xz, yz vec.Moments // the last two by rival, over the points that the finding has
	for place, i := range s.findings {
		lane, x := place%vec.Lanes, newsOf(place)
		if last := len(s.findings) - 1; lane == 0 {
			xy.Set(&[...][]float64{x, newsOf(min(place+1, last)), newsOf(min(place+2, last)), newsOf(min(place+3, last))}, &ys, all)
		}
		if rules[i].P >= 1 {
			continue
		}
		xs := [...][]float64{x, x, x, x}
		xz.Set(&xs, &zs, all)
		yz.Set(&xs, &yzs, all)
		// Every rival leaves the same pairs, so the least correlation has the greatest p. News has
		// mean 0, which stands in where a rival's is unknown. One with no news explains nothing.
		least, sign := math.Inf(1), math.Copysign(1, matches[i].r)
		for other := range rivals {
			if zz := xz.YY[other]; zz != 0 && (other < place || other > place && g == m.own) {
				least = min(least, sign*partial(xy.XX[lane], xy.YY[lane], zz, xy.XY[lane], xz.XY[other], yz.Y[other]))
			}
		}
		if !math.IsInf(least, 1) {
			s.trials.add(rules, i, max(least, 0), xy.N[lane]-float64(len(m.in.Series))-2, 0)
		}
	}
	s.trials.raise(rules, len(m.lags))
}

// partial returns the correlation of x and y given z, from their sums of products, or 0 if there is none.
func partial(xx, yy, zz, xy, xz, yz float64) float64 {
	r := (xy - xz*yz/zz) / math.Sqrt((xx-xz*xz/zz)*(yy-yz*yz/zz))
	if math.IsNaN(r) {
		return 0
	}
	return max(-1, min(r, 1))
}

// sharesNews reports whether what genes share makes up a tenth or more of a gene's news.
func (m *model) sharesNews(gene grnq.GeneIndex) bool {
	const ownShare = 0.9
	var products, squares float64
	own := m.own.of(gene).news()
	for point, x := range m.genes.of(gene).news() {
		if !grnq.IsUnknown(x) {
			products, squares = products+float64(x*own[point]), squares+float64(x*x)
		}
	}
	return products <= math.Sqrt(ownShare)*squares
}

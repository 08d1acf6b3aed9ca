package xcorr

import (
	"math"

	"github.com/grnq/grnq"
)

// mostRivals is how many of a target's strongest findings may explain another away.
const mostRivals = 4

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
	response := g.of(target).news()
	s.delayed = s.delayed[:0]
	for _, i := range s.findings {
		s.delayed = m.lags[matches[i].lag].appendDelayed(s.delayed, g.of(m.in.Regulators[matches[i].row]).news())
	}
	newsOf := func(place int) []float64 { return s.delayed[place*len(response):][:len(response)] }
	for place, i := range s.findings {
		found, rule := matches[i], &rules[i]
		// Every rival leaves the same pairs, so the least correlation has the greatest p.
		least, pairs := math.Inf(1), 0.0
		for other := 0; other < min(len(s.findings), mostRivals) && least > 0 && rule.P < 1; other++ {
			if other < place || other > place && g == m.own {
				var size float64
				size, pairs = partial(newsOf(place), response, newsOf(other), found.r)
				least = min(least, size)
			}
		}
		if !math.IsInf(least, 1) {
			s.trials.add(rules, i, least, pairs-float64(len(m.in.Series))-2, 0)
		}
	}
	s.trials.raise(rules, len(m.lags))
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

// appendDelayed appends a gene's news one lag before each point of all the series.
func (p *pairing) appendDelayed(delayed, news []float64) []float64 {
	start := len(delayed)
	delayed = appendUnknown(delayed, len(news))
	for i := range p.segments {
		seg := &p.segments[i]
		for _, l := range seg.exact {
			delayed[start+seg.start+int(l.to)] = news[seg.start+int(l.from)]
		}
	}
	return delayed
}

// partial returns the size of the correlation of the news x and y given z: 0
// unless it has the sign of r, and infinite if z has no news to explain it by.
// It also counts the pairs of x and y. News has mean 0, which stands in where z is unknown.
func partial(x, y, z []float64, r float64) (size, pairs float64) {
	var xx, yy, zz, xy, xz, yz float64
	x, y = x[:len(z)], y[:len(z)]
	for i, c := range z {
		a, b := x[i], y[i]
		if grnq.IsUnknown(a + b) {
			continue
		}
		xx, yy, xy, pairs = xx+float64(a*a), yy+float64(b*b), xy+float64(a*b), pairs+1
		if !grnq.IsUnknown(c) {
			zz, xz, yz = zz+float64(c*c), xz+float64(a*c), yz+float64(b*c)
		}
	}
	if zz == 0 {
		return math.Inf(1), pairs
	}
	if size = (xy - xz*yz/zz) / math.Sqrt((xx-xz*xz/zz)*(yy-yz*yz/zz)); !(size*r > 0) {
		return 0, pairs
	}
	return min(math.Abs(size), 1), pairs
}

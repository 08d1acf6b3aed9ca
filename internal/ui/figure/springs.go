package figure

import (
	"math"
	"math/rand/v2"
	"slices"
)

// springs lays out one connected part. It first brings the distances on the
// page close to those along edges (stress, by the stochastic descent of Zheng,
// Pawar and Goodman), and then moves single nodes to clear clutter.
type springs struct {
	nodes  []*node
	edges  [][2]*node
	ideal  [][]float64 // the distance wanted between each two nodes
	random *rand.Rand
}

func newSprings(nodes []*node) *springs {
	s := &springs{nodes: nodes, random: rand.New(rand.NewPCG(1, 1))}
	ends := 0
	for _, n := range nodes {
		ends += n.lines
	}
	// The more edges there are than a tree would have, the more room labels need.
	room := max(1, min(1.9, math.Sqrt(float64(ends)/float64(2*len(nodes)))))
	for i, a := range nodes {
		row := slices.Repeat([]float64{math.Inf(1)}, len(nodes))
		row[i] = 0
		for _, b := range a.near {
			j := slices.Index(nodes, b)
			// Busy genes need longer edges, to fit their neighbours around them.
			row[j] = room*(0.6*edgeLength+14*math.Sqrt(float64(len(a.near)+len(b.near)))) + real(a.half+b.half)/3
			if len(nodes) == 2 { // they lie side by side, and the label must not hide the head
				row[j] = real(a.half+b.half) + 0.85*edgeLength
			}
			row[j] += max(0, a.labels[b]-usualLabel)
			if i < j {
				s.edges = append(s.edges, [2]*node{a, b})
			}
		}
		s.ideal = append(s.ideal, row)
	}
	for k, via := range s.ideal {
		for _, row := range s.ideal {
			for j := range row {
				if d := row[k] + via[j]; d < row[j] {
					row[j] = d
				}
			}
		}
	}
	return s
}

// settle keeps the best of several tries. Their number and length depend only
// on the size of the part, so that the result does not depend on the machine.
func (s *springs) settle() {
	work := len(s.nodes) * (len(s.nodes) + 3*len(s.edges))
	best, least := make([]point, len(s.nodes)), math.Inf(1)
	for range max(1, min(len(s.nodes)-2, 12, 40_000/work)) {
		s.relax()
		s.turnLevel()
		if len(s.nodes) > 2 {
			s.tidy(max(20, min(300, 20_000_000/work)))
		}
		cost := 0.0
		for i := range s.nodes {
			cost += s.cost(i, math.Inf(1))
		}
		if cost < least {
			least = cost
			for i, n := range s.nodes {
				best[i] = n.at
			}
		}
	}
	for i, n := range s.nodes {
		n.at = best[i]
	}
	s.separate()
}

func (s *springs) relax() {
	const rounds = 40
	var pairs [][2]int
	longest := 0.0
	for i, n := range s.nodes {
		n.at = scaled(xy(s.random.Float64(), s.random.Float64()), edgeLength)
		for j := range i {
			pairs, longest = append(pairs, [2]int{i, j}), max(longest, s.ideal[i][j])
		}
	}
	for round := range rounds {
		rate := longest * longest * math.Pow(0.05*edgeLength*edgeLength/(longest*longest), float64(round)/(rounds-1))
		s.random.Shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })
		for _, pair := range pairs {
			a, b, ideal := s.nodes[pair[0]], s.nodes[pair[1]], s.ideal[pair[0]][pair[1]]
			move := scaled(direction(a.at-b.at), min(1, rate/(ideal*ideal))*(length(a.at-b.at)-ideal)/2)
			a.at, b.at = a.at-move, b.at+move
		}
	}
}

// turnLevel lays the part's long axis across the page, regulators to the left.
func (s *springs) turnLevel() {
	var centre, spread point
	for _, n := range s.nodes {
		centre += scaled(n.at, 1/float64(len(s.nodes)))
	}
	for _, n := range s.nodes {
		spread += (n.at - centre) * (n.at - centre)
	}
	sin, cos := math.Sincos(-math.Atan2(imag(spread), real(spread)) / 2)
	turn, regulators := xy(cos, sin), 0.0
	for _, n := range s.nodes {
		if n.regulates {
			regulators += real((n.at - centre) * turn)
		}
	}
	if regulators > 0 {
		turn = -turn
	}
	for _, n := range s.nodes {
		n.at = (n.at - centre) * turn
	}
}

func (s *springs) tidy(rounds int) {
	for round := range rounds {
		reach := edgeLength * math.Pow(0.04, float64(round)/float64(rounds))
		for i, n := range s.nodes {
			was, cost := n.at, s.cost(i, math.Inf(1))
			n.at += scaled(xy(s.random.NormFloat64(), s.random.NormFloat64()), reach)
			if s.cost(i, cost) > cost {
				n.at = was
			}
		}
	}
}

// cost measures all that is untidy about where node i is. It may stop adding once past a limit.
func (s *springs) cost(i int, limit float64) float64 {
	const crossing, touching, cramped = 0.5, 6, 0.15
	n, cost := s.nodes[i], 0.0
	room := n.room().grown(nodeGap)
	for j, other := range s.nodes {
		if cost > limit {
			return cost
		}
		if j == i {
			continue
		}
		strain := length(n.at-other.at)/s.ideal[i][j] - 1
		cost += strain * strain * edgeLength / s.ideal[i][j] * 2
		if room.touches(other.room()) {
			cost += touching * (0.2 + room.overlap(other.room())/300)
		}
		for _, next := range n.near {
			if other.liesAlong(n.at, next.at-n.at) {
				cost += obstruction(other, n, next)
			}
		}
	}
	for _, edge := range s.edges {
		if cost > limit {
			return cost
		}
		from, to := edge[0].at, edge[1].at
		if n.liesAlong(from, to-from) {
			cost += obstruction(n, edge[0], edge[1])
		}
		for _, next := range n.near {
			if separates(n.at, next.at, from, to) && separates(from, to, n.at, next.at) { // they cross
				cost += crossing
			}
		}
	}
	for _, next := range n.near {
		// An edge needs room for its label and its head.
		line := next.at - n.at
		inside := func(n *node) float64 {
			return 1 / max(math.Abs(real(line))/real(n.half), math.Abs(imag(line))/imag(n.half), 1)
		}
		cost += cramped * max(0, max(usualLabel, n.labels[next])+22-length(line)*(1-inside(n)-inside(next)))
	}
	return cost
}

// cross is positive if b points to the left of a.
func cross(a, b point) float64 { return real(a)*imag(b) - imag(a)*real(b) }

// liesAlong reports whether n is close to a line that has no ends.
func (n *node) liesAlong(from, line point) bool {
	aside, reach := cross(line, n.at-from), real(n.half)+13
	return aside*aside <= reach*reach*dot(line, line)
}

// obstruction is the cost of the edge from a to b passing close to n.
func obstruction(n, a, b *node) float64 {
	if n == a || n == b {
		return 0
	}
	// In these terms the node, with some room around it, is a unit circle.
	squash := func(p point) point { return xy(real(p)/(real(n.half)+13), imag(p)/(imag(n.half)+13)) }
	from, along := squash(a.at-n.at), squash(b.at-a.at)
	nearest := from + scaled(along, max(0, min(1, -dot(from, along)/(dot(along, along)+1e-9))))
	return 4 * max(0, 1-dot(nearest, nearest))
}

// separates reports whether the line through a and b has c on one side and d on the other.
func separates(a, b, c, d point) bool { return cross(b-a, c-a)*cross(b-a, d-a) < -1e-6 }

// separate moves any node that still touches an earlier one outward along a
// spiral, to the first free place.
func (s *springs) separate() {
	for i, n := range s.nodes {
		start := n.at
		touches := func(other *node) bool { return n.room().grown(nodeGap).touches(other.room()) }
		for step := 1.0; slices.ContainsFunc(s.nodes[:i], touches); step++ {
			sin, cos := math.Sincos(step)
			n.at = start + scaled(xy(cos, sin), step)
		}
	}
}

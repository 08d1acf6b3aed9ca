package evidence

import (
	"cmp"
	"iter"
	"slices"

	"github.com/grnq/grnq"
)

// Truth is a reference as scoring sees it.
type Truth struct {
	Edges    []Claim // an undirected one counts in both directions
	NonEdges []GenePair
}

// Scoring says which pairs are scored, and how.
type Scoring struct {
	// OverAll takes all that the runs tested, whatever genes the reference
	// knows. Targets, if not nil, marks the only targets to take then.
	OverAll bool
	Targets []bool
	// Undirected makes one pair of two genes. Its regulator is the one that has
	// more targets in the reference.
	Undirected  bool
	ByRegulator bool       // each regulator's pairs are ranked by themselves
	Withheld    []GenePair // pairs to leave out as given, even if a run tested them
}

// Universe is the pairs on which a run set is scored against a reference: those
// that the reference lists, if it lists non-edges, and otherwise its regulators
// with its genes. It holds no self-pair, and only pairs that a run tested
// without being given them. Any number of goroutines may use it.
type Universe struct {
	Size
	Sizes []Size // by regulator

	how    Scoring
	runSet *RunSet
	// listed holds, by target and in order of regulator, the pairs that the
	// reference lists or that are withheld.
	listed [][]listedPair
	// regulators and targets mark, by gene, the ends of the pairs that are
	// negatives without being listed.
	regulators, targets []bool
	degrees             []int // by gene, how many edges lead from it
}

// Size counts the pairs of a universe, or those of one regulator.
type Size struct {
	Pairs     int64
	Positives int64 // the reference's edges among the pairs
	Stated    int64 // all of the reference's distinct edges
	Given     int64 // pairs left out because runs were given them
}

type listedPair struct {
	regulator              grnq.GeneID
	sign                   grnq.Sign
	stated, edge, withheld bool
}

// NewUniverse works out the pairs to score.
func NewUniverse(runSet *RunSet, truth Truth, how Scoring) *Universe {
	genes := len(runSet.asTarget.of)
	u := &Universe{
		Sizes: make([]Size, genes), how: how, runSet: runSet, listed: make([][]listedPair, genes), degrees: make([]int, genes),
		regulators: slices.Repeat([]bool{how.OverAll}, genes), targets: slices.Repeat([]bool{how.OverAll}, genes),
	}
	copy(u.targets, how.Targets)
	for edge := range truth.directed() {
		if u.degrees[edge.Regulator]++; len(truth.NonEdges) == 0 && !how.OverAll {
			u.regulators[edge.Regulator], u.targets[edge.Regulator], u.targets[edge.Target] = true, true, true
		}
	}
	for edge := range truth.directed() {
		u.list(GenePair{edge.Regulator, edge.Target}, listedPair{sign: edge.Sign, stated: true, edge: true})
	}
	for _, pair := range truth.NonEdges {
		u.list(pair, listedPair{stated: true})
	}
	for _, pair := range how.Withheld {
		u.list(pair, listedPair{withheld: true})
	}
	for i := range runSet.runs {
		for _, pair := range runSet.runs[i].Given {
			u.list(pair, listedPair{withheld: runSet.onlyGiven(pair.Regulator, pair.Target)})
		}
	}
	u.countUnlisted()
	for target := range u.listed {
		u.settle(grnq.GeneID(target))
	}
	for _, s := range u.Sizes {
		u.Size = Size{u.Pairs + s.Pairs, u.Positives + s.Positives, u.Stated + s.Stated, u.Given + s.Given}
	}
	return u
}

// directed yields the edges, and the mirror image of each that has no direction.
func (t Truth) directed() iter.Seq[Claim] {
	return func(yield func(Claim) bool) {
		for _, edge := range t.Edges {
			mirror := edge
			mirror.Regulator, mirror.Target = edge.Target, edge.Regulator
			if !yield(edge) || edge.Undirected && !yield(mirror) {
				return
			}
		}
	}
}

// outranks is negative if a is the regulator of two genes that have no direction.
func (u *Universe) outranks(a, b grnq.GeneID) int {
	return cmp.Or(u.degrees[b]-u.degrees[a], cmp.Compare(a, b))
}

// oriented returns a pair as the universe holds it.
func (u *Universe) oriented(p GenePair) GenePair {
	if u.how.Undirected && u.outranks(p.Target, p.Regulator) < 0 {
		return GenePair{p.Target, p.Regulator}
	}
	return p
}

func (u *Universe) list(p GenePair, what listedPair) {
	p = u.oriented(p)
	what.regulator = p.Regulator
	u.listed[p.Target] = append(u.listed[p.Target], what)
}

// open reports whether the reference need not list a pair for it to be scored.
func (u *Universe) open(a, b grnq.GeneID) bool {
	return u.regulators[a] && u.targets[b] || u.how.Undirected && u.regulators[b] && u.targets[a]
}

func (u *Universe) covered(a, b grnq.GeneID) bool {
	return u.runSet.covers(a, b) || u.how.Undirected && u.runSet.covers(b, a)
}

// countUnlisted counts each regulator's open pairs. Genes that play the same
// parts are counted together, so it does not visit every pair.
func (u *Universe) countUnlisted() {
	type parts struct {
		asRegulator, asTarget int32
		regulator, target     bool
	}
	var examples []grnq.GeneID
	var members []int64
	kinds := map[parts]int{}
	enter := func(gene grnq.GeneID) {
		kind := number(kinds, parts{u.runSet.asRegulator.of[gene], u.runSet.asTarget.of[gene], u.regulators[gene], u.targets[gene]})
		if kind == len(examples) {
			examples, members = append(examples, gene), append(members, 0)
		}
		members[kind]++
	}
	partners := func(gene grnq.GeneID) (n int64) {
		for kind, other := range examples {
			n += members[kind] * count(u.open(gene, other) && u.covered(gene, other))
		}
		return n
	}
	genes := make([]grnq.GeneID, len(u.listed))
	for i := range genes {
		genes[i] = grnq.GeneID(i)
	}
	if u.how.Undirected {
		slices.SortFunc(genes, u.outranks)
	}
	for _, gene := range slices.Backward(genes) {
		if u.how.Undirected { // its partners are the genes that it outranks
			u.Sizes[gene].Pairs = partners(gene)
		}
		enter(gene)
	}
	for _, gene := range genes {
		if !u.how.Undirected && u.regulators[gene] {
			u.Sizes[gene].Pairs = partners(gene) - count(u.open(gene, gene) && u.covered(gene, gene))
		}
	}
}

// settle joins a target's repeated pairs, counts them, and drops those that say nothing.
func (u *Universe) settle(target grnq.GeneID) {
	pairs := u.listed[target]
	slices.SortFunc(pairs, func(a, b listedPair) int { return cmp.Compare(a.regulator, b.regulator) })
	kept := pairs[:0]
	for i := 0; i < len(pairs); {
		pair := pairs[i]
		for ; i < len(pairs) && pairs[i].regulator == pair.regulator; i++ {
			same := pairs[i]
			pair = listedPair{pair.regulator, pair.sign | same.sign, pair.stated || same.stated, pair.edge || same.edge, pair.withheld || same.withheld}
		}
		size, open := &u.Sizes[pair.regulator], u.open(pair.regulator, target)
		size.Stated += count(pair.edge)
		if pair.regulator == target || !u.covered(pair.regulator, target) || !open && !pair.stated {
			continue
		}
		pair.edge = pair.edge && !pair.withheld
		size.Pairs += count(!pair.withheld) - count(open)
		size.Positives += count(pair.edge)
		size.Given += count(pair.withheld)
		kept = append(kept, pair)
	}
	u.listed[target] = kept
}

// Genes marks, by gene, those that may be the regulator and the target of a
// call that counts, or else only of one that is a positive.
func (u *Universe) Genes(positives bool) (regulators, targets []bool) {
	regulators, targets = make([]bool, len(u.listed)), make([]bool, len(u.listed))
	if !positives {
		regulators, targets = slices.Clone(u.regulators), slices.Clone(u.targets)
	}
	for target, pairs := range u.listed {
		for _, pair := range pairs {
			if pair.edge || !positives {
				regulators[pair.regulator], targets[target] = true, true
			}
		}
	}
	if u.how.Undirected {
		for gene := range targets {
			targets[gene] = targets[gene] || regulators[gene]
		}
		return targets, targets
	}
	return regulators, targets
}

// scoredPair is what a score needs of a [listedPair]. Being smaller, it stays in registers.
type scoredPair struct {
	regulator grnq.GeneID
	sign      grnq.Sign
	edge      bool
}

// look returns what the reference says of a pair, and whether it is in the universe.
func (u *Universe) look(p GenePair) (pair scoredPair, inside bool) {
	p = u.oriented(p)
	pairs := u.listed[p.Target]
	for len(pairs) > 0 {
		switch middle := len(pairs) / 2; {
		case pairs[middle].regulator < p.Regulator:
			pairs = pairs[middle+1:]
		case pairs[middle].regulator > p.Regulator:
			pairs = pairs[:middle]
		default:
			return scoredPair{p.Regulator, pairs[middle].sign, pairs[middle].edge}, !pairs[middle].withheld
		}
	}
	return scoredPair{regulator: p.Regulator}, p.Regulator != p.Target && u.open(p.Regulator, p.Target) && u.covered(p.Regulator, p.Target)
}

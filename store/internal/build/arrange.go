package build

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/store/internal/tile"
)

// row is one condition of a rule, or the mirror image of an undirected one.
type row struct {
	at                int // where the rule lies in its arranger's words
	target, regulator grnq.GeneIndex
	id, rank          uint32
	flags             tile.Flags
	condition         uint8
}

// minedFor returns the target for which the row's rule was found.
func (r *row) minedFor() grnq.GeneIndex {
	if r.flags&tile.Mirrored != 0 {
		return r.regulator
	}
	return r.target
}

// origin is the word before a mirrored rule's record: the rule's target and id,
// and which of its conditions is mirrored.
type origin uint64

func newOrigin(target grnq.GeneIndex, id uint32, condition int) origin {
	return origin(id)<<32 | origin(target)<<8 | origin(condition)
}

func (o origin) id() uint32             { return uint32(o >> 32) }
func (o origin) target() grnq.GeneIndex { return grnq.GeneIndex(uint32(o) >> 8) }
func (o origin) condition() uint8       { return uint8(o) }

// arranger puts one target's rules after another into their stored order.
type arranger struct {
	*Builder
	words []uint64 // the records read since reset
	rows  []row    // and their rows
	own   []int    // where the last target's own rules lie in words
	keys  []uint64 // of edges

	grouper
	buffer    []byte
	spareOwn  []int
	spareRows []row
	best      []merit
	standings []standing
}

func (a *arranger) reset() { a.words, a.rows = a.words[:0], a.rows[:0] }

// reserve makes room for about so many rows, and their rules.
func (a *arranger) reserve(rows int) {
	if rows > cap(a.rows) {
		rows += rows / 4
		a.rows, a.words = make([]row, 0, rows), make([]uint64, 0, int64(rows)*a.rules.words/a.rules.conditions)
	}
}

// load reads a target's rules in the order that they were added, and grades them.
func (a *arranger) load(target grnq.GeneIndex) (err error) {
	at, own := len(a.words), a.own[:0]
	a.words, err = a.rules.spool.read(a.words, a.original[target], &a.buffer)
	for words := a.words; at < len(words) && err == nil; {
		rule := record(words[at:])
		own, at = append(own, at), at+rule.head().words()
		rule.renumber(a.sorted)
		if a.qValues.grades && rule.p() <= a.qValues.confident {
			rule.setTier(grnq.Confident)
		}
	}
	a.own = own
	return err
}

// number leaves the distinct rules of those loaded, in the order of their ids,
// which depends only on what they say.
func (a *arranger) number() {
	words, genes := a.words, a.genesOf(len(a.own))
	for i, at := range a.own {
		genes[i] = record(words[at:]).condition(0).regulator()
	}
	compare := func(x, y int) int { return compareRules(words[x:], words[y:], &a.qValues) }
	repeats := false
	sortByGene(&a.grouper, a.own, &a.spareOwn, func(rules []int) {
		if !ascends(rules, compare) {
			slices.SortFunc(rules, compare)
			repeats = repeats || !ascends(rules, compare)
		}
	})
	if repeats {
		a.own = slices.CompactFunc(a.own, func(x, y int) bool { return compare(x, y) == 0 })
	}
}

func ascends(list []int, compare func(x, y int) int) bool {
	for i := 1; i < len(list); i++ {
		if compare(list[i-1], list[i]) >= 0 {
			return false
		}
	}
	return true
}

// expand adds the rows of the rules loaded and of those mirrored to their target,
// and returns them.
func (a *arranger) expand(target grnq.GeneIndex) (_ []row, err error) {
	first := len(a.rows)
	all := slices.Grow(a.rows, a.rowCount[target])
	rows, n := all[first:first+a.rowCount[target]], 0
	add := func(at int, id uint32, condition uint8, regulator grnq.GeneIndex, flags tile.Flags) {
		r := &rows[n]
		r.at, r.target, r.regulator, r.id, r.flags, r.condition = at, target, regulator, id, flags, condition
		n++
	}
	id := a.firstID[target]
	for i, at := range a.own {
		rule := record(a.words[at:])
		for c := range rule.head().size() {
			add(at, id+uint32(i), uint8(c), rule.condition(c).regulator(), 0)
		}
	}
	at := len(a.words)
	a.words, err = a.mirrors.read(a.words, target, &a.buffer)
	for ; at < len(a.words) && err == nil; at += 1 + head(a.words[at+1]).words() {
		from := origin(a.words[at])
		add(at+1, from.id(), from.condition(), from.target(), tile.Mirrored)
	}
	a.rows = all[:first+n]
	return rows[:n], err
}

func (a *arranger) noteRegulators(rows []row) {
	genes := a.genesOf(len(rows))
	for i := range rows {
		genes[i] = rows[i].regulator
	}
}

// groupByRegulator gives each row the place of its regulator among those of them all.
func (a *arranger) groupByRegulator(rows []row) (groups []grnq.GeneIndex, count int) {
	a.noteRegulators(rows)
	return a.group()
}

// appendEdges adds to keys that of each of a target's edges, by regulator.
func (a *arranger) appendEdges(target grnq.GeneIndex) error {
	err := a.load(target)
	rows, mirrorErr := a.expand(target)
	groups, count := a.groupByRegulator(rows)
	a.best = resize(a.best, count)
	clear(a.best)
	for i, group := range groups {
		r := &rows[i]
		if !a.isTarget[target] || !a.isRegulator[r.regulator] {
			return fmt.Errorf("run %s has a rule from %s to %s, which it did not test", a.Run.Name, a.Run.Genes[r.regulator], a.Run.Genes[target])
		}
		if m := meritOf(a.words[r.at:]); m.beats(a.best[group]) {
			a.best[group] = m
		}
	}
	keys := a.keys
	for _, m := range a.best {
		keys = append(keys, ^m.score)
	}
	a.keys = keys
	return cmp.Or(err, mirrorErr)
}

// arrange adds the rows of a target, by regulator and then best first, and returns
// them. They have no rank yet, and of the flags only Mirrored.
func (a *arranger) arrange(target grnq.GeneIndex) ([]row, error) {
	err := a.load(target)
	a.number()
	rows, mirrorErr := a.expand(target)
	a.noteRegulators(rows)
	sortByGene(&a.grouper, rows, &a.spareRows, a.putBestFirst)
	return rows, cmp.Or(err, mirrorErr)
}

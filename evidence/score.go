package evidence

import (
	"math"

	"github.com/grnq/grnq"
)

// Call is what the results being scored say of one pair.
type Call struct {
	GenePair
	Score float64 // greater is better; unknown ranks below any number, but above no call
	Sign  grnq.Sign
	Found bool
}

func (c *Call) level() float64 {
	if grnq.IsUnknown(c.Score) {
		return math.Inf(-1)
	}
	return c.Score
}

// Level is the score of a positive.
type Level struct {
	ranking int
	score   float64
}

// rankingOf returns the number of the ranking in which a pair takes part.
func (u *Universe) rankingOf(pair scoredPair) int {
	return int(pair.regulator) * int(count(u.how.ByRegulator))
}

// AppendLevels appends the scores of the calls that are positives. Scoring takes
// two passes over the calls, so that its memory depends only on the reference.
// This is the first, and [Tally] the second.
func (u *Universe) AppendLevels(levels []Level, calls []Call) []Level {
	for i := range calls {
		if pair, _ := u.look(calls[i].GenePair); pair.edge {
			levels = append(levels, Level{u.rankingOf(pair), calls[i].level()})
		}
	}
	return levels
}

// Tally counts calls against a universe. Each goroutine needs its own.
type Tally struct {
	universe *Universe
	levels   []ladder // by ranking
	// Of a ranking's bands, 2i+1 counts the calls tied at level i, and 2i those
	// between it and the level below.
	bands [][]band
	found []findings // by regulator

	hit []*band // scratch for Add
}

type band struct{ pairs, positives int64 }

// findings counts the found pairs, and of the positives among them, those with a sign to compare.
type findings struct{ pairs, hits, signed, signRight int64 }

func (f *findings) add(more findings) {
	*f = findings{f.pairs + more.pairs, f.hits + more.hits, f.signed + more.signed, f.signRight + more.signRight}
}

// NewTally returns an empty tally. levels is all that [Universe.AppendLevels] gave.
func (u *Universe) NewTally(levels []Level) *Tally {
	t, byRanking := &Tally{universe: u}, make([][]float64, max(1, len(u.Sizes)*int(count(u.how.ByRegulator))))
	for _, level := range levels {
		byRanking[level.ranking] = append(byRanking[level.ranking], level.score)
	}
	for _, scores := range byRanking {
		t.levels = append(t.levels, newLadder(scores))
	}
	return t.Blank()
}

// Blank returns an empty tally of the same universe and levels.
func (t *Tally) Blank() *Tally {
	blank := &Tally{universe: t.universe, levels: t.levels, found: make([]findings, len(t.universe.Sizes))}
	for _, levels := range t.levels {
		blank.bands = append(blank.bands, make([]band, 2*len(levels.scores)+1))
	}
	return blank
}

// Add counts the calls that are in the universe. A pair may be called only
// once, and in an undirected universe, in only one direction.
func (t *Tally) Add(calls []Call) {
	hit := t.hit[:0]
	for i := range calls {
		call := &calls[i]
		pair, inside := t.universe.look(call.GenePair)
		if !inside {
			continue
		}
		ranking := t.universe.rankingOf(pair)
		at, tied := t.levels[ranking].find(call.level())
		band := &t.bands[ranking][2*at+int(count(tied))]
		if hit = append(hit, band); pair.edge {
			band.positives++
		}
		if call.Found {
			signed := pair.edge && call.Sign != grnq.UnknownSign && (pair.sign == grnq.Positive || pair.sign == grnq.Negative)
			t.found[pair.regulator].add(findings{1, count(pair.edge), count(signed), count(signed && call.Sign == pair.sign)})
		}
	}
	for _, band := range hit { // by themselves, so that their cache misses overlap
		band.pairs++
	}
	t.hit = hit
}

func count(is bool) int64 {
	if is {
		return 1
	}
	return 0
}

// Merge adds the counts of another tally of the same universe and levels.
func (t *Tally) Merge(other *Tally) {
	for ranking, bands := range other.bands {
		for i, b := range bands {
			t.bands[ranking][i].pairs += b.pairs
			t.bands[ranking][i].positives += b.positives
		}
	}
	for regulator, f := range other.found {
		t.found[regulator].add(f)
	}
}

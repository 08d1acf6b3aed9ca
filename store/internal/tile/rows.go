package tile

import (
	"slices"
	"strconv"

	"github.com/grnq/grnq"
)

// Flags packs the small facts of a row: the bits below, and a sign, two states
// and a tier that its methods unpack.
type Flags uint16

// The flags of a row.
const (
	// Best marks the best row of its regulator and target in the run: by tier,
	// then score, fewer conditions, having a direction, and the shorter lag.
	Best Flags = 1 << (8 + iota)
	// Directed is clear for a lag-0 condition whose genes could swap places.
	Directed
	// Mirrored marks the copy of an undirected condition that has its genes
	// swapped. It is an edge, but not a rule as mined.
	Mirrored
	// Given marks a pair that the run was given; see [grnq.Tested].
	Given
)

// PackFlags returns the flags that the methods of [Flags] unpack.
func PackFlags(c *grnq.Condition, outcome grnq.State, tier grnq.Tier) Flags {
	return Flags(c.Sign) | Flags(c.State)<<2 | Flags(outcome)<<4 | Flags(tier)<<6
}

// Sign returns the condition's sign.
func (f Flags) Sign() grnq.Sign { return grnq.Sign(f & 3) }

// State returns the state that the condition asks of its regulator, as mined.
func (f Flags) State() grnq.State { return grnq.State(f >> 2 & 3) }

// Outcome returns the state that the rule gives its target, as mined.
func (f Flags) Outcome() grnq.State { return grnq.State(f >> 4 & 3) }

// Tier returns the rule's tier.
func (f Flags) Tier() grnq.Tier { return grnq.Tier(f >> 6 & 3) }

// Columns is a set of the columns of [Rows].
type Columns uint16

// The columns, in their stored order.
const (
	TargetColumn Columns = 1 << iota
	RegulatorColumn
	IDColumn
	LagColumn
	FlagsColumn
	SizeColumn
	SupportColumn
	RankColumn
	ScoreColumn
	ConfidenceColumn
	PColumn
	QColumn
	CutColumn
	ExtraColumns
	TextColumn // what [Rows.Text] needs

	AllColumns = TextColumn<<1 - 1
)

// Rows is a batch of a run's rows, one for each condition of a rule, column by
// column. Columns that were not asked for are empty. The rows of one regulator
// and target are adjacent, best first.
//
// The zero value is ready to be read into, and reading reuses its memory.
type Rows struct {
	Len int

	Target, Regulator []grnq.GeneID
	ID                []uint32 // of the rule within its run, from 1
	Lag               []grnq.Lag
	Flags             []Flags
	Size              []uint8 // the rule's number of conditions
	Support           []int32
	// Rank is the place of the row's pair among the run's edges, by the score of
	// their best rows. It counts from 1, and equal scores share the worse rank.
	Rank                         []uint32
	Score, Confidence, P, Q, Cut []float64
	Extra                        [][]float64 // by the run's Extras, then row

	catalog   *grnq.Catalog
	terms     []term
	firstTerm []int32 // by row

	part   Part // being read; its Only holds the rows still to come
	passed int  // rows so far, before Only

	tile              tile // scratch
	body              body
	directory, record []byte
	scores            []float64
	chosen            []int32
	genes             []grnq.GeneIndex
	codes             []uint8
}

// term is a condition as it appears in a rule's text.
type term struct {
	gene  grnq.GeneID
	lag   grnq.Lag
	state grnq.State
}

func (r *Rows) reset(catalog *grnq.Catalog, extras int) {
	r.catalog, r.Len = catalog, 0
	r.Target, r.Regulator, r.ID, r.Lag = r.Target[:0], r.Regulator[:0], r.ID[:0], r.Lag[:0]
	r.Flags, r.Size, r.Support, r.Rank = r.Flags[:0], r.Size[:0], r.Support[:0], r.Rank[:0]
	r.Score, r.Confidence, r.P, r.Q, r.Cut = r.Score[:0], r.Confidence[:0], r.P[:0], r.Q[:0], r.Cut[:0]
	r.terms, r.firstTerm = r.terms[:0], r.firstTerm[:0]
	r.tile.floats = slices.Grow(r.tile.floats[:0], commonFloats+extras)[:commonFloats+extras]
	r.Extra = slices.Grow(r.Extra[:0], extras)[:extras]
	for i := range r.Extra {
		r.Extra[i] = r.Extra[i][:0]
	}
}

// take decodes the chosen rows of r.tile onto the end of the batch.
func (r *Rows) take(want Columns, rows choice, ids []grnq.GeneID) {
	t := &r.tile
	r.Len += rows.count
	if want&TargetColumn != 0 {
		r.Target = appendGenes(r.Target, &t.ints[targetInts], rows, ids)
	}
	if want&RegulatorColumn != 0 {
		r.Regulator = appendGenes(r.Regulator, &t.ints[regulatorInts], rows, ids)
	}
	if want&IDColumn != 0 {
		r.ID = appendInts(r.ID, &t.ints[idInts], rows, 1)
	}
	if want&LagColumn != 0 {
		r.Lag = appendInts(r.Lag, &t.ints[lagInts], rows, -1)
	}
	if want&FlagsColumn != 0 {
		r.Flags = appendInts(r.Flags, &t.ints[flagsInts], rows, 0)
	}
	if want&SizeColumn != 0 {
		r.Size = appendInts(r.Size, &t.ints[sizeInts], rows, 0)
	}
	if want&SupportColumn != 0 {
		r.Support = appendInts(r.Support, &t.ints[supportInts], rows, -1)
	}
	if want&RankColumn != 0 {
		r.Rank = appendInts(r.Rank, &t.ints[rankInts], rows, 0)
	}
	for i, list := range [commonFloats]*[]float64{&r.Score, &r.Confidence, &r.P, &r.Q, &r.Cut} {
		if want&(ScoreColumn<<i) != 0 {
			*list = appendFloats(*list, &t.floats[i], rows, &r.codes)
		}
	}
	if want&ExtraColumns != 0 {
		for i := range r.Extra {
			r.Extra[i] = appendFloats(r.Extra[i], &t.floats[commonFloats+i], rows, &r.codes)
		}
	}
	if want&TextColumn != 0 {
		r.takeTerms(rows, ids)
	}
}

func (r *Rows) takeTerms(rows choice, ids []grnq.GeneID) {
	t := &r.tile
	if size := &t.ints[sizeInts]; size.width == 0 && size.base == 1 {
		r.firstTerm, _ = grow(r.firstTerm, rows.count) // no row has any
		return
	}
	row, first := 0, 0 // a row of the tile, and its first term
	termsOf := func(row int) int {
		if size := int(t.ints[sizeInts].intAt(row)); size > 1 {
			return size
		}
		return 0
	}
	for i := range rows.count {
		if rows.some != nil {
			i = int(rows.some[i])
		}
		for ; row < i; row++ {
			first += termsOf(row)
		}
		r.firstTerm = append(r.firstTerm, int32(len(r.terms)))
		for at := first; at < first+termsOf(row); at++ {
			shape := t.terms[termShapeInts].intAt(at)
			r.terms = append(r.terms, term{ids[t.terms[termGeneInts].intAt(at)], grnq.Lag(shape>>2) - 1, grnq.State(shape & 3)})
		}
	}
}

// Text puts the whole rule of a row into words, as it was mined:
// "CLB6(t-1) up & SIC1(t-2) down => CLN2(t) down". It needs TextColumn.
func (r *Rows) Text(i int) string {
	flags, regulator, target := r.Flags[i], r.Regulator[i], r.Target[i]
	if flags&Mirrored != 0 {
		regulator, target = target, regulator
	}
	terms := []term{{regulator, r.Lag[i], flags.State()}}
	if r.Size[i] > 1 {
		terms = r.terms[r.firstTerm[i]:][:r.Size[i]]
	}
	text := make([]byte, 0, 96)
	for n, t := range terms {
		if n > 0 {
			text = append(text, " & "...)
		}
		text = t.appendTo(text, r.catalog)
	}
	outcome := term{target, min(0, r.Lag[i]), flags.Outcome()}
	return string(outcome.appendTo(append(text, " => "...), r.catalog))
}

func (t term) appendTo(text []byte, catalog *grnq.Catalog) []byte {
	text = append(text, catalog.Name(t.gene)...)
	switch {
	case t.lag == 0:
		text = append(text, "(t)"...)
	case t.lag > 0:
		text = append(strconv.AppendInt(append(text, "(t-"...), int64(t.lag), 10), ')')
	}
	if t.state != grnq.NoState {
		text = append(append(text, ' '), t.state.String()...)
	}
	return text
}

package build

import (
	"cmp"
	"math"
	"slices"

	"github.com/grnq/grnq"
)

// record is the form in which a rule waits until its run is complete: words that
// are read where they lie, and hold no pointer. The slice may run on past the rule.
//
//	head, score, conditions, their cuts, confidence, p, q, extras
//
// The cuts are left out if none is known, and so is each of the next three.
type record []uint64

// head holds a rule's outcome, tier, the bits below, its number of conditions,
// its length in words and its support.
type head uint64

const (
	withCuts head = 1 << (4 + iota)
	withConfidence
	withP
	withQ
)

func (h head) outcome() grnq.State { return grnq.State(h & 3) }
func (h head) tier() grnq.Tier     { return grnq.Tier(h >> 2 & 3) }
func (h head) size() int           { return int(uint8(h >> 8)) }
func (h head) words() int          { return int(uint16(h >> 16)) }
func (h head) support() int32      { return int32(h >> 32) }

// The places of the words that may be left out, and of the extras.
func (h head) confidenceAt() int { return 2 + h.size()<<(h/withCuts&1) }
func (h head) pAt() int          { return h.confidenceAt() + int(h/withConfidence&1) }
func (h head) qAt() int          { return h.pAt() + int(h/withP&1) }
func (h head) extrasAt() int     { return h.qAt() + int(h/withQ&1) }

func known(x float64) bool { return !grnq.IsUnknown(x) }

func headOf(rule *grnq.Rule) head {
	h := head(rule.Outcome&3) | head(rule.Tier&3)<<2 | head(len(rule.Conditions))<<8 | head(max(rule.Support, grnq.UnknownSupport))<<32
	for i := range rule.Conditions {
		if known(rule.Conditions[i].Cut) {
			h |= withCuts
		}
	}
	if known(rule.Confidence) {
		h |= withConfidence
	}
	if known(rule.P) {
		h |= withP
	}
	if known(rule.Q) {
		h |= withQ
	}
	return h | head(h.extrasAt()+len(rule.Extra))<<16
}

// set fills a record of the length that h gives.
func (r record) set(h head, rule *grnq.Rule) {
	r[0], r[1] = uint64(h), math.Float64bits(rule.Score)
	at := 2
	put := func(present head, x float64) {
		if h&present != 0 {
			r[at] = math.Float64bits(x)
			at++
		}
	}
	for i := range rule.Conditions {
		c := &rule.Conditions[i]
		r[at] = uint64(c.Regulator)<<32 | uint64(c.Lag-grnq.UnknownLag)<<4 | uint64(c.State&3)<<2 | uint64(c.Sign&3)
		at++
	}
	for i := range rule.Conditions {
		if cut := rule.Conditions[i].Cut; known(cut) {
			put(withCuts, cut)
		} else {
			put(withCuts, grnq.Unknown()) // of all NaNs, the one that is stored
		}
	}
	put(withConfidence, rule.Confidence)
	put(withP, rule.P)
	put(withQ, rule.Q)
	for i, x := range rule.Extra {
		r[at+i] = math.Float64bits(x)
	}
}

func (r record) head() head                { return head(r[0]) }
func (r record) score() float64            { return math.Float64frombits(r[1]) }
func (r record) condition(i int) condition { return condition(r[2+i]) }
func (r record) cut(i int) float64         { return r.optional(withCuts, 2+r.head().size()+i) }
func (r record) confidence() float64       { return r.optional(withConfidence, r.head().confidenceAt()) }
func (r record) p() float64                { return r.optional(withP, r.head().pAt()) }
func (r record) q() float64                { return r.optional(withQ, r.head().qAt()) }
func (r record) extras() []uint64          { return r[r.head().extrasAt():r.head().words()] }

func (r record) optional(present head, at int) float64 {
	if head(r[0])&present == 0 {
		return math.NaN()
	}
	return math.Float64frombits(r[at])
}

// renumber maps the genes of the conditions.
func (r record) renumber(genes []grnq.GeneIndex) {
	for i := range r.head().size() {
		r[2+i] = uint64(genes[r.condition(i).regulator()])<<32 | uint64(uint32(r[2+i]))
	}
}

func (r record) setTier(tier grnq.Tier) { r[0] = r[0]&^(3<<2) | uint64(tier)<<2 }

// lag is [grnq.Rule.Lag].
func (r record) lag() grnq.Lag {
	lag := grnq.UnknownLag
	for i := range r.head().size() {
		lag = max(lag, r.condition(i).lag())
	}
	return lag
}

// condition is a [grnq.Condition] without its cut. Conditions sort as numbers
// do: by regulator, lag, state and sign.
type condition uint64

func (c condition) regulator() grnq.GeneIndex { return grnq.GeneIndex(c >> 32) }
func (c condition) lag() grnq.Lag             { return grnq.Lag(c>>4) + grnq.UnknownLag }
func (c condition) state() grnq.State         { return grnq.State(c >> 2 & 3) }
func (c condition) sign() grnq.Sign           { return grnq.Sign(c & 3) }

// compareRules is a total order on what rules say, once the table has graded them.
func compareRules(x, y record, table *qTable) int {
	a, b := x.head(), y.head()
	for i := range min(a.size(), b.size()) {
		if c, d := x.condition(i), y.condition(i); c != d {
			return cmp.Compare(c, d)
		}
		if order := cmp.Compare(x.cut(i), y.cut(i)); order != 0 {
			return order
		}
	}
	if a.size() != b.size() {
		return a.size() - b.size()
	}
	return cmp.Or(cmp.Compare(a.outcome(), b.outcome()), cmp.Compare(b.tier(), a.tier()), cmp.Compare(y.score(), x.score()),
		cmp.Compare(b.support(), a.support()), cmp.Compare(y.confidence(), x.confidence()),
		cmp.Compare(x.p(), y.p()), cmp.Compare(table.of(x.p(), x.q()), table.of(y.p(), y.q())),
		slices.CompareFunc(x.extras(), y.extras(), func(v, w uint64) int { return cmp.Compare(math.Float64frombits(v), math.Float64frombits(w)) }))
}

package build

import (
	"math"
	"slices"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/wire"
)

// The form in which an unfinished run's rules are saved. Quantities that are
// unknown take no room.
const (
	hasSupport = 1 << (4 + iota)
	hasConfidence
	hasP
	hasQ

	hasCut = 1 << 4 // in a condition's bits
)

func writeKnown(w *wire.Writer, x float64) {
	if known(x) {
		w.Float(x)
	}
}

func readKnown(r *wire.Reader, present byte) float64 {
	if present == 0 {
		return grnq.Unknown()
	}
	return r.Float()
}

func writeRule(w *wire.Writer, rule record) {
	h := rule.head()
	w.Byte(byte(h.outcome()) | byte(h.tier())<<2 |
		wire.Bit[byte](h.support() >= 0, hasSupport) | wire.Bit[byte](h&withConfidence != 0, hasConfidence) |
		wire.Bit[byte](h&withP != 0, hasP) | wire.Bit[byte](h&withQ != 0, hasQ))
	w.Float(rule.score())
	if h.support() >= 0 {
		w.Int(int(h.support()))
	}
	writeKnown(w, rule.confidence())
	writeKnown(w, rule.p())
	writeKnown(w, rule.q())
	w.Byte(byte(h.size()))
	for i := range h.size() {
		c, cut := rule.condition(i), rule.cut(i)
		w.Uint32(uint32(c.regulator()))
		w.Int(int(c.lag() - grnq.UnknownLag))
		w.Byte(byte(c.sign()) | byte(c.state())<<2 | wire.Bit[byte](known(cut), hasCut))
		writeKnown(w, cut)
	}
	w.Byte(byte(len(rule.extras())))
	for _, x := range rule.extras() {
		w.Float(math.Float64frombits(x))
	}
}

// arena holds the conditions and extras of decoded rules until it is reset.
type arena struct {
	conditions []grnq.Condition
	extras     []float64
}

func (a *arena) reset() { a.conditions, a.extras = a.conditions[:0], a.extras[:0] }

// extend lengthens a list by one item, all of whose fields the caller must set.
// That is several times quicker than to build the item and then append a copy.
func extend[T any](list *[]T) *T {
	n := len(*list)
	if n == cap(*list) {
		*list = slices.Grow(*list, n+1)
	}
	*list = (*list)[:n+1]
	return &(*list)[n]
}

func (a *arena) readRule(r *wire.Reader, rule *grnq.Rule) {
	bits := r.Byte()
	rule.Outcome, rule.Tier, rule.Score = grnq.State(bits&3), grnq.Tier(bits>>2&3), r.Float()
	rule.Support = grnq.UnknownSupport
	if bits&hasSupport != 0 {
		rule.Support = int32(r.Int())
	}
	rule.Confidence, rule.P, rule.Q = readKnown(r, bits&hasConfidence), readKnown(r, bits&hasP), readKnown(r, bits&hasQ)
	first := len(a.conditions)
	for range r.Byte() {
		c := extend(&a.conditions)
		c.Regulator, c.Lag = grnq.GeneIndex(r.Uint32()), grnq.Lag(r.Int())+grnq.UnknownLag
		bits := r.Byte()
		c.Sign, c.State, c.Cut = grnq.Sign(bits&3), grnq.State(bits>>2&3), readKnown(r, bits&hasCut)
	}
	rule.Conditions = a.conditions[first:]
	first = len(a.extras)
	for range r.Byte() {
		a.extras = append(a.extras, r.Float())
	}
	rule.Extra = a.extras[first:]
}

// Save appends to w all that the buffer holds of one target.
func Save(w *wire.Writer, b *Buffer, target grnq.GeneIndex) error {
	w.Int(int(target))
	w.Text(b.details[target])
	w.Int(len(b.null[target]))
	for _, counts := range b.null[target] {
		w.Int(len(counts))
		for _, n := range counts {
			w.Int(int(n))
		}
	}
	var err error
	b.saving, err = b.spool.read(b.saving[:0], target, (*[]byte)(&b.saved))
	b.saved = b.saved[:0]
	for rule := record(b.saving); len(rule) > 0 && err == nil; rule = rule[rule.head().words():] {
		writeRule(&b.saved, rule)
	}
	w.Bytes(b.saved)
	return err
}

func (a *arena) readTarget(r *wire.Reader) *grnq.TargetRules {
	t := &grnq.TargetRules{Target: grnq.GeneIndex(r.Int()), Detail: r.Text()}
	for range r.Count(1) {
		counts := make([]int32, r.Count(1))
		for i := range counts {
			counts[i] = int32(r.Int())
		}
		t.Null = append(t.Null, counts)
	}
	for records := wire.NewReader(r.Bytes()); records.More(); {
		a.readRule(records, extend(&t.Rules))
	}
	return t
}

// Restore adds to a buffer the saved targets that are not yet done, marks them,
// and counts them. Malformed bytes are the reader's error.
func Restore(saved *wire.Reader, b *Buffer, done []bool) (added int, err error) {
	var a arena
	for saved.More() && err == nil {
		a.reset()
		if t := a.readTarget(saved); saved.Err() == nil && !done[t.Target] {
			done[t.Target], added, err = true, added+1, b.AddTarget(t)
		}
	}
	return added, err
}

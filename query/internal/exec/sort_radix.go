package exec

import (
	"math/bits"
	"slices"
)

// lead is the ordinals of a record in two keys, which settle most comparisons
// without a visit to the record.
type lead [2]uint64

// leading returns the first keys that a lead can hold.
func (l *Layout) leading(keys []Key) []Key {
	n := 0
	for n < min(len(lead{}), len(keys)) && l.columns[keys[n].Column].Text == nil {
		n++
	}
	return keys[:n]
}

func (l *Layout) leadOf(leading []Key, numbers []float64) (first lead) {
	for k, key := range leading {
		first[k] = key.ordinal(numbers[l.slots[key.Column]])
	}
	return first
}

// entry is a record's place in an order.
type entry struct {
	lead   lead
	record int
}

// few entries are sorted by comparing them.
const few = 24

// sortEntries puts the entries of some of the records in order, two keys at a time.
func (r *Records) sortEntries(entries []entry, keys []Key) {
	l := r.layout
	leading := len(l.leading(keys))
	for i := range entries {
		entries[i].lead = l.leadOf(keys[:leading], r.numbers[entries[i].record*l.numbers:])
	}
	compareRest := func(a, b entry) int { return l.compare(keys[leading:], r.at(a.record), r.at(b.record)) }
	dealEntries(entries, func(tied []entry) {
		if len(tied) > few && leading > 0 {
			r.sortEntries(tied, keys[leading:])
		} else {
			slices.SortFunc(tied, compareRest)
		}
	})
}

func (l lead) before(other lead) bool { return l[0] < other[0] || l[0] == other[0] && l[1] < other[1] }

// insertEntries is dealEntries for a few.
func insertEntries(entries []entry, settle func([]entry)) {
	for i := 1; i < len(entries); i++ {
		e, at := entries[i], i
		for ; at > 0 && e.lead.before(entries[at-1].lead); at-- {
			entries[at] = entries[at-1]
		}
		entries[at] = e
	}
	for first, end := 0, 1; end <= len(entries); end++ {
		if end < len(entries) && entries[end].lead == entries[first].lead {
			continue
		}
		if end-first > 1 {
			settle(entries[first:end])
		}
		first = end
	}
}

// dealEntries moves entries into buckets, in place, by the first eight bits in which their
// leads differ, and so on. It leaves to settle those that have equal leads.
func dealEntries(entries []entry, settle func([]entry)) {
	if len(entries) <= few {
		insertEntries(entries, settle)
		return
	}
	var differ lead
	for i := range entries {
		differ[0] |= entries[i].lead[0] ^ entries[0].lead[0]
		differ[1] |= entries[i].lead[1] ^ entries[0].lead[1]
	}
	word := one(differ[0] == 0)
	if differ[word] == 0 {
		settle(entries)
		return
	}
	shift := max(0, bits.Len64(differ[word])-8)
	var next, end [256]int
	for i := range entries {
		end[uint8(entries[i].lead[word]>>shift)]++
	}
	for bucket := 1; bucket < len(end); bucket++ {
		next[bucket] = end[bucket-1]
		end[bucket] += end[bucket-1]
	}
	// Every swap settles one entry. The one that it displaces waits for a later
	// sweep, so that no swap depends on the one before.
	for unsettled := true; unsettled; {
		unsettled = false
		for bucket := range end {
			for at := next[bucket]; at < end[bucket]; at++ {
				home := &next[uint8(entries[at].lead[word]>>shift)]
				entries[at], entries[*home] = entries[*home], entries[at]
				*home++
				unsettled = true
			}
		}
	}
	start := 0
	for _, stop := range end {
		if stop-start > 1 {
			dealEntries(entries[start:stop], settle)
		}
		start = stop
	}
}

package exec

import (
	"math"
	"slices"
)

// codesOf gives each row a number of so many bits that stands for its keys, if these
// are all unknown or small whole numbers, as lags and the codes of words are. Each
// key has an equal share of the bits, and takes its value plus 1 there, or 0 if it
// is unknown. A row whose keys do not fit gets -1.
func codesOf(spare []int, bits int, s *Scratch, columns []Column, b Batch, rows Rows) []int {
	width := bits / max(1, len(columns))
	codes := slices.Grow(spare[:0], len(rows))[:len(rows)]
	clear(codes)
	for c, column := range columns {
		if key := (keyPlace{shift: uint(c * width), most: 1<<width - 1}); column.coding != nil {
			column.coding(b, rows, key, codes)
		} else {
			codeNumbers(s.Read(column, b, rows), key, codes)
		}
	}
	return codes
}

// smallGroups counts, in a plain array, the rows whose keys have a short code.
type smallGroups struct {
	counts []int64
	places []int // in place of counts, if there are summaries: where the group is in its feed, plus 1, or 0
	codes  []int // scratch, by row
}

const smallGroupBits = 16

// locate returns the position of each row's group, or -1.
func (g *smallGroups) locate(s *Scratch, columns []Column, b Batch, rows Rows) []int {
	g.codes = codesOf(g.codes, smallGroupBits, s, columns, b, rows)
	return g.codes
}

// known finds the places of groups by their positions, as far as the first that has none.
func (g *smallGroups) known(positions, places []int) int {
	noted, places := g.places, places[:len(positions)]
	for i, at := range positions {
		if uint(at) >= uint(len(noted)) || noted[at] == 0 {
			return i
		}
		places[i] = noted[at] - 1
	}
	return len(positions)
}

// add counts the rows that fit, and returns the others.
func (g *smallGroups) add(s *Scratch, columns []Column, b Batch, rows Rows) Rows {
	others := rows[:0]
	for i, at := range g.locate(s, columns, b, rows) {
		if at < 0 {
			others = append(others, rows[i])
			continue
		}
		if at >= len(g.counts) {
			extend(&g.counts, at+1-len(g.counts))
		}
		g.counts[at]++
	}
	return others
}

// appendTo adds each group, with its count last, to some records.
func (g *smallGroups) appendTo(groups *Records) {
	cells := make([]float64, groups.layout.numbers)
	keys := len(cells) - 1
	for at, count := range g.counts {
		if count == 0 {
			continue
		}
		width := smallGroupBits / keys
		for c := range keys {
			if cells[c] = float64(at>>(c*width)&(1<<width-1) - 1); cells[c] < 0 {
				cells[c] = math.NaN()
			}
		}
		cells[keys] = float64(count)
		groups.add(Record{numbers: cells})
	}
}

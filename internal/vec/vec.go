// Package vec holds the inner loops that several packages share, or that are worth
// writing in assembly. Those have an AVX2 form, chosen when the processor has it, and a
// portable form that gives the same bits. The build tag purego leaves the assembly out.
package vec

import (
	"math"
	"math/bits"
	"slices"
)

const (
	// One is what a dot product of 1 comes to in [Panel.Dots]. No result
	// reaches 1<<14.
	One = unit * unit >> 16
	// Queries is the number of vectors that [Panel.Dots] takes at once.
	Queries = 4

	unit      = 32000 // leaves room in an int16, and in the sums, for rounding
	blockRows = 16    // two registers of eight sums
	maskRows  = 64
)

// Fixed returns a number from -1 to 1 in fixed point.
func Fixed(x float64) int16 { return int16(math.RoundToEven(x * unit)) }

// Panel holds rows of at most unit length in fixed point, for quick approximate
// dot products of all of them with a few vectors. Whole numbers take a quarter of
// the cache that float64 would, and add up exactly in any order.
type Panel struct {
	// cells is ordered by block of rows, pair of columns, row (the even ones first), column.
	cells []int16
	rows  int // rounded up to whole masks
	width int // rounded up to whole pairs
}

// NewPanel returns a panel of zeros. The width is from 1 to a million.
func NewPanel(rows, width int) *Panel {
	p := &Panel{rows: Padded(rows), width: width + width%2}
	p.cells = make([]int16, p.rows*p.width)
	return p
}

// Rows returns the number of rows, with those of zeros that pad the panel.
func (p *Panel) Rows() int { return p.rows }

// Slack bounds the error of a dot product, in units of 1/[One].
func (p *Panel) Slack() int16 {
	rounding := math.Sqrt(float64(p.width)) / 2
	return int16((2*unit*rounding+rounding*rounding)/(1<<16)) + 2
}

// Set fills in one row, whose Euclidean length must not exceed 1.
func (p *Panel) Set(row int, values []float64) {
	cells := p.cells[row/blockRows*blockRows*p.width+placeInBlock(row%blockRows):]
	for i, x := range values {
		cells[i>>1*2*blockRows+i&1] = Fixed(x)
	}
}

func placeInBlock(row int) int { return row&1*blockRows + row&^1 }

// Dots sets sizes[q*Rows()+i] to the absolute dot product of row i with query q, and
// raises the same element of best to that where it is greater. No query's Euclidean
// length may exceed 1, and an empty one counts as zeros.
func (p *Panel) Dots(sizes, best []int16, queries *[Queries][]float64) {
	dots(sizes[:Queries*p.rows], best[:Queries*p.rows], p.cells, p.weights(queries))
}

// weights are ordered by pair of columns, query, column.
func (p *Panel) weights(queries *[Queries][]float64) []int16 {
	weights := make([]int16, Queries*p.width)
	for q, query := range queries {
		for i, x := range query {
			weights[(i>>1*Queries+q)*2+i&1] = Fixed(x)
		}
	}
	return weights
}

func dotsPortable(sizes, best, cells, weights []int16) {
	rows, width := len(best)/Queries, len(weights)/Queries
	for first := 0; first < rows; first += blockRows {
		for q := range Queries {
			var sums [blockRows]int32
			for i := 0; i < width; i += 2 {
				a, b := int32(weights[i*Queries+2*q]), int32(weights[i*Queries+2*q+1])
				pairs := (*[2 * blockRows]int16)(cells[first*width+i*blockRows:])
				for k := range sums {
					sums[k] += a*int32(pairs[2*k]) + b*int32(pairs[2*k+1])
				}
			}
			for row := range blockRows {
				at, dot := q*rows+first+row, int16(sums[placeInBlock(row)/2]>>16)
				sizes[at] = max(dot, -dot)
				best[at] = max(best[at], sizes[at])
			}
		}
	}
}

// Marks is a choice among some rows, whose number is from [Padded].
type Marks []uint64

// Padded rounds a number of rows up to one that [Marks] takes.
func Padded(rows int) int { return (rows + maskRows - 1) / maskRows * maskRows }

// Highest chooses the rows whose size comes within margin of the n greatest, and a few
// others. Sizes are from 0 up to 1<<14.
func (m *Marks) Highest(sizes []int16, n int, margin int16) {
	var reached int16 // by n rows, or by all
	for step := int16(1 << 13); step > 0; step /= 2 {
		if rows := m.atLeast(sizes, reached+step); rows >= n {
			if reached += step; rows <= n+n/16 {
				break
			}
		}
	}
	m.atLeast(sizes, reached-margin)
}

// atLeast chooses the rows whose size is at least least, and counts them.
func (m *Marks) atLeast(sizes []int16, least int16) int {
	*m = slices.Grow((*m)[:0], len(sizes)/maskRows)[:len(sizes)/maskRows]
	return mark(*m, sizes, least)
}

// Append appends the chosen rows, in order. It is quick where about one in 64 is chosen.
func (m Marks) Append(rows []int32) []int32 {
	for block, mask := range m {
		first, end := int32(block*maskRows), len(rows)+bits.OnesCount64(mask)
		// Three are written whether they are there or not, which spares most branches.
		for more := true; more; more = mask != 0 {
			second := mask & (mask - 1)
			third := second & (second - 1)
			rows = append(rows, first+int32(bits.TrailingZeros64(mask)), first+int32(bits.TrailingZeros64(second)), first+int32(bits.TrailingZeros64(third)))
			mask = third & (third - 1)
		}
		rows = rows[:end]
	}
	return rows
}

func markPortable(masks []uint64, sizes []int16, least int16) (count int) {
	for block := range masks {
		var mask uint64
		for row, size := range (*[maskRows]int16)(sizes[block*maskRows:]) {
			mask |= uint64(int64(least)-1-int64(size)) >> 63 << row
		}
		masks[block], count = mask, count+bits.OnesCount64(mask)
	}
	return count
}

package exec

import (
	"math"
	"sync"
)

// Column reads one field of a batch. Exactly one of Numbers and Text is set.
type Column struct {
	// Numbers writes the cell of rows[i] to out[i].
	Numbers func(b Batch, rows Rows, out []float64)
	Text    func(b Batch, row int32) string

	// A column that knows how a batch holds its cells may have a shortcut past Numbers.
	cells   func(Batch) []float64
	keeping func(test func(float64) bool) Filter
	coding  func(b Batch, rows Rows, key keyPlace, codes []int)
}

// Floats returns the column of numbers that a batch holds by row.
func Floats[B Batch](cells func(B) []float64) Column {
	return Column{
		Numbers: func(b Batch, rows Rows, out []float64) { pick(cells(b.(B)), rows, out) },
		cells:   func(b Batch) []float64 { return cells(b.(B)) },
	}
}

// Wholes is [Floats] for whole numbers, none of them unknown.
func Wholes[B Batch, T ~uint32](cells func(B) []T) Column {
	return Column{
		Numbers: func(b Batch, rows Rows, out []float64) { pick(cells(b.(B)), rows, out) },
		coding:  func(b Batch, rows Rows, key keyPlace, codes []int) { codeWholes(cells(b.(B)), rows, key, codes) },
	}
}

// tableSize bounds the keys of a [Tabled] column.
const tableSize = 1 << 12

// tableKey is a small number. Only its lowest 12 bits count, so -1 is 4095.
type tableKey interface{ ~uint8 | ~int16 | ~uint16 }

// Tabled returns a column whose cells depend only on a key that a batch holds by row.
// It works out a cell, or a filter's test, once for each key and not for each row.
func Tabled[B Batch, K tableKey](keys func(B) []K, cell func(K) float64) Column {
	table := sync.OnceValue(func() *[tableSize]float64 {
		var cells [tableSize]float64
		for key := range cells {
			cells[key] = cell(K(key))
		}
		return &cells
	})
	return Column{
		Numbers: func(b Batch, rows Rows, out []float64) { lookUp(keys(b.(B)), rows, table(), out) },
		keeping: func(test func(float64) bool) Filter {
			var passes [tableSize]uint8
			for key, x := range table() {
				passes[key] = uint8(one(test(x)))
			}
			return func(_ *Scratch, b Batch, rows Rows) Rows { return keepKeys(keys(b.(B)), rows, &passes) }
		},
	}
}

func pick[T ~uint32 | float64](cells []T, rows Rows, out []float64) {
	out = out[:len(rows)]
	for i, row := range rows {
		out[i] = float64(cells[row])
	}
}

func lookUp[K tableKey](keys []K, rows Rows, table *[tableSize]float64, out []float64) {
	out = out[:len(rows)]
	for i, row := range rows {
		out[i] = table[uint(keys[row])%tableSize]
	}
}

func keepKeys[K tableKey](keys []K, rows Rows, passes *[tableSize]uint8) Rows {
	n := 0
	for _, row := range rows {
		rows[n] = row
		n += int(passes[uint(keys[row])%tableSize])
	}
	return rows[:n]
}

// keyPlace is where one key lies in a code; see [codesOf].
type keyPlace struct{ shift, most uint }

func codeWholes[T ~uint32](cells []T, rows Rows, key keyPlace, codes []int) {
	codes = codes[:len(rows)]
	for i, row := range rows {
		codes[i] |= key.code(uint(cells[row]))
	}
}

func codeNumbers(cells []float64, key keyPlace, codes []int) {
	for i, x := range cells[:len(codes)] {
		if whole := int(x); float64(whole) == x {
			codes[i] |= key.code(uint(whole))
		} else if !math.IsNaN(x) {
			codes[i] = -1
		}
	}
}

func (k keyPlace) code(whole uint) int {
	if whole >= k.most {
		return -1
	}
	return int(whole+1) << (k.shift % 64)
}

package exec

import (
	"slices"
	"strings"

	"github.com/grnq/grnq/internal/stats"
)

// Layout says where a record keeps the cell of each of some columns.
type Layout struct {
	columns        []Column
	slots          []int // by column, a position among the numbers or among the texts
	numbers, texts int
}

// NewLayout lays out records that hold the columns.
func NewLayout(columns []Column) *Layout {
	l := &Layout{columns: columns}
	for _, c := range columns {
		count := &l.numbers
		if c.Text != nil {
			count = &l.texts
		}
		l.slots = append(l.slots, *count)
		*count++
	}
	return l
}

// Record is one row copied out of its batch.
type Record struct {
	numbers []float64
	texts   []string
}

func (r Record) clone() Record { return Record{slices.Clone(r.numbers), slices.Clone(r.texts)} }

// Number returns a record's cell in a column of numbers.
func (l *Layout) Number(r Record, column int) float64 { return r.numbers[l.slots[column]] }

// Text returns a record's cell in a column of text.
func (l *Layout) Text(r Record, column int) string { return r.texts[l.slots[column]] }

// Copied returns the reader of a column once it has been copied into [Records],
// as the one at a position in their layout.
func Copied(original Column, position int) Column {
	if original.Text != nil {
		return Column{Text: func(b Batch, row int32) string {
			r := b.(*Records)
			return r.texts[int(row)*r.layout.texts+r.layout.slots[position]]
		}}
	}
	return Column{Numbers: func(b Batch, rows Rows, out []float64) {
		r := b.(*Records)
		width, slot := r.layout.numbers, r.layout.slots[position]
		for i, row := range rows {
			out[i] = r.numbers[int(row)*width+slot]
		}
	}}
}

// Key is one step of an ordering. Unknown cells come last in either direction.
type Key struct {
	Column     int
	Descending bool
}

// ordinal maps a number to a word that sorts in the key's order, with NaN last.
func (k Key) ordinal(x float64) uint64 {
	if !k.Descending {
		x = -x
	}
	return ^stats.Ordinal(x)
}

func (l *Layout) compare(keys []Key, a, b Record) int {
	for _, key := range keys {
		slot := l.slots[key.Column]
		if l.columns[key.Column].Text != nil {
			if order := key.compareTexts(a.texts[slot], b.texts[slot]); order != 0 {
				return order
			}
		} else if x, y := a.numbers[slot], b.numbers[slot]; x != y {
			if x, y := key.ordinal(x), key.ordinal(y); x != y {
				return 2*one(x > y) - 1
			}
		}
	}
	return 0
}

func (k Key) compareTexts(a, b string) int {
	if k.Descending || a == "" || b == "" {
		a, b = b, a
	}
	return strings.Compare(a, b)
}

// Records is a [Batch] that holds its cells itself.
type Records struct {
	layout    *Layout
	numbers   []float64
	texts     []string
	count     int
	textBytes int
}

// Len returns the number of records.
func (r *Records) Len() int { return r.count }

func (r *Records) at(i int) Record {
	l := r.layout
	return Record{r.numbers[i*l.numbers : (i+1)*l.numbers], r.texts[i*l.texts : (i+1)*l.texts]}
}

// bytes estimates the memory in use.
func (r *Records) bytes() int { return 8*len(r.numbers) + 16*len(r.texts) + r.textBytes }

func (r *Records) reset() {
	r.numbers, r.texts, r.count, r.textBytes = r.numbers[:0], r.texts[:0], 0, 0
}

func (r *Records) add(record Record) {
	copy(extend(&r.numbers, len(record.numbers)), record.numbers)
	for _, text := range record.texts {
		r.texts = append(r.texts, text)
		r.textBytes += len(text)
	}
	r.count++
}

// copyRows appends rows of a batch that the layout's columns can read.
func (r *Records) copyRows(s *Scratch, b Batch, rows Rows) {
	l := r.layout
	numbers, texts := extend(&r.numbers, len(rows)*l.numbers), extend(&r.texts, len(rows)*l.texts)
	for c, column := range l.columns {
		slot := l.slots[c]
		if column.Text == nil {
			for i, x := range s.Read(column, b, rows) {
				numbers[i*l.numbers+slot] = x
			}
			continue
		}
		for i, row := range rows {
			text := column.Text(b, row)
			texts[i*l.texts+slot] = text
			r.textBytes += len(text)
		}
	}
	r.count += len(rows)
}

// extend lengthens a slice, doubling its room if it has too little, and returns the new part.
func extend[T any](s *[]T, n int) []T {
	old := len(*s)
	if old+n > cap(*s) {
		*s = slices.Grow(*s, max(n, old))
	}
	*s = (*s)[:old+n]
	return (*s)[old:]
}

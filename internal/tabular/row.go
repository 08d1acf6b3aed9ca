package tabular

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/grnq/grnq"
)

// layout is what the rows of one table share.
type layout struct {
	name      string
	separator byte
	decimal   Decimal
	margin    int // empty columns dropped from the left of a sheet
}

// Row is one row of a table. Columns count from 0, and from 1 in messages.
type Row struct {
	Cells    []string // without quotes or surrounding spaces
	Line     int      // where the row starts, from 1
	AfterGap bool     // an empty row came just before it

	layout  *layout
	numbers []float64 // by column, of the cells that [Reader.Each] has parsed; NaN for the others
}

// Cell returns a cell, or "" if the row has no such column.
func (r *Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// Pick copies the cells of some columns out of the reader's memory.
func (r *Row) Pick(columns []int) []string {
	cells := make([]string, len(columns))
	for i, column := range columns {
		cells[i] = strings.Clone(r.Cell(column))
	}
	return cells
}

// Width returns the number of cells up to the last one that is not empty.
func (r *Row) Width() int {
	n := len(r.Cells)
	for n > 0 && r.Cells[n-1] == "" {
		n--
	}
	return n
}

// Filled returns the number of cells that are not empty.
func (r *Row) Filled() int {
	n := 0
	for _, cell := range r.Cells {
		if cell != "" {
			n++
		}
	}
	return n
}

// Clone returns a copy that outlives the reader's next row.
func (r *Row) Clone() Row {
	clone := *r
	clone.Cells, clone.numbers = slices.Clone(r.Cells), nil
	return clone
}

// Number returns a cell's finite value, or NaN if the cell is missing.
func (r *Row) Number(column int) (float64, error) {
	if x, ok := r.Parsed(column); ok {
		return x, nil
	}
	x, err := r.Value(column)
	if math.IsInf(x, 0) {
		return 0, r.Errorf(column, "%s is not a finite number; correct the cell or leave it empty", Quote(r.Cell(column)))
	}
	return x, err
}

// Parsed returns a cell's value, if it is a plain number that [Reader.Each] has parsed.
func (r *Row) Parsed(column int) (x float64, ok bool) {
	if column < 0 || column >= len(r.numbers) {
		return 0, false
	}
	return r.numbers[column], !math.IsNaN(r.numbers[column])
}

// Value is like [Row.Number], but it also accepts infinities.
func (r *Row) Value(column int) (float64, error) {
	x, err := r.layout.decimal.Parse(r.Cell(column))
	if err != nil {
		return 0, r.Errorf(column, "%s %w", Quote(r.Cell(column)), err)
	}
	return x, nil
}

// IsNumber reports whether a cell holds a number, as opposed to text or a
// missing value.
func (r *Row) IsNumber(column int) bool {
	x, err := PointDecimal.Parse(r.Cell(column))
	return err == nil && !math.IsNaN(x)
}

// HasNumber reports whether any cell holds a number.
func (r *Row) HasNumber() bool {
	for column := range r.Cells {
		if r.IsNumber(column) {
			return true
		}
	}
	return false
}

// Find returns the column of the first of the names that this header row has,
// or -1. Names are compared by their [Key].
func (r *Row) Find(names ...string) int {
	keys := make([]string, len(r.Cells))
	for i, cell := range r.Cells {
		keys[i] = Key(cell)
	}
	for _, name := range names {
		if column := slices.Index(keys, Key(name)); column >= 0 {
			return column
		}
	}
	return -1
}

// Key reduces a column's name to its letters and digits in lower case, so that
// "Gene Symbol", "gene_symbol" and "#GeneSymbol" are one name.
func Key(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// WholeRow is the column of an error that concerns no single cell.
const WholeRow = -1

// Errorf returns an [*Error] at a cell of this row, or at [WholeRow].
func (r *Row) Errorf(column int, format string, args ...any) error {
	err := &Error{File: r.layout.name, Line: r.Line, Err: grnq.Advise(format, args...)}
	if column >= 0 {
		err.Column = r.layout.margin + column + 1
	}
	return err
}

// Locate places an error, if there is one, at this row.
func (r *Row) Locate(err error) error {
	if err == nil {
		return nil
	}
	return r.Errorf(WholeRow, "%w", err)
}

// Among reports whether a column's name is one of the space-separated keys.
func Among(name, keys string) bool {
	key := Key(name)
	return strings.Contains(keys, key) && slices.Contains(strings.Fields(keys), key)
}

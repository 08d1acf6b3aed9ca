package tabular

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

// Decimal is a table's decimal mark. It matters only for a number such as 1,234
// or 1.234, which can be read in two ways.
type Decimal uint8

// The decimal marks.
const (
	UnknownDecimal Decimal = iota // 1.234 is a fraction; 1,234 is an error
	PointDecimal                  // 1.234 is a fraction; 1,234 is a whole number
	CommaDecimal                  // 1,234 is a fraction; 1.234 is an error
)

var errNotNumber = errors.New("is not a number; correct the cell, or leave it empty if the value is missing")

// ErrAmbiguous is the fault of a number such as 1,234 that its table does not settle.
var ErrAmbiguous = errors.New("could hold a decimal mark or a thousands mark; save the file with decimal points and no thousands marks")

// IsMissing reports whether a cell is empty or a usual spelling of a missing
// value. Do not apply it to genes' names: flies have a gene called nan.
func IsMissing(cell string) bool {
	return cell == "" || len(cell) <= len("#DIV/0!") && spellsMissing(cell)
}

func spellsMissing(cell string) bool {
	if last := cell[len(cell)-1]; '0' <= last && last <= '9' { // as most numbers and names do
		return false
	}
	switch strings.ToUpper(cell) {
	case "NA", "N/A", "N.A.", "<NA>", "NAN", "-NAN", "NULL", "NONE", "ND", "N.D.", "MISSING",
		"-", "--", "---", "\u2013", "\u2014", ".", "?",
		"#N/A", "#NA", "#DIV/0!", "#NUM!", "#VALUE!", "#REF!", "#NAME?", "#NULL!":
		return true
	}
	return false
}

func (d Decimal) mark() byte {
	if d == CommaDecimal {
		return ','
	}
	return '.'
}

// Parse returns the float64 nearest to a cell's number, NaN for a missing
// value, or an infinity. Its error continues a sentence that starts with the cell.
func (d Decimal) Parse(cell string) (float64, error) {
	if x, n := parseDigits(cell, d.mark()); n == len(cell) && n > 0 {
		return x, nil
	}
	if IsMissing(cell) {
		return math.NaN(), nil
	}
	if d == CommaDecimal || !isPlain(cell) {
		var err error
		if cell, err = d.standardise(cell); err != nil {
			return 0, err
		}
	}
	x, err := strconv.ParseFloat(cell, 64)
	if err != nil {
		return 0, errNotNumber
	}
	return x, nil
}

// isPlain reports whether a cell has only the characters of a decimal number.
// strconv would also take hexadecimal and underscores.
func isPlain(cell string) bool {
	for i := range len(cell) {
		if c := cell[i]; c-'0' > 9 && c != '.' && c != '-' && c != '+' && c|' ' != 'e' {
			return false
		}
	}
	return true
}

// standardise rewrites a number with a decimal point and no thousands marks.
func (d Decimal) standardise(cell string) (string, error) {
	cell = strings.ReplaceAll(cell, "\u2212", "-")
	if word := strings.TrimLeft(cell, "+-"); strings.EqualFold(word, "inf") || strings.EqualFold(word, "infinity") {
		return cell, nil
	}
	whole, fraction := cell, ""
	if at := strings.LastIndexAny(cell, ".,"); at >= 0 {
		mark := cell[at : at+1]
		switch {
		case !isGrouped(cell, mark):
			whole, fraction = cell[:at], "."+cell[at+1:]
		case strings.Count(cell, mark) > 1, mark == "," && d == PointDecimal:
		case (mark == ",") == (d == CommaDecimal):
			whole, fraction = cell[:at], "."+cell[at+1:]
		default:
			return "", ErrAmbiguous
		}
		if fraction != "" && strings.Contains(whole, mark) {
			return "", errNotNumber
		}
	}
	for _, mark := range []string{",", ".", "\u00a0", "\u202f", "'"} {
		if isGrouped(whole, mark) {
			whole = strings.ReplaceAll(whole, mark, "")
		}
	}
	if !isPlain(whole + fraction) {
		return "", errNotNumber
	}
	return whole + fraction, nil
}

// isGrouped reports whether text is a whole number with mark between thousands.
func isGrouped(text, mark string) bool {
	first, rest, found := strings.Cut(strings.TrimLeft(text, "+-"), mark)
	if !found || len(first) > 3 || !IsDigits(first) || first[0] == '0' {
		return false
	}
	for group := range strings.SplitSeq(rest, mark) {
		if len(group) != 3 || !IsDigits(group) {
			return false
		}
	}
	return true
}

// findDecimal lets the numbers that can be read in only one way vote.
func findDecimal(rows []Row) Decimal {
	const enough = 1000
	var points, commas int
	for i := 0; i < len(rows) && points+commas < enough; i++ {
		for _, cell := range rows[i].Cells {
			at := strings.LastIndexAny(cell, ".,")
			if at < 0 || isGrouped(cell, cell[at:at+1]) {
				continue
			}
			if x, err := UnknownDecimal.Parse(cell); err != nil || math.IsNaN(x) {
				continue
			}
			if cell[at] == '.' {
				points++
			} else {
				commas++
			}
		}
	}
	switch {
	case commas > points:
		return CommaDecimal
	case points > 0:
		return PointDecimal
	case pointsMarkThousands(rows):
		return CommaDecimal
	}
	return UnknownDecimal
}

// pointsMarkThousands looks for a column with both 2.500 and 312: whatever wrote
// the one as a fraction would have written the other as 312.000.
func pointsMarkThousands(rows []Row) (found bool) {
	padded := map[int]bool{}
	for _, row := range rows {
		for column, cell := range row.Cells {
			switch {
			case strings.HasSuffix(cell, "0") && isGrouped(cell, "."):
				padded[column] = true
			case padded[column] && IsDigits(cell) && len(cell) > len("999"):
				return false
			case padded[column] && IsDigits(cell) && cell != "0" && cell != "1":
				found = true
			}
		}
	}
	return found
}

// IsDigits reports whether text is one or more digits and nothing else.
func IsDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

package tabular

import (
	"encoding/binary"
	"math"
	"math/bits"
	"strings"
)

// This file is the quick path for tables that are mostly plain numbers. It gives
// the same bits as strconv, and leaves every other spelling to [Decimal.Parse].

var powersOfTen = [...]uint64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
}

// parseDigits reads a number with no exponent and up to 19 digits from the start
// of text. It returns the bytes used, or 0.
func parseDigits(text string, mark byte) (float64, int) {
	if text == "" {
		return 0, 0
	}
	start := 0
	if text[0] == '-' { // a conditional move: in log ratios, a branch would be a coin toss
		start = 1
	}
	var mantissa uint64
	i := start
	for ; i < len(text) && text[i]-'0' < 10; i++ {
		mantissa = mantissa*10 + uint64(text[i]-'0')
	}
	digits, decimals := i-start, 0
	if i < len(text) && text[i] == mark {
		point := i
		for i++; i+8 <= len(text) && nonDigits(word(text[i:])^zeros) == 0; i += 8 {
			mantissa = mantissa*1e8 + eightDigits(word(text[i:])^zeros)
		}
		for ; i < len(text) && text[i]-'0' < 10; i++ {
			mantissa = mantissa*10 + uint64(text[i]-'0')
		}
		decimals = i - point - 1
	}
	if digits += decimals; digits == 0 || digits >= len(powersOfTen) {
		return 0, 0
	}
	var x float64
	if digits <= 15 { // both are exact in a float64, so their quotient is correctly rounded
		x = float64(int64(mantissa)) / float64(int64(powersOfTen[decimals]))
	} else {
		x = divide(mantissa, powersOfTen[decimals])
	}
	return math.Float64frombits(math.Float64bits(x) | uint64(start)<<63), i
}

// Eight bytes of text are worked on at once, as a word whose lowest byte is the first.
const (
	eachByte = 0x0101010101010101
	zeros    = '0' * eachByte
	highBits = 0x80 * eachByte
)

func word(text string) uint64 { return binary.LittleEndian.Uint64([]byte(text[:8])) }

// firstByte returns the place of a byte in a word, or 8.
func firstByte(w uint64, b byte) int {
	w ^= uint64(b) * eachByte
	return bits.TrailingZeros64((w-eachByte)&^w&highBits) >> 3
}

// nonDigits sets the high bit of each byte that is above 9. One above 137 may set that of the next too.
func nonDigits(w uint64) uint64 { return (w + (0x80-10)*eachByte | w) & highBits }

// eightDigits joins pairs of digits, then fours, then all.
func eightDigits(w uint64) uint64 {
	w = w * (1 + 10<<8) >> 8 & 0x00FF00FF00FF00FF
	w = w * (1 + 100<<16) >> 16 & 0x0000FFFF0000FFFF
	return w * (1 + 10000<<32) >> 32
}

// parseShort fills values from text for as long as its cells are plain numbers of up to eight bytes,
// which are most cells of most tables. It has no branch on their lengths, which cannot be foreseen.
func parseShort(text string, separator, mark byte, values []float64) (rest string, filled int) {
	at := 0
	for ; filled < len(values) && at+8 < len(text); filled++ {
		w := word(text[at:])
		size := firstByte(w, separator)
		var minus uint64
		if byte(w) == '-' {
			minus = 1
		}
		w = (w ^ zeros ^ minus*('-'^'0')) << ((64 - 8*size) & 63) // digits after leading zeros, and perhaps the mark
		point, used := nonDigits(w), int(minus)
		if point != 0 {
			before := point>>7 - 1
			if point&(point-1) != 0 || w&(point>>7*0xFF) != point>>7*uint64(mark^'0') {
				break
			}
			w, used = w&before<<8|w&^(before<<8|0xFF), used+1
		}
		if size <= used || text[at+size] != separator {
			break
		}
		x := float64(int64(eightDigits(w))) / shortPowers[bits.LeadingZeros64(point)/8&7]
		values[filled], at = math.Float64frombits(math.Float64bits(x)|minus<<63), at+size+1
	}
	return text[at:], filled
}

var shortPowers = [8]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7}

// divide returns the float64 nearest to a / b. It takes the quotient to at least
// 62 bits and sets the last if anything remains, so that one rounding is exact.
func divide(a, b uint64) float64 {
	aShift, bShift := bits.LeadingZeros64(a), bits.LeadingZeros64(b)
	a, b = a<<aShift, b<<bShift
	quotient, remainder := bits.Div64(a>>2, a<<62, b)
	scale := math.Float64frombits(uint64(1023+bShift-aShift-62) << 52)
	return float64(int64(quotient|min(remainder, 1))) * scale
}

// parseRun fills values from text, and reports whether it held just that many
// cells, each a finite number or missing. A quote is never part of either.
func (d Decimal) parseRun(text string, separator byte, values []float64) bool {
	mark := d.mark()
	for i, n := 0, 0; i < len(values); i++ {
		if n <= 8 { // the last cell was short, so the next may be
			rest, filled := parseShort(text, separator, mark, values[i:len(values)-1])
			text, i = rest, i+filled
		}
		var x float64
		x, n = parseDigits(text, mark)
		if n == 0 || n < len(text) && text[n] != separator {
			if n = strings.IndexByte(text, separator); n < 0 {
				n = len(text)
			}
			var err error
			if x, err = d.Parse(text[:n]); err != nil || math.Abs(x) > LargestValue {
				return false
			}
		}
		if values[i] = x; n == len(text) {
			return i == len(values)-1
		}
		text = text[n+1:]
	}
	return false
}

// LargestValue bounds a measurement, leaving room to square and add many.
const LargestValue = 1e100

// NextValues is [Reader.Next] for rows that have first cells of text and then
// numbers. If the row has just as many more cells as there are values, and each
// is missing or a number up to [LargestValue], it fills the values, leaves only
// the text in Cells, and sets filled. Otherwise Cells holds the whole row.
func (r *Reader) NextValues(first int, values []float64) (ok, filled bool) {
	r.first, r.values = first, values
	ok = r.Next()
	filled, r.values = r.filled, nil
	return ok, filled
}

// splitValues is the part of [Reader.NextValues] that handles one record.
func (r *Reader) splitValues(record string) bool {
	separator := r.layout.separator
	if r.values == nil || separator != '\t' && separator != ',' && separator != ';' || separator == r.layout.decimal.mark() {
		return false
	}
	r.Cells = r.Cells[:0]
	for range r.first {
		var cell string
		var more bool
		if cell, record, more = cutCell(record, separator); !more {
			return false
		}
		r.Cells = append(r.Cells, cell)
	}
	return r.Width() > 0 && r.layout.decimal.parseRun(record, separator, r.values)
}

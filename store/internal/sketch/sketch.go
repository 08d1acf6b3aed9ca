// Package sketch tells from a few genes' values whether two series hold the same
// measurements. Its verdict on a pair depends on nothing but that pair.
package sketch

import (
	"encoding/binary"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/stats"
	"github.com/grnq/grnq/internal/wire"
)

const (
	slots = 256 // the most genes in a sketch
	// MaxSamples bounds the work of comparing each sample with each. A series' later
	// samples are left out, and so are the series that begin after so many.
	MaxSamples = 2048
)

// Key is a hash of a gene's identity.
type Key = uint32

func slotOf(gene Key) int { return int(gene >> 24) }

// Choose returns the rows that a dataset's sketch is to hold: those with the least
// key of each slot. So datasets with much the same genes choose much the same.
func Choose(genes []Key) (rows []int) {
	rows = slices.Repeat([]int{-1}, slots)
	for row, gene := range genes {
		if least := &rows[slotOf(gene)]; *least < 0 || gene < genes[*least] {
			*least = row
		}
	}
	return slices.DeleteFunc(rows, func(row int) bool { return row < 0 })
}

// Dataset is the sketch of a dataset.
type Dataset struct {
	Genes  []Key // in order, at most one of each slot
	Series []Series
}

// Series is the sketch of a series.
type Series struct {
	// Digest is a hash of all its rows, which their names and order do not enter.
	Digest uint64

	steady, linear bool
	// Its numbers are written with so many decimals, or so many digits.
	decimals, digits int
	least, mean, top float64
	samples          []sample
}

type sample struct {
	point  int       // which of the series' times it is at; steady samples have one each
	values []float32 // by gene
	above  slotSet   // where its value is high for the gene
}

type slotSet [slots / 64]uint64

func (s *slotSet) add(gene Key) { s[slotOf(gene)/64] |= 1 << (slotOf(gene) % 64) }

// NewSeries sketches some rows of a series.
func NewSeries(series *grnq.Series, scale grnq.Scale, genes []Key, rows []grnq.GeneIndex) Series {
	s := Series{steady: series.Steady, linear: scale == grnq.Linear || scale == grnq.Counts}
	var known []float64
	point := 0
	for i := range min(len(series.Samples), MaxSamples) {
		if i > 0 && (series.Steady || series.Samples[i].Time != series.Samples[i-1].Time) {
			point++
		}
		values := make([]float32, len(rows))
		for gene, row := range rows {
			x := series.Row(row)[i]
			if values[gene] = float32(x); !grnq.IsUnknown(x) {
				known = append(known, x)
				s.mean += (x - s.mean) / float64(len(known))
			}
		}
		s.samples = append(s.samples, sample{point: point, values: values})
	}
	if len(known) > 0 {
		s.least, s.top = slices.Min(known), slices.Max(known)
		s.decimals, s.digits = precision(known)
	}
	all := make([]int, max(len(genes), len(s.samples)))
	for i := range all {
		all[i] = i
	}
	for i, column := range centreBoth(s.logs(all[:len(s.samples)], all[:len(genes)])) {
		for gene, x := range column {
			if x > 0 {
				s.samples[i].above.add(genes[gene])
			}
		}
	}
	return s
}

func (s *Series) points() int { return s.samples[len(s.samples)-1].point + 1 }

// precision returns how many decimals, and how many significant digits, suffice
// for nine in ten of the numbers that are not 0. The rest may be means of rows.
func precision(values []float64) (decimals, digits int) {
	const enough = 512
	var allDecimals, allDigits []int
	for i := 0; i < len(values); i += 1 + len(values)/enough {
		if values[i] != 0 {
			mantissa, power, _ := strings.Cut(strconv.FormatFloat(math.Abs(values[i]), 'e', -1, 64), "e")
			exponent, _ := strconv.Atoi(power)
			n := max(1, len(mantissa)-1)
			allDecimals, allDigits = append(allDecimals, max(0, n-1-exponent)), append(allDigits, n)
		}
	}
	if len(allDigits) == 0 {
		return 0, 1
	}
	slices.Sort(allDecimals)
	slices.Sort(allDigits)
	at := len(allDigits) * 9 / 10
	return allDecimals[at], allDigits[at]
}

// centreBoth takes from columns of samples each gene's mean, and then each sample's median.
func centreBoth(columns [][]float64) [][]float64 {
	for gene := range columns[0] {
		var sum, n float64
		for _, column := range columns {
			if !grnq.IsUnknown(column[gene]) {
				sum, n = sum+column[gene], n+1
			}
		}
		for _, column := range columns {
			column[gene] -= sum / n
		}
	}
	for _, column := range columns {
		centre(column)
	}
	return columns
}

// logs returns a column for each sample. A linear value of 0 or less is missing.
func (s *Series) logs(samples, genes []int) (columns [][]float64) {
	for _, i := range samples {
		column := make([]float64, len(genes))
		for at, gene := range genes {
			if column[at] = float64(s.samples[i].values[gene]); s.linear && column[at] > 0 {
				column[at] = math.Log2(column[at])
			} else if s.linear {
				column[at] = grnq.Unknown()
			}
		}
		columns = append(columns, column)
	}
	return columns
}

func centre(values []float64) {
	middle := stats.Median(slices.Clone(values))
	for i := range values {
		values[i] -= middle
	}
}

// Write appends the sketch to a blob.
func (d *Dataset) Write(w *wire.Writer) {
	w.Uint32s(d.Genes)
	w.Int(len(d.Series))
	for _, s := range d.Series {
		*w = le.AppendUint64(*w, s.Digest)
		w.Byte(wire.Bit[byte](s.steady, 1) | wire.Bit[byte](s.linear, 2))
		w.Int(s.decimals)
		w.Int(s.digits)
		w.Float(s.least)
		w.Float(s.mean)
		w.Float(s.top)
		w.Int(len(s.samples))
		for _, sample := range s.samples {
			w.Int(sample.point)
			for _, word := range sample.above {
				*w = le.AppendUint64(*w, word)
			}
			for _, x := range sample.values {
				w.Uint32(math.Float32bits(x))
			}
		}
	}
}

// Read is the inverse of [Dataset.Write].
func (d *Dataset) Read(r *wire.Reader) {
	word := func() uint64 { return uint64(r.Uint32()) | uint64(r.Uint32())<<32 }
	d.Genes = r.Uint32s()
	for range r.Count(1) {
		s := Series{Digest: word()}
		kind := r.Byte()
		s.steady, s.linear = kind&1 != 0, kind&2 != 0
		s.decimals, s.digits, s.least, s.mean, s.top = r.Int(), r.Int(), r.Float(), r.Float(), r.Float()
		s.samples = make([]sample, r.Count(4*len(d.Genes)+1))
		for i := range s.samples {
			at := &s.samples[i]
			at.point, at.above, at.values = r.Int(), slotSet{word(), word(), word(), word()}, make([]float32, len(d.Genes))
			for gene, number := 0, r.Take(4*len(d.Genes)); len(number) >= 4; gene, number = gene+1, number[4:] {
				at.values[gene] = math.Float32frombits(le.Uint32(number))
			}
		}
		d.Series = append(d.Series, s)
	}
}

var le = binary.LittleEndian

// Digester makes a [Series.Digest] of values that are given gene by gene.
type Digester struct {
	Samples int
	Sum     uint64
	row     uint64
	seen    int
}

// Add takes the next values, each as the eight little-endian bytes of a float64.
func (d *Digester) Add(values []byte) {
	row, seen := d.row, d.seen
	for at := 0; at+8 <= len(values); at += 8 {
		bits := binary.LittleEndian.Uint64(values[at : at+8 : at+8])
		if bits<<1-1 >= 0x7FF<<53 { // 0 and NaN have several forms
			bits = 1
		}
		row = (row ^ bits) * 0x9E3779B97F4A7C15
		row ^= row >> 32
		if seen++; seen == d.Samples {
			d.Sum, row, seen = d.Sum+row, 0, 0
		}
	}
	d.row, d.seen = row, seen
}

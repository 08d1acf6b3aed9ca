package grnq

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"hash"
	"math"
	"runtime"
	"slices"

	"github.com/grnq/grnq/internal/parallel"
)

// Scale says what kind of numbers a dataset holds.
type Scale uint8

// The scales. The zero Scale means that it is yet to be worked out.
const (
	LogRatio Scale = iota + 1
	Log
	Linear
	Counts
)

var scaleWords = []string{"", "log-ratio", "log", "linear", "counts"}

func (s Scale) String() string { return scaleWords[s] }

// ParseScale is the inverse of [Scale.String].
func ParseScale(text string) (Scale, error) { return parseWord[Scale]("scale", text, scaleWords) }

// Dataset is a table of genes by samples, divided into series.
type Dataset struct {
	Name    string
	Genes   []string // as ingested: distinct, and sorted by their bytes
	Series  []Series
	Scale   Scale
	Unit    Unit
	Sources []Source
	Notes   []string // what ingest did to the file's values, such as combining rows
	Tags    Tags
	Command Command // that made it
}

// Courses returns the series that are time courses.
func (d *Dataset) Courses() []Series {
	return slices.DeleteFunc(slices.Clone(d.Series), func(s Series) bool { return s.Steady })
}

// Series is one time course, or a group of steady-state samples.
type Series struct {
	Name    string
	Samples []Sample  // in order of time; replicates share a time
	Values  []float64 // gene by gene, see Row; Unknown where missing
	// Steady marks samples that are no time course. Each has Time 0.
	Steady    bool
	Perturbed []Perturbation // in every sample
	Tags      Tags           // its own, which lie over the dataset's
}

// Sample is one column of measurements.
type Sample struct {
	Name      string         `json:"name"`
	Time      float64        `json:"time"`                // minutes, unless the dataset has no unit
	Perturbed []Perturbation `json:"perturbed,omitempty"` // beyond those of its series
}

// Perturbation is a gene that the experimenter changed. It need not have been measured.
type Perturbation struct {
	Gene string           `json:"gene"` // as typed
	Kind PerturbationKind `json:"kind"`
}

func (p Perturbation) String() string { return p.Gene + " " + p.Kind.String() }

// PerturbationKind says what was done to a gene.
type PerturbationKind uint8

// The kinds of perturbation.
const (
	Knockout PerturbationKind = iota + 1
	Knockdown
	Overexpression
)

var perturbationWords = []string{"", "knockout", "knockdown", "overexpression"}

func (k PerturbationKind) String() string { return perturbationWords[k] }

// PerturbedIn returns all that was perturbed in one sample: the series' genes, then its own.
func (s *Series) PerturbedIn(sample int) []Perturbation {
	return slices.Concat(s.Perturbed, s.Samples[sample].Perturbed)
}

// Row returns one gene's value in each sample. It shares the series' memory.
func (s *Series) Row(gene GeneIndex) []float64 {
	n := len(s.Samples)
	return s.Values[int(gene)*n : (int(gene)+1)*n]
}

// Times returns the distinct times of the samples, in order.
func Times(samples []Sample) []float64 {
	times := make([]float64, len(samples))
	for i, sample := range samples {
		times[i] = sample.Time
	}
	return slices.Compact(times)
}

// Step returns the commonest interval between neighbouring times over all the
// given time courses, the smaller on a tie, or 0 if none has two times.
func Step(courses ...[]float64) float64 {
	counts := map[float64]int{}
	for _, times := range courses {
		for i := 1; i < len(times); i++ {
			counts[RoundTime(times[i]-times[i-1])]++
		}
	}
	step, most := 0.0, 0
	for interval, n := range counts {
		if n > most || n == most && interval < step {
			step, most = interval, n
		}
	}
	return step
}

// RoundTime removes the floating-point error that arithmetic leaves in a time.
func RoundTime(t float64) float64 { return math.Round(t*1e9) / 1e9 }

// Checksum identifies a series by its genes, times, values and perturbations: its
// name, its tags, its samples' names and the order of its replicates do not count.
// genes is the dataset's sorted gene list.
func (s *Series) Checksum(genes []string) Checksum {
	columns := s.columnChecksums()
	slices.SortFunc(columns, func(a, b Checksum) int { return bytes.Compare(a[:], b[:]) })
	text := appendStrings(nil, genes)
	for _, column := range columns {
		text = append(text, column[:]...)
	}
	if s.Steady {
		text = append(text, "steady"...)
	}
	return sha256.Sum256(text)
}

// columnChecksums hashes each sample's time, values and perturbations. It takes a few columns
// at once, so that each cache line of the gene-major values is read only once.
func (s *Series) columnChecksums() []Checksum {
	const together, rowsAtOnce = 32, 112 // which fit the nearest cache
	n := len(s.Samples)
	sums := make([]Checksum, n)
	// Nothing here can fail or be cancelled.
	_ = parallel.Each(context.Background(), (n+together-1)/together, runtime.GOMAXPROCS(0), func(_ context.Context, piece int) error {
		first, text := piece*together, new([together][8 * rowsAtOnce]byte)
		hashes := make([]hash.Hash, min(together, n-first))
		for i := range hashes {
			hashes[i] = sha256.New()
			hashes[i].Write(binary.LittleEndian.AppendUint64(nil, canonicalBits(RoundTime(s.Samples[first+i].Time))))
		}
		for rows := range slices.Chunk(s.Values, rowsAtOnce*n) {
			size := 0
			for at := first; at < len(rows); at, size = at+n, size+8 {
				for i, x := range rows[at:][:len(hashes)] {
					binary.LittleEndian.PutUint64(text[i][size:size+8], canonicalBits(x))
				}
			}
			for i, h := range hashes {
				h.Write(text[i][:size])
			}
		}
		for i, h := range hashes {
			h.Write(appendPerturbed(nil, s.PerturbedIn(first+i)))
			h.Sum(sums[first+i][:0])
		}
		return nil
	})
	return sums
}

// appendPerturbed adds nothing for an unperturbed sample.
func appendPerturbed(text []byte, perturbed []Perturbation) []byte {
	if len(perturbed) == 0 {
		return text
	}
	words := make([]string, len(perturbed))
	for i, p := range perturbed {
		words[i] = p.String()
	}
	slices.Sort(words)
	return appendStrings(text, slices.Compact(words))
}

// canonicalBits gives every NaN one form, and both zeros one form.
func canonicalBits(x float64) uint64 {
	if IsUnknown(x) {
		return math.MaxUint64
	}
	return math.Float64bits(x + 0) // which turns -0 into 0
}

func appendStrings(text []byte, list []string) []byte {
	text = binary.AppendUvarint(text, uint64(len(list)))
	for _, s := range list {
		text = append(binary.AppendUvarint(text, uint64(len(s))), s...)
	}
	return text
}

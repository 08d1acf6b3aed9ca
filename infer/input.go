package infer

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/text"
)

var (
	// ErrDesign is wrapped by a method's refusal of data that it cannot learn
	// from. The message says what the data has and what the method needs.
	ErrDesign = errors.New("the design does not suit the method")
	// ErrSetting is wrapped by the refusal of a setting that is out of range.
	ErrSetting = errors.New("bad setting")
)

// Input is the prepared data of one run.
type Input struct {
	// Genes names the rows of every series: the regulators and the targets.
	// A run sorts them by name, and methods break ties in this order.
	Genes      []string
	Regulators []grnq.GeneIndex // ascending
	Targets    []grnq.GeneIndex // ascending; all of the run's, even in a shard

	Series []Series
	Test   []Series // held out, for a method with Info.TestSeries
	Steady Series   // a point for each steady-state sample, for a method with Info.SteadyStates

	Step           float64 // the time that one lag stands for; 0 with no time course
	MinLag, MaxLag grnq.Lag
	Known          []Known // labels or prior edges
	Seed           uint64
	Threads        int // how many goroutines Start may keep busy

	// OnlyCounted says that the rules will only be counted by tier and lag, and rated if the
	// model is a [Rater], as in the null test. A method may then leave out the rest.
	OnlyCounted bool
	// Progress, if set, is given how much of Start is done, from 0 to 1.
	Progress func(share float64)
}

// Points returns the number of time points in all the series to learn from.
func (in *Input) Points() (points int) {
	for i := range in.Series {
		points += len(in.Series[i].Times)
	}
	return points
}

// TooFewPairs is the refusal of a method that needs more pairs of points at a
// lag than the input has. The lags below it are taken to have enough.
func (in *Input) TooFewPairs(method string, lag grnq.Lag, has, needs int) error {
	advice := grnq.Advise("give longer series, or more of them")
	if lag > in.MinLag {
		advice = grnq.Advise("use %s %d", SettingMaxLag, lag-1)
	}
	return fmt.Errorf("%w: at lag %d the %d time points make %s, and %s needs %d; %w",
		ErrDesign, lag, in.Points(), text.Count(has, "usable pair"), method, needs, advice)
}

// Series is one time course with one point for each distinct time.
type Series struct {
	Name   string
	Times  []float64   // ascending
	Values [][]float64 // by gene, then point; grnq.Unknown where missing
	// Imputed, if not nil, marks the values that were filled in on request.
	// They may serve as predictors, but never add to support or significance.
	Imputed [][]bool
	// Perturbed, if not nil, lists the genes that were perturbed at each point.
	// Only a method with Info.SteadyStates is told.
	Perturbed [][]Perturbation
}

// Measured reports whether a gene was really observed at a point.
func (s *Series) Measured(gene grnq.GeneIndex, point int) bool {
	return !grnq.IsUnknown(s.Values[gene][point]) && (s.Imputed == nil || !s.Imputed[gene][point])
}

// Known is something that the user or a reference says about a pair.
type Known struct {
	grnq.Pair
	Lag       grnq.Lag // grnq.UnknownLag if it holds for no particular lag
	Sign      grnq.Sign
	Regulates bool // false for a stated non-edge
}

// Stream returns the random numbers for one purpose. They depend on the seed,
// the key and the numbers alone; key by a gene's name, never its position.
func (in *Input) Stream(key string, numbers ...int) *rand.PCG {
	text := binary.LittleEndian.AppendUint64(make([]byte, 0, 64), in.Seed)
	text = append(binary.AppendUvarint(text, uint64(len(key))), key...)
	for _, n := range numbers {
		text = binary.AppendVarint(text, int64(n))
	}
	sum := sha256.Sum256(text)
	return rand.NewPCG(binary.LittleEndian.Uint64(sum[:]), binary.LittleEndian.Uint64(sum[8:]))
}

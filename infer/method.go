package infer

import (
	"context"
	"flag"

	"github.com/grnq/grnq"
)

// Method is one way of inferring rules. A value holds the method's own
// settings; each subpackage's New returns one with the defaults.
type Method interface {
	// Info describes the method under its present settings.
	Info() Info
	// Flags binds each setting to a flag, and leaves its value as it is. The
	// flags are also how a run records its parameters, and how a grid search
	// changes them.
	Flags(*flag.FlagSet)
	// Start checks the settings and the design, and does the work that all
	// targets share. It must not change the input.
	Start(context.Context, *Input) (Model, error)
}

// Model is a method that is ready to answer for any target.
type Model interface {
	// Target returns one target's rules. It is called from several goroutines,
	// and its answer depends on neither the order of the calls nor which other
	// targets are asked for.
	Target(ctx context.Context, target grnq.GeneIndex) (grnq.TargetRules, error)
}

// Batcher is a Model that is quicker for several targets together than for each alone.
type Batcher interface {
	// BatchSize is the most targets that Batch takes.
	BatchSize() int
	// Batch returns what Target would for each.
	Batch(ctx context.Context, targets []grnq.GeneIndex) ([]grnq.TargetRules, error)
}

// Recycler is a Model that can use the memory of its answers again: see [Stock].
type Recycler interface {
	// Recycle takes the rules of an answer, which nothing may refer to any more.
	Recycle([]grnq.Rule)
}

// Noter is a Model with something to tell the user, such as a warning or an
// amount that it learned. The run records the notes.
type Noter interface {
	Notes() []*grnq.Advice
}

// Counter is a Model that can count its findings faster than it can list them.
// The null test uses it, and may hold one such model for each thread.
type Counter interface {
	// Count adds to perLag, which starts at the input's MinLag, the number of
	// confident and putative rules that Target would return.
	Count(ctx context.Context, target grnq.GeneIndex, perLag []int32) error
}

// Rater is a Model with one figure for how well it explains a target. The null
// test shows what that figure is in data with no regulation.
type Rater interface {
	// Rate reads the figure from an answer of Target, or returns grnq.Unknown.
	Rate(*grnq.TargetRules) float64
	// Compare adds to an answer the mean figure of its target's copies.
	Compare(found *grnq.TargetRules, inCopies float64)
}

// Sizer is a Model whose settings can ask for an unbounded amount of work.
type Sizer interface {
	// CheckSize quickly refuses, with an error that wraps grnq.ErrLimit, a run
	// that is clearly going to pass maxRules or never to end.
	CheckSize(ctx context.Context, maxRules int64) error
}

// Form is the form in which a method wants its values. In each, counts have
// been corrected for depth and replicates averaged, and log ratios are as
// they were ingested.
type Form uint8

// The forms.
const (
	Centred    Form = iota // log2, centred per gene in each series
	Logged                 // log2
	Stabilised             // square roots of linear data and counts; log data as it is
)

// Knowledge is the use that a method makes of curated edges.
type Knowledge uint8

// The uses of curated edges.
const (
	NoKnowledge Knowledge = iota
	Labels                // from a file or a reference
	Prior                 // a reference whose edges are favoured
)

// Info is what the driver and the help need to know about a method.
type Info struct {
	Name    string
	Summary string // one line

	MinLag, MaxLag grnq.Lag // the default range
	LowestLag      grnq.Lag // the least lag that it can test
	HighestLag     grnq.Lag // the greatest; grnq.MaxLag if it has no bound of its own
	Form           Form
	SelfPairs      bool // it tries a gene as its own regulator
	Interpolates   bool // it reads regulators between their samples
	Whole          bool // it fits all targets together, so it cannot be sharded
	TestSeries     bool // it takes Options.Test
	SteadyStates   bool // it takes steady-state samples and perturbations; other methods never see them
	Knowledge      Knowledge

	Extras []grnq.Extra
	Kept   string  // which rules it keeps, if not all that pass its thresholds
	FDR    float64 // if set, the finished run gets q-values: see grnq.Grading

	// NullCopies is the default number of copies of the data with no regulation
	// on which the run is repeated, and NullTargets the most targets tried on
	// each copy (0 for all).
	NullCopies, NullTargets int
	// Grid lists the settings that a fit against a reference searches.
	Grid []Axis
}

// Axis is one flag of a parameter grid, with the values to try.
type Axis struct {
	Flag   string
	Values []string
}

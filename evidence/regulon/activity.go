package regulon

import (
	"context"
	"math"
	"runtime"
	"slices"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/parallel"
	"github.com/grnq/grnq/internal/stats"
)

// Activity is what every regulator does in one series.
type Activity struct {
	Times   []float64 // of each point; unknown for steady samples, each of which is a point
	Courses []Course  // one for each regulon, in their order
}

// Course is one regulator's activity through a series.
type Course struct {
	Fits   []Fit     // at each point; T is the activity
	Q      []float64 // of each fit, among all the regulators and points of the series
	P      float64   // that it is active at no point
	Active bool      // P passes [FDR], among all the regulators
	MRNA   []float64 // the regulator's own change; nil if it was not measured
	Delay  float64   // from the mRNA to the activity, in the series' own times; unknown if it does not lead
}

// Activities returns the activity of the regulons in each series.
func Activities(ctx context.Context, regulons []Regulon, series []Series) ([]*Activity, error) {
	all := make([]*Activity, len(series))
	return all, parallel.Each(ctx, len(series), runtime.GOMAXPROCS(0), func(ctx context.Context, i int) (err error) {
		all[i], err = series[i].Activity(ctx, regulons)
		return err
	})
}

// Activity returns the activity of the regulons in the series.
func (s Series) Activity(ctx context.Context, regulons []Regulon) (*Activity, error) {
	changes := s.Changes()
	fits, err := regress(ctx, changes, regulons, randomTargets)
	if err != nil {
		return nil, err
	}
	a, points := &Activity{Times: changes.Times, Courses: make([]Course, 0, len(regulons))}, len(changes.Times)
	p, overall := make([]float64, 0, len(regulons)*points), make([]float64, len(regulons))
	for i, course := range fits {
		for _, fit := range course {
			p = append(p, fit.P)
		}
		overall[i] = simes(p[i*points:])
	}
	q, overallQ, shifts := stats.QValues(p, 0), stats.QValues(overall, 0), shiftsOf(a.Times)
	for i, r := range regulons {
		c := Course{Fits: fits[i], Q: q[i*points:][:points], P: overall[i], Active: overallQ[i] < FDR, MRNA: slices.Clone(changes.Of(r.Regulator))}
		c.Delay = c.delay(shifts)
		a.Courses = append(a.Courses, c)
	}
	return a, ctx.Err()
}

// untested is [Series.Activity] with no tests: its courses have only their slopes and t statistics.
func (s Series) untested(ctx context.Context, regulons []Regulon) (*Activity, error) {
	changes := s.Changes()
	fits, err := regress(ctx, changes, regulons, noTest)
	a := &Activity{Times: changes.Times, Courses: make([]Course, len(fits))}
	for i, own := range fits {
		a.Courses[i] = Course{Fits: own, P: grnq.Unknown(), Delay: grnq.Unknown()}
	}
	return a, err
}

// Peak returns the point of the largest activity, up or down, or -1 if no point was tested.
func (c *Course) Peak() int {
	peak := -1
	for i, fit := range c.Fits {
		if !grnq.IsUnknown(fit.P) && (peak < 0 || math.Abs(fit.T) > math.Abs(c.Fits[peak].T)) {
			peak = i
		}
	}
	return peak
}

// Onset returns when the activity first gets half way to its peak, interpolated.
func (c *Course) Onset(times []float64) float64 { return c.halfWayTo(c.Peak(), times) }

// Rise is Onset for its greatest rise, which in a cycle may be less than its
// greatest fall. It is unknown unless some rise passes [FDR].
func (c *Course) Rise(times []float64) float64 {
	crest := -1
	for i, q := range c.Q {
		if t := c.Fits[i].T; q < FDR && t > 0 && (crest < 0 || t > c.Fits[crest].T) {
			crest = i
		}
	}
	return c.halfWayTo(crest, times)
}

func (c *Course) halfWayTo(peak int, times []float64) float64 {
	before := -1
	for i := 0; i <= peak; i++ {
		share := c.Fits[i].T / c.Fits[peak].T
		switch {
		case share >= 0.5 && before < 0:
			return times[i]
		case share >= 0.5:
			earlier := c.Fits[before].T / c.Fits[peak].T
			return times[before] + (times[i]-times[before])*(0.5-earlier)/(share-earlier)
		case share < 0.5:
			before = i
		}
	}
	return grnq.Unknown()
}

// simes returns the p-value that all of some hypotheses hold (Simes 1986), or unknown if none was tested.
func simes(p []float64) float64 {
	if q := slices.DeleteFunc(stats.QValues(p, 0), grnq.IsUnknown); len(q) > 0 {
		return slices.Min(q)
	}
	return grnq.Unknown()
}

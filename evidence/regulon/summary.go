package regulon

import (
	"context"
	"math"
	"slices"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/stats"
)

// Summary is what one regulator does over some series.
type Summary struct {
	*Regulon
	// Strongest is the position of the series with its largest activity, up or down. The
	// five that follow are of that series, and in its own times, which may have no unit.
	Strongest         int
	Activity          float64
	Targets           int
	Onset, Peak, Rise float64

	P, Q           float64 // that it is active at no point of any series; Q is among the regulators
	Active, Tested int     // experiments
	Delay          Delay
}

// Summarise returns a summary of each regulon that could be tested in any of the series, in their order.
func Summarise(ctx context.Context, regulons []Regulon, series []Series) ([]Summary, error) {
	return SummariseParts(ctx, regulons, Parts{Ends: []int{len(series)}, Read: func(_, _ int) ([]Series, error) { return series, nil }})
}

// SummariseParts is [Summarise] for series that are read a part at a time. It
// keeps none of their values.
func SummariseParts(ctx context.Context, regulons []Regulon, parts Parts) ([]Summary, error) {
	return summariseBy(ctx, Series.Activity, regulons, parts)
}

// Strengths is [SummariseParts] without the tests, which are most of its work. So Rise,
// P, Q and Delay are unknown, and Active is 0.
func Strengths(ctx context.Context, regulons []Regulon, parts Parts) ([]Summary, error) {
	return summariseBy(ctx, Series.untested, regulons, parts)
}

func summariseBy(ctx context.Context, activity func(Series, context.Context, []Regulon) (*Activity, error), regulons []Regulon, parts Parts) ([]Summary, error) {
	type digest struct {
		outline    Series
		highlights []highlight
	}
	var outlines []Series
	var all [][]highlight
	err := EachSeries(ctx, parts, func(ctx context.Context, s Series) (digest, error) {
		a, err := activity(s, ctx, regulons)
		if err != nil {
			return digest{}, err
		}
		return digest{Series{Series: &grnq.Series{Steady: s.Steady}, Dataset: &grnq.Dataset{Unit: s.Dataset.Unit}, Experiments: s.Experiments}, a.highlights()}, nil
	}, func(_ int, d digest) error {
		outlines, all = append(outlines, d.outline), append(all, d.highlights)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return summarise(regulons, outlines, all), nil
}

// highlight is all that a summary needs of one course.
type highlight struct {
	activity, onset, peak, rise, p, delay float64
	targets                               int32 // 0 if no point was tested
	active                                bool
	datable                               bool // it could have shown a delay
}

// highlights returns those of each regulon.
func (a *Activity) highlights() []highlight {
	all := make([]highlight, len(a.Courses))
	for i := range a.Courses {
		c := &a.Courses[i]
		if peak := c.Peak(); peak >= 0 {
			all[i] = highlight{c.Fits[peak].T, c.halfWayTo(peak, a.Times), a.Times[peak], c.Rise(a.Times), c.P, c.Delay, int32(c.Fits[peak].Targets), c.Active, c.datable(a.Times)}
		}
	}
	return all
}

// summarise reads only whether each series is timed, and its experiments.
func summarise(regulons []Regulon, series []Series, all [][]highlight) (summaries []Summary) {
	groups := experiments(series)
	if slices.ContainsFunc(series, Series.timed) { // then bare numbers cannot be pooled with minutes
		for i, own := range all {
			for j := 0; !series[i].timed() && j < len(own); j++ {
				own[j].delay, own[j].datable = grnq.Unknown(), false
			}
		}
	}
	var p []float64
	for i := range regulons {
		s := Summary{Regulon: &regulons[i]}
		if s.gather(i, all, groups); s.Tested > 0 {
			summaries, p = append(summaries, s), append(p, s.P)
		}
	}
	for i, q := range stats.QValues(p, 0) {
		summaries[i].Q = q
	}
	return summaries
}

// gather fills in the summary from the courses of one regulon.
func (s *Summary) gather(regulon int, all [][]highlight, experiments [][]int) {
	var chances, delays []float64 // of each experiment
	datables := 0
	for _, experiment := range experiments {
		var p, own []float64
		active, datable := false, false
		for _, series := range experiment {
			h := &all[series][regulon]
			if h.targets == 0 {
				continue
			}
			if s.Targets == 0 || math.Abs(h.activity) > math.Abs(s.Activity) {
				s.Strongest, s.Activity, s.Targets, s.Onset, s.Peak, s.Rise = series, h.activity, int(h.targets), h.onset, h.peak, h.rise
			}
			if p, active, datable = append(p, h.p), active || h.active, datable || h.datable; !grnq.IsUnknown(h.delay) {
				own = append(own, h.delay)
			}
		}
		if p != nil {
			chances = append(chances, simes(p))
		}
		if own != nil {
			delays = append(delays, stats.Median(own))
		}
		if active {
			s.Active++
		}
		if datable {
			datables++
		}
	}
	if s.Tested, s.Delay = len(chances), delayOver(delays, datables); s.Tested > 0 {
		s.P = simes(chances)
	}
}

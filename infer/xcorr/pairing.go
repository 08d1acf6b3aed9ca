package xcorr

import (
	"context"
	"math"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/infer"
	"github.com/grnq/grnq/internal/stats"
	"github.com/grnq/grnq/internal/vec"
)

const (
	// leastFreedom is the fewest pairs of points that a lag needs, not counting
	// one for the mean of each series.
	leastFreedom = 4
	// MaxCells bounds regulators times pairs of points, over all lags. Each
	// takes ten bytes.
	MaxCells = 200_000_000
	// precision is what correlations are rounded to, so that rounding error
	// breaks no tie.
	precision = 1e12
)

// pairing is the points that one lag pairs, and the regulators' values there.
type pairing struct {
	lag      grnq.Lag
	segments []segment
	links    []link    // those of all segments, with the points counted through all series
	width    int       // pairs in all segments
	rows     []float64 // by regulator, then pair; each row has length 1 or 0
	panel    *vec.Panel
}

// segment is one series' share of a pairing.
type segment struct {
	series int
	first  int         // the earliest point of the target
	taps   []infer.Tap // where to read the regulator, for that point onwards
	exact  []link      // the pairs that need no interpolation
}

// link is a point of the regulator and the point of the target one lag later.
type link struct{ from, to int32 }

// newPairings pairs the points for each lag of the run, or refuses the design.
func newPairings(in *infer.Input) ([]*pairing, error) {
	var lags []*pairing
	cells := 0
	for lag := in.MinLag; lag <= in.MaxLag; lag++ {
		p := newPairing(in, lag)
		if need := leastFreedom + max(1, len(p.segments)); p.width < need {
			return nil, in.TooFewPairs("xcorr", lag, p.width, need)
		}
		if cells += p.width * len(in.Regulators); cells > MaxCells {
			return nil, grnq.Advise("%w: xcorr takes at most %d regulators x time points x lags; name fewer %v or lower %v",
				grnq.ErrLimit, MaxCells, infer.SettingRegulators, infer.SettingMaxLag)
		}
		lags = append(lags, p)
	}
	if len(lags) == 0 {
		return nil, infer.BadSetting("%v is above %v", infer.SettingMinLag, infer.SettingMaxLag)
	}
	return lags, nil
}

func newPairing(in *infer.Input, lag grnq.Lag) *pairing {
	p, start := &pairing{lag: lag}, int32(0)
	for i := range in.Series {
		seg := segment{series: i}
		for point, tap := range in.Series[i].Lagged(lag, in.Step) {
			if !tap.Inside {
				seg.first++
				continue
			}
			seg.taps = append(seg.taps, tap)
			// Two points closer than the tolerance may find the same partner.
			if last := len(seg.exact) - 1; tap.Exact() && (last < 0 || seg.exact[last].from != int32(tap.Point)) {
				seg.exact = append(seg.exact, link{int32(tap.Point), int32(point)})
			}
		}
		if len(seg.taps) > 1 {
			p.segments = append(p.segments, seg)
			p.width += len(seg.taps)
			for _, l := range seg.exact {
				p.links = append(p.links, link{start + l.from, start + l.to})
			}
		}
		start += int32(len(in.Series[i].Times))
	}
	return p
}

func (p *pairing) measuredFreedom() (freedom int) {
	for _, seg := range p.segments {
		freedom += max(0, len(seg.exact)-1)
	}
	return freedom
}

func (p *pairing) loadRegulators(ctx context.Context, in *infer.Input) error {
	p.rows = make([]float64, len(in.Regulators)*p.width)
	p.panel = vec.NewPanel(len(in.Regulators), p.width)
	for i, regulator := range in.Regulators {
		if err := ctx.Err(); err != nil {
			return err
		}
		row := p.row(int32(i))[:0]
		for _, seg := range p.segments {
			values := in.Series[seg.series].Values[regulator]
			for _, tap := range seg.taps {
				row = append(row, tap.Read(values))
			}
		}
		p.normalise(row)
		p.panel.Set(i, row)
	}
	return nil
}

// response fills an empty row with the target's measured values, normalised.
func (p *pairing) response(row []float64, in *infer.Input, target grnq.GeneIndex) []float64 {
	for _, seg := range p.segments {
		s := &in.Series[seg.series]
		for point := seg.first; point < len(s.Times); point++ {
			row = append(row, measured(s, target, point))
		}
	}
	p.normalise(row)
	return row
}

func measured(s *infer.Series, g grnq.GeneIndex, point int) float64 {
	if s.Measured(g, point) {
		return s.Values[g][point]
	}
	return grnq.Unknown()
}

// normalise centres each segment and scales the row to length 1, so that a dot
// product is a correlation within series. A missing value becomes 0, and so
// can only weaken a product. A constant row becomes all 0.
func (p *pairing) normalise(row []float64) {
	var squares, offsets float64
	rest := row
	for _, seg := range p.segments {
		part := rest[:len(seg.taps)]
		rest = rest[len(part):]
		mean := stats.KnownMean(part)
		if !grnq.IsUnknown(mean) {
			offsets += float64(mean * mean)
		}
		for i, x := range part {
			part[i] = 0
			if !grnq.IsUnknown(x) {
				part[i] = x - mean
				squares += float64(part[i] * part[i])
			}
		}
	}
	if !(squares > 1e-24*offsets) || math.IsInf(squares, 1) {
		clear(row)
		return
	}
	scale := 1 / math.Sqrt(squares)
	for i := range row {
		row[i] *= scale
	}
}

func (p *pairing) row(i int32) []float64 { return p.rows[int(i)*p.width:][:p.width] }

// support counts the pairs of points at which both genes were measured.
func (p *pairing) support(in *infer.Input, regulator, target grnq.GeneIndex, complete bool) (n int32) {
	if complete {
		return int32(len(p.links))
	}
	for i := range p.segments {
		seg := &p.segments[i]
		s := &in.Series[seg.series]
		for _, l := range seg.exact {
			if s.Measured(regulator, int(l.from)) && s.Measured(target, int(l.to)) {
				n++
			}
		}
	}
	return n
}

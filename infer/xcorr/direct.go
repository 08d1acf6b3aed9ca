package xcorr

import (
	"math"
	"slices"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/stats"
	"github.com/grnq/grnq/internal/vec"
)

// crowded is more confident regulators a target than a run is likely to have, so a
// p-value that would need so many to pass is not worth another test.
const crowded = 10

// doubtIndirect keeps a finding from being confident if one other gene accounts for it,
// as a link in a chain or a common cause would. Its p-value rises, up to that of a
// putative rule, to the greatest that its correlation has given the target's last two
// values and any one rival at any lag. A rival is a match at least half as strong.
func (m *model) doubtIndirect(target grnq.GeneIndex, matches []match, rules []grnq.Rule) {
	reach := min(putativeP, fdr*crowded/float64(len(m.in.Regulators)))
	for i, found := range matches {
		rule, p := &rules[i], m.lags[found.lag]
		if rule.P > reach || p.lag == 0 {
			continue
		}
		x, y := slices.Clone(p.row(found.row)), p.response(nil, m.in, target)
		var past [][]float64
		for back := 1; back <= 2; back++ {
			z := p.column(m, func(series, point int) float64 { return measured(&m.in.Series[series], target, max(point-back, 0)) })
			if removeFrom(z, past...); vec.Dot(z, z) > leftOver {
				past = append(past, z)
			}
		}
		removeFrom(x, past...)
		removeFrom(y, past...)
		df, sign := float64(int(rule.Support)-len(p.segments)-len(past)-2), math.Copysign(1, found.r)
		xx, yy, xy := vec.Dot(x, x), vec.Dot(y, y), vec.Dot(x, y)
		given := func(xz, yz float64) float64 { // of length 1
			if min(xx-xz*xz, yy-yz*yz) < leftOver {
				return 0
			}
			return min(max(sign*(xy-xz*yz)/math.Sqrt((xx-xz*xz)*(yy-yz*yz)), 0), 1)
		}
		least := given(0, 0)
		for _, rival := range matches {
			if rival.row == found.row || math.Abs(rival.r) < math.Abs(found.r)/2 || least == 0 {
				continue
			}
			for _, lag := range m.lags {
				z := p.column(m, func(series, point int) float64 {
					s := &m.in.Series[series]
					return s.Locate(s.Times[point]-float64(max(lag.lag, 1))*m.in.Step, m.in.Step).Read(s.Values[m.in.Regulators[rival.row]])
				})
				if removeFrom(z, past...); vec.Dot(z, z) > leftOver {
					length := math.Sqrt(vec.Dot(z, z))
					least = min(least, given(vec.Dot(x, z)/length, vec.Dot(y, z)/length))
				}
			}
		}
		doubt := putativeP
		if df >= 1 {
			doubt = min(stats.CorrelationP(least, df), doubt)
		}
		rule.P = max(rule.P, doubt)
	}
}

// leftOver is the share of a column's variance below which only rounding error is left.
const leftOver = 1e-9

// column returns a normalised value for each of the target's points in a pairing.
func (p *pairing) column(m *model, value func(series, point int) float64) []float64 {
	column := make([]float64, 0, p.width)
	for _, seg := range p.segments {
		for point := seg.first; point < len(m.in.Series[seg.series].Times); point++ {
			column = append(column, value(seg.series, point))
		}
	}
	p.normalise(column)
	return column
}

// removeFrom takes some orthogonal directions out of x.
func removeFrom(x []float64, directions ...[]float64) {
	for _, z := range directions {
		part := vec.Dot(x, z) / vec.Dot(z, z)
		for i := range x {
			x[i] -= float64(part * z[i])
		}
	}
}

package expr

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/ingest/internal/setting"
	"github.com/grnq/grnq/internal/tabular"
)

// valueSummary describes the finite values of one row.
type valueSummary struct {
	n, fractions, zeros int32
	sum, least, most    float64
}

func summariseValues(row []float64, columns []int) valueSummary {
	var n, fractions, zeros int32
	sum, least, most := 0.0, math.Inf(1), math.Inf(-1)
	for _, column := range columns {
		x := row[column]
		if !(x >= least && x <= most) { // which is seldom
			if math.IsNaN(x) {
				continue
			}
			least, most = min(least, x), max(most, x)
		}
		n, sum = n+1, sum+x
		if x != math.Trunc(x) {
			fractions++
		} else if x == 0 {
			zeros++
		}
	}
	return valueSummary{n, fractions, zeros, sum, least, most}
}

// largestLog is above the log of any measurement. Beside larger values, negative
// ones come from subtracting a background.
const largestLog = 64

// findScale works out the scale from summaries of all rows.
func findScale(rows []valueSummary) grnq.Scale {
	const nearZero = 1 // a typical gene's mean log ratio is within this of 0
	least, most, fractional, aroundOne := math.Inf(1), math.Inf(-1), false, 0
	var offsets []float64
	for _, row := range rows {
		if row.n > 0 {
			least, most, fractional = min(least, row.least), max(most, row.most), fractional || row.fractions > 0
			offsets = append(offsets, math.Abs(row.sum)/float64(row.n))
		}
		if row.least <= 1 && row.most >= 1 {
			aroundOne++
		}
	}
	if least < 0 {
		slices.Sort(offsets)
	}
	switch {
	case least < 0 && offsets[(len(offsets)-1)/2] <= nearZero:
		return grnq.LogRatio
	case least < 0 && most <= largestLog:
		return grnq.Log
	case least < 0:
		return grnq.Linear
	case !fractional:
		return grnq.Counts
	case least > 0 && 2*aroundOne > len(offsets): // ratios
		return grnq.Linear
	case most >= 4 && most <= 25:
		return grnq.Log
	}
	return grnq.Linear
}

func (l *loader) settleScale(used [][]int) (grnq.Scale, error) {
	var summaries []valueSummary
	var ratios, amounts *grid
	var stated []grnq.Scale
	for i, g := range l.grids {
		if l.Scale == 0 && g.scale == 0 && g.hasBaseline(used[i]) {
			g.scale, g.hasRatios = l.readFoldChanges(g, used[i]), true
		}
		own := make([]valueSummary, len(g.rows))
		inRanges(len(g.rows), rowsAtOnce, func(from, to int) {
			for row := from; row < to; row++ {
				own[row] = summariseValues(g.rows[row], used[i])
			}
		})
		summaries = append(summaries, own...)
		switch scale := findScale(own); {
		case scale == grnq.LogRatio:
			ratios = g
		case slices.ContainsFunc(own, func(s valueSummary) bool { return s.most > largestLog }):
			amounts = g
		}
		stated = append(stated, g.scale)
	}
	negative := slices.ContainsFunc(summaries, func(s valueSummary) bool { return s.least < 0 })
	switch found := findScale(summaries); {
	case l.Scale == 0 && ratios != nil && amounts != nil:
		return 0, grnq.Advise("%s holds log ratios, but %s holds values too large for that; ingest them as two datasets, or state their one scale with %s", ratios.File, amounts.File, setting.Scale)
	case !slices.ContainsFunc(summaries, func(s valueSummary) bool { return s.n > 0 }):
		return 0, errors.New("no gene has a value in any series")
	case l.Scale == grnq.Counts && negative:
		return 0, grnq.Advise("%s counts does not fit, since some values are negative; use log-ratio, log or linear", setting.Scale)
	case l.Scale != 0, negative:
		return cmp.Or(l.Scale, found), nil
	case stated[0] != 0 && len(slices.Compact(stated)) == 1:
		return stated[0], nil
	case found == grnq.Linear:
		if counts, err := l.areFractionalCounts(used, summaries); counts || err != nil {
			return grnq.Counts, err
		}
		return found, nil
	default:
		return found, nil
	}
}

// hasBaseline reports whether some sample is 1 in every gene, as time 0 is among fold changes.
func (g *grid) hasBaseline(columns []int) bool {
	return len(g.rows) > 2 && slices.ContainsFunc(columns, func(column int) bool {
		ones := 0
		for _, row := range g.rows {
			if x := row[column]; math.Abs(x) == 1 {
				ones++
			} else if !math.IsNaN(x) {
				return false
			}
		}
		return ones > 2 && 2*ones > len(g.rows)
	})
}

// readFoldChanges returns the scale of values that have a baseline of 1. Where
// -2 is written for a half, it turns them into plain ratios.
func (l *loader) readFoldChanges(g *grid, columns []int) grnq.Scale {
	signed, small := false, false
	for _, row := range g.rows {
		for _, column := range columns {
			signed, small = signed || row[column] < 0, small || math.Abs(row[column]) < 1
		}
	}
	if signed && small {
		return 0
	}
	if signed {
		for _, row := range g.rows {
			for _, column := range columns {
				if row[column] < 0 {
					row[column] = -1 / row[column]
				}
			}
		}
		l.changef("took the values for fold changes with a sign, and so -2 for a half")
	}
	return grnq.Linear
}

// scaleInName returns the scale that a heading such as wt_0h_TPM or raw_count states, if any.
func scaleInName(name string) grnq.Scale {
	has := func(keys string) bool {
		return slices.ContainsFunc(words(name), func(word string) bool { return tabular.Among(word, keys) })
	}
	switch {
	case has("log log2 log10 ln vst rlog"):
		return 0
	case has("tpm fpkm rpkm cpm norm normalized normalised spikein spikeins spike ercc"):
		return grnq.Linear
	case has("count counts cts reads numreads"):
		return grnq.Counts
	}
	return 0
}

// scaleOfColumn trusts a heading unless the values are as small as logs, which
// people often leave under the old heading.
func (t *table) scaleOfColumn(column int) grnq.Scale {
	if slices.ContainsFunc(t.sample, func(row tabular.Row) bool {
		x, err := row.Value(column)
		return err == nil && x > largestLog
	}) {
		return scaleInName(t.header.Cell(column))
	}
	return 0
}

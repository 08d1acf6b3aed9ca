package learned

import (
	"math"
	"slices"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/internal/logscale"
	"github.com/grnq/grnq/internal/stats"
)

// block is some columns that are scaled and weighted together: a series, the
// differences between a dataset's series, or a dataset's mean level of each gene.
type block struct {
	dataset int
	values  matrix // genes by columns; NaN where missing, until it is standardised
	weight  float64
}

// joinBlocks returns every gene's values in all the blocks that say something of
// the regulons, and the share that each dataset has in them.
func joinBlocks(w *workers, datasets []Dataset, known *knowledge) (matrix, []grnq.DatasetShare, error) {
	var blocks []block
	shares := make([]grnq.DatasetShare, len(datasets))
	for i, data := range datasets {
		shares[i] = grnq.DatasetShare{Name: data.Name, Series: len(data.Series)}
		for _, series := range data.Series {
			shares[i].Samples += len(series.Samples)
		}
		for _, values := range divide(data, len(known.regulonsOf)) {
			blocks = append(blocks, block{dataset: i, values: values})
		}
	}
	err := w.spans(len(blocks), 1, func(i, _ int) { blocks[i].weight = relevance(blocks[i].values, standardise(blocks[i].values), known) })
	if err != nil {
		return nil, nil, err
	}
	if slices.ContainsFunc(blocks, func(b block) bool { return b.weight > 0 }) {
		blocks = slices.DeleteFunc(blocks, func(b block) bool { return b.weight == 0 })
	}
	columns, total := 0, 0.0
	for _, b := range blocks {
		columns, total = columns+b.values.columns(), total+b.weight*b.weight*float64(b.values.columns())
	}
	table, at := newMatrix(len(known.regulonsOf), columns), 0
	for _, b := range blocks {
		weight := 1.0 // where none stands out, as with a few small regulons, the calibration decides
		if total > 0 {
			weight = b.weight
			shares[b.dataset].Share += weight * weight * float64(b.values.columns()) / total
		}
		for gene, row := range b.values {
			addScaled(table[gene][at:], weight, row)
		}
		at += b.values.columns()
	}
	return table, shares, nil
}

// divide splits a dataset into blocks, on the log scale.
func divide(data Dataset, genes int) (blocks []matrix) {
	samples, depths := make([]logscale.Samples, len(data.Series)), make([][]float64, len(data.Series))
	for i := range data.Series {
		samples[i] = data.Series[i].Row
	}
	if data.Scale == grnq.Counts {
		depths, _ = logscale.Depths(len(data.Genes), samples)
	}
	offset := 0.0
	if logscale.Needed(data.Scale) {
		offset = logscale.Offset(data.Scale, len(data.Genes), samples)
	}
	rowsOf := make([][]grnq.GeneIndex, genes)
	for row, gene := range data.GeneOf {
		rowsOf[gene] = append(rowsOf[gene], grnq.GeneIndex(row))
	}
	between, level := newMatrix(genes, len(data.Series)), newMatrix(genes, 1)
	for i := range data.Series {
		series := &data.Series[i]
		within := newMatrix(genes, len(series.Samples))
		var logs []float32
		for gene, values := range within {
			for j := range values {
				logs = logs[:0]
				for _, row := range rowsOf[gene] {
					x := series.Row(row)[j]
					if depths[i] != nil {
						x /= depths[i][j]
					}
					if logscale.Needed(data.Scale) {
						x = logscale.Log2(x, offset)
					}
					logs = append(logs, float32(max(-1e15, min(x, 1e15))))
				}
				values[j] = mean(logs)
			}
			between[gene][i] = centre(values)
		}
		blocks = append(blocks, within)
	}
	for gene, means := range between {
		level[gene][0] = centre(means)
	}
	return append(slices.DeleteFunc(append(blocks, between), func(b matrix) bool { return b.columns() < 2 }), level)
}

func isMissing(x float32) bool { return math.IsNaN(float64(x)) }

// mean returns that of the values that are not missing, or NaN.
func mean(values []float32) float32 {
	sum, n := 0.0, 0.0
	for _, x := range values {
		if !isMissing(x) {
			sum, n = sum+float64(x), n+1
		}
	}
	return float32(sum / n)
}

// centre takes away the values' mean, and returns it.
func centre(values []float32) float32 {
	m := mean(values)
	for i := range values {
		values[i] -= m
	}
	return m
}

// standardise centres each column, scales the block by its median gene, shrinks the
// genes that vary most so that one experiment cannot decide a profile, and makes
// missing values 0. It marks the genes that vary; the others are left at 0.
func standardise(values matrix) (measured []bool) {
	n := values.columns()
	measured = make([]bool, len(values))
	sums, counts := make([]float64, n), make([]float64, n)
	for gene, row := range values {
		measured[gene] = slices.ContainsFunc(row, func(x float32) bool { return x > 0 || x < 0 })
		for j, x := range row {
			if measured[gene] && !isMissing(x) {
				sums[j], counts[j] = sums[j]+float64(x), counts[j]+1
			}
		}
	}
	spreads, varying := make([]float64, len(values)), []float64(nil)
	for gene, row := range values {
		for j, x := range row {
			if row[j] = 0; measured[gene] && !isMissing(x) {
				row[j] = x - float32(sums[j]/counts[j])
			}
		}
		if spreads[gene] = math.Sqrt(dot(row, row) / float64(n)); spreads[gene] > 0 {
			varying = append(varying, spreads[gene])
		}
	}
	if len(varying) == 0 {
		return measured
	}
	median := stats.Select(varying, len(varying)/2)
	for gene, row := range values {
		scale(row, math.Pow(spreads[gene]/median+0.3, -0.4)/median)
	}
	return measured
}

// relevance weighs a block by how far its columns tell regulons from other genes.
// With r the correlation of a column with membership over n genes, n r² has a mean
// of 1 in noise. The weight is the root of the excess that noise cannot explain.
func relevance(values matrix, measured []bool, known *knowledge) float64 {
	const leastTargets = 3
	columns, n := values.columns(), 0.0
	means, variances, sums := make([]float64, columns), make([]float64, columns), make([]float64, columns)
	for gene, row := range values {
		if measured[gene] {
			n++
			addScaled(means, 1, row)
			for j, x := range row {
				variances[j] += float64(x) * float64(x)
			}
		}
	}
	for j := range means {
		means[j] /= n
		variances[j] = variances[j]/n - means[j]*means[j]
	}
	total, tests := 0.0, 0.0
	for _, regulon := range known.regulons {
		clear(sums)
		members := 0.0
		for _, gene := range regulon.Targets {
			if measured[gene] {
				members++
				addScaled(sums, 1, values[gene])
			}
		}
		for j, sum := range sums {
			if excess := sum - members*means[j]; members >= leastTargets && members < n && variances[j] > 0 {
				total, tests = total+excess*excess/(variances[j]*members*(1-members/n)), tests+1
			}
		}
	}
	if tests == 0 {
		return 0
	}
	const margin, standardErrors = 0.05, 3
	return math.Sqrt(max(0, total/tests-1-margin-standardErrors*math.Sqrt(2/tests)))
}

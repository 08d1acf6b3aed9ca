package expr

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/ingest/internal/design"
	"github.com/grnq/grnq/ingest/internal/input"
	"github.com/grnq/grnq/ingest/internal/setting"
	"github.com/grnq/grnq/internal/tabular"
)

// longSample holds a sample's values by gene: a gene's first value in the first
// layer, its second in the second, and so on.
type longSample struct {
	layers []longLayer
	depth  paged[int32] // values so far, by gene
}

type longLayer struct {
	design.Sample
	genes  []int32
	values []float64 // one for each of the genes
	places []int32   // of the values among all that were read, if there are other columns
	tally  cellTally
}

// longReader gathers the rows of a long table.
type longReader struct {
	longColumns
	genes        input.Memo[int]
	names        []string
	others       []levels                // the columns that we do not know, by value
	geneOf       []int32                 // by value, if there are such columns
	samples      map[string]*longSample  // by their keys in one spelling
	spelled      input.Memo[*longSample] // by their keys as written
	order        []*longSample
	key          []byte
	layers       int
	given        int
	byTranscript bool // a gene's further values are those of further transcripts
}

func (long *longReader) add(r *tabular.Reader, column int) error {
	gene, known := long.genes.Get(0, r.Cell(long.gene))
	if !known {
		gene = len(long.names)
		long.genes.Put(strings.Clone(r.Cell(long.gene)), gene)
		long.names = append(long.names, cleanName(r.Cell(long.gene)))
	}
	sample := long.sampleOf(r)
	depth := sample.depth.at(gene)
	if *depth > 0 {
		if err := long.checkRepeat(r, sample); err != nil {
			return err
		}
	}
	if int(*depth) == len(sample.layers) {
		sample.layers, long.layers = append(sample.layers, long.newLayer(r.Pick(long.traits), r.Line, len(sample.layers), nil)), long.layers+1
	}
	layer := &sample.layers[*depth]
	layer.genes, layer.values = append(input.WithRoom(layer.genes), int32(gene)), append(input.WithRoom(layer.values), layer.tally.read(r, column))
	if long.others != nil {
		layer.places, long.geneOf = append(layer.places, int32(long.given)), append(long.geneOf, int32(gene))
		for i := range long.others {
			long.others[i].add(r.Cell(long.others[i].column))
		}
	}
	*depth++
	long.given++
	return checkLimits(long.names[gene], len(long.names), long.layers, max(long.given, len(long.names)*len(long.order)))
}

// checkRepeat refuses a gene's second value in a sample where it may belong to
// another series.
func (long *longReader) checkRepeat(r *tabular.Reader, sample *longSample) error {
	for i, column := range long.keys {
		if first := sample.layers[0].Traits[i]; r.Cell(column) != first && !r.IsNumber(column) {
			return fmt.Errorf("%s and %s each have a value of this gene here; spell them alike if they are one thing, and more differently if not",
				tabular.Quote(first), tabular.Quote(r.Cell(column)))
		}
	}
	return nil
}

// divide sorts the values of each sample by the factors among the other columns,
// if some gene has several. The design then says whether those divide the series.
func (long *longReader) divide(t *table) error {
	if long.layers <= len(long.order)*len(long.values) {
		return nil
	}
	var factors []levels
	for _, other := range long.others {
		name, l := t.header.Cell(other.column), t.loader
		switch spread := other.spread(long.geneOf); {
		case spread == shared:
			factors = append(factors, other)
		case spread > oneEach && t.isText(other.column) && !design.IsTechnicalName(name) && l.Combine == 0 && len(l.SeriesBy) == 0:
			return t.header.Errorf(other.column, "a gene has several values for one sample, in rows that differ in %s; if those are of different series, "+
				"add %s with this column and any other that names a series, and if they measure the same, %s mean", tabular.Quote(name), setting.SeriesBy, setting.Combine)
		}
	}
	if factors == nil {
		return nil
	}
	whole := long.order
	long.order, long.layers = nil, 0
	for _, sample := range whole {
		if err := long.divideSample(sample, factors); err != nil {
			return err
		}
	}
	return nil
}

func (long *longReader) divideSample(sample *longSample, factors []levels) error {
	parts, cells := map[string]*longSample{}, make([]string, len(factors))
	for _, from := range sample.layers {
		if from.tally.fault != nil {
			return from.tally.fault
		}
		for i, place := range from.places {
			for j, factor := range factors {
				cells[j] = factor.names[factor.ofRow[place]]
			}
			key := strings.Join(cells, "\x00")
			if parts[key] == nil {
				parts[key] = &longSample{}
				long.order = append(long.order, parts[key])
			}
			part := parts[key]
			depth := part.depth.at(int(from.genes[i]))
			if int(*depth) == len(part.layers) {
				traits := slices.Clone(from.Traits)
				for j, factor := range factors {
					traits[slices.Index(long.traits, factor.column)] = cells[j]
				}
				part.layers = append(part.layers, long.newLayer(traits, from.Line, len(part.layers), factors))
				if long.layers++; long.layers > grnq.MaxSamples {
					return errManySamples
				}
			}
			to := &part.layers[*depth]
			to.genes, to.values = append(to.genes, from.genes[i]), append(to.values, from.values[i])
			if *depth++; !math.IsNaN(from.values[i]) {
				to.tally.numbers++
			}
		}
		long.order[len(long.order)-1].layers[0].tally.infinite += from.tally.infinite
	}
	return nil
}

// sampleOf finds a row's sample. Rows that spell one differently, such as "WT, 0"
// and "wt, 0.0", share it.
func (long *longReader) sampleOf(r *tabular.Reader) *longSample {
	long.key = long.key[:0]
	for _, column := range long.keys {
		long.key = append(append(long.key, r.Cell(column)...), 0)
	}
	if sample, known := long.spelled.Get(0, string(long.key)); known {
		return sample
	}
	key := ""
	for _, column := range long.keys {
		if column == long.sample {
			key += r.Cell(column) + "\x00"
		} else if x, err := r.Value(column); err == nil {
			key += strconv.FormatFloat(x, 'g', -1, 64) + "\x00"
		} else {
			key += design.Spelling(r.Cell(column)) + "\x00"
		}
	}
	if long.samples[key] == nil {
		long.samples[key] = &longSample{}
		long.order = append(long.order, long.samples[key])
	}
	long.spelled.Put(string(long.key), long.samples[key])
	return long.samples[key]
}

// newLayer names a sample by its own column, or else by its keys and factors.
func (long *longReader) newLayer(traits []string, line, depth int, factors []levels) longLayer {
	var cells []string
	for _, column := range slices.Sorted(slices.Values(long.traits)) {
		if i := slices.Index(long.traits, column); i < len(long.keys) || slices.ContainsFunc(factors, func(f levels) bool { return f.column == column }) {
			cells = append(cells, traits[i])
		}
	}
	name, label := strings.Join(cells, "_"), ""
	if factors != nil && long.sample < 0 { // a factor is judged by its column
		label = strings.Join(traits[:len(long.keys)], "_")
	}
	if i := slices.Index(long.traits, long.sample); i >= 0 {
		name = cleanName(traits[i])
	} else if depth > 0 {
		name += "." + strconv.Itoa(depth)
	}
	return longLayer{Sample: design.Sample{Name: name, Label: label, Traits: traits, Line: line}}
}

// fill makes the grid. Where most genes have a further value in an unnamed
// sample, that is a replicate; where few do, it is a further probe of the gene.
func (long *longReader) fill(g *grid) error {
	type source struct {
		layer        *longLayer
		sample, copy int
	}
	var sources []source
	copies := slices.Repeat([]int{1}, len(long.names))
	for _, sample := range long.order {
		next := 0
		for i := range sample.layers {
			layer := &sample.layers[i]
			if next++; i == 0 || long.sample < 0 && !long.byTranscript && 2*len(layer.genes) > len(sample.layers[0].genes) {
				g.Samples, g.tallies, next = append(g.Samples, layer.Sample), append(g.tallies, cellTally{}), 0
			}
			g.tallies[len(g.tallies)-1].add(layer.tally)
			sources = append(sources, source{layer, len(g.Samples) - 1, next})
			for j := 0; next > 0 && j < len(layer.genes); j++ {
				if gene := layer.genes[j]; !math.IsNaN(layer.values[j]) {
					copies[gene] = max(copies[gene], next+1)
				}
			}
		}
	}
	first, rows := make([]int, len(long.names)), 0
	for gene, n := range copies {
		first[gene], rows = rows, rows+n
	}
	if err := checkRoom(rows*len(g.Samples), long.given); err != nil {
		return g.Errorf("%w", err)
	}
	for gene, n := range copies {
		g.genes = append(g.genes, slices.Repeat(long.names[gene:gene+1], n)...)
	}
	g.rows = make([][]float64, rows)
	inRanges(rows, rowsAtOnce, func(from, to int) {
		for row := from; row < to; row++ {
			g.rows[row] = slices.Repeat([]float64{math.NaN()}, len(g.Samples))
		}
	})
	const together = 32 // samples, whose values are neighbours in a row
	inRanges(len(sources), together, func(from, to int) {
		for _, s := range sources[from:to] {
			for i, gene := range s.layer.genes {
				if x := s.layer.values[i]; !math.IsNaN(x) {
					g.rows[first[gene]+s.copy][s.sample] = x
				}
			}
		}
	})
	for _, tally := range g.tallies {
		if tally.fault != nil {
			return tally.fault
		}
	}
	return nil
}

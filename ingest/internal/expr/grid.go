package expr

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/ingest/internal/design"
	"github.com/grnq/grnq/internal/tabular"
)

const (
	maxGridRows = 4 * grnq.MaxGenes // to allow for several probes of each gene
	maxGrids    = 2000
)

var (
	errManyRows    = fmt.Errorf("%w: there are more than %d genes or probes; filter the table first", grnq.ErrLimit, maxGridRows)
	errManyGrids   = fmt.Errorf("%w: there are more than %d files, sheets or groups of rows; join them into one table", grnq.ErrLimit, maxGrids)
	errManySamples = fmt.Errorf("%w: there are more than %d samples; divide them among several datasets", grnq.ErrLimit, grnq.MaxSamples)
	errManyValues  = fmt.Errorf("%w: genes times samples is more than %d; filter the genes, or divide the samples among several datasets", grnq.ErrLimit, grnq.MaxValues)
	errLongName    = fmt.Errorf("%w: a name is longer than %d bytes; check that this is the column of names", grnq.ErrLimit, grnq.MaxNameLength)
)

// checkLimits refuses a row's name, or a table's size so far, that is past a limit.
func checkLimits(name string, rows, samples, values int) error {
	switch {
	case len(name) > grnq.MaxNameLength:
		return errLongName
	case rows > maxGridRows:
		return errManyRows
	case samples > grnq.MaxSamples:
		return errManySamples
	case values > grnq.MaxValues:
		return errManyValues
	}
	return nil
}

// grid is what every format comes down to: rows of values under samples, as the
// file has them.
type grid struct {
	design.Part
	genes     []string     // one for each row; may be empty, or repeat
	rows      [][]float64  // one value for each sample
	tallies   []cellTally  // one for each sample
	genesFrom *grnq.Advice // for the report
	probes    *probeTable  // the file's own, if it has one

	// What the format or the headings say of the values.
	scale                          grnq.Scale
	arrays, transcripts, hasRatios bool

	spikes [][]float64 // the rows of spike-ins

	path      string // names the sample if there is just one; "" if it cannot
	oneSample bool   // the columns are measures of one sample
}

// cellTally counts what the cells of one column hold.
type cellTally struct {
	numbers, texts, infinite int
	fault                    error // about the first cell that is no number
	line                     int   // of that cell
}

// read returns a cell's value, or NaN if it has none.
func (t *cellTally) read(row *tabular.Reader, column int) float64 {
	if x, ok := row.Parsed(column); ok {
		t.numbers++
		return x
	}
	x, err := row.Decimal().Parse(row.Cell(column))
	switch {
	case err == nil && math.Abs(x) <= tabular.LargestValue:
		t.numbers++
		return x
	case err == nil && math.IsNaN(x):
	case math.IsInf(x, 0):
		t.infinite++
	default:
		if t.texts++; t.fault == nil {
			if err == nil {
				err = fmt.Errorf("is %w of %g; correct the cell", grnq.ErrLimit, tabular.LargestValue)
			}
			t.fault, t.line = row.Errorf(column, "%s %w", tabular.Quote(row.Cell(column)), err), row.Line
		}
	}
	return math.NaN()
}

// add counts further cells, and keeps the earlier fault.
func (t *cellTally) add(more cellTally) {
	t.numbers, t.texts, t.infinite = t.numbers+more.numbers, t.texts+more.texts, t.infinite+more.infinite
	if t.fault == nil || more.fault != nil && more.line < t.line {
		t.fault, t.line = more.fault, more.line
	}
}

// classifySamples sets what each sample holds from its tally.
func (g *grid) classifySamples() {
	for i, tally := range g.tallies {
		switch content := &g.Samples[i].Content; {
		case tally.texts > tally.numbers:
			*content = design.Text
		case tally.numbers == 0:
			*content = design.Nothing
		default:
			*content = design.Numbers
		}
	}
}

func sameSample(a, b design.Sample) bool { return a.Name == b.Name && slices.Equal(a.Traits, b.Traits) }

// addTrait records a fact about each sample. value gets the sample's index.
func (g *grid) addTrait(name string, value func(sample int) string) {
	g.Traits = append(g.Traits, name)
	for i := range g.Samples {
		g.Samples[i].Traits = append(g.Samples[i].Traits, value(i))
	}
}

func (g *grid) dropSample(sample int) {
	g.Samples, g.tallies = slices.Delete(g.Samples, sample, sample+1), slices.Delete(g.tallies, sample, sample+1)
	for i, row := range g.rows {
		g.rows[i] = slices.Delete(row, sample, sample+1)
	}
}

// addGrid takes a grid into the dataset, if there is room.
func (l *loader) addGrid(g *grid, format string) error {
	if len(g.rows) == 0 {
		return g.Errorf("there is a header, but no gene with values")
	}
	g.classifySamples()
	if taken, err := l.addSampleFile(g, format); taken {
		return err
	}
	samples, values := len(g.Samples), len(g.Samples)*len(g.rows)
	for _, other := range l.grids {
		samples, values = samples+len(other.Samples), values+len(other.Samples)*len(other.rows)
	}
	if len(l.grids) == maxGrids {
		return g.Errorf("%w", errManyGrids)
	}
	if err := checkLimits("", 0, samples, values); err != nil {
		return g.Errorf("%w", err)
	}
	l.grids = append(l.grids, g)
	if !slices.ContainsFunc(l.report.Tables, func(t TableReport) bool { return t.Name == g.File }) {
		l.report.Tables = append(l.report.Tables, TableReport{g.File, format, g.genesFrom})
	}
	return nil
}

// stackGrids joins files that hold different genes of the same samples.
func (l *loader) stackGrids() {
	first := l.grids[0]
	if len(l.grids) == 1 {
		return
	}
	owner := map[string]*grid{}
	for _, g := range l.grids {
		if !slices.EqualFunc(g.Samples, first.Samples, sameSample) || !slices.Equal(g.Traits, first.Traits) || g.probes != nil {
			return
		}
		for _, gene := range g.genes {
			if other := owner[gene]; other != nil && other != g && gene != "" {
				return
			}
			owner[gene] = g
		}
	}
	for _, g := range l.grids[1:] {
		first.genes, first.rows = append(first.genes, g.genes...), append(first.rows, g.rows...)
		for i, tally := range g.tallies {
			first.tallies[i].add(tally)
		}
	}
	first.classifySamples()
	l.notef("the %d tables have the same samples and no gene in common, so their rows were joined", len(l.grids))
	l.grids = l.grids[:1]
}

// fileStem returns a file's name without its folder and endings.
func fileStem(path string) string {
	name := strings.TrimSuffix(filepath.Base(path), ".gz")
	return strings.TrimSuffix(name, filepath.Ext(name))
}

// nameGrids makes the grids' names distinct, since series may be called by them,
// and then the names of rows that are only numbered.
func nameGrids(grids []*grid) {
	counts, seen := map[string]int{}, map[string]int{}
	for _, g := range grids {
		counts[g.Name]++
	}
	for _, g := range grids {
		if name := g.Name; counts[name] > 1 {
			seen[name]++
			g.Name += "_" + strconv.Itoa(seen[name])
		}
		for i, sample := range g.Samples {
			if sample.Unnamed && len(grids) > 1 {
				g.Samples[i].Name = design.RowName(g.Name, sample.Name)
			}
		}
	}
}

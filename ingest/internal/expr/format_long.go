package expr

import (
	"slices"
	"strings"

	"github.com/grnq/grnq/ingest/internal/design"
	"github.com/grnq/grnq/ingest/internal/setting"
	"github.com/grnq/grnq/internal/tabular"
	"github.com/grnq/grnq/internal/text"
)

// A long table has one value in each row, beside its gene and what tells its
// sample from the others.

const valueColumnNames = "value values expression expr expressionvalue level count counts cts reads tpm fpkm rpkm cpm " +
	"logratio log2ratio logfc log2fc log2foldchange intensity signal abundance numreads"

// isMeasureName knows headings that say what was measured, such as raw_count,
// and not in which sample, as wt_0h_count does.
func isMeasureName(name string) bool {
	const kinds = "raw norm normalized normalised scaled est estimated expected read gene log log2 mean"
	found := slices.DeleteFunc(words(name), func(word string) bool { return tabular.Among(word, kinds) })
	return tabular.Among(name, valueColumnNames) || len(found) == 1 && tabular.Among(found[0], valueColumnNames)
}

// longGeneNames adds what R and pandas call a column of melted names, and what
// other assays call a gene.
const (
	otherLongGeneNames = "var1 target targetname protein transcript"
	longGeneNames      = geneColumnNames + " " + symbolColumnNames + " " + probeColumnNames + " id name variable " + otherLongGeneNames
)

func isLong(t *table) bool {
	if t.loader.ValueColumn != "" {
		return true
	}
	time, sample := t.timeColumn(t.loader.sampleSheet == nil), t.longSampleColumn()
	gene := t.longGeneColumn()
	if t.loader.GeneColumn != "" {
		gene, _ = t.chosen(t.loader.GeneColumn) // readLong or readWide reports the error
	}
	switch {
	case time < 0 && sample < 0, gene < 0:
		return false
	case slices.ContainsFunc(t.header.Cells, isMeasureName):
		return true
	case design.Trust(t.header.Cells) > 1, !t.isText(gene) && tabular.Among(t.header.Cell(gene), otherLongGeneNames):
		return false
	}
	return t.distinct(gene) < len(t.sample) || t.find(geneColumnNames) >= 0 && time >= 0
}

// longGeneColumn returns a column with a usual heading of genes, or else the only
// one that holds ids of something other than samples, or -1.
func (t *table) longGeneColumn() int {
	if column := t.find(longGeneNames); column >= 0 || !slices.ContainsFunc(t.header.Cells, isMeasureName) {
		return column
	}
	ids := t.columns(func(c int) bool {
		name := t.header.Cell(c)
		stem := withoutID(name)
		return isIDHeading(name) && !design.IsSampleName(stem) && !design.IsTraitName(name) && !design.IsTraitName(stem) && !design.IsTechnicalName(stem) &&
			!tabular.Among(stem, "animal mouse plant embryo")
	})
	if len(ids) != 1 {
		return -1
	}
	return ids[0]
}

func withoutID(heading string) string {
	return strings.TrimSuffix(strings.TrimSuffix(tabular.Key(heading), "id"), "name")
}

// sampleHeading returns the column that is headed as one of samples, or -1.
func (t *table) sampleHeading() int {
	return slices.IndexFunc(t.header.Cells, func(name string) bool { return design.IsSampleName(name) || design.IsSampleName(withoutID(name)) })
}

func (t *table) longSampleColumn() int {
	if column := t.sampleHeading(); column >= 0 {
		return column
	}
	if t.find(geneColumnNames) < 0 {
		return t.find("var2")
	}
	return t.find("variable name")
}

// longColumns says which columns of a long table are what.
type longColumns struct {
	gene, sample int
	values       []int // one, or one for each replicate
	keys         []int // together they tell one sample from another
	traits       []int // the keys, and the columns that we do not know
}

func (t *table) longColumns() (c longColumns, err error) {
	c.sample = t.longSampleColumn()
	if c.gene = t.find("variable"); c.gene < 0 && t.find(geneColumnNames+" "+symbolColumnNames) < 0 {
		if c.gene = t.find(otherLongGeneNames); t.find(longGeneNames) < 0 {
			c.gene = t.longGeneColumn()
		}
	}
	if c.gene < 0 || c.gene == c.sample || t.loader.GeneColumn != "" {
		if c.gene, err = t.geneColumn(); err != nil {
			return c, err
		}
	}
	if t.loader.ValueColumn != "" { // even if it is called Ct, as circadian time is
		value, err := t.chosen(t.loader.ValueColumn)
		if err != nil {
			return c, err
		}
		c.values = []int{value}
	}
	chosen := append(slices.Clone(t.loader.SeriesBy), t.loader.TimeColumn)
	c.keys = t.columns(func(column int) bool {
		name := t.header.Cell(column)
		return column != c.gene && !slices.Contains(c.values, column) && (column == c.sample || design.IsTimeName(name) || design.IsTraitName(name) ||
			slices.ContainsFunc(chosen, func(key string) bool { return tabular.Among(name, tabular.Key(key)) }))
	})
	others := t.columns(func(column int) bool {
		name := t.header.Cell(column)
		return column != c.gene && name != "" && !describesGenes(name) && !tabular.Among(name, transcriptColumnNames) && !slices.Contains(c.keys, column)
	})
	if c.values == nil {
		if c.values, err = t.valueColumns(others, c.sample < 0); err != nil {
			return c, err
		}
	}
	c.traits = append(slices.Clone(c.keys), slices.DeleteFunc(others, func(column int) bool {
		return slices.Contains(c.values, column) || isMeasureName(t.header.Cell(column)) && !t.isText(column)
	})...)
	return c, nil
}

// valueColumns finds the values among the columns with no other meaning. With
// replicates set, they may stand side by side as rep1, rep2 and so on.
func (t *table) valueColumns(others []int, replicates bool) ([]int, error) {
	found := slices.DeleteFunc(slices.Clone(others), func(c int) bool { return !tabular.Among(t.header.Cell(c), valueColumnNames) })
	if len(found) == 0 {
		found = slices.DeleteFunc(slices.Clone(others), t.isText)
	}
	names := t.header.Pick(found)
	isOther := func(name string) bool { return !design.IsReplicateName(strings.TrimRight(name, "0123456789")) }
	switch {
	case len(found) == 0:
		return nil, t.header.Errorf(tabular.WholeRow, "this looks like a long table, but no column holds values; add one called value, or choose it with %s", setting.ValueColumn)
	case len(found) == 1, replicates && !slices.ContainsFunc(names, isOther):
		return found, nil
	}
	return nil, t.header.Errorf(tabular.WholeRow, "several columns hold values (%s); choose one with %s", design.List(names), setting.ValueColumn)
}

func readLong(t *table) ([]*grid, error) {
	columns, err := t.longColumns()
	if err != nil {
		return nil, err
	}
	long := &longReader{longColumns: columns, samples: map[string]*longSample{}}
	long.byTranscript = t.transcriptColumn() >= 0 && t.transcriptColumn() != columns.gene
	for _, column := range columns.traits[len(columns.keys):] {
		long.others = append(long.others, levels{column: column})
	}
	shape := gridShape{width: len(t.header.Cells)}
	var remarks []string
	nameless := 0
	err = t.rows.Each(func() error {
		if shape.isRemark(&t.rows.Row) {
			remarks = append(remarks, strings.Clone(t.rows.Cell(0)))
			return nil
		}
		if err := shape.check(&t.rows.Row); err != nil {
			return err
		}
		if isPlaceholder(t.rows.Cell(columns.gene)) {
			nameless++
			return nil
		}
		for _, column := range columns.values {
			if err := long.add(t.rows, column); err != nil {
				return t.rows.Locate(err)
			}
		}
		return nil
	}, columns.values...)
	if err != nil {
		return nil, err
	}
	t.noteRemarks(remarks)
	if nameless > 0 {
		t.loader.changef("left out %s with no gene name", text.Count(nameless, "row"))
	}
	g := &grid{
		Part:      design.Part{File: t.rows.Name(), Name: t.name, Decimal: t.rows.Decimal(), Traits: t.header.Pick(columns.traits)},
		genesFrom: t.describe(columns.gene), scale: t.scaleOfColumn(columns.values[0]), arrays: t.listsProbes(), transcripts: t.listsTranscripts(),
	}
	if err := long.divide(t); err != nil {
		return nil, err
	}
	return []*grid{g}, long.fill(g)
}

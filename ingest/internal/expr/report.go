package expr

import (
	"math"
	"slices"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/ingest/internal/design"
	"github.com/grnq/grnq/ingest/internal/setting"
)

// Report says what [Read] made of its files.
type Report struct {
	Tables    []TableReport
	TimesFrom *grnq.Advice   // such as "the sample sheet"; nil if they are not known
	Notes     []*grnq.Advice // what was set aside or changed, and what to check
	Samples   design.Draft   // a sample sheet that would give the same design
	Missing   []int          // values, in each series
}

// TableReport describes one file, or one sheet of a workbook.
type TableReport struct {
	Name   string
	Format string       // such as "a wide table"
	Genes  *grnq.Advice // where the names came from, such as `column "ORF"`
}

// noteFlatGenes counts the genes that no method can use.
func (l *loader) noteFlatGenes(d *grnq.Dataset) {
	var absent, constant []string
	for i, gene := range d.Genes {
		first, varies := grnq.Unknown(), false
		for s := 0; s < len(d.Series) && !varies; s++ {
			varies = slices.ContainsFunc(d.Series[s].Row(grnq.GeneIndex(i)), func(x float64) bool {
				if math.IsNaN(first) {
					first = x
				}
				return x != first && !math.IsNaN(x)
			})
		}
		switch {
		case math.IsNaN(first):
			absent = append(absent, gene)
		case !varies:
			constant = append(constant, gene)
		}
	}
	l.noteSome("kept %s with no value, which no method will test: %s", "gene", absent)
	l.noteSome("kept %s, which no method will test: %s", "constant gene", constant)
}

func (l *loader) noteDesign(d *grnq.Dataset) {
	courses, points := d.Courses(), 0
	if len(courses) == 0 {
		return
	}
	for _, series := range courses {
		points = max(points, len(grnq.Times(series.Samples)))
	}
	if points < 3 {
		l.notef("no series has more than 2 time points, which is too few to infer rules from")
	}
	if d.Unit == grnq.NoUnit {
		l.notef("the times have no unit, so lags will have no delay in real time; if they have one, give it, as in %s min", setting.Unit)
	}
}

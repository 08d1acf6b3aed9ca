// Package edges reads curated edges, other tools' results and labels.
package edges

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/ingest/internal/input"
	"github.com/grnq/grnq/internal/tabular"
)

// EdgeLayout settles what a file of edges may leave open. The zero value works
// everything out from the file.
type EdgeLayout struct {
	Sheet   string // of a workbook; by default "network", or else its only table
	Columns Columns
	Rows    MatrixRows
	// Known, if not nil, reports whether a name is some gene's own, and no mere
	// alias. Such a name is never taken for a list, a protein or a complex.
	Known func(name string) bool

	inOrder bool // the regulator comes first, and the target second, unless headings say otherwise
}

// edgeShape is how a table holds its edges.
type edgeShape uint8

const (
	listShape   edgeShape = iota // an edge in each row
	foldedShape                  // a regulator and any number of targets in each row
	matrixShape                  // an edge in each cell that is not zero
)

// table is a table of edges whose reader stands just before the data.
// References, imports and labels all start from one.
type table struct {
	*tabular.Reader

	shape     edgeShape
	extension string // of the file's name, in lower case
	format    listFormat
	folded    *foldedFormat
	ranked    bool        // each score has a rank after it
	header    tabular.Row // no cells if there is none
	sample    []tabular.Row
	chosen    edgeColumns // by the user
	columns   edgeColumns
	genes     input.NameIndex
	unnamed   input.Occurrences
	known     func(name string) bool
	speller   *speller                     // nil in a reference, which is respelled once it is whole
	cells     input.Memo[[]grnq.GeneIndex] // the genes of each cell so far
	implied   int                          // pairs beyond one for each row or cell
}

func newTable(layout EdgeLayout) *table {
	t := &table{chosen: noEdgeColumns(), columns: noEdgeColumns(), known: layout.Known}
	if t.known == nil {
		t.known = func(string) bool { return false }
	}
	return t
}

func openTable(file *tabular.File, layout EdgeLayout) (*table, error) {
	if layout.Sheet == "" && slices.Contains(file.Sheets(), "network") {
		layout.Sheet = "network"
	}
	t := newTable(layout)
	t.extension = filepath.Ext(strings.TrimSuffix(strings.ToLower(file.Name), ".gz"))
	if err := t.open(file, &layout); err != nil {
		return nil, err
	}
	if err := t.findHeader(&layout); err != nil {
		return nil, err
	}
	t.sample = tabular.WithoutComments(t.Peek(tabular.SampleRows))
	switch {
	case len(t.sample) == 0:
		for t.Next() && tabular.IsComment(&t.Row) { // a fault in the file may be why there are no rows
			continue
		}
		return nil, cmp.Or(t.Err(), file.Errorf("there are no edges in it; write a regulator and a target on each line"))
	case t.shape == matrixShape:
		return t, t.checkRowNames()
	case t.folded != nil:
		t.fold(t.folded)
		return t, nil
	}
	return t, t.findColumns(&layout)
}

// open settles the separator of the formats whose rows are too uneven to show it.
func (t *table) open(file *tabular.File, layout *EdgeLayout) (err error) {
	options := tabular.Options{Sheet: layout.Sheet, KeepComments: true}
	if strings.HasPrefix(file.Head(), ">  ") { // ARACNe lists its settings
		t.extension, options.Separator, options.Comments, options.KeepComments = ".adj", '\t', ">", false
	}
	if t.Reader, err = file.Rows(options); err != nil || file.Sheets() != nil || tabular.Widest(t.Peek(tabular.SampleRows)) > 1 {
		return err
	}
	options.Separator = ' '
	spaced, err := file.Rows(options)
	if err == nil && (t.extension == ".sif" || layout.Columns.targetsRun || isSIF(tabular.WithoutComments(spaced.Peek(tabular.SampleRows)))) {
		t.Reader = spaced
	}
	return err
}

// fold makes each row of the table stand for rows of regulator, relation, target and score.
func (t *table) fold(format *foldedFormat) {
	t.shape, t.folded, t.columns = foldedShape, format, noEdgeColumns()
	t.columns[roleRegulator], t.columns[roleType], t.columns[roleTarget] = 0, 1, 2
	if format.scored {
		t.columns[roleScore] = 3
	}
}

// eachPair calls visit for each edge of a list, with the reader on its row.
// The numeric columns are those in which it will look for numbers.
func (t *table) eachPair(visit func() error, numeric ...int) error {
	if t.format.mend != nil || t.folded != nil || t.ranked { // these change the cells
		numeric = nil
	}
	regulator, target := t.columns[roleRegulator], t.columns[roleTarget]
	var err error
	visitNamed := func() {
		if isUnnamed(t.Cells[regulator]) || isUnnamed(t.Cells[target]) {
			t.unnamed.AddLine(t.Line)
		} else if err == nil {
			err = visit()
		}
	}
	var unfolded [4]string
	width := t.header.Width()
	fault := t.Each(func() error {
		if t.format.mend != nil {
			t.format.mend(&t.header, &t.Row)
		}
		switch {
		case tabular.IsComment(&t.Row), t.repeatsHeader():
		case t.folded != nil:
			row := t.Row
			t.folded.unfold(&t.header, &row, func(regulator, relation, target, score string) {
				unfolded = [...]string{regulator, relation, target, score}
				t.Cells = unfolded[:]
				visitNamed()
			})
			t.Cells = row.Cells
		case len(t.Cells) <= max(regulator, target):
			return t.Errorf(tabular.WholeRow, "the row has no cell for the regulator (column %d) or the target (column %d); complete it or remove it",
				regulator+1, target+1)
		case width > 0 && t.Width() > width:
			return t.Errorf(tabular.WholeRow, "the row has %d cells but the header has %d; put quotes around a cell that holds the separator",
				t.Width(), width)
		case t.ranked:
			dropRanks(&t.Row)
			fallthrough
		default:
			visitNamed()
		}
		return err
	}, numeric...)
	if fault == nil && len(t.genes.Names) == 0 && t.unnamed.Count > 0 {
		return t.sample[0].Errorf(tabular.WholeRow, "no row has both a regulator (column %d) and a target (column %d)", regulator+1, target+1)
	}
	return fault
}

// isUnnamed also knows what YEASTRACT writes for a gene with no symbol.
func isUnnamed(cell string) bool {
	const none = "Uncharacterized"
	return input.IsNoGene(cell) || len(cell) == len(none) && strings.EqualFold(cell, none)
}

// repeatsHeader is true where files were joined end to end.
func (t *table) repeatsHeader() bool {
	regulator, target := t.columns[roleRegulator], t.columns[roleTarget]
	return t.header.Cells != nil && t.Cell(regulator) == t.header.Cell(regulator) && t.Cell(target) == t.header.Cell(target)
}

// finish says how a list was read, naming the columns of the given roles, and
// what was set aside.
func (t *table) finish(reading *input.Reading, roles ...edgeRole) {
	switch t.shape {
	case foldedShape:
		reading.Format, reading.Layout = t.folded.title, grnq.Advise("%s", t.folded.layout)
	case listShape:
		reading.Format = strings.TrimSpace(t.format.title + " edge list")
		reading.Layout = t.columns.describe(&t.header, append([]edgeRole{roleRegulator, roleTarget}, roles...)...)
		if t.header.Width() == 0 {
			reading.Format = "edge list with no header"
		}
	case matrixShape:
		reading.Format = "matrix"
	}
	t.unnamed.Report(reading, "rows that lack a regulator or a target, left out")
	t.genes.Report(reading)
	if t.speller != nil {
		t.speller.report(reading)
	}
}

// pair returns the genes of the current row.
func (t *table) pair() (pair grnq.Pair, err error) {
	if pair.Regulator, err = t.genes.Cell(&t.Row, t.columns[roleRegulator]); err == nil {
		pair.Target, err = t.genes.Cell(&t.Row, t.columns[roleTarget])
	}
	return pair, err
}

package edges

import (
	"cmp"
	"slices"
	"strings"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/ingest/internal/input"
	"github.com/grnq/grnq/internal/tabular"
	"github.com/grnq/grnq/internal/text"
)

// This file reads a cell of genes, in references and imports alike.

// genesIn returns the genes in a cell of a row.
func (t *table) genesIn(row *tabular.Row, column int) ([]grnq.GeneIndex, error) {
	cell := row.Cell(column)
	end := 0
	if column == t.columns[roleTarget] {
		end = 1
	}
	genes, seen := t.cells.Get(end, cell)
	if seen {
		return genes, nil
	}
	whole := input.Name(cell)
	names := []string{whole}
	if !t.columns.has(roleTier) && strings.ContainsAny(whole, listMarks) && !t.known(whole) { // grnq's own tables hold a gene in each cell
		names = appendNames(names[:0], whole)
	}
	for _, name := range names {
		members, err := t.speller.appendGenes(make([]string, 0, 1), name)
		if err != nil {
			return nil, row.Errorf(column, "%w", err)
		}
		for _, member := range members {
			gene, err := t.genes.Index(member, row.Line)
			if err != nil {
				return nil, row.Errorf(column, "%w", err)
			}
			genes = append(genes, gene)
		}
	}
	if genes = slices.Compact(genes); t.cells.Len() < grnq.MaxGenes && !input.LooksLikeDate(cell) { // a note lists each date's lines
		if len(genes) == 1 && t.genes.Names[genes[0]] == cell {
			t.cells.Put(t.genes.Names[genes[0]], genes) // the copy that the index has
		} else {
			t.cells.Put(strings.Clone(cell), genes)
		}
	}
	return genes, nil
}

// ends returns the regulators and the targets of the current row.
func (t *table) ends() (regulators, targets []grnq.GeneIndex, err error) {
	if regulators, err = t.genesIn(&t.Row, t.columns[roleRegulator]); err == nil {
		targets, err = t.genesIn(&t.Row, t.columns[roleTarget])
	}
	return regulators, targets, err
}

// eachOf calls visit for each regulator with each target.
func (t *table) eachOf(regulators, targets []grnq.GeneIndex, visit func(grnq.Pair) error) error {
	if t.implied += len(regulators)*len(targets) - 1; t.implied > MaxReferenceEdges {
		return t.Locate(ErrManyEdges)
	}
	for _, regulator := range regulators {
		for _, target := range targets {
			if err := visit(grnq.Pair{Regulator: regulator, Target: target}); err != nil {
				return err
			}
		}
	}
	return nil
}

// regulonSuffix is what SCENIC puts after a regulator: A(+), A_(-) or A_extended (25g).
var regulonSuffix = text.Regexp(`(_extended)?[_ ]?(\([+-]\)([_ ]?\(\d+g\))?|\(\d+g\))$`)

// regulonSign returns the sign in the name of the current row's regulator, if it has one.
func (t *table) regulonSign() grnq.Sign {
	switch cell := t.Cell(t.columns[roleRegulator]); {
	case strings.IndexByte(cell, '(') < 0:
	case strings.Contains(cell, "(+)"):
		return grnq.Positive
	case strings.Contains(cell, "(-)"):
		return grnq.Negative
	}
	return grnq.UnknownSign
}

// listMarks are those without which a cell is just one name.
const listMarks = ",;|/)"

// appendNames appends the names that a cell lists. A bar may also repeat a name,
// or add its number.
func appendNames(to []string, cell string) []string {
	if !strings.ContainsAny(cell, listMarks) {
		return append(to, cell)
	}
	names := input.SplitNames(strings.ReplaceAll(cell, " /// ", ";"), ";|")
	if len(names) == 2 && strings.Contains(cell, "|") && isName(names[0]) && tabular.IsDigits(names[1]) {
		names = names[:1]
	}
	for i, name := range names {
		if strings.HasSuffix(name, ")") {
			names[i] = cmp.Or(regulonSuffix().ReplaceAllString(name, ""), name)
		}
	}
	return append(to, names...)
}

// spellBySample gives a speller to a table that is read as a stream, and so must go by its first rows.
func (t *table) spellBySample(regulatorsInHeader bool) {
	var names, regulators []string
	columns := []int{t.columns[roleRegulator], t.columns[roleTarget]}
	if t.shape == matrixShape {
		names, columns = slices.Clone(t.header.Cells[1:]), []int{0}
	}
	if regulatorsInHeader {
		regulators = slices.Clone(names)
	}
	for i := range t.sample {
		for end, column := range columns {
			cell := t.sample[i].Cell(column)
			if names = appendNames(names, cell); end == 0 && !regulatorsInHeader {
				regulators = appendNames(regulators, cell)
			}
		}
	}
	t.speller = t.newSpeller(names, regulators)
}

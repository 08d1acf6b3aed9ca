package ontology

import (
	"slices"
	"strconv"
	"strings"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/ingest/internal/input"
	"github.com/grnq/grnq/internal/tabular"
)

// The columns of GAF that matter here; see
// https://geneontology.org/docs/go-annotation-file-gaf-format-2.2/.
const (
	gafDatabase  = 0
	gafID        = 1
	gafSymbol    = 2
	gafQualifier = 3
	gafTerm      = 4
	gafAspect    = 8
	gafSynonyms  = 10
	gafTaxon     = 12
)

func isGAF(row *tabular.Row) bool {
	return isGOID(row.Cell(gafTerm)) && aspects[row.Cell(gafAspect)] != 0
}

// gafGeneID gives a bare number its database, as in RGD:2003, since a number alone is NCBI's.
func gafGeneID(row *tabular.Row) string {
	database, id := row.Cell(gafDatabase), row.Cell(gafID)
	if id == "" || !tabular.IsDigits(id) || tabular.Among(database, "ncbi ncbigene geneid entrez entrezgene") {
		return id
	}
	return database + ":" + id
}

func (b *builder) readGAFRow(row *tabular.Row) error {
	if !isGAF(row) {
		return row.Errorf(tabular.WholeRow, "the row lacks a GO id in column 5 or an aspect in column 9; correct it or remove it")
	}
	if slices.Contains(strings.Split(strings.ToUpper(row.Cell(gafQualifier)), "|"), "NOT") {
		b.negated.AddLine(row.Line)
		return nil
	}
	known := len(b.genes)
	term := grnq.Term{ID: row.Cell(gafTerm), Aspect: aspects[row.Cell(gafAspect)]}
	gene, err := b.add(row, term, gafGeneID(row), row.Cell(gafSymbol))
	if err != nil || gene < known {
		return err
	}
	if b.synonyms == nil {
		b.synonyms, b.taxa = map[int][]string{}, map[int]int{}
	}
	b.synonyms[gene] = strings.Split(strings.Clone(input.Name(row.Cell(gafSynonyms))), "|")
	own, _, _ := strings.Cut(row.Cell(gafTaxon), "|")
	if taxon, err := strconv.Atoi(own[strings.IndexByte(own, ':')+1:]); err == nil {
		b.taxa[taxon]++
	}
	return nil
}

// adoptSynonyms adds to each gene's names the synonyms that no gene with another
// symbol also goes by, since those could hand its terms to the wrong gene.
func (b *builder) adoptSynonyms() {
	const disputed = ""
	owners := map[string]string{}
	for gene, synonyms := range b.synonyms {
		names := b.genes[gene].Names
		symbol := names[len(names)-1]
		for _, name := range slices.Concat(names, synonyms) {
			if owner, taken := owners[strings.ToUpper(name)]; taken && owner != symbol {
				owners[strings.ToUpper(name)] = disputed
			} else {
				owners[strings.ToUpper(name)] = symbol
			}
		}
	}
	for gene, synonyms := range b.synonyms {
		names := &b.genes[gene].Names
		for _, name := range synonyms[:min(len(synonyms), input.MaxNamesOfGene)] {
			if !input.IsNoGene(name) && !strings.Contains(name, " ") && owners[strings.ToUpper(name)] != disputed && !slices.Contains(*names, name) {
				*names = append(*names, name)
			}
		}
	}
}

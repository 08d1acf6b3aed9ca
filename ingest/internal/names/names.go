// Package names reads name tables and lists of genes.
package names

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/ingest/internal/input"
	"github.com/grnq/grnq/internal/tabular"
)

// tableFormat is a format of name tables, known by its first rows.
type tableFormat struct {
	fits func([]tabular.Row) bool
	read func(*tabular.Reader, *builder, *input.Reading) error
}

// formats lists the formats in the order in which they are tried.
var formats = []tableFormat{
	{isSGDFeatures, readSGDFeatures},
	{isGeneInfo, readGeneInfo},
	{func([]tabular.Row) bool { return true }, readPlainNames},
}

// ReadTable reads a name table in whichever format it has.
func ReadTable(file *tabular.File, reading *input.Reading) (grnq.NameTable, error) {
	r, err := file.Rows(tabular.Options{KeepComments: true})
	if err != nil {
		return grnq.NameTable{}, err
	}
	b := &builder{}
	rows := r.Peek(tabular.SampleRows)
	format := formats[slices.IndexFunc(formats, func(f tableFormat) bool { return f.fits(rows) })]
	if err := cmp.Or(format.read(r, b, reading), r.Err()); err != nil {
		return grnq.NameTable{}, err
	}
	if !slices.ContainsFunc(b.genes, func(g grnq.Gene) bool { return g.Symbol != "" || len(g.Aliases)+len(g.OtherIDs) > 0 }) {
		return grnq.NameTable{}, file.Errorf("it gives no gene a second name; a name table has the columns id, symbol and aliases")
	}
	b.ids.Report(reading)
	b.dated.Report(reading, "symbols that a spreadsheet seems to have turned into dates, as it does SEPT7 or DEC1, kept as written")
	return grnq.NameTable{Taxon: reading.Taxon, Genes: b.genes}, nil
}

// builder gathers a name table, and joins the rows of one id.
type builder struct {
	ids     input.NameIndex
	genes   []grnq.Gene
	dated   input.Occurrences
	renamed input.Occurrences // ids with a second symbol
}

// add records what a row says of a gene. Names that say "none" are passed over.
func (b *builder) add(row *tabular.Row, stated grnq.Gene) error {
	at, err := b.ids.Index(stated.ID, row.Line)
	if err != nil {
		return row.Locate(err)
	}
	if int(at) == len(b.genes) {
		b.genes = append(input.WithRoom(b.genes), grnq.Gene{ID: b.ids.Names[at]})
	}
	gene := &b.genes[at]
	gene.Preferred = append(gene.Preferred, stated.Preferred...)
	switch symbol := input.Name(stated.Symbol); {
	case input.IsNoGene(symbol) || symbol == gene.Symbol || symbol == gene.ID:
	case gene.Symbol == "":
		gene.Symbol = strings.Clone(symbol)
		if input.LooksLikeDate(symbol) {
			b.dated.Add(fmt.Sprintf("%s on line %d", symbol, row.Line))
		}
	default:
		b.renamed.AddLine(row.Line)
		stated.Aliases = append(stated.Aliases, symbol)
	}
	if gene.OtherIDs, err = withNames(gene.OtherIDs, stated.OtherIDs, gene); err == nil {
		gene.Aliases, err = withNames(gene.Aliases, stated.Aliases, gene)
	}
	return row.Locate(cmp.Or(err, input.CheckNameLength(stated.Symbol)))
}

// withNames appends to one of a gene's lists the names that are new to it.
func withNames(list, names []string, gene *grnq.Gene) ([]string, error) {
	for _, name := range names {
		name = input.Name(strings.TrimSpace(name))
		if input.IsNoGene(name) || name == gene.ID || name == gene.Symbol || slices.Contains(list, name) {
			continue
		}
		if err := input.CheckNameLength(name); err != nil {
			return nil, err
		}
		if len(list) == input.MaxNamesOfGene {
			return nil, fmt.Errorf("the number of names for %s is %w of %d; check which column holds the ids",
				tabular.Quote(gene.ID), grnq.ErrLimit, input.MaxNamesOfGene)
		}
		list = append(list, strings.Clone(name))
	}
	return list, nil
}

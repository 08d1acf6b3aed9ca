// Package ontology reads the Gene Ontology and its annotations.
package ontology

import (
	"cmp"
	"slices"
	"strings"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/ingest/internal/input"
	"github.com/grnq/grnq/internal/tabular"
)

// Limits on a file of Gene Ontology knowledge.
const (
	MaxTerms       = 500_000
	MaxAnnotations = 20_000_000 // rows
)

// widestPlainTerms keeps a GAF with a column out of place, or NCBI's gene2go,
// from passing for a plain table. Their first column is not the gene.
const widestPlainTerms = 6

// tableFormat is a format of annotations, known by most of its first rows.
type tableFormat struct {
	title   string
	layout  *grnq.Advice
	fits    func(*tabular.Row) bool
	readRow func(*builder, *tabular.Row) error
}

// formats lists the formats in the order in which they are tried.
var formats = []tableFormat{
	{"GAF", nil, isGAF, (*builder).readGAFRow},
	{"GO slim mapping", nil, isSlimMapping, (*builder).readSlimRow},
	{"table of genes and GO ids", grnq.Advise("gene in column 1"), isPlain, (*builder).readPlainRow},
}

func isPlain(row *tabular.Row) bool { return row.Width() <= widestPlainTerms && len(goIDsIn(row)) > 0 }

// Read reads an OBO ontology, or annotations in whichever format they have.
func Read(file *tabular.File, reading *input.Reading) (grnq.Annotations, error) {
	if head := file.Head(); strings.HasPrefix(head, "format-version:") || strings.Contains(head, "[Term]") {
		return readOBO(file, reading)
	}
	r, err := file.Rows(tabular.Options{Comments: "!"})
	if err != nil {
		return grnq.Annotations{}, err
	}
	b, first := &builder{}, r.Peek(tabular.SampleRows)
	at := slices.IndexFunc(formats, func(f tableFormat) bool { return tabular.MostRows(first, f.fits) })
	if at < 0 {
		return grnq.Annotations{}, cmp.Or(r.Err(), file.Errorf("this is not OBO, GAF, a GO slim mapping or a table of genes and ids such as GO:0006325"))
	}
	reading.Format, reading.Layout = formats[at].title, formats[at].layout
	for rows := 1; r.Next(); rows++ {
		if rows > MaxAnnotations {
			return grnq.Annotations{}, r.Errorf(tabular.WholeRow, "the number of rows is %w of %d; take one organism's file", grnq.ErrLimit, MaxAnnotations)
		}
		if len(b.genes) == 0 && len(goIDsIn(&r.Row)) == 0 { // a title or a header
			continue
		}
		if err := formats[at].readRow(b, &r.Row); err != nil {
			return grnq.Annotations{}, err
		}
	}
	if len(b.genes) == 0 {
		return grnq.Annotations{}, cmp.Or(r.Err(), file.Errorf("it gives no gene a term"))
	}
	return b.annotations(reading), r.Err()
}

// builder gathers the terms of each gene.
type builder struct {
	keys     input.NameIndex // each gene's first name
	genes    []grnq.Annotation
	synonyms map[int][]string // by gene: names that other genes may have too
	termIDs  input.NameIndex
	terms    []grnq.Term
	negated  input.Occurrences
	termless input.Occurrences
	taxa     map[int]int
}

// add gives a term to the gene with these names, and returns the gene's position.
func (b *builder) add(row *tabular.Row, term grnq.Term, names ...string) (int, error) {
	names = slices.Compact(slices.DeleteFunc(names, input.IsNoGene))
	if len(names) == 0 {
		return 0, row.Errorf(tabular.WholeRow, "the row names no gene; complete it or remove it")
	}
	gene, geneErr := b.keys.Index(names[0], row.Line)
	at, termErr := b.termIDs.Index(term.ID, row.Line)
	if err := cmp.Or(geneErr, termErr); err != nil {
		return 0, row.Locate(err)
	}
	if int(gene) == len(b.genes) {
		for i, name := range names {
			names[i] = strings.Clone(input.Name(name))
		}
		b.genes = append(b.genes, grnq.Annotation{Names: slices.Clone(names)})
	}
	if int(at) == len(b.terms) {
		b.terms = append(b.terms, grnq.Term{ID: b.termIDs.Names[at], Name: strings.Clone(term.Name), Aspect: term.Aspect})
	}
	b.genes[gene].Terms = append(b.genes[gene].Terms, b.terms[at].ID)
	return int(gene), nil
}

func (b *builder) annotations(reading *input.Reading) grnq.Annotations {
	b.adoptSynonyms()
	for i := range b.genes {
		slices.Sort(b.genes[i].Terms)
		b.genes[i].Terms = slices.Compact(b.genes[i].Terms)
	}
	if len(b.taxa) == 1 {
		for taxon := range b.taxa {
			reading.Taxon = taxon
		}
	}
	b.negated.Report(reading, "rows that say NOT, left out")
	b.termless.Report(reading, "rows with no GO id, left out")
	b.keys.Report(reading)
	return grnq.Annotations{Terms: b.terms, Genes: b.genes}
}

func (b *builder) readPlainRow(row *tabular.Row) error {
	ids := goIDsIn(row)
	if len(ids) == 0 {
		b.termless.AddLine(row.Line)
	}
	if isGOID(row.Cell(0)) {
		return row.Errorf(0, "this is a GO id; put the gene in the first column")
	}
	for _, id := range ids {
		if _, err := b.add(row, grnq.Term{ID: id}, row.Cell(0)); err != nil {
			return err
		}
	}
	return nil
}

func isGOID(text string) bool {
	return len(text) == len("GO:0008150") && strings.HasPrefix(text, "GO:") && tabular.IsDigits(text[3:])
}

// goIDsIn returns the GO ids anywhere in a row.
func goIDsIn(row *tabular.Row) []string {
	words := strings.FieldsFunc(strings.Join(row.Cells, " "), func(r rune) bool { return strings.ContainsRune(" ,;|", r) })
	return slices.DeleteFunc(words, func(word string) bool { return !isGOID(word) })
}

// aspects reads GAF's letter or OBO's namespace.
var aspects = map[string]grnq.Aspect{
	"P": grnq.Process, "F": grnq.Function, "C": grnq.Component,
	"biological_process": grnq.Process, "molecular_function": grnq.Function, "cellular_component": grnq.Component,
}

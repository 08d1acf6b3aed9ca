package expr

import (
	"slices"
	"strings"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/ingest/internal/design"
	"github.com/grnq/grnq/ingest/internal/input"
	"github.com/grnq/grnq/internal/tabular"
)

// probeTable says which gene each probe or transcript measures.
type probeTable struct {
	name        string
	genes       map[string]string
	transcripts bool

	unversioned map[string]string // made when it is first needed
	pairs       [][2]string       // of a table that may have the genes first
}

// add records a probe's gene. A probe with several keeps them all, as "A /// B",
// unless they are too many to be a name: then it measures no gene.
func (t *probeTable) add(probe, gene string) {
	probe, gene = input.Name(probe), input.Name(gene)
	known, seen := t.genes[probe]
	if seen && known == severalGenes {
		return
	}
	if !seen && !isPlaceholder(gene) && len(gene) <= grnq.MaxNameLength && !strings.Contains(gene, "///") {
		t.genes[strings.Clone(probe)] = strings.Clone(gene)
		return
	}
	var genes []string
	for name := range strings.SplitSeq(known+"///"+gene, "///") {
		if name = strings.TrimSpace(name); !isPlaceholder(name) {
			genes = append(genes, name)
		}
	}
	slices.Sort(genes)
	if gene = strings.Join(slices.Compact(genes), " /// "); len(gene) > grnq.MaxNameLength {
		gene = severalGenes
	}
	t.genes[strings.Clone(probe)] = strings.Clone(gene)
}

// severalGenes is how Affymetrix writes that a probe has no one gene.
const severalGenes = "---"

// geneOf returns a row's gene, or "". A transcript is found whether or not
// either side gives its version, or what GENCODE adds after a bar.
func (t *probeTable) geneOf(name string) string {
	id, _, _ := strings.Cut(name, "|")
	for _, key := range [...]string{name, id, withoutVersion(id)} {
		if gene, found := t.genes[key]; found {
			return gene
		}
	}
	if t.unversioned == nil {
		t.unversioned = map[string]string{}
		for key, gene := range t.genes {
			key, _, _ = strings.Cut(key, "|")
			for _, key := range [...]string{key, withoutVersion(key)} {
				if other, seen := t.unversioned[key]; seen && other != gene {
					t.unversioned[key] = severalGenes
				} else {
					t.unversioned[key] = gene
				}
			}
		}
	}
	// Only here is another ending another version: Y74C9A.2 and Y74C9A.3 are two genes of the worm.
	if transcriptID().MatchString(id) {
		id = withoutVersion(id)
	}
	return t.unversioned[id]
}

// face turns a table of two columns round if only its second names the rows, as
// in the maps of RSEM and Trinity.
func (t *probeTable) face(names []string) {
	if t.pairs != nil && !slices.ContainsFunc(names, func(name string) bool { return t.geneOf(name) != "" }) {
		t.genes, t.unversioned = map[string]string{}, nil
		for _, pair := range t.pairs {
			t.add(pair[1], pair[0])
		}
	}
	t.pairs = nil
}

// probeColumns finds the probe, its symbol and its systematic name in the header
// of a platform's table. The last two are -1 if absent.
func probeColumns(header *tabular.Row) (probe, symbol, id int) {
	probe = header.Find(strings.Fields(probeColumnNames + " id " + transcriptColumnNames + " targetid")...)
	symbol = header.Find(strings.Fields(symbolColumnNames)...)
	id = header.Find("orf", "platform_orf", "systematic name", "locus tag", "gene", "gene id", "ensembl gene id", "gene stable id", "ens gene")
	return max(probe, 0), symbol, id
}

// readProbes reads two columns, probe and gene, a table of transcripts and their
// genes, a GTF file, or a platform's table from GEO or the array's maker.
func (l *loader) readProbes(file *tabular.File) error {
	options, isGTF := tabular.Options{Comments: "!^"}, strings.Contains(file.Head(), `gene_id "`) && strings.Contains(file.Head(), `transcript_id "`)
	if isGTF {
		options.Separator = '\t'
	}
	r, err := file.Rows(options)
	if err != nil {
		return err
	}
	t := &probeTable{name: r.Name(), genes: map[string]string{}}
	if isGTF {
		l.probes = t
		return t.readGTF(r)
	}
	header, err := r.Header()
	if err != nil {
		return err
	}
	probe, symbol, id := probeColumns(&header)
	if t.transcripts = tabular.Among(header.Cell(probe), transcriptColumnNames); t.transcripts && id >= 0 {
		symbol = id // several genes may have one symbol
	}
	if symbol < 0 && id < 0 {
		// With no header, three columns are a transcript, its gene and a symbol.
		t.transcripts = t.transcripts || len(header.Cells) == 3
		if len(header.Cells) != 2 && (len(header.Cells) != 3 || probe > 0 || !strings.ContainsAny(header.Cell(0), "0123456789")) {
			return header.Errorf(tabular.WholeRow, "none of the columns (%s) is called gene or symbol; rename one, or keep two columns: probe and gene", design.List(header.Cells))
		}
		symbol = 1 - probe
		t.add(header.Cell(probe), header.Cell(symbol)) // there may be no header
		t.pairs = [][2]string{{header.Cell(probe), header.Cell(symbol)}}
	}
	for l.probes = t; r.Next(); {
		if err := t.addRow(&r.Row, probe, symbol, id); err != nil {
			return err
		}
	}
	return r.Err()
}

// gtfAttributes is the column of a GTF file that holds pairs such as gene_id "G1";
const gtfAttributes = 8

func (t *probeTable) readGTF(r *tabular.Reader) error {
	attribute := func(name string) string {
		for pair := range strings.SplitSeq(r.Cell(gtfAttributes), ";") {
			if value, found := strings.CutPrefix(strings.TrimSpace(pair), name); found && value != strings.TrimSpace(value) {
				return strings.Trim(strings.TrimSpace(value), `" `)
			}
		}
		return ""
	}
	t.transcripts = true
	for r.Next() {
		if len(t.genes) == maxGridRows {
			return r.Locate(errManyRows)
		}
		if id := attribute("transcript_id"); id != "" && t.genes[id] == "" {
			t.add(id, attribute("gene_id"))
		}
	}
	return r.Err()
}

// addRow takes a probe's symbol, or else its systematic name.
func (t *probeTable) addRow(row *tabular.Row, probe, symbol, id int) error {
	if max(len(t.genes), len(t.pairs)) == maxGridRows {
		return row.Locate(errManyRows)
	}
	if t.pairs != nil {
		t.pairs = append(t.pairs, [2]string{row.Cell(probe), row.Cell(symbol)})
	}
	if isPlaceholder(row.Cell(symbol)) {
		symbol = id
	}
	t.add(row.Cell(probe), row.Cell(symbol))
	return nil
}

package ingest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/grnq/grnq/internal/testenv"
)

func gafRow(id, symbol, qualifier, term, synonyms string) string {
	return fmt.Sprintf("DB\t%s\t%s\t%s\t%s\tREF\tIDA\t\tP\tname\t%s\tprotein\ttaxon:7\t20200101\tDB\t\t\n", id, symbol, qualifier, term, synonyms)
}

var annotationCases = []textCase{
	{"slim mapping", "Y1\t\tS1\tP\tgrowth\tGO:0000002\tORF\nY1\t\tS1\tC\tother\t\tORF\nY1\t\tS1\tF\tbinding\tGO:0000001\tORF\n",
		"{[{GO:0000002 growth process [] []} {GO:0000001 binding function [] []}] [{[Y1 S1] [GO:0000001 GO:0000002]}]}"},
	{"GAF: NOT, and a synonym that is another gene's symbol", "!gaf-version: 2.2\n" + gafRow("P1", "A", "enables", "GO:0000001", "Y1|B") +
		gafRow("P1", "A", "NOT|enables", "GO:0000002", "Y1|B") + gafRow("P2", "B", "", "GO:0000001", ""),
		"{[{GO:0000001  process [] []}] [{[P1 A Y1] [GO:0000001]} {[P2 B] [GO:0000001]}]}"},
	{"GAF: a number belongs to its database", gafRow("2003", "A", "", "GO:0000001", ""), "{[{GO:0000001  process [] []}] [{[DB:2003 A] [GO:0000001]}]}"},
	{"GAF: a phrase is no synonym, whatever its space", gafRow("P1", "A", "", "GO:0000001", "Y1|a kinase|an\u00a0enzyme"), "{[{GO:0000001  process [] []}] [{[P1 A Y1] [GO:0000001]}]}"},
	{"GAF cut short", gafRow("P1", "A", "", "GO:0000001", "") + gafRow("P2", "B", "", "GO:0000001", "") + "DB\tP3\tC", "!line 3"},
	{"OBO", "format-version: 1.2\n\n[Term]\nid: GO:2\nname: a\\, b\nnamespace: cellular_component\nalt_id: GO:9\nis_a: GO:1 ! top\n" +
		"relationship: part_of GO:3 ! whole\nrelationship: regulates GO:4\n\n[Term]\nid: GO:5\nis_obsolete: true\n\n[Typedef]\nid: part_of\nname: part of\n",
		"{[{GO:2 a, b component [GO:1 GO:3] [GO:9]}] []}GO:5"},
	{"OBO without an id", "[Term]\nname: x\n", "!has no id"},
	{"plain", "gene,terms\nA,GO:0000001;GO:0000002\nB,GO:0000001\n",
		"{[{GO:0000001   [] []} {GO:0000002   [] []}] [{[A] [GO:0000001 GO:0000002]} {[B] [GO:0000001]}]}"},
	{"term first", "GO:0000001\tA\n", "!put the gene in the first column"},
	{"GAF with a column put in", "x\t" + gafRow("P1", "A", "", "GO:0000001", ""), "!not OBO, GAF"},
	{"something else", "A\tB\n", "!not OBO, GAF"},
}

func TestAnnotations(t *testing.T) {
	checkTexts(t, func(content string) (string, error) {
		annotations, _, err := Annotations(inMemory(content))
		return fmt.Sprintf("{%v %v}%s", annotations.Terms, annotations.Genes, strings.Join(annotations.Obsolete, " ")), err
	}, annotationCases)
}

func TestRealAnnotations(t *testing.T) {
	for name, want := range map[string]struct {
		genes int
		note  string
	}{
		"go/go_slim_mapping.tab": {7014, "no GO id, left out: 548"},
		"go/goa_yeast.gaf":       {139, ""},
		"go/goslim_yeast.obo":    {0, "obsolete terms, left out: 1"},
	} {
		got, reading, err := Annotations(testenv.Path(t, name))
		if err != nil || len(got.Genes) != want.genes || want.note != "" && !hasNote(reading, want.note) {
			t.Errorf("%s: %d genes, notes %q, %v; want %v", name, len(got.Genes), reading.Notes, err, want)
		}
		if want.genes == 0 && len(got.Terms) != 168 {
			t.Errorf("%s: %d terms, want 168", name, len(got.Terms))
		}
	}
}

package ingest

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

// A gene is found in another file by its name, so all readers must make the same of one cell.
func TestReadersSpellANameAlike(t *testing.T) {
	const values = "gene,0,10,20\n%s,0.5,-1.5,0.7\nB,0.1,0.9,-0.3\n"
	genesOf := func(content string, options Options) (string, error) {
		options.Name = "d"
		dataset, _, err := Dataset([]Input{inMemory(content)}, options)
		if err != nil {
			return "", err
		}
		return fmt.Sprint(dataset.Genes), nil
	}
	dataset := func(content string) (string, error) { return genesOf(content, Options{}) }
	probeTable := func(probe string) func(string) (string, error) {
		return func(content string) (string, error) {
			return genesOf(fmt.Sprintf(values, probe), Options{Probes: Input{Name: "p", Reader: strings.NewReader(content)}})
		}
	}
	nameTable := func(content string) (string, error) {
		table, _, err := Names(inMemory(content))
		return fmt.Sprint(table.Genes), err
	}
	onlyRule := func(content, known string) (string, error) {
		rules, err := describeImport(EdgeOptions{EdgeLayout: EdgeLayout{Known: func(name string) bool { return name == known }}})(content)
		if err == nil && strings.Contains(rules, ";") {
			err = errors.New("the gene was divided")
		}
		return rules, err
	}
	soft := func(platform, probe string) string {
		family := "^SERIES = GSE1\n" + platform
		for i := range 3 {
			family += fmt.Sprintf("^SAMPLE = GSM%d\n!Sample_title = wt %[1]d0 min\n!Sample_platform_id = GPL1\n"+
				"!sample_table_begin\nID_REF\tVALUE\n%s\t0.%[1]d\nB\t-0.5\n!sample_table_end\n", i, probe)
		}
		return family
	}
	readers := []struct {
		name, content string // with $ for a cell of the name, and @ for the name within one
		describe      func(content string) (string, error)
	}{
		{"dataset", fmt.Sprintf(values, "$"), dataset},
		{"a probe's gene", "probe,symbol\nA,$\nB,C\n", probeTable("A")},
		{"a probe", "probe,symbol\n$,IL1 beta\nB,C\n", probeTable("IL1 beta")},
		{"SOFT", soft("", "$"), dataset},
		{"a probe in SOFT", soft("^PLATFORM = GPL1\n!platform_table_begin\nID\tGene Symbol\n$\tIL1 beta\nB\tC\n!platform_table_end\n", "$"), dataset},
		{"id", "id,symbol\n$,A\nY2,B\n", nameTable},
		{"symbol", "id,symbol\nY1,$\nY2,B\n", nameTable},
		{"alias", "id,symbol,aliases\nY1,A,$\nY2,B,C\n", nameTable},
		{"reference", "regulator,target\n$,B\nB,C\n", describeReference(ReferenceOptions{})},
		{"import", "regulator,target,score\n$,B,0.5\nB,C,0.2\n", describeImport(EdgeOptions{})},
		{"a known gene that looks like a complex", "regulator,target,score\n\"A::@\",B,0.5\n", func(content string) (string, error) {
			return onlyRule(content, "A::IL1 beta")
		}},
		{"a known gene that looks like a list", "regulator,target,score\n\"A|@\",B,0.5\n", func(content string) (string, error) {
			return onlyRule(content, "A|IL1 beta")
		}},
		{"labels", "regulator,target,lag,label\n$,B,1,1\nB,C,1,-1\n", func(content string) (string, error) {
			labels, _, err := Labels(inMemory(content))
			return fmt.Sprint(labels), err
		}},
		{"list", "gene,note\n$,a\nB,b\n", func(content string) (string, error) {
			genes, _, err := GeneList(inMemory(content))
			return fmt.Sprint(genes), err
		}},
		{"annotations", "gene,terms\n$,GO:0000001\nB,GO:0000002\n", func(content string) (string, error) {
			annotations, _, err := Annotations(inMemory(content))
			return fmt.Sprint(annotations.Genes), err
		}},
	}
	for _, reader := range readers {
		for _, name := range []string{"IL1 beta", "IL1\u00a0beta", "IL1\tbeta", "IL1\nbeta", "IL1 \r\nbeta"} {
			got, err := reader.describe(strings.NewReplacer("$", `"`+name+`"`, "@", name).Replace(reader.content))
			if err != nil || !strings.Contains(got, "IL1 beta") {
				t.Errorf("%s: %q gives %q and error %v, want IL1 beta", reader.name, name, got, err)
			}
		}
	}
}

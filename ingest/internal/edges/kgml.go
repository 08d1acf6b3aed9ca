package edges

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/ingest/internal/input"
	"github.com/grnq/grnq/internal/tabular"
)

// MaxKGML is the most bytes in a KGML file, once decompressed.
const MaxKGML = 64 << 20

// kgmlPathway is a KEGG pathway map; see https://www.kegg.jp/kegg/xml/docs/.
type kgmlPathway struct {
	XMLName   xml.Name
	Name      string         `xml:"name,attr"`
	Organism  string         `xml:"org,attr"`
	Title     string         `xml:"title,attr"`
	Entries   []kgmlEntry    `xml:"entry"`
	Relations []kgmlRelation `xml:"relation"`
}

type kgmlEntry struct {
	ID         string `xml:"id,attr"`
	Names      string `xml:"name,attr"`
	Type       string `xml:"type,attr"`
	Components []struct {
		ID string `xml:"id,attr"`
	} `xml:"component"`
}

type kgmlRelation struct {
	From     string `xml:"entry1,attr"`
	To       string `xml:"entry2,attr"`
	Type     string `xml:"type,attr"`
	Subtypes []struct {
		Name string `xml:"name,attr"`
	} `xml:"subtype"`
}

// readKGML makes an edge from each gene at one end of a relation to each
// gene at the other end, and a complex of each group. encoding/xml fetches no
// DTD and expands no entity that one declares.
func readKGML(file *tabular.File, b *referenceBuilder, reading *input.Reading) error {
	pathway, err := decodeKGML(file)
	if err != nil {
		return err
	}
	b.genes = &input.NameIndex{}
	genes, err := pathway.expand(b)
	if err != nil {
		return file.Errorf("%w", err)
	}
	pairs := b.statements
	for _, relation := range pathway.Relations {
		if pairs += len(genes[relation.From]) * len(genes[relation.To]); pairs > MaxReferenceEdges {
			return file.Errorf("%w", ErrManyEdges)
		}
	}
	id := strings.TrimPrefix(pathway.Name, "path:")
	regulatory, geneless, missing, selves := 0, 0, 0, 0
	for _, relation := range pathway.Relations {
		regulators, fromKnown := genes[relation.From]
		targets, toKnown := genes[relation.To]
		if !fromKnown || !toKnown {
			return file.Errorf("a relation joins entries %s and %s, and the map lacks one of them; download it again",
				tabular.Quote(relation.From), tabular.Quote(relation.To))
		}
		word := relation.meaning()
		if word.denied {
			missing++
			continue
		}
		if len(regulators) == 0 || len(targets) == 0 {
			geneless++
		} else if relation.Type == "GErel" || relation.Type == "PPrel" {
			regulatory++
		}
		skipped, err := b.addAll(regulators, targets, word, "KEGG "+id)
		if selves += skipped; err != nil {
			return file.Errorf("%w", err)
		}
	}
	switch {
	case len(b.genes.Names) == 0:
		return file.Errorf("there are no regulatory edges in it: the map has no genes; take the map of one organism, such as sce04111 for ko04111")
	case regulatory == 0:
		return file.Errorf("there are no regulatory edges in it: none of the %d relations of %s is gene expression or a protein interaction, "+
			"as is usual for a metabolic map", len(pathway.Relations), tabular.Quote(pathway.Title))
	}
	reading.Count(geneless, "relations with a compound or another map at one end, left out")
	reading.Count(missing, "relations marked as a missing interaction, left out")
	reading.Count(selves, "pairs of a protein with itself, where groups overlap, left out")
	reading.Format = fmt.Sprintf("KGML map %s, %s", id, tabular.Quote(pathway.Title))
	reading.Layout = grnq.Advise("%d relations, each from entry1 to entry2, with groups expanded to their genes", len(pathway.Relations))
	reading.Taxon = keggTaxon(pathway.Organism)
	return nil
}

func decodeKGML(file *tabular.File) (*kgmlPathway, error) {
	limited := &io.LimitedReader{R: file, N: MaxKGML}
	decoder := xml.NewDecoder(limited)
	// The file has been decoded already, whatever encoding it declares.
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	var pathway kgmlPathway
	err := decoder.Decode(&pathway)
	syntax, malformed := errors.AsType[*xml.SyntaxError](err)
	switch name := pathway.XMLName.Local; {
	case name != "" && name != "pathway":
		return nil, file.Errorf("this is XML or a web page, but not KGML: it starts with %s, not pathway", tabular.Quote(name))
	case err != nil && limited.N == 0:
		return nil, file.Errorf("the file is %w of %d MiB for KGML; give one map at a time", grnq.ErrLimit, MaxKGML>>20)
	case malformed:
		return nil, &tabular.Error{File: file.Name, Line: syntax.Line, Err: fmt.Errorf("the KGML is damaged or cut short (%s); download it again", syntax.Msg)}
	case err != nil:
		return nil, file.Errorf("this is not readable KGML: %w", err)
	}
	return &pathway, nil
}

// expand returns the genes of each entry by its id, and records the complexes.
// It goes by KEGG's gene ids, because an entry's label names only its first gene.
func (p *kgmlPathway) expand(b *referenceBuilder) (map[string][]grnq.GeneIndex, error) {
	genes, entries := map[string][]grnq.GeneIndex{}, map[string]*kgmlEntry{}
	for i, entry := range p.Entries {
		genes[entry.ID], entries[entry.ID] = nil, &p.Entries[i]
		for name := range strings.FieldsSeq(entry.Names) {
			if _, id, _ := strings.Cut(name, ":"); entry.Type == "gene" && id != "" {
				gene, err := b.genes.Index(id, 0)
				if err != nil {
					return nil, err
				}
				genes[entry.ID] = append(genes[entry.ID], gene)
			}
		}
	}
	for _, entry := range p.Entries {
		if len(entry.Components) == 0 {
			continue
		}
		var members []grnq.GeneIndex
		seen := map[string]bool{entry.ID: true}
		for pending := []string{entry.ID}; len(pending) > 0; pending = pending[1:] {
			members = append(members, genes[pending[0]]...)
			components := entries[pending[0]].Components
			for _, component := range components {
				if !seen[component.ID] && entries[component.ID] != nil {
					seen[component.ID], pending = true, append(pending, component.ID)
				}
			}
			if err := b.countStatements(len(components) + len(genes[pending[0]])); err != nil {
				return nil, err
			}
		}
		slices.Sort(members)
		genes[entry.ID] = slices.Compact(members)
		b.addComplex(genes[entry.ID])
	}
	return genes, nil
}

// meaning gives a relation's kind and sign. Phosphorylation and the like are
// mechanisms, not signs; binding alone has no direction.
func (r *kgmlRelation) meaning() interaction {
	word := interaction{statedKind: statedKind{kind: grnq.OtherKind}, undirected: len(r.Subtypes) > 0}
	switch r.Type {
	case "GErel":
		word.kind = grnq.Transcription
	case "PPrel":
		word.kind = grnq.Protein
	}
	expresses, indirect := false, false
	for _, subtype := range r.Subtypes {
		switch subtype.Name {
		case "activation":
			word.sign |= grnq.Positive
		case "inhibition", "repression":
			word.sign |= grnq.Negative
		case "expression":
			expresses = true
		case "indirect effect", "indirect":
			indirect = true
		case "missing interaction":
			word.denied = true
		case "binding/association", "dissociation":
			continue
		}
		word.undirected = false
	}
	if expresses && word.sign == grnq.UnknownSign { // expression with inhibition is repression
		word.sign = grnq.Positive
	}
	word.undirected = word.undirected && word.kind != grnq.Transcription
	if indirect && word.kind == grnq.Transcription {
		word.kind = grnq.OtherKind
	}
	return word
}

// addAll joins each regulator to each target. A protein that merely belongs to
// the groups at both ends is not said to act on itself, and is counted as skipped.
func (b *referenceBuilder) addAll(regulators, targets []grnq.GeneIndex, word interaction, source string) (skipped int, err error) {
	for _, regulator := range regulators {
		for _, target := range targets {
			key := curatedKey{grnq.Pair{Regulator: regulator, Target: target}, word.kind, word.undirected}
			if regulator == target && word.kind != grnq.Transcription && len(regulators)+len(targets) > 2 {
				skipped++
			} else if err := b.add(key, word.sign, source); err != nil {
				return skipped, err
			}
		}
	}
	return skipped, nil
}

func (b *referenceBuilder) addComplex(members []grnq.GeneIndex) {
	names := make([]string, len(members))
	for i, gene := range members {
		names[i] = b.genes.Names[gene]
	}
	if len(names) > 1 {
		b.complexes = append(b.complexes, names)
	}
}

// keggTaxon returns the NCBI id of a well-known KEGG organism, or 0.
func keggTaxon(code string) int {
	return map[string]int{
		"hsa": 9606, "mmu": 10090, "rno": 10116, "dre": 7955, "dme": 7227, "cel": 6239, "ath": 3702, "sce": input.BuddingYeast,
	}[code]
}

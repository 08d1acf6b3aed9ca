package edges

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/grnq/grnq"
	"github.com/grnq/grnq/ingest/internal/input"
	"github.com/grnq/grnq/internal/text"
)

// This file finds the genes behind names of proteins and complexes. Only the
// other names, in the file and the store, tell them from genes that are spelled alike.

// namedComplexes are CollecTRI's two, with the genes of their dimers.
var namedComplexes = map[string][]string{
	"AP1":  {"FOS", "FOSB", "FOSL1", "FOSL2", "JUN", "JUNB", "JUND"},
	"NFKB": {"NFKB1", "NFKB2", "REL", "RELA", "RELB"}, //nolint:misspell // gene symbols
}

// These patterns match names in upper case.
var (
	// yeastProtein is a name such as Swi4p or Yer130cp, as YEASTRACT writes regulators.
	yeastProtein = text.Regexp(`^([A-Z]{3}\d+|Y[A-P][LR]\d{3}[WC])P$`)
	// plantGene marks a file in which AP1 is APETALA1, and mammalGene one in which it is not.
	plantGene  = text.Regexp(`^(AT[1-5]G\d{5}|LFY|AG|AP3|SEP[34]|SOC1|TFL1|FT|FLC|SVP|FUL|WUS|UFO|(AGL|WRKY|SPL|TOE)\d+)$`)
	mammalGene = text.Regexp(`^(NFKB[12]?|REL[AB]?|FOS(B|L[12])?|JUN[BD]?|TP53|TNF|MYC|VEGFA|TERT|(IL|MMP|CXCL|CCL|CCND|SMAD|STAT|TGFB)\d+[AB]?|ENS(MUS)?G\d+)$`)
	// subunit knows the families of mammalian factors that bind DNA together.
	subunit = text.Regexp(`^((SMAD|STAT|IRF|E2F|TFDP|ATF|CREB|BACH|NFE2L|MXD|MXI|EPAS|BMAL|TCF|TAL|GATA|RUNX|SOX|TEAD|YAP|WWTR|CTNNB|LEF|USF|FOSL|NFKB|NFATC|` +
		`DDIT|ESR|PBX|MEIS|NR\d[A-I]|POU\dF|HOX[A-D])\d\d?[AB]?|(NFY|RXR|RAR|PPAR|CEBP|MAF|THR|GABP|FOS|JUN|REL)[A-K]?|MAX|MYCN?|MLX|AHR|ARNT[L2]?|HIF1A|CLOCK|CBFB|BATF3?|VDR|NFE2)$`)
	numberedSymbol = text.Regexp(`^([A-Z]{3,})\d\d?[A-Z]?$`)
)

var errAP1 = errors.New("AP1 may be the complex of FOS and JUN, or Arabidopsis's APETALA1; write AP-1 for the complex, or first add a dataset or names that have the gene")

// speller knows what the names of one file stand for. A nil one takes each for a gene.
type speller struct {
	known         func(name string) bool // as EdgeLayout.Known
	symbols       func() map[string]bool // the file's names, in upper case
	organism      func() (mammal, plant bool)
	joined, yeast bool // every underscore joins genes; most regulators are named as proteins

	proteins, complexes input.Occurrences
}

// newSpeller judges by a file's names, and by those among them that are regulators.
func (t *table) newSpeller(names, regulators []string) *speller {
	s := &speller{known: t.known, joined: t.format.title == "OmniPath"}
	s.symbols = sync.OnceValue(func() map[string]bool { // which few files need
		symbols := make(map[string]bool, len(names))
		for _, name := range names {
			symbols[strings.ToUpper(name)] = true
		}
		return symbols
	})
	likeCollecTRI := s.joined || t.header.Find("source") >= 0 && t.header.Find("weight", "mor") >= 0
	s.organism = sync.OnceValues(func() (mammal, plant bool) {
		symbols := s.symbols()
		for name := range symbols {
			plant, mammal = plant || plantGene().MatchString(name), mammal || mammalGene().MatchString(name)
		}
		return mammal || likeCollecTRI || s.known("JUN") || s.known("Jun"), plant && !symbols["NFKB"] && !symbols["JUN"] && !symbols["FOS"]
	})
	regulators = slices.Compact(slices.Sorted(slices.Values(regulators)))
	all := len(regulators)
	s.yeast = 2*len(slices.DeleteFunc(regulators, func(name string) bool { return !yeastProtein().MatchString(strings.ToUpper(name)) })) > all
	return s
}

// appendGenes appends the genes that a name stands for.
func (s *speller) appendGenes(to []string, name string) ([]string, error) {
	upper := strings.ToUpper(name)
	members := namedComplexes[strings.ReplaceAll(strings.ReplaceAll(upper, "-", ""), "Κ", "K")]
	if s == nil || members == nil && !s.yeast && !strings.ContainsAny(name, ":_") || s.known(name) {
		return append(to, name), nil
	}
	if stem, found := strings.CutSuffix(upper, "P"); found && s.yeast && strings.ContainsAny(stem, "0123456789") {
		s.proteins.Add(name + " as " + stem)
		return append(to, stem), nil
	}
	if members == nil {
		members = s.subunits(name)
	} else if upper == "AP1" {
		if mammal, plant := s.organism(); plant || !mammal && s.known("AT1G69120") {
			members = nil
		} else if !mammal {
			return nil, errAP1
		}
	}
	if members == nil {
		return append(to, name), nil
	}
	s.complexes.Add(name)
	return append(to, members...), nil
}

// subunits divides a name such as MAX::MYC, as JASPAR writes a dimer, or
// SMAD3_SMAD4. Locus tags have underscores too, so each part must be a gene that
// is known, or all must be of one family.
func (s *speller) subunits(name string) []string {
	if parts := strings.Split(name, "::"); len(parts) > 1 && !slices.Contains(parts, "") {
		return parts
	}
	parts := strings.Split(name, "_")
	if len(parts) < 2 {
		return nil
	}
	genes, families := true, map[string]int{}
	for _, part := range parts {
		upper := strings.ToUpper(part)
		genes = genes && len(part) > 1 && isName(part) && (s.joined || s.symbols()[upper] || subunit().MatchString(upper) || s.known(part))
		if match := numberedSymbol().FindStringSubmatch(upper); match != nil {
			families[match[1]]++
			if families[match[1]] == len(parts) {
				return parts
			}
		}
	}
	if !genes {
		return nil
	}
	return parts
}

func (s *speller) report(reading *input.Reading) {
	s.proteins.Report(reading, "names of yeast proteins, read as their genes")
	s.complexes.Report(reading, "complexes, whose edges go to each of their genes")
}

// respell returns the reference with each protein's and complex's edges given to its genes.
func (b *referenceBuilder) respell(t *table, reading *input.Reading) (*referenceBuilder, error) {
	var regulators []string
	regulates := make([]bool, len(b.genes.Names))
	for _, edge := range b.edges {
		if !regulates[edge.Regulator] {
			regulates[edge.Regulator], regulators = true, append(regulators, b.genes.Names[edge.Regulator])
		}
	}
	s := t.newSpeller(b.genes.Names, regulators)
	spelled := make([][]string, len(b.genes.Names))
	for i, name := range b.genes.Names {
		var err error
		if spelled[i], err = s.appendGenes(nil, name); err != nil {
			return nil, err
		}
	}
	if s.proteins.Count+s.complexes.Count == 0 {
		return b, nil
	}
	now := &referenceBuilder{genes: &input.NameIndex{}, positions: map[uint64]int{}, complexes: b.complexes, repeats: b.repeats}
	genes := make([][]grnq.GeneIndex, len(b.genes.Names))
	for i, members := range spelled {
		for _, member := range members {
			gene, err := now.genes.Index(member, 0)
			if err != nil {
				return nil, err
			}
			genes[i] = append(genes[i], gene)
		}
		now.addComplex(slices.Compact(slices.Sorted(slices.Values(genes[i]))))
	}
	for _, edge := range b.edges {
		for _, regulator := range genes[edge.Regulator] {
			for _, target := range genes[edge.Target] {
				key := curatedKey{grnq.Pair{Regulator: regulator, Target: target}, edge.kind, edge.undirected}
				if err := now.add(key, edge.sign, joinSources(edge.sources)); err != nil {
					return nil, err
				}
			}
		}
	}
	for _, pair := range b.nonEdges { // what a complex does not do, one of its genes still may
		if regulators, targets := genes[pair.Regulator], genes[pair.Target]; len(regulators)+len(targets) == 2 {
			now.nonEdges = append(now.nonEdges, grnq.Pair{Regulator: regulators[0], Target: targets[0]})
		}
	}
	s.report(reading)
	return now, nil
}

package project

import (
	"iter"
	"slices"
	"strings"

	"github.com/grnq/grnq"
)

// Match is how a file's genes meet those of the store's datasets, name tables
// and imported runs.
type Match struct {
	Names, Measured      int      // the file's genes, and those of them in a dataset
	Unmatched, Ambiguous []string // sorted
	Taxon, StoreTaxon    int      // the organisms' NCBI ids; 0 if unknown
	// Held is where the store has genes; 0 if it has none to match.
	Held grnq.Origin
	// Poor is whether the match covers under a quarter of both the file's genes
	// and the store's. A few symbols are the same in any two organisms.
	Poor bool
	// Regulators and Targets count each end of a file's edges apart.
	Regulators, Targets EndMatch
}

// EndMatch is how many genes stand at one end of the edges, and how many of them matched.
type EndMatch struct{ Names, Matched int }

// FarBelow reports whether this end's share of matches is under a tenth of another's.
func (e EndMatch) FarBelow(other EndMatch) bool {
	return 10*e.Matched*other.Names < other.Matched*e.Names
}

// end counts the matches among those of the file's names that are chosen.
func (m *Match) end(names []string, chosen []bool) (e EndMatch) {
	for i, name := range names[:len(chosen)] {
		if !chosen[i] {
			continue
		}
		_, unmatched := slices.BinarySearch(m.Unmatched, name)
		_, ambiguous := slices.BinarySearch(m.Ambiguous, name)
		if e.Names++; !unmatched && !ambiguous {
			e.Matched++
		}
	}
	return e
}

// countEnds matches the regulators and the targets of a file apart.
func (m *Match) countEnds(names []string, regulates, regulated []bool) {
	m.Regulators, m.Targets = m.end(names, regulates), m.end(names, regulated)
}

const knownPlaces = grnq.InNameTable | grnq.InDataset | grnq.InImport

// ownNames tests for one of the sorted rows, or for the id or symbol of a gene in
// a name table or dataset. An alias, as AP1 is of JUN, is not enough.
func ownNames(genes *grnq.Catalog, rows []string) func(name string) bool {
	return func(name string) bool {
		_, isRow := slices.BinarySearch(rows, name)
		gene, ok := genes.Resolve(name)
		return isRow || ok && genes.In(gene, grnq.InNameTable|grnq.InDataset) &&
			(strings.EqualFold(name, genes.ID(gene)) || strings.EqualFold(name, genes.Symbol(gene)))
	}
}

// matchGenes counts each gene of a file under the first of its names that resolves.
func matchGenes(genes *grnq.Catalog, taxon int, file iter.Seq[[]string]) Match {
	m, known, reached := Match{Taxon: taxon, StoreTaxon: genes.Taxon()}, 0, make([]bool, genes.Len())
	for gene := range grnq.GeneID(genes.Len()) {
		for _, place := range []grnq.Origin{grnq.InNameTable, grnq.InDataset, grnq.InImport} {
			if genes.In(gene, place) {
				m.Held |= place
			}
		}
		if genes.In(gene, knownPlaces) {
			known++
		}
	}
nextGene:
	for names := range file {
		m.Names++
		for _, name := range names {
			if gene, ok := genes.Resolve(name); ok && genes.In(gene, knownPlaces) {
				if reached[gene] = true; genes.In(gene, grnq.InDataset) {
					m.Measured++
				}
				continue nextGene
			}
		}
		if len(genes.Matches(names[0])) > 1 {
			m.Ambiguous = append(m.Ambiguous, names[0])
		} else {
			m.Unmatched = append(m.Unmatched, names[0])
		}
	}
	slices.Sort(m.Unmatched)
	slices.Sort(m.Ambiguous)
	m.Poor = 4*len(slices.DeleteFunc(reached, func(is bool) bool { return !is })) < min(m.Names, known)
	return m
}

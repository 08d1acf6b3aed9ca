package grnq

import (
	"cmp"
	"slices"
)

// GeneIndex is a position in the gene list of one dataset or run.
type GeneIndex int32

// GeneID is a gene's identity in one [Catalog]. IDs count from 0 in the order
// of the names shown for them. They are never stored with results.
type GeneID uint32

// Gene is one entry of a name table.
type Gene struct {
	ID       string   `json:"id"`                  // such as YPL256C or 7157
	Symbol   string   `json:"symbol,omitempty"`    // such as CLN2
	OtherIDs []string `json:"other_ids,omitempty"` // its ids in other databases
	Aliases  []string `json:"aliases,omitempty"`
	// Preferred lists those of its names that mean this gene even if others have
	// an equal claim: its official symbol, and what the user's own table calls it.
	Preferred []string `json:"preferred,omitempty"`
}

// NameTable says which names belong to which gene.
type NameTable struct {
	Taxon int    `json:"taxon,omitempty"` // NCBI species id; 0 if the file does not say
	Genes []Gene `json:"genes"`
}

// Merge returns the union of two name tables. Entries that share an id are one
// gene, which takes the newer symbol and keeps the older as an alias. An entry
// whose id is one gene's symbol is that gene. Of two genes that prefer a name, the
// newer keeps it. It fails if the tables are of different species.
func (t NameTable) Merge(newer NameTable) (NameTable, error) {
	if t.Taxon != 0 && newer.Taxon != 0 && t.Taxon != newer.Taxon {
		return t, Advise("these names are for species %d, but the store holds species %d: keep each organism in its own store (%s)",
			newer.Taxon, t.Taxon, Setting("db"))
	}
	merged := NameTable{Taxon: cmp.Or(t.Taxon, newer.Taxon), Genes: append(make([]Gene, 0, len(t.Genes)+len(newer.Genes)), t.Genes...)}
	byID, byOtherID := make(map[string]int, max(len(t.Genes), len(newer.Genes))), map[string]int{}
	bySymbol, preferred := map[string][]int{}, map[string]bool{}
	for i := 0; len(t.Genes) > 0 && i < len(newer.Genes); i++ {
		for _, name := range newer.Genes[i].Preferred {
			preferred[name] = true
		}
	}
	for i, gene := range t.Genes {
		merged.Genes[i].Preferred = slices.DeleteFunc(slices.Clone(gene.Preferred), func(name string) bool { return preferred[name] })
		byID[gene.ID], bySymbol[gene.Symbol] = i, append(bySymbol[gene.Symbol], i)
		for _, id := range gene.OtherIDs {
			byOtherID[id] = i
		}
	}
	for _, gene := range newer.Genes {
		i, found := byID[gene.ID]
		if !found {
			i, found = byOtherID[gene.ID]
		}
		for _, id := range gene.OtherIDs {
			if j, ok := byID[id]; ok && !found && j < len(t.Genes) {
				i, found = j, true
			}
		}
		if same := bySymbol[gene.ID]; !found && len(same) == 1 {
			i, found, gene.ID = same[0], true, t.Genes[same[0]].ID
		}
		if !found {
			i, byID[gene.ID] = len(merged.Genes), len(merged.Genes)
			merged.Genes = append(merged.Genes, Gene{ID: gene.ID})
		}
		merged.Genes[i].absorb(gene)
	}
	slices.SortFunc(merged.Genes, func(a, b Gene) int { return cmp.Compare(a.ID, b.ID) })
	return merged, nil
}

func (g *Gene) absorb(newer Gene) {
	older := g.Symbol
	g.Symbol = cmp.Or(newer.Symbol, older)
	g.OtherIDs = unionWithout(g.ID, g.OtherIDs, newer.OtherIDs, []string{newer.ID})
	g.Aliases = unionWithout(g.Symbol, g.Aliases, newer.Aliases, []string{older})
	g.Preferred = unionWithout("", g.Preferred, newer.Preferred)
}

// Preferring returns the table with each gene preferring all its symbols and
// aliases, so that it settles the names that other tables leave ambiguous.
func (t NameTable) Preferring() NameTable {
	t.Genes = slices.Clone(t.Genes)
	for i, gene := range t.Genes {
		t.Genes[i].Preferred = unionWithout("", gene.Preferred, gene.Aliases, []string{gene.Symbol})
	}
	return t
}

// unionWithout returns the distinct names of the lists in order, leaving out
// one name and the empty one.
func unionWithout(omit string, lists ...[]string) []string {
	var names []string
	for _, list := range lists {
		for _, name := range list {
			if name != "" && name != omit {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

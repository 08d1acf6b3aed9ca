package grnq

import (
	"cmp"
	"slices"
	"strings"

	"github.com/grnq/grnq/internal/text"
	"github.com/grnq/grnq/internal/wire"
)

// Spellings holds the gene names of everything in a store, a list for each
// dataset, import and reference.
type Spellings struct {
	Datasets, Imports, References [][]string
}

// NewCatalog works out which names mean one gene, as a [Roster] does that is
// given the datasets, then the imports and then the references.
func NewCatalog(table NameTable, names Spellings) *Catalog {
	r := NewRoster(table)
	for i, lists := range [][][]string{names.Datasets, names.Imports, names.References} {
		for _, list := range lists {
			r.Add(listOrigins[i], list)
		}
	}
	return r.Catalog()
}

type catalogBuilder struct {
	genes  []catalogGene
	claims claimList // of the genes that no name table has
}

type catalogGene struct {
	shown, id, symbol string
	origin            Origin
}

// Catalog gives an identity to each gene of the name table and the lists.
func (r *Roster) Catalog() *Catalog {
	b := &catalogBuilder{genes: make([]catalogGene, 0, max(len(r.table.Genes), len(r.spellings)))}
	for _, gene := range r.table.Genes {
		b.genes = append(b.genes, catalogGene{shown: gene.ID, id: gene.ID, symbol: gene.Symbol, origin: InNameTable})
	}
	held := slices.DeleteFunc(slices.Clone(r.spellings), func(s *spelling) bool { return !s.held() })
	// A gene of its own is named as the first dataset that has it, or else import, spells it.
	own := make(map[identity]int, max(0, len(held)-len(r.table.Genes)))
	for _, origin := range listOrigins {
		for _, s := range held {
			if s.owner < 0 && s.apart == 0 && s.origin()&origin != 0 && own[s.identity()] == 0 {
				own[s.identity()] = b.addGene(s, origin) + 1
			}
		}
	}
	names, genes, apart := make([]string, len(held)), make([]int, len(held)), map[int]int{}
	for i, s := range held {
		names[i] = s.name
	}
	order := text.Order(names)
	names, held = text.InOrder(names, order), text.InOrder(held, order)
	for i, s := range held {
		if genes[i] = s.owner; s.owner < 0 {
			genes[i] = own[s.identity()] - 1
		}
		if b.genes[genes[i]].origin |= s.origin(); s.apart > 0 {
			apart[i] = b.addGene(s, InDataset)
		}
	}
	c, final := b.pack(r.claims)
	c.taxon, c.spellings = r.table.Taxon, wire.Pack(names)
	for i, s := range held {
		if c.spellingGenes = append(c.spellingGenes, final[genes[i]]); len(apart) == 0 {
			continue
		}
		row, isApart := apart[i]
		if !isApart {
			row = genes[i]
		}
		c.ranks, c.rowGenes = append(c.ranks, s.rank), append(c.rowGenes, final[row])
	}
	return c
}

// addGene adds a gene that no name table has, and returns its place.
func (b *catalogBuilder) addGene(s *spelling, origin Origin) int {
	as := dataRole
	if origin == InReference {
		as = mentionRole
	}
	b.claims.add(s.kin.key, claim{name: s.name, gene: GeneID(len(b.genes)), role: as})
	b.genes = append(b.genes, catalogGene{shown: s.name, id: s.name, origin: origin})
	return len(b.genes) - 1
}

// joined returns the claims of two sorted lists in order, and the first's first where they have one key.
func joined(first, second claimList) claimList {
	if len(second.keys) == 0 {
		return first
	}
	n := len(first.keys) + len(second.keys)
	all := claimList{make([]string, 0, n), make([]claim, 0, n)}
	for i, j := 0, 0; i+j < n; {
		if j == len(second.keys) || i < len(first.keys) && first.keys[i] <= second.keys[j] {
			all.add(first.keys[i], first.claims[i])
			i++
		} else {
			all.add(second.keys[j], second.claims[j])
			j++
		}
	}
	return all
}

// showSymbols shows each gene by its symbol, if that finds it alone.
func (b *catalogBuilder) showSymbols(all claimList) {
	for first := 0; first < len(all.keys); {
		rivals := all.from(first, all.keys[first])
		for _, c := range rivals {
			if c.role != symbolRole {
				continue
			}
			if owners, _ := bestClaims(rivals, c.name); len(owners) == 1 && owners[0] == c.gene {
				b.genes[c.gene].shown = c.name
			}
		}
		first += len(rivals)
	}
}

// pack numbers the genes in the order of their shown names, and returns the
// number of each.
func (b *catalogBuilder) pack(table claimList) (c *Catalog, final []uint32) {
	all := joined(table, b.claims.sorted())
	b.showSymbols(all)
	names := make([]string, max(len(b.genes), len(all.claims)))
	column := func(n int, name func(i int) string) []string {
		for i := range n {
			names[i] = name(i)
		}
		return names[:n]
	}
	order := text.Order(column(len(b.genes), func(i int) string { return b.genes[i].shown }))
	slices.SortFunc(order, func(x, y int32) int { // which has only the ties to settle
		return cmp.Or(strings.Compare(b.genes[x].shown, b.genes[y].shown), strings.Compare(b.genes[x].id, b.genes[y].id))
	})
	c = &Catalog{origins: make([]byte, len(order)), keyGenes: make([]uint32, len(all.claims)), keyRoles: make([]byte, len(all.claims))}
	final = make([]uint32, len(order))
	for i, old := range order {
		final[old], c.origins[i] = uint32(i), byte(b.genes[old].origin)
	}
	for i, cl := range all.claims {
		c.keyGenes[i], c.keyRoles[i] = final[cl.gene], byte(cl.role)|wire.Bit[byte](cl.preferred, preferredBit)
	}
	c.shown = wire.Pack(column(len(order), func(i int) string { return b.genes[order[i]].shown }))
	c.ids = wire.Pack(column(len(order), func(i int) string { return b.genes[order[i]].id }))
	c.symbols = wire.Pack(column(len(order), func(i int) string { return b.genes[order[i]].symbol }))
	c.keys = wire.Pack(column(len(all.claims), func(i int) string { return all.claims[i].name }))
	return c, final
}

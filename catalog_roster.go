package grnq

import (
	"slices"

	"github.com/grnq/grnq/internal/text"
	"github.com/grnq/grnq/internal/wire"
)

// Roster counts the lists of genes that hold each name, so that a list can come
// or go without the others being read, and without changing which of their names
// are one gene. It makes a [Catalog].
//
// A name goes to the gene of the name table with the strongest claim: an id beats
// a symbol, which beats an alias. A name that no gene claims, or that several
// claim equally, is a gene of its own, together with the names that differ from
// it only in letter case, unless one file told them apart when they first came.
// Only an exact id or symbol joins two rows of one dataset; a row with a weaker
// claim to a gene that another row has is set apart, in that dataset alone.
type Roster struct {
	table  NameTable
	claims claimList // the table's; a gene is its place in the table

	spellings []*spelling // in order of arrival
	byKey     map[string]*kin
}

// kin is the spellings that share a [nameKey].
type kin struct {
	key       string
	claims    []claim // the table's
	spellings []*spelling
	inList    int // how many of its names the list that is being added has
}

func (k *kin) find(name string) *spelling {
	for i := 0; k != nil && i < len(k.spellings); i++ {
		if k.spellings[i].name == name {
			return k.spellings[i]
		}
	}
	return nil
}

// claimList is some claims, each with the [nameKey] of its name.
type claimList struct {
	keys   []string
	claims []claim
}

func (l *claimList) add(key string, c claim) {
	l.keys, l.claims = append(l.keys, key), append(l.claims, c)
}

// sorted keeps the order of the claims to one key.
func (l *claimList) sorted() claimList {
	order := text.Order(l.keys)
	return claimList{text.InOrder(l.keys, order), text.InOrder(l.claims, order)}
}

// from returns the claims to a key that stand together from some place on.
func (l *claimList) from(first int, key string) []claim {
	end := first
	for end < len(l.keys) && l.keys[end] == key {
		end++
	}
	return l.claims[first:end:end]
}

// listOrigins are the kinds of list, from the one whose spelling is shown by choice.
var listOrigins = [...]Origin{InDataset, InImport, InReference}

// spelling is a name as a file had it.
type spelling struct {
	name string
	// variant tells apart the genes whose names differ only in letter case.
	variant int
	// unclaimed keeps it from the table's genes, as an adopted catalog did.
	unclaimed bool
	lists     [len(listOrigins)]int // that hold it
	apart     int                   // datasets in which its row is set apart

	// The rest follows from the above.
	kin *kin
	// owner is the table's gene, or -1.
	owner int
	// rank orders the rows that claim one gene: the least keeps it, and 0 always does.
	rank uint32
}

// identity is equal for the spellings of one gene.
type identity struct {
	kin    *kin // nil for a gene of the table
	number int
}

func (s *spelling) identity() identity {
	if s.owner >= 0 {
		return identity{nil, s.owner}
	}
	return identity{s.kin, s.variant}
}

func (s *spelling) origin() (places Origin) {
	for i, n := range s.lists {
		if listOrigins[i] == InDataset {
			n -= s.apart
		}
		if n > 0 {
			places |= listOrigins[i]
		}
	}
	return places
}

func (s *spelling) held() bool { return s.lists != [len(listOrigins)]int{} }

// NewRoster returns a roster that has counted no list.
func NewRoster(table NameTable) *Roster {
	names := 0
	for i := range table.Genes {
		names += 2 + len(table.Genes[i].OtherIDs) + len(table.Genes[i].Aliases)
	}
	all := claimList{make([]string, 0, names), make([]claim, 0, names)}
	for i, gene := range table.Genes {
		add := func(as role, names ...string) {
			for _, name := range names {
				if name != "" {
					all.add(nameKey(name), claim{name, GeneID(i), as, name == gene.ID || slices.Contains(gene.Preferred, name)})
				}
			}
		}
		add(idRole, gene.ID)
		add(symbolRole, gene.Symbol)
		add(idRole, gene.OtherIDs...)
		add(aliasRole, gene.Aliases...)
	}
	return &Roster{table: table, claims: all.sorted()}
}

// expect makes room in an empty roster for so many names.
func (r *Roster) expect(names int) {
	if r.byKey == nil {
		r.byKey, r.spellings = make(map[string]*kin, names), make([]*spelling, 0, names)
	}
}

func (r *Roster) kinOf(name string) *kin {
	key := nameKey(name)
	k := r.byKey[key]
	if k == nil {
		first, _ := slices.BinarySearch(r.claims.keys, key)
		k = &kin{key: key, claims: r.claims.from(first, key)}
		r.byKey[key] = k
	}
	return k
}

func (r *Roster) find(name string) *spelling { return r.byKey[nameKey(name)].find(name) }

func (r *Roster) enter(s *spelling) {
	if s.kin == nil {
		s.kin = r.kinOf(s.name)
	}
	s.owner, s.rank = -1, uint32(noClaim)+uint32(len(r.spellings))
	if genes, best := bestClaims(s.kin.claims, s.name); len(genes) == 1 && !s.unclaimed {
		if s.owner, s.rank = int(genes[0]), uint32(best); best <= certain {
			s.rank = 0
		}
	}
	r.spellings, s.kin.spellings = append(r.spellings, s), append(s.kin.spellings, s)
}

// Add counts the distinct names of one dataset, import or reference.
func (r *Roster) Add(origin Origin, names []string) {
	r.expect(len(names))
	kins, rows := make([]*kin, len(names)), make([]*spelling, len(names))
	for i, name := range names {
		kins[i] = r.kinOf(name)
		kins[i].inList++
	}
	for i, k := range kins {
		if rows[i] = k.find(names[i]); rows[i] == nil {
			rows[i] = &spelling{name: names[i], kin: k, variant: variantFor(k.spellings, origin, k.inList > 1)}
			r.enter(rows[i])
		}
	}
	for _, k := range kins {
		k.inList = 0
	}
	count(origin, rows, 1)
}

// Remove undoes an [Roster.Add] that was made with the same name table.
func (r *Roster) Remove(origin Origin, names []string) {
	rows := make([]*spelling, len(names))
	for i, name := range names {
		rows[i] = r.find(name)
	}
	count(origin, rows, -1)
}

// variantFor decides whether a new name is the gene of one that differs only in
// letter case. If its own list has two such names, they are two genes, unless
// the list merely speaks of a gene that a dataset or import has.
func variantFor(others []*spelling, origin Origin, twice bool) int {
	unused := 0
	var measured, mentioned []int
	for _, other := range others {
		unused = max(unused, other.variant+1)
		if other.origin()&(InDataset|InImport) != 0 || other.apart > 0 {
			measured = append(measured, other.variant)
		} else if other.held() {
			mentioned = append(mentioned, other.variant)
		}
	}
	candidates := measured
	if !twice && measured == nil {
		candidates = mentioned
	}
	if candidates = slices.Compact(candidates); len(candidates) != 1 || twice && origin == InDataset {
		return unused
	}
	return candidates[0]
}

func count(origin Origin, rows []*spelling, by int) {
	kind := slices.Index(listOrigins[:], origin)
	for _, row := range rows {
		row.lists[kind] += by
	}
	if origin == InDataset {
		// A row that is its gene's only spelling in any list has no rival.
		rows = slices.DeleteFunc(rows, func(s *spelling) bool { return s.owner < 0 && len(s.kin.spellings) == 1 })
		for _, row := range outranked(len(rows), func(row int) (identity, uint32) { return rows[row].identity(), rows[row].rank }) {
			rows[row].apart += by
		}
	}
}

// outranked returns the rows of a dataset that are set apart from the gene that
// they claim, because another row claims it as strongly.
func outranked[G comparable](rows int, claimOf func(row int) (gene G, rank uint32)) (apart []int) {
	type lead struct {
		rank uint32
		rows int
	}
	leads := make(map[G]lead, rows)
	for row := range rows {
		gene, rank := claimOf(row)
		if best, ok := leads[gene]; !ok || rank < best.rank {
			leads[gene] = lead{rank, 1}
		} else if rank == best.rank {
			leads[gene] = lead{rank, best.rows + 1}
		}
	}
	for row := range rows {
		if gene, rank := claimOf(row); rank > 0 && leads[gene] != (lead{rank, 1}) {
			apart = append(apart, row)
		}
	}
	return apart
}

// Clear forgets the counts, but not which names are one gene, so that every list
// can be added again.
func (r *Roster) Clear() {
	for _, s := range r.spellings {
		s.lists, s.apart = [len(listOrigins)]int{}, 0
	}
}

// Adopt makes an empty roster join and part the names as a catalog does.
func (r *Roster) Adopt(c *Catalog) {
	r.expect(len(c.spellingGenes))
	for i, gene := range c.spellingGenes {
		r.enter(&spelling{name: c.spellings.At(i), variant: int(gene), unclaimed: !c.In(GeneID(gene), InNameTable)})
	}
}

// WithTable returns a roster for another name table. It has counted no list, but
// remembers which names that differ in letter case are one gene.
func (r *Roster) WithTable(table NameTable) *Roster {
	fresh := NewRoster(table)
	fresh.expect(len(r.spellings))
	for _, s := range r.spellings {
		fresh.enter(&spelling{name: s.name, variant: s.variant})
	}
	return fresh
}

// OnlyApart reports whether a name occurs in no dataset but as a row that is set apart.
func (r *Roster) OnlyApart(name string) bool {
	s := r.find(name)
	return s != nil && s.apart > 0 && s.origin()&InDataset == 0
}

// MarshalBinary implements [encoding.BinaryMarshaler]. It leaves out the name
// table, and the names that no list holds.
func (r *Roster) MarshalBinary() ([]byte, error) {
	var w wire.Writer
	for _, s := range r.spellings {
		if s.held() {
			w.Text(s.name)
			w.Int(s.variant)
			w.Byte(wire.Bit[byte](s.unclaimed, 1))
			for _, n := range s.lists {
				w.Int(n)
			}
			w.Int(s.apart)
		}
	}
	return w, nil
}

// UnmarshalBinary implements [encoding.BinaryUnmarshaler], for a new roster.
func (r *Roster) UnmarshalBinary(data []byte) error {
	const usualBytes = 16 // of a spelling
	r.expect(len(data) / usualBytes)
	in := wire.NewReader(data)
	for in.More() {
		s := &spelling{name: in.Text(), variant: in.Int(), unclaimed: in.Byte() != 0}
		for i := range s.lists {
			s.lists[i] = in.Int()
		}
		s.apart = in.Int()
		r.enter(s)
	}
	return in.Err()
}

package grnq

import (
	"fmt"
	"iter"
	"slices"
	"sort"
	"strings"

	"github.com/grnq/grnq/internal/wire"
)

// Catalog gives every gene name in a store one identity. It never changes, and
// is safe for concurrent use. See [Roster] for how names are joined.
type Catalog struct {
	taxon int

	shown, ids, symbols wire.Strings // by GeneID
	origins             []byte       // by GeneID

	keys     wire.Strings // every name that finds a gene, in order of nameKey
	keyGenes []uint32
	keyRoles []byte

	spellings     wire.Strings // every name as ingested, sorted
	spellingGenes []uint32
	// By spelling, and empty if no row is set apart: its rank among the rows that
	// claim its gene, and the gene that its row is when it is outranked.
	ranks, rowGenes []uint32
}

// Origin is a set of the places where a gene occurs.
type Origin uint8

// The places where a gene can occur.
const (
	InNameTable Origin = 1 << iota
	InDataset
	InImport
	InReference
)

// Len returns the number of genes.
func (c *Catalog) Len() int { return c.ids.Len() }

// Taxon returns the NCBI species id of the name tables, or 0.
func (c *Catalog) Taxon() int { return c.taxon }

// Name returns what to show for a gene: its symbol if that is known and is no
// other gene's, else its id.
func (c *Catalog) Name(gene GeneID) string { return c.shown.At(int(gene)) }

// ID returns a gene's id. For a gene in no name table it is the name as ingested.
func (c *Catalog) ID(gene GeneID) string { return c.ids.At(int(gene)) }

// FoldedID returns the id without its letter case or version, and so the same
// whichever file's spelling is shown.
func (c *Catalog) FoldedID(gene GeneID) string { return nameKey(c.ID(gene)) }

// Symbol returns a gene's symbol, or "".
func (c *Catalog) Symbol(gene GeneID) string { return c.symbols.At(int(gene)) }

// In reports whether a gene occurs in any of the places.
func (c *Catalog) In(gene GeneID, places Origin) bool { return Origin(c.origins[gene])&places != 0 }

// Aliases returns every gene's aliases, by GeneID.
func (c *Catalog) Aliases() [][]string {
	aliases := make([][]string, c.Len())
	for i, gene := range c.keyGenes {
		if role(c.keyRoles[i]&^preferredBit) == aliasRole {
			aliases[gene] = append(aliases[gene], c.keys.At(i))
		}
	}
	return aliases
}

// Names yields every name that finds a gene, aliases included.
func (c *Catalog) Names() iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range c.keys.Len() {
			if !yield(c.keys.At(i)) {
				return
			}
		}
	}
}

// AmbiguousError reports a name that belongs equally to several genes.
type AmbiguousError struct {
	Name       string
	Candidates []string
}

func (e *AmbiguousError) Error() string {
	return fmt.Sprintf("gene name %q is ambiguous: use one of %s", e.Name, strings.Join(e.Candidates, ", "))
}

// Lookup finds the gene that a user means by an id, symbol or alias in any
// letter case. It fails with a [*NotFoundError] or an [*AmbiguousError].
func (c *Catalog) Lookup(name string) (GeneID, error) {
	genes := c.Matches(name)
	switch len(genes) {
	case 0:
		return 0, c.notFound(name)
	case 1:
		return genes[0], nil
	}
	err := &AmbiguousError{Name: name}
	for _, gene := range genes {
		err.Candidates = append(err.Candidates, c.Name(gene))
	}
	return 0, err
}

// notFound points to a table of names if there is none, and the name is no slip for a known one.
func (c *Catalog) notFound(name string) error {
	err := NotFound("gene", name, c.Names())
	if err.Misspelt || slices.ContainsFunc(c.origins, func(places byte) bool { return Origin(places)&InNameTable != 0 }) {
		return err
	}
	return Advise("%w; if the files call it something else, add a table of symbols and ids with %s", err, NamesAction)
}

// Matches returns the genes with the best claim to a name: none, one, or
// several that tie. Unlike a failed Lookup it is always quick.
func (c *Catalog) Matches(name string) []GeneID {
	key := nameKey(name)
	var claims []claim
	i := sort.Search(c.keys.Len(), func(i int) bool { return nameKey(c.keys.At(i)) >= key })
	for ; i < c.keys.Len() && nameKey(c.keys.At(i)) == key; i++ {
		claims = append(claims, claim{c.keys.At(i), GeneID(c.keyGenes[i]), role(c.keyRoles[i] &^ preferredBit), c.keyRoles[i]&preferredBit != 0})
	}
	genes, _ := bestClaims(claims, name)
	slices.Sort(genes)
	return genes
}

const rowSuffix = " (row)"

// RowKey returns the [Catalog.Key] of a dataset's row that is set apart.
func RowKey(name string) string { return name + rowSuffix }

// Key returns a name by which [Catalog.Resolve] finds a gene, in later catalogs too.
func (c *Catalog) Key(gene GeneID) string {
	id := c.ID(gene)
	if i, found := c.spellings.Find(id); found && c.spellingGenes[i] != uint32(gene) && !c.In(gene, InNameTable) {
		return RowKey(id)
	}
	return id
}

// Resolve returns the identity of a name that a stored reference, import or
// curation holds. Any other name resolves if just one gene matches it. For the
// rows of a dataset, see [Catalog.ResolveAll].
func (c *Catalog) Resolve(name string) (GeneID, bool) {
	if i, found := c.spellings.Find(name); found {
		return GeneID(c.spellingGenes[i]), true
	}
	if row, isKey := strings.CutSuffix(name, rowSuffix); isKey {
		if i, found := c.spellings.Find(row); found && c.RowsApart() {
			return GeneID(c.rowGenes[i]), true
		}
		return c.Resolve(row)
	}
	if genes := c.Matches(name); len(genes) == 1 {
		return genes[0], true
	}
	return 0, false
}

// Spellings returns, in order, the stored names that resolve to any of the genes.
func (c *Catalog) Spellings(genes []GeneID) (names []string) {
	wanted := make([]bool, c.Len())
	for _, gene := range genes {
		wanted[gene] = true
	}
	for i, gene := range c.spellingGenes {
		if wanted[gene] {
			names = append(names, c.spellings.At(i))
		}
	}
	return names
}

// Shown returns the gene that results show under exactly this name. It reads
// back a list that was exported, in which even a name that two genes share as an
// alias stands for one gene.
func (c *Catalog) Shown(name string) (GeneID, bool) {
	gene, found := c.shown.Find(name)
	return GeneID(gene), found
}

// RowsApart reports whether any dataset has a row that is not the gene which its
// name means elsewhere.
func (c *Catalog) RowsApart() bool { return len(c.rowGenes) > 0 }

// ResolveAll resolves all the rows of a stored dataset, in sorted order.
func (c *Catalog) ResolveAll(rows []string) ([]GeneID, error) { return c.ResolveIn(rows, rows) }

// ResolveIn resolves the sorted gene list of a stored run. A name that is a row
// of one of its datasets means what it does there.
func (c *Catalog) ResolveIn(names []string, datasets ...[]string) ([]GeneID, error) {
	places, err := c.places(names)
	genes := make([]GeneID, len(places))
	for i, at := range places {
		genes[i] = GeneID(c.spellingGenes[at])
	}
	if err != nil || !c.RowsApart() {
		return genes, err
	}
	for _, dataset := range datasets {
		rows, err := c.places(dataset)
		if err != nil {
			return nil, err
		}
		for _, row := range outranked(len(rows), func(row int) (uint32, uint32) { return c.spellingGenes[rows[row]], c.ranks[rows[row]] }) {
			if i, found := slices.BinarySearch(places, rows[row]); found {
				genes[i] = GeneID(c.rowGenes[rows[row]])
			}
		}
	}
	return genes, nil
}

// places finds sorted names among the spellings.
func (c *Catalog) places(names []string) ([]int, error) {
	places := make([]int, len(names))
	at := 0
	for i, name := range names {
		for at < c.spellings.Len() && c.spellings.At(at) != name {
			at++
		}
		if at == c.spellings.Len() {
			return nil, &NotFoundError{What: "gene", Name: name}
		}
		places[i] = at
	}
	return places, nil
}

// MarshalBinary implements [encoding.BinaryMarshaler].
func (c *Catalog) MarshalBinary() ([]byte, error) {
	var w wire.Writer
	w.Int(c.taxon)
	for _, list := range []wire.Strings{c.shown, c.ids, c.symbols, c.keys, c.spellings} {
		w.Strings(list)
	}
	w.Bytes(c.origins)
	w.Bytes(c.keyRoles)
	w.Uint32s(c.keyGenes)
	w.Uint32s(c.spellingGenes)
	w.Uint32s(c.ranks)
	w.Uint32s(c.rowGenes)
	return w, nil
}

// UnmarshalBinary implements [encoding.BinaryUnmarshaler].
func (c *Catalog) UnmarshalBinary(data []byte) error { return c.Adopt(slices.Clone(data)) }

// Adopt is UnmarshalBinary for data that the catalog may keep, and that never changes again.
func (c *Catalog) Adopt(data []byte) error {
	r := wire.NewReader(data)
	c.taxon = r.Int()
	for _, list := range []*wire.Strings{&c.shown, &c.ids, &c.symbols, &c.keys, &c.spellings} {
		*list = r.SharedStrings()
	}
	c.origins, c.keyRoles = r.Bytes(), r.Bytes()
	c.keyGenes, c.spellingGenes = r.Uint32s(), r.Uint32s()
	if r.More() { // not in format 1
		c.ranks, c.rowGenes = r.Uint32s(), r.Uint32s()
	}
	return r.Err()
}
